#include "terrain/build/filter.h"

#include <stdlib.h>
#include <string.h>

#include "math/scalar.h"

enum {
    /* Interpolation carries a sample's change this many cells into the finer levels. */
    INFLUENCE_CELLS = 3,
    /* Albedo with this much data counts as full, so that small holes vanish from afar. */
    ALBEDO_NEARLY_FULL = 240,
};

static const float FAR = 1e30f;

typedef struct {
    float unit, low, high;
} ValueRange;

static ValueRange range_of(Layer layer) {
    const float limit = (float)PACK_MAX_HEIGHT_M * HEIGHT_STEPS_PER_M;
    return layer == LAYER_HEIGHTS ? (ValueRange){HEIGHT_STEPS_PER_M, -limit, limit}
                                  : (ValueRange){256, 0, 255 * 256};
}

/* NAN becomes the lowest value. */
static inline int32_t stored(float value, ValueRange range) {
    value = value > range.low ? value : range.low;
    return (int32_t)(value < range.high ? value : range.high);
}

void filter_draft(Layer layer, const float *values, PackTile *tile) {
    const ValueRange range = range_of(layer);
    for (int i = 0; i < PACK_TILE_SAMPLES; i++) tile->values[i] = stored(values[i] * range.unit, range);
    for (int i = 0; i < PACK_TILE_SAMPLES; i++) tile->cover[i] = isnan(values[i]) ? 0 : COVER_FULL;
}

/* The filter (-1, 0, 9, 16, 9, 0, -1) / 32, which keeps more contrast than an average and leaves cubics
 * alone. */
static inline float sharp(float far_before, float before, float middle, float after, float far_after) {
    return middle + (9 * (before + after - 2 * middle) - (far_before + far_after - 2 * middle)) / 32;
}

static void halve_values(const int32_t *fine, ValueRange range, int32_t *restrict coarse) {
    for (int y = 0; y < PACK_TILE_SIDE; y++) {
        const int32_t *in = fine + (2 * y + HALVE_REACH) * HALVE_SIDE;
        float row[HALVE_SIDE];
        for (int x = 0; x < HALVE_SIDE; x++)
            row[x] = sharp((float)in[x - 3 * HALVE_SIDE], (float)in[x - HALVE_SIDE], (float)in[x],
                           (float)in[x + HALVE_SIDE], (float)in[x + 3 * HALVE_SIDE]);
        for (int x = 0; x < PACK_TILE_SIDE; x++)
            coarse[y * PACK_TILE_SIDE + x] = stored(
                sharp(row[2 * x], row[2 * x + 2], row[2 * x + 3], row[2 * x + 4], row[2 * x + 6]), range);
    }
}

/* Near missing data, a sample is the mean of the data around it. For heights, neither data nor a hole may
 * vanish at a coarser level: the ground bends to meet the one, and shows in the other. */
static void halve_near_gap(const TileFilter *filter, Layer layer, int middle, int32_t *value,
                           uint8_t *cover) {
    int weight = 0;
    int64_t sum = 0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++) {
            const int at = middle + y * HALVE_SIDE + x,
                      share = (2 - abs(x)) * (2 - abs(y)) * filter->cover[at];
            weight += share;
            sum += (int64_t)share * filter->values[at];
        }
    *value = weight ? (int32_t)(sum / weight) : 0;
    *cover = (uint8_t)(weight / 16);
    if (layer == LAYER_HEIGHTS && weight > 0 && *cover == 0) *cover = 1;
    if (layer == LAYER_ALBEDO && *cover >= ALBEDO_NEARLY_FULL) *cover = COVER_FULL;
}

static void halve_cover(const TileFilter *filter, Layer layer, PackTile *tile) {
    memset(tile->cover, COVER_FULL, sizeof tile->cover);
    for (int y = 0; y < PACK_TILE_SIDE; y++) {
        uint8_t all[HALVE_SIDE], any[HALVE_SIDE] = {0};
        memset(all, COVER_FULL, sizeof all);
        for (const uint8_t *row = filter->cover + 2 * y * HALVE_SIDE, *end = row + 7 * HALVE_SIDE; row < end;
             row += HALVE_SIDE)
            for (int x = 0; x < HALVE_SIDE; x++) {
                all[x] &= row[x];
                any[x] |= row[x];
            }
        uint8_t whole_row = COVER_FULL;
        for (int x = 0; x < HALVE_SIDE; x++) whole_row &= all[x];
        for (int x = 0; x < PACK_TILE_SIDE && whole_row != COVER_FULL; x++) {
            const int at = y * PACK_TILE_SIDE + x, middle = 2 * x + HALVE_REACH;
            uint8_t common = COVER_FULL;
            for (int i = -HALVE_REACH; i <= HALVE_REACH; i++) common &= all[middle + i];
            if (!(any[middle - 1] | any[middle] | any[middle + 1]))
                tile->cover[at] = 0;
            else if (common != COVER_FULL)
                halve_near_gap(filter, layer, (2 * y + HALVE_REACH) * HALVE_SIDE + middle, &tile->values[at],
                               &tile->cover[at]);
        }
    }
}

