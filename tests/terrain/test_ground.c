/* The height function: one ground for tiles and points, with no seams, and with the Moon's statistics. */
#include <stdlib.h>

#include "base/number.h"
#include "math/random.h"
#include "os/memory.h"
#include "render/tiles/tile.h"
#include "support/check.h"
#include "support/terrains.h"
#include "support/test_pack.h"
#include "terrain/height/ground.h"
#include "terrain/height/scatter.h"

typedef struct {
    Terrain *terrain;
    Ground *ground;
} Moon;

static Moon moon_of(const TerrainSpec *spec) {
    Terrain *terrain = test_terrain_open(spec);
    return (Moon){terrain, ground_create(terrain)};
}

static Moon moon_open(bool detail) {
    TerrainSpec spec = test_moon_spec();
    spec.detail = detail;
    return moon_of(&spec);
}

static void moon_close(Moon moon) {
    ground_destroy(moon.ground);
    terrain_close(moon.terrain);
}

static Vec3 step_from(Vec3 from, double bearing_rad, double distance_m) {
    return geo_offset(from, bearing_rad, distance_m / MOON_RADIUS_M);
}

static Vec3 somewhere_near(Random *random, Vec3 centre, double radius_m) {
    const double bearing_rad = random_between(random, 0, 2 * PI);
    return step_from(centre, bearing_rad, radius_m * sqrt(random_unit(random)));
}

TEST(tiles_and_points_are_the_same_bits_on_every_instruction_set) {
    const Moon moon = moon_open(true);
    const CubePoint point = cube_point(at_lat_lon(-43, -11));
    HeightTile *tiles = memory_aligned(2 * sizeof *tiles);
    for (Isa isa = ISA_BASE; isa <= isa_best(); isa++) {
        PatchMaker *maker = patch_maker_create(moon.terrain, isa, TILE_SIDE);
        for (int level = 0; level <= 19; level++) {
            HeightTile *tile = &tiles[level % 2];
            tile_make_heights(maker, tile_at(point, level), level ? &tiles[(level + 1) % 2] : NULL, tile);
            const GridRect rect = tile_rect(tile->key);
            for (int i = TILE_APRON + 1; i < TILE_CELLS; i += 13) {
                const Vec3 at = cube_sample_direction(rect.face, level, (double)(rect.x + i),
                                                      (double)(rect.y + TILE_SIDE - i - 1));
                assert_near(ground_smooth_height_m(moon.ground, at, cube_cell_m(level, MOON_RADIUS_M)) *
                                HEIGHT_STEPS_PER_M,
                            tile->heights[(TILE_SIDE - i - 1) * TILE_SIDE + i], 0.01);
            }
        }
        patch_maker_destroy(maker);
    }
    memory_free_aligned(tiles);
    moon_close(moon);
}

TEST(the_cubes_edges_have_no_step_and_no_crease) {
    const Moon moon = moon_open(true);
    Random random = {3};
    double on_edge = 0, beside = 0;
    for (int i = 0; i < 400; i++) {
        const int face = i % CUBE_FACES;
        const double along = i < 24 ? 1 : random_between(&random, -1, 1), side = i / 6 % 2 ? 1 : -1;
        double heights_m[4];
        const double offsets_m[] = {-1e-4, 1e-4, -5, 5};
        for (int k = 0; k < 4; k++) {
            const double across = side * (1 + offsets_m[k] / MOON_RADIUS_M);
            heights_m[k] =
                ground_height_m(moon.ground, cube_direction(i / 12 % 2 ? (CubePoint){face, across, along}
                                                                       : (CubePoint){face, along, across}));
        }
        assert_near(heights_m[0], heights_m[1], 0.01);
        on_edge += fabs(heights_m[2] + heights_m[3] - 2 * heights_m[0]);
        for (int k = 0; k < 3; k++)
            heights_m[k] = ground_height_m(
                moon.ground,
                cube_direction((CubePoint){face, side * (0.99 + (k - 1) * 5 / MOON_RADIUS_M), along}));
        beside += fabs(heights_m[0] + heights_m[2] - 2 * heights_m[1]);
    }
    assert_between(on_edge / beside, 0.6, 1.5);
    moon_close(moon);
}

