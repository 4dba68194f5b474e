/* A bounded set of tiles of one kind, found by key, that forgets the least recently used. Only the owning
 * thread changes it, and never while other threads look tiles up. */
#pragma once

#include <stdatomic.h>

#include "render/tiles/tile.h"

typedef struct TileEntry {
    TileKey key;
    uint32_t epoch;       /* light tiles: which lighting */
    bool ready;           /* its maker is done, and the owner has noticed */
    bool made;            /* its maker is done; guarded by the cache's lock */
    int pins;             /* unfinished tiles that are made from it */
    atomic_uint drawn_at; /* the last frame that needed it */
    atomic_uint used_at;  /* the last frame that had any use for it */
    double ready_s;       /* when it became ready */
    void *tile;
    struct TileEntry *next; /* in its hash bucket */
} TileEntry;

enum { TILE_BUCKETS = 4096, TILE_STORE_MAX = 8192, TILES_PER_BLOCK = 64 };

typedef struct {
    size_t tile_bytes;
    int count, capacity;
    TileEntry *buckets[TILE_BUCKETS];
    TileEntry entries[TILE_STORE_MAX];
} TileStore;

static inline uint32_t tile_store_bucket(TileKey key) {
    return ((uint32_t)key.x * 0x9e3779b1u + (uint32_t)key.y * 0x85ebca77u +
            (uint32_t)(key.level * 8 + key.face) * 0xc2b2ae3du) >>
           20;
}

/* Finds a tile whether or not it is ready. */
static inline TileEntry *tile_store_find(const TileStore *store, TileKey key, uint32_t epoch) {
    TileEntry *entry = store->buckets[tile_store_bucket(key)];
    while (entry && !(tile_same(entry->key, key) && entry->epoch == epoch)) entry = entry->next;
    return entry;
}

/* Makes room for a tile, at the cost of one that is ready, unpinned, last drawn before `drawn_before` and
 * last used before `used_before`. NULL if there is none. */
TileEntry *tile_store_add(TileStore *store, TileKey key, uint32_t epoch, uint32_t drawn_before,
                          uint32_t used_before);
void tile_store_free(TileStore *store);
