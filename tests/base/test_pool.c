#include <stdatomic.h>

#include "base/pool.h"
#include "os/clock.h"
#include "support/check.h"

enum { THREADS = 4, ITEMS = 1000 };

typedef struct {
    int visits[ITEMS];
    long by_worker[THREADS];
    atomic_int background_left, background_done;
} Tally;

static void visit(void *context, int index, int worker) {
    Tally *tally = context;
    tally->visits[index]++;
    tally->by_worker[worker] += index;
}

static bool take_one(void *context, int worker) {
    (void)worker;
    Tally *tally = context;
    if (atomic_fetch_sub(&tally->background_left, 1) <= 0) return false;
    atomic_fetch_add(&tally->background_done, 1);
    return true;
}

TEST(loops_visit_each_index_once_and_background_work_still_finishes) {
    enum { LOOPS = 50 };
    Tally tally = {.background_left = ITEMS};
    Pool *pool = pool_create(THREADS);
    Tally second = {.background_left = ITEMS};
    pool_add_background(pool, take_one, &second);
    pool_add_background(pool, take_one, &tally);
    pool_wake_background(pool);
    for (int loop = 0; loop < LOOPS; loop++) pool_for(pool, ITEMS, visit, &tally);
    while (atomic_load(&second.background_done) < ITEMS) clock_sleep_s(0.001);
    pool_remove_background(pool, &second);
    while (atomic_load(&tally.background_done) < ITEMS) clock_sleep_s(0.001);
    pool_remove_background(pool, &tally);
    pool_destroy(pool);

    long sum = 0;
    for (int worker = 0; worker < THREADS; worker++) sum += tally.by_worker[worker];
    assert_int_equal(sum, LOOPS * ITEMS * (ITEMS - 1) / 2);
    for (int i = 0; i < ITEMS; i++) assert_int_equal(tally.visits[i], LOOPS);
    assert_int_equal(tally.background_done, ITEMS);
}

typedef struct {
    Pool *pool;
    atomic_int steps, steps_by_loop_end;
    atomic_bool helper_started, step_may_end, stop;
} LongWork;

static bool step_until_stopped(void *context, int worker) {
    LongWork *work = context;
    while (worker == 0 && !work->stop) {
        pool_give_way(work->pool);
        work->steps++;
        while (!work->step_may_end) clock_sleep_s(0.001);
    }
    return false;
}

/* The first step ends late, when the caller has run out of indices and only the helper is at work. */
static void count_steps(void *context, int index, int worker) {
    (void)index;
    LongWork *work = context;
    if (worker == 0) {
        while (!work->helper_started) clock_sleep_s(0.001);
        return;
    }
    work->helper_started = true;
    clock_sleep_s(0.01);
    work->step_may_end = true;
    clock_sleep_s(0.02);
    work->steps_by_loop_end = work->steps;
}

TEST(background_work_that_gives_way_waits_out_a_loop_and_then_goes_on) {
    LongWork work = {pool_create(2)};
    pool_add_background(work.pool, step_until_stopped, &work);
    pool_wake_background(work.pool);
    while (work.steps == 0) clock_sleep_s(0.001);
    pool_for(work.pool, 2, count_steps, &work);
    assert_int_equal(work.steps_by_loop_end, 1);
    for (const int after = work.steps; work.steps <= after + 1;) clock_sleep_s(0.001);
    work.stop = true;
    pool_remove_background(work.pool, &work);
    pool_destroy(work.pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_visit_each_index_once_and_background_work_still_finishes),
        cmocka_unit_test(background_work_that_gives_way_waits_out_a_loop_and_then_goes_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
