/* Small arithmetic that everything needs. */
#pragma once
#include <stdbool.h>

static inline int min_int(int a, int b) { return a < b ? a : b; }
static inline int max_int(int a, int b) { return a > b ? a : b; }
static inline int clamp_int(int x, int low, int high) { return min_int(max_int(x, low), high); }
static inline double clamp(double x, double low, double high) { return x < low ? low : x > high ? high : x; }
static inline double lerp(double a, double b, double t) { return a + (b - a) * t; }
/* 0 at `from`, 1 at `to`, and flat at both. */
static inline double smoothstep(double from, double to, double x) {
    const double t = clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}
