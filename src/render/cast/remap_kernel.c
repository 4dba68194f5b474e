/* Stretches a strip's rows onto the screen. Columns cross a row evenly (see Band), so pixel p lies at
 * column (p - start) / spacing, which is linear in p and is stepped in 16.16 fixed point. Its whole part
 * picks two columns, and its fraction mixes them. Distances take the nearer column, since a mix would
 * float between a crest and what lies behind it. */
#include "render/cast/strip.h"

enum { COLUMN_BITS = 16, PREFETCH_ROWS = 16 };

typedef enum { GREYS, COLOURS, LIGHTS, DISTANCES } Plane;

/* A row's columns, in fixed point, from the pixel `first` on. */
typedef struct {
    const int32_t *values;
    int first;
    int32_t column, per_pixel;
    uint32_t blue_red, green_alpha; /* what a grey and its coverage are multiplied by */
    const int32_t *rounding;        /* added to them first: read from the pixel's parity on */
} RemapRow;

/* Lit greys are rounded by a chequered pattern, which leaves no bands in smooth ground. */
enum { HALF = 1 << (GREY_BITS - 1) };
#define LANE_NEAREST(i) (HALF << 16 | HALF)
#define LANE_CHEQUERED(i) (HALF << 16 | (HALF / 2 + (i) % 2 * HALF))
static const int32_t NEAREST[] = {EACH_LANE(LANE_NEAREST), EACH_LANE_OF_4(LANE_NEAREST, 0)};
static const int32_t CHEQUERED[] = {EACH_LANE(LANE_CHEQUERED), EACH_LANE_OF_4(LANE_CHEQUERED, 0)};

/* 1 is a little over 2^14, so that truncation loses nothing. */
INLINE uint32_t factor(float share) { return (uint32_t)(share * (1 << 14)) + 2; }

INLINE RemapRow row_of(const ColumnStrip *strip, const int32_t *plane, int row) {
    const Band *band = strip->band;
    const int first = strip->scratch->runs[row].first, band_row = row + strip->row_offset;
    const double per_pixel = 1 / (band->spacing + band_row * band->spacing_per_row);
    const double column =
        (first - band->start - band_row * band->start_per_row) * per_pixel - strip->first_column;
    const float *tint = strip->cast->params.tint;
    return (RemapRow){plane + row * STRIP_PITCH,
                      first,
                      (int32_t)(clamp(column, 0, STRIP_COLUMNS - 1) * (1 << COLUMN_BITS)),
                      (int32_t)(clamp(per_pixel, 0, STRIP_COLUMNS) * (1 << COLUMN_BITS)),
                      factor(tint[2]) | factor(tint[0]) << 16,
                      factor(tint[1]) | factor(1) << 16,
                      strip->cast->params.photometric ? CHEQUERED + (band_row & 1) : NEAREST};
}

/* Mixes alternate bytes in 16-bit halves, where weights that add up to 256 cannot overflow. */
INLINE I32 mix_colours(I32 left, I32 right, I32 column) {
    const U16x2 to_right = (U16x2)spread_first_byte(column >> (COLUMN_BITS - 8)), to_left = 256 - to_right;
    const U16x2 a = (U16x2)left, b = (U16x2)right;
    const U16x2 even = (a & 255) * to_left + (b & 255) * to_right + 128,
                odd = (a >> 8) * to_left + (b >> 8) * to_right + 128;
    return (I32)(even >> 8 | (odd & 0xff00));
}

/* Grey and coverage are mixed at once, as the two halves of a lane. product_high() is a signed a * b /
 * 2^16, hence twice the change by half the fraction. The tint's factors of 2^14 then leave GREY_BITS - 2
 * bits of fraction to drop. */
INLINE I32 mix_greys(const RemapRow *row, int pixel, I32 left, I32 right, I32 column) {
    const U16x2 change = (U16x2)right - (U16x2)left, rounding = (U16x2)load_i(row->rounding + (pixel & 1));
    const U16x2 mixed =
        (U16x2)left + rounding + product_high(change + change, (U16x2)spread_low_half(column) >> 1);
    const U16x2 blue_red =
        product_high((U16x2)spread_low_half((I32)mixed), (U16x2)((U32){0} + row->blue_red));
    const U16x2 green_alpha = product_high(mixed, (U16x2)((U32){0} + row->green_alpha));
    return (I32)(blue_red >> (GREY_BITS - 2) | (green_alpha << (10 - GREY_BITS) & 0xff00));
}

