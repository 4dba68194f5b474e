#include "terrain/build/build.h"

#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "terrain/build/filter.h"
#include "terrain/build/plan.h"
#include "terrain/pack/catalogue.h"

enum { BATCH_PER_THREAD = 24 };

typedef enum { STEP_SAMPLE, STEP_HALVE, STEP_BORDER } Step;

typedef struct {
    TileCodec *codec;
    TileFilter filter;
    PackTile tile;
    float samples[PACK_TILE_SAMPLES];
} BuildWorker;

typedef struct {
    PackEntry entry;
    void *data; /* NULL if the tile is empty, or if the entry is a draft that needed no change */
    size_t size;
    bool failed;
    Error error;
} BuiltTile;

typedef struct {
    PackStore *store;
    PackCache *cache;
    Catalogue *catalogue;
    Pool *pool;
    BuildWorker *workers;
    Progress *progress;
    double tiles_done, tiles_expected;
} Builder;

/* Threads make a batch of tiles, and the caller then stores them in order. */
typedef struct {
    Builder *builder;
    const SheetSpec *spec;
    Step step;
    const SheetLevel *drafts; /* what the step reads */
    const PlannedTile *planned;
    BuiltTile *made;
} Batch;

int pack_level_for(double resolution_m, double radius_m) {
    int level = 0;
    while (level < PACK_MAX_LEVEL && cube_cell_m(level, radius_m) > resolution_m * 1.001) level++;
    return level;
}

PackWorld pack_world_of(const Body *body) {
    PackWorld world = {.radius_m = body->radius_m};
    memcpy(world.name, body->name, sizeof world.name);
    return world;
}

/* Steps of 8 mm to 25 cm keep slopes good to a tenth of a degree. Albedo keeps whole grey values. */
static uint8_t shift_for(const SheetSpec *spec, double radius_m) {
    const bool heights = spec->info.layer == LAYER_HEIGHTS;
    double step = heights ? clamp(cube_cell_m(spec->info.level, radius_m) / 512, 1.0 / 128, 0.25) : 1;
    if (spec->step > 0) step = fmin(step, spec->step);
    return (uint8_t)max_int(0, ilogb(step * (heights ? HEIGHT_STEPS_PER_M : 256)));
}

/* The finest heights need no border. */
static bool is_finished(const Batch *batch, TileKey key) {
    const SheetInfo *info = &batch->spec->info;
    TileTally around = NO_TILES;
    return (info->layer == LAYER_HEIGHTS && key.level == info->level) ||
           level_tally(batch->drafts, key.level, pack_key_rect(key, BORDER_REACH), &around);
}

static bool sample_rect(const SheetSpec *spec, int worker, GridRect rect, float *values, Error *error) {
    if (spec->sample) return spec->sample(spec->context, worker, rect, values, error);
    for (int64_t y = rect.y; y < rect.y + rect.height; y++)
        for (int64_t x = rect.x; x < rect.x + rect.width; x++) {
            const double u = cube_coordinate(rect.level, (double)x),
                         v = cube_coordinate(rect.level, (double)y);
            *values++ = (float)spec->value_at(spec->context, (CubePoint){rect.face, u, v}, rect.level);
        }
    return true;
}

static void make_tile(void *context, int index, int worker_index) {
    const Batch *batch = context;
    const Builder *builder = batch->builder;
    const SheetSpec *spec = batch->spec;
    const double radius_m = builder->catalogue->world.radius_m;
    const TileKey key = batch->planned[index].key;
    BuildWorker *worker = &builder->workers[worker_index];
    BuiltTile *made = &batch->made[index];
    *made = (BuiltTile){.entry = {.key = pack_key_code(key), .shift = shift_for(spec, radius_m)}};
    switch (batch->step) {
    case STEP_SAMPLE:
        made->failed = !sample_rect(spec, worker_index, pack_key_rect(key, 0), worker->samples, &made->error);
        if (made->failed) return;
        filter_draft(spec->info.layer, worker->samples, &worker->tile);
        break;
    case STEP_HALVE:
        filter_halve(&worker->filter, spec->info.layer, batch->drafts, builder->cache, key, &worker->tile);
        break;
    case STEP_BORDER:
        if (!level_find(batch->drafts, key)) return;
        if (is_finished(batch, key)) {
            made->entry = *level_find(batch->drafts, key);
            return;
        }
        filter_border(&worker->filter, &spec->info, batch->drafts, builder->cache, key, &worker->tile);
        break;
    }
    made->data = tile_encode(worker->codec, &worker->tile, &made->entry, &made->size);
}

static bool store_made(Builder *builder, BuiltTile *made, SheetLevel *tiles, Error *error) {
    if (made->failed) *error = made->error;
    if (made->failed ||
        (made->data && !store_add_blob(builder->store, made->data, made->size, &made->entry.blob, error)))
        return false;
    if (made->entry.blob) level_add(tiles, &made->entry);
    return true;
}

