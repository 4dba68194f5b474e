#include "render/tiles/queue.h"

#include <stdlib.h>

#include "os/memory.h"
#include "os/thread.h"

typedef struct {
    PatchMaker *maker;
    LightJob *light;
} TileScratch;

struct TileQueue {
    const Terrain *terrain;
    Pool *pool;
    Isa isa;
    TileScratch scratch[POOL_MAX_THREADS];

    Mutex *lock;
    Condition *drained;
    TileJob jobs[TILE_QUEUE_CAPACITY]; /* in the order added */
    int length, unmade;
};

static bool can_start(const TileJob *job) {
    for (int i = 0; !job->started && i < job->source_count; i++)
        if (!job->sources[i]->made) return false;
    return !job->started;
}

static bool take_job(TileQueue *queue, TileJob *job) {
    mutex_lock(queue->lock);
    TileJob *next = queue->jobs, *end = queue->jobs + queue->length;
    while (next < end && !can_start(next)) next++;
    if (next < end) {
        next->started = true;
        *job = *next;
    }
    mutex_unlock(queue->lock);
    return next < end;
}

static void make(const TileQueue *queue, TileScratch *scratch, const TileJob *job) {
    if (!scratch->maker) {
        scratch->maker = patch_maker_create(queue->terrain, queue->isa, TILE_SIDE);
        patch_maker_give_way_to(scratch->maker, queue->pool);
        scratch->light = memory_aligned(sizeof(LightJob));
        scratch->light->pool = queue->pool;
    }
    if (job->kind == TILE_HEIGHTS) {
        tile_make_heights(scratch->maker, job->entry->key, job->source_count ? job->sources[0]->tile : NULL,
                          job->entry->tile);
        return;
    }
    LightSources sources = {.parent_count = job->parent_count};
    for (int i = 0; i < job->parent_count; i++) sources.parents[i] = job->sources[i]->tile;
    for (int i = job->parent_count; i < job->source_count; i++)
        sources.heights[i - job->parent_count] = job->sources[i]->tile;
    light_make(scratch->light, terrain_body(queue->terrain), queue->isa, &job->lighting, &sources,
               job->entry->tile);
}

static bool work(void *context, int worker) {
    TileQueue *queue = context;
    TileJob job;
    if (!take_job(queue, &job)) return false;
    make(queue, &queue->scratch[worker], &job);
    mutex_lock(queue->lock);
    job.entry->made = true;
    const int unmade = --queue->unmade;
    if (unmade == 0) condition_wake_all(queue->drained);
    mutex_unlock(queue->lock);
    if (unmade > 1) pool_wake_background(queue->pool); /* others may have been waiting for this tile */
    return true;
}

TileQueue *tile_queue_create(const Terrain *terrain, Pool *pool, Isa isa) {
    TileQueue *queue = NEW(TileQueue, 1);
    *queue = (TileQueue){terrain, pool, isa, .lock = mutex_create(), .drained = condition_create()};
    pool_add_background(pool, work, queue);
    return queue;
}

void tile_queue_destroy(TileQueue *queue) {
    pool_remove_background(queue->pool, queue);
    for (int i = 0; i < POOL_MAX_THREADS; i++) {
        patch_maker_destroy(queue->scratch[i].maker);
        memory_free_aligned(queue->scratch[i].light);
    }
    mutex_destroy(queue->lock);
    condition_destroy(queue->drained);
    free(queue);
}

int tile_queue_length(const TileQueue *queue) { return queue->length; }

void tile_queue_add(TileQueue *queue, const TileJob *job) {
    mutex_lock(queue->lock);
    queue->jobs[queue->length++] = *job;
    queue->unmade++;
    mutex_unlock(queue->lock);
}

void tile_queue_start(TileQueue *queue) {
    if (queue->length > 0) pool_wake_background(queue->pool);
}

void tile_queue_wait(TileQueue *queue) {
    tile_queue_start(queue);
    mutex_lock(queue->lock);
    while (queue->unmade > 0) condition_wait(queue->drained, queue->lock);
    mutex_unlock(queue->lock);
}

void tile_queue_collect(TileQueue *queue, double now_s) {
    mutex_lock(queue->lock);
    int kept = 0;
    for (int i = 0; i < queue->length; i++) {
        const TileJob *job = &queue->jobs[i];
        if (!job->entry->made) {
            queue->jobs[kept++] = queue->jobs[i];
            continue;
        }
        job->entry->ready = true;
        job->entry->ready_s = now_s;
        for (int source = 0; source < job->source_count; source++) job->sources[source]->pins--;
    }
    queue->length = kept;
    mutex_unlock(queue->lock);
}
