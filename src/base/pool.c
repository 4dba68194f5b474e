#include "base/pool.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

#include "os/clock.h"
#include "os/memory.h"
#include "os/thread.h"

/* A frame is a millisecond, and waking a thread can take a tenth of that: it stays awake this long. */
static const double SPIN_S = 100e-6;

/* Background work has threads of its own, at a lower priority, so that a loop displaces a half-made tile
 * instead of queueing behind it. While a loop runs they start nothing, and wait in pool_give_way(). */
typedef struct {
    Pool *pool;
    int index;
    Thread *loop_thread, *background_thread;
} PoolWorker;

typedef struct {
    struct {
        PoolBackground *work;
        void *context;
    } items[POOL_MAX_BACKGROUNDS];
    int count;
} PoolBackgrounds;

struct Pool {
    int threads;
    PoolWorker *workers;
    bool stopping; /* written under both locks */

    Mutex *loop_lock;
    Condition *loop_ready;
    _Atomic uint64_t loop_serial;
    bool loop_open;           /* helpers may join */
    atomic_bool loop_running; /* until the last of them is done */
    PoolLoop *loop;
    void *loop_context;
    int loop_count;
    atomic_int loop_next, loop_helpers;

    Mutex *background_lock;
    Condition *background_ready, *background_quiet;
    uint64_t background_serial;
    PoolBackgrounds backgrounds;
    int background_busy;
    bool background_held;
    atomic_bool background_yields;
};

static void run_loop(Pool *pool, int worker) {
    for (int i; (i = atomic_fetch_add(&pool->loop_next, 1)) < pool->loop_count;)
        pool->loop(pool->loop_context, i, worker);
}

static void loop_main(void *argument) {
    const PoolWorker *worker = argument;
    Pool *pool = worker->pool;
    mutex_lock(pool->loop_lock);
    for (uint64_t seen = 0; !pool->stopping;) {
        if (!pool->loop_open || seen == pool->loop_serial) {
            condition_wait(pool->loop_ready, pool->loop_lock);
            continue;
        }
        seen = pool->loop_serial;
        atomic_fetch_add(&pool->loop_helpers, 1);
        mutex_unlock(pool->loop_lock);
        run_loop(pool, worker->index);
        atomic_fetch_sub(&pool->loop_helpers, 1);
        for (const double until_s = clock_now_s() + SPIN_S;
             seen == pool->loop_serial && clock_now_s() < until_s;)
            thread_yield();
        mutex_lock(pool->loop_lock);
    }
    mutex_unlock(pool->loop_lock);
}

static void background_main(void *argument) {
    const PoolWorker *worker = argument;
    Pool *pool = worker->pool;
    thread_lower_priority();
    mutex_lock(pool->background_lock);
    for (uint64_t exhausted = 0; !pool->stopping;) {
        const bool idle = pool->backgrounds.count == 0 || exhausted == pool->background_serial;
        if (idle || pool->loop_running) {
            pool->background_held |= !idle;
            condition_wait(pool->background_ready, pool->background_lock);
            continue;
        }
        const uint64_t serial = pool->background_serial;
        const PoolBackgrounds kinds = pool->backgrounds;
        pool->background_busy++;
        mutex_unlock(pool->background_lock);
        bool worked = false;
        for (int i = 0; i < kinds.count && !(worked && pool->loop_running); i++)
            worked |= kinds.items[i].work(kinds.items[i].context, worker->index);
        if (!worked) exhausted = serial;
        mutex_lock(pool->background_lock);
        if (--pool->background_busy == 0) condition_wake_all(pool->background_quiet);
    }
    mutex_unlock(pool->background_lock);
}

int pool_threads_for(int threads) {
    if (threads <= 0) threads = thread_core_count();
    return threads < POOL_MAX_THREADS ? threads : POOL_MAX_THREADS;
}

