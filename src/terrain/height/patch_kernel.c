/* Every number here is part of the ground that recordings hold: to change one, raise DETAIL_VERSION. Those
 * that are not derived in a comment were chosen by eye. */
#include "terrain/height/patch_kernel.h"

#include "math/scalar.h"
#include "terrain/height/regolith/stamp_point.h"
#include "terrain/height/relief/crater_shape.h"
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

/* Doubles fill two vectors to a float's one. */
typedef double F64 __attribute__((vector_size(4 * LANES)));
typedef uint64_t U64 __attribute__((vector_size(4 * LANES)));
typedef float HalfF32 __attribute__((vector_size(2 * LANES)));

/* The share of highland along one of its own rows, at the columns `u` of a patch. */
static void highland_row(const float *shares, const float *u, int count, float *to) {
    for (int i = 0; i < count; i += LANES) {
        const F32 x = clamp_f((load(u + i) + 1) * (TILE_CELLS / 2.f), 0, TILE_CELLS);
        const I32 column = to_int(x), index = column - column[0];
        const int32_t *window = (const int32_t *)shares + column[0];
        const F32 left = (F32)look_up(window, index), right = (F32)look_up(window + 1, index);
        store(to + i, left + (right - left) * (x - to_float(column)));
    }
}

/* A row of the matrix that turns space, so that no lattice plane lies along a face, and then skews it. */
static Vec3 lattice_axis(int axis, double scale) {
    static const Vec3 TURN[3] = {{0.36, 0.48, -0.8}, {-0.8, 0.6, 0}, {0.48, 0.64, 0.6}};
    return vec3_scale(
        vec3_add_scaled(TURN[axis], vec3_add(vec3_add(TURN[0], TURN[1]), TURN[2]), SIMPLEX_SKEW), scale);
}

/* 1 on a face's edge, and otherwise 0. */
INLINE F32 on_edge(I32 sample, int level) {
    const I32 beyond = sample - (int32_t)cube_cells(level);
    return 1 - min_f(min_f(abs_f(to_float(sample)), abs_f(to_float(beyond))), splat(1));
}

/* The noise's height at LANES samples of a row, in units of the slope. It is greatest at 20 degrees: what is
 * much steeper has slid, and is smooth again. Across a face's edge the grids differ, so on it the slope along
 * the edge counts twice. */
INLINE F32 slope_size(const Height *at, int pitch, int level, I32 x, int32_t y, float per_rise) {
    static const float SMOOTH_SLOPE = 0.75f;
    const F32 across = to_float(load_i(at + 1) - load_i(at - 1)),
              down = to_float(load_i(at + pitch) - load_i(at - pitch));
    const F32 column_edge = on_edge(x, level), row_edge = on_edge(splat_i(y), level);
    const F32 rise2 = across * across * (1 - column_edge) * (1 + row_edge) +
                      down * down * (1 - row_edge) * (1 + column_edge);
    const float cell = (float)cube_cell_m(level, 1), v = (float)y * cell - 1;
    const F32 u = to_float(x) * cell - 1;
    const F32 slope = sqrt_f(rise2) * per_rise * ((u * u + v * v) * (float)CELL_SHRINKING + 1);
    return slope * max_f(1 - slope * (1 / SMOOTH_SLOPE), splat(0));
}

static void weigh_slopes(const Height *from, int from_pitch, GridRect rect, SlopeRoughness roughness,
                         float *sizes) {
    const double cell = roughness.cell_m * HEIGHT_STEPS_PER_M;
    const float per_rise = (float)(1 / (4 * cell)), scale = (float)(roughness.share * cell);
    const int side = rect.width, level = rect.level - 1;
    for (int x = 0; x < side; x += 2 * LANES) {
        F32 before[2] = {0};
        for (int y = 0; y <= side; y += 2) {
            const Height *at = from + y / 2 * from_pitch + x / 2;
            const I32 column = lane_i() + (int32_t)((rect.x + x) / 2);
            const int32_t row = (int32_t)((rect.y + y) / 2);
            const F32 kept = slope_size(at, from_pitch, level, column, row, per_rise) * scale,
                      between =
                          (kept + slope_size(at + 1, from_pitch, level, column + 1, row, per_rise) * scale) *
                          0.5f;
            const F32 now[2] = {SHUFFLE(kept, between, LANE_ZIP_LOW), SHUFFLE(kept, between, LANE_ZIP_HIGH)};
            for (int half = 0; half < 2; half++) {
                const int index = y * side + x + half * LANES;
                if (y > 0) store(sizes + index - side, (before[half] + now[half]) * 0.5f);
                if (y < side) store(sizes + index, now[half]);
                before[half] = now[half];
            }
        }
    }
}

