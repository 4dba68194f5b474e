/* Which texels of a prop's shadow map hold something, worked out as GL does. No GL. */
#pragma once

#include "view/models/mesh.h"

typedef enum { SHADE_NONE, SHADE_SOME, SHADE_ALL } MaskShade;

/* A zeroed one is empty. */
typedef struct {
    int side, row_words;
    uint64_t *bits;
    vec2s margin; /* in texels, by which each box that is asked about is widened */
} ShadowMask;

/* `to_map` takes the mesh into the map's cube, as 0..1. In those units, the map may show a vertex up to
 * `stray` from where the mesh has it. */
void shadow_mask_draw(ShadowMask *mask, int side, const Mesh *mesh, mat4s to_map, vec2s stray);
void shadow_mask_free(ShadowMask *mask);

/* Of the texels that a filtered lookup anywhere in the box would read. */
MaskShade shadow_mask_under(const ShadowMask *mask, vec2s low, vec2s high);
