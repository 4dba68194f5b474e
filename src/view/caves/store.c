#include "view/caves/store.h"

#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "os/thread.h"

/* Each level is drawn out to here. No tube runs straight for as far as the first. */
static const double REACH_M[ROCK_LEVELS] = {750, 76, 27, 14};
static const double AHEAD_M = 18,
                    KEPT_M = 60; /* a level is made this much sooner, and kept this much longer */
static const double SEEN_FROM_OUTSIDE_M = 200; /* into the tubes from an opening */
static const double LAMPLIT_M = 260;           /* within which a missing chunk would show */
static const double STALE_SUN_RAD = 0.002;

typedef struct {
    int key[3];
    Vec3 centre;
    double opening_m; /* from the nearest one */
    RockChunk *chunk;
    unsigned lit; /* the serial of the glow that the chunk has */
    double away_m;

    /* Under the lock. */
    int wanted;
    bool taken; /* by a worker, until what it made has been taken in */
    RockChunk *made;
    unsigned made_lit;
} RockSlot;

struct RockStore {
    const Terrain *terrain;
    const Cave *cave;
    Pool *pool;
    RockSlot *slots;
    int slot_count;
    RockSlot **near; /* nearest first */
    int near_count;
    const RockChunk **chunks;
    RockStock stock;
    Glow shown_glow;

    Mutex *lock;
    Condition *done;
    RockSolid *solid;
    RockTextures *textures;
    bool textures_taken, glow_taken;
    Vec3 sun; /* that is wanted */
    Glow glow;
    unsigned glow_serial; /* 0 until there is one */
    RockSlot **queue;
    int queue_length, queue_next, busy;
};

double rock_focus_m(const RockFocus *focus, Vec3 centre, double radius_m) {
    const double from_craft_m =
        vec3_distance(centre, focus->craft) + fmax(vec3_distance(focus->eye, focus->craft) - 60, 0);
    return fmax(fmin(vec3_distance(centre, focus->eye) + 9, from_craft_m) - radius_m, 0);
}

/* A chunk's patches reach a cell past its cube. */
static double slot_radius_m(void) { return sqrt(3) * (ROCK_CHUNK_M / 2 + ROCK_CELL_M); }

static int key_order(const void *a, const void *b) {
    const int *first = ((const RockSlot *)a)->key, *second = ((const RockSlot *)b)->key;
    for (int axis = 0; axis < 3; axis++)
        if (first[axis] != second[axis]) return first[axis] - second[axis];
    return 0;
}

static void add_box(RockStore *store, Vec3 centre, Vec3 half) {
    const Vec3 low = vec3_scale(vec3_sub(centre, half), 1 / ROCK_CHUNK_M),
               high = vec3_scale(vec3_add(centre, half), 1 / ROCK_CHUNK_M);
    const int from[3] = {(int)floor(low.x), (int)floor(low.y), (int)floor(low.z)};
    const int across = (int)floor(high.x) - from[0] + 1, along = (int)floor(high.y) - from[1] + 1,
              count = across * along * ((int)floor(high.z) - from[2] + 1);
    store->slots =
        memory_resize(store->slots, (size_t)store->slot_count + (size_t)count, sizeof *store->slots);
    for (int i = 0; i < count; i++)
        store->slots[store->slot_count++] =
            (RockSlot){{from[0] + i % across, from[1] + i / across % along, from[2] + i / (across * along)}};
}

static void list_slots(RockStore *store) {
    const Cave *cave = store->cave;
    const RockFrame frame = rock_frame(cave);
    store->slots = NEW(RockSlot, 1);
    for (const CaveNode *node = cave->nodes; node < cave->nodes + cave->node_count; node++) {
        const double wide_m = node->half_width_m + CAVE_STEP_M / 2 + ROCK_CELL_M;
        add_box(store, rock_local(&frame, node->centre),
                (Vec3){wide_m, wide_m, node->height_m / 2 + CAVE_FAR_M});
    }
    for (const CaveOpening *opening = cave->openings; opening < cave->openings + cave->opening_count;
         opening++) {
        const Vec3 top = rock_local(&frame, opening->top),
                   foot = rock_local(&frame, cave->nodes[opening->node].floor);
        const double wide_m = opening->radius_m + ROCK_CELL_M;
        add_box(store, vec3_lerp(top, foot, 0.5), (Vec3){wide_m, wide_m, (top.z - foot.z) / 2 + CAVE_FAR_M});
    }
    qsort(store->slots, (size_t)store->slot_count, sizeof *store->slots, key_order);
    int kept = 0;
    for (int i = 0; i < store->slot_count; i++)
        if (kept == 0 || key_order(&store->slots[i], &store->slots[kept - 1]))
            store->slots[kept++] = store->slots[i];
    store->slot_count = kept;
    store->slots = memory_resize(store->slots, (size_t)kept, sizeof *store->slots);
    for (RockSlot *slot = store->slots; slot < store->slots + kept; slot++) {
        slot->centre =
            vec3_scale((Vec3){slot->key[0] + 0.5, slot->key[1] + 0.5, slot->key[2] + 0.5}, ROCK_CHUNK_M);
        slot->opening_m = INFINITY;
        for (int i = 0; i < cave->opening_count; i++) {
            const Vec3 offset = vec3_sub(slot->centre, rock_local(&frame, cave->openings[i].top));
            slot->opening_m = fmin(slot->opening_m, hypot(offset.x, offset.y) - cave->openings[i].hole_m);
        }
    }
}

