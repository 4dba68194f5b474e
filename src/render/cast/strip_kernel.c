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

static int first_pixel_past(Border border, int row) {
    return (int)((border.start + row * border.per_row) >> 32) + 1;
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
    int kept = 0, leftmost = FRAME_MAX_SIDE, rightmost = 0;
    for (int row = 0; row < band->rows; row++) {
        const PixelRun whole = band->runs[band->line + row * band->line_step];
        const PixelRun run = {(int16_t)clamp_int(first_pixel_past(left, row), whole.first, FRAME_MAX_SIDE),
                              (int16_t)clamp_int(first_pixel_past(right, row), 0, whole.end)};
        if (kept == 0 && run.first >= run.end) continue;
        if (kept == 0) strip->row_offset = row - FIRST_ROW;
        strip->scratch->runs[FIRST_ROW + kept++] = run;
        if (run.first >= run.end) continue;
        strip->end_row = FIRST_ROW + kept;
        leftmost = min_int(leftmost, run.first);
        rightmost = max_int(rightmost, run.end);
    }
    strip->distance_rows = rows_with_distance(strip, leftmost, rightmost);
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
