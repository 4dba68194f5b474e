#include "terrain/patch_kernel.h"

#include "base/number.h"
#include "base/simd.h"

/* The four-point rule, (-a + 9b + 9c - d) / 16. It keeps the old samples, and reads a line the same from
 * either end, so faces agree along their shared edges. */
INLINE I32 midpoint(I32 a, I32 b, I32 c, I32 d) { return b + (((c - b) * 8 + (b - a) + (c - d) + 8) >> 4); }

INLINE I32 load_sample(const void *base, int index, bool albedo) {
    return albedo ? load_u16((const Albedo *)base + index) : load_i((const Height *)base + index);
}

INLINE void store_sample(void *base, int index, I32 x, bool albedo) {
    if (albedo)
        store_u16((Albedo *)base + index, min_i(max_i(x, splat_i(0)), splat_i(UINT16_MAX)));
    else
        store_i((Height *)base + index, x);
}

/* Doubles LANES samples along a row. */
INLINE void widen(const void *from, int index, I32 out[2], bool albedo) {
    const I32 kept = load_sample(from, index, albedo);
    const I32 between = midpoint(load_sample(from, index - 1, albedo), kept,
                                 load_sample(from, index + 1, albedo), load_sample(from, index + 2, albedo));
    out[0] = SHUFFLE(kept, between, LANE_ZIP_LOW);
    out[1] = SHUFFLE(kept, between, LANE_ZIP_HIGH);
}

INLINE void upsample(const void *from, int from_pitch, void *to, int side, bool albedo) {
    I32 rows[4][PATCH_MAX_SIDE / LANES];
    const int vectors = side / LANES;
    for (int y = -1; y < side / 2 + 2; y++) {
        const I32 *a = rows[(y + 1) & 3], *b = rows[(y + 2) & 3], *c = rows[(y + 3) & 3];
        I32 *d = rows[y & 3];
        for (int i = 0; i < vectors; i += 2) widen(from, y * from_pitch + i * LANES / 2, d + i, albedo);
        if (y < 2) continue;
        for (int i = 0; i < vectors; i++) {
            const int index = 2 * (y - 2) * side + i * LANES;
            store_sample(to, index, b[i], albedo);
            store_sample(to, index + side, midpoint(a[i], b[i], c[i], d[i]), albedo);
        }
    }
}

static void upsample_heights(const Height *from, int from_pitch, Height *to, int side) {
    upsample(from, from_pitch, to, side, false);
}

static void upsample_albedo(const Albedo *from, int from_pitch, Albedo *to, int side) {
    upsample(from, from_pitch, to, side, true);
}

INLINE F32 grid_noise(GridRect rect, int x, int y, uint32_t salt) {
    const uint32_t seed = (uint32_t)(rect.level * CUBE_FACES + rect.face) * 0x632be5abu + salt;
    return noise((I32)((U32)lane_i() + (uint32_t)(rect.x + x)), (uint32_t)(rect.y + y), seed);
}

static void roughen(Height *row, GridRect rect, int y, const float *amplitude, float scale) {
    for (int x = 0; x < rect.width; x += LANES)
        store_i(row + x, load_i(row + x) + to_int(grid_noise(rect, x, y, 0) * load(amplitude + x) * scale));
}

INLINE void brighten(Albedo *at, F32 share) {
    const I32 old = load_u16(at);
    store_sample(at, 0, old + to_int(to_float(old) * share), true);
}

static void mottle(Albedo *albedo, GridRect rect, float contrast) {
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x += LANES)
            brighten(albedo + y * rect.width + x, grid_noise(rect, x, y, 0x5bd1e995u) * contrast);
}

/* Both shapes hold as much above the plain as below it, so they leave the mean height alone. `r2` is the
 * squared distance from the centre. */
INLINE F32 crater(F32 r2, float sharpness) {
    const F32 inward = max_f(1 - r2 * 0.25f, splat(0)), cubed = inward * inward * inward;
    const F32 worn = cubed * cubed * (r2 * 2 - 1) * 0.85f;
    const F32 fresh = min_f(r2 - 5.f / 7, cubed * (2.f / 7 / (0.75f * 0.75f * 0.75f)));
    return worn + (fresh - worn) * sharpness;
}

