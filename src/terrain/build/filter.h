/* The steps from a source's samples to a sheet's tiles. A draft tile's cover is the share of each sample that
 * has data. Each level's drafts are filtered from those of the next finer level, and those near the edge of
 * the data are then given the cover that pack_tile.h describes. */
#pragma once

#include "terrain/pack/sheet.h"

enum { BORDER_REACH = 32 }; /* in samples: how far from the data a finished tile can differ from its draft */

/* Working memory for one thread at a time. */
typedef struct TileFilter TileFilter;

TileFilter *filter_create(void);
void filter_destroy(TileFilter *filter);

/* `values` are a PackSampler's. */
void filter_draft(Layer layer, const float *values, PackTile *tile);
void filter_halve(TileFilter *filter, Layer layer, const SheetLevel *finer, PackCache *cache, TileKey key,
                  PackTile *tile);
void filter_border(TileFilter *filter, const SheetInfo *info, double radius_m, const SheetLevel *drafts,
                   PackCache *cache, TileKey key, PackTile *tile);
