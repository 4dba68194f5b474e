#include "render/tiles/queue.h"

#include <pthread.h>
#include <stdlib.h>

#include "os/memory.h"

enum { CAPACITY = 160 };

typedef struct {
    TileJob job;
    bool started;
} Slot;

typedef struct {
    PatchMaker *maker;
    Lighter *lighter;
} Tools;

struct TileQueue {
    const Terrain *terrain;
    Pool *pool;
    Isa isa;
    Tools tools[POOL_MAX_THREADS];

    pthread_mutex_t lock;
    pthread_cond_t drained;
    Slot slots[CAPACITY]; /* in the order added */
    int length, unmade;
};

static bool can_start(const Slot *slot) {
    for (int i = 0; !slot->started && i < slot->job.source_count; i++)
        if (!slot->job.sources[i]->made) return false;
    return !slot->started;
}

static bool take_job(TileQueue *queue, TileJob *job) {
    pthread_mutex_lock(&queue->lock);
    Slot *slot = queue->slots, *end = queue->slots + queue->length;
    while (slot < end && !can_start(slot)) slot++;
    if (slot < end) {
        slot->started = true;
        *job = slot->job;
    }
    pthread_mutex_unlock(&queue->lock);
    return slot < end;
}

static void make(const TileQueue *queue, Tools *tools, const TileJob *job) {
    if (!tools->maker) {
        tools->maker = patch_maker_create(queue->terrain, queue->isa, TILE_SIDE);
        tools->lighter = lighter_create(terrain_body(queue->terrain), queue->isa);
    }
    if (job->kind == TILE_HEIGHTS) {
        tile_make_heights(tools->maker, job->entry->key, job->source_count ? job->sources[0]->tile : NULL,
                          job->entry->tile);
        return;
    }
    LightSources sources = {.parent_count = job->source_count - job->height_count};
    for (int i = 0; i < job->height_count; i++) sources.heights[i] = job->sources[i]->tile;
    for (int i = 0; i < sources.parent_count; i++)
        sources.parents[i] = job->sources[job->height_count + i]->tile;
    light_make(tools->lighter, &job->lighting, &sources, job->entry->tile);
}

static bool work(void *context, int worker) {
    TileQueue *queue = context;
    TileJob job;
    if (!take_job(queue, &job)) return false;
    make(queue, &queue->tools[worker], &job);
    pthread_mutex_lock(&queue->lock);
    job.entry->made = true;
    const int unmade = --queue->unmade;
    if (unmade == 0) pthread_cond_signal(&queue->drained);
    pthread_mutex_unlock(&queue->lock);
    if (unmade > 1) pool_wake_background(queue->pool); /* others may have been waiting for this tile */
    return true;
}

TileQueue *tile_queue_create(const Terrain *terrain, Pool *pool, Isa isa) {
    TileQueue *queue = NEW(TileQueue, 1);
    queue->terrain = terrain;
    queue->pool = pool;
    queue->isa = isa;
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->drained, NULL);
    pool_set_background(pool, work, queue);
    return queue;
}

void tile_queue_destroy(TileQueue *queue) {
    pool_set_background(queue->pool, NULL, NULL);
    for (int i = 0; i < POOL_MAX_THREADS; i++) {
        patch_maker_destroy(queue->tools[i].maker);
        free(queue->tools[i].lighter);
    }
    free(queue);
}

int tile_queue_length(const TileQueue *queue) { return queue->length; }
bool tile_queue_is_full(const TileQueue *queue) { return queue->length == CAPACITY; }

void tile_queue_add(TileQueue *queue, const TileJob *job) {
    pthread_mutex_lock(&queue->lock);
    queue->slots[queue->length++] = (Slot){*job, false};
    queue->unmade++;
    pthread_mutex_unlock(&queue->lock);
}

void tile_queue_start(TileQueue *queue) {
    if (queue->length > 0) pool_wake_background(queue->pool);
}

void tile_queue_wait(TileQueue *queue) {
    tile_queue_start(queue);
    pthread_mutex_lock(&queue->lock);
    while (queue->unmade > 0) pthread_cond_wait(&queue->drained, &queue->lock);
    pthread_mutex_unlock(&queue->lock);
}

void tile_queue_collect(TileQueue *queue, double now_s) {
    pthread_mutex_lock(&queue->lock);
    int kept = 0;
    for (int i = 0; i < queue->length; i++) {
        const TileJob *job = &queue->slots[i].job;
        if (!job->entry->made) {
            queue->slots[kept++] = queue->slots[i];
            continue;
        }
        job->entry->ready = true;
        job->entry->ready_s = now_s;
        for (int source = 0; source < job->source_count; source++) job->sources[source]->pins--;
    }
    queue->length = kept;
    pthread_mutex_unlock(&queue->lock);
}
