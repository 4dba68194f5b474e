/* The horizon walk. A packet's columns take their rows from the guides on either side, front to back. Each
 * stride that rises above a column's horizon gives the rows that it uncovers their reach.
 *
 * A stride runs over reaches from..to, and on screen from row `before` to row `rows`. Reach is taken as
 * linear between them:
 *
 *     reach(r) = to - (rows - r) (to - from) / (rows - before),  for horizon < r <= rows.
 *
 * So is the gain. Rows under the horizon already hold nearer ground, and keep it. */
#include "render/cast/segment.h"

enum {
    PACKET_GUIDES = PACKET / GUIDE_SPACING + 1,
    /* Most strides uncover no more. Writing them whatever a stride needs is cheaper than a branch. */
    ROWS_AT_ONCE = PARTS == 1 ? 3 : 2,
    HIDDEN_GAP = 3, /* this many hidden strides make a silhouette, which ends a segment */
    /* Segments take each step together, so that one's divisions and lookups do not wait for another's. */
    SEGMENTS_AT_ONCE = 48,
};
static const float NO_HORIZON = FIRST_ROW - 1.5f;

typedef struct {
    F32 horizon[PARTS], crest[PARTS]; /* each column's highest row so far, and the reach where it was */
    const float *rows[PACKET_GUIDES], *gains[PACKET_GUIDES];
    const float *depths_m; /* of the middle guide */
    Course course;         /* of the middle column */
} Walk;

/* Interpolates the guides' values: each guide's weight is max(0, 1 - |columns away| / GUIDE_SPACING). */
INLINE F32 between_guides(const float *const guides[PACKET_GUIDES], int part, ptrdiff_t slot) {
    F32 sum = {0};
    const int first = part * LANES / GUIDE_SPACING, last = (part * LANES + LANES - 1) / GUIDE_SPACING + 1;
#pragma GCC unroll 3
    for (int guide = first; guide <= last; guide++) {
        const I32 offset = lane_i() + (part * LANES - guide * GUIDE_SPACING), sign = offset >> 31;
        const I32 nearness = GUIDE_SPACING - ((offset ^ sign) - sign);
        const F32 weight = to_float(nearness & ~(nearness >> 31)) * (1.f / GUIDE_SPACING);
        sum = guide == first ? weight * guides[guide][slot] : mad(weight, splat(guides[guide][slot]), sum);
    }
    return sum;
}

/* Bounds the rows that each stride can uncover, so that the walk steers by integers that it need not wait
 * for. Returns a row that no column's horizon ends under. */
INLINE int bound_rows(const ColumnStrip *strip, const Walk *walk) {
    const F32 end_row = splat((float)strip->end_row);
    int32_t *firsts = strip->scratch->first_row, *lasts = strip->scratch->last_row;
    F32 low = splat(NO_HORIZON);
    /* Sample 0 ends no stride. */
    F32 most = choose(less(lane_f(), splat(1)), low, end_row);
    for (int slot = 0, count = strip->marched; slot < count; slot += LANES, most = end_row) {
        const F32 left = load(walk->rows[0] + slot), middle = load(walk->rows[1] + slot),
                  right = load(walk->rows[2] + slot);
        const F32 after = max_f(running_highest(min_f(min_f(left, middle), min_f(right, most))), low);
        const F32 before = SHUFFLE(low, after, LANE_BEFORE),
                  high = min_f(max_f(max_f(left, middle), right), most);
        low = SHUFFLE(after, after, LANE_LAST);
        store_i(firsts + slot, to_int(before) + 1);
        /* Rounding may put a column a hair above both its guides. */
        store_i(lasts + slot, to_int(choose(less(before, high), high + 1e-3f, splat(HIDDEN_ROW))));
    }
    return (int)low[0];
}

/* A value that is linear in the row. */
typedef struct {
    F32 at_row_0, per_row;
} Ramp;

INLINE Ramp ramp_to(F32 value, F32 change, F32 row, F32 per_rise) {
    const F32 per_row = change * per_rise;
    return (Ramp){mad(-row, per_row, value), per_row};
}

