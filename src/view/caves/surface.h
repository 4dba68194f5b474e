/* The rock that one view sees, as triangles. No GL.
 *
 * Every corner of a patch has a level of detail, with a fraction, that follows from its distance alone. Two
 * patches therefore agree on the edge between their corners, which leaves no crack, and finer vertices rise
 * out of the coarser surface as the eye nears. */
#pragma once

#include "view/caves/sightlines.h"
#include "view/caves/store.h"
#include "view/scene/frustum.h"

typedef struct {
    uint32_t *items;
    int count, capacity;
} RockIndices;

/* A zeroed one is empty. */
typedef struct {
    RockVertex *vertices;
    int vertex_count, vertex_capacity;
    RockIndices triangles[ROCK_TEXTURES]; /* nearest first, and anticlockwise from the open */
    double nearest_m;
    double brightness; /* the root of the mean daylight over the view, as if nothing were hidden */
} RockSurface;

void rock_surface_free(RockSurface *surface);

/* The frustum's camera is local, as the focus is. With no frustum and no lines, it takes everything. */
void rock_surface_build(RockSurface *surface, const RockStock *stock, const RockFocus *focus,
                        const Frustum *frustum, const Sightlines *lines);