INLINE F32 boulder(F32 a, F32 b, F32 r2, const float lobes[2]) {
    const F32 dome = sqrt_f(max_f(1 - r2, splat(0)));
    /* Two tilted planes cut the dome into faces. */
    const F32 cut = min_f(0.8f + a * (lobes[0] * 3) + b * 0.3f, 0.85f - a * 0.35f + b * (lobes[1] * 3));
    return max_f(min_f(dome, cut), splat(0));
}

INLINE F32 tabulated(F32 r2, const float *profile) {
    const F32 at = min_f(sqrt_f(r2) * (PROFILE_STEPS / 2.f), splat(PROFILE_STEPS));
    const I32 step = to_int(at);
    I32 near, far;
    gather_pairs((const int32_t *)profile, step, &near, &far);
    return (F32)near + ((F32)far - (F32)near) * (at - to_float(step));
}

typedef struct {
    F32 a, b, r2;
} StampPoint;

INLINE StampPoint locate(const Stamp *stamp, int x, int y) {
    const F32 i = to_float(lane_i() + (x - stamp->x));
    const float j = (float)(y - stamp->y);
    const F32 scale = 1 / (i * stamp->w[1] + (stamp->w[0] + j * stamp->w[2]));
    const F32 a = (i * stamp->a[1] + (stamp->a[0] + j * stamp->a[2])) * scale;
    const F32 b = (i * stamp->b[1] + (stamp->b[0] + j * stamp->b[2])) * scale;
    const F32 aa = a * a, bb = b * b, r2 = aa + bb;
    /* Three and four lobes, which die away before the outer edge. */
    const F32 lobes = a * (aa - bb * 3) * stamp->lobes[0] + a * b * (aa - bb) * (stamp->lobes[1] * 3);
    const F32 inward = max_f(1 - r2 * 0.25f, splat(0));
    return (StampPoint){a, b, r2 + lobes * inward * inward};
}

typedef struct {
    int left, right, top, bottom; /* inclusive */
} Box;

INLINE Box stamp_box(const Stamp *stamp, int side) {
    return (Box){max_int(stamp->x - stamp->reach_x, 0) & -LANES, min_int(stamp->x + stamp->reach_x, side - 1),
                 max_int(stamp->y - stamp->reach_y, 0), min_int(stamp->y + stamp->reach_y, side - 1)};
}

INLINE void stamp_kind(Stamp stamp, StampKind kind, int sign, Height *heights, int side) {
    const Box box = stamp_box(&stamp, side);
    const float size = stamp.size * (float)sign;
    for (int x = box.left; x <= box.right; x += LANES)
        for (int y = box.top; y <= box.bottom; y++) {
            const StampPoint at = locate(&stamp, x, y);
            const F32 shape = kind == STAMP_CRATER    ? crater(at.r2, stamp.sharpness)
                              : kind == STAMP_BOULDER ? boulder(at.a, at.b, at.r2, stamp.lobes)
                                                      : tabulated(max_f(at.r2, splat(0)), stamp.profile);
            Height *to = heights + y * side + x;
            store_i(to, load_i(to) + to_int(shape * size));
        }
}

static void stamp_heights(const Stamp *stamp, int sign, Height *heights, int side) {
    switch (stamp->kind) {
    case STAMP_CRATER: stamp_kind(*stamp, STAMP_CRATER, sign, heights, side); break;
    case STAMP_BOULDER: stamp_kind(*stamp, STAMP_BOULDER, sign, heights, side); break;
    case STAMP_PROFILE: stamp_kind(*stamp, STAMP_PROFILE, sign, heights, side); break;
    }
}

static void stamp_albedo(const Stamp *stamp, float brightening, Albedo *albedo, int side) {
    const Box box = stamp_box(stamp, side);
    const float edge = stamp->kind == STAMP_BOULDER ? 1 : 0.25f;
    for (int x = box.left; x <= box.right; x += LANES)
        for (int y = box.top; y <= box.bottom; y++) {
            const F32 inward = max_f(1 - locate(stamp, x, y).r2 * edge, splat(0));
            brighten(albedo + y * side + x, inward * inward * brightening);
        }
}

const PatchKernels KERNEL(patch_kernels) = {upsample_heights, upsample_albedo, roughen,
                                            mottle,           stamp_heights,   stamp_albedo};
