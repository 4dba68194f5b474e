#include "base/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "os/clock.h"
#include "os/memory.h"

enum { BACKGROUND_NICENESS = 5 };
/* A frame is a millisecond, and waking a thread can take a tenth of that: it stays awake this long. */
static const double LINGER_S = 100e-6;

/* Background work has threads of its own, at a lower priority, so that a loop displaces a half-made tile
 * instead of queueing behind it. They start nothing while a loop runs. */
typedef struct {
    Pool *pool;
    int index;
    pthread_t loop_thread, background_thread;
} Worker;

struct Pool {
    int threads;
    Worker *workers;
    bool stopping; /* written under both locks */

    pthread_mutex_t loop_lock;
    pthread_cond_t loop_ready;
    _Atomic uint64_t loop_serial;
    atomic_bool loop_open;
    PoolLoop *loop;
    void *loop_context;
    int loop_count;
    atomic_int loop_next, loop_helpers;

    pthread_mutex_t background_lock;
    pthread_cond_t background_ready, background_quiet;
    uint64_t background_serial;
    PoolBackground *background;
    void *background_context;
    int background_busy;
    bool background_started, background_held;
};

static void run_loop(Pool *pool, int worker) {
    for (int i; (i = atomic_fetch_add(&pool->loop_next, 1)) < pool->loop_count;)
        pool->loop(pool->loop_context, i, worker);
}

static void *loop_main(void *argument) {
    const Worker *worker = argument;
    Pool *pool = worker->pool;
    pthread_mutex_lock(&pool->loop_lock);
    for (uint64_t seen = 0; !pool->stopping;) {
        if (!pool->loop_open || seen == pool->loop_serial) {
            pthread_cond_wait(&pool->loop_ready, &pool->loop_lock);
            continue;
        }
        seen = pool->loop_serial;
        atomic_fetch_add(&pool->loop_helpers, 1);
        pthread_mutex_unlock(&pool->loop_lock);
        run_loop(pool, worker->index);
        atomic_fetch_sub(&pool->loop_helpers, 1);
        for (const double until_s = clock_now_s() + LINGER_S;
             seen == pool->loop_serial && clock_now_s() < until_s;)
            sched_yield();
        pthread_mutex_lock(&pool->loop_lock);
    }
    pthread_mutex_unlock(&pool->loop_lock);
    return NULL;
}

static void *background_main(void *argument) {
    const Worker *worker = argument;
    Pool *pool = worker->pool;
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0});
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + BACKGROUND_NICENESS);
    pthread_mutex_lock(&pool->background_lock);
    for (uint64_t exhausted = 0; !pool->stopping;) {
        const bool idle = !pool->background || exhausted == pool->background_serial;
        if (idle || pool->loop_open) {
            pool->background_held |= !idle;
            pthread_cond_wait(&pool->background_ready, &pool->background_lock);
            continue;
        }
        const uint64_t serial = pool->background_serial;
        PoolBackground *work = pool->background;
        void *context = pool->background_context;
        pool->background_busy++;
        pthread_mutex_unlock(&pool->background_lock);
        if (!work(context, worker->index)) exhausted = serial;
        pthread_mutex_lock(&pool->background_lock);
        if (--pool->background_busy == 0) pthread_cond_signal(&pool->background_quiet);
    }
    pthread_mutex_unlock(&pool->background_lock);
    return NULL;
}

int pool_threads_for(int threads) {
    cpu_set_t cores;
    if (threads <= 0) threads = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return threads < POOL_MAX_THREADS ? threads : POOL_MAX_THREADS;
}

Pool *pool_create(int threads) {
    Pool *pool = NEW(Pool, 1);
    pool->threads = pool_threads_for(threads);
    pool->workers = NEW(Worker, pool->threads);
    pthread_mutex_init(&pool->loop_lock, NULL);
    pthread_mutex_init(&pool->background_lock, NULL);
    pthread_cond_init(&pool->loop_ready, NULL);
    pthread_cond_init(&pool->background_ready, NULL);
    pthread_cond_init(&pool->background_quiet, NULL);
    for (int i = 0; i < pool->threads; i++) {
        Worker *worker = &pool->workers[i];
        *worker = (Worker){.pool = pool, .index = i};
        if (i > 0 && pthread_create(&worker->loop_thread, NULL, loop_main, worker) != 0) pool->threads = i;
    }
    return pool;
}

void pool_destroy(Pool *pool) {
    if (!pool) return;
    pthread_mutex_lock(&pool->loop_lock);
    pthread_mutex_lock(&pool->background_lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->loop_ready);
    pthread_cond_broadcast(&pool->background_ready);
    pthread_mutex_unlock(&pool->background_lock);
    pthread_mutex_unlock(&pool->loop_lock);
    for (int i = 0; i < pool->threads; i++) {
        if (i > 0) pthread_join(pool->workers[i].loop_thread, NULL);
        if (pool->background_started) pthread_join(pool->workers[i].background_thread, NULL);
    }
    free(pool->workers);
    free(pool);
}

int pool_threads(const Pool *pool) { return pool->threads; }

void pool_for(Pool *pool, int count, PoolLoop *loop, void *context) {
    pthread_mutex_lock(&pool->loop_lock);
    pool->loop = loop;
    pool->loop_context = context;
    pool->loop_count = count;
    atomic_store(&pool->loop_next, 0);
    pool->loop_serial++;
    pool->loop_open = true;
    pthread_mutex_unlock(&pool->loop_lock);
    pthread_cond_broadcast(&pool->loop_ready);

    run_loop(pool, 0);

    pthread_mutex_lock(&pool->loop_lock);
    pool->loop_open = false;
    pthread_mutex_unlock(&pool->loop_lock);
    /* At most one index each is left, and sleeping would cost a frame more than that. */
    while (atomic_load(&pool->loop_helpers) > 0) sched_yield();

    pthread_mutex_lock(&pool->background_lock);
    if (pool->background_held) pthread_cond_broadcast(&pool->background_ready);
    pool->background_held = false;
    pthread_mutex_unlock(&pool->background_lock);
}

void pool_set_background(Pool *pool, PoolBackground *work, void *context) {
    pthread_mutex_lock(&pool->background_lock);
    pool->background = NULL;
    while (pool->background_busy > 0) pthread_cond_wait(&pool->background_quiet, &pool->background_lock);
    pool->background = work;
    pool->background_context = context;
    if (!pool->background_started) {
        for (int i = 0; i < pool->threads; i++)
            if (pthread_create(&pool->workers[i].background_thread, NULL, background_main, &pool->workers[i]))
                abort();
        pool->background_started = true;
    }
    pthread_mutex_unlock(&pool->background_lock);
}

void pool_wake_background(Pool *pool) {
    pthread_mutex_lock(&pool->background_lock);
    pool->background_serial++;
    pthread_mutex_unlock(&pool->background_lock);
    pthread_cond_broadcast(&pool->background_ready);
}
