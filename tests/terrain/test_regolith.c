/* The ground's own look: rocks, ejecta, dunes and the synthetic albedo. */
#include <stdlib.h>

#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "render/tiles/tile.h"
#include "support/check.h"
#include "support/terrains.h"
#include "terrain/height/ground.h"
#include "terrain/height/scatter.h"

static const LatLon SERENITATIS = {27, 19}, FAR_SIDE = {12, 162};

static TerrainSpec spec_of(const char *body) {
    TerrainSpec spec = test_moon_spec();
    Error error;
    assert_ok(body_load(&spec.body, body, &error), &error);
    return spec;
}

static Vec3 somewhere_near(Random *random, LatLon centre) {
    const double bearing_rad = random_between(random, 0, 2 * PI);
    return geo_offset(geo_direction(centre), bearing_rad, 0.035 * sqrt(random_unit(random)));
}

/* Those of one kind that first appear at a level, within a radius of a point. Release `items` with free(). */
static LandformList landforms_around(const Terrain *terrain, StampKind kind, int level, Vec3 centre,
                                     double radius_m) {
    const double body_m = terrain_body(terrain)->radius_m;
    const GridRect area = grid_rect_grown(grid_rect_at(cube_point(centre), level, 1),
                                          (int)(2.2 * radius_m / cube_cell_m(level, body_m)));
    LandformList all = {0}, found = {0};
    scatter_landforms(terrain, area, true, &all);
    for (int i = 0; i < all.count; i++)
        if (all.items[i].kind == kind && all.items[i].first_level == level &&
            geo_distance_m(all.items[i].centre, centre, body_m) < radius_m)
            landform_append(&found, &all.items[i]);
    free(all.items);
    return found;
}

static int count_around(const Terrain *terrain, StampKind kind, int level, Vec3 centre, double radius_m) {
    const LandformList list = landforms_around(terrain, kind, level, centre, radius_m);
    free(list.items);
    return list.count;
}

/* Rayed craters of 80 to 160 m. */
static LandformList fresh_craters(const Terrain *terrain) {
    const LandformList list = landforms_around(terrain, STAMP_EJECTA, 7, geo_direction(SERENITATIS), 6000);
    assert_true(list.count >= 20);
    return list;
}

static double rim_m(const Landform *ejecta) { return ejecta->radius_rad * ejecta->sharpness * MOON_RADIUS_M; }

static void assert_tiles_match_points(const Terrain *terrain, Vec3 place) {
    Ground *ground = ground_create(terrain);
    HeightTile *tiles = memory_aligned(2 * sizeof *tiles);
    for (Isa isa = ISA_BASE; isa <= isa_best(); isa++) {
        PatchMaker *maker = patch_maker_create(terrain, isa, TILE_SIDE);
        for (int level = 0; level <= terrain_finest_seen_level(terrain); level++) {
            HeightTile *tile = &tiles[level % 2];
            tile_make_heights(maker, tile_at(cube_point(place), level),
                              level ? &tiles[(level + 1) % 2] : NULL, tile);
            const GridRect rect = tile_rect(tile->key);
            const double cell_m = cube_cell_m(level, terrain_body(terrain)->radius_m);
            for (int x = TILE_APRON + 1; x < TILE_CELLS; x++) {
                const int y = TILE_SIDE - x - 1, index = y * TILE_SIDE + x;
                const Vec3 at =
                    cube_sample_direction(rect.face, level, (double)(rect.x + x), (double)(rect.y + y));
                assert_near(ground_albedo(ground, at, cell_m) * 256, tile->albedo[index], 0.01);
                if (cell_m > 0.02)
                    assert_near(ground_smooth_height_m(ground, at, cell_m) * HEIGHT_STEPS_PER_M,
                                tile->heights[index], 0.01);
            }
        }
        patch_maker_destroy(maker);
    }
    memory_free_aligned(tiles);
    ground_destroy(ground);
}