typedef struct {
    double south, north, west, east;
} Region;

static double median_wide_slope_deg(Ground *ground, Region region) {
    enum { COUNT = 1201, BASE_M = 1895, SPACING_M = 400 };
    Random random = {19};
    double slopes[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const double lat_deg = lerp(region.south, region.north, (i + 0.5) / COUNT);
        const Vec3 at = at_lat_lon(lat_deg, random_between(&random, region.west, region.east));
        const double here_m = ground_smooth_height_m(ground, at, SPACING_M);
        slopes[i] = hypot(ground_smooth_height_m(ground, step_from(at, 0, BASE_M), SPACING_M) - here_m,
                          ground_smooth_height_m(ground, step_from(at, PI / 2, BASE_M), SPACING_M) - here_m) /
                    BASE_M;
    }
    number_sort(slopes, COUNT);
    print_message("median slope %.2f degrees\n", degrees(atan(slopes[COUNT / 2])));
    return degrees(atan(slopes[COUNT / 2]));
}

/* The figures are those of GLD100 at 16 pixels to a degree: on the far side, and in the southern highlands.
 */
TEST(slopes_over_two_kilometres_are_the_real_moons) {
    const Moon moon = moon_open(true);
    assert_near(median_wide_slope_deg(moon.ground, (Region){-10, 15, 150, 180}) / 6.4, 1, 0.15);
    assert_near(median_wide_slope_deg(moon.ground, (Region){-45, -20, -10, 20}) / 4.2, 1, 0.15);
    moon_close(moon);
}

/* The steepest slope over 17 m, as Rosenburg and others (2011) measured it. */
static double median_slope_deg(Ground *ground, Vec3 centre) {
    enum { COUNT = 401 };
    Random random = {17};
    double slopes[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const Vec3 at = somewhere_near(&random, centre, 60e3);
        const double here_m = ground_height_m(ground, at);
        slopes[i] = hypot(ground_height_m(ground, step_from(at, 0, 17)) - here_m,
                          ground_height_m(ground, step_from(at, PI / 2, 17)) - here_m) /
                    17;
    }
    number_sort(slopes, COUNT);
    print_message("median slope %.2f degrees\n", degrees(atan(slopes[COUNT / 2])));
    return degrees(atan(slopes[COUNT / 2]));
}

TEST(mare_is_smooth_and_highlands_are_rough) {
    const Moon moon = moon_open(true);
    assert_between(median_slope_deg(moon.ground, at_lat_lon(27, 19)), 1, 3.5);  /* Serenitatis */
    assert_between(median_slope_deg(moon.ground, at_lat_lon(36, -18)), 1, 3.5); /* Imbrium */
    assert_between(median_slope_deg(moon.ground, at_lat_lon(-14, 13)), 5, 10);  /* south of Descartes */
    assert_between(median_slope_deg(moon.ground, at_lat_lon(15, 170)), 5, 10);  /* the far side */
    moon_close(moon);
}

TEST(small_craters_follow_the_measured_size_law) {
    const Moon moon = moon_open(true);
    const CubePoint mare = cube_point(at_lat_lon(27, 19));
    const int level = 9;
    const GridRect area = {
        mare.face, level, (int64_t)cube_sample(level, mare.u), (int64_t)cube_sample(level, mare.v),
        2000,      2000};
    LandformList list = {0};
    scatter_landforms(moon.terrain, area, false, &list);
    const Vec3 centre = landform_cap_around(area).centre;
    const double radius_m = 15e3, smallest_m = 3 * cube_cell_m(level, MOON_RADIUS_M);
    int counts[2] = {0};
    for (const Landform *crater = list.items; crater < list.items + list.count; crater++)
        if (crater->first_level == level && geo_distance_m(crater->centre, centre, MOON_RADIUS_M) < radius_m)
            counts[2 * crater->radius_rad * MOON_RADIUS_M > sqrt(2) * smallest_m]++;
    const double at_least_smallest = 0.034 * PI * pow(radius_m / smallest_m, 2);
    assert_near(counts[0] / at_least_smallest, 0.5, 0.04);
    assert_near(counts[1] / at_least_smallest, 0.25, 0.03);
    free(list.items);
    moon_close(moon);
}

