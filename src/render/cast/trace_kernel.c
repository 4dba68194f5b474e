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
    ROWS_AT_ONCE = 2, /* most strides uncover no more */
    HIDDEN_GAP = 3,   /* this many hidden strides make a silhouette, which ends a segment */
};

typedef struct {
    F32 horizon[PARTS], crest[PARTS]; /* each column's highest row so far, and the reach where it was */
    const float *rows[PACKET_GUIDES], *gains[PACKET_GUIDES];
    const float *depths_m; /* of the middle guide */
    float low;             /* no column's horizon is under this */
    int slot;              /* the next stride */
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

/* Bounds the packet's row at each stride, so that the walk can steer by scalars. */
INLINE void bound_rows(const ColumnStrip *strip, const Walk *walk) {
    const F32 end_row = splat((float)strip->end_row);
    float *lows = strip->scratch->packet_low, *highs = strip->scratch->packet_high;
    for (int slot = 0, count = strip->marched; slot < count; slot += LANES) {
        const F32 left = load(walk->rows[0] + slot), middle = load(walk->rows[1] + slot),
                  right = load(walk->rows[2] + slot);
        store(lows + slot, min_f(min_f(left, middle), min_f(right, end_row)));
        store(highs + slot, min_f(max_f(max_f(left, middle), right), end_row));
    }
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
    F32 row = splat((float)first);
    int at = first * PACKET;
    do {
#pragma GCC unroll 2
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

/* The first stride after the walk's next that lies past the segment's tile or level. */
INLINE int segment_end(const Walk *walk, const ColumnStrip *strip, const Segment *segment) {
    const CastScratch *scratch = strip->scratch;
    for (int slot = walk->slot + 1; slot < strip->marched; slot += LANES) {
        const F32 depth_m = load(walk->depths_m + slot),
                  middle = (load(scratch->stride_from + slot) + load(scratch->stride_to + slot)) * 0.5f;
        const unsigned past =
            mask_bits(less(splat(segment->exit_reach), middle) | less(depth_m, splat(segment->nearest_m)) |
                      less(splat(segment->farthest_m), depth_m));
        if (past) return min_int(slot + __builtin_ctz(past), strip->marched);
    }
    return strip->marched;
}

/* Walks on until the segment's tile or level ends, or the ground drops out of sight. */
INLINE void walk_segment(Walk *walk, const ColumnStrip *strip, Segment *segment) {
    enum { MIDDLE_PART = PARTS / 2, MIDDLE_LANE = PACKET / 2 % LANES };
    const CastScratch *scratch = strip->scratch;
    const float *lows = scratch->packet_low, *highs = scratch->packet_high, *froms = scratch->stride_from,
                *tos = scratch->stride_to;
    float *reaches = scratch->reach, *gains = scratch->gain;
    const int end = segment_end(walk, strip, segment);
    ptrdiff_t slot = walk->slot, last_seen = slot;
    F32 near[PARTS], before[PARTS], gain_before[PARTS], visible_reach = {0};
    F32 low = splat(walk->low); /* as a scalar, its maximum would be compiled to a branch */
    FOR_PARTS (part) {
        segment->bottom[part] = walk->horizon[part];
        near[part] = splat(INFINITY);
        before[part] = between_guides(walk->rows, part, slot - 1);
        gain_before[part] = between_guides(walk->gains, part, slot - 1);
    }
    do {
        F32 rows[PARTS], gain_after[PARTS];
        FOR_PARTS (part) {
            rows[part] = between_guides(walk->rows, part, slot);
            gain_after[part] = between_guides(walk->gains, part, slot);
        }
        if (highs[slot] > low[0]) {
            const F32 from = splat(froms[slot]), to = splat(tos[slot]);
            /* Rounding may put a column a hair above both its guides. */
            const int first = (int)low[0] + 1, last = (int)(highs[slot] + 1e-3f);
            if (first <= last) {
                Ramp reach[PARTS], gain[PARTS];
                FOR_PARTS (part) {
                    const F32 per_rise = rough_reciprocal(max_f(rows[part] - before[part], splat(1e-2f)));
                    reach[part] = ramp_to(to, to - from, rows[part], per_rise);
                    gain[part] =
                        ramp_to(gain_after[part], gain_after[part] - gain_before[part], rows[part], per_rise);
                }
                uncover(reaches, gains, first, last, walk->horizon, reach, gain);
            }
            FOR_PARTS (part) {
                const Mask rises = less(walk->horizon[part], rows[part]);
                walk->crest[part] = choose(rises, to, walk->crest[part]);
                near[part] = choose(rises, min_f(near[part], from), near[part]);
                walk->horizon[part] = max_f(walk->horizon[part], rows[part]);
                if (part == MIDDLE_PART) visible_reach += choose(rises, to - from, splat(0));
            }
            low = max_f(low, splat(lows[slot]));
            last_seen = slot;
        } else if (slot - last_seen >= HIDDEN_GAP) {
            slot++;
            break;
        }
        FOR_PARTS (part) {
            before[part] = rows[part];
            gain_before[part] = gain_after[part];
        }
    } while (++slot < end);

    segment->last_reach = tos[last_seen];
    segment->last_depth_m = walk->depths_m[last_seen];
    segment->visible_reach = visible_reach[MIDDLE_LANE];
    FOR_PARTS (part) {
        segment->top[part] = walk->horizon[part];
        segment->near[part] = min_f(near[part], splat(segment->last_reach));
        segment->far[part] = max_f(walk->crest[part], segment->near[part]);
    }
    const float lowest = FIRST_ROW - 0.5f, highest = (float)strip->end_row;
    segment->rows = clamp_f(segment->top[MIDDLE_PART], lowest, highest)[MIDDLE_LANE] -
                    clamp_f(segment->bottom[MIDDLE_PART], lowest, highest)[MIDDLE_LANE];
    walk->low = low[0];
    walk->slot = (int)slot;
}

void KERNEL(trace)(const ColumnStrip *strip, int column, const ColumnRays columns[PARTS],
                   F32 horizon[PARTS]) {
    const CastScratch *scratch = strip->scratch;
    float *const *rows = scratch->guide_row + column / GUIDE_SPACING, *const *gains = scratch->guide_gain +
                                                                                      column / GUIDE_SPACING;
    Walk walk = {.rows = {rows[0], rows[1], rows[2]},
                 .gains = {gains[0], gains[1], gains[2]},
                 .depths_m = scratch->guide_depth_m[column / GUIDE_SPACING + 1],
                 .low = FIRST_ROW - 1.5f,
                 .slot = 1};
    FOR_PARTS (part) walk.horizon[part] = splat(walk.low);
    bound_rows(strip, &walk);
    const ColumnRays *middle = &columns[PARTS / 2];
    const float east = middle->east[PACKET / 2 % LANES], north = middle->north[PACKET / 2 % LANES];
    Taps taps;
    taps_begin(&taps, strip->cast->blocky);

    while (walk.slot < strip->marched) {
        if (scratch->packet_high[walk.slot] <= walk.low) {
            walk.slot++;
            continue;
        }
        Segment segment;
        segment.first_reach = scratch->stride_from[walk.slot];
        segment.first_depth_m = walk.depths_m[walk.slot - 1];
        segment_open(&segment, strip, east, north, (segment.first_reach + scratch->stride_to[walk.slot]) / 2,
                     walk.depths_m[walk.slot]);
        walk_segment(&walk, strip, &segment);
        segment_sample(&segment, strip, columns, &taps);
    }
    taps_read(&taps);

    /* Rows that are mostly sky take the reach of the crest under them, and the gain of the row below. */
    FOR_PARTS (part) horizon[part] = walk.horizon[part];
    const int last = min_int((int)highest_of_packet(horizon) + 2, strip->end_row);
    for (int row = (int)walk.low + 1; row <= last; row++)
        FOR_PARTS (part) {
            const Mask sky = less(horizon[part], splat((float)row));
            float *gain = scratch->gain + row * PACKET + part * LANES;
            blend_into(scratch->reach + row * PACKET + part * LANES, sky, walk.crest[part]);
            blend_into(gain, sky, row > FIRST_ROW ? load(gain - PACKET) : splat(1));
        }
}
