/* Tiles waiting to be made, and the background work that makes them, each once its sources are there. */
#pragma once

#include "base/pool.h"
#include "render/tiles/light.h"
#include "render/tiles/store.h"
#include "terrain/height/terrain.h"

enum { TILE_QUEUE_CAPACITY = 160 };

typedef enum { TILE_HEIGHTS, TILE_LIGHT, TILE_KINDS } TileKind;

typedef struct {
    TileKind kind;
    TileEntry *entry;
    Lighting lighting;
    /* Heights are made from their parent, if any. Light is made from `parent_count` parents, then heights. */
    TileEntry *sources[LIGHT_MAX_HEIGHTS + LIGHT_MAX_PARENTS];
    int source_count, parent_count;
    bool started;
} TileJob;

typedef struct TileQueue TileQueue;

/* All of these are for the thread that owns the tile stores. */
TileQueue *tile_queue_create(const Terrain *terrain, Pool *pool, Isa isa);
void tile_queue_destroy(TileQueue *queue);

/* Jobs added and not yet collected. */
int tile_queue_length(const TileQueue *queue);
/* The sources must be pinned, and made or already in the queue. */
void tile_queue_add(TileQueue *queue, const TileJob *job);
void tile_queue_start(TileQueue *queue); /* wakes the workers for what has been added */
void tile_queue_wait(TileQueue *queue);  /* until every job is made */
/* Marks the made tiles ready as of `now_s`, and unpins their sources. */
void tile_queue_collect(TileQueue *queue, double now_s);