TEST(a_blocky_rim_and_a_dune_field_are_the_same_bits_in_any_patch_and_instruction_set) {
    TerrainSpec spec = test_moon_spec();
    Terrain *moon = test_terrain_open(&spec);
    const LandformList craters = fresh_craters(moon);
    assert_tiles_match_points(moon,
                              geo_offset(craters.items[0].centre, 1, rim_m(craters.items) / MOON_RADIUS_M));
    free(craters.items);
    terrain_close(moon);

    spec = spec_of("mars");
    Terrain *mars = test_terrain_open(&spec);
    const LandformList dunes = landforms_around(mars, STAMP_DUNES, 8, at_lat_lon(33, 43), 9000);
    assert_true(dunes.count > 0);
    assert_tiles_match_points(mars, dunes.items[0].centre);
    free(dunes.items);
    terrain_close(mars);
}

TEST(synthetic_albedo_keeps_the_measured_mean_and_can_be_left_out) {
    TerrainSpec spec = test_moon_spec();
    Terrain *terrains[3] = {test_terrain_open(&spec)};
    spec.measured_albedo = true;
    terrains[1] = test_terrain_open(&spec);
    spec.detail = false;
    terrains[2] = test_terrain_open(&spec);
    Ground *synthetic = ground_create(terrains[0]), *left_out = ground_create(terrains[1]),
           *measured = ground_create(terrains[2]);
    Random random = {3};
    for (int region = 0; region < 2; region++) {
        double sum = 0, measured_sum = 0;
        for (int i = 0; i < 300; i++) {
            const Vec3 at = somewhere_near(&random, region ? FAR_SIDE : SERENITATIS);
            sum += ground_albedo(synthetic, at, 0.05);
            measured_sum += ground_albedo(measured, at, 0.05);
            if (i % 30) continue;
            assert_near(ground_albedo(left_out, at, 0.05), ground_albedo(measured, at, 0.05), 0);
            assert_near(ground_height_m(left_out, at), ground_height_m(synthetic, at), 0);
        }
        assert_near(sum / measured_sum, 1, 0.07);
    }
    ground_destroy(synthetic);
    ground_destroy(left_out);
    ground_destroy(measured);
    for (int i = 0; i < 3; i++) terrain_close(terrains[i]);
}

/* The mean difference in grey between points 2 m either side of a line u = constant. */
static double grey_step(Ground *ground, double u) {
    enum { COUNT = 200 };
    Random random = {5};
    double sum = 0;
    for (int i = 0; i < COUNT; i++) {
        const double v = random_between(&random, -0.9, 0.9), aside = 4 / MOON_RADIUS_M;
        sum += fabs(ground_albedo(ground, cube_direction((CubePoint){i % CUBE_FACES, u - aside, v}), 4) -
                    ground_albedo(ground, cube_direction((CubePoint){i % CUBE_FACES, u + aside, v}), 4));
    }
    return sum / COUNT;
}

TEST(the_albedo_has_no_seam_along_the_cubes_edges) {
    const TerrainSpec spec = test_moon_spec();
    Terrain *terrain = test_terrain_open(&spec);
    Ground *ground = ground_create(terrain);
    assert_between(grey_step(ground, 1) / grey_step(ground, 0.99), 0.6, 1.4);
    ground_destroy(ground);
    terrain_close(terrain);
}

TEST(fresh_craters_have_bright_ejecta_and_blocky_rims) {
    enum { METRE_ROCKS = 15 }; /* their level */
    const TerrainSpec spec = test_moon_spec();
    Terrain *terrain = test_terrain_open(&spec);
    Ground *ground = ground_create(terrain);
    const LandformList craters = fresh_craters(terrain);
    double near_grey = 0, far_grey = 0;
    int near_rocks = 0, far_rocks = 0;
    for (int i = 0; i < 20; i++) {
        const Landform *ejecta = &craters.items[i];
        const double rim_rad = rim_m(ejecta) / MOON_RADIUS_M;
        const Vec3 away = geo_offset(ejecta->centre, i, 14 * rim_rad);
        near_grey += ground_albedo(ground, geo_offset(ejecta->centre, i, 1.2 * rim_rad), 5);
        far_grey += ground_albedo(ground, away, 5);
        near_rocks += count_around(terrain, STAMP_BOULDER, METRE_ROCKS, ejecta->centre, 1.5 * rim_m(ejecta));
        far_rocks += count_around(terrain, STAMP_BOULDER, METRE_ROCKS, away, 1.5 * rim_m(ejecta));
    }
    assert_between(near_grey / far_grey, 1.15, 1.8);
    assert_between((double)near_rocks / far_rocks, 5, 100);
    free(craters.items);
    ground_destroy(ground);
    terrain_close(terrain);
}

