/* The steps from a source's samples to a sheet's tiles. A draft tile's cover is the share of each sample that
 * has data. Each level's drafts are filtered from those of the next finer level, and those near the edge of
 * the data are then given the cover that pack/tile.h describes. */
#pragma once

#include "terrain/pack/sheet.h"

enum {
    BORDER_REACH =
        4, /* in samples: how far from the edge of the data a finished tile can differ from its draft */
    HALVE_REACH = 3,
    HALVE_SIDE = 2 * TILE_CELLS + 1 + 2 * HALVE_REACH,
    BORDER_SIDE = PACK_TILE_SIDE + 2 * BORDER_REACH,
    BORDER_SAMPLES = BORDER_SIDE * BORDER_SIDE,
};

/* Working memory for one thread at a time. */
typedef struct {
    int32_t values[HALVE_SIDE * HALVE_SIDE];
    uint8_t cover[HALVE_SIDE * HALVE_SIDE];
    float inside[BORDER_SAMPLES]; /* in cells, to the nearest sample that is not full */
} TileFilter;

/* `values` are a PackSampler's. */
void filter_draft(Layer layer, const float *values, PackTile *tile);
void filter_halve(TileFilter *filter, Layer layer, const SheetLevel *finer, PackCache *cache, TileKey key,
                  PackTile *tile);
void filter_border(TileFilter *filter, const SheetInfo *info, const SheetLevel *drafts, PackCache *cache,
                   TileKey key, PackTile *tile);
