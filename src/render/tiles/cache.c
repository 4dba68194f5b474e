#include "render/tiles/cache.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "os/clock.h"
#include "os/memory.h"

enum {
    HEIGHT_TILES_AT_1080P = 4 * TILES_PER_BLOCK,
    LIGHT_TILES_AT_1080P = 12 * TILES_PER_BLOCK,
    FRAMES_PROTECTED = 3, /* several views may take turns */
    FRAMES_PREFETCH = 48, /* a tile that is only prefetched displaces none used this recently */
    QUEUE_FOR_PREFETCH = 24,
    /* Frames in a row that get no tile for want of room, before a picture counts as done. */
    MOST_REFUSALS = 12,
    FIRST_FRAME = 2 * FRAMES_PREFETCH,
};
static const double FADE_S = 0.25;
/* Tiles are lit again when the Sun has moved a step, under a tenth of its own width. While the last step's
 * are still being made, only a jump starts another. */
static const double SUN_STEP_RAD = 0.0007, SUN_JUMP_RAD = 0.2;

struct TileCache {
    TileStore stores[TILE_KINDS];
    TileQueue *queue;
    uint32_t frame;
    double now_s;
    bool exact;

    /* When the Sun has moved, tiles are lit again under a new epoch, and the last one's are drawn meanwhile.
     */
    Lighting lighting;
    uint32_t epoch;
    uint32_t stale_at; /* the last frame that drew from the previous epoch */

    TileRequest *requests; /* room for every thread's */
    int refusals;
};

TileCache *tile_cache_create(const Terrain *terrain, Pool *pool, Isa isa) {
    TileCache *cache = NEW(TileCache, 1);
    cache->stores[TILE_HEIGHTS].tile_bytes = sizeof(HeightTile);
    cache->stores[TILE_LIGHT].tile_bytes = sizeof(LightTile);
    cache->queue = tile_queue_create(terrain, pool, isa);
    cache->frame = FIRST_FRAME;
    cache->requests = NEW(TileRequest, pool_threads(pool) * TILE_REQUESTS_MAX);
    return cache;
}

void tile_cache_destroy(TileCache *cache) {
    tile_queue_destroy(cache->queue);
    for (TileKind kind = 0; kind < TILE_KINDS; kind++) tile_store_free(&cache->stores[kind]);
    free(cache->requests);
    free(cache);
}

static void reserve(TileCache *cache, int64_t pixels) {
    const double screens =
        clamp((double)pixels / (1920 * 1080), 1, TILE_STORE_MAX / (double)LIGHT_TILES_AT_1080P);
    TileStore *heights = &cache->stores[TILE_HEIGHTS], *light = &cache->stores[TILE_LIGHT];
    heights->capacity = max_int(heights->capacity, (int)(HEIGHT_TILES_AT_1080P * (1 + screens) / 2));
    light->capacity = max_int(light->capacity, (int)(LIGHT_TILES_AT_1080P * screens));
}

/* Reading first keeps the entry's cache line shared among the threads. */
static void mark_frame(atomic_uint *field, uint32_t frame) {
    if (atomic_load_explicit(field, memory_order_relaxed) != frame)
        atomic_store_explicit(field, frame, memory_order_relaxed);
}

static TileEntry *find(const TileCache *cache, TileKind kind, TileKey key) {
    return tile_store_find(&cache->stores[kind], key, kind == TILE_LIGHT ? cache->epoch : 0);
}

static TileEntry *previous_light(const TileCache *cache, TileKey key) {
    return tile_store_find(&cache->stores[TILE_LIGHT], key, cache->epoch - 1);
}

/* Protects an entry as one on screen, and returns whether it can be drawn. */
static bool keep(const TileCache *cache, TileEntry *entry) {
    if (!entry) return false;
    mark_frame(&entry->drawn_at, cache->frame);
    mark_frame(&entry->used_at, cache->frame);
    return entry->ready;
}

static TileEntry *require(TileCache *cache, TileKind kind, TileKey key, uint32_t used_before);

static bool add_source(TileCache *cache, TileJob *job, TileKind kind, TileKey key, uint32_t used_before) {
    TileEntry *source = require(cache, kind, key, used_before);
    if (!source) return false;
    source->pins++;
    job->sources[job->source_count++] = source;
    return true;
}

