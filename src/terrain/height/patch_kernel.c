/* Every number here is part of the ground that recordings hold: to change one, raise DETAIL_VERSION. Those
 * that are not derived in a comment were chosen by eye. */
#include "terrain/height/patch_kernel.h"

#include "math/scalar.h"
#include "terrain/height/simplex.h"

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

typedef double F64 __attribute__((vector_size(8 * LANES)));

/* The share of highland at LANES samples along a row. */
INLINE F32 highland_share(const Highlands *highlands, int face, F32 u, double v) {
    const double y = clamp(cube_sample(0, v), 0, TILE_CELLS);
    const F32 x = clamp_f((u + 1) * (TILE_CELLS / 2.f), 0, TILE_CELLS);
    const I32 column = to_int(x), index = column - column[0];
    F32 rows[2];
    for (int i = 0; i < 2; i++) {
        const int32_t *window = (const int32_t *)highlands->share[face][(int)y + i] + column[0];
        const F32 left = (F32)look_up(window, index), right = (F32)look_up(window + 1, index);
        rows[i] = left + (right - left) * (x - to_float(column));
    }
    return rows[0] + (rows[1] - rows[0]) * (float)(y - (int)y);
}

/* A row of the matrix that turns space, so that no lattice plane lies along a face, and then skews it. */
static Vec3 lattice_axis(int axis, double scale) {
    static const Vec3 TURN[3] = {{0.36, 0.48, -0.8}, {-0.8, 0.6, 0}, {0.48, 0.64, 0.6}};
    return vec3_scale(
        vec3_add_scaled(TURN[axis], vec3_add(vec3_add(TURN[0], TURN[1]), TURN[2]), SIMPLEX_SKEW), scale);
}

static void roughen(const HeightPatch *patch, const Highlands *highlands, Roughness roughness) {
    /* Adding this to a double leaves its fraction in the lowest 20 bits, and its whole part above them. */
    static const double FIXED_POINT = 0x1.8p32, CELLS_PER_SIMPLEX = 2.5;
    const GridRect rect = patch->rect;
    const CubeFace *face = &CUBE_FACE[rect.face];
    const double cell = cube_cell_m(rect.level, 1);
    Vec3 axes[3];
    for (int axis = 0; axis < 3; axis++) {
        const Vec3 along = lattice_axis(axis, 1 / (CELLS_PER_SIMPLEX * cell));
        axes[axis] = (Vec3){vec3_dot(along, face->u_axis), vec3_dot(along, face->v_axis),
                            vec3_dot(along, face->normal)};
    }
    const float mare = (float)(roughness.mare_m * HEIGHT_STEPS_PER_M),
                highland = (float)(roughness.highland_m * HEIGHT_STEPS_PER_M);
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x += LANES) {
            const double v = cube_coordinate(rect.level, (double)(rect.y + y));
            const F64 u = (__builtin_convertvector(lane_i() + x, F64) + (double)rect.x) * cell - 1,
                      length2 = u * u + (v * v + 1);
            F64 inverse = __builtin_convertvector(1 / sqrt_f(__builtin_convertvector(length2, F32)), F64);
            /* One step of Newton's method doubles the digits of the float's 1 / sqrt. */
            inverse *= 1.5 - 0.5 * length2 * inverse * inverse;
            SimplexPoint point;
#pragma GCC unroll 3
            for (int axis = 0; axis < 3; axis++) {
                const union {
                    F64 value;
                    I32 words[2];
                } at = {(u * axes[axis].x + (v * axes[axis].y + axes[axis].z)) * inverse + FIXED_POINT};
                const U32 low = (U32)SHUFFLE(at.words[0], at.words[1], LANE_EVEN),
                          high = (U32)SHUFFLE(at.words[0], at.words[1], LANE_ODD);
                point.cell[axis] = (I32)(high << 12 | low >> 20);
                point.within[axis] = to_float((I32)(low & 0xfffff)) * 0x1p-20f;
            }
            const F32 size =
                highland_share(highlands, rect.face, __builtin_convertvector(u, F32), v) * (highland - mare) +
                mare;
            Height *to = patch->heights + y * rect.width + x;
            store_i(to, load_i(to) + to_int(simplex(&point, (uint32_t)rect.level * 0x632be5abu) * size));
        }
}

