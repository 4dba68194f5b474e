#include "render/tiles/light_kernel.h"

#include "math/scalar.h"
#include "math/simd.h"
#include "planet/sun.h"

enum { MIDDLE = TILE_SIDE / 2, LINE_PAD = 2 * LANES, LINE_PITCH = SWEEP_SIDE + 2 * LINE_PAD };
static const float NO_GROUND_M = -1e9f;

INLINE F32 evaluate(const Quadratic *q, F32 i, float j) {
    return mad(mad(i, splat(q->cii), splat(q->ci + j * q->cij)), i, splat(q->c + j * (q->cj + j * q->cjj)));
}

/* The distance of LANES samples from the Sun's axis, less the tile's base. Working with changes from the
 * tile's middle keeps millimetres in a float. With base radius B, and c0 the middle's cosine, (B + h) c -
 * B c0 = h c + B (c^2 - c0^2) / (c + c0). */
INLINE F32 axis_distance(const LightJob *job, const Height *heights, int x, int y) {
    const F32 i = lane_f() + (float)(x - MIDDLE);
    const float j = (float)(y - MIDDLE);
    const F32 change2 = evaluate(&job->cosine_change, i, j) / evaluate(&job->length2, i, j);
    const F32 cosine = sqrt_f(max_f(change2 + job->cosine * job->cosine, splat(1e-12f)));
    const F32 height_m = to_float(load_i(heights) - job->base) * (1.f / HEIGHT_STEPS_PER_M);
    return mad(height_m, cosine, change2 * job->base_radius_m / (cosine + job->cosine));
}

/* (x, y) counts from the tile's first sample, and may lie in a neighbour. */
INLINE const Height *sample_at(const LightJob *job, int x, int y) {
    const int beyond_x = x < 0 ? -1 : x >= TILE_SIDE, beyond_y = y < 0 ? -1 : y >= TILE_SIDE;
    const HeightTile *tile = job->sources->heights[(beyond_x != 0) + 2 * (beyond_y != 0)];
    return tile->heights + (y - beyond_y * TILE_CELLS) * TILE_SIDE + x - beyond_x * TILE_CELLS;
}

/* Reads positions first..last of LANES lines, the lowest of which is `line`. */
static void read_lines(const LightJob *job, int line, int first, int last, float lines[LANES][LINE_PITCH]) {
    const LightSweep *sweep = &job->sweep;
    for (int position = first & -LANES; position <= last; position += LANES) {
        const int along = position + sweep->origin[!sweep->axis];
        const int x = sweep->axis ? along : line, y = sweep->axis ? line : along;
        const Height *heights = sample_at(job, x, y);
        I32 block[LANES];
        for (int row = 0; row < LANES; row++)
            block[row] = (I32)axis_distance(job, heights + row * TILE_SIDE, x, y + row);
        if (!sweep->axis) transpose(block);
        for (int row = 0; row < LANES; row++) store_i(lines[row] + LINE_PAD + position, block[row]);
    }
}

INLINE F32 between_rays(const float *rays, F32 back) { return lerp_f(load(rays), load(rays - 1), back); }

/* Finds the share of the Sun that the tile's part of a line sees, past the rays as they are. */
static void shadow_line(const LightJob *job, int step, const float *line, float *sunlit, LightTile *tile) {
    const LightSweep *sweep = &job->sweep;
    const double offset = sweep->drift * step, whole = floor(offset);
    const F32 back = splat((float)(offset - whole));
    const int position = sweep_first_position(sweep), ray = SWEEP_RAY_ZERO + position - (int)whole;
    const int index = sweep_line(sweep, step);
    for (int i = 0; i < TILE_SIDE; i += LANES) {
        const F32 edge = between_rays(job->edge_m + ray + i, back),
                  penumbra = between_rays(job->penumbra_m + ray + i, back);
        const F32 ground = load(line + position + i), smoothing = splat(job->smoothing_m);
        /* Two ramps from 0, lit, to -1, dark: down through the penumbra of what casts the edge, and
         * sharply under the upper limb's. The 0.2 is a bias toward the dark, chosen by eye. */
        const F32 far = (ground - edge - 0.2f * smoothing) * reciprocal(penumbra + smoothing);
        const F32 near =
            (ground - between_rays(job->umbra_m + ray + i, back)) * (1 / job->smoothing_m) - 0.2f;
        store(sunlit + i, clamp_f(1 + min_f(far, near), 0, 1));
        if (index % SHADOW_STEP) continue;
        for (int lane = 0; lane < LANES; lane += SHADOW_STEP) {
            const int across = index / SHADOW_STEP, along = (i + lane) / SHADOW_STEP;
            tile->shadows[sweep->axis ? across : along][sweep->axis ? along : across] =
                (Shadow){edge[lane], penumbra[lane]};
        }
    }
}

