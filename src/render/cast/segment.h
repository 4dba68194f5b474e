/* A stretch of a packet's walk that lies on one light tile, and how its rows read that tile. For
 * trace_kernel.c only. */
#pragma once

#include "render/cast/taps.h"

/* A level serves from one footprint to twice that. Over the last part of the range, its parent fades in. A
 * longer fade hides the change better, but doubles the reads over more of the picture. */
static const float FADE_FROM = 1.72f;
/* A row that covers many texels along the column averages a few taps, at most this far apart. Where they
 * would not be enough, it reads a coarser level. */
static const float TEXELS_PER_TAP = 2.6f;
enum { MOST_TAPS = 3 };
/* Rows that a segment covers whole have a quicker loop, which is worth entering for this many. */
enum { FEWEST_WHOLE_ROWS = 20 };

typedef struct {
    int first_slot;
    TileKey key; /* the tile that it wants */
    /* The segment ends when the middle column leaves the tile, or these depths. */
    float exit_reach, nearest_m, farthest_m;
    float from_m; /* where its level starts */
    float texels_per_reach;

    /* What the walk found. Scalars are for the middle column. */
    float first_reach, last_reach, first_depth_m, last_depth_m;
    float visible_reach, rows;
    F32 bottom[PARTS], top[PARTS]; /* the rows that it covers */
    F32 near[PARTS], far[PARTS];   /* the reaches that are in view */
} Segment;

/* A coordinate that is start + reach * rate. */
typedef struct {
    double start, rate;
} CourseTerm;

/* A column crosses a face of the cube in a line, (u / w, v / w). */
typedef struct {
    float east, north;
    int face;
    CourseTerm u, v, w;
    double u_speed, v_speed; /* the derivatives by reach, times w^2 */
    float speed;
} Course;

INLINE CourseTerm course_term(Vec3 axis, float east, float north) {
    return (CourseTerm){axis.z, east * axis.x + north * axis.y};
}

INLINE double term_at(CourseTerm term, float reach) { return term.start + reach * term.rate; }

INLINE Course course_over(const Cast *cast, int face, float east, float north) {
    const CubeFace *axes = &cast->faces[face];
    const CourseTerm u = course_term(axes->u_axis, east, north), v = course_term(axes->v_axis, east, north),
                     w = course_term(axes->normal, east, north);
    const double u_speed = u.rate * w.start - u.start * w.rate, v_speed = v.rate * w.start - v.start * w.rate;
    return (Course){
        east, north, face, u, v, w, u_speed, v_speed, (float)sqrt(u_speed * u_speed + v_speed * v_speed)};
}

/* Moves the course to another face, if the point lies there. */
INLINE CubePoint course_point(Course *course, const Cast *cast, float reach) {
    const double u = term_at(course->u, reach), v = term_at(course->v, reach), w = term_at(course->w, reach);
    if (fabs(u) < w && fabs(v) < w) return (CubePoint){course->face, u / w, v / w};
    const CubePoint point = point_at(cast, course->east, course->north, reach);
    *course = course_over(cast, point.face, course->east, course->north);
    return point;
}

/* The reach where a coordinate leaves the tile with that index: term = edge * w. */
INLINE float exit_along(CourseTerm term, CourseTerm w, double speed, int32_t index, double tile_width) {
    const double edge = (index + (speed > 0)) * tile_width - 1, closing = term.rate - edge * w.rate;
    return closing * speed > 0 ? (float)(edge * w.start - term.start) / (float)closing : INFINITY;
}

/* Chooses the tile for ground at this reach and depth along the packet's middle column. */
INLINE void segment_open(Segment *segment, const Cast *cast, Course *course, float reach, float depth_m) {
    const CubePoint point = course_point(course, cast, reach);
    const float shrink = cell_shrink(point), unshrunk_m = (float)(1 / cast->texel_per_depth);
    const int level =
        clamp_int(binary_exponent(shrink * (unshrunk_m / larger(depth_m, 1e-3f))) + 1, 0, cast->finest_level);
    const float fraction = power_of_two(-level), from_m = shrink * unshrunk_m * fraction;
    const bool fading = level > 0 && depth_m >= from_m * FADE_FROM;
    segment->nearest_m = fading ? from_m * FADE_FROM : level == cast->finest_level ? -INFINITY : from_m;
    segment->farthest_m = level == 0 ? INFINITY : from_m * (fading ? 2 : FADE_FROM);
    segment->from_m = from_m;

    const TileKey key = segment->key = tile_at(point, level);
    segment->exit_reach = smaller(exit_along(course->u, course->w, course->u_speed, key.x, 2 * fraction),
                                  exit_along(course->v, course->w, course->v_speed, key.y, 2 * fraction));
    const float w = (float)term_at(course->w, reach);
    segment->texels_per_reach = course->speed * (TILE_CELLS / 2.f) / (w * w * fraction);
}

