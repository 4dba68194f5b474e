/* Where every column samples the ground.
 *
 * A point on a column is named by its reach: the tangent of the arc from the point under the eye. Reach moves
 * linearly across a cube face's plane. Strides are one cell long, and after each doubling of distance they
 * move up one level of the grid.
 *
 * With n strides to a level, and cells c wide under the eye, the first 2n strides reach 2nc, the next n (of
 * 2c) reach 4nc, and so on. A stride at distance d is thus d / n to d / 2n long, which at a focal length of f
 * pixels is f / n to f / 2n pixels at any distance. The first level is chosen so that nc is about the eye's
 * clearance. */
#pragma once

#include "terrain/height/terrain.h"

enum { STRIDE_CHUNK = 16 }; /* strides that read one tile */

typedef struct {
    int count, capacity; /* multiples of STRIDE_CHUNK */
    int per_level;       /* the first level takes twice as many, since it starts under the eye */
    int first_level;
    /* Each has count + 1 entries. */
    float *reach, *sine, *versine; /* of the arc */
} Strides;

/* How much smaller than at the centre of a face the cells at a point are, as a geometric mean. */
static inline float cell_shrink(CubePoint point) {
    const float squared = (float)(point.u * point.u + point.v * point.v);
    /* (1 + squared)^-0.75, to within 1%. */
    return 1 + squared * (-0.7302f + squared * (0.4987f + squared * (-0.2138f + squared * 0.0386f)));
}

int strides_per_level(double focal_px);
/* The level that the ground under an eye at this clearance is read from. */
int strides_first_level(const Terrain *terrain, CubePoint under, double clearance_m, int per_level);

void strides_plan(Strides *strides, CubePoint under, int first_level, int per_level, double last_reach);
void strides_free(Strides *strides);

static inline int strides_level(const Strides *strides, int index) {
    const int doublings = index / strides->per_level - 1;
    const int level = strides->first_level - (doublings > 0 ? doublings : 0);
    return level > 0 ? level : 0;
}
