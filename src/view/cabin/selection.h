/* Chooses the triangles of a cabin that one frame draws. A shadow map costs software GL more than all the
 * rest of a fragment, so those that face the Sun are kept apart from those that need no look at it. No GL. */
#pragma once

#include "view/cabin/surfaces.h"
#include "view/scene/frustum.h"

typedef struct {
    uint32_t *indices; /* the caller's, with room for every vertex */
    /* In `indices`. Batch b's triangles in the shade start at 2b, and those that face the Sun at 2b + 1. */
    int starts[2 * BATCH_COUNT + 1];
    mat4s to_shadow; /* to a cube of -1..1 that looks along the Sun's rays, and just holds the latter */
    bool sunlit;     /* there are some */
} CabinSelection;

/* The frustum and the Sun are in the cabin's frame. A Sun of zero lights nothing. */
void selection_make(CabinSelection *selection, const CabinSurfaces *surfaces, const Frustum *frustum,
                    Vec3 sun);
