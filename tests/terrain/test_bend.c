/* The ground around and within surveys: it meets them gently, fills their gaps, and stays one function. */
#include <stdlib.h>

#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "render/tiles/tile.h"
#include "support/check.h"
#include "support/terrains.h"
#include "support/test_pack.h"
#include "terrain/height/ground.h"
#include "terrain/height/scatter.h"

/* The middle of a face, an edge of the cube and a corner. */
static const Vec3 PLACES[] = {{1, 0.1, 0.3}, {1, 1.0002, -0.4}, {-1, 1, 1}};

/* A plane that rises toward `uphill`, with a round gap in its middle. */
typedef struct {
    Vec3 centre, uphill;
    double height_m, slope, gap_m;
} Plane;

static Vec3 step_from(Vec3 from, double bearing_rad, double distance_m) {
    return geo_offset(from, bearing_rad, distance_m / MOON_RADIUS_M);
}

static Plane plane_at(Vec3 centre, double height_m, double slope, double gap_m) {
    centre = vec3_unit(centre);
    return (Plane){centre, geo_offset(centre, 1, PI / 2), height_m, slope, gap_m};
}

static double plane_m(const Plane *plane, Vec3 direction) {
    return plane->height_m + plane->slope * MOON_RADIUS_M * vec3_dot(direction, plane->uphill);
}

static double surveyed_m(Vec3 direction, const void *context) {
    const Plane *plane = context;
    return vec3_distance(direction, plane->centre) * MOON_RADIUS_M < plane->gap_m ? NAN
                                                                                  : plane_m(plane, direction);
}

static void write_plane(const char *path, const Plane *plane, double resolution_m, double radius_m) {
    test_pack_write(path, &(TestPack){surveyed_m, NULL, plane, resolution_m, plane->centre, radius_m});
}

typedef struct {
    Terrain *terrain;
    Ground *ground;
} Moon;

static Moon moon_of(TerrainSpec spec, const char *const *packs, int count) {
    spec.packs = packs;
    spec.pack_count = count;
    Terrain *terrain = test_terrain_open(&spec);
    return (Moon){terrain, ground_create(terrain)};
}

static void moon_close(Moon moon) {
    ground_destroy(moon.ground);
    terrain_close(moon.terrain);
}

static TerrainSpec sphere_spec(void) {
    return (TerrainSpec){test_moon_spec().body, SURVEY_BARE, .relief = 1};
}

static double natural_m(Vec3 direction) {
    const Moon moon = moon_of(test_moon_spec(), NULL, 0);
    const double height_m = ground_height_m(moon.ground, direction);
    moon_close(moon);
    return height_m;
}

static const char *const FINE[] = {"bend-fine.pack"};
static const char *const STACKED[] = {"bend-fine.pack", "bend-medium.pack"};

/* Walks out from a level survey of this radius to the level ground around it. */
static void check_bank(Ground *ground, const Plane *plane, double radius_m, double around_m) {
    const double rise_m = fabs(plane->height_m - around_m), step_m = 2 + rise_m / 10;
    for (int bearing = 0; bearing < 7; bearing++) {
        double before_m = plane->height_m;
        for (int step = 0; step * step_m < radius_m + 125 * rise_m; step++) {
            const double beyond_m = step * step_m - radius_m;
            const double height_m = ground_height_m(ground, step_from(plane->centre, bearing, step * step_m));
            if (beyond_m < -45) assert_near(height_m, plane->height_m, 0.02);
            if (beyond_m < 3 * rise_m) assert_near(height_m, plane->height_m, 0.2 * rise_m);
            if (beyond_m > 100 * rise_m) assert_near(height_m, around_m, 0.02 * rise_m);
            assert_near((height_m - before_m) / step_m, 0, tan(radians(5)));
            before_m = height_m;
        }
    }
}

TEST(a_survey_keeps_its_heights_and_the_ground_meets_it_at_a_few_degrees) {
    Random random = {1};
    for (int i = 0; i < 2 * COUNT_OF(PLACES); i++) {
        const double rise_m = (i % 2 ? -1 : 1) * exp(random_between(&random, log(10), log(300)));
        const Plane plane = plane_at(PLACES[i / 2], rise_m, 0, 0);
        const double radius_m = random_between(&random, 100, 1500);
        write_plane(FINE[0], &plane, 14, radius_m);
        const Moon moon = moon_of(sphere_spec(), FINE, 1);
        check_bank(moon.ground, &plane, radius_m, 0);
        moon_close(moon);
    }
}

TEST(a_coarser_survey_bends_to_meet_a_finer_one) {
    for (int i = 0; i < COUNT_OF(PLACES); i++) {
        const Plane medium = plane_at(PLACES[i], -500, 0, 0), fine = plane_at(PLACES[i], -420, 0, 0);
        write_plane(STACKED[0], &fine, 14, 600);
        write_plane(STACKED[1], &medium, 110, 14000);
        TerrainSpec spec = test_moon_spec();
        spec.detail = false;
        const Moon moon = moon_of(spec, STACKED, 2);
        check_bank(moon.ground, &fine, 600, medium.height_m);
        moon_close(moon);
    }
}

