/* Takes one strip through the stages of the cast. */
#include "render/cast/strip.h"

/* Where a column crosses each row, in fixed point. Neighbouring strips agree on it. */
typedef struct {
    int64_t start, per_row;
} Border;

static Border border_at(const Band *band, int column) {
    return (Border){(int64_t)((band->start + column * band->spacing) * 0x1p32),
                    (int64_t)((band->start_per_row + column * band->spacing_per_row) * 0x1p32)};
}

/* For LANES rows from `row`. The lanes' own steps are rounded to 1/65536 pixel, the same in either strip. */
INLINE I32 first_pixels_past(Border border, int row) {
    const int64_t first = border.start + row * border.per_row;
    return ((lane_i() * (int32_t)(border.per_row >> 16) + (int32_t)(first >> 16 & 0xffff)) >> 16) +
           (int32_t)(first >> 32) + 1;
}

/* The strip's pixels lie from `leftmost` up to `rightmost` along its rows. */
static RowRange rows_with_distance(const ColumnStrip *strip, int leftmost, int rightmost) {
    const Band *band = strip->band;
    const Frame *frame = strip->cast->frame;
    const PixelRect rect = frame->depth_rect,
                    wanted = band->transposed ? (PixelRect){rect.y, rect.x, rect.height, rect.width} : rect;
    if (!frame->depth_m || strip->cast->output != OUTPUT_PIXELS || wanted.height <= 0 ||
        leftmost >= wanted.x + wanted.width || rightmost <= wanted.x)
        return (RowRange){0};
    const int first_line = band->line_step > 0 ? wanted.y : wanted.y + wanted.height - 1;
    const int first = (first_line - band->line) * band->line_step - strip->row_offset;
    return (RowRange){max_int(first, FIRST_ROW), min_int(first + wanted.height, strip->end_row)};
}

/* Finds the strip's pixels in each row, and leaves out the rows at either end that have none. */
static void find_pixels(ColumnStrip *strip) {
    const Band *band = strip->band;
    const int last_column = strip->first_column + strip->columns - 1;
    const Border left =
        strip->first_column > 0 ? border_at(band, strip->first_column) : (Border){-((int64_t)1 << 32), 0};
    const Border right = last_column < band->columns - 1 ? border_at(band, last_column)
                                                         : (Border){(int64_t)FRAME_MAX_SIDE << 32, 0};
    PixelRun *runs = strip->scratch->runs + FIRST_ROW;
    for (int row = 0; row < band->rows; row++) runs[row] = band->runs[band->line + row * band->line_step];
    int first_row = band->rows, end_row = 0;
    F32 leftmost = splat(FRAME_MAX_SIDE), rightmost = splat(0);
    for (int row = 0; row < band->rows; row += LANES) {
        const RunLanes whole = load_runs(runs + row);
        const I32 first = min_i(max_i(first_pixels_past(left, row), whole.first), splat_i(FRAME_MAX_SIDE)),
                  end = min_i(max_i(first_pixels_past(right, row), splat_i(0)), whole.end);
        store_runs(runs + row, (RunLanes){first, end});
        const Mask owned = less_i(first, end) & less_i(lane_i(), splat_i(band->rows - row));
        const unsigned bits = mask_bits(owned);
        if (!bits) continue;
        first_row = min_int(first_row, row + __builtin_ctz(bits));
        end_row = row + 32 - __builtin_clz(bits);
        leftmost = choose(owned, min_f(leftmost, to_float(first)), leftmost);
        rightmost = choose(owned, max_f(rightmost, to_float(end)), rightmost);
    }
    if (end_row == 0) return;
    memmove(runs, runs + first_row, (size_t)(end_row - first_row) * sizeof *runs);
    strip->row_offset = first_row - FIRST_ROW;
    strip->end_row = end_row - strip->row_offset;
    strip->distance_rows =
        rows_with_distance(strip, (int)lowest_lane(leftmost), (int)highest_lane(rightmost));
}

Reading KERNEL(cast_strip)(const Cast *cast, const StripPlan *plan, CastScratch *scratch) {
    ColumnStrip strip = {cast, plan->band, scratch, plan->first_column, plan->columns};
    find_pixels(&strip);
    Reading reading = {0};
    if (strip.end_row == 0) return reading;
    KERNEL(march)(&strip);

    int end_rows[STRIP_COLUMNS / PACKET], sky_row = FIRST_ROW;
    for (int column = 0; column < strip.columns; column += PACKET) {
        ColumnRays columns[PARTS];
        F32 horizon[PARTS];
        FOR_PARTS (part) columns[part] = strip_columns(&strip, lane_f() + (float)(column + part * LANES));
        KERNEL(trace)(&strip, column, columns, horizon);
        const int end_row = cast->params.hazy_sky
                                ? strip.end_row
                                : clamp_int((int)highest_of_packet(horizon) + 2, FIRST_ROW, strip.end_row);
        KERNEL(shade)(&strip, column, columns, horizon, end_row, &reading);
        end_rows[column / PACKET] = end_row;
        sky_row = max_int(sky_row, end_row);
    }
    for (int column = 0; column < strip.columns; column += LANES)
        for (int row = end_rows[column / PACKET]; row < sky_row; row++) {
            store_i(scratch->colour + row * STRIP_PITCH + column, splat_i(0));
            if (row < strip.distance_rows.end)
                store_i(scratch->distance_m + row * STRIP_PITCH + column, splat_i(0));
        }
    KERNEL(remap)(&strip, sky_row);
    return reading;
}