void filter_halve(TileFilter *filter, Layer layer, const SheetLevel *finer, PackCache *cache, TileKey key,
                  PackTile *tile) {
    const GridRect own = pack_key_rect(key, 0);
    const GridRect fine = {key.face,   key.level + 1, 2 * own.x - HALVE_REACH, 2 * own.y - HALVE_REACH,
                           HALVE_SIDE, HALVE_SIDE};
    level_gather(finer, cache, fine, filter->values, filter->cover);
    halve_values(filter->values, range_of(layer), tile->values);
    halve_cover(filter, layer, tile);
}

static inline float lesser(float a, float b) { return a < b ? a : b; }

/* Lowers `row` to what can be reached from `from` by a step of `length`, `shift` samples sideways. */
static inline void step_from(float *restrict row, const float *restrict from, int shift, float length) {
    for (int x = max_int(0, -shift); x < min_int(BORDER_SIDE, BORDER_SIDE - shift); x++)
        row[x] = lesser(row[x], from[x + shift] + length);
}

/* Makes each sample the least, over all samples, of value + distance. Steps of a king and of a knight give
 * distances within 3%. */
static void spread(float *field) {
    static const float DIAGONAL = 1.41421356f, KNIGHT = 2.23606798f;
    for (int way = 1; way >= -1; way -= 2)
        for (int i = 0; i < BORDER_SIDE; i++) {
            float *row = field + (way > 0 ? i : BORDER_SIDE - 1 - i) * BORDER_SIDE;
            if (i > 0) step_from(row, row - way * BORDER_SIDE, 0, 1);
            for (int side = -1; side <= 1; side += 2) {
                if (i > 0) step_from(row, row - way * BORDER_SIDE, side, DIAGONAL);
                if (i > 0) step_from(row, row - way * BORDER_SIDE, 2 * side, KNIGHT);
                if (i > 1) step_from(row, row - 2 * way * BORDER_SIDE, side, KNIGHT);
            }
            float *at = way > 0 ? row : row + BORDER_SIDE - 1;
            float before = FAR;
            for (int x = 0; x < BORDER_SIDE; x++) at[x * way] = before = lesser(at[x * way], before + 1);
        }
}

/* Albedo fades in within the data. On coarser levels it keeps further in, so that it cannot leak. */
static uint8_t albedo_cover(double inside, bool finest) {
    return (uint8_t)clamp((inside - (finest ? 0 : 1)) * COVER_FULL / INFLUENCE_CELLS, 0, COVER_FULL);
}

/* Coarser levels replace the ground only where they cannot leak beyond the data. */
static uint8_t height_cover(double inside, uint8_t draft_cover) {
    return inside >= INFLUENCE_CELLS ? COVER_FULL : draft_cover ? COVER_EDGE : 0;
}

void filter_border(TileFilter *filter, const SheetInfo *info, const SheetLevel *drafts, PackCache *cache,
                   TileKey key, PackTile *tile) {
    level_gather(drafts, cache, pack_key_rect(key, BORDER_REACH), filter->values, filter->cover);
    for (int i = 0; i < BORDER_SAMPLES; i++) filter->inside[i] = filter->cover[i] == COVER_FULL ? FAR : 0;
    spread(filter->inside);
    for (int y = BORDER_REACH, out = 0; y < BORDER_REACH + PACK_TILE_SIDE; y++)
        for (int x = BORDER_REACH; x < BORDER_REACH + PACK_TILE_SIDE; x++, out++) {
            const int at = y * BORDER_SIDE + x;
            tile->values[out] = filter->values[at];
            tile->cover[out] = info->layer == LAYER_ALBEDO
                                   ? albedo_cover(filter->inside[at], key.level == info->level)
                                   : height_cover(filter->inside[at], filter->cover[at]);
        }
}