/* LANES pixels from `pixel` on, at least one of which is the row's own. */
INLINE I32 resample(const RemapRow *row, int pixel, Plane plane, bool stretched) {
    const int32_t start = row->column + (pixel - row->first) * row->per_pixel +
                          (plane == DISTANCES ? 1 << (COLUMN_BITS - 1) : 0);
    const int32_t *window = row->values + (start >> COLUMN_BITS);
    I32 column = lane_i() * row->per_pixel + (start & ((1 << COLUMN_BITS) - 1)), left, right;
    if (stretched) {
        left = look_up_near(window, column >> COLUMN_BITS);
        right = look_up_near(window + 1, column >> COLUMN_BITS);
    } else if (row->per_pixel < 2 << COLUMN_BITS) {
        left = look_up(window, column >> COLUMN_BITS);
        right = look_up(window + 1, column >> COLUMN_BITS);
    } else {
        column = max_i(min_i(lane_i() * row->per_pixel + start, splat_i((STRIP_COLUMNS - 1) << COLUMN_BITS)),
                       splat_i(0));
        gather_pairs(row->values, column >> COLUMN_BITS, &left, &right);
    }
    if (plane == LIGHTS)
        return (I32)lerp_f((F32)left, (F32)right,
                           to_float(column & ((1 << COLUMN_BITS) - 1)) * (1.f / (1 << COLUMN_BITS)));
    return plane == GREYS     ? mix_greys(row, pixel, left, right, column)
           : plane == COLOURS ? mix_colours(left, right, column)
                              : left;
}

/* With no more columns than pixels, a vector of pixels reads one vector of columns. */
INLINE bool is_stretched(const RemapRow *row) { return row->per_pixel <= 1 << COLUMN_BITS; }

INLINE int line_of(const ColumnStrip *strip, int row) {
    return strip->band->line + (row + strip->row_offset) * strip->band->line_step;
}

INLINE I32 pixels_at(const RemapRow *source, int pixel, Plane plane, bool stretched) {
    return source ? resample(source, pixel, plane, stretched) : splat_i(0);
}

/* Writes first <= pixel < end: the part of a run that shares a cache line with its neighbour. */
INLINE void write_edge(int32_t *line, PixelRun run, int first, int end, const RemapRow *source, Plane plane,
                       bool stretched) {
    if (LANES < PACKET && end - first >= LANES) {
        for (int pixel = first; pixel < end - LANES; pixel += LANES)
            store_i(line + pixel, pixels_at(source, pixel, plane, stretched));
        store_i(line + end - LANES, pixels_at(source, end - LANES, plane, stretched));
    } else if (first < end) {
        /* Within one cache line, since the next is not fetched. */
        const int pixel = first == run.first && end < run.end ? end - LANES : first;
        const I32 at = lane_i() + pixel;
        store_where(line + pixel, less_i(splat_i(first - 1), at) & less_i(at, splat_i(end)),
                    pixels_at(source, pixel, plane, stretched));
    }
}

/* Whole cache lines go past the caches, which the tiles need more. */
INLINE void write_run(int32_t *line, PixelRun run, const RemapRow *source, Plane plane, bool stretched) {
    enum { LINE_PIXELS = 16 };
    const int first =
        min_int(run.first + (int)(-(uintptr_t)(line + run.first) / sizeof *line % LINE_PIXELS), run.end);
    const int end = first + (run.end - first) / LINE_PIXELS * LINE_PIXELS;
    write_edge(line, run, run.first, first, source, plane, stretched);
    for (int pixel = first; pixel < end; pixel += LANES)
        store_streaming(line + pixel, pixels_at(source, pixel, plane, stretched));
    write_edge(line, run, end, run.end, source, plane, stretched);
}

