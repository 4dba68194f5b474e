/* Two faces hold each sample on the cube's edges, and on the lines that continue them. Whatever is computed
 * from a sample's neighbours differs a little between them, so both take the value of the face that owns it.
 */
#pragma once

#include "planet/cube.h"

typedef struct {
    int face;
    int64_t x, y;
} FaceSample;

static inline bool seam_holds(int level, int64_t x, int64_t y) {
    return x == 0 || x == cube_cells(level) || y == 0 || y == cube_cells(level);
}

/* The first face in whose plane the sample lies. All of this arithmetic is exact. */
static inline FaceSample seam_owner(int level, FaceSample sample) {
    const CubeFace *axes = &CUBE_FACE[sample.face];
    const Vec3 along = vec3_add_scaled(axes->normal, axes->u_axis, cube_coordinate(level, (double)sample.x));
    const Vec3 point = vec3_add_scaled(along, axes->v_axis, cube_coordinate(level, (double)sample.y));
    int face = 0;
    while (vec3_dot(point, CUBE_FACE[face].normal) != 1) face++;
    const CubePoint there = cube_point_on(face, point);
    return (FaceSample){face, (int64_t)cube_sample(level, there.u), (int64_t)cube_sample(level, there.v)};
}