static bool sun_has_moved(const RockStore *store) {
    const bool both_down = store->sun.z < 0 && store->glow.sun.z < 0;
    return !store->glow_serial || (!both_down && vec3_distance(store->sun, store->glow.sun) > STALE_SUN_RAD);
}

/* These three are called with the lock held, and let go of it while they work. */
static void make_glow(RockStore *store) {
    const Vec3 sun = store->sun;
    RockSolid *solid = store->solid;
    store->glow_taken = true;
    mutex_unlock(store->lock);
    if (!solid) solid = rock_solid_create(store->terrain, store->cave);
    Glow glow;
    glow_find(&glow, solid, sun);
    mutex_lock(store->lock);
    if (!store->solid) store->solid = solid;
    store->glow = glow;
    store->glow_serial++;
    store->glow_taken = false;
}

static void make_textures(RockStore *store) {
    store->textures_taken = true;
    mutex_unlock(store->lock);
    RockTextures *textures = rock_textures_create();
    mutex_lock(store->lock);
    store->textures = textures;
}

static void make_chunk(RockStore *store, RockSlot *slot) {
    const Glow glow = store->glow;
    const int level = slot->wanted;
    slot->taken = true;
    slot->made_lit = store->glow_serial;
    mutex_unlock(store->lock);
    RockChunk *chunk = rock_chunk_create(store->solid, &glow, slot->key, level);
    mutex_lock(store->lock);
    slot->made = chunk;
}

static bool work(void *context, int worker) {
    (void)worker;
    RockStore *store = context;
    bool worked = true;
    mutex_lock(store->lock);
    store->busy++;
    if (!store->glow_taken && sun_has_moved(store))
        make_glow(store);
    else if (!store->textures_taken)
        make_textures(store);
    else if (store->glow_serial && store->queue_next < store->queue_length)
        make_chunk(store, store->queue[store->queue_next++]);
    else
        worked = false;
    if (--store->busy == 0) condition_wake_all(store->done);
    mutex_unlock(store->lock);
    return worked;
}

RockStore *rock_store_create(const Terrain *terrain, const Cave *cave, Pool *pool) {
    RockStore *store = NEW(RockStore, 1);
    *store = (RockStore){terrain,           cave, pool, .lock = mutex_create(), .done = condition_create(),
                         .glow_taken = true};
    list_slots(store);
    store->near = NEW(RockSlot *, store->slot_count);
    store->queue = NEW(RockSlot *, store->slot_count);
    store->stock.chunks = store->chunks = NEW(const RockChunk *, store->slot_count);
    if (pool) pool_add_background(pool, work, store);
    return store;
}

void rock_store_destroy(RockStore *store) {
    if (!store) return;
    if (store->pool) pool_remove_background(store->pool, store);
    for (RockSlot *slot = store->slots; slot < store->slots + store->slot_count; slot++) {
        rock_chunk_destroy(slot->chunk);
        rock_chunk_destroy(slot->made);
    }
    rock_solid_destroy(store->solid);
    mutex_destroy(store->lock);
    condition_destroy(store->done);
    free(store->textures);
    free(store->slots);
    free((void *)store->near);
    free((void *)store->queue);
    free((void *)store->chunks);
    free(store);
}

static int nearer_first(const void *a, const void *b) {
    const RockSlot *first = *(RockSlot *const *)a, *second = *(RockSlot *const *)b;
    if (first->away_m != second->away_m) return first->away_m > second->away_m ? 1 : -1;
    return (first > second) - (first < second);
}

