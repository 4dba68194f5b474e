/* Numbers as users type them, and small arithmetic that everything needs. */
#pragma once

#include <stdbool.h>

/* Reads exactly `count` finite numbers with `separator` (and any spaces) between them, and nothing else. */
bool number_parse_list(const char *text, char separator, double *values, int count);
static inline bool number_parse(const char *text, double *value) {
    return number_parse_list(text, ',', value, 1);
}

void number_sort(double *values, int count); /* into rising order */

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