/* How a segment reads a tile and, where that fades, the tile above it. */
typedef struct {
    const LightTile *tile, *parent; /* the parent may be NULL */
    TileMap map;
    float share, share_per_reach; /* the tile's, which runs linearly with reach */
    float longest_reach;          /* that one row's taps are spread over */
    int taps;
    RowRange touched[PARTS], whole[PARTS]; /* the rows that it covers in part, and in every column */
} TileRead;

/* The numbers only make neighbouring tiles and levels easy to tell apart, in the debugging view. */
INLINE float tile_weight(const Cast *cast, const LightTile *tile) {
    const TileKey key = tile->key;
    return tile->scale * (cast->tile_borders
                              ? 0.6f + 0.2f * (float)(key.level % 3) + 0.12f * (float)((key.x ^ key.y) & 1)
                              : 1);
}

/* Where a tile's first sample lies in an ancestor. */
INLINE int32_t corner_in(int32_t index, int levels_up) {
    const int64_t sample = (index & ((1 << levels_up) - 1)) * (int64_t)TILE_CELLS - TILE_APRON;
    return (int32_t)(sample * TEXEL_UNIT >> levels_up) + TILE_APRON * TEXEL_UNIT;
}

/* What LANES columns need to read a segment's rows. A column meets the tile at
 *
 *     x(reach) = (x_start + reach x_rate) / w,    w = w_start + reach w_rate,
 *
 * and likewise y. So dx / d(reach) = (x_rate w_start - x_start w_rate) / w^2, which changes little over a
 * segment and is taken once, at its near end. */
typedef struct {
    F32 x_start, x_rate, y_start, y_rate, w_start, w_rate;
    F32 x_step, y_step; /* from one tap to the next, for a row that spans a reach of 1 */
    F32 bottom, top, near, far;
    F32 share, share_per_reach, half_longest, weight, parent_weight;
    U16x2 corner; /* a position in the parent is the tile's own, shifted down by `levels_up`, plus this */
    int levels_up;
    const LightTile *tile, *parent;
    const float *reaches;
    float *brightness;
} PartRead;

/* The shape of a loop over rows. It is always a constant, so that no loop tests it. */
typedef struct {
    int taps;
    bool fading;
    bool whole; /* the segment covers all of each row, in every column */
} TapPattern;

INLINE int parent_taps(TapPattern pattern) { return pattern.fading ? (pattern.taps + 1) / 2 : 0; }

INLINE PartRead part_read(const Segment *segment, const ColumnStrip *strip, const ColumnRays *columns,
                          int part, const TileRead *reading, TapPattern pattern) {
    const TileMap *map = &reading->map;
    const LightTile *tile = reading->tile, *parent = reading->parent;
    PartRead read = {
        splat(map->x.start * TEXEL_UNIT),
        (columns->east * map->x.per_east + columns->north * map->x.per_north) * (float)TEXEL_UNIT,
        splat(map->y.start * TEXEL_UNIT),
        (columns->east * map->y.per_east + columns->north * map->y.per_north) * (float)TEXEL_UNIT,
        splat(map->w.start),
        columns->east * map->w.per_east + columns->north * map->w.per_north,
        .bottom = segment->bottom[part],
        .top = segment->top[part],
        .near = segment->near[part],
        .far = segment->far[part],
        .share = splat(reading->share),
        .share_per_reach = splat(reading->share_per_reach),
        .half_longest = splat(reading->longest_reach / 2),
        .weight = splat(tile_weight(strip->cast, tile) * TAP_SCALE / (float)pattern.taps),
        .tile = tile,
        .parent = parent,
        .reaches = strip->scratch->reach + part * LANES,
        .brightness = strip->scratch->brightness + part * LANES};
    const F32 w = reciprocal(mad(read.near, read.w_rate, read.w_start)),
              per_tap = w * w * (1.f / (float)pattern.taps);
    read.x_step = (read.x_rate * read.w_start - read.x_start * read.w_rate) * per_tap;
    read.y_step = (read.y_rate * read.w_start - read.y_start * read.w_rate) * per_tap;
    if (!pattern.fading) return read;
    const int levels_up = tile->key.level - parent->key.level;
    read.parent_weight = splat(tile_weight(strip->cast, parent) * TAP_SCALE / (float)parent_taps(pattern));
    read.corner = (U16x2)((U32){0} + ((uint32_t)corner_in(tile->key.x, levels_up) |
                                      (uint32_t)corner_in(tile->key.y, levels_up) << 16));
    read.levels_up = min_int(levels_up, 15);
    return read;
}

