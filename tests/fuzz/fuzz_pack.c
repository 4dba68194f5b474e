/* Any bytes as a pack. The catalogue's checksum is left unchecked, as if it had been forged. */
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz/sampling.h"
#include "os/memory.h"
#include "terrain/pack/catalogue.h"

enum { SIDE = 8, TILES_TRIED = 2 };

static void read_level(const SheetLevel *tiles, int level, PackCache *cache) {
    for (int i = 0; i < tiles->all.count && i < TILES_TRIED; i++) {
        const GridRect own = pack_key_rect(pack_key_of(tiles->entries[i].key, level), SIDE / 2);
        int32_t values[SIDE * SIDE];
        uint8_t cover[SIDE * SIDE];
        TileTally tally = NO_TILES;
        level_tally(tiles, level, own, &tally);
        level_gather(tiles, cache, (GridRect){own.face, level, own.x, own.y, SIDE, SIDE}, values, cover);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const int descriptor = memfd_create("pack", 0);
    if (write(descriptor, data, size) != (ssize_t)size) abort();
    Error error;
    char *path = memory_format("/proc/self/fd/%d", descriptor);
    PackStore *store = store_open(path, &error);
    Catalogue *catalogue = NEW(Catalogue, 1);
    if (store && catalogue_read(catalogue, store, &error)) {
        /* A new cache is slow to make. A kept one leaves out only the decoding of tiles with a checksum that
         * it knows. */
        static PackCache *cache;
        if (!cache || fuzz_one_in(data, size, 32)) {
            pack_cache_destroy(cache);
            cache = pack_cache_create();
        }
        for (int level = 0; level <= PACK_MAX_LEVEL; level++)
            read_level(&catalogue->sheets[0].levels[level], level, cache);
    }
    catalogue_free(catalogue);
    store_close(store);
    free(path);
    close(descriptor);
    return 0;
}
