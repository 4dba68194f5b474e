/* The chunks of one cave, made on the pool's background threads as the eye needs them. No GL. Call it from
 * one thread. Chunks change only within rock_store_update() and rock_store_finish(). */
#pragma once

#include "base/pool.h"
#include "view/caves/chunk.h"

typedef struct RockStore RockStore;

/* Where detail is needed. Points are local; see solid.h. */
typedef struct {
    Vec3 eye, craft;
    Vec3 sun;
    bool inside; /* from outside, only the rock near the openings can be seen */
} RockFocus;

/* What can be drawn now. */
typedef struct {
    const RockSolid *solid;       /* NULL until it is made; the next two come with it */
    const RockTextures *textures; /* the same for every cave */
    const Glow *glow;
    const RockChunk *const *chunks; /* those with patches, nearest first */
    int count;
    /* Every chunk that rock_focus_m() puts within reach_m[L] has level L. */
    double reach_m[ROCK_LEVELS];
    bool complete; /* nothing is missing */
} RockStock;

/* How far a sphere is from what needs detail: the eye, and the craft if that is near it. */
double rock_focus_m(const RockFocus *focus, Vec3 centre, double radius_m);

/* With no pool, only rock_store_finish() makes anything. The terrain and the pool outlive it. */
RockStore *rock_store_create(const Terrain *terrain, const Cave *cave, Pool *pool);
void rock_store_destroy(RockStore *store);

/* Takes in what has been made, and asks for what is missing. It never waits, but may make one coarse chunk
 * itself. */
const RockStock *rock_store_update(RockStore *store, const RockFocus *focus);
/* The same, but makes what is missing first. */
const RockStock *rock_store_finish(RockStore *store, const RockFocus *focus);