TEST(detail_leaves_the_mean_height_alone) {
    const Moon with = moon_open(true), without = moon_open(false);
    Random random = {23};
    const int count = FEWER_IF_SANITIZED(3000);
    double sum_m = 0, squares_m2 = 0;
    for (int i = 0; i < count; i++) {
        const Vec3 at = somewhere_near(&random, at_lat_lon(0, 160), 900e3);
        const double added_m =
            ground_smooth_height_m(with.ground, at, 20) - ground_height_m(without.ground, at);
        sum_m += added_m;
        squares_m2 += added_m * added_m;
    }
    const double spread_m = sqrt(squares_m2 / count);
    assert_between(spread_m, 50, 400);
    assert_near(sum_m / count, 0, 3 * spread_m / sqrt(count));
    moon_close(with);
    moon_close(without);
}

static double swell_m(Vec3 direction, const void *context) {
    (void)context;
    return -1500 + 30 * sin(direction.y * MOON_RADIUS_M / 200);
}

TEST(detail_adds_nothing_that_a_survey_resolves) {
    const char *pack = "swell.pack";
    const Vec3 centre = at_lat_lon(9.6, -20); /* in Copernicus, which is otherwise shaped */
    test_pack_write(pack, &(TestPack){swell_m, NULL, NULL, 10, centre, 3000});
    TerrainSpec spec = test_moon_spec();
    spec.packs = &pack;
    spec.pack_count = 1;
    const Moon moon = moon_of(&spec);
    Random random = {29};
    double squares_m2 = 0;
    for (int i = 0; i < 300; i++) {
        const Vec3 at = somewhere_near(&random, centre, 2500);
        assert_near(ground_smooth_height_m(moon.ground, at, 10), swell_m(at, NULL), 0.1);
        squares_m2 += pow(ground_height_m(moon.ground, at) - swell_m(at, NULL), 2);
    }
    assert_between(sqrt(squares_m2 / 300), 0.02, 0.6);
    moon_close(moon);
}

/* Rolling ground whose waves are equally steep, from 13 km long down to the length that `context` points to.
 */
static double rolling_m(Vec3 direction, const void *context) {
    Random random = {43};
    double height_m = -1900;
    for (int wave = 0; wave <= log(13e3 / *(const double *)context) / log(1.2); wave++) {
        const double length_m = 13e3 / pow(1.2, wave);
        const double turn_rad = random_between(&random, 0, 2 * PI);
        const double along_m = MOON_RADIUS_M * (direction.y * cos(turn_rad) + direction.z * sin(turn_rad));
        height_m += 0.002 * length_m * sin(2 * PI * along_m / length_m);
    }
    return height_m;
}

/* What detail adds to a survey of that ground at 118 m, as an RMS. The survey's own heights must stay. */
static double added_to_survey_m(const char *pack, double shortest_m) {
    enum { COUNT = 600 };
    const Vec3 centre = at_lat_lon(0, 0);
    test_pack_write(pack, &(TestPack){rolling_m, NULL, &shortest_m, 118, centre, 35e3});
    TerrainSpec spec = test_moon_spec();
    spec.packs = &pack;
    spec.pack_count = 1;
    const Moon moon = moon_of(&spec);
    Random random = {47};
    double sum_m = 0, squares_m2 = 0;
    for (int i = 0; i < COUNT; i++) {
        const Vec3 at = somewhere_near(&random, centre, 25e3);
        const double surveyed_m = ground_smooth_height_m(moon.ground, at, 118),
                     added_m = ground_smooth_height_m(moon.ground, at, 30) - surveyed_m;
        assert_near(surveyed_m, rolling_m(at, &shortest_m), 0.6);
        sum_m += added_m;
        squares_m2 += added_m * added_m;
    }
    moon_close(moon);
    print_message("%.2f m on average, %.2f m RMS\n", sum_m / COUNT, sqrt(squares_m2 / COUNT));
    assert_near(sum_m / COUNT, 0, 1);
    return sqrt(squares_m2 / COUNT);
}