static bool add_sources(TileCache *cache, TileJob *job, TileKey key, uint32_t used_before) {
    /* Heights serve as sources only for a moment, so any that is not on screen may give way. */
    if (job->kind == TILE_HEIGHTS)
        return key.level == 0 || add_source(cache, job, TILE_HEIGHTS, tile_parent(key), UINT32_MAX);
    const LightRecipe recipe = light_recipe(&cache->lighting, key);
    bool ok = true;
    /* Parents first: they may need many heights, which this tile's would hold in place meanwhile. */
    for (int i = 0; ok && i < recipe.parent_count; i++)
        ok = add_source(cache, job, TILE_LIGHT, recipe.parents[i], used_before);
    job->parent_count = job->source_count;
    for (int i = 0; ok && i < recipe.height_count; i++)
        ok = add_source(cache, job, TILE_HEIGHTS, recipe.heights[i], UINT32_MAX);
    return ok;
}

/* Finds a tile, or queues it after all that it is made from. NULL if there is no room for now. */
static TileEntry *require(TileCache *cache, TileKind kind, TileKey key, uint32_t used_before) {
    TileEntry *entry = find(cache, kind, key);
    if (!entry) {
        TileJob job = {.kind = kind, .lighting = cache->lighting};
        if (add_sources(cache, &job, key, used_before) &&
            tile_queue_length(cache->queue) < TILE_QUEUE_CAPACITY)
            job.entry = tile_store_add(&cache->stores[kind], key, kind == TILE_LIGHT ? cache->epoch : 0,
                                       cache->frame - FRAMES_PROTECTED, used_before);
        if (!job.entry) {
            for (int i = 0; i < job.source_count; i++) job.sources[i]->pins--;
            return NULL;
        }
        tile_queue_add(cache->queue, &job);
        entry = job.entry;
    }
    mark_frame(&entry->used_at, cache->frame);
    return entry;
}

/* The six coarsest tiles are always there, so that every lookup finds something. Returns whether they are lit
 * by the present Sun. */
static bool keep_roots(TileCache *cache) {
    bool ready = true;
    for (int face = 0; face < CUBE_FACES; face++) {
        const TileKey key = {face, 0, 0, 0};
        keep(cache, require(cache, TILE_HEIGHTS, key, UINT32_MAX));
        keep(cache, previous_light(cache, key));
        ready &= keep(cache, require(cache, TILE_LIGHT, key, UINT32_MAX));
    }
    return ready;
}

static bool needs_new_epoch(const TileCache *cache, const Lighting *lighting) {
    const double moved = vec3_distance(lighting->sun, cache->lighting.sun);
    if (cache->epoch == 0 || lighting->shading != cache->lighting.shading) return true;
    if (cache->exact) return moved > 0 || vec3_distance(lighting->earth, cache->lighting.earth) > 0;
    const bool caught_up = cache->frame - cache->stale_at > FRAMES_PROTECTED;
    return lighting->shading == SHADING_LIT && moved > (caught_up ? SUN_STEP_RAD : SUN_JUMP_RAD);
}

void tile_cache_begin(TileCache *cache, const Lighting *lighting, int64_t pixels, bool exact) {
    if (exact) tile_queue_wait(cache->queue);
    reserve(cache, pixels);
    cache->frame++;
    cache->now_s = clock_now_s();
    cache->exact = exact;
    tile_queue_collect(cache->queue, exact ? -INFINITY : cache->now_s);
    const bool first = cache->epoch == 0;
    if ((first || keep_roots(cache)) && needs_new_epoch(cache, lighting)) {
        cache->lighting = *lighting;
        cache->epoch++;
        keep_roots(cache);
    }
    if (!first) return;
    tile_queue_wait(cache->queue);
    tile_queue_collect(cache->queue, -INFINITY);
}

static void note_request(TileRequests *requests, TileRequest wanted) {
    uint16_t *slot = &requests->slots[(tile_store_bucket(wanted.key) + wanted.kind) % TILE_REQUEST_SLOTS];
    const TileRequest *last = *slot < requests->count ? &requests->requests[*slot] : NULL;
    if (last && tile_same(last->key, wanted.key) && last->kind == wanted.kind && last->soon <= wanted.soon)
        return;
    if (requests->count == TILE_REQUESTS_MAX) return;
    *slot = (uint16_t)requests->count;
    requests->requests[requests->count++] = wanted;
}

