#include "terrain/offset.h"

#include "base/number.h"
#include "os/memory.h"
#include "terrain/height/ground.h"
#include "terrain/height/terrain.h"
#include "terrain/pack/pack.h"
#include "terrain/pack/sheet.h"

enum { MOST_TILES = 128, SAMPLES_PER_TILE = 128 };

typedef struct {
    PackCache *cache;
    Ground *ground;
    double offsets_m[MOST_TILES * SAMPLES_PER_TILE];
    int count;
} Comparison;

static void compare_tile(Comparison *comparison, PackStore *store, const PackEntry *entry, int level) {
    const PackTile *tile = pack_cache_take(comparison->cache, store, entry);
    if (!tile) return;
    const GridRect rect = pack_key_rect(pack_key_of(entry->key, level), 0);
    int covered = 0;
    for (int i = 0; i < PACK_TILE_SAMPLES; i++) covered += entry->whole || tile->cover[i] == COVER_FULL;
    const int stride = covered / SAMPLES_PER_TILE + 1;
    for (int i = 0, passed = 0; i < PACK_TILE_SAMPLES; i++) {
        if ((!entry->whole && tile->cover[i] != COVER_FULL) || passed++ % stride) continue;
        const int64_t x = rect.x + i % PACK_TILE_SIDE, y = rect.y + i / PACK_TILE_SIDE;
        const Vec3 direction = cube_sample_direction(rect.face, level, (double)x, (double)y);
        comparison->offsets_m[comparison->count++] =
            (double)tile->values[i] / HEIGHT_STEPS_PER_M - ground_height_m(comparison->ground, direction);
    }
    pack_cache_release(comparison->cache, tile);
}

static void compare_pack(Comparison *comparison, const Pack *pack) {
    const PackInfo *info = pack_info(pack);
    int64_t tile_count = 0, passed = 0;
    for (int i = 0; i < info->sheet_count; i++)
        if (info->sheets[i].layer == LAYER_HEIGHTS)
            tile_count += pack_sheet(pack, i)->levels[info->sheets[i].level].all.count;
    const int64_t stride = tile_count / MOST_TILES + 1;
    for (int i = 0; i < info->sheet_count; i++) {
        const int level = info->sheets[i].level;
        const SheetLevel *tiles = &pack_sheet(pack, i)->levels[level];
        for (int k = 0; info->sheets[i].layer == LAYER_HEIGHTS && k < tiles->all.count; k++)
            if (passed++ % stride == 0) compare_tile(comparison, tiles->store, &tiles->entries[k], level);
    }
}

static bool measure(const Pack *pack, const Terrain *beneath, PackOffset *offset, Error *error) {
    SCOPED Comparison *comparison = NEW(Comparison, 1);
    comparison->cache = pack_cache_create();
    comparison->ground = ground_create(beneath);
    compare_pack(comparison, pack);
    const int count = comparison->count;
    double *sorted_m = comparison->offsets_m;
    number_sort(sorted_m, count);
    *offset = (PackOffset){count, sorted_m[count / 2], sorted_m[0], sorted_m[max_int(count - 1, 0)]};
    const bool ok = pack_cache_check(comparison->cache, error) && terrain_check(beneath, error);
    ground_destroy(comparison->ground);
    pack_cache_destroy(comparison->cache);
    return ok;
}

bool pack_offset_measure(const char *path, PackOffset *offset, Error *error) {
    TerrainSpec spec = {.choice = SURVEY_LISTED, .relief = 1};
    Pack *pack = pack_open(path, error);
    Terrain *beneath =
        pack && pack_body(&pack_info(pack)->world, &spec.body, error) ? terrain_open(&spec, error) : NULL;
    const bool ok = beneath && measure(pack, beneath, offset, error);
    terrain_close(beneath);
    pack_close(pack);
    return ok;
}
