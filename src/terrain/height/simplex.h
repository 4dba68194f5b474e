/* Smooth noise that fills space (Perlin's simplex noise). It has no preferred direction, so the sphere can
 * cut through it without showing the cube's grid. Exact; for kernel files only. */
#pragma once

#include "math/simd.h"

/* A point of the skewed lattice: its cell, and where in that. */
typedef struct {
    I32 cell[3];
    F32 within[3];
} SimplexPoint;

/* A point of space becomes one of the lattice by adding this times the sum of its coordinates to each. */
#define SIMPLEX_SKEW (1.0 / 3)

INLINE F32 simplex_corner(U32 hash, F32 x, F32 y, F32 z) {
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
    hash = (hash ^ hash >> 14) * 0x297a2d39u;
    const F32 slope =
        to_float((I32)hash) * x + to_float((I32)(hash << 9)) * y + to_float((I32)(hash << 18)) * z;
    const F32 near = max_f(0.5f - (x * x + y * y + z * z), splat(0)), squared = near * near;
    return slope * squared * near;
}

INLINE F32 where_one(Mask where) { return choose(where, splat(1), splat(0)); }

/* About -1..1, with a standard deviation near 0.3. */
INLINE F32 simplex(const SimplexPoint *point, uint32_t seed) {
    static const uint32_t PRIMES[3] = {0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du};
    const F32 *within = point->within, unskew = (within[0] + within[1] + within[2]) * (1.f / 6);
    const F32 x = within[0] - unskew, y = within[1] - unskew, z = within[2] - unskew;
    /* The way to the cell's far corner takes the axes in falling order of the point's offset along them. */
    const F32 xy = where_one(less(y, x)), yz = where_one(less(z, y)), xz = where_one(less(z, x));
    const F32 rank[3] = {xy + xz, 1 - xy + yz, 2 - xz - yz};
    const U32 first = (U32)point->cell[0] * PRIMES[0] + (U32)point->cell[1] * PRIMES[1] +
                      (U32)point->cell[2] * PRIMES[2] + seed;
    F32 sum = simplex_corner(first, x, y, z) +
              simplex_corner(first + (PRIMES[0] + PRIMES[1] + PRIMES[2]), x - 0.5f, y - 0.5f, z - 0.5f);
#pragma GCC unroll 2
    for (int corner = 1; corner <= 2; corner++) {
        U32 hash = first;
        F32 back[3];
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const Mask stepped = less(splat(2.5f - (float)corner), rank[axis]);
            hash += (U32)choose(stepped, (F32)splat_i((int32_t)PRIMES[axis]), splat(0));
            back[axis] = choose(stepped, splat((float)corner / 6 - 1), splat((float)corner / 6));
        }
        sum += simplex_corner(hash, x + back[0], y + back[1], z + back[2]);
    }
    return sum * (38 * 0x1p-31f);
}

/* For coordinates within a few hundred of the origin. */
INLINE F32 simplex_near(F32 x, F32 y, F32 z, uint32_t seed) {
    const F32 skew = (x + y + z) * (float)SIMPLEX_SKEW + 512, skewed[3] = {x + skew, y + skew, z + skew};
    SimplexPoint point;
    for (int axis = 0; axis < 3; axis++) {
        point.cell[axis] = to_int(skewed[axis]);
        point.within[axis] = skewed[axis] - to_float(point.cell[axis]);
    }
    return simplex(&point, seed);
}
