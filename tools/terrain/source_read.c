/* A source's pixels. */
#include <stdlib.h>

#include "math/scalar.h"
#include "os/memory.h"
#include "source.h"

enum { STRIP_PIXELS = 1 << 15 }; /* converted at a time, which keeps them in the processor's cache */

/* Products mark gaps with values near the ends of their types, and do not always say so. */
static const double HUGE_VALUE = 2e9, LEAST_REAL_INT16 = -32763;
/* Around the north pole, the Moon Kit's heights are exactly 0 where they are missing. */
static const double MOON_KIT_GAP_DEG = 0.5, MOON_KIT_UINT_ZERO = 20000;

static const double LUMA[3] = {0.299, 0.587, 0.114};

static bool read_band(GDALRasterBandH band, PixelWindow window, void *values, GDALDataType type) {
    return GDALRasterIO(band, GF_Read, window.x, window.y, window.width, window.height, values, window.width,
                        window.height, type, 0, 0) == CE_None;
}

static bool read_rgb(RasterSource *source, PixelWindow window, double *values, Error *error) {
    const int count = window.width * window.height;
    SCOPED float *planes = NEW(float, 3 * count);
    bool ok =
        GDALDatasetRasterIO(source->dataset, GF_Read, window.x, window.y, window.width, window.height, planes,
                            window.width, window.height, GDT_Float32, 3, NULL, 0, 0, 0) == CE_None ||
        gdal_failed(source->path, "the file is truncated or damaged", error);
    bool coloured = false;
    for (int i = 0; i < count; i++) {
        const double red = planes[i], green = planes[count + i], blue = planes[2 * count + i];
        coloured |= fabs(red - green) > 8 || fabs(blue - green) > 8;
        values[i] = green + LUMA[0] * (red - green) + LUMA[2] * (blue - green);
    }
    if (ok && coloured && source->layer == LAYER_HEIGHTS)
        return error_set(error, "%s: this is a colour picture, not heights; give it with --albedo",
                         source->path);
    return ok;
}

static void look_up_palette(GDALColorTableH palette, double *values, int count) {
    for (int i = 0; i < count; i++) {
        const GDALColorEntry *colour = isnan(values[i]) ? NULL : GDALGetColorEntry(palette, (int)values[i]);
        values[i] = colour ? LUMA[0] * colour->c1 + LUMA[1] * colour->c2 + LUMA[2] * colour->c3 : NAN;
    }
}

/* An alpha channel, or the special pixels of an ISIS cube. */
static bool apply_mask(GDALRasterBandH band, PixelWindow window, double *values) {
    if (GDALGetMaskFlags(band) & (GMF_ALL_VALID | GMF_NODATA)) return true;
    const int count = window.width * window.height;
    SCOPED uint8_t *mask = NEW(uint8_t, count);
    const bool ok = read_band(GDALGetMaskBand(band), window, mask, GDT_Byte);
    for (int i = 0; i < count; i++) values[i] = mask[i] ? values[i] : NAN;
    return ok;
}

static void mark_gaps(const RasterSource *source, PixelWindow window, double *values) {
    const int count = window.width * window.height;
    const double first = source->no_data[0], second = source->no_data[1];
    const double least = source_type(source) == GDT_Int16 ? LEAST_REAL_INT16 : -HUGE_VALUE;
    for (int i = 0; i < count; i++) {
        const int real =
            (values[i] >= least) & (values[i] < HUGE_VALUE) & (values[i] != first) & (values[i] != second);
        values[i] = real ? values[i] : NAN;
    }
    if (!source->moon_kit || source->layer != LAYER_HEIGHTS) return;
    const double zero = source_type(source) == GDT_UInt16 ? MOON_KIT_UINT_ZERO : 0;
    const int gap_rows = (int)ceil(source->height * MOON_KIT_GAP_DEG / 180);
    for (int i = 0; i < min_int(gap_rows - window.y, window.height) * window.width; i++)
        if (values[i] == zero) values[i] = NAN;
}

bool source_read_stored(RasterSource *source, PixelWindow window, double *values, Error *error) {
    mutex_lock(source->lock);
    GDALRasterBandH band = GDALGetRasterBand(source->dataset, 1);
    GDALColorTableH palette = source->layer == LAYER_ALBEDO ? GDALGetRasterColorTable(band) : NULL;
    const bool rgb =
        GDALGetRasterCount(source->dataset) >= 3 && GDALGetRasterColorInterpretation(band) == GCI_RedBand;
    const bool ok =
        (!rgb || read_rgb(source, window, values, error)) &&
        (((rgb || read_band(band, window, values, GDT_Float64)) && apply_mask(band, window, values)) ||
         gdal_failed(source->path, "the file is truncated or damaged", error));
    source->unreadable |= !ok;
    mutex_unlock(source->lock);
    if (ok) mark_gaps(source, window, values);
    if (ok && palette) look_up_palette(palette, values, window.width * window.height);
    return ok;
}

/* `low` and `high` follow each column, which lets the loop run on vectors. */
static void convert_row(const RasterSource *source, const double *stored, int count, float *restrict values,
                        float *restrict low, float *restrict high) {
    const double scale = source->scale, offset = source->offset;
    for (int x = 0; x < count; x++) {
        const float value = (float)(stored[x] * scale + offset), before = values[x];
        values[x] = isnan(value) ? before : value;
        low[x] = value < low[x] ? value : low[x];
        high[x] = value > high[x] ? value : high[x];
    }
}

static bool record_range(RasterSource *source, const float *low, const float *high, int count, Error *error) {
    float lowest = INFINITY, highest = -INFINITY;
    for (int x = 0; x < count; x++) {
        lowest = low[x] < lowest ? low[x] : lowest;
        highest = high[x] > highest ? high[x] : highest;
    }
    mutex_lock(source->lock);
    source->lowest = fmin(source->lowest, lowest);
    source->highest = fmax(source->highest, highest);
    mutex_unlock(source->lock);
    if (lowest >= source->least_m && highest <= source->greatest_m) return true;
    const double wrong_m = lowest < source->least_m ? lowest : highest;
    return error_set(
        error,
        "%s: a height of %.1f m is impossible on %s; if the value %g marks gaps give it with --nodata, "
        "or else give --scale and --offset",
        source->path, wrong_m, source->body.name, (wrong_m - source->offset) / source->scale);
}

bool source_read(RasterSource *source, PixelWindow window, float *values, int pitch, Error *error) {
    const int width = window.width, rows = clamp_int(STRIP_PIXELS / width, 1, window.height);
    SCOPED double *stored = memory_resize(NULL, (size_t)rows * (size_t)width, sizeof *stored);
    float *low = NEW(float, 2 * width), *high = low + width;
    for (int x = 0; x < width; x++) high[x] = -(low[x] = INFINITY);
    bool ok = true;
    for (int first = 0; ok && first < window.height; first += rows) {
        const PixelWindow strip = {window.x, window.y + first, width, min_int(rows, window.height - first)};
        ok = source_read_stored(source, strip, stored, error);
        for (int y = 0; ok && y < strip.height; y++)
            convert_row(source, stored + y * width, width, values + (first + y) * pitch, low, high);
    }
    ok = ok && record_range(source, low, high, width, error);
    free(low);
    return ok;
}
