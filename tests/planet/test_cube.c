#include "math/random.h"
#include "planet/cube.h"
#include "support/check.h"

TEST(directions_survive_a_trip_through_the_cube) {
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        double parts[3];
        for (int axis = 0; axis < 3; axis++) parts[axis] = random_between(&random, -1, 1);
        const Vec3 direction = {parts[0], parts[1], parts[2]};
        const CubePoint point = cube_point(direction);
        assert_between(fmax(fabs(point.u), fabs(point.v)), 0, 1);
        assert_near(vec3_distance(cube_direction(point), vec3_unit(direction)), 0, 1e-15);
    }
}

TEST(faces_are_right_handed) {
    for (int face = 0; face < CUBE_FACES; face++)
        assert_near(
            vec3_distance(vec3_cross(CUBE_FACE[face].u_axis, CUBE_FACE[face].v_axis), CUBE_FACE[face].normal),
            0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(directions_survive_a_trip_through_the_cube),
                                       cmocka_unit_test(faces_are_right_handed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
