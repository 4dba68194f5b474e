/* Where the samples of a patch lie on a stamp. Exact; for kernel files only. */
#pragma once

#include "math/scalar.h"
#include "math/simd.h"
#include "terrain/height/regolith/stamp.h"

typedef struct {
    F32 a, b, r2;
} StampPoint;

INLINE StampPoint locate_round(const Stamp *stamp, int x, int y) {
    const F32 i = to_float(lane_i() + (x - stamp->x));
    const float j = (float)(y - stamp->y);
    const F32 scale = 1 / (i * stamp->w[1] + (stamp->w[0] + j * stamp->w[2]));
    const F32 a = (i * stamp->a[1] + (stamp->a[0] + j * stamp->a[2])) * scale;
    const F32 b = (i * stamp->b[1] + (stamp->b[0] + j * stamp->b[2])) * scale;
    return (StampPoint){a, b, a * a + b * b};
}

/* The same, with the stamp's lobes in the distance. */
INLINE StampPoint locate(const Stamp *stamp, int x, int y) {
    const StampPoint at = locate_round(stamp, x, y);
    const F32 a = at.a, b = at.b, aa = a * a, bb = b * b, r2 = at.r2;
    /* Three and four lobes, which die away before the outer edge. They are r^3 cos 3t and r^4 sin 4t / 4,
     * written in a and b. */
    const F32 lobes = a * (aa - bb * 3) * stamp->lobes[0] + a * b * (aa - bb) * (stamp->lobes[1] * 3);
    const F32 inward = max_f(1 - r2 * 0.25f, splat(0));
    return (StampPoint){a, b, r2 + lobes * inward * inward};
}

typedef struct {
    int left, right, top, bottom; /* inclusive */
} StampBounds;

/* Vectors from `left` on, up to the one that holds `right`, lie within the patch. */
INLINE StampBounds stamp_box(const Stamp *stamp, int side) {
    const int left = max_int(stamp->x - stamp->reach_x, 0),
              right = min_int(stamp->x + stamp->reach_x, side - 1);
    return (StampBounds){min_int(left, side - ((right - left + LANES) & -LANES)), right,
                         max_int(stamp->y - stamp->reach_y, 0), min_int(stamp->y + stamp->reach_y, side - 1)};
}
