/* Which tiles a step of building makes, and in what order. */
#pragma once

#include "terrain/build/sheet_spec.h"
#include "terrain/pack/sheet.h"

typedef struct {
    TileKey key;
    double rank;
} PlannedTile;

typedef struct {
    PlannedTile *tiles; /* release with free() */
    int count, capacity;
} TilePlan;

/* The finest tiles that may reach into the sheet's bounds. False if there are more than `limit`. */
bool plan_sampling(TilePlan *plan, const SheetSpec *spec, int limit);

/* The tiles of `level` that hold a draft of `drafts_level` or a tile beside one. Neighbours follow each
 * other. */
TilePlan plan_around(const SheetLevel *drafts, int drafts_level, int level);
