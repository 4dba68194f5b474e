/* The index of a level's tiles. read.c reads their samples. */
#include "terrain/pack/sheet.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "os/memory.h"
#include "terrain/pack/footprint.h"

static void tally_add(TileTally *tally, const PackEntry *entry) {
    tally->count++;
    tally->whole_count += entry->whole;
    tally->low = min_int(tally->low, entry->low);
    tally->high = max_int(tally->high, entry->high);
}

void level_add(SheetLevel *tiles, const PackEntry *entry) {
    if (tiles->all.count == 0) tiles->all = NO_TILES;
    if (tiles->all.count == tiles->capacity) {
        tiles->capacity = 2 * tiles->capacity + 8;
        tiles->entries = memory_resize(tiles->entries, (size_t)tiles->capacity, sizeof *tiles->entries);
    }
    tiles->entries[tiles->all.count] = *entry;
    tally_add(&tiles->all, entry);
}

static int compare_keys(const void *a, const void *b) {
    const uint64_t first = ((const PackEntry *)a)->key, second = ((const PackEntry *)b)->key;
    return (first > second) - (first < second);
}

void level_sort(SheetLevel *tiles) {
    if (tiles->entries) qsort(tiles->entries, (size_t)tiles->all.count, sizeof *tiles->entries, compare_keys);
}

void level_free(SheetLevel *tiles) {
    free(tiles->entries);
    *tiles = (SheetLevel){.store = tiles->store};
}

/* The index of the first tile whose key is not less than `code`. */
static int64_t first_from(const SheetLevel *tiles, uint64_t code) {
    int64_t low = 0, high = tiles->all.count;
    while (low < high) {
        const int64_t middle = (low + high) / 2;
        if (tiles->entries[middle].key < code)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

PackEntry *level_find(const SheetLevel *tiles, TileKey key) {
    const uint64_t code = pack_key_code(key);
    const int64_t index = first_from(tiles, code);
    return index < tiles->all.count && tiles->entries[index].key == code ? &tiles->entries[index] : NULL;
}

static bool tally_box(const SheetLevel *tiles, int level, int face, FaceBox box, TileTally *tally) {
    const TileKey first = pack_key_at((CubePoint){face, box.u0, box.v0}, level);
    const TileKey last = pack_key_at((CubePoint){face, box.u1, box.v1}, level);
    const int64_t whole_before = tally->whole_count;
    int64_t index = first_from(tiles, pack_key_code(first));
    while (index < tiles->all.count && tiles->entries[index].key <= pack_key_code(last)) {
        const TileKey key = pack_key_of(tiles->entries[index].key, level);
        if (key.x >= first.x && key.x <= last.x)
            tally_add(tally, &tiles->entries[index++]);
        else
            index = first_from(tiles,
                               pack_key_code((TileKey){key.face, level, first.x, key.y + (key.x > last.x)}));
    }
    return tally->whole_count - whole_before == (int64_t)(last.x - first.x + 1) * (last.y - first.y + 1);
}

bool level_tally(const SheetLevel *tiles, int level, GridRect rect, TileTally *tally) {
    const CubeFootprint area = footprint_of(rect);
    bool filled = true;
    for (int face = 0; face < CUBE_FACES; face++)
        if (footprint_has(&area, face)) filled &= tally_box(tiles, level, face, area.boxes[face], tally);
    return filled;
}