/* Raises the rays to the ground of a line, and carries them one step on. */
static void advance_rays(LightJob *job, int step, const float *line) {
    const double offset = job->sweep.drift * step;
    const int whole = (int)floor(offset);
    const F32 on = splat((float)(offset - whole));
    const float spread_m = (float)SUN_RADIUS_RAD * job->step_m;
    int first, last;
    sweep_rays(&job->sweep, step, &first, &last);
    last = min_int(last, SWEEP_SIDE - 2 - whole);
    for (int ray = max_int(first, -whole) & -LANES; ray <= last; ray += LANES) {
        const F32 near = load(line + ray + whole), far = load(line + ray + whole + 1);
        const F32 ground =
            choose(less(min_f(near, far), splat(NO_GROUND_M / 2)), splat(NO_GROUND_M), lerp_f(near, far, on));
        const int at = SWEEP_RAY_ZERO + ray;
        const F32 edge = load(job->edge_m + at);
        store(job->edge_m + at, max_f(edge, ground) + spread_m);
        store(job->penumbra_m + at,
              choose(less(edge, ground), splat(0), load(job->penumbra_m + at)) + 2 * spread_m);
        store(job->umbra_m + at, max_f(load(job->umbra_m + at), ground) - spread_m);
    }
}

static void write_lines(LightJob *job, int line, float sunlit[LANES][TILE_SIDE]) {
    for (int i = 0; i < TILE_SIDE; i += LANES) {
        I32 block[LANES];
        for (int row = 0; row < LANES; row++) block[row] = load_i(sunlit[row] + i);
        if (!job->sweep.axis) transpose(block);
        float *to = job->light + (job->sweep.axis ? line * TILE_SIDE + i : i * TILE_SIDE + line);
        for (int row = 0; row < LANES; row++) store_i(to + row * TILE_SIDE, block[row]);
    }
}

static void sweep_tile(LightJob *job, LightTile *tile) {
    const LightSweep *sweep = &job->sweep;
    _Alignas(64) float lines[LANES][LINE_PITCH], sunlit[LANES][TILE_SIDE];
    for (int row = 0; row < LANES; row++)
        for (int i = 0; i < LINE_PITCH; i += LANES) store(lines[row] + i, splat(NO_GROUND_M));
    for (int band = 0; band < SWEEP_SIDE; band += LANES) {
        pool_give_way(job->pool);
        const int lowest = min_int(sweep_line(sweep, band), sweep_line(sweep, band + LANES - 1));
        int first, last;
        sweep_rays(sweep, band, &first, &last);
        const int shift = (int)(sweep->drift * band);
        read_lines(job, lowest, max_int(first + shift - LANES - 2, 0),
                   min_int(last + shift + LANES + 2, SWEEP_SIDE - 1), lines);
        for (int step = band; step < band + LANES; step++) {
            const int row = sweep_line(sweep, step) - lowest;
            if (band >= LIGHT_REACH) shadow_line(job, step, lines[row] + LINE_PAD, sunlit[row], tile);
            advance_rays(job, step, lines[row] + LINE_PAD);
        }
        if (band >= LIGHT_REACH) write_lines(job, lowest, sunlit);
    }
}

/* LANES points of the face, and the reciprocal of their distance from the centre. */
typedef struct {
    F32 u, v, length2, inverse_length;
} FacePoints;

INLINE FacePoints face_points(const LightJob *job, int x, int y) {
    const F32 u = mad(lane_f() + (float)(x - MIDDLE), splat(job->cell), splat(job->u));
    const float v = job->v + (float)(y - MIDDLE) * job->cell;
    const F32 length2 = mad(u, u, splat(1 + v * v));
    return (FacePoints){u, splat(v), length2, inverse_sqrt(length2)};
}

INLINE F32 along(const float direction[3], F32 u, F32 v, F32 normal) {
    return mad(u, splat(direction[0]), mad(v, splat(direction[1]), normal * direction[2]));
}

static void terminator(LightJob *job, LightTile *tile) {
    for (int y = 0; y < TILE_SIDE; y++)
        for (int x = 0; x < TILE_SIDE; x += LANES) {
            const FacePoints at = face_points(job, x, y);
            const F32 elevation = along(job->sun, at.u, at.v, splat(1)) * at.inverse_length;
            /* Night falls from 0.6 degrees of elevation to -1.7: chosen by eye, as relief blurs the
             * terminator. */
            store(job->light + y * TILE_SIDE + x, clamp_f(elevation * 25 + 0.75f, 0, 1));
            if (y % SHADOW_STEP) continue;
            const Height *heights = job->sources->heights[0]->heights + y * TILE_SIDE + x;
            const F32 radius = to_float(load_i(heights) - job->base) * (1.f / HEIGHT_STEPS_PER_M) +
                               job->base_radius_m * (1 - job->cosine);
            const F32 shadow = choose(less(elevation, splat(0)), radius, axis_distance(job, heights, x, y));
            for (int lane = 0; lane < LANES; lane += SHADOW_STEP)
                tile->shadows[y / SHADOW_STEP][(x + lane) / SHADOW_STEP] = (Shadow){shadow[lane], 0};
        }
}

