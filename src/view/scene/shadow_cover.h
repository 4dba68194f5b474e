/* The parts of a frame that a prop's shadow can fall on, so that no other pixel need look into its shadow
 * map. No GL. */
#pragma once

#include "view/scene/depth_ranges.h"
#include "view/scene/shadow_mask.h"

enum { SHADOW_RECTS_MAX = 1024 };

typedef struct {
    int count;
    PixelRect rects[SHADOW_RECTS_MAX];
} PixelRects;

/* No two rectangles overlap. */
typedef struct {
    PixelRects partial; /* only the map can tell */
    PixelRects full;    /* all ground, and all of it in the shadow */
} ShadowCover;

/* Looks only within `area`, which `ground` must have measured. Here `to_map` takes positions relative to the
 * eye. */
void shadow_cover_find(ShadowCover *cover, const ShadowMask *mask, mat4s to_map, const Frustum *frustum,
                       const DepthRanges *ground, PixelRect area);