/* Rows above the stride's own are written too, and put right by the strides that uncover them. */
INLINE void uncover(float *reaches, float *gains, int first, int last, const F32 horizon[PARTS],
                    const Ramp reach[PARTS], const Ramp gain[PARTS]) {
    F32 row = to_float(splat_i(first));
    ptrdiff_t at = (ptrdiff_t)first * PACKET;
    do {
#pragma GCC unroll 3
        for (int i = 0; i < ROWS_AT_ONCE; i++, at += PACKET, row += 1)
            FOR_PARTS (part) {
                const Mask above = less(horizon[part], row);
                blend_into(reaches + at + part * LANES, above,
                           mad(row, reach[part].per_row, reach[part].at_row_0));
                blend_into(gains + at + part * LANES, above,
                           mad(row, gain[part].per_row, gain[part].at_row_0));
            }
        first += ROWS_AT_ONCE;
    } while (first <= last);
}

/* The first stride from `slot` on that may be in view, or the march's end. */
INLINE int next_seen(const ColumnStrip *strip, int slot) {
    for (; slot < strip->marched; slot += LANES) {
        const unsigned seen = mask_bits(less_i(splat_i(HIDDEN_ROW), load_i(strip->scratch->last_row + slot)));
        if (seen) return min_int(slot + __builtin_ctz(seen), strip->marched);
    }
    return strip->marched;
}

INLINE void open_at(Segment *segment, const ColumnStrip *strip, Walk *walk, int slot) {
    segment->first_slot = slot;
    segment->first_reach = strip->scratch->stride_from[slot];
    segment->first_depth_m = walk->depths_m[slot - 1];
    segment_open(segment, strip->cast, &walk->course,
                 (segment->first_reach + strip->scratch->stride_to[slot]) / 2, walk->depths_m[slot]);
}

/* The first stride that lies past the segment's tile or level, or where the ground drops out of sight. */
INLINE int segment_end(const Walk *walk, const ColumnStrip *strip, const Segment *segment) {
    const CastScratch *scratch = strip->scratch;
    for (int slot = segment->first_slot + 1; slot < strip->marched; slot += LANES) {
        const F32 depth_m = load(walk->depths_m + slot),
                  middle = (load(scratch->stride_from + slot) + load(scratch->stride_to + slot)) * 0.5f;
        I32 highest = splat_i(HIDDEN_ROW);
#pragma GCC unroll 3
        for (int i = 0; i < HIDDEN_GAP; i++) highest = max_i(highest, load_i(scratch->last_row + slot + i));
        const unsigned past =
            mask_bits(less(splat(segment->exit_reach), middle) | less(depth_m, splat(segment->nearest_m)) |
                      less(splat(segment->farthest_m), depth_m) | less_i(highest, splat_i(HIDDEN_ROW + 1)));
        if (past) return min_int(slot + __builtin_ctz(past), strip->marched);
    }
    return strip->marched;
}

/* Walks the segment's strides, up to `end`. */
INLINE void walk_segment(Walk *walk, const ColumnStrip *strip, Segment *segment, int end) {
    enum { MIDDLE_PART = PARTS / 2, MIDDLE_LANE = PACKET / 2 % LANES };
    const CastScratch *scratch = strip->scratch;
    const int32_t *firsts = scratch->first_row, *lasts = scratch->last_row;
    const float *froms = scratch->stride_from, *tos = scratch->stride_to;
    float *reaches = scratch->reach, *gains = scratch->gain;
    ptrdiff_t slot = segment->first_slot, last = end - 1;
    while (lasts[last] == HIDDEN_ROW) last--;
    F32 near[PARTS], before[PARTS], gain_before[PARTS], visible_reach = {0};
    FOR_PARTS (part) {
        segment->bottom[part] = walk->horizon[part];
        near[part] = splat(INFINITY);
        before[part] = between_guides(walk->rows, part, slot - 1);
        gain_before[part] = between_guides(walk->gains, part, slot - 1);
    }
    do {
        const F32 from = splat(froms[slot]), to = splat(tos[slot]);
        F32 horizon[PARTS];
        Ramp reach[PARTS], gain[PARTS];
        FOR_PARTS (part) {
            const F32 row = between_guides(walk->rows, part, slot),
                      gain_after = between_guides(walk->gains, part, slot);
            const F32 per_rise = rough_reciprocal(max_f(row - before[part], splat(1e-2f)));
            reach[part] = ramp_to(to, to - from, row, per_rise);
            gain[part] = ramp_to(gain_after, gain_after - gain_before[part], row, per_rise);
            before[part] = row;
            gain_before[part] = gain_after;

            horizon[part] = walk->horizon[part];
            const Mask rises = less(horizon[part], row);
            walk->crest[part] = choose(rises, to, walk->crest[part]);
            near[part] = choose(rises, min_f(near[part], from), near[part]);
            walk->horizon[part] = max_f(horizon[part], row);
            if (part == MIDDLE_PART) visible_reach += choose(rises, to - from, splat(0));
        }
        uncover(reaches, gains, firsts[slot], lasts[slot], horizon, reach, gain);
    } while (++slot <= last);

    segment->last_reach = tos[last];
    segment->last_depth_m = walk->depths_m[last];
    segment->visible_reach = visible_reach[MIDDLE_LANE];
    FOR_PARTS (part) {
        segment->top[part] = walk->horizon[part];
        segment->near[part] = min_f(near[part], splat(segment->last_reach));
        segment->far[part] = max_f(walk->crest[part], segment->near[part]);
    }
    const float lowest = FIRST_ROW - 0.5f, highest = (float)strip->end_row;
    segment->rows = clamp_f(segment->top[MIDDLE_PART], lowest, highest)[MIDDLE_LANE] -
                    clamp_f(segment->bottom[MIDDLE_PART], lowest, highest)[MIDDLE_LANE];
}