TEST(surveys_side_by_side_do_not_bend_each_other) {
    const Plane high = plane_at(PLACES[0], 200, 0, 0),
                low = plane_at(step_from(high.centre, 0, 2500), 120, 0, 0);
    write_plane(STACKED[0], &high, 14, 600);
    write_plane(STACKED[1], &low, 28, 600);
    const Moon moon = moon_of(sphere_spec(), STACKED, 2);
    double before_m = high.height_m;
    for (int out_m = -550; out_m < 3050; out_m += 10) {
        const double height_m = ground_height_m(moon.ground, step_from(high.centre, 0, out_m));
        if (out_m < 550) assert_near(height_m, high.height_m, 0.02);
        if (out_m > 2000 && out_m < 3000) assert_near(height_m, low.height_m, 0.05);
        assert_near(height_m, before_m, 1.5);
        before_m = height_m;
    }
    moon_close(moon);
}

TEST(a_survey_that_agrees_with_the_ground_leaves_it_alone) {
    const Plane plane = plane_at(PLACES[0], 300, 0.1, 0);
    write_plane(STACKED[0], &plane, 14, 900);
    write_plane(STACKED[1], &plane, 110, 14000);
    const Moon moon = moon_of(sphere_spec(), STACKED, 2);
    Random random = {2};
    for (int i = 0; i < 300; i++) {
        const Vec3 at = step_from(plane.centre, i, random_between(&random, 800, 8000));
        assert_near(ground_height_m(moon.ground, at), plane_m(&plane, at), 1);
    }
    moon_close(moon);
}

TEST(gaps_fill_from_their_rims) {
    Random random = {3};
    for (int i = 0; i < 2 * COUNT_OF(PLACES); i++) {
        const Vec3 centre = PLACES[i / 2];
        const Plane plane =
            plane_at(centre, natural_m(centre) - 200, i % 2 * 0.1, random_between(&random, 10, 120));
        write_plane(FINE[0], &plane, 4, 450);
        TerrainSpec spec = test_moon_spec();
        spec.detail = false;
        const Moon moon = moon_of(spec, FINE, 1);
        for (int k = 0; k < 60; k++) {
            const Vec3 at = step_from(plane.centre, k, plane.gap_m * k / 60);
            assert_near(ground_height_m(moon.ground, at), plane_m(&plane, at), 0.015 * plane.gap_m);
        }
        moon_close(moon);
    }
}

/* A fine survey with a gap, across the edge of a medium one, both far from the ground. */
static Plane write_stack(Vec3 centre) {
    const Plane fine = plane_at(centre, natural_m(centre) + 240, 0.05, 60);
    const Plane medium = plane_at(step_from(fine.centre, 2, 3000), fine.height_m - 120, 0, 0);
    write_plane(STACKED[0], &fine, 4, 400);
    write_plane(STACKED[1], &medium, 60, 3000);
    return fine;
}

TEST(detailed_ground_has_no_step_at_an_edge_and_no_jump_between_levels) {
    for (int i = 0; i < COUNT_OF(PLACES); i++) {
        const Plane fine = write_stack(PLACES[i]);
        const Moon moon = moon_of(test_moon_spec(), STACKED, 2);
        for (int bearing = 0; bearing < FEWER_IF_SANITIZED(44); bearing++) {
            const Vec3 outside = step_from(fine.centre, bearing, 405);
            const double height_m = ground_height_m(moon.ground, outside);
            assert_near(height_m, plane_m(&fine, outside), 2);
            for (int level = 3; level < 12; level++) {
                const double cell_m = cube_cell_m(level, MOON_RADIUS_M);
                assert_near(ground_smooth_height_m(moon.ground, outside, cell_m), height_m,
                            1 + 0.25 * cell_m);
            }
        }
        moon_close(moon);
    }
}

TEST(tiles_and_points_are_the_same_bits_on_any_face_and_instruction_set) {
    const Plane fine = write_stack(PLACES[2]);
    const Moon points = moon_of(test_moon_spec(), STACKED, 2);
    HeightTile *tiles = memory_aligned(2 * sizeof *tiles);
    for (int side = 0; side < 3; side++) {
        const Moon moon = moon_of(test_moon_spec(), STACKED, 2);
        const CubePoint point = cube_point(step_from(fine.centre, side * 2 * PI / 3 + 0.3, 300));
        PatchMaker *maker = patch_maker_create(moon.terrain, (Isa)min_int(side, (int)isa_best()), TILE_SIDE);
        for (int level = 0; level <= 13; level++) {
            HeightTile *tile = &tiles[level % 2];
            tile_make_heights(maker, tile_at(point, level), level ? &tiles[(level + 1) % 2] : NULL, tile);
            const GridRect rect = tile_rect(tile->key);
            for (int y = TILE_APRON; y <= TILE_APRON + TILE_CELLS; y += 8)
                for (int x = TILE_APRON; x <= TILE_APRON + TILE_CELLS; x += 32) {
                    const Vec3 at =
                        cube_sample_direction(rect.face, level, (double)(rect.x + x), (double)(rect.y + y));
                    const double height_m =
                        ground_smooth_height_m(points.ground, at, cube_cell_m(level, MOON_RADIUS_M));
                    /* Each face rounds its craters in its own way. */
                    assert_near(height_m * HEIGHT_STEPS_PER_M, tile->heights[y * TILE_SIDE + x],
                                cube_point(at).face == rect.face ? 0.01 : 0.01 * HEIGHT_STEPS_PER_M);
                }
        }
        patch_maker_destroy(maker);
        moon_close(moon);
    }
    memory_free_aligned(tiles);
    moon_close(points);
}