/* The Surveyors' counts on the maria go as a power of the size between -1.8 and -3. */
TEST(rocks_grow_rarer_as_a_power_of_their_size) {
    enum { SMALL = 19, LARGE = 15, PLACES = 60, RADIUS_CELLS = 150 };
    const TerrainSpec spec = test_moon_spec();
    Terrain *terrain = test_terrain_open(&spec);
    Random random = {7};
    double per_m2[2] = {0};
    for (int i = 0; i < 2 * PLACES; i++) {
        const int level = i % 2 ? LARGE : SMALL;
        const double radius_m = RADIUS_CELLS * cube_cell_m(level, MOON_RADIUS_M);
        per_m2[i % 2] +=
            count_around(terrain, STAMP_BOULDER, level, somewhere_near(&random, SERENITATIS), radius_m) /
            (PI * radius_m * radius_m * PLACES);
    }
    const double power = log2(per_m2[1] / per_m2[0]) / (SMALL - LARGE);
    print_message("%.2f rocks of 5 to 10 cm and %.4f of 0.8 to 1.7 m to a square metre: power %.2f\n",
                  per_m2[0], per_m2[1], power);
    assert_between(power, -3, -1.8);
    terrain_close(terrain);
}

/* A cone fills a third of the cylinder around it, and a paraboloid a half. */
TEST(rocks_are_blocks_with_steep_sides) {
    enum { LEVEL = 15, SIDE = 128 };
    const TerrainSpec spec = test_moon_spec();
    Terrain *terrain = test_terrain_open(&spec);
    const LandformList rocks =
        landforms_around(terrain, STAMP_BOULDER, LEVEL, geo_direction(SERENITATIS), 200);
    assert_true(rocks.count >= 20);
    double filled = 0;
    for (int i = 0; i < min_int(rocks.count, 20); i++) {
        SCOPED Height *heights = NEW(Height, SIDE * SIDE);
        GridRect rect = grid_rect_at(cube_point(rocks.items[i].centre), LEVEL + 3, 0);
        Stamp stamp;
        assert_true(landform_place(&rocks.items[i], grid_rect_grown(rect, SIDE / 2), &stamp));
        stamp_shape_base(&stamp, 1, (StampTarget){heights, NULL, SIDE});
        double volume = 0, area = 0, top = 0;
        for (int k = 0; k < SIDE * SIDE; k++) {
            volume += heights[k];
            area += heights[k] > 0;
            top = fmax(top, heights[k]);
        }
        filled += volume / (area * top) / 20;
    }
    print_message("rocks fill %.2f\n", filled);
    assert_between(filled, 0.5, 0.9);
    free(rocks.items);
    terrain_close(terrain);
}

/* Four feet 9 m apart, tilted by under 12 degrees, with nothing half a metre above their plane between them.
 */
static bool is_landable(Ground *ground, Vec3 centre) {
    const double reach_m = 4.5;
    double feet_m[4], middle_m = 0;
    for (int i = 0; i < 4; i++) {
        feet_m[i] = ground_height_m(ground, geo_offset(centre, i * PI / 2, reach_m / MOON_RADIUS_M));
        middle_m += feet_m[i] / 4;
    }
    const double north = (feet_m[0] - feet_m[2]) / (2 * reach_m),
                 east = (feet_m[1] - feet_m[3]) / (2 * reach_m);
    for (int i = 0; i < 40; i++) {
        const double bearing_rad = 2.4 * i, out_m = 2.2 * sqrt(i / 40.0);
        const double plane_m = middle_m + out_m * (north * cos(bearing_rad) + east * sin(bearing_rad));
        if (ground_height_m(ground, geo_offset(centre, bearing_rad, out_m / MOON_RADIUS_M)) > plane_m + 0.5)
            return false;
    }
    return hypot(north, east) < tan(radians(12));
}