/* A row spans the reach from the row below to its own, centred on its own and cut to what is in view. Its
 * taps lie at the middles of equal parts of that span: a box filter along the column. Their weights add up to
 * the share of the row that the segment covers, and when fading, the parent tile takes part of that. */
INLINE Tap *add_row_taps(const PartRead *read, int row, TapPattern pattern, Tap *tap) {
    const int taps = pattern.taps;
    F32 reach = load(read->reaches + row * PACKET), coverage = splat(1);
    if (!pattern.whole) {
        const F32 middle = splat((float)row);
        /* A row whose middle is above the segment has no reach of its own yet, and takes the crest's. */
        reach = choose(less(read->top, middle), read->far, reach);
        coverage = max_f(min_f(read->top, middle + 0.5f) - max_f(read->bottom, middle - 0.5f), splat(0));
    }
    U32 step = {0};
    if (taps > 1) {
        const F32 half = min_f(max_f((reach - load(read->reaches + (row - 1) * PACKET)) * 0.5f, splat(0)),
                               read->half_longest);
        const F32 from = min_f(max_f(reach - half, read->near), read->far),
                  length = max_f(min_f(reach + half, read->far) - from, splat(0));
        reach = mad(length, splat(0.5f / (float)taps), from);
        step = taps_position(read->x_step, read->y_step, length);
    } else if (!pattern.whole) {
        reach = min_f(max_f(reach, read->near), read->far);
    }
    const U32 position =
        taps_position(mad(reach, read->x_rate, read->x_start), mad(reach, read->y_rate, read->y_start),
                      reciprocal(mad(reach, read->w_rate, read->w_start)));
    const F32 own = pattern.fading ? coverage * mad(reach, read->share_per_reach, read->share) : coverage;
    float *target = read->brightness + row * PACKET;
#pragma GCC unroll 3
    for (int i = 0; i < taps; i++)
        tap_set(tap++, read->tile, target, position + step * (uint32_t)i, own * read->weight);
#pragma GCC unroll 2
    for (int i = 0; i < parent_taps(pattern); i++) {
        /* With fewer taps, the parent's lie at the ends, or between the two. */
        const U32 own_position = taps == 2 ? (U32)average_halves((I32)position, (I32)(position + step))
                                           : position + step * (uint32_t)(2 * i);
        tap_set(tap++, read->parent, target, (U32)(((U16x2)own_position >> read->levels_up) + read->corner),
                (coverage - own) * read->parent_weight);
    }
    return tap;
}

INLINE void add_rows_taps(const PartRead *read, RowRange rows, TapPattern pattern, Taps *queue) {
    for (int row = rows.first; row < rows.end;) {
        Tap *tap = queue->end;
        const unsigned room = (unsigned)(taps_first(queue) + TAPS_CAPACITY - tap);
        const int end =
            min_int(rows.end, row + (int)(room / (unsigned)(pattern.taps + parent_taps(pattern))));
        for (; row < end; row++) tap = add_row_taps(read, row, pattern, tap);
        queue->end = tap;
        if (tap >= taps_first(queue) + TAPS_PER_BATCH) taps_read(queue);
    }
}

INLINE void add_taps(const Segment *segment, const ColumnStrip *strip, const ColumnRays columns[PARTS],
                     const TileRead *reading, Taps *queue, int taps, bool fading) {
    const TapPattern partial = {taps, fading}, whole = {taps, fading, true};
    for (int part = 0; part < PARTS; part++) {
        const PartRead read = part_read(segment, strip, &columns[part], part, reading, partial);
        const RowRange touched = reading->touched[part], inner = reading->whole[part];
        int row = touched.first;
        if (inner.end - inner.first >= FEWEST_WHOLE_ROWS) {
            add_rows_taps(&read, (RowRange){row, inner.first}, partial, queue);
            add_rows_taps(&read, inner, whole, queue);
            row = inner.end;
        }
        add_rows_taps(&read, (RowRange){row, touched.end}, partial, queue);
    }
}