TEST(a_blurred_survey_gets_the_craters_that_it_lacks) {
    assert_between(added_to_survey_m("blurred.pack", 2000) / added_to_survey_m("sharp.pack", 300), 1.25, 4);
}

/* The greatest elevation of the ground between two bearings, from 2 m up. */
static double skyline_deg(Ground *ground, Vec3 from, int first_deg, int last_deg) {
    const double eye_m = ground_smooth_height_m(ground, from, 100) + 2;
    double most = 0;
    for (int bearing_deg = first_deg; bearing_deg <= last_deg; bearing_deg += 4)
        for (int out_m = 4000; out_m < 30000; out_m += 500) {
            const double height_m =
                ground_smooth_height_m(ground, step_from(from, radians(bearing_deg), out_m), 400);
            most = fmax(most, (height_m - eye_m) / out_m - out_m / (2 * MOON_RADIUS_M));
        }
    print_message("skyline %.1f degrees\n", degrees(atan(most)));
    return degrees(atan(most));
}

/* The figures are those of GLD100 at 118 m. */
TEST(mountains_stand_over_hadley_and_taurus_littrow) {
    const Moon moon = moon_open(true);
    const Vec3 hadley = at_lat_lon(26.13239, 3.6333), littrow = at_lat_lon(20.1911, 30.7723);
    assert_near(skyline_deg(moon.ground, hadley, 10, 70) / 11.0, 1, 0.25);    /* Mons Hadley */
    assert_near(skyline_deg(moon.ground, hadley, 150, 200) / 13.4, 1, 0.25);  /* Hadley Delta */
    assert_near(skyline_deg(moon.ground, littrow, 200, 260) / 11.4, 1, 0.25); /* the South Massif */
    assert_near(skyline_deg(moon.ground, littrow, -40, 30) / 13.7, 1, 0.25);  /* the North Massif */
    moon_close(moon);
}

static double ring_m(Ground *ground, Vec3 centre, double radius_m) {
    double sum_m = 0;
    for (int i = 0; i < 48; i++)
        sum_m += ground_smooth_height_m(ground, step_from(centre, 2 * PI * i / 48, radius_m), 300);
    return sum_m / 48;
}

static double highest_m(Ground *ground, Vec3 centre, double radius_m) {
    Random random = {41};
    double highest = -INFINITY;
    for (int i = 0; i < 1000; i++)
        highest =
            fmax(highest, ground_smooth_height_m(ground, somewhere_near(&random, centre, radius_m), 300));
    return highest;
}

/* Published depths: Tycho 4.7 km, Copernicus 3.8 km, Plato 1.5 km. The first two have central peaks, 2 km
 * and 1.2 km high; those of Copernicus lie beside its centre. */
TEST(named_craters_have_their_rims_floors_and_peaks) {
    const struct {
        double lat_deg, lon_deg, radius_m, depth_m, peak_m;
    } craters[] = {{-43.296, -11.215, 42.6e3, 4700, 2000},
                   {9.621, -20.079, 48e3, 3800, 1200},
                   {51.619, -9.383, 50.3e3, 1500, 0}};
    const Moon moon = moon_open(true);
    for (int i = 0; i < COUNT_OF(craters); i++) {
        const Vec3 centre = at_lat_lon(craters[i].lat_deg, craters[i].lon_deg);
        const double radius_m = craters[i].radius_m, rim_m = ring_m(moon.ground, centre, radius_m),
                     floor_m = ring_m(moon.ground, centre, 0.4 * radius_m);
        assert_between((rim_m - floor_m) / craters[i].depth_m, 0.7, 1.5);
        assert_true(rim_m > ring_m(moon.ground, centre, 0.9 * radius_m) &&
                    rim_m > ring_m(moon.ground, centre, 1.15 * radius_m));
        assert_near(highest_m(moon.ground, centre, 0.25 * radius_m) - floor_m, craters[i].peak_m, 500);
    }
    moon_close(moon);
}

