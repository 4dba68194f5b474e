/* Stretches a strip's rows onto the screen. Columns cross a row evenly (see Band), so pixel p lies at
 * column (p - start) / spacing, which is linear in p and is stepped in 16.16 fixed point. Its whole part
 * picks two columns, and its fraction mixes them. Distances take the nearer column, since a mix would
 * float between a crest and what lies behind it. */
#include "render/cast/strip.h"

enum { COLUMN_BITS = 16, PREFETCH_ROWS = 16 };

typedef enum { GREYS, COLOURS, LIGHTS, DISTANCES } Plane;

/* One plane of a strip. */
typedef struct {
    const int32_t *values;
    const PixelRun *runs;
    const int32_t *first_columns, *columns_per_pixel; /* by row, with COLUMN_BITS of fraction */
    U16x2 blue_red, green_alpha;                      /* what a grey and its coverage are multiplied by */
    const int32_t *rounding; /* added to them first: read from the pixel's parity on */
    int row_offset;
} RemapSource;

/* A row's columns, in fixed point, from the pixel `first` on. */
typedef struct {
    const RemapSource *source;
    const int32_t *values;
    int first, parity;
    int32_t column, per_pixel;
    I32 by_lane; /* each pixel's column past the vector's first */
} RemapRow;

/* LANES pixels of a row. The first one's column is kept as a vector too, which is cheaper than spreading it.
 */
typedef struct {
    ptrdiff_t column;
    I32 columns;
    U16x2 rounding;
} RemapCursor;

/* Lit greys are rounded by a chequered pattern, which leaves no bands in smooth ground. */
enum { HALF = 1 << (GREY_BITS - 1) };
#define LANE_NEAREST(i) (HALF << 16 | HALF)
#define LANE_CHEQUERED(i) (HALF << 16 | (HALF / 2 + (i) % 2 * HALF))
static const int32_t NEAREST[] = {EACH_LANE(LANE_NEAREST), EACH_LANE_OF_4(LANE_NEAREST, 0)};
static const int32_t CHEQUERED[] = {EACH_LANE(LANE_CHEQUERED), EACH_LANE_OF_4(LANE_CHEQUERED, 0)};

/* product_high() by these also drops the GREY_BITS of fraction. */
INLINE U16x2 factors(float low, float high) {
    const float one = 1 << (16 - GREY_BITS);
    return (U16x2)splat_i((int32_t)(low * one + 0.5f) | (int32_t)(high * one + 0.5f) << 16);
}

INLINE RemapSource source_of(const ColumnStrip *strip, const int32_t *values) {
    const ShadeParams *params = &strip->cast->params;
    return (RemapSource){values,
                         strip->scratch->runs,
                         strip->scratch->first_column,
                         strip->scratch->columns_per_pixel,
                         factors(params->tint[2], params->tint[0]),
                         factors(params->tint[1], 1),
                         params->photometric ? CHEQUERED : NEAREST,
                         strip->row_offset};
}

/* The strip's column 0 crosses its row r at pixel start + r * start_per_row, and so on as in Band. */
INLINE void find_columns(const ColumnStrip *strip) {
    const Band *band = strip->band;
    const CastScratch *scratch = strip->scratch;
    const double start_per_row = band->start_per_row + strip->first_column * band->spacing_per_row;
    const double start =
        band->start + strip->first_column * band->spacing + strip->row_offset * start_per_row;
    const double spacing = band->spacing + strip->row_offset * band->spacing_per_row;
    for (int row = 0; row < strip->end_row; row += LANES) {
        /* Floats are only added to a whole pixel near the run's first, so they lose nothing. */
        const double own_start = start + row * start_per_row;
        const int whole = (int)clamp(own_start, -FRAME_MAX_SIDE, 2 * FRAME_MAX_SIDE);
        const F32 past = to_float(load_runs(scratch->runs + row).first - whole) -
                         mad(lane_f(), splat((float)start_per_row), splat((float)(own_start - whole)));
        const F32 apart = mad(lane_f(), splat((float)band->spacing_per_row),
                              splat((float)(spacing + row * band->spacing_per_row)));
        const F32 per_pixel = clamp_f((float)(1 << COLUMN_BITS) / apart, 0, STRIP_COLUMNS << COLUMN_BITS);
        store_i(scratch->first_column + row,
                to_int(clamp_f(past * per_pixel, 0, (STRIP_COLUMNS - 1) << COLUMN_BITS)));
        store_i(scratch->columns_per_pixel + row, to_int(per_pixel));
    }
}

INLINE RemapRow row_of(const RemapSource *source, int row) {
    const int32_t per_pixel = source->columns_per_pixel[row];
    return (RemapRow){source,
                      source->values + row * STRIP_PITCH,
                      source->runs[row].first,
                      row + source->row_offset,
                      source->first_columns[row],
                      per_pixel,
                      lane_i() * per_pixel};
}

