/* Packs laid over each other and across the cube's edges, read through the survey and the ground. */
#include <stdlib.h>

#include "math/random.h"
#include "os/memory.h"
#include "support/check.h"
#include "support/test_pack.h"
#include "terrain/height/ground.h"
#include "terrain/height/terrain.h"

static const double RADIUS_M = 1737400;
static const Vec3 CORNER = {1, 1, 1};

static double waves(Vec3 direction, const void *context) {
    const double frequency = *(const double *)context;
    return 800 * sin(frequency * direction.x + 1) * cos(frequency * direction.y) +
           300 * sin(frequency * direction.z);
}

static double constant(Vec3 direction, const void *context) {
    (void)direction;
    return *(const double *)context;
}

static Terrain *open_packs(SurveyChoice choice, const char *const *paths, int count) {
    Error error;
    TerrainSpec spec = {.choice = choice, .packs = paths, .pack_count = count, .relief = 1};
    assert_ok(body_load(&spec.body, "moon", &error), &error);
    Terrain *terrain = terrain_open(&spec, &error);
    assert_ok(terrain, &error);
    return terrain;
}

static Survey *open_survey(const char *path, double relief) {
    Error error;
    Survey *survey = survey_open(&(Body){"moon", RADIUS_M}, SURVEY_BARE, &path, 1, relief, &error);
    assert_ok(survey, &error);
    return survey;
}

static Height height_at(Survey *survey, int face, int level, int64_t x, int64_t y) {
    Height height = 0;
    survey_overlay_heights(survey, (GridRect){face, level, x, y, 1, 1}, &height, 1);
    return height;
}

static const double SLOW = 9;

static int write_globe(void **state) {
    (void)state;
    test_pack_write("survey-globe.pack", &(TestPack){waves, NULL, &SLOW, .resolution_m = 7000});
    return 0;
}

TEST(every_level_holds_the_function_even_beyond_its_face) {
    Survey *survey = open_survey("survey-globe.pack", 1);
    Random random = {1};
    for (int i = 0; i < 3000; i++) {
        const int face = i % CUBE_FACES, level = i / CUBE_FACES % 2;
        const int64_t x = (int64_t)random_between(&random, -200, (double)cube_cells(level) + 200);
        const int64_t y = (int64_t)random_between(&random, -200, (double)cube_cells(level) + 200);
        const double expected_m = waves(cube_sample_direction(face, level, (double)x, (double)y), &SLOW);
        assert_near((double)height_at(survey, face, level, x, y) / HEIGHT_STEPS_PER_M, expected_m, 0.7);
    }
    survey_close(survey);
}

TEST(faces_agree_exactly_on_their_edges) {
    Survey *survey = open_survey("survey-globe.pack", 1);
    for (int level = 0; level <= 1; level++)
        for (int face = 0; face < CUBE_FACES; face++)
            for (int64_t along = 0; along <= cube_cells(level); along += 4) {
                const Vec3 direction = cube_sample_direction(face, level, 0, (double)along);
                const int other = cube_point(cube_sample_direction(face, level, -1, TILE_CELLS / 2.0)).face;
                const CubePoint there = cube_point_on(other, direction);
                assert_int_equal(height_at(survey, face, level, 0, along),
                                 height_at(survey, other, level, llround(cube_sample(level, there.u)),
                                           llround(cube_sample(level, there.v))));
            }
    survey_close(survey);
}

TEST(a_sample_is_the_same_in_any_rectangle) {
    enum { SIDE = 120 };
    const double fast = 900;
    test_pack_write("survey-corner.pack", &(TestPack){waves, NULL, &fast, 110, CORNER, 4000});
    Survey *survey = open_survey("survey-corner.pack", 2.5);
    const GridRect rect = {0, 7, cube_cells(7) - 100, cube_cells(7) - 100, SIDE, SIDE};
    Height *heights = NEW(Height, SIDE * SIDE);
    survey_overlay_heights(survey, rect, heights, SIDE);
    double lowest_m, highest_m;
    survey_height_range(survey, rect, &lowest_m, &highest_m);
    for (int i = 0; i < SIDE * SIDE; i += 7) {
        assert_int_equal(heights[i], height_at(survey, 0, 7, rect.x + i % SIDE, rect.y + i / SIDE));
        assert_between((double)heights[i] / HEIGHT_STEPS_PER_M, lowest_m, highest_m);
    }
    assert_near((double)heights[100 * SIDE + 100] / HEIGHT_STEPS_PER_M, 2.5 * waves(vec3_unit(CORNER), &fast),
                0.5);
    assert_int_equal(survey_height_level(survey, rect), 7);
    assert_int_equal(survey_height_level(survey, (GridRect){2, 7, 5000, 5000, 9, 9}), -1);
    assert_false(survey_replaces_heights(survey, rect));
    assert_near(survey_resolution_m(survey, CORNER), 110, 0);
    assert_true(isinf(survey_resolution_m(survey, geo_offset(CORNER, 0, 4500 / RADIUS_M))));
    free(heights);
    survey_close(survey);
}

TEST(the_finer_pack_wins_in_either_order) {
    const Vec3 centre = geo_direction((LatLon){20, -30});
    const double coarse_m = 100, fine_m = 140;
    test_pack_write("survey-coarse.pack", &(TestPack){constant, constant, &coarse_m, 800, centre, 60000});
    test_pack_write("survey-fine.pack", &(TestPack){constant, constant, &fine_m, 200, centre, 9000});
    const char *paths[] = {"survey-coarse.pack", "survey-fine.pack", "survey-coarse.pack"};
    for (int first = 0; first < 2; first++) {
        Terrain *terrain = open_packs(SURVEY_LISTED, paths + first, 2);
        Ground *ground = ground_create(terrain);
        const Vec3 between = geo_offset(centre, 1, 20000 / RADIUS_M);
        assert_near(ground_height_m(ground, centre), fine_m, 0.01);
        assert_near(ground_albedo(ground, centre, 100), fine_m, 0.01);
        assert_near(ground_height_m(ground, between), coarse_m, 0.01);
        assert_near(ground_albedo(ground, between, 100), coarse_m, 0.5);
        ground_destroy(ground);
        terrain_close(terrain);
    }
}

TEST(the_built_in_moon_has_the_apollo_sites) {
    static const double SITES[][3] = {{0.67416, 23.47314, -1926},
                                      {-3.0128, -23.4219, -1422},
                                      {-3.64589, -17.47194, -1062},
                                      {-8.9734, 15.5011, 8}};
    Terrain *terrain = open_packs(SURVEY_LISTED, NULL, 0);
    Ground *ground = ground_create(terrain);
    for (int i = 0; i < COUNT_OF(SITES); i++)
        assert_near(ground_height_m(ground, geo_direction((LatLon){SITES[i][0], SITES[i][1]})), SITES[i][2],
                    250);
    const double crisium = ground_albedo(ground, geo_direction((LatLon){17, 59}), 5000);
    assert_between(ground_albedo(ground, geo_direction((LatLon){-43.3, -11.2}), 5000) / crisium, 1.6, 4);
    ground_destroy(ground);
    terrain_close(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_level_holds_the_function_even_beyond_its_face),
        cmocka_unit_test(faces_agree_exactly_on_their_edges),
        cmocka_unit_test(a_sample_is_the_same_in_any_rectangle),
        cmocka_unit_test(the_finer_pack_wins_in_either_order),
        cmocka_unit_test(the_built_in_moon_has_the_apollo_sites),
    };
    return cmocka_run_group_tests(tests, write_globe, NULL);
}