TEST(no_ground_is_above_the_ceiling) {
    const Moon moon = moon_open(true);
    Random random = {31};
    for (int i = 0; i < FEWER_IF_SANITIZED(500); i++) {
        const Vec3 centre = somewhere_near(&random, at_lat_lon(-35, -45), i % 2 ? 2500e3 : 20e3);
        const double radius_m = exp(random_between(&random, -2, 11)),
                     ceiling_m = ground_upper_bound_m(moon.ground, centre, radius_m);
        for (int k = 0; k < 12; k++)
            assert_true(ground_height_m(moon.ground, somewhere_near(&random, centre, radius_m)) <= ceiling_m);
        assert_between(ceiling_m - ground_height_m(moon.ground, centre), 0, 5 + 40 * radius_m);
    }
    moon_close(moon);
}

TEST(pads_are_level_and_blend_into_the_ground) {
    /* Two that overlap, and one on a corner of the cube. */
    const Vec3 base = at_lat_lon(-8.97, 15.5);
    const Levelling pads[] = {{base, 30}, {step_from(base, 1, 70), 60}, {vec3_unit((Vec3){1, -1, -1}), 25}};
    TerrainSpec spec = test_moon_spec();
    spec.levellings = pads;
    spec.levelling_count = COUNT_OF(pads);
    const Moon levelled = moon_of(&spec), natural = moon_open(true);
    assert_int_not_equal(terrain_fingerprint(levelled.terrain), terrain_fingerprint(natural.terrain));
    Random random = {37};
    for (int i = 0; i < COUNT_OF(pads); i++) {
        const double pad_m = ground_height_m(levelled.ground, pads[i == 1 ? 0 : i].direction);
        for (int k = 0; k < 100; k++)
            assert_near(ground_height_m(levelled.ground,
                                        somewhere_near(&random, pads[i].direction, pads[i].radius_m)),
                        pad_m, 0.002);
        for (int out_m = 0; out_m < 400; out_m += 4)
            assert_near(ground_height_m(levelled.ground, step_from(pads[i].direction, 4, out_m)),
                        ground_height_m(levelled.ground, step_from(pads[i].direction, 4, out_m + 4)), 3);
        const Vec3 far = step_from(pads[i].direction, 4, 400);
        assert_near(ground_height_m(levelled.ground, far), ground_height_m(natural.ground, far), 0);
    }
    moon_close(levelled);
    moon_close(natural);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_and_points_are_the_same_bits_on_every_instruction_set),
        cmocka_unit_test(the_cubes_edges_have_no_step_and_no_crease),
        cmocka_unit_test(slopes_over_two_kilometres_are_the_real_moons),
        cmocka_unit_test(mare_is_smooth_and_highlands_are_rough),
        cmocka_unit_test(small_craters_follow_the_measured_size_law),
        cmocka_unit_test(detail_leaves_the_mean_height_alone),
        cmocka_unit_test(detail_adds_nothing_that_a_survey_resolves),
        cmocka_unit_test(a_blurred_survey_gets_the_craters_that_it_lacks),
        cmocka_unit_test(mountains_stand_over_hadley_and_taurus_littrow),
        cmocka_unit_test(named_craters_have_their_rims_floors_and_peaks),
        cmocka_unit_test(no_ground_is_above_the_ceiling),
        cmocka_unit_test(pads_are_level_and_blend_into_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
