/* A stretch of a packet's walk that lies on one light tile, and how its rows read that tile. For
 * trace_kernel.c only. */
#pragma once

#include "raycast/strip.h"

/* Over the far part of each level's range, its parent fades in. A level ends at twice the depth it starts. */
static const float FADE_FROM = 1.65f;
/* A row that covers many texels along the column averages several samples, about this far apart. */
static const float TEXELS_PER_TAP = 2.6f;
enum { MOST_TAPS = 6, TEXEL_BITS = 7 };

typedef struct {
    TileKey key; /* the tile that it wants */
    LightFind found;
    TileMap map;
    /* The segment ends when the middle column leaves the tile, or these depths. */
    float exit_reach, nearest_m, farthest_m;
    float fade_from_m, fade_to_m;
    float texels_per_reach;

    /* What the walk found. Scalars are for the middle column, or bound all of them. */
    float first_reach, last_reach, first_depth_m, last_depth_m;
    float visible_reach, low_row, high_row, rows;
    F32 bottom, top; /* the rows that it covers */
    F32 near, far;   /* the reaches that are in view */
} Segment;

/* Where a line start + reach * rate, over w, leaves the tile's own cells. */
INLINE float exit_along(TileTerm term, TileTerm w, float rate, float w_rate, float *speed) {
    *speed = rate * w.start - term.start * w_rate;
    const float edge = *speed > 0 ? TILE_APRON + TILE_CELLS : TILE_APRON;
    const float closing = rate - edge * w_rate;
    return closing * *speed > 0 ? (edge * w.start - term.start) / closing : INFINITY;
}

/* Chooses the tile for ground at this reach and depth along the packet's middle column. */
INLINE void segment_open(Segment *segment, const Strip *strip, float east, float north, float reach, float depth_m) {
    const Cast *cast = strip->cast;
    const CubePoint point = point_at(&cast->local, east, north, reach);
    const float level_0_from_m = (float)(cell_shrink(point) / cast->texel_per_depth);
    union {
        float value;
        int32_t bits;
    } ratio = {level_0_from_m / (depth_m > 1e-3f ? depth_m : 1e-3f)};
    const int wanted = (ratio.bits >> 23) - 126, level = clamp_int(wanted, 0, cast->finest_level);
    const float from_m = level_0_from_m / (float)(1 << level);
    const bool fading = level > 0 && depth_m >= from_m * FADE_FROM;
    segment->nearest_m = fading ? from_m * FADE_FROM : level == cast->finest_level ? -INFINITY : from_m;
    segment->farthest_m = level == 0 ? INFINITY : from_m * (fading ? 2 : FADE_FROM);
    segment->fade_from_m = fading ? from_m * FADE_FROM : INFINITY;
    segment->fade_to_m = 2 * from_m;

    segment->key = tile_at(point, level);
    segment->found = tile_cache_light(cast->tiles, segment->key, &strip->scratch->wishes);
    const TileMap map = tile_map(&cast->local, segment->key);
    const float w_rate = term_rate(map.w, east, north), w = map.w.start + reach * w_rate;
    float speed_x, speed_y;
    const float exit_x = exit_along(map.x, map.w, term_rate(map.x, east, north), w_rate, &speed_x);
    const float exit_y = exit_along(map.y, map.w, term_rate(map.y, east, north), w_rate, &speed_y);
    segment->exit_reach = exit_x < exit_y ? exit_x : exit_y;
    segment->texels_per_reach = sqrtf(speed_x * speed_x + speed_y * speed_y) / (w * w);
    segment->map = map;
}

/* One tile's part in a segment's colour. Its share runs linearly with reach. */
typedef struct {
    const LightTile *tile;
    TileMap map;
    float share, share_per_reach;
    int taps;
    float longest_reach; /* that one row's taps are spread over */
} Layer;

/* Bilinear, from a position with x in the low half and y in the high, each with TEXEL_BITS of fraction. The
 * result is (value - 128) * 255 * 255. */
INLINE I32 tap(const uint16_t *texels, I32 position) {
    const I32 offset = dot_halves((I32)((U16x2)position >> TEXEL_BITS), splat_i(2 * TILE_SIDE << 16 | 2));
    const I32 fractions = (I32)((U16x2)position << (8 - TEXEL_BITS));
    const I32 pair = dot_bytes(spread_third_byte(fractions) ^ 0x00ff00ff, gather(texels, offset));
    return dot_halves(pair, spread_first_byte(fractions) ^ 0xff);
}

INLINE I32 pack_position(F32 x, F32 y) { return (I32)((U32)to_int(x) + ((U32)to_int(y) << 16)); }

/* The apron is wide enough for any packet in an ordinary view. This keeps the others inside the tile. */
INLINE I32 confine(I32 position) {
    const uint32_t last = (TILE_SIDE - 2) << TEXEL_BITS;
    return min_halves(position, splat_i((int32_t)(last << 16 | last)));
}