/* Walks from stride `*slot` until the march or the room for segments ends, and returns how many it made. Each
 * is opened before the one in front is walked, which hides the time that opening takes. */
INLINE int walk_segments(Walk *walk, const ColumnStrip *strip, int *slot,
                         Segment segments[SEGMENTS_AT_ONCE]) {
    open_at(segments, strip, walk, *slot);
    for (int count = 1;; count++) {
        const int end = segment_end(walk, strip, &segments[count - 1]);
        *slot = next_seen(strip, end);
        const bool more = *slot < strip->marched && count < SEGMENTS_AT_ONCE;
        if (more) open_at(&segments[count], strip, walk, *slot);
        walk_segment(walk, strip, &segments[count - 1], end);
        if (!more) return count;
    }
}

void KERNEL(trace)(const ColumnStrip *strip, int column, const ColumnRays columns[PARTS],
                   F32 horizon[PARTS]) {
    const CastScratch *scratch = strip->scratch;
    float *const *rows = scratch->guide_row + column / GUIDE_SPACING, *const *gains = scratch->guide_gain +
                                                                                      column / GUIDE_SPACING;
    const ColumnRays *middle = &columns[PARTS / 2];
    Walk walk = {.rows = {rows[0], rows[1], rows[2]},
                 .gains = {gains[0], gains[1], gains[2]},
                 .depths_m = scratch->guide_depth_m[column / GUIDE_SPACING + 1],
                 .course = course_over(strip->cast, strip->cast->face_under, middle->east[PACKET / 2 % LANES],
                                       middle->north[PACKET / 2 % LANES])};
    FOR_PARTS (part) walk.horizon[part] = splat(NO_HORIZON);
    const int covered_row = bound_rows(strip, &walk);
    Taps taps;
    taps_begin(&taps, strip->cast->blocky);

    for (int slot = next_seen(strip, 1); slot < strip->marched;) {
        Segment segments[SEGMENTS_AT_ONCE];
        const int count = walk_segments(&walk, strip, &slot, segments);
        TileRead readings[SEGMENTS_AT_ONCE];
        for (int i = 0; i < count; i++) segment_plan(&segments[i], strip, &readings[i]);
        for (int i = 0; i < count; i++) segment_sample(&segments[i], strip, columns, &readings[i], &taps);
    }
    taps_read(&taps);

    /* Rows that are mostly sky take the reach of the crest under them, and the gain of the row below. */
    FOR_PARTS (part) horizon[part] = walk.horizon[part];
    const int last = min_int((int)highest_of_packet(horizon) + 2, strip->end_row);
    for (int row = covered_row + 1; row <= last; row++)
        FOR_PARTS (part) {
            const Mask sky = less(horizon[part], splat((float)row));
            float *gain = scratch->gain + row * PACKET + part * LANES;
            blend_into(scratch->reach + row * PACKET + part * LANES, sky, walk.crest[part]);
            blend_into(gain, sky, row > FIRST_ROW ? load(gain - PACKET) : splat(1));
        }
}
