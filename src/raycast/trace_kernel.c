/* The horizon walk. A packet's columns take their rows from the guides on either side, front to back. Each
 * stride that rises above a column's horizon gives the rows that it uncovers their reach. */
#include "raycast/segment.h"

enum {
    PACKET_GUIDES = (LANES + GUIDE_SPACING - 1) / GUIDE_SPACING + 1,
    ROWS_AT_ONCE = 4, /* most strides uncover no more, so the loop over them seldom repeats */
    HIDDEN_GAP = 3,   /* this many hidden strides make a silhouette, which ends a segment */
};

typedef struct {
    const float *rows[PACKET_GUIDES];
    F32 weights[PACKET_GUIDES];
} Between;

INLINE Between between_guides(const Strip *strip, int column) {
    Between between;
    for (int i = 0; i < PACKET_GUIDES; i++) {
        const int guide = column / GUIDE_SPACING + i;
        between.rows[i] = strip->scratch->guide_row[guide];
        between.weights[i] =
            max_f(1 - abs_f((lane_f() + (float)column) * (1.f / GUIDE_SPACING) - (float)guide), splat(0));
    }
    return between;
}

INLINE F32 rows_at(const Between *between, int slot) {
    F32 rows = between->weights[0] * between->rows[0][slot];
#pragma GCC unroll 2
    for (int i = 1; i < PACKET_GUIDES; i++)
        rows = mad(between->weights[i], splat(between->rows[i][slot]), rows);
    return rows;
}

/* Bounds the packet's row at each stride, so that the walk can steer by scalars. */
INLINE void bound_rows(const Strip *strip, const Between *between) {
    for (int slot = 0; slot < strip->marched; slot += LANES) {
        F32 low = load(between->rows[0] + slot), high = low;
        for (int i = 1; i < PACKET_GUIDES; i++) {
            low = min_f(low, load(between->rows[i] + slot));
            high = max_f(high, load(between->rows[i] + slot));
        }
        store(strip->scratch->packet_low + slot, min_f(low, splat((float)strip->end_row)));
        store(strip->scratch->packet_high + slot, min_f(high, splat((float)strip->end_row)));
    }
}

/* Rows above the stride's own are written too, and put right by the strides that uncover them. */
INLINE void uncover(float *reaches, int first, int last, F32 horizon, F32 rows, float reach,
                    F32 reach_per_row) {
    F32 row = splat((float)first);
    float *to = reaches + first * LANES;
    do {
#pragma GCC unroll 4
        for (int i = 0; i < ROWS_AT_ONCE; i++, to += LANES, row += 1)
            blend_into(to, less(horizon, row), mad(row - rows, reach_per_row, splat(reach)));
        first += ROWS_AT_ONCE;
    } while (first <= last);
}

F32 KERNEL(trace)(const Strip *strip, int column, const Columns *columns) {
    const CastScratch *scratch = strip->scratch;
    const Between between = between_guides(strip, column);
    bound_rows(strip, &between);
    const int middle = (column + LANES / 2) / GUIDE_SPACING, count = strip->marched;
    const float *middle_rows = scratch->guide_row[middle], *depths_m = scratch->guide_depth_m[middle];
    const float *lows = scratch->packet_low, *highs = scratch->packet_high;
    const float *froms = scratch->stride_from, *tos = scratch->stride_to;
    float *reaches = scratch->reach;
    Taps taps;
    taps.added = taps.prefetched = taps.done = 0;

    float low = FIRST_ROW - 1.5f, middle_row = FIRST_ROW - 0.5f; /* no column's horizon is under `low` */
    F32 horizon = splat(low), crest = splat(0);
    for (int slot = 1; slot < count;) {
        if (highs[slot] <= low) {
            slot++;
            continue;
        }
        Segment segment;
        segment.first_reach = froms[slot];
        segment.first_depth_m = depths_m[slot - 1];
        segment_open(&segment, strip, columns->east[LANES / 2], columns->north[LANES / 2],
                     (segment.first_reach + tos[slot]) / 2, depths_m[slot]);
        segment.low_row = low;
        segment.bottom = horizon;
        const float first_middle_row = middle_row;
        float high = low, visible_reach = 0;
        F32 near = splat(INFINITY), before = rows_at(&between, slot - 1);
        int last_seen = slot;
        for (const int first = slot; slot < count && slot - last_seen <= HIDDEN_GAP; slot++) {
            const float from = froms[slot], to = tos[slot], depth_m = depths_m[slot];
            if (slot > first && (from + to > 2 * segment.exit_reach || depth_m < segment.nearest_m ||
                                 depth_m >= segment.farthest_m))
                break;
            const F32 rows = rows_at(&between, slot);
            if (highs[slot] > low) {
                uncover(reaches, (int)low + 1, (int)highs[slot], horizon, rows, to,
                        reciprocal(max_f(rows - before, splat(1e-4f))) * (to - from));
                const Mask rises = less(horizon, rows);
                crest = choose(rises, splat(to), crest);
                near = choose(rises, min_f(near, splat(from)), near);
                horizon = max_f(horizon, rows);
                low = lows[slot] > low ? lows[slot] : low;
                high = highs[slot] > high ? highs[slot] : high;
                visible_reach += middle_rows[slot] > middle_row ? to - from : 0;
                middle_row = middle_rows[slot] > middle_row ? middle_rows[slot] : middle_row;
                last_seen = slot;
            }
            before = rows;
        }
        middle_row = middle_row < (float)strip->end_row ? middle_row : (float)strip->end_row;
        segment.last_reach = tos[last_seen];
        segment.last_depth_m = depths_m[last_seen];
        segment.visible_reach = visible_reach;
        segment.high_row = high;
        segment.rows = middle_row - first_middle_row;
        segment.top = horizon;
        segment.near = min_f(near, splat(segment.last_reach));
        segment.far = max_f(crest, segment.near);
        segment_shade(&segment, strip, columns, &taps);
    }
    while (taps.done != taps.added) taps_advance(&taps, strip);

    /* Rows that are mostly sky take the reach of the crest under them. */
    const int last = min_int((int)highest_lane(horizon) + 2, strip->end_row);
    for (int row = (int)low + 1; row <= last; row++)
        blend_into(reaches + row * LANES, less(horizon, splat((float)row)), crest);
    return horizon;
}