INLINE void brighten(Albedo *at, F32 share) {
    const I32 old = load_u16(at);
    store_sample(at, 0, old + to_int(to_float(old) * share), true);
}

static void mottle(Albedo *albedo, GridRect rect, float contrast) {
    const uint32_t seed = (uint32_t)(rect.level * CUBE_FACES + rect.face) * 0x632be5abu;
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x += LANES)
            brighten(albedo + y * rect.width + x,
                     noise((I32)((U32)lane_i() + (uint32_t)(rect.x + x)), (uint32_t)(rect.y + y), seed) *
                         contrast);
}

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

/* Walls slump, so noise moves the profile in and out, and varies its height. */
INLINE F32 tabulated(F32 a, F32 b, F32 r2, const Stamp *stamp) {
    /* The crater's own slice of the noise. Its two octaves have 1.6 and 5.5 cells to a radius. */
    const F32 own = splat(stamp->lobes[0] * 999), r = sqrt_f(max_f(r2, splat(0)));
    const F32 broad = simplex_near(a * 1.6f, b * 1.6f, own, 1),
              fine = simplex_near(a * 5.5f, b * 5.5f, own, 2);
    const F32 ragged = clamp_f(2 - r, 0, 1) * stamp->sharpness;
    const F32 shift = (broad * 0.045f + fine * 0.018f) * (2.4f - min_f(r, splat(1)) * 1.7f) * ragged;
    const F32 at = clamp_f((r + shift) * (PROFILE_STEPS / 2.f), 0, PROFILE_STEPS);
    const I32 step = to_int(at);
    I32 near, far;
    gather_pairs((const int32_t *)stamp->profile, step, &near, &far);
    const F32 height = (F32)near + ((F32)far - (F32)near) * (at - to_float(step));
    return height + max_f(height, splat(0)) * (broad * 0.3f + fine * 0.16f) * ragged;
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
    /* Three and four lobes, which die away before the outer edge. They are r^3 cos 3t and r^4 sin 4t / 4,
     * written in a and b. */
    const F32 lobes = a * (aa - bb * 3) * stamp->lobes[0] + a * b * (aa - bb) * (stamp->lobes[1] * 3);
    const F32 inward = max_f(1 - r2 * 0.25f, splat(0));
    return (StampPoint){a, b, r2 + lobes * inward * inward};
}

typedef struct {
    int left, right, top, bottom; /* inclusive */
} StampBounds;

INLINE StampBounds stamp_box(const Stamp *stamp, int side) {
    return (StampBounds){max_int(stamp->x - stamp->reach_x, 0) & -LANES,
                         min_int(stamp->x + stamp->reach_x, side - 1), max_int(stamp->y - stamp->reach_y, 0),
                         min_int(stamp->y + stamp->reach_y, side - 1)};
}

INLINE void stamp_kind(Stamp stamp, StampKind kind, int sign, Height *heights, int side) {
    const StampBounds box = stamp_box(&stamp, side);
    const float size = stamp.size * (float)sign;
    for (int x = box.left; x <= box.right; x += LANES)
        for (int y = box.top; y <= box.bottom; y++) {
            const StampPoint at = locate(&stamp, x, y);
            const F32 shape = kind == STAMP_CRATER    ? crater(at.r2, stamp.sharpness)
                              : kind == STAMP_BOULDER ? boulder(at.a, at.b, at.r2, stamp.lobes)
                                                      : tabulated(at.a, at.b, at.r2, &stamp);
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
    const StampBounds box = stamp_box(stamp, side);
    const float edge = stamp->kind == STAMP_BOULDER ? 1 : 0.25f;
    for (int x = box.left; x <= box.right; x += LANES)
        for (int y = box.top; y <= box.bottom; y++) {
            const F32 inward = max_f(1 - locate(stamp, x, y).r2 * edge, splat(0));
            brighten(albedo + y * side + x, inward * inward * brightening);
        }
}

const PatchKernels KERNEL(patch_kernels) = {upsample_heights, upsample_albedo, roughen,
                                            mottle,           stamp_heights,   stamp_albedo};
