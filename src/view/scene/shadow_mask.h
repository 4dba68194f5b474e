/* Which texels of a prop's shadow map hold something, worked out as GL does. No GL. */
#pragma once

#include "view/models/mesh.h"

typedef enum { SHADE_NONE, SHADE_SOME, SHADE_ALL } MaskShade;

typedef struct {
    int side;
    mat4s to_map; /* from the mesh into the map's cube, as 0..1 */
    vec2s stray;  /* in those units, how far from its place in the mesh the map may show a vertex */
} ShadowMapLayout;

/* Up to 64 texels of a row. */
typedef struct {
    uint64_t bits;
    float deepest; /* nothing that they show is further from the light, as 0..1 */
} MaskWord;

/* A zeroed one is empty. */
typedef struct {
    int side;
    MaskWord *words; /* column by column */
    bool rough;
    vec2s margin; /* in bits, by which each box that is asked about is widened */
} ShadowMask;

/* A `rough` mask is for a small shadow that changes in every frame. It is small and quick, sets the box
 * around each triangle, and is never sure of SHADE_ALL. */
void shadow_mask_draw(ShadowMask *mask, const Mesh *mesh, const ShadowMapLayout *map, bool rough);
void shadow_mask_free(ShadowMask *mask);

/* What filtered lookups in a box of the map's cube would find. */
MaskShade shadow_mask_under(const ShadowMask *mask, vec3s low, vec3s high);