/* The change of height per cell. The outer terms undo most of the blur of a plain central difference. Any
 * weights a and b with 2a + 4b = 1 are exact on a slope. */
INLINE F32 derivative(const Height *at, int step) {
    return mad(to_float(load_i(at + step) - load_i(at - step)), splat(0.75f),
               to_float(load_i(at + 2 * step) - load_i(at - 2 * step)) * -0.125f);
}

INLINE F32 illumination(const LightJob *job, const Height *heights, int x, int y) {
    const FacePoints at = face_points(job, x, y);
    /* The ground is r(u, v) p / |p| with p = (u, v, 1). Its normal is p / |p| less the gradient of the
     * height, which is (rise_u, rise_v, -u rise_u - v rise_v) along the face's axes, as that is square to
     * p. */
    const F32 scale = at.length2 * at.inverse_length * job->slope_per_step;
    const F32 rise_u = derivative(heights, 1) * scale, rise_v = derivative(heights, TILE_SIDE) * scale;
    const F32 u = at.u * at.inverse_length - rise_u, v = at.v * at.inverse_length - rise_v;
    const F32 normal = mad(at.u, rise_u, mad(at.v, rise_v, at.inverse_length));
    const F32 unit = inverse_sqrt(mad(u, u, mad(v, v, normal * normal)));

    const float down = (float)(y % AMBIENT_STEP) / AMBIENT_STEP;
    const float *above = job->ambient[y / AMBIENT_STEP] + x / AMBIENT_STEP, *below = above + AMBIENT_SIDE;
    const float left = above[0] + (below[0] - above[0]) * down,
                right = above[1] + (below[1] - above[1]) * down;
    const F32 ambient =
        mad(lane_f() + (float)(x % AMBIENT_STEP), splat((right - left) / AMBIENT_STEP), splat(left));
    /* Chosen by eye. On level ground, where the fill's cosine is 0.37, it comes to 1. */
    const F32 filled = mad(max_f(along(job->fill, u, v, normal) * unit, splat(0)), splat(2.3f), splat(0.15f));
    const F32 sunlit =
        max_f(along(job->sun, u, v, normal) * unit, splat(0)) * load(job->light + y * TILE_SIDE + x);
    return mad(ambient, filled, sunlit);
}

/* Turns `light` into brightness, and returns the greatest. The outermost samples have no slope, and are
 * never drawn. */
static float brighten(LightJob *job) {
    enum { BORDER = 3 };
    const HeightTile *tile = job->sources->heights[0];
    F32 greatest = splat(1e-3f);
    for (int y = 0; y < TILE_SIDE; y++, pool_give_way(job->pool))
        for (int x = 0; x < TILE_SIDE; x += LANES) {
            const int index = y * TILE_SIDE + x;
            F32 value = job->shading == SHADING_NORMALS
                            ? splat(170)
                            : to_float(load_u16(tile->albedo + index)) * (1.f / 256);
            if (job->shading != SHADING_ALBEDO) {
                const int inner = clamp_int(y, BORDER, TILE_SIDE - 1 - BORDER) * TILE_SIDE + x;
                const F32 light = illumination(job, tile->heights + inner, x, y) + 1e-9f;
                value *= light * inverse_sqrt(light);
            }
            store(job->light + index, value);
            const F32 from_middle = abs_f(lane_f() + ((float)x - MIDDLE + 0.5f));
            greatest = max_f(greatest, choose(less(from_middle, splat(MIDDLE - 2)), value, greatest));
        }
    return highest_lane(greatest);
}

static void shade(LightJob *job, LightTile *tile) {
    /* A dark tile spends its 256 levels on the dark. */
    const float greatest = brighten(job);
    tile->scale = job->shading == SHADING_ALBEDO ? 1 : greatest / 255;
    const F32 to_byte = splat(1 / tile->scale);
    for (int band = 0; band < TEXEL_BANDS; band++)
        for (int x = 0; x < TILE_SIDE; x += LANES) {
            U32 words[2] = {0};
#pragma GCC unroll 6
            for (int i = 0; i < TEXEL_BAND_BYTES; i++) {
                const float *light =
                    job->light + min_int(band * TEXEL_BAND_ROWS + i, TILE_SIDE - 1) * TILE_SIDE + x;
                const I32 byte = to_int(min_f(mad(load(light), to_byte, splat(0.5f)), splat(255))) ^ 128;
                words[i / 4] |= (U32)byte << 8 * (i % 4);
            }
            for (int lane = 0; lane < LANES; lane++)
                memcpy(tile->texels[band][x + lane],
                       &(uint64_t){words[0][lane] | (uint64_t)words[1][lane] << 32}, TEXEL_BAND_BYTES);
        }
}

const LightKernels KERNEL(light_kernels) = {sweep_tile, terminator, shade};