/* A row of a patch on its way to the noise. Each step is a loop of its own, since one long chain of dependent
 * operations would leave the processor idle. Pairs of vectors of doubles hold the even and the odd columns.
 */
typedef struct {
    F64 u[PATCH_MAX_SIDE / LANES][2], inverse_length[PATCH_MAX_SIDE / LANES][2];
    SimplexPoint points[PATCH_MAX_SIDE / LANES];
    int vectors;
} NoiseRow;

INLINE void invert_lengths(NoiseRow *row, double v) {
    for (int i = 0; i < row->vectors; i++) {
        F64 length2[2];
        union {
            HalfF32 halves[2];
            F32 whole;
        } rough;
#pragma GCC unroll 2
        for (int odd = 0; odd < 2; odd++) {
            length2[odd] = row->u[i][odd] * row->u[i][odd] + (v * v + 1);
            rough.halves[odd] = __builtin_convertvector(length2[odd], HalfF32);
        }
        rough.whole = 1 / sqrt_f(rough.whole);
#pragma GCC unroll 2
        for (int odd = 0; odd < 2; odd++) {
            /* One step of Newton's method doubles the digits of the float's 1 / sqrt. */
            const F64 inverse = __builtin_convertvector(rough.halves[odd], F64);
            row->inverse_length[i][odd] = inverse * (1.5 - 0.5 * length2[odd] * inverse * inverse);
        }
    }
}

/* `along` has the lattice's axis in terms of the face's. */
INLINE void project_row(NoiseRow *row, double v, int axis, Vec3 along) {
    /* Adding this to a double leaves its fraction in the lowest 20 bits, and its whole part above them. */
    static const double FIXED_POINT = 0x1.8p32;
    const uint64_t low_half = UINT32_MAX;
    for (int i = 0; i < row->vectors; i++) {
        const U64 even =
                      (U64)((row->u[i][0] * along.x + (v * along.y + along.z)) * row->inverse_length[i][0] +
                            FIXED_POINT),
                  odd = (U64)((row->u[i][1] * along.x + (v * along.y + along.z)) * row->inverse_length[i][1] +
                              FIXED_POINT);
        row->points[i].cell[axis] = (I32)((even >> 20 & low_half) | (odd << 12 & ~low_half));
        row->points[i].within[axis] = to_float((I32)((even & low_half) | odd << 32) & 0xfffff) * 0x1p-20f;
    }
}

static void roughen(const HeightPatch *patch, const Highlands *highlands, Roughness roughness,
                    const float *slope_sizes, Pool *pool) {
    static const double CELLS_PER_SIMPLEX = 2.5;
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
    NoiseRow row;
    row.vectors = rect.width / LANES;
    float columns[PATCH_MAX_SIDE], shares[2][PATCH_MAX_SIDE];
    for (int x = 0; x < rect.width; x++) {
        const double u = ((double)x + (double)rect.x) * cell - 1;
        row.u[x / LANES][x % 2][x % LANES / 2] = u;
        columns[x] = (float)u;
    }
    for (int y = 0, shares_row = -1; y < rect.height; y++) {
        pool_give_way(pool);
        const double v = cube_coordinate(rect.level, (double)(rect.y + y)),
                     down = clamp(cube_sample(0, v), 0, TILE_CELLS);
        for (int i = 0; (int)down != shares_row && i < 2; i++)
            highland_row(highlands->share[rect.face][(int)down + i], columns, rect.width, shares[i]);
        shares_row = (int)down;
        invert_lengths(&row, v);
        for (int axis = 0; axis < 3; axis++) project_row(&row, v, axis, axes[axis]);
        for (int x = 0; x < rect.width; x += LANES) {
            const F32 above = load(shares[0] + x), below = load(shares[1] + x);
            F32 size = (above + (below - above) * (float)(down - shares_row)) * (highland - mare) + mare;
            if (slope_sizes) size += load(slope_sizes + y * rect.width + x);
            const F32 noise = simplex(&row.points[x / LANES], (uint32_t)rect.level * 0x632be5abu);
            Height *to = patch->heights + y * rect.width + x;
            store_i(to, load_i(to) + to_int(noise * size));
        }
    }
}

