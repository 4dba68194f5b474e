/* Two faces hold each sample on the cube's edges. Whatever is computed from a sample's neighbours differs a
 * little between them, so both take the value of the face that owns it. */
#pragma once

#include "planet/cube.h"

typedef struct {
    int face;
    int64_t x, y;
} FaceSample;

static inline bool seam_holds(int level, int64_t x, int64_t y) {
    const int64_t last = cube_cells(level);
    return ((x == 0 || x == last) && y >= 0 && y <= last) || ((y == 0 || y == last) && x >= 0 && x <= last);
}

static inline FaceSample seam_owner(int level, FaceSample sample) {
    /* The direction is not normalised, so it lands exactly on the other face's sample. */
    const CubeFace *axes = &CUBE_FACE[sample.face];
    const Vec3 along = vec3_add_scaled(axes->normal, axes->u_axis, cube_coordinate(level, (double)sample.x));
    const CubePoint there =
        cube_point(vec3_add_scaled(along, axes->v_axis, cube_coordinate(level, (double)sample.y)));
    return (FaceSample){there.face, (int64_t)cube_sample(level, there.u),
                        (int64_t)cube_sample(level, there.v)};
}
