/* The shape of pits and tubes. An argument sets the number of random points in each cave. */
#include <stdio.h>
#include <stdlib.h>

#include "math/random.h"
#include "support/check.h"
#include "support/terrains.h"
#include "support/test_pack.h"
#include "terrain/build/worldgen.h"
#include "terrain/caves/caves.h"
#include "terrain/height/patch_maker.h"

static int points = FEWER_IF_SANITIZED(1500);

typedef struct {
    Terrain *terrain;
    Ground *ground;
    const Caves *caves;
} CaveWorld;

static CaveWorld open_world(const TerrainSpec *spec) {
    Terrain *terrain = test_terrain_open(spec);
    return (CaveWorld){terrain, ground_create(terrain), terrain_caves(terrain)};
}

static CaveWorld open_moon(void) {
    const TerrainSpec spec = test_moon_spec();
    return open_world(&spec);
}

static void close_world(CaveWorld world) {
    ground_destroy(world.ground);
    terrain_close(world.terrain);
}

static Vec3 any_way(Random *random) {
    return vec3_unit((Vec3){random_unit(random) - 0.5, random_unit(random) - 0.5, random_unit(random) - 0.5});
}

static double height_at_m(CaveWorld world, Vec3 centre, double bearing_rad, double out_m) {
    return ground_height_m(world.ground, geo_offset(centre, bearing_rad, out_m / world.caves->sphere_m));
}

/* Between the places on either side where the ground is half way down. */
static double shaft_width_m(CaveWorld world, Vec3 centre, double bearing_rad, double half_way_m) {
    double width_m = 0;
    for (int side = 0; side < 2; side++)
        for (int out_m = 0; height_at_m(world, centre, bearing_rad + side * PI, out_m) < half_way_m; out_m++)
            width_m++;
    return width_m;
}

TEST(pits_have_their_surveyed_sizes) {
    static const struct {
        LatLon place;
        double depth_m, long_m, short_m, bearing_deg;
    } SURVEYED[] = {{{8.3355, 33.2220}, 105, 100, 88, 270}, {{14.0917, -56.7701}, 40, 58, 56, 250}};
    const CaveWorld moon = open_moon();
    assert_int_equal(moon.caves->count, 6);
    for (int i = 0; i < 2; i++) {
        const Vec3 centre = geo_direction(SURVEYED[i].place);
        const double floor_m = ground_height_m(moon.ground, centre),
                     bearing_rad = radians(SURVEYED[i].bearing_deg);
        double rim_m = 0;
        for (int j = 0; j < 8; j++) rim_m += height_at_m(moon, centre, j * PI / 4, SURVEYED[i].long_m) / 8;
        assert_near(rim_m - floor_m, SURVEYED[i].depth_m, 5);
        assert_near(shaft_width_m(moon, centre, bearing_rad, (rim_m + floor_m) / 2), SURVEYED[i].long_m, 7);
        assert_near(shaft_width_m(moon, centre, bearing_rad + PI / 2, (rim_m + floor_m) / 2),
                    SURVEYED[i].short_m, 7);
    }
    close_world(moon);
}

static bool is_in_an_opening(const Cave *cave, Vec3 point) {
    for (int i = 0; i < cave->opening_count; i++)
        if (vec3_distance(point, cave->openings[i].centre) < cave->openings[i].radius_m) return true;
    return false;
}

/* Brute force: the distance changes no faster than it says, the tubes meet the ground only at the openings,
 * and the floor and the roof are where a slow walk finds them. */
static void check_cave(CaveWorld world, const Cave *cave) {
    Random random = {cave->pit.seed};
    for (int i = 0; i < points; i++) {
        const CaveNode *node = &cave->nodes[i * (int64_t)cave->node_count / points];
        const Vec3 point =
            vec3_add_scaled(node->centre, any_way(&random), (node->reach_m + 15) * random_unit(&random));
        const Vec3 up = vec3_unit(point);
        const double distance_m = cave_tube_distance_m(cave, point);
        assert_near(cave_tube_distance_m(cave, vec3_add_scaled(point, any_way(&random), 0.5)), distance_m,
                    0.5 * CAVE_LIPSCHITZ);
        if (distance_m >= 0) continue;
        assert_ptr_equal(caves_near(world.caves, point, 0), cave);
        assert_ptr_equal(caves_under(world.caves, up), cave);
        const double ground_m = world.caves->sphere_m + ground_smooth_height_m(world.ground, point, 4);
        if (vec3_length(point) > ground_m) continue;
        const double ceiling_m = cave_ceiling_m(cave, point, ground_m);
        if (isinf(ceiling_m) || ground_m - vec3_length(point) - ceiling_m < 3)
            assert_true(is_in_an_opening(cave, vec3_scale(up, ground_m)));
        if (i % 8) continue;
        int down_dm = 0;
        while (cave_tube_distance_m(cave, vec3_add_scaled(point, up, -0.1 * down_dm)) < 0) down_dm++;
        if (distance_m < -1)
            assert_near(vec3_length(point) - cave_floor_m(cave, point, ground_m), 0.1 * down_dm - 0.05, 0.06);
    }
    for (const CaveNode *node = cave->nodes; node < cave->nodes + cave->node_count; node++) {
        assert_between(2 * node->half_width_m, 30, 150);
        assert_between(cave_tube_distance_m(cave, node->centre), -CAVE_FAR_M, -5);
    }
    assert_true(
        caves_free_share(world.caves, world.ground, cave->openings[0].top, cave->nodes[0].centre, 5) == 1);
}