/* Takes in what was made, and lists the slots that may have something to show. */
static void gather(RockStore *store, const RockFocus *focus) {
    store->near_count = 0;
    for (RockSlot *slot = store->slots; slot < store->slots + store->slot_count; slot++) {
        if (slot->made) {
            rock_chunk_destroy(slot->chunk);
            slot->chunk = slot->made, slot->lit = slot->made_lit;
            slot->made = NULL, slot->taken = false;
        }
        const RockChunk *chunk = slot->chunk;
        if (chunk && chunk->patch_count == 0) continue;
        slot->away_m = chunk ? rock_focus_m(focus, chunk->centre, chunk->radius_m)
                             : rock_focus_m(focus, slot->centre, slot_radius_m());
        if (focus->inside ? slot->away_m < REACH_M[0] : slot->opening_m < SEEN_FROM_OUTSIDE_M)
            store->near[store->near_count++] = slot;
    }
    qsort((void *)store->near, (size_t)store->near_count, sizeof(RockSlot *), nearer_first);
}

static int level_within(double away_m) {
    int level = 0;
    while (level + 1 < ROCK_LEVELS && away_m < REACH_M[level + 1]) level++;
    return level;
}

/* Holes are filled before anything is made finer, and that is done a level at a time. Then come what lies
 * ahead, and what the Sun has left behind or is finer than it need be. */
static int urgency(const RockStore *store, RockSlot *slot) {
    const int level = slot->chunk ? slot->chunk->level : -1, ahead = level_within(slot->away_m - AHEAD_M);
    slot->wanted = level < 0 ? 0 : ahead;
    if (level < 0) return slot->away_m < LAMPLIT_M ? 0 : 2;
    if (level < level_within(slot->away_m)) return 1;
    if (level < ahead) return 3;
    const bool stale = slot->lit != store->glow_serial && slot->opening_m < GLOW_REACH_M + slot_radius_m();
    return stale || level > level_within(slot->away_m - KEPT_M) ? 4 : -1;
}

static void ask(RockStore *store) {
    enum { URGENCIES = 5 };
    store->queue_length = store->queue_next = 0;
    SCOPED int *urgencies = NEW(int, store->near_count + 1);
    for (int i = 0; i < store->near_count; i++) {
        urgencies[i] = store->near[i]->taken ? -1 : urgency(store, store->near[i]);
        store->stock.complete &= urgencies[i] < 0 && !store->near[i]->taken;
    }
    for (int turn = 0; turn < URGENCIES; turn++)
        for (int i = 0; i < store->near_count; i++)
            if (urgencies[i] == turn) store->queue[store->queue_length++] = store->near[i];
}

static void take_stock(RockStore *store) {
    RockStock *stock = &store->stock;
    memcpy(stock->reach_m, REACH_M, sizeof REACH_M);
    stock->count = 0;
    for (int i = 0; i < store->near_count; i++) {
        const RockSlot *slot = store->near[i];
        if (!slot->chunk) continue;
        store->chunks[stock->count++] = slot->chunk;
        for (int level = slot->chunk->level + 1; level < ROCK_LEVELS; level++)
            stock->reach_m[level] = fmin(stock->reach_m[level], slot->away_m);
    }
}

const RockStock *rock_store_update(RockStore *store, const RockFocus *focus) {
    RockStock *stock = &store->stock;
    mutex_lock(store->lock);
    if (vec3_length(store->sun) == 0) store->glow_taken = false; /* it has waited to be told of the Sun */
    store->sun = focus->sun;
    if (store->solid && store->textures) {
        store->shown_glow = store->glow;
        stock->solid = store->solid, stock->textures = store->textures, stock->glow = &store->shown_glow;
    }
    stock->complete = stock->solid && !sun_has_moved(store);
    gather(store, focus);
    ask(store);
    /* Where GL takes every core, the background threads may fall behind. A coarse chunk is quick to make. */
    RockSlot *first = store->queue_length > 0 ? store->queue[0] : NULL;
    if (first && stock->solid && focus->inside && !first->chunk && first->away_m < LAMPLIT_M)
        make_chunk(store, store->queue[store->queue_next++]);
    mutex_unlock(store->lock);
    if (stock->solid) take_stock(store);
    if (store->pool && !stock->complete) pool_wake_background(store->pool);
    return stock;
}

const RockStock *rock_store_finish(RockStore *store, const RockFocus *focus) {
    while (!rock_store_update(store, focus)->complete) {
        while (work(store, 0)) {
        }
        mutex_lock(store->lock);
        while (store->busy > 0) condition_wait(store->done, store->lock);
        mutex_unlock(store->lock);
    }
    return &store->stock;
}
