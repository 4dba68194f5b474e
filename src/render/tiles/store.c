#include "render/tiles/store.h"

#include "os/memory.h"

static TileEntry *fresh_entry(TileStore *store) {
    TileEntry *entry = &store->entries[store->count];
    entry->tile = store->count % TILES_PER_BLOCK ? (char *)entry[-1].tile + store->tile_bytes
                                                 : memory_aligned(TILES_PER_BLOCK * store->tile_bytes);
    store->count++;
    return entry;
}

static TileEntry *evict(TileStore *store, uint32_t drawn_before, uint32_t used_before) {
    TileEntry *oldest = NULL;
    for (TileEntry *entry = store->entries; entry < store->entries + store->count; entry++) {
        const uint32_t used_at = atomic_load_explicit(&entry->used_at, memory_order_relaxed);
        if (used_at >= used_before || !entry->ready || entry->pins > 0) continue;
        if (atomic_load_explicit(&entry->drawn_at, memory_order_relaxed) >= drawn_before) continue;
        oldest = entry;
        used_before = used_at;
    }
    if (!oldest) return NULL;
    TileEntry **link = &store->buckets[tile_store_bucket(oldest->key)];
    while (*link != oldest) link = &(*link)->next;
    *link = oldest->next;
    return oldest;
}

TileEntry *tile_store_add(TileStore *store, TileKey key, uint32_t epoch, uint32_t drawn_before,
                          uint32_t used_before) {
    TileEntry *entry =
        store->count < store->capacity ? fresh_entry(store) : evict(store, drawn_before, used_before);
    if (!entry) return NULL;
    TileEntry **bucket = &store->buckets[tile_store_bucket(key)];
    *entry = (TileEntry){.key = key, .epoch = epoch, .tile = entry->tile, .next = *bucket};
    *bucket = entry;
    return entry;
}

void tile_store_free(TileStore *store) {
    for (int i = 0; i < store->count; i += TILES_PER_BLOCK) memory_free_aligned(store->entries[i].tile);
}