static bool passes_under_itself(const Cave *cave) {
    for (const CaveNode *a = cave->nodes; a < cave->nodes + cave->node_count; a++)
        for (const CaveNode *b = cave->nodes; b < a; b++)
            if (geo_distance_m(a->centre, b->centre, MOON_RADIUS_M) < 15 &&
                cave_tube_distance_m(cave, vec3_add_scaled(b->floor, vec3_unit(b->floor), -5)) > 0 &&
                vec3_length(b->floor) - vec3_length(a->floor) > a->height_m)
                return true;
    return false;
}

TEST(the_moons_tubes_are_sound) {
    const CaveWorld moon = open_moon();
    int underpasses = 0, skylights = 0;
    for (const Cave *cave = moon.caves->items; cave < moon.caves->items + moon.caves->count; cave++) {
        check_cave(moon, cave);
        underpasses += passes_under_itself(cave);
        skylights += cave->opening_count - 1;
    }
    assert_between(underpasses, 3, 6);
    assert_between(skylights, 6, 30);
    close_world(moon);
}

static double surveyed_pit_m(Vec3 direction, const void *centre) {
    return geo_distance_m(direction, *(const Vec3 *)centre, MOON_RADIUS_M) < 47 ? -890 : -800;
}

TEST(a_surveyed_pit_is_not_dug_twice) {
    const char *path = "surveyed-pit.pack";
    const Vec3 centre = at_lat_lon(8.3355, 33.2220);
    test_pack_write(path, &(TestPack){surveyed_pit_m, NULL, &centre, 5, centre, 500});
    TerrainSpec spec = test_moon_spec();
    spec.packs = &path;
    spec.pack_count = 1;
    const CaveWorld moon = open_world(&spec);
    const Cave *cave = &moon.caves->items[0];
    assert_false(cave->dug);
    assert_near(ground_height_m(moon.ground, centre), -890, 1.5);
    assert_near(height_at_m(moon, centre, 1, 62), -800, 2);
    for (int i = 1; i < 8; i++)
        assert_true(caves_free_share(moon.caves, moon.ground, cave->nodes[i - 1].centre,
                                     cave->nodes[i].centre, 5) == 1);
    check_cave(moon, cave);
    close_world(moon);
    remove(path);
}

/* The renderer's patches are kilometres wide at the level where a pit first shows, and hold several. */
TEST(a_wide_patch_has_every_pit_that_lies_in_it) {
    enum { SIDE = 288, LAST_LEVEL = 7 };
    const double radius_m = 60000;
    const CaveWorld bare =
        open_world(&(TerrainSpec){{.name = "generated", .radius_m = radius_m, .rock_size = 1},
                                  SURVEY_BARE,
                                  .detail = true,
                                  .relief = 1,
                                  .caves = {3, 1500, 0, {1, 0, 0}}});
    PatchMaker *maker = patch_maker_create(bare.terrain, isa_best(), SIDE);
    static Height heights[2][SIDE * SIDE];
    assert_int_equal(bare.caves->count, 3);
    for (int i = 0; i < bare.caves->count; i++) {
        const CubePoint at = cube_point(bare.caves->items[i].pit.direction);
        HeightPatch patches[2];
        for (int level = 0; level <= LAST_LEVEL; level++) {
            const int x = (int)cube_sample(level, at.u), y = (int)cube_sample(level, at.v);
            HeightPatch *patch = &patches[level % 2];
            *patch = (HeightPatch){{at.face, level, x / 256 * 256 - 16, y / 256 * 256 - 16, SIDE, SIDE},
                                   heights[level % 2]};
            patch_make(maker, level ? &patches[1 - level % 2] : NULL, patch);
            assert_near(patch->heights[(y - patch->rect.y) * SIDE + x - patch->rect.x] /
                            (double)HEIGHT_STEPS_PER_M,
                        ground_smooth_height_m(bare.ground, cube_sample_direction(at.face, level, x, y),
                                               1.01 * cube_cell_m(level, radius_m)),
                        0.5);
        }
    }
    patch_maker_destroy(maker);
    close_world(bare);
}

TEST(a_small_rough_world_has_the_caves_that_are_asked_for) {
    const char *path = "cave-world.pack";
    WorldRecipe recipe = worldgen_default(WORLD_ROCKY);
    recipe.level = 0;
    const PackWorld world = worldgen_world(&recipe);
    TerrainSpec spec = {.choice = SURVEY_BARE, &path, 1, true, .relief = 1, .caves = {4, 900, 7, {0, 0, 1}}};
    Error error;
    Pool *pool = pool_create(1);
    assert_ok(worldgen_build(path, &recipe, NULL, pool, NULL, &error) &&
                  pack_body(&world, &spec.body, &error),
              &error);
    pool_destroy(pool);
    const CaveWorld rocky = open_world(&spec);
    assert_int_equal(rocky.caves->count, 4);
    double mean_m = 0;
    for (const Cave *cave = rocky.caves->items; cave < rocky.caves->items + 4; cave++) {
        check_cave(rocky, cave);
        int last = 0;
        while (cave->nodes[last + 1].parent == last) last++;
        mean_m += cave->nodes[last].along_m / 4;
    }
    assert_near(mean_m, 900, CAVE_STEP_M);
    close_world(rocky);
    remove(path);
}

int main(int argc, char **argv) {
    if (argc > 1) points = (int)strtol(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pits_have_their_surveyed_sizes),
        cmocka_unit_test(the_moons_tubes_are_sound),
        cmocka_unit_test(a_surveyed_pit_is_not_dug_twice),
        cmocka_unit_test(a_wide_patch_has_every_pit_that_lies_in_it),
        cmocka_unit_test(a_small_rough_world_has_the_caves_that_are_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
