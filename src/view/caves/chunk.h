/* The rock's surface within one cube, as a mesh with its daylight baked in. No GL; any thread.
 *
 * A net with one corner in each cell that the surface crosses (Gibson's surface nets) gives four-sided
 * patches, which are the same at every level of detail and in whichever chunk they are worked out. Each level
 * halves a patch both ways, and moves the new vertices onto the rock. So a patch holds all its coarser
 * levels, and neighbours agree to the bit along their edges. Points are local; see solid.h. */
#pragma once

#include "view/caves/finish.h"
#include "view/caves/textures.h"

enum { ROCK_LEVELS = 4, ROCK_CHUNK_CELLS = 5 };
#define ROCK_CELL_M 6.0
#define ROCK_CHUNK_M (ROCK_CHUNK_CELLS * ROCK_CELL_M)

/* What a patch's texture is laid on. */
typedef enum { PLANE_EAST, PLANE_NORTH, PLANE_ROOF, PLANE_FLOOR } RockPlane;

typedef struct {
    Vec3 centre, normal;
    double radius_m;
    double bend, bulge_m; /* an eye sees none of it from more than bend x distance + bulge behind its plane */
    RockPlane plane;
    RockTexture texture;
} RockPatch;

typedef struct {
    int level;
    int patch_count;
    RockPatch *patches;
    /* For each patch, a square of rock_side(level) vertices a side. Seen from the open, x and y turn
     * anticlockwise, and the cells are cut from their first corner to their last. */
    RockVertex *vertices;
    Vec3 centre; /* of a sphere round all that its patches can be at any level */
    double radius_m;
} RockChunk;

static inline int rock_side(int level) { return (1 << level) + 1; }

/* `key` counts chunks from the local origin. It may have no patches. */
RockChunk *rock_chunk_create(const RockSolid *solid, const Glow *glow, const int key[3], int level);
void rock_chunk_destroy(RockChunk *chunk);