INLINE F32 table_at(const float *table, F32 r) {
    const F32 at = clamp_f(r * (PROFILE_STEPS / 2.f), 0, PROFILE_STEPS);
    const I32 step = to_int(at);
    I32 near, far;
    gather_pairs((const int32_t *)table, step, &near, &far);
    return (F32)near + ((F32)far - (F32)near) * (at - to_float(step));
}

#define SLUMPING_RADII 1.5f

/* Walls slump in arcs that meet at cusps. The two octaves have 2.2 and 6.5 cells to a radius. */
INLINE F32 slump(F32 a, F32 b, F32 r, const CraterShape *shape) {
    const F32 own = splat(shape->seed), broad = simplex_near(a * 2.2f, b * 2.2f, own, 1),
              fine = simplex_near(a * 6.5f, b * 6.5f, own, 2);
    const F32 arcs = (0.26f - sqrt_f(broad * broad + 0.004f)) * 1.3f + fine * 0.25f;
    return arcs * shape->slumping * clamp_f((SLUMPING_RADII - r) * 1.6f, 0, 1.2f) * min_f(r * 3, splat(1));
}

/* Its sharp cross-section less its blurred one. */
INLINE F32 tabulated(F32 a, F32 b, const CraterShape *shape) {
    const F32 distance = sqrt_f(a * a + b * b + 1e-6f), inverse = 1 / distance, east = a * inverse,
              north = b * inverse;
    F32 cosine = east, sine = north, outline = splat(0), strength = splat(0);
    for (int k = 0; k < CRATER_HARMONICS; k++) {
        outline += cosine * shape->outline.cosines[k] + sine * shape->outline.sines[k];
        strength += cosine * shape->strength.cosines[k] + sine * shape->strength.sines[k];
        const F32 next = cosine * east - sine * north;
        sine = sine * east + cosine * north;
        cosine = next;
    }
    /* Nothing depends on the bearing at the centre, nor at the end of the stamp. */
    const F32 varying = clamp_f(min_f(distance * 2, (2 - distance) * 2), 0, 1);
    const F32 r = distance / (1 + outline * varying);
    const F32 shift = lowest_lane(r) < SLUMPING_RADII ? slump(a, b, r, shape) : splat(0);
    return (table_at(shape->sharp, r + shift) - table_at(shape->blurred, r)) * (1 + strength * varying);
}

static void stamp_profile(const Stamp *from, int sign, Height *heights, int side) {
    const Stamp stamp = *from;
    const StampBounds box = stamp_box(&stamp, side);
    const float size = stamp.size * (float)sign;
    for (int x = box.left; x <= box.right; x += LANES)
        for (int y = box.top; y <= box.bottom; y++) {
            const StampPoint at = locate(&stamp, x, y);
            if (lowest_lane(at.a * at.a + at.b * at.b) > 4) continue;
            Height *to = heights + y * side + x;
            store_i(to, load_i(to) + to_int(tabulated(at.a, at.b, stamp.shape) * size));
        }
}

const PatchKernels KERNEL(patch_kernels) = {upsample_heights, upsample_albedo, weigh_slopes, roughen,
                                            stamp_profile};
