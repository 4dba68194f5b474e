/* The types that all modules of the height function share. Those modules stand in this order, and each uses
 * only earlier ones: stack, survey, highlands, patch_kernel, memo, anchors, bend, landform, levelling,
 * named_craters, scatter, patch_maker, ground, terrain. */
#pragma once

#include "terrain/height/survey.h"

typedef struct Terrain Terrain;

enum {
    PATCH_ALIGN = 16, /* a patch's side is a multiple of this, the widest vector */
    PATCH_MAX_SIDE = 288,
};

typedef struct {
    GridRect rect; /* its first sample has even coordinates; rows have no gaps */
    Height *heights;
    Albedo *albedo; /* optional */
} HeightPatch;

/* The square of `side` samples that starts at the one before a point in both x and y. */
static inline GridRect grid_rect_at(CubePoint point, int level, int side) {
    const int64_t x = (int64_t)cube_sample(level, point.u), y = (int64_t)cube_sample(level, point.v);
    return (GridRect){point.face, level, x, y, side, side};
}
