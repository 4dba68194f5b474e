#include "terrain/pack/pack.h"

#include <stdlib.h>

#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "terrain/pack/catalogue.h"

struct Pack {
    PackInfo info;
    char *path;
    PackStore *store;
    Catalogue *catalogue;
};

static uint64_t sheet_fingerprint(const Sheet *sheet, uint64_t hash) {
    hash = random_mix(hash + sheet->info->layer + 1) + (uint64_t)(sheet->info->resolution_m * 1000);
    for (const SheetLevel *tiles = sheet->levels; tiles <= &sheet->levels[sheet->info->level]; tiles++)
        for (int i = 0; i < tiles->all.count; i++)
            hash = random_mix(hash + tiles->entries[i].key) + tiles->entries[i].checksum;
    return hash;
}

static void summarise(Pack *pack) {
    const Catalogue *catalogue = pack->catalogue;
    PackInfo *info = &pack->info;
    *info = (PackInfo){pack->path, catalogue->world, catalogue->infos, catalogue->sheet_count,
                       .bytes = store_bytes(pack->store)};
    TileTally heights = NO_TILES;
    for (const Sheet *sheet = catalogue->sheets; sheet < catalogue->sheets + catalogue->sheet_count;
         sheet++) {
        info->fingerprint = sheet_fingerprint(sheet, info->fingerprint);
        for (int level = 0; level <= sheet->info->level; level++)
            info->tile_count += (int)sheet->levels[level].all.count;
        const TileTally *finest = &sheet->levels[sheet->info->level].all;
        if (sheet->info->layer != LAYER_HEIGHTS) continue;
        heights.low = min_int(heights.low, finest->low);
        heights.high = max_int(heights.high, finest->high);
        info->lowest_m = (double)heights.low / HEIGHT_STEPS_PER_M;
        info->highest_m = (double)heights.high / HEIGHT_STEPS_PER_M;
    }
}

Pack *pack_open(const char *path, Error *error) {
    Pack *pack = NEW(Pack, 1);
    pack->path = memory_format("%s", path);
    pack->catalogue = NEW(Catalogue, 1);
    pack->store = store_open(pack->path, error);
    if (pack->store && catalogue_read(pack->catalogue, pack->store, error) &&
        store_check_rows(pack->store, error)) {
        summarise(pack);
        return pack;
    }
    pack_close(pack);
    return NULL;
}

void pack_close(Pack *pack) {
    if (!pack) return;
    catalogue_free(pack->catalogue);
    store_close(pack->store);
    free(pack->path);
    free(pack);
}

void pack_release_file(Pack *pack) { store_release_file(pack->store); }

const PackInfo *pack_info(const Pack *pack) { return &pack->info; }

const Sheet *pack_sheet(const Pack *pack, int index) { return &pack->catalogue->sheets[index]; }

bool pack_verify(Pack *pack, Progress *progress, Error *error) {
    if (!store_check_bytes(pack->store, error)) return false;
    PackCache *cache = pack_cache_create();
    int done = 0;
    for (int sheet = 0; sheet < pack->info.sheet_count; sheet++)
        for (int level = 0; level <= PACK_MAX_LEVEL; level++) {
            const SheetLevel *tiles = &pack_sheet(pack, sheet)->levels[level];
            for (int i = 0; i < tiles->all.count; i++) {
                const PackTile *tile = pack_cache_take(cache, pack->store, &tiles->entries[i]);
                if (tile) pack_cache_release(cache, tile);
                progress_update(progress, (double)++done / pack->info.tile_count);
            }
        }
    const bool ok = pack_cache_check(cache, error);
    pack_cache_destroy(cache);
    return ok;
}
