/* The tiles that frames are drawn from, in a fixed amount of memory.
 *
 * A frame runs: tile_cache_begin(), lookups from any number of threads, tile_cache_end(). A lookup never
 * waits. It returns the nearest ancestor that is ready, and notes what was missing; tile_cache_end() has that
 * made in the background. Tiles that a lookup returns stay valid until tile_cache_end().
 *
 *     absent --a lookup--> requested --end--> queued --a worker--> made --begin--> ready --evicted--> absent
 *
 * A request lasts one frame, and is dropped if there is no room. A queued tile has its memory, and pins the
 * tiles that it is made from. Only a ready tile is drawn, so no frame sees one change. It may be evicted once
 * it is unpinned and has been off screen for a few frames. */
#pragma once

#include "render/tiles/queue.h"

typedef struct TileCache TileCache;

typedef struct {
    TileKey key;
    TileKind kind;
    bool soon; /* not drawn yet, but likely to be */
} TileRequest;

/* What one thread found missing in one frame. */
enum { TILE_REQUESTS_MAX = 2048, TILE_REQUEST_SLOTS = 4096 };
typedef struct {
    int count;
    bool stale;  /* a tile lit by the previous Sun was drawn */
    bool fading; /* a tile was drawn before it had fully appeared */
    TileRequest requests[TILE_REQUESTS_MAX];
    uint16_t slots[TILE_REQUEST_SLOTS]; /* by hash, the request that was last noted */
} TileRequests;

typedef struct {
    const LightTile *tile;
    float opacity; /* over its parent: it rises to 1 just after the tile arrives */
} LightLookup;

TileCache *tile_cache_create(const Terrain *terrain, Pool *pool, Isa isa);
void tile_cache_destroy(TileCache *cache);

/* The cache grows to suit a frame of this many `pixels`, and never shrinks. When `exact`, the frame is one of
 * a series that ends in a finished picture: it waits for all that has been asked for, tiles appear at once,
 * and the lighting is taken as it is. Otherwise the Sun moves in small steps. */
void tile_cache_begin(TileCache *cache, const Lighting *lighting, int64_t pixels, bool exact);

const HeightTile *tile_cache_heights(const TileCache *cache, TileKey key, TileRequests *requests);
LightLookup tile_cache_light(const TileCache *cache, TileKey key, TileRequests *requests);
/* Keeps a tile, or has it made when nothing on screen is missing. */
void tile_cache_prefetch(const TileCache *cache, TileKind kind, TileKey key, TileRequests *requests);

/* Takes every thread's requests and clears them. Returns true if the frame's picture will not change: nothing
 * that it drew is missing, or there is no room for what is. */
bool tile_cache_end(TileCache *cache, TileRequests *const *requests, int count);