Pool *pool_create(int threads) {
    Pool *pool = NEW(Pool, 1);
    pool->threads = pool_threads_for(threads);
    pool->workers = NEW(PoolWorker, pool->threads);
    pool->loop_lock = mutex_create();
    pool->background_lock = mutex_create();
    pool->loop_ready = condition_create();
    pool->background_ready = condition_create();
    pool->background_quiet = condition_create();
    for (int i = 0; i < pool->threads; i++) {
        PoolWorker *worker = &pool->workers[i];
        *worker = (PoolWorker){.pool = pool, .index = i};
        if (i > 0) worker->loop_thread = thread_start(loop_main, worker);
        if (i > 0 && !worker->loop_thread) pool->threads = i;
    }
    return pool;
}

void pool_destroy(Pool *pool) {
    if (!pool) return;
    mutex_lock(pool->loop_lock);
    mutex_lock(pool->background_lock);
    pool->stopping = true;
    condition_wake_all(pool->loop_ready);
    condition_wake_all(pool->background_ready);
    mutex_unlock(pool->background_lock);
    mutex_unlock(pool->loop_lock);
    for (int i = 0; i < pool->threads; i++) {
        thread_join(pool->workers[i].loop_thread);
        thread_join(pool->workers[i].background_thread);
    }
    condition_destroy(pool->loop_ready);
    condition_destroy(pool->background_ready);
    condition_destroy(pool->background_quiet);
    mutex_destroy(pool->loop_lock);
    mutex_destroy(pool->background_lock);
    free(pool->workers);
    free(pool);
}

int pool_threads(const Pool *pool) { return pool->threads; }

void pool_for(Pool *pool, int count, PoolLoop *loop, void *context) {
    mutex_lock(pool->loop_lock);
    pool->loop = loop;
    pool->loop_context = context;
    pool->loop_count = count;
    atomic_store(&pool->loop_next, 0);
    pool->loop_serial++;
    pool->loop_open = true;
    pool->loop_running = true;
    mutex_unlock(pool->loop_lock);
    condition_wake_all(pool->loop_ready);

    run_loop(pool, 0);

    mutex_lock(pool->loop_lock);
    pool->loop_open = false;
    mutex_unlock(pool->loop_lock);
    /* At most one index each is left, and sleeping would cost a frame more than that. */
    while (atomic_load(&pool->loop_helpers) > 0) thread_yield();
    pool->loop_running = false;

    mutex_lock(pool->background_lock);
    if (pool->background_held) condition_wake_all(pool->background_ready);
    pool->background_held = false;
    mutex_unlock(pool->background_lock);
}

void pool_add_background(Pool *pool, PoolBackground *work, void *context) {
    mutex_lock(pool->background_lock);
    PoolBackgrounds *kinds = &pool->backgrounds;
    if (kinds->count == POOL_MAX_BACKGROUNDS) abort();
    kinds->items[kinds->count].work = work;
    kinds->items[kinds->count++].context = context;
    for (PoolWorker *worker = pool->workers; worker < pool->workers + pool->threads; worker++) {
        if (!worker->background_thread) worker->background_thread = thread_start(background_main, worker);
        if (!worker->background_thread) abort();
    }
    mutex_unlock(pool->background_lock);
}

void pool_remove_background(Pool *pool, const void *context) {
    mutex_lock(pool->background_lock);
    const PoolBackgrounds kinds = pool->backgrounds;
    pool->backgrounds.count = 0;
    while (pool->background_busy > 0) condition_wait(pool->background_quiet, pool->background_lock);
    for (int i = 0; i < kinds.count; i++)
        if (kinds.items[i].context != context)
            pool->backgrounds.items[pool->backgrounds.count++] = kinds.items[i];
    mutex_unlock(pool->background_lock);
    condition_wake_all(pool->background_ready);
}

void pool_give_way(Pool *pool) {
    if (pool && pool->background_yields) thread_yield();
    if (!pool || !pool->loop_running) return;
    mutex_lock(pool->background_lock);
    while (pool->loop_running) {
        pool->background_held = true;
        condition_wait(pool->background_ready, pool->background_lock);
    }
    mutex_unlock(pool->background_lock);
}

void pool_yield_background(Pool *pool, bool yields) { pool->background_yields = yields; }

void pool_wake_background(Pool *pool) {
    mutex_lock(pool->background_lock);
    pool->background_serial++;
    mutex_unlock(pool->background_lock);
    condition_wake_all(pool->background_ready);
}
