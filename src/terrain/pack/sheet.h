/* The levels of a sheet: which tiles each has, and their samples in any rectangle of the grid. */
#pragma once

#include "terrain/pack/cache.h"
#include "terrain/pack/info.h"

/* What a set of tiles holds. */
typedef struct {
    int64_t count, whole_count;
    int32_t low, high;
} TileTally;

#define NO_TILES ((TileTally){.low = INT32_MAX, .high = INT32_MIN})

typedef struct {
    PackStore *store;
    PackEntry *entries; /* in the order of their keys */
    int capacity;
    TileTally all;
} SheetLevel;

typedef struct Sheet {
    const SheetInfo *info;
    SheetLevel levels[PACK_MAX_LEVEL + 1];
} Sheet;

void level_add(SheetLevel *tiles, const PackEntry *entry);
void level_sort(SheetLevel *tiles);
void level_free(SheetLevel *tiles);

PackEntry *level_find(const SheetLevel *tiles, TileKey key); /* NULL if it has no such tile */
/* Whether every sample of the globe has full cover. */
static inline bool level_is_complete(const SheetLevel *tiles, int level) {
    return tiles->all.whole_count == (int64_t)CUBE_FACES << 2 * level;
}

/* Adds the tiles of `level` that lie in the area of `rect`, whatever the level of that, on any face. Returns
 * whether they fill the area and are all whole. Reads none of them. */
bool level_tally(const SheetLevel *tiles, int level, GridRect rect, TileTally *tally);

/* A run of samples along a row, placed from the corner of the rectangle that was asked for. */
typedef struct {
    int x, y, count;
    const int32_t *values;
    const uint8_t *cover; /* NULL if it is full throughout */
} SampleRun;

typedef void SampleSink(void *context, const SampleRun *run);

/* Passes each sample that the level has in `rect` to `sink`, once. On and beyond a face's edge, samples come
 * from the face that cube_point() names, so faces always agree; off its grid they are interpolated. */
void level_read(const SheetLevel *tiles, PackCache *cache, GridRect rect, SampleSink *sink, void *context);

/* The same into arrays of the rectangle's size. Where there is no sample, value and cover are 0. */
void level_gather(const SheetLevel *tiles, PackCache *cache, GridRect rect, int32_t *values, uint8_t *cover);

/* Whether every tile that `rect` needs is whole and can be read. */
bool level_fills(const SheetLevel *tiles, PackCache *cache, GridRect rect);
