/* The march: heights along each guide column, a chunk of strides at a time, with the strides across the
 * vector's lanes.
 *
 * In a column's plane, ground of height h at an arc a from the eye, on a sphere of radius R, lies at
 *
 *     out = (R + h) sin a,    up = (h - eye height) - (R + h) (1 - cos a).
 *
 * The second form never subtracts two radii, so floats are enough. */
#include "render/cast/reflectance.h"
#include "render/cast/strip.h"

/* One more guide than the strip's own is sampled, for the last one's slope. */
enum { GUIDE_VECTORS = (STRIP_GUIDES + LANES) / LANES, GUIDE_SLOTS = GUIDE_VECTORS * LANES };
static const float FARTHEST_ROW = 1e6f;

/* Ground that is `out` from the eye and `up` above it has depth = out * depth_out + up * depth_up, and
 * appears in row (out * row_out + up * row_up) / depth. Row r's ray is A + r B in that plane (see
 * ColumnRays), and meets the ground G where the cross product G x (A + r B) is zero: r = (A x G) / (G x
 * B). B lies in the screen, so G x B is a multiple of the depth; `scale` below takes that multiple out. */
typedef struct {
    _Alignas(64) float east[GUIDE_SLOTS], north[GUIDE_SLOTS], depth_out[GUIDE_SLOTS], row_out[GUIDE_SLOTS],
        row_up[GUIDE_SLOTS];
    float horizon[GUIDE_SLOTS];
    ColumnSun sun[STRIP_GUIDES];
    float per_turn[STRIP_GUIDES];      /* 1 / the sine of the angle to the next guide, anticlockwise */
    float last_height_m[STRIP_GUIDES]; /* of the chunk before */
    float depth_up;
    int count;
} Guides;

/* The tile that the last chunk read, which the next most often reads too. */
typedef struct {
    const HeightTile *tile;
    int wanted_level;
    TileMap map;
} MarchTile;

static void set_up_guides(const ColumnStrip *strip, Guides *guides) {
    const Vec3 forward = strip->cast->forward;
    guides->count = (strip->columns + PACKET - 1) / PACKET * (PACKET / GUIDE_SPACING) + 1;
    guides->depth_up = (float)forward.z;
    for (int i = 0; i < GUIDE_SLOTS; i += LANES) {
        const ColumnRays c = strip_columns(strip, min_f(lane_f() + (float)i, splat((float)guides->count)) *
                                                      (float)GUIDE_SPACING);
        const F32 depth_out = c.east * (float)forward.x + c.north * (float)forward.y;
        const F32 scale = (depth_out * c.up_per_row - c.out_per_row * guides->depth_up) /
                          (c.up_per_row * c.up_per_row + c.out_per_row * c.out_per_row);
        store(guides->east + i, c.east);
        store(guides->north + i, c.north);
        store(guides->depth_out + i, depth_out);
        store(guides->row_out + i, -c.up * scale);
        store(guides->row_up + i, c.out * scale);
        store(guides->horizon + i, choose(less(lane_f() + (float)i, splat((float)guides->count)),
                                          splat(FIRST_ROW - 1), splat(2 * FARTHEST_ROW)));
    }
    const float *sun = strip->cast->params.sun, *east = guides->east, *north = guides->north;
    for (int g = 0; g < guides->count; g++) {
        const float turn = east[g] * north[g + 1] - north[g] * east[g + 1];
        guides->sun[g] =
            (ColumnSun){east[g] * sun[0] + north[g] * sun[1], sun[2], east[g] * sun[1] - north[g] * sun[0]};
        guides->per_turn[g] = turn / (turn * turn + 1e-14f);
        guides->last_height_m[g] = 0;
    }
}

/* Ground behind the camera goes far below or far above the screen, whichever way it lies. */
INLINE F32 project(F32 row_times_depth, F32 depth) {
    return clamp_f(row_times_depth / max_f(depth, splat(1e-4f)), -FARTHEST_ROW, FARTHEST_ROW);
}

typedef struct {
    float x, y;
} TilePoint;

/* Makes `source` the tile that holds the middle of a guide's chunk, and returns where that lies in it. */
INLINE TilePoint find_source(const ColumnStrip *strip, MarchTile *source, int level, float east, float north,
                             float reach) {
    for (bool found = false;; found = true) {
        const TileMap *map = &source->map;
        const float scale = 1 / (map->w.start + reach * term_rate(map->w, east, north));
        const TilePoint at = {(map->x.start + reach * term_rate(map->x, east, north)) * scale,
                              (map->y.start + reach * term_rate(map->y, east, north)) * scale};
        const float limit = TILE_CELLS / 2.f + 1, middle = TILE_SIDE / 2.f;
        if (found ||
            (source->wanted_level == level && fabsf(at.x - middle) < limit && fabsf(at.y - middle) < limit))
            return at;
        const Cast *cast = strip->cast;
        source->tile = tile_cache_heights(cast->tiles, tile_at(point_at(cast, east, north, reach), level),
                                          &strip->scratch->requests);
        source->map = tile_map(cast, source->tile->key);
        /* A stand-in covers other tiles' ground too, and those may be there. */
        source->wanted_level = source->tile->key.level;
    }
}

