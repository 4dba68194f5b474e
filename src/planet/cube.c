#include "planet/cube.h"

const CubeFace CUBE_FACE[CUBE_FACES] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},   {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}},
    {{-1, 0, 0}, {0, -1, 0}, {0, 0, 1}}, {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
    {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}},  {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}},
};

CubePoint cube_point(Vec3 direction) {
    const double x = fabs(direction.x), y = fabs(direction.y), z = fabs(direction.z);
    if (x >= y && x >= z) return cube_point_on(direction.x > 0 ? 0 : 2, direction);
    if (y >= z) return cube_point_on(direction.y > 0 ? 1 : 3, direction);
    return cube_point_on(direction.z > 0 ? 4 : 5, direction);
}

CubePoint cube_point_on(int face, Vec3 direction) {
    const CubeFace *axes = &CUBE_FACE[face];
    const double depth = vec3_dot(direction, axes->normal);
    return (CubePoint){face, vec3_dot(direction, axes->u_axis) / depth,
                       vec3_dot(direction, axes->v_axis) / depth};
}

Vec3 cube_direction(CubePoint point) {
    const CubeFace *axes = &CUBE_FACE[point.face];
    return vec3_unit(
        vec3_add_scaled(vec3_add_scaled(axes->normal, axes->u_axis, point.u), axes->v_axis, point.v));
}
