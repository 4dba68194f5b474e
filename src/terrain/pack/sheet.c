/* The index of a level's tiles. read.c reads their samples. */
#include "terrain/pack/sheet.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "os/memory.h"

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

/* A part of one face's plane. */
typedef struct {
    int face;
    double u0, v0, u1, v1;
} Area;

/* The part of the area that lies on its own face. */
static bool tally_area(const SheetLevel *tiles, int level, Area area, TileTally *tally) {
    if (area.u0 > 1 || area.u1 < -1 || area.v0 > 1 || area.v1 < -1) return true;
    const TileKey first = pack_key_at((CubePoint){area.face, area.u0, area.v0}, level);
    const TileKey last = pack_key_at((CubePoint){area.face, area.u1, area.v1}, level);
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

/* The box on the neighbouring face around a strip that lies beyond the edge in the direction (u, v). */
static Area across_edge(Area strip, double u, double v) {
    Area box = {cube_point(cube_direction((CubePoint){strip.face, 2 * u, 2 * v})).face, INFINITY, INFINITY,
                -INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        const CubePoint corner = {strip.face, i & 1 ? strip.u1 : strip.u0, i & 2 ? strip.v1 : strip.v0};
        const CubePoint there = cube_point_on(box.face, cube_direction(corner));
        box = (Area){box.face, fmin(box.u0, there.u), fmin(box.v0, there.v), fmax(box.u1, there.u),
                     fmax(box.v1, there.v)};
    }
    return box;
}

bool level_tally(const SheetLevel *tiles, int level, GridRect rect, TileTally *tally) {
    const int face = rect.face;
    const double u0 = cube_coordinate(rect.level, (double)rect.x),
                 v0 = cube_coordinate(rect.level, (double)rect.y);
    const double u1 = cube_coordinate(rect.level, (double)(rect.x + rect.width - 1));
    const double v1 = cube_coordinate(rect.level, (double)(rect.y + rect.height - 1));
    bool filled = tally_area(tiles, level, (Area){face, u0, v0, u1, v1}, tally);
    if (u0 <= -1)
        filled &= tally_area(tiles, level, across_edge((Area){face, u0, v0, fmin(u1, -1), v1}, -1, 0), tally);
    if (u1 >= 1)
        filled &= tally_area(tiles, level, across_edge((Area){face, fmax(u0, 1), v0, u1, v1}, 1, 0), tally);
    if (v0 <= -1)
        filled &= tally_area(tiles, level, across_edge((Area){face, u0, v0, u1, fmin(v1, -1)}, 0, -1), tally);
    if (v1 >= 1)
        filled &= tally_area(tiles, level, across_edge((Area){face, u0, fmax(v0, 1), u1, v1}, 0, 1), tally);
    return filled;
}
