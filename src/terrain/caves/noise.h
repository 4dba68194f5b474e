/* Smooth noise at single points, with the same bits on every machine. */
#pragma once

#include <stdint.h>

#include "math/scalar.h"
#include "math/vec3.h"

static inline double noise_corner(uint32_t hash) {
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
    return (int32_t)((hash ^ hash >> 14) * 0x297a2d39u) * 0x1p-31;
}

/* In -1..1, with features about `size_m` wide. The lattice is turned, so that its planes are neither level
 * nor plumb. */
static inline double noise_at(Vec3 point, double size_m, uint64_t seed) {
    static const uint32_t PRIMES[3] = {0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du};
    const Vec3 p = vec3_scale(point, 1 / (3 * size_m));
    const double turned[3] = {2 * p.x + 2 * p.y - p.z, 2 * p.y + 2 * p.z - p.x, 2 * p.z + 2 * p.x - p.y};
    uint32_t hash = (uint32_t)seed;
    double within[3], edges[4];
    for (int axis = 0; axis < 3; axis++) {
        const double whole = floor(turned[axis]), t = turned[axis] - whole;
        hash += (uint32_t)(int64_t)whole * PRIMES[axis];
        within[axis] = t * t * (3 - 2 * t);
    }
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t first = hash + (i & 1) * PRIMES[1] + (i >> 1) * PRIMES[2];
        edges[i] = lerp(noise_corner(first), noise_corner(first + PRIMES[0]), within[0]);
    }
    return lerp(lerp(edges[0], edges[1], within[1]), lerp(edges[2], edges[3], within[1]), within[2]);
}