INLINE void remap_straight(const ColumnStrip *strip, const int32_t *values, RowRange rows, int sky_row,
                           int32_t *restrict screen, Plane plane) {
    const PixelRun *runs = strip->scratch->runs;
    const ptrdiff_t width = strip->cast->frame->width, step = strip->band->line_step * width;
    ptrdiff_t start = line_of(strip, rows.first) * width;
    for (int row = rows.first; row < rows.end; row++, start += step) {
        if (row + PREFETCH_ROWS < rows.end) {
            const int32_t *ahead = screen + start + PREFETCH_ROWS * step;
            __builtin_prefetch(ahead + runs[row + PREFETCH_ROWS].first, 1);
            __builtin_prefetch(ahead + runs[row + PREFETCH_ROWS].end, 1);
        }
        if (runs[row].first >= runs[row].end) continue;
        if (row < sky_row) {
            const RemapRow source = row_of(strip, values, row);
            if (is_stretched(&source))
                write_run(screen + start, runs[row], &source, plane, true);
            else
                write_run(screen + start, runs[row], &source, plane, false);
        } else {
            write_run(screen + start, runs[row], NULL, plane, false);
        }
    }
    finish_streaming();
}

/* Takes LANES rows at a time, which lie side by side on the screen. */
INLINE void remap_transposed(const ColumnStrip *strip, const int32_t *values, RowRange rows, int sky_row,
                             int32_t *screen, Plane plane) {
    enum { MOST_PIXELS = 2 * STRIP_COLUMNS + 4 * LANES };
    _Alignas(64) int32_t lines[LANES][MOST_PIXELS];
    const ptrdiff_t width = strip->cast->frame->width;
    const int step = strip->band->line_step;
    const int lowest = min_int(line_of(strip, rows.first), line_of(strip, rows.end - 1));
    for (int x = lowest & -LANES; x < lowest + rows.end - rows.first; x += LANES) {
        I32 firsts = {0}, ends = {0};
        int top = INT32_MAX, bottom = 0;
        bool ground = false;
        for (int lane = 0; lane < LANES; lane++) {
            const int row = (x + lane - line_of(strip, 0)) * step;
            if (row < rows.first || row >= rows.end) continue;
            const PixelRun run = strip->scratch->runs[row];
            if (run.first >= run.end) continue;
            firsts[lane] = run.first;
            ends[lane] = run.end;
            top = min_int(top, run.first);
            bottom = max_int(bottom, run.end);
            ground |= row < sky_row;
        }
        for (int lane = 0; ground && lane < LANES; lane++) {
            if (firsts[lane] == ends[lane]) continue;
            const int row = (x + lane - line_of(strip, 0)) * step;
            const RemapRow source = row_of(strip, values, row);
            for (int y = firsts[lane]; y < ends[lane]; y += LANES)
                store_i(lines[lane] + (y - top),
                        row < sky_row ? resample(&source, y, plane, is_stretched(&source)) : splat_i(0));
        }
        for (int y = top; y < bottom; y += LANES) {
            I32 block[LANES] = {0};
            if (ground) {
                for (int lane = 0; lane < LANES; lane++) block[lane] = load_i(lines[lane] + (y - top));
                transpose(block);
            }
            for (int i = 0; i < LANES && y + i < bottom; i++) {
                int32_t *to = screen + (y + i) * width + x;
                __builtin_prefetch(to + 2 * LANES, 1);
                store_where(to, less_i(firsts, splat_i(y + i + 1)) & less_i(splat_i(y + i), ends), block[i]);
            }
        }
    }
}

INLINE void remap_plane(const ColumnStrip *strip, const int32_t *values, int sky_row, void *screen,
                        Plane plane) {
    const RowRange rows = plane == DISTANCES ? strip->distance_rows : (RowRange){FIRST_ROW, strip->end_row};
    if (rows.first >= rows.end) return;
    if (strip->band->transposed)
        remap_transposed(strip, values, rows, sky_row, screen, plane);
    else
        remap_straight(strip, values, rows, sky_row, screen, plane);
}

void KERNEL(remap)(const ColumnStrip *strip, int sky_row) {
    const Frame *frame = strip->cast->frame;
    const ptrdiff_t channel = (int)strip->cast->output - OUTPUT_RED;
    if (channel >= 0)
        remap_plane(strip, strip->scratch->colour, sky_row,
                    frame->light + channel * frame->width * frame->height, LIGHTS);
    else if (is_hazy(&strip->cast->params))
        remap_plane(strip, strip->scratch->colour, sky_row, frame->pixels, COLOURS);
    else
        remap_plane(strip, strip->scratch->colour, sky_row, frame->pixels, GREYS);
    remap_plane(strip, strip->scratch->distance_m, sky_row, frame->depth_m, DISTANCES);
}
