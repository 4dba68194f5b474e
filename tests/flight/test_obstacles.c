#include "support/check.h"

#include "flight/obstacle.h"

/* 3 m in radius, 4 m tall and pointed, so that its side is the line 4 r + 3 z = 6. It lies along x. */
static Obstacle lying_cone(void) {
    return (Obstacle){OBSTACLE_CONE, {10, 0, 0}, quat_from_rotation((Vec3){0, PI / 2, 0}), {3, 0, 2}};
}

static void assert_gap(const Obstacle *obstacle, Vec3 point, double distance_m, Vec3 way_out) {
    Vec3 normal;
    assert_near(obstacle_distance_m(obstacle, point, &normal), distance_m, 1e-9);
    assert_near(vec3_distance(normal, way_out), 0, 1e-9);
}

TEST(a_cone_is_as_far_as_its_side_point_rim_or_floor) {
    const Obstacle cone = lying_cone();
    assert_gap(&cone, (Vec3){10, 4, 0}, 2, (Vec3){0.6, 0.8, 0});
    assert_gap(&cone, (Vec3){10, 0, -1}, -0.4, (Vec3){0.6, 0, -0.8});
    assert_gap(&cone, (Vec3){15, 0, 0}, 3, (Vec3){1, 0, 0});
    assert_gap(&cone, (Vec3){4, 6, 0}, 5, (Vec3){-0.8, 0.6, 0});
    assert_gap(&cone, (Vec3){8.25, 0, 0}, -0.25, (Vec3){-1, 0, 0});
    assert_near(obstacle_reach_m(&cone, (Vec3){1, 0, 0}), 2, 1e-7);
    assert_near(obstacle_reach_m(&cone, (Vec3){-0.8, 0, 0.6}), 3.4, 1e-9);
}

TEST(a_ring_has_a_hole) {
    const Obstacle ring = {OBSTACLE_CONE, {0}, QUAT_IDENTITY, {10, 10, 3}, .wall_m = 2};
    assert_gap(&ring, (Vec3){0, 1, 0}, 7, (Vec3){0, -1, 0});
    assert_gap(&ring, (Vec3){8.5, 0, 0}, -0.5, (Vec3){-1, 0, 0});
    assert_gap(&ring, (Vec3){9, 0, 5}, 2, (Vec3){0, 0, 1});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cone_is_as_far_as_its_side_point_rim_or_floor),
        cmocka_unit_test(a_ring_has_a_hole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