/* At least one of the pixels from `pixel` on is the row's own. */
INLINE RemapCursor cursor_at(const RemapRow *row, int pixel, Plane plane) {
    const int32_t column = row->column + (pixel - row->first) * row->per_pixel +
                           (plane == DISTANCES ? 1 << (COLUMN_BITS - 1) : 0);
    return (RemapCursor){column, splat_i(column),
                         (U16x2)load_i(row->source->rounding + ((row->parity + pixel) & 1))};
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
 * 2^16, hence twice the change by half the fraction. */
INLINE I32 mix_greys(const RemapSource *source, U16x2 rounding, I32 left, I32 right, I32 column) {
    const U16x2 change = (U16x2)right - (U16x2)left;
    const U16x2 mixed =
        (U16x2)left + rounding + product_high(change + change, (U16x2)spread_low_half(column) >> 1);
    return (I32)(product_high((U16x2)spread_low_half((I32)mixed), source->blue_red) |
                 product_high(mixed, source->green_alpha) << 8);
}

/* Gives the cursor's pixels, and moves it on. */
INLINE I32 resample(const RemapRow *row, RemapCursor *cursor, Plane plane, bool stretched) {
    const int32_t *window = row->values + (cursor->column >> COLUMN_BITS);
    I32 column = row->by_lane + (cursor->columns & ((1 << COLUMN_BITS) - 1)), left, right;
    if (stretched) {
        left = look_up_near(window, column >> COLUMN_BITS);
        right = look_up_near(window + 1, column >> COLUMN_BITS);
    } else if (row->per_pixel < 2 << COLUMN_BITS) {
        left = look_up(window, column >> COLUMN_BITS);
        right = look_up(window + 1, column >> COLUMN_BITS);
    } else {
        column = max_i(min_i(row->by_lane + cursor->columns, splat_i((STRIP_COLUMNS - 1) << COLUMN_BITS)),
                       splat_i(0));
        gather_pairs(row->values, column >> COLUMN_BITS, &left, &right);
    }
    cursor->column += LANES * row->per_pixel;
    cursor->columns += LANES * row->per_pixel;
    if (plane == LIGHTS)
        return (I32)lerp_f((F32)left, (F32)right,
                           to_float(column & ((1 << COLUMN_BITS) - 1)) * (1.f / (1 << COLUMN_BITS)));
    return plane == GREYS     ? mix_greys(row->source, cursor->rounding, left, right, column)
           : plane == COLOURS ? mix_colours(left, right, column)
                              : left;
}

/* With no more columns than pixels, a vector of pixels reads one vector of columns. */
INLINE bool is_stretched(const RemapRow *row) { return row->per_pixel <= 1 << COLUMN_BITS; }

INLINE int line_of(const ColumnStrip *strip, int row) {
    return strip->band->line + (row + strip->row_offset) * strip->band->line_step;
}

INLINE I32 pixels_at(const RemapRow *source, int pixel, Plane plane, bool stretched) {
    if (!source) return splat_i(0);
    RemapCursor cursor = cursor_at(source, pixel, plane);
    return resample(source, &cursor, plane, stretched);
}

/* Writes first <= pixel < end: the part of a run that shares a cache line with its neighbour. */
INLINE void write_edge(int32_t *line, PixelRun run, int first, int end, const RemapRow *source, Plane plane,
                       bool stretched) {
    if (LANES < PACKET && end - first >= LANES) {
        FOR_PARTS (part) {
            const int pixel = min_int(first + part * LANES, end - LANES);
            store_i(line + pixel, pixels_at(source, pixel, plane, stretched));
        }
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
    enum { LINE_PIXELS = PACKET };
    const int first =
        min_int(run.first + (int)(-(uintptr_t)(line + run.first) / sizeof *line % LINE_PIXELS), run.end);
    const int end = first + ((run.end - first) & -LINE_PIXELS);
    write_edge(line, run, run.first, first, source, plane, stretched);
    RemapCursor cursor = source ? cursor_at(source, first, plane) : (RemapCursor){0};
    for (int32_t *to = line + first; to < line + end; to += LINE_PIXELS)
        FOR_PARTS (part)
            store_streaming(to + part * LANES,
                            source ? resample(source, &cursor, plane, stretched) : splat_i(0));
    write_edge(line, run, end, run.end, source, plane, stretched);
}

INLINE void remap_straight(const ColumnStrip *strip, const int32_t *values, RowRange rows, int sky_row,
                           int32_t *restrict screen, Plane plane) {
    const RemapSource whole = source_of(strip, values);
    const PixelRun *runs = whole.runs;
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
            const RemapRow source = row_of(&whole, row);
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
    const RemapSource whole = source_of(strip, values);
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
            const RemapRow source = row_of(&whole, row);
            RemapCursor cursor = cursor_at(&source, firsts[lane], plane);
            const int32_t *ahead = values + clamp_int(row + step * LANES, 0, rows.end) * STRIP_PITCH;
            for (int column = 0; column < strip->columns; column += PACKET)
                __builtin_prefetch(ahead + column);
            for (int y = firsts[lane]; y < ends[lane]; y += LANES)
                store_i(lines[lane] + (y - top),
                        row < sky_row ? resample(&source, &cursor, plane, is_stretched(&source))
                                      : splat_i(0));
        }
        for (int y = top; y < bottom; y += LANES) {
            I32 block[LANES] = {0};
            if (ground) {
#pragma GCC unroll 16
                for (int lane = 0; lane < LANES; lane++) block[lane] = load_i(lines[lane] + (y - top));
                transpose(block);
            }
            for (int i = 0; i < LANES && y + i < bottom; i++) {
                int32_t *to = screen + (y + i) * width + x;
                __builtin_prefetch(to + 2 * LANES, 1);
                const Mask owned = less_i(firsts, splat_i(y + i + 1)) & less_i(splat_i(y + i), ends);
                if (mask_bits(owned) == (1u << LANES) - 1)
                    store_i(to, block[i]); /* AMD's masked stores are slow */
                else
                    store_where(to, owned, block[i]);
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
    find_columns(strip);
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
