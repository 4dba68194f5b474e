#include "terrain/pack/cache.h"

#include <stdlib.h>

#include "os/memory.h"
#include "os/thread.h"

enum { BUDGET_BYTES = 48 << 20, SLOTS = BUDGET_BYTES / sizeof(PackTile) };

typedef enum { SLOT_EMPTY, SLOT_LOADING, SLOT_READY, SLOT_DAMAGED } SlotState;

/* Tiles are known by their checksums, so equal tiles share a slot. */
typedef struct {
    uint64_t checksum, last_use;
    SlotState state;
    int users;
} CacheSlot;

typedef struct TileDecoder {
    struct TileDecoder *next;
    TileCodec *codec;
    uint8_t data[TILE_DATA_LIMIT];
} TileDecoder;

struct PackCache {
    Mutex *lock;
    Condition *changed;
    CacheSlot slots[SLOTS];
    PackTile *tiles; /* one for each slot; memory that is never touched costs nothing */
    uint64_t clock;
    TileDecoder *idle_decoders;
    const PackStore *failed; /* that of the first tile that did */
    Error failure;
};

PackCache *pack_cache_create(void) {
    PackCache *cache = NEW(PackCache, 1);
    cache->lock = mutex_create();
    cache->changed = condition_create();
    cache->tiles = memory_aligned(SLOTS * sizeof(PackTile));
    return cache;
}

void pack_cache_destroy(PackCache *cache) {
    if (!cache) return;
    for (TileDecoder *decoder; (decoder = cache->idle_decoders); free(decoder)) {
        cache->idle_decoders = decoder->next;
        tile_codec_destroy(decoder->codec);
    }
    condition_destroy(cache->changed);
    mutex_destroy(cache->lock);
    memory_free_aligned(cache->tiles);
    free(cache);
}

/* The slot that holds the tile, or else the free one that was used longest ago; NULL if all are in use. */
static CacheSlot *slot_for(PackCache *cache, uint64_t checksum) {
    CacheSlot *oldest = NULL;
    for (CacheSlot *slot = cache->slots; slot < cache->slots + SLOTS; slot++) {
        if (slot->state == SLOT_EMPTY || slot->checksum == checksum) return slot;
        if (slot->users == 0 && (!oldest || slot->last_use < oldest->last_use)) oldest = slot;
    }
    return oldest;
}

/* Called with the lock held, and lets go of it meanwhile. */
static void load(PackCache *cache, CacheSlot *slot, PackStore *store, const PackEntry *entry) {
    slot->checksum = entry->checksum;
    slot->state = SLOT_LOADING;
    TileDecoder *decoder = cache->idle_decoders;
    if (decoder) cache->idle_decoders = decoder->next;
    mutex_unlock(cache->lock);

    if (!decoder) {
        decoder = NEW(TileDecoder, 1);
        decoder->codec = tile_codec_create();
    }
    Error error;
    size_t size;
    const bool ok =
        store_read_blob(store, entry->blob, decoder->data, sizeof decoder->data, &size, &error) &&
        (tile_decode(decoder->codec, decoder->data, size, entry, &cache->tiles[slot - cache->slots]) ||
         store_damaged(store, "a tile fails its checksum", &error));

    mutex_lock(cache->lock);
    decoder->next = cache->idle_decoders;
    cache->idle_decoders = decoder;
    slot->state = ok ? SLOT_READY : SLOT_DAMAGED;
    if (!ok && !cache->failed) {
        cache->failed = store;
        cache->failure = error;
    }
    condition_wake_all(cache->changed);
}

const PackTile *pack_cache_take(PackCache *cache, PackStore *store, const PackEntry *entry) {
    mutex_lock(cache->lock);
    CacheSlot *slot;
    while (!(slot = slot_for(cache, entry->checksum)) || slot->state == SLOT_LOADING)
        condition_wait(cache->changed, cache->lock);
    slot->users++;
    slot->last_use = ++cache->clock;
    if (slot->state == SLOT_EMPTY || slot->checksum != entry->checksum) load(cache, slot, store, entry);
    const bool ready = slot->state == SLOT_READY;
    if (!ready) slot->users--;
    mutex_unlock(cache->lock);
    return ready ? &cache->tiles[slot - cache->slots] : NULL;
}

void pack_cache_release(PackCache *cache, const PackTile *tile) {
    mutex_lock(cache->lock);
    if (--cache->slots[tile - cache->tiles].users == 0) condition_wake_all(cache->changed);
    mutex_unlock(cache->lock);
}

const PackStore *pack_cache_failed_store(PackCache *cache) {
    mutex_lock(cache->lock);
    const PackStore *failed = cache->failed;
    mutex_unlock(cache->lock);
    return failed;
}

bool pack_cache_check(PackCache *cache, Error *error) {
    if (!pack_cache_failed_store(cache)) return true;
    *error = cache->failure;
    return false;
}
