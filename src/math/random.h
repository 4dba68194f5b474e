/* Seeded random numbers that are the same on every machine (SplitMix64). */
#pragma once

#include <stdint.h>
#include <string.h>

typedef struct {
    uint64_t state; /* any value is a good seed */
} Random;

/* Scrambles a number; also a good hash of one. */
static inline uint64_t random_mix(uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9u;
    x = (x ^ x >> 27) * 0x94d049bb133111ebu;
    return x ^ x >> 31;
}

/* Adds the bits of some numbers to a hash. */
static inline uint64_t random_mix_doubles(uint64_t hash, const double *values, int count) {
    for (int i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        hash = random_mix(hash ^ bits);
    }
    return hash;
}

static inline uint64_t random_next(Random *random) {
    return random_mix(random->state += 0x9e3779b97f4a7c15u);
}

/* Uniform in [0, 1). */
static inline double random_unit(Random *random) { return (double)(random_next(random) >> 11) * 0x1p-53; }

static inline double random_between(Random *random, double low, double high) {
    return low + (high - low) * random_unit(random);
}