/* A tile's share against its parent's, where rows cover this multiple of the least footprint that it serves.
 */
INLINE float share_at(float footprint) {
    return smaller(larger((2 - footprint) * (1 / (2 - FADE_FROM)), 0), 1);
}

/* Finds the tiles that the segment reads, how they fade, and the rows that it covers. */
INLINE void segment_plan(const Segment *segment, const ColumnStrip *strip, TileRead *reading) {
    const Cast *cast = strip->cast;
    CastScratch *scratch = strip->scratch;
    const float reach_per_row = segment->visible_reach / larger(segment->rows, 0.25f);
    /* The texels that a row covers along the column, scaled so that 2 is the most that the taps can
     * average. Each doubling from there goes up a level. */
    const float along = reach_per_row * segment->texels_per_reach * (2 / (MOST_TAPS * TEXELS_PER_TAP));
    const int levels_up = clamp_int(binary_exponent(along), 0, min_int(segment->key.level, 4));
    const TileKey key = {segment->key.face, segment->key.level - levels_up, segment->key.x >> levels_up,
                         segment->key.y >> levels_up};
    const LightLookup found = tile_cache_light(cast->tiles, key, &scratch->requests);
    const int coarser = segment->key.level - found.tile->key.level;
    const float shrink = power_of_two(-coarser), across = shrink / segment->from_m;
    const float first = found.opacity * share_at(larger(segment->first_depth_m * across, along * shrink));
    const float last = found.opacity * share_at(larger(segment->last_depth_m * across, along * shrink));

    /* A parent with under 1% of the weight is not worth reading. */
    const bool fading = first + last < 1.98f && found.tile->key.level > 0 && !cast->blocky;
    reading->tile = found.tile;
    reading->parent =
        fading ? tile_cache_light(cast->tiles, tile_parent(found.tile->key), &scratch->requests).tile : NULL;
    reading->map = tile_map(cast, found.tile->key);
    reading->share_per_reach = (last - first) / (segment->last_reach - segment->first_reach);
    reading->share = first - segment->first_reach * reading->share_per_reach;
    reading->longest_reach = 2 * reach_per_row;
    reading->taps = cast->blocky ? 1 : clamp_int((int)(along * shrink * (MOST_TAPS / 2.f)) + 1, 1, MOST_TAPS);
    FOR_PARTS (part) {
        const F32 bottom = segment->bottom[part], top = segment->top[part];
        const int from = max_int((int)(lowest_lane(bottom) + 0.5f), FIRST_ROW),
                  end = min_int((int)(highest_lane(top) + 1.5f), strip->end_row);
        const int whole_from = min_int(max_int((int)(highest_lane(bottom) + 1.5f), from), end);
        reading->touched[part] = (RowRange){from, end};
        reading->whole[part] =
            (RowRange){whole_from, min_int(max_int((int)(lowest_lane(top) + 0.5f), whole_from), end)};
    }
    scratch->ground_pixels += segment->rows;
    if (coarser == levels_up) scratch->sharp_pixels += segment->rows;
}

/* Adds the segment's ground to the rows that it covers, each by the share that it covers. That smooths the
 * silhouettes between segments. */
static void segment_sample(const Segment *segment, const ColumnStrip *strip, const ColumnRays columns[PARTS],
                           const TileRead *reading, Taps *queue) {
    /* Each case passes constants, so that the compiler makes six loops with no test of either inside. The
     * sign only folds the two into one switch. */
    switch (reading->parent ? -reading->taps : reading->taps) {
    case 1: add_taps(segment, strip, columns, reading, queue, 1, false); break;
    case 2: add_taps(segment, strip, columns, reading, queue, 2, false); break;
    case 3: add_taps(segment, strip, columns, reading, queue, 3, false); break;
    case -1: add_taps(segment, strip, columns, reading, queue, 1, true); break;
    case -2: add_taps(segment, strip, columns, reading, queue, 2, true); break;
    default: add_taps(segment, strip, columns, reading, queue, 3, true); break;
    }
}
