#include "terrain/pack/pack.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/progress.h"
#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "terrain/height/survey.h"
#include "terrain/pack/catalogue.h"

struct Pack {
    PackInfo info;
    char *path;
    int descriptor;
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
    pack->descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (pack->descriptor < 0)
        error_set(error, "%s: %s", path, strerror(errno));
    else
        pack->store = store_open(pack->descriptor, pack->path, error);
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
    if (pack->descriptor >= 0) close(pack->descriptor);
    free(pack->path);
    free(pack);
}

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

static Colour colour_of(uint32_t rgb) {
    return (Colour){(float)(rgb >> 16) / 255, (float)(rgb >> 8 & 255) / 255, (float)(rgb & 255) / 255};
}

bool pack_body(const PackWorld *world, Body *body, Error *error) {
    if (!world->generated) return body_load(body, world->name, error);
    *body = (Body){
        .radius_m = world->radius_m,
        .gm_m3_s2 = world->gravity_m_s2 * world->radius_m * world->radius_m,
        .lowest_m = -world->radius_m / 4,
        .highest_m = world->radius_m / 4,
        .craters = world->craters,
        .roughness = world->roughness,
        .boulders = world->roughness,
        .ground_colour = colour_of(world->ground_colour),
        .haze_colour = colour_of(world->sky_colour),
    };
    memcpy(body->name, world->name, sizeof body->name);
    if (world->sky_colour) {
        /* The air is only seen: with no density, it does not drag. */
        body->air_scale_height_m = world->radius_m / 100;
        body->air_top_m = 10 * body->air_scale_height_m;
        body->visibility_m = 30 * body->air_scale_height_m;
    }
    return true;
}

const SheetInfo *pack_main_sheet(const PackInfo *info) {
    const SheetInfo *best = info->sheets;
    for (const SheetInfo *sheet = best; sheet < info->sheets + info->sheet_count; sheet++)
        if (sheet->layer == best->layer ? sheet->resolution_m < best->resolution_m
                                        : sheet->layer == LAYER_HEIGHTS)
            best = sheet;
    return best;
}

static const double BOUNDS_TOLERANCE_DEG = 1e-3;

static bool bounds_circle_the_axis(GeoBounds bounds) {
    return bounds.east - bounds.west > 360 - BOUNDS_TOLERANCE_DEG;
}

bool bounds_are_whole(GeoBounds bounds) {
    return bounds_circle_the_axis(bounds) && bounds.north - bounds.south > 180 - BOUNDS_TOLERANCE_DEG;
}

LatLon bounds_centre(GeoBounds bounds) {
    const double lat_deg = (bounds.south + bounds.north) / 2;
    if (!bounds_circle_the_axis(bounds))
        return (LatLon){lat_deg, remainder((bounds.west + bounds.east) / 2, 360)};
    const bool north = bounds.north > 90 - BOUNDS_TOLERANCE_DEG,
               south = bounds.south < BOUNDS_TOLERANCE_DEG - 90;
    return (LatLon){north == south ? lat_deg : north ? 90 : -90, 0};
}
