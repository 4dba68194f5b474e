#include "terrain/build/raster_source.h"

#include <string.h>

#include "math/exact.h"
#include "math/scalar.h"
#include "os/memory.h"

/* Terraces are blurred over the first radius. Each further radius spreads out the correction that brings the
 * values back within half a step, so that the correction leaves no edges of its own. */
static const int TERRACE_RADII[] = {12, 6, 6, 3, 3, 1, 1};
static const float CORRECTION_GAIN = 1.5f;
enum { TERRACE_REACH = 12 + 6 + 6 + 3 + 3 + 1 + 1 };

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

/* A running mean along a row or a column, in place. It narrows toward a gap or an end, so slopes stay true.
 * `sums` has room for one more than `count`. */
static void box_filter(float *values, int count, int stride, int radius, double *sums) {
    for (int start = 0, length; start < count; start += length + 1) {
        float *run = values + start * stride;
        double sum = sums[0] = 0;
        for (length = 0; start + length < count && !isnan(run[length * stride]); length++)
            sums[length + 1] = sum += run[length * stride];
        const double scale = 1.0 / (2 * radius + 1);
        for (int i = radius; i < length - radius; i++)
            run[i * stride] = (float)((sums[i + radius + 1] - sums[i - radius]) * scale);
        for (int i = 0; i < radius && 2 * i < length; i++) {
            run[i * stride] = (float)(sums[2 * i + 1] / (2 * i + 1));
            run[(length - 1 - i) * stride] = (float)((sum - sums[length - 1 - 2 * i]) / (2 * i + 1));
        }
    }
}

static void blur(float *values, int width, int height, int radius) {
    SCOPED double *sums = memory_resize(NULL, (size_t)max_int(width, height) + 1, sizeof *sums);
    for (int y = 0; y < height; y++) box_filter(values + y * width, width, 1, radius, sums);
    for (int x = 0; x < width; x++) box_filter(values + x, height, width, radius, sums);
}

/* What takes `value` back to within half a step of `given`. */
static inline float correction(float value, float given, float terrace) {
    float within = value < given - terrace / 2 ? given - terrace / 2 : value;
    within = within > given + terrace / 2 ? given + terrace / 2 : within;
    return within - value;
}

static void smooth_terraces(float *values, int width, int height, float terrace) {
    const size_t count = (size_t)width * (size_t)height;
    SCOPED float *given = memory_resize(NULL, count, sizeof *values),
                 *change = memory_resize(NULL, count, sizeof *values);
    memcpy(given, values, count * sizeof *values);
    blur(values, width, height, TERRACE_RADII[0]);
    for (int pass = 1; pass < COUNT_OF(TERRACE_RADII); pass++) {
        for (size_t i = 0; i < count; i++) change[i] = correction(values[i], given[i], terrace);
        blur(change, width, height, TERRACE_RADII[pass]);
        for (size_t i = 0; i < count; i++) values[i] += CORRECTION_GAIN * change[i];
    }
    for (size_t i = 0; i < count; i++) values[i] += correction(values[i], given[i], terrace);
}

/* Half the number of a row's pixels that fit in one cell, when that is enough to need filtering. */
static int crowding(const Raster *raster, int y, double cell_deg) {
    if (raster->locate) return 0;
    const double pixel_deg =
        raster->column_deg * fabs(exact_cos(radians(raster->north_deg - (y + 0.5) * raster->row_deg)));
    return (int)fmin(0.4 * cell_deg / pixel_deg, fmin(45 / raster->column_deg, raster->width / 4.0));
}

/* A running mean would flatten curved ground, so the mean of what it took away is added back. */
static void filter_crowded_row(float *row, int width, int radius) {
    SCOPED double *sums = memory_resize(NULL, (size_t)width + 1, sizeof *sums);
    SCOPED float *taken =
        memcpy(memory_resize(NULL, (size_t)width, sizeof *row), row, (size_t)width * sizeof *row);
    box_filter(row, width, 1, radius, sums);
    for (int x = 0; x < width; x++) taken[x] -= row[x];
    box_filter(taken, width, 1, radius, sums);
    for (int x = 0; x < width; x++) row[x] += taken[x];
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