TEST(bent_ground_stays_under_its_bounds) {
    const Plane fine = write_stack(PLACES[1]);
    Random random = {5};
    for (int i = 0; i < 3; i++) {
        TerrainSpec spec = i == 2 ? sphere_spec() : test_moon_spec();
        spec.detail = i == 0;
        const Moon moon = moon_of(spec, STACKED, 2);
        double lowest_m, highest_m;
        terrain_height_range(moon.terrain, &lowest_m, &highest_m);
        for (int k = 0; k < FEWER_IF_SANITIZED(200); k++) {
            const Vec3 centre = step_from(fine.centre, k, exp(random_between(&random, 4, 10)));
            const double radius_m = exp(random_between(&random, 0, 9));
            const double bound_m = ground_upper_bound_m(moon.ground, centre, radius_m);
            for (int j = 0; j < 6; j++)
                assert_between(ground_height_m(moon.ground, step_from(centre, j, radius_m * j / 5)), lowest_m,
                               fmin(bound_m, highest_m));
        }
        moon_close(moon);
    }
}

TEST(pads_are_level_on_a_bank_and_across_an_edge) {
    const Plane fine = write_stack(PLACES[0]);
    const Levelling pads[] = {{step_from(fine.centre, 0, 400), 30},
                              {step_from(fine.centre, 2, 1500), 200},
                              {step_from(fine.centre, 5, 4000), 60}};
    TerrainSpec spec = test_moon_spec();
    const Moon unlevelled = moon_of(spec, STACKED, 2);
    spec.levellings = pads;
    spec.levelling_count = COUNT_OF(pads);
    const Moon moon = moon_of(spec, STACKED, 2);
    for (const Levelling *pad = pads; pad < pads + COUNT_OF(pads); pad++) {
        const double pad_m = ground_height_m(moon.ground, pad->direction);
        assert_near(pad_m, ground_height_m(unlevelled.ground, pad->direction), 0.2 * pad->radius_m);
        for (int k = 0; k < 100; k++)
            assert_near(ground_height_m(moon.ground, step_from(pad->direction, k, pad->radius_m * k / 100)),
                        pad_m, 0.002);
    }
    moon_close(moon);
    moon_close(unlevelled);
}

TEST(craters_thin_out_toward_a_survey) {
    enum { LEVEL = 9, SIDE = 1600, RADIUS_M = 12000, BAND_M = 600, BANDS = 4 };
    const Plane plane = plane_at(PLACES[0], 0, 0, 0);
    write_plane(FINE[0], &plane, 30, RADIUS_M);
    int counts[2][BANDS] = {{0}};
    for (int packs = 0; packs < 2; packs++) {
        const Moon moon = moon_of(test_moon_spec(), FINE, packs);
        LandformList list = {0};
        scatter_landforms(moon.terrain,
                          grid_rect_grown(grid_rect_at(cube_point(plane.centre), LEVEL, 1), SIDE / 2), false,
                          &list);
        for (const Landform *crater = list.items; crater < list.items + list.count; crater++) {
            const double beyond_m = vec3_distance(crater->centre, plane.centre) * MOON_RADIUS_M - RADIUS_M;
            if (packs) assert_true(beyond_m > crater->radius_rad * MOON_RADIUS_M);
            if (crater->first_level == LEVEL && beyond_m > 0 && beyond_m < BANDS * BAND_M)
                counts[packs][(int)(beyond_m / BAND_M)]++;
        }
        free(list.items);
        moon_close(moon);
    }
    static const double KEPT[BANDS] = {0.19, 0.56, 0.9, 1}; /* a straight ramp, 1.6 km wide */
    for (int band = 0; band < BANDS; band++)
        assert_near((double)counts[1][band] / counts[0][band], KEPT[band], 0.12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_survey_keeps_its_heights_and_the_ground_meets_it_at_a_few_degrees),
        cmocka_unit_test(a_coarser_survey_bends_to_meet_a_finer_one),
        cmocka_unit_test(surveys_side_by_side_do_not_bend_each_other),
        cmocka_unit_test(a_survey_that_agrees_with_the_ground_leaves_it_alone),
        cmocka_unit_test(gaps_fill_from_their_rims),
        cmocka_unit_test(detailed_ground_has_no_step_at_an_edge_and_no_jump_between_levels),
        cmocka_unit_test(tiles_and_points_are_the_same_bits_on_any_face_and_instruction_set),
        cmocka_unit_test(bent_ground_stays_under_its_bounds),
        cmocka_unit_test(pads_are_level_on_a_bank_and_across_an_edge),
        cmocka_unit_test(craters_thin_out_toward_a_survey),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
