/* A limit on how often something may be done: so many at once, and then one in each period. */
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    int burst;
    double period_s;
} RateLimit;

/* It starts zeroed, and whole. */
typedef struct {
    double whole_s; /* when it is whole again */
} Allowance;

static inline bool allowance_has(Allowance allowance, RateLimit limit, double now_s) {
    return allowance.whole_s - now_s <= (limit.burst - 1) * limit.period_s;
}

static inline bool allowance_take(Allowance *allowance, RateLimit limit, double now_s) {
    if (!allowance_has(*allowance, limit, now_s)) return false;
    allowance->whole_s = fmax(allowance->whole_s, now_s) + limit.period_s;
    return true;
}