/* True if even the highest ground near the chunk stays under every guide's horizon. */
static bool is_hidden(const ColumnStrip *strip, const Guides *guides, MarchTile *source, int first) {
    const Cast *cast = strip->cast;
    const Strides *strides = cast->strides;
    const int middle = guides->count / 2, level = strides_level(strides, first);
    const float reach = strides->reach[first + STRIDE_CHUNK / 2];
    const TilePoint at =
        find_source(strip, source, level, guides->east[middle], guides->north[middle], reach);

    /* Near the vertical, a strip fans out wider than the stored peaks reach. */
    const int last = guides->count - 1;
    const float fan =
        fabsf(guides->east[0] - guides->east[last]) + fabsf(guides->north[0] - guides->north[last]);
    /* `fan * reach` is roughly the strip's width there, and the middle guide's peak covers PEAK_REACH
     * cells either side. */
    if (fan * reach > 2.5f * PEAK_REACH * (strides->reach[first + 1] - strides->reach[first])) return false;

    const Height peak = source->tile->peaks[clamp_int((int)at.y / PEAK_BLOCK, 0, PEAK_SIDE - 1)]
                                           [clamp_int((int)at.x / PEAK_BLOCK, 0, PEAK_SIDE - 1)];
    const double peak_m = (double)peak / HEIGHT_STEPS_PER_M;
    const float radius = (float)(cast->radius_m + peak_m), above = (float)(peak_m - cast->eye_height_m);
    F32 excess = splat(-1);
    for (int end = first; end <= first + STRIDE_CHUNK; end += STRIDE_CHUNK) {
        const float out = radius * strides->sine[end], up = above - radius * strides->versine[end];
        for (int i = 0; i < GUIDE_SLOTS; i += LANES) {
            const F32 row = project(load(guides->row_out + i) * out + load(guides->row_up + i) * up,
                                    load(guides->depth_out + i) * out + guides->depth_up * up);
            excess = max_f(excess, row - load(guides->horizon + i));
        }
    }
    return highest_lane(excess) < 0;
}

/* One guide's chunk of samples, on its way through the steps below. Taking all guides through each step
 * together lets their reads wait on memory at the same time. */
typedef struct {
    _Alignas(64) float across[STRIDE_CHUNK], down[STRIDE_CHUNK];
    uint32_t offset[STRIDE_CHUNK]; /* in bytes, of each one's 2x2 block */
    const char *heights;
} Samples;

enum { ROW_BYTES = TILE_SIDE * sizeof(Height) };

/* Samples stop just short of the last row and column, since each reads a 2x2 block. */
INLINE void locate_samples(const MarchTile *source, float east, float north, const float *reaches,
                           Samples *samples) {
    const TileMap copy = source->map, *map = &copy;
#pragma GCC unroll 4
    for (int i = 0; i < STRIDE_CHUNK; i += LANES) {
        const F32 reach = load(reaches + i),
                  scale = 1 / mad(reach, splat(term_rate(map->w, east, north)), splat(map->w.start));
        const F32 x = clamp_f(mad(reach, splat(term_rate(map->x, east, north)), splat(map->x.start)) * scale,
                              0, TILE_SIDE - 1.01f);
        const F32 y = clamp_f(mad(reach, splat(term_rate(map->y, east, north)), splat(map->y.start)) * scale,
                              0, TILE_SIDE - 1.01f);
        const I32 column = to_int(x), row = to_int(y);
        store_i(samples->offset + i, dot_halves(row, splat_i(ROW_BYTES)) + column * (int)sizeof(Height));
        store(samples->across + i, x - to_float(column));
        store(samples->down + i, y - to_float(row));
    }
    samples->heights = (const char *)source->tile->heights;
}

/* Neighbouring guides read much the same lines, so each prefetches every other sample: `turn` says which. */
INLINE void prefetch_samples(const Samples *samples, int turn) {
    const uint32_t *offsets = samples->offset + (turn & 1);
#pragma GCC unroll 8
    for (int i = 0; i < STRIDE_CHUNK; i += 2) __builtin_prefetch(samples->heights + offsets[i]);
}

/* Bilinear heights from sample `i` on, in metres above `datum`. */
INLINE F32 sampled_heights(const Samples *samples, int i, Height datum) {
    F32 rows[2];
#pragma GCC unroll 2
    for (int row = 0; row < 2; row++) {
        I32 left, right;
        load_eights(samples->heights + row * ROW_BYTES, samples->offset + i, &left, &right);
        rows[row] = mad(to_float(right - left), load(samples->across + i), to_float(left - datum));
    }
    return lerp_f(rows[0], rows[1], load(samples->down + i)) * (1.f / HEIGHT_STEPS_PER_M);
}