const HeightTile *tile_cache_heights(const TileCache *cache, TileKey key, TileRequests *requests) {
    TileEntry *entry = find(cache, TILE_HEIGHTS, key);
    if (keep(cache, entry)) return entry->tile;
    note_request(requests, (TileRequest){key, TILE_HEIGHTS, false});
    do key = tile_parent(key);
    while (!keep(cache, entry = find(cache, TILE_HEIGHTS, key)));
    return entry->tile;
}

LightLookup tile_cache_light(const TileCache *cache, TileKey key, TileRequests *requests) {
    for (;; key = tile_parent(key)) {
        TileEntry *entry = find(cache, TILE_LIGHT, key);
        if (keep(cache, entry)) {
            const double age_s = cache->now_s - entry->ready_s;
            const bool fades =
                age_s < FADE_S && !cache->exact && key.level > 0 && !previous_light(cache, key);
            requests->fading |= fades;
            return (LightLookup){entry->tile, fades ? (float)(age_s / FADE_S) : 1};
        }
        note_request(requests, (TileRequest){key, TILE_LIGHT, false});
        if (keep(cache, entry = previous_light(cache, key))) {
            requests->stale = true;
            return (LightLookup){entry->tile, 1};
        }
    }
}

void tile_cache_prefetch(const TileCache *cache, TileKind kind, TileKey key, TileRequests *requests) {
    TileEntry *entry = find(cache, kind, key);
    if (entry)
        mark_frame(&entry->used_at, cache->frame);
    else
        note_request(requests, (TileRequest){key, kind, true});
}

/* What is on screen comes first, shape before light, and coarse before fine. */
static int by_urgency(const void *left, const void *right) {
    const TileRequest *a = left, *b = right;
    const int32_t order[][2] = {{a->soon, b->soon},           {(int32_t)a->kind, (int32_t)b->kind},
                                {a->key.level, b->key.level}, {a->key.face, b->key.face},
                                {a->key.y, b->key.y},         {a->key.x, b->key.x}};
    for (int i = 0; i < COUNT_OF(order); i++)
        if (order[i][0] != order[i][1]) return order[i][0] < order[i][1] ? -1 : 1;
    return 0;
}

typedef struct {
    int count; /* of the cache's requests: those not yet in the queue */
    bool missing, fading;
} RequestSummary;

static RequestSummary gather_requests(TileCache *cache, TileRequests *const *requests, int threads) {
    RequestSummary all = {0};
    for (int thread = 0; thread < threads; thread++) {
        TileRequests *found = requests[thread];
        for (int i = 0; i < found->count; i++) {
            all.missing |= !found->requests[i].soon;
            if (!find(cache, found->requests[i].kind, found->requests[i].key))
                cache->requests[all.count++] = found->requests[i];
        }
        if (found->stale) cache->stale_at = cache->frame;
        all.fading |= found->fading;
        found->count = 0;
        found->stale = found->fading = false;
    }
    if (all.count > 0) qsort(cache->requests, (size_t)all.count, sizeof *cache->requests, by_urgency);
    return all;
}

static bool queue_request(TileCache *cache, const TileRequest *wanted) {
    if (wanted->soon && tile_queue_length(cache->queue) >= QUEUE_FOR_PREFETCH) return false;
    const bool low_priority = wanted->soon && wanted->kind == TILE_LIGHT;
    return require(cache, wanted->kind, wanted->key,
                   low_priority ? cache->frame - FRAMES_PREFETCH : UINT32_MAX) != NULL;
}

bool tile_cache_end(TileCache *cache, TileRequests *const *requests, int count) {
    const RequestSummary all = gather_requests(cache, requests, count);
    const bool idle = tile_queue_length(cache->queue) == 0;
    int queued = 0;
    while (queued < all.count && queue_request(cache, &cache->requests[queued])) queued++;
    cache->refusals = all.missing && queued == 0 ? cache->refusals + idle : 0;
    tile_queue_start(cache->queue);
    return !all.fading && (!all.missing || cache->refusals > MOST_REFUSALS);
}
