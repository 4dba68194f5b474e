/* The program's one pool of threads. It runs two kinds of work: loops that a caller waits for (a frame, an
 * import), and background work that nobody waits for (tiles, rock). Loops go first. */
#pragma once

#include <stdbool.h>

enum { POOL_MAX_THREADS = 256, POOL_MAX_BACKGROUNDS = 4 };

typedef struct Pool Pool;

/* `worker` is in [0, pool_threads()) and no two running calls share it: use it to index scratch memory. */
typedef void PoolLoop(void *context, int index, int worker);
/* Does one small piece of work. Returns false when there was none. `worker` is as for a loop, but counts
 * background calls only. */
typedef bool PoolBackground(void *context, int worker);

/* `threads` counts the caller of pool_for(); 0 means one per core. */
Pool *pool_create(int threads);
int pool_threads_for(int threads); /* how many that would make */
void pool_destroy(Pool *pool);
int pool_threads(const Pool *pool);

/* Calls `loop` for each index in [0, count), in rising order of start, and returns when all are done.
 * One thread at a time may call it, and never from inside a loop. */
void pool_for(Pool *pool, int count, PoolLoop *loop, void *context);

/* A thread does a piece of each kind of background work in turn. Removing one, which is known by its context,
 * waits for the pieces in progress. */
void pool_add_background(Pool *pool, PoolBackground *work, void *context);
void pool_remove_background(Pool *pool, const void *context);
/* For a piece of background work to call every tenth of a millisecond or so, holding no lock that a loop
 * takes. It returns once no loop is running. `pool` may be NULL. */
void pool_give_way(Pool *pool);
/* While this is set, pool_give_way() also offers the core to any other thread, such as a GL driver's, which
 * would else wait out a time slice. Clear it soon: on a busy machine it all but stops background work. */
void pool_yield_background(Pool *pool, bool yields);
/* Says that there is new background work. */
void pool_wake_background(Pool *pool);
