/* The tiles that frames are drawn from, in a fixed amount of memory.
 *
 * A frame runs: tile_cache_begin(), lookups from any number of threads, tile_cache_end(). A lookup never
 * waits. It returns the nearest ancestor that is ready, and notes what was missing; tile_cache_end() has that
 * made in the background. Tiles that a lookup returns stay valid until tile_cache_end(). */
#pragma once

#include "render/tiles/queue.h"

typedef struct TileCache TileCache;

typedef struct {
    TileKey key;
    TileKind kind;
    bool soon; /* not drawn yet, but likely to be */
} TileWish;

/* What one thread found missing in one frame. */
enum { TILE_WISHES_MAX = 2048, TILE_WISH_SLOTS = 4096 };
typedef struct {
    int count;
    bool stale;  /* a tile lit by the previous Sun was drawn */
    bool fading; /* a tile was drawn before it had fully appeared */
    TileWish wishes[TILE_WISHES_MAX];
    uint16_t slots[TILE_WISH_SLOTS]; /* by hash, the wish that was last noted */
} TileWishes;

typedef struct {
    const LightTile *tile;
    float opacity; /* over its parent: it rises to 1 just after the tile arrives */
} LightFind;

TileCache *tile_cache_create(const Terrain *terrain, Pool *pool, Isa isa);
void tile_cache_destroy(TileCache *cache);

/* Sizes the cache for frames of this many pixels. It never shrinks. */
void tile_cache_reserve(TileCache *cache, int64_t pixels);

/* When `exact`, the frame is one of a series that ends in a finished picture: tiles appear at once, and the
 * lighting is taken as it is. Otherwise the Sun moves in small steps. */
void tile_cache_begin(TileCache *cache, const Lighting *lighting, bool exact);

const HeightTile *tile_cache_heights(const TileCache *cache, TileKey key, TileWishes *wishes);
LightFind tile_cache_light(const TileCache *cache, TileKey key, TileWishes *wishes);
/* Keeps a tile, or has it made when nothing on screen is missing. */
void tile_cache_expect(const TileCache *cache, TileKind kind, TileKey key, TileWishes *wishes);

/* Takes every thread's wishes and clears them. Returns true if the frame's picture will not change: nothing
 * that it drew is missing, or there is no room for what is. */
bool tile_cache_end(TileCache *cache, TileWishes *const *wishes, int count);

/* Waits until all that has been asked for is made. */
void tile_cache_wait(TileCache *cache);
