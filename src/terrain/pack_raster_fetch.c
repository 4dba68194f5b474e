/* A raster's pixels, made ready for interpolation. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "planet/exact.h"
#include "terrain/pack_raster.h"

/* Terraces of any width up to about twice the first of these are smoothed into slopes. */
static const int TERRACE_RADII[] = {12, 6, 3, 1, 1};
enum { TERRACE_REACH = 12 + 6 + 3 + 1 + 1 };

int raster_period(const Raster *raster) {
    if (raster->locate) return 0;
    const double period = 360 / raster->column_deg;
    return fabs(period - round(period)) < 0.05 && round(period) <= raster->width ? (int)round(period) : 0;
}

static int wrap(int x, int period) { return (x % period + period) % period; }

/* The window's rows lie within the raster; its columns may not. */
static bool read_across(const Raster *raster, PixelWindow window, float *values, int pitch, Error *error) {
    const int period = raster_period(raster);
    for (int done = period ? 0 : max_int(0, -window.x), count; done < window.width; done += count) {
        const int x = period ? wrap(window.x + done, period) : window.x + done;
        count = min_int(window.width - done, (period ? period : raster->width) - x);
        if (count <= 0) break;
        if (!raster->read(raster->context, (PixelWindow){x, window.y, count, window.height}, values + done,
                          pitch, error))
            return false;
    }
    return true;
}

/* The row that lies as far before the pole as row `y` lies beyond it; -1 if the raster has none. */
static int row_across_pole(const Raster *raster, int y) {
    const double lat_deg = raster->north_deg - (y + 0.5) * raster->row_deg;
    const double row = (raster->north_deg - (copysign(180, lat_deg) - lat_deg)) / raster->row_deg - 0.5;
    const bool exists = fabs(row - round(row)) < 0.05 && row > -0.5 && row < raster->height - 0.5;
    return raster_period(raster) && exists ? (int)round(row) : -1;
}

static bool read_window(const Raster *raster, PixelWindow window, float *values, Error *error) {
    for (int i = 0; i < window.width * window.height; i++) values[i] = NAN;
    const int first = max_int(window.y, 0), end = min_int(window.y + window.height, raster->height);
    bool ok = first >= end || read_across(raster, (PixelWindow){window.x, first, window.width, end - first},
                                          values + (first - window.y) * window.width, window.width, error);
    for (int y = window.y; ok && y < window.y + window.height; y++) {
        const int row = raster->locate || (y >= first && y < end) ? -1 : row_across_pole(raster, y);
        if (row >= 0)
            ok =
                read_across(raster, (PixelWindow){window.x + raster_period(raster) / 2, row, window.width, 1},
                            values + (y - window.y) * window.width, window.width, error);
    }
    return ok;
}

/* A running mean along a row or a column. A value whose neighbourhood is not all there stays as it is. */
static void box_filter(const float *in, float *restrict out, int count, int stride, int radius) {
    const double scale = 1.0 / (2 * radius + 1);
    for (int i = 0; i < count; i++) out[i * stride] = in[i * stride];
    double sum = 0;
    for (int i = 0, run = 0; i < count; i++) {
        if (isnan(in[i * stride])) {
            sum = run = 0;
            continue;
        }
        sum += run > 2 * radius ? (double)in[i * stride] - in[(i - 2 * radius - 1) * stride] : in[i * stride];
        if (++run > 2 * radius) out[(i - radius) * stride] = (float)(sum * scale);
    }
}

static void smooth_terraces(float *values, int width, int height, float terrace) {
    const size_t count = (size_t)width * (size_t)height;
    float *given = memcpy(memory_resize(NULL, 2 * count, sizeof *values), values, count * sizeof *values),
          *across = given + count;
    for (int pass = 0; pass < COUNT_OF(TERRACE_RADII); pass++) {
        for (int y = 0; y < height; y++)
            box_filter(values + y * width, across + y * width, width, 1, TERRACE_RADII[pass]);
        for (int x = 0; x < width; x++)
            box_filter(across + x, values + x, height, width, TERRACE_RADII[pass]);
        for (size_t i = 0; i < count; i++) {
            const float low = given[i] - terrace / 2, high = given[i] + terrace / 2;
            values[i] = values[i] < low ? low : values[i];
            values[i] = values[i] > high ? high : values[i];
        }
    }
    free(given);
}

/* Half the number of a row's pixels that fit in one cell, when that is enough to need filtering. */
static int crowding(const Raster *raster, int y, double cell_deg) {
    if (raster->locate) return 0;
    const double pixel_deg =
        raster->column_deg * fabs(exact_cos(radians(raster->north_deg - (y + 0.5) * raster->row_deg)));
    return (int)fmin(0.4 * cell_deg / pixel_deg, fmin(45 / raster->column_deg, raster->width / 4.0));
}

/* A running mean would flatten curved ground, so what a second mean takes away is added back. */
static void filter_crowded_row(float *row, int width, int radius) {
    float *once = memory_resize(NULL, 2 * (size_t)width, sizeof *row), *twice = once + width;
    box_filter(row, once, width, 1, radius);
    box_filter(once, twice, width, 1, radius);
    for (int x = 0; x < width; x++) row[x] = 2 * once[x] - twice[x];
    free(once);
}

const float *raster_fetch(const Raster *raster, PixelWindow window, double cell_deg, float **block,
                          int *pitch, Error *error) {
    int most_crowded = 0;
    for (int y = window.y; y < window.y + window.height; y++)
        most_crowded = max_int(most_crowded, crowding(raster, y, cell_deg));
    const int margin_y = raster->terrace > 0 ? TERRACE_REACH : 0, margin_x = margin_y + 2 * most_crowded;
    const PixelWindow wide = {window.x - margin_x, window.y - margin_y, window.width + 2 * margin_x,
                              window.height + 2 * margin_y};
    float *values = *block = memory_resize(NULL, (size_t)wide.width * (size_t)wide.height, sizeof(float));
    *pitch = wide.width;
    if (!read_window(raster, wide, values, error)) return NULL;
    if (raster->terrace > 0) smooth_terraces(values, wide.width, wide.height, raster->terrace);
    values += margin_y * wide.width + margin_x;
    for (int y = 0; most_crowded > 0 && y < window.height; y++) {
        const int radius = crowding(raster, window.y + y, cell_deg);
        if (radius > 0)
            filter_crowded_row(values + y * wide.width - 2 * radius, window.width + 4 * radius, radius);
    }
    return values;
}
