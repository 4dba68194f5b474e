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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_visit_each_index_once_and_background_work_still_finishes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
