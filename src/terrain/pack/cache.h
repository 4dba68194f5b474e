/* Decoded tiles of any packs, in a fixed amount of memory. Any thread may call these at once. */
#pragma once

#include "terrain/pack/store.h"
#include "terrain/pack/tile.h"

typedef struct PackCache PackCache;

PackCache *pack_cache_create(void);
void pack_cache_destroy(PackCache *cache);

/* Release a tile before taking another. NULL if it cannot be read or is damaged. */
const PackTile *pack_cache_take(PackCache *cache, PackStore *store, const PackEntry *entry);
void pack_cache_release(PackCache *cache, const PackTile *tile);

/* Reports the first tile that failed. */
bool pack_cache_check(PackCache *cache, Error *error);
const PackStore *pack_cache_failed_store(PackCache *cache); /* that tile's; NULL if none has failed */