/* Makes the planned tiles into `tiles`, and releases the plan. */
static bool run_step(Batch batch, TilePlan plan, SheetLevel *tiles, Error *error) {
    Builder *builder = batch.builder;
    const int batch_size = BATCH_PER_THREAD * pool_threads(builder->pool);
    batch.made = NEW(BuiltTile, batch_size);
    bool ok = true;
    for (int first = 0; ok && first < plan.count; first += batch_size) {
        const int count = min_int(batch_size, plan.count - first);
        batch.planned = plan.tiles + first;
        pool_for(builder->pool, count, make_tile, &batch);
        ok = pack_cache_check(builder->cache, error);
        for (int i = 0; i < count; i++) {
            ok = ok && store_made(builder, &batch.made[i], tiles, error);
            free(batch.made[i].data);
        }
        if (batch.step != STEP_BORDER) builder->tiles_done += count;
        progress_update(builder->progress, fmin(builder->tiles_done / builder->tiles_expected, 0.99));
    }
    free(batch.made);
    free(plan.tiles);
    level_sort(tiles);
    return ok;
}

static bool drop_replaced_drafts(Builder *builder, const SheetLevel *drafts, const SheetLevel *finished,
                                 int level, Error *error) {
    for (int i = 0; i < drafts->all.count; i++) {
        const PackEntry *draft = &drafts->entries[i];
        const PackEntry *kept = level_find(finished, pack_key_of(draft->key, level));
        if ((!kept || kept->blob != draft->blob) && !store_drop_blob(builder->store, draft->blob, error))
            return false;
    }
    return true;
}

static void include_finer_ranges(const SheetLevel *finer, SheetLevel *tiles, int level) {
    for (int i = 0; i < finer->all.count; i++) {
        const PackEntry *child = &finer->entries[i];
        const TileKey key = pack_key_of(child->key, level + 1);
        PackEntry *parent = level_find(tiles, pack_key_parent(key));
        if (!parent) continue;
        parent->low = min_int(parent->low, child->low);
        parent->high = max_int(parent->high, child->high);
    }
}

/* From the finest level up, each level's drafts are finished, and then halved into the next level's. */
static bool build_sheet(Builder *builder, const SheetSpec *spec, TilePlan plan, Error *error) {
    Sheet *sheet = catalogue_add_sheet(builder->catalogue, &spec->info, builder->store);
    SheetLevel drafts = {.store = builder->store};
    bool ok = run_step((Batch){builder, spec, STEP_SAMPLE}, plan, &drafts, error) &&
              (drafts.all.count > 0 || error_set(error, "%s: it holds no data", spec->info.source));
    for (int level = spec->info.level; ok && level >= 0; level--) {
        SheetLevel *finished = &sheet->levels[level], coarser = {.store = builder->store};
        const Batch border = {builder, spec, STEP_BORDER, &drafts},
                    halve = {builder, spec, STEP_HALVE, &drafts};
        ok = run_step(border, plan_around(&drafts, level, level), finished, error) &&
             (level == 0 || run_step(halve, plan_around(&drafts, level, level - 1), &coarser, error)) &&
             drop_replaced_drafts(builder, &drafts, finished, level, error);
        if (level < spec->info.level) include_finer_ranges(finished + 1, finished, level);
        level_free(&drafts);
        drafts = coarser;
    }
    level_free(&drafts);
    return ok;
}

/* The catalogue is read back, as pack_open() will read it, for its checksum. */
static bool finish(Builder *builder, Error *error) {
    Catalogue *check = NEW(Catalogue, 1);
    const bool ok = catalogue_write(builder->catalogue, builder->store, error) &&
                    catalogue_read(check, builder->store, error) && store_publish(builder->store, error);
    catalogue_free(check);
    return ok;
}

static bool build_sheets(Builder *builder, const SheetSpec *sheets, int sheet_count, Error *error) {
    SCOPED TilePlan *plans = NEW(TilePlan, sheet_count);
    int room = PACK_MAX_TILES / 2; /* the rest is for borders and coarser levels */
    bool ok = true;
    for (int i = 0; ok && i < sheet_count; i++) {
        ok = plan_sampling(&plans[i], &sheets[i], room) ||
             error_set(error,
                       "%s: too large: a pack holds at most %d tiles of %dx%d samples at its finest levels",
                       sheets[i].info.source, PACK_MAX_TILES / 2, TILE_CELLS, TILE_CELLS);
        room -= plans[i].count;
        builder->tiles_expected += plans[i].count * 4.0 / 3;
    }
    for (int i = 0; i < sheet_count; i++)
        if (ok)
            ok = build_sheet(builder, &sheets[i], plans[i], error);
        else
            free(plans[i].tiles);
    return ok && finish(builder, error);
}

bool pack_build(const char *path, const PackWorld *world, const SheetSpec *sheets, int sheet_count,
                Pool *pool, Progress *progress, Error *error) {
    if (sheet_count > PACK_MAX_SHEETS)
        return error_set(error, "%s: a pack holds at most %d separate rasters", path, PACK_MAX_SHEETS);
    Builder builder = {store_create(path, error),
                       pack_cache_create(),
                       NEW(Catalogue, 1),
                       pool,
                       NEW(BuildWorker, pool_threads(pool)),
                       progress};
    builder.catalogue->world = *world;
    for (int i = 0; i < pool_threads(pool); i++) builder.workers[i].codec = tile_codec_create();
    const bool ok = builder.store && build_sheets(&builder, sheets, sheet_count, error);
    for (int i = 0; i < pool_threads(pool); i++) tile_codec_destroy(builder.workers[i].codec);
    free(builder.workers);
    catalogue_free(builder.catalogue);
    pack_cache_destroy(builder.cache);
    store_close(builder.store);
    return ok;
}