INLINE void shade_rows(const Strip *strip, const Columns *columns, const Segment *segment, const Layer *layer, int taps, bool blocky) {
    const float unit = 1 << TEXEL_BITS, nudge = blocky ? unit / 2 : 0.5f;
    const TileMap *map = &layer->map;
    const F32 w_start = splat(map->w.start), w_rate = columns->east * map->w.per_east + columns->north * map->w.per_north;
    const F32 x_start = splat(map->x.start * unit), x_rate = (columns->east * map->x.per_east + columns->north * map->x.per_north) * unit;
    const F32 y_start = splat(map->y.start * unit), y_rate = (columns->east * map->y.per_east + columns->north * map->y.per_north) * unit;
    const F32 bottom = segment->bottom, top = segment->top, near = segment->near, far = segment->far;
    const F32 w = reciprocal(mad(near, w_rate, w_start)), per_tap = w * w * (1.f / (float)taps);
    const F32 x_step = (x_rate * w_start - x_start * w_rate) * per_tap, y_step = (y_rate * w_start - y_start * w_rate) * per_tap;
    const float scale = layer->tile->scale / (255 * 255 * (float)taps);
    const F32 share = splat(layer->share * scale), share_per_reach = splat(layer->share_per_reach * scale);
    const F32 longest = splat(layer->longest_reach / 2);
    const uint16_t *texels = layer->tile->texels;

    const int first = max_int((int)(segment->low_row + 0.5f), FIRST_ROW), last = min_int((int)(segment->high_row + 0.5f), strip->end_row - 1);
    const float *reaches = strip->scratch->reach + first * LANES;
    float *brightness = strip->scratch->brightness + first * LANES;
    F32 centre = splat((float)first);
    for (int row = first; row <= last; row++, reaches += LANES, brightness += LANES, centre += 1) {
        F32 reach = choose(less(top, centre), far, load(reaches));
        I32 step = {0};
        if (taps > 1) {
            const F32 half = min_f(max_f((reach - load(reaches - LANES)) * 0.5f, splat(0)), longest);
            const F32 from = min_f(max_f(reach - half, near), far), length = max_f(min_f(reach + half, far) - from, splat(0));
            reach = mad(length, splat(0.5f / (float)taps), from);
            step = pack_position(length * x_step, length * y_step);
        } else {
            reach = min_f(max_f(reach, near), far);
        }
        const F32 inverse = reciprocal(mad(reach, w_rate, w_start));
        I32 position = pack_position(mad(mad(reach, x_rate, x_start), inverse, splat(nudge)), mad(mad(reach, y_rate, y_start), inverse, splat(nudge)));
        I32 sum = splat_i(128 * 255 * 255 * taps);
        for (int i = 0; i < taps; i++) {
            sum += tap(texels, confine(blocky ? position & ~((0x10001 << TEXEL_BITS) - 0x10001) : position));
            position = (I32)((U32)position + (U32)step);
        }
        const F32 coverage = max_f(min_f(top, centre + 0.5f) - max_f(bottom, centre - 0.5f), splat(0));
        store(brightness, mad(to_float(sum), coverage * mad(reach, share_per_reach, share), load(brightness)));
    }
}

static void shade_layer(const Strip *strip, const Columns *columns, const Segment *segment, const LightTile *tile, float first_share, float last_share) {
    const Cast *cast = strip->cast;
    const int coarser = segment->key.level - tile->key.level;
    const float texels_per_reach = segment->texels_per_reach / (float)(1 << coarser);
    const float texels_per_row = segment->visible_reach * texels_per_reach / (segment->rows > 1 ? segment->rows : 1);
    if (cast->tile_borders) {
        const float tint = 0.6f + 0.2f * (float)(tile->key.level % 3) + 0.12f * (float)((tile->key.x ^ tile->key.y) & 1);
        first_share *= tint;
        last_share *= tint;
    }
    Layer layer = {tile, coarser ? tile_map(&cast->local, tile->key) : segment->map};
    layer.share_per_reach = (last_share - first_share) / (segment->last_reach - segment->first_reach);
    layer.share = first_share - segment->first_reach * layer.share_per_reach;
    layer.taps = min_int((int)(texels_per_row / TEXELS_PER_TAP) + 1, MOST_TAPS);
    layer.longest_reach = 2 * texels_per_row / texels_per_reach;
    if (cast->blocky) shade_rows(strip, columns, segment, &layer, 1, true);
    else if (layer.taps == 1) shade_rows(strip, columns, segment, &layer, 1, false);
    else if (layer.taps == 2) shade_rows(strip, columns, segment, &layer, 2, false);
    else shade_rows(strip, columns, segment, &layer, layer.taps, false);
}

INLINE float own_share(const Segment *segment, float depth_m) {
    const bool fading = segment->fade_from_m < INFINITY && segment->found.tile->key.level == segment->key.level;
    const float faded = fading ? (depth_m - segment->fade_from_m) / (segment->fade_to_m - segment->fade_from_m) : 0;
    return segment->found.opacity * (faded < 0 ? 1 : faded > 1 ? 0 : 1 - faded);
}

/* Adds the segment's ground to the rows that it covers, each by the share that it covers. That smooths the
 * silhouettes between segments. */
static void segment_shade(const Segment *segment, const Strip *strip, const Columns *columns) {
    const LightTile *tile = segment->found.tile;
    const float first = own_share(segment, segment->first_depth_m), last = own_share(segment, segment->last_depth_m);
    shade_layer(strip, columns, segment, tile, first, last);
    CastScratch *scratch = strip->scratch;
    if (first < 1 || last < 1)
        shade_layer(strip, columns, segment, tile_cache_light(strip->cast->tiles, tile_parent(tile->key), &scratch->wishes).tile, 1 - first, 1 - last);
    scratch->ground_pixels += segment->rows;
    if (tile->key.level == segment->key.level) scratch->sharp_pixels += segment->rows;
}