TEST(most_mare_can_be_landed_on) {
    enum { PLACES = FEWER_IF_SANITIZED(300) };
    const TerrainSpec spec = test_moon_spec();
    Terrain *terrain = test_terrain_open(&spec);
    Ground *ground = ground_create(terrain);
    Random random = {11};
    int landable = 0;
    for (int i = 0; i < PLACES; i++) landable += is_landable(ground, somewhere_near(&random, SERENITATIS));
    print_message("%d of %d places\n", landable, PLACES);
    assert_between((double)landable / PLACES, 0.85, 1);
    ground_destroy(ground);
    terrain_close(terrain);
}

/* The RMS slope along a bearing, over some places. */
static double slope_along(Ground *ground, Vec3 centre, double bearing_rad, double radius_m) {
    enum { COUNT = 200 };
    double squares = 0;
    for (int i = 0; i < COUNT; i++) {
        const Vec3 at = geo_offset(centre, 2.4 * i, 200 * sqrt((double)i / COUNT) / radius_m);
        squares += pow((ground_smooth_height_m(ground, geo_offset(at, bearing_rad, 8 / radius_m), 4) -
                        ground_smooth_height_m(ground, at, 4)) /
                           8,
                       2);
    }
    return sqrt(squares / COUNT);
}

TEST(dunes_come_from_the_bodys_file_and_lie_across_the_wind) {
    enum { LEVEL = 8 };
    const Vec3 place = at_lat_lon(0, 30);
    TerrainSpec spec = spec_of("mars");
    spec.body.craters = spec.body.roughness = spec.body.boulders = 0;
    Terrain *sandy = test_terrain_open(&spec);
    spec.body.dunes = 0;
    Terrain *bare = test_terrain_open(&spec);
    assert_int_not_equal(terrain_fingerprint(sandy), terrain_fingerprint(bare));
    assert_int_equal(count_around(bare, STAMP_DUNES, LEVEL, place, 9000), 0);

    const LandformList dunes = landforms_around(sandy, STAMP_DUNES, LEVEL, place, 9000);
    assert_true(dunes.count >= 5);
    Ground *ground = ground_create(sandy);
    double along_wind = 0, across_wind = 0;
    for (int i = 0; i < dunes.count && i < 5; i++) {
        along_wind += slope_along(ground, dunes.items[i].centre, PI / 2, spec.body.radius_m) / 5;
        across_wind += slope_along(ground, dunes.items[i].centre, 0, spec.body.radius_m) / 5;
    }
    print_message("slopes of %.2f along the wind and %.2f across it\n", along_wind, across_wind);
    assert_between(along_wind, 0.1, 0.6);
    assert_between(across_wind / along_wind, 0, 0.75);
    free(dunes.items);
    ground_destroy(ground);
    terrain_close(sandy);
    terrain_close(bare);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blocky_rim_and_a_dune_field_are_the_same_bits_in_any_patch_and_instruction_set),
        cmocka_unit_test(synthetic_albedo_keeps_the_measured_mean_and_can_be_left_out),
        cmocka_unit_test(the_albedo_has_no_seam_along_the_cubes_edges),
        cmocka_unit_test(fresh_craters_have_bright_ejecta_and_blocky_rims),
        cmocka_unit_test(rocks_grow_rarer_as_a_power_of_their_size),
        cmocka_unit_test(rocks_are_blocks_with_steep_sides),
        cmocka_unit_test(most_mare_can_be_landed_on),
        cmocka_unit_test(dunes_come_from_the_bodys_file_and_lie_across_the_wind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
