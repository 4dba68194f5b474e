/* Every number here is part of the ground that recordings hold: to change one, raise DETAIL_VERSION. Those
 * that are not derived in a comment were chosen by eye. */
#include "terrain/height/regolith/shape_kernel.h"

#include "terrain/height/regolith/stamp_point.h"

/* The lesser of two, with the crease between them rounded over `width`, so that it does not alias. The
 * parabola meets both with their own slopes, where they are `width` apart. */
INLINE F32 soft_min(F32 a, F32 b, float width) {
    const F32 overlap = max_f(width - abs_f(a - b), splat(0));
    return min_f(a, b) - overlap * overlap * (0.25f / width);
}

/* Both shapes hold as much above the plain as below it, so they leave the mean height alone. `r2` is the
 * squared distance from the centre. With s = 1 - r2 / 4, which ends at two radii, area goes as ds. The
 * worn shape is s^6 (7 - 8 s), whose integral over 0..1 is zero; 0.85 makes it about one unit from floor
 * to rim. The fresh one is a parabolic bowl, 0.7 deep, that meets ejecta of 0.69 s^3 at the rim, where
 * both are near 0.3. */
INLINE F32 crater(F32 r2, float sharpness) {
    const F32 inward = max_f(1 - r2 * 0.25f, splat(0)), cubed = inward * inward * inward;
    const F32 worn = cubed * cubed * (r2 * 2 - 1) * 0.85f;
    const F32 fresh = soft_min(r2 - 0.7f, cubed * 0.69f, 0.36f);
    return worn + (fresh - worn) * sharpness;
}

/* A steep dome, cut by two planes near height 1, and rounded into the ground at its foot. */
INLINE F32 boulder(F32 a, F32 b, F32 r2, const float lobes[2]) {
    /* Two tilted planes cut a dome into faces. */
    const F32 cut =
        soft_min(0.9f + a * (lobes[0] * 3) + b * 0.35f, 0.95f - a * 0.4f + b * (lobes[1] * 3), 0.15f);
    return -soft_min(-soft_min((1 - r2) * 2.6f, max_f(cut, splat(0.3f)), 0.4f), splat(0), 0.4f);
}

INLINE void stamp_kind(Stamp stamp, StampKind kind, int sign, Height *heights, int side) {
    const StampBounds box = stamp_box(&stamp, side);
    const float size = stamp.size * (float)sign;
    for (int x = box.left; x <= box.right; x += LANES)
        for (int y = box.top; y <= box.bottom; y++) {
            const StampPoint at = locate(&stamp, x, y);
            const F32 shape = kind == STAMP_CRATER ? crater(at.r2, stamp.sharpness)
                                                   : boulder(at.a, at.b, at.r2, stamp.lobes);
            Height *to = heights + y * side + x;
            store_i(to, load_i(to) + to_int(shape * size));
        }
}

void KERNEL(stamp_shape)(const Stamp *stamp, int sign, Height *heights, int side) {
    if (stamp->kind == STAMP_CRATER)
        stamp_kind(*stamp, STAMP_CRATER, sign, heights, side);
    else
        stamp_kind(*stamp, STAMP_BOULDER, sign, heights, side);
}