static void march_chunk(ColumnStrip *strip, Guides *guides, MarchTile *source, int first) {
    const Cast *cast = strip->cast;
    const Strides *strides = cast->strides;
    CastScratch *scratch = strip->scratch;
    const int level = strides_level(strides, first), slot = strip->marched, count = guides->count;
    Samples samples[STRIP_GUIDES + 1];
    for (int g = 0; g <= count; g++) {
        find_source(strip, source, level, guides->east[g], guides->north[g],
                    strides->reach[first + STRIDE_CHUNK / 2]);
        locate_samples(source, guides->east[g], guides->north[g], strides->reach + first, &samples[g]);
        prefetch_samples(&samples[g], g);
    }

    /* Heights are taken from a whole number near the eye's, so that none of their precision is lost. */
    const Height datum = (Height)(clamp(cast->eye_height_m, -1e5, 1e5) * HEIGHT_STEPS_PER_M);
    const double datum_m = (double)datum / HEIGHT_STEPS_PER_M;
    const float datum_radius = (float)(cast->radius_m + datum_m),
                datum_above = (float)(datum_m - cast->eye_height_m);
    /* Each guide's heights follow the last of its chunk before. Where that was of a finer level, with half
     * the stride, the step between the levels is no slope: the first stride takes the second's. */
    const bool same_level = first > 0 && strides_level(strides, first - 1) == level;
    _Alignas(64) float heights_m[STRIP_GUIDES + 1][LANES + STRIDE_CHUNK];
    for (int g = 0; g <= count; g++)
        for (int i = 0; i < STRIDE_CHUNK; i += LANES)
            store(heights_m[g] + LANES + i, sampled_heights(&samples[g], i, datum));
    for (int g = 0; g < count; g++) {
        float *own = heights_m[g] + LANES;
        own[-1] = same_level ? guides->last_height_m[g] : own[0] - (own[1] - own[0]) * (first > 0 ? 0.5f : 1);
        guides->last_height_m[g] = own[STRIDE_CHUNK - 1];
    }

    F32 highest[STRIP_GUIDES];
    for (int i = 0; i < STRIDE_CHUNK; i += LANES) {
        const F32 to = load(strides->reach + first + i), from = first + i > 0
                                                                    ? load(strides->reach + first + i - 1)
                                                                    : (lane_f() - 1) * strides->reach[1];
        store(scratch->stride_to + slot + i, to);
        store(scratch->stride_from + slot + i, from);
        const F32 sine = load(strides->sine + first + i), versine = load(strides->versine + first + i),
                  cosine = 1 - versine;
        /* d(arc) = d(reach) cos^2, and guides are the sine of the arc from the axis through the eye. */
        const F32 per_stride_m = 1 / ((to - from) * cosine * cosine * (float)cast->radius_m),
                  per_axis_m = 1 / (max_f(sine, (to - from) * cosine * cosine) * (float)cast->radius_m);
        for (int g = 0; g < count; g++) {
            const float *at = heights_m[g] + LANES + i;
            const F32 height = load(at), radius = height + datum_radius, out = radius * sine;
            const F32 up = mad(-radius, versine, height + datum_above);
            const F32 depth = mad(out, splat(guides->depth_out[g]), up * guides->depth_up);
            const F32 row = project(mad(out, splat(guides->row_out[g]), up * guides->row_up[g]), depth);
            store(scratch->guide_row[g] + slot + i, row);
            store(scratch->guide_depth_m[g] + slot + i, depth);
            highest[g] = i ? max_f(highest[g], row) : row;
            const GroundPoints points = {out,
                                         up,
                                         sine,
                                         cosine,
                                         (height - load(at - 1)) * per_stride_m,
                                         (load(heights_m[g + 1] + LANES + i) - height) * per_axis_m *
                                             guides->per_turn[g]};
            store(scratch->guide_gain[g] + slot + i, reflectance_gain(guides->sun[g], &points));
        }
    }
    for (int g = 0; g < count; g++) guides->horizon[g] = larger(guides->horizon[g], highest_lane(highest[g]));
    strip->marched += STRIDE_CHUNK;
}

static bool is_covered(const ColumnStrip *strip, const Guides *guides) {
    F32 lowest = splat(FARTHEST_ROW);
    for (int i = 0; i < GUIDE_SLOTS; i += LANES) lowest = min_f(lowest, load(guides->horizon + i));
    return lowest_lane(lowest) > (float)strip->end_row + GUIDE_SPACING;
}

void KERNEL(march)(ColumnStrip *strip) {
    Guides guides;
    set_up_guides(strip, &guides);
    MarchTile source = {.wanted_level = -1, .map.w.start = 1};
    strip->marched = 0;
    bool skipping = false;
    for (int first = 0; first < strip->cast->strides->count; first += STRIDE_CHUNK) {
        if (is_hidden(strip, &guides, &source, first)) {
            skipping = true;
            continue;
        }
        /* Ground that comes into view is drawn from the sample before it. */
        if (skipping) march_chunk(strip, &guides, &source, first - STRIDE_CHUNK);
        skipping = false;
        march_chunk(strip, &guides, &source, first);
        if (is_covered(strip, &guides)) return;
    }
}
