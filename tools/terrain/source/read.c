/* A source's pixels. */
#include <stdlib.h>

#include "math/scalar.h"
#include "os/memory.h"
#include "source.h"

enum { STRIP_PIXELS = 1 << 15 }; /* converted at a time, which keeps them in the processor's cache */
enum { ROUGHNESS_ROWS = 256, ROUGHNESS_COLUMNS = 8193 };

/* Products mark gaps with values near the ends of their types, and do not always say so. */
static const double HUGE_VALUE = 2e9, LEAST_REAL_INT16 = -32763;
/* Around the north pole, the Moon Kit's heights are exactly 0 where they are missing. */
static const double MOON_KIT_GAP_DEG = 0.5, MOON_KIT_UINT_ZERO = 20000;

/* Floats this small are bytes of another type, misread. */
static const double VANISHING = 1e-20;

static const double LUMA[3] = {0.299, 0.587, 0.114};

static bool read_band(GDALRasterBandH band, PixelWindow window, void *values, GDALDataType type) {
    return GDALRasterIO(band, GF_Read, window.x, window.y, window.width, window.height, values, window.width,
                        window.height, type, 0, 0) == CE_None;
}

/* Takes the bits as GDAL found them, and reads them as the type that they really are. */
static bool read_values(const PixelFormat *format, GDALRasterBandH band, PixelWindow window, double *values) {
    const GDALDataType believed = GDALGetRasterDataType(band);
    if (believed == format->type && !format->swapped && !format->signed_bytes)
        return read_band(band, window, values, GDT_Float64);
    const int count = window.width * window.height, size = GDALGetDataTypeSizeBytes(believed);
    SCOPED double *bits = NEW(double, count);
    const bool ok = read_band(band, window, bits, believed);
    if (format->swapped) GDALSwapWords(bits, size, count, size);
    GDALCopyWords(bits, format->type, size, values, GDT_Float64, sizeof *values, count);
    for (int i = 0; format->signed_bytes && i < count; i++) values[i] -= values[i] > INT8_MAX ? 256 : 0;
    return ok;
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
        return error_set(error,
                         "%s: this is a colour picture, not heights; give it with --albedo. Heights that are "
                         "packed into RGB must be decoded first",
                         source->path);
    return ok;
}

static void look_up_palette(GDALColorTableH palette, double *values, int count) {
    for (int i = 0; i < count; i++) {
        const GDALColorEntry *colour = isnan(values[i]) ? NULL : GDALGetColorEntry(palette, (int)values[i]);
        values[i] = colour ? LUMA[0] * colour->c1 + LUMA[1] * colour->c2 + LUMA[2] * colour->c3 : NAN;
    }
}

static bool apply_mask(GDALRasterBandH mask_band, PixelWindow window, double *values) {
    const int count = window.width * window.height;
    SCOPED float *mask = NEW(float, count);
    const bool ok = read_band(mask_band, window, mask, GDT_Float32);
    for (int i = 0; i < count; i++) values[i] = mask[i] > 0 ? values[i] : NAN;
    return ok;
}

/* GDAL's own mask covers mask files and the special pixels of an ISIS cube, but only some alpha bands. */
static bool apply_masks(const RasterSource *source, GDALRasterBandH band, PixelWindow window,
                        double *values) {
    const int flags = GDALGetMaskFlags(band), alpha = source->format.alpha_band;
    const bool masked = !(flags & (GMF_ALL_VALID | GMF_ALPHA)) && flags != GMF_NODATA;
    return (!masked || apply_mask(GDALGetMaskBand(band), window, values)) &&
           (!alpha || apply_mask(GDALGetRasterBand(source->dataset, alpha), window, values));
}

static void mark_gaps(const RasterSource *source, PixelWindow window, double *values) {
    const int count = window.width * window.height;
    const PixelFormat *format = &source->format;
    const double least =
        fmax(format->least_valid, format->type == GDT_Int16 ? LEAST_REAL_INT16 : -HUGE_VALUE);
    const double greatest = fmin(format->greatest_valid, HUGE_VALUE);
    for (int gap = 0; gap < max_int(format->gap_count, 1); gap++) {
        const double marker = format->gap_count ? format->gaps[gap] : NAN;
        for (int i = 0; i < count; i++) {
            const int real = (values[i] >= least) & (values[i] <= greatest) & (values[i] != marker);
            values[i] = real ? values[i] : NAN;
        }
    }
    if (!source->moon_kit || source->layer != LAYER_HEIGHTS) return;
    const double zero = source->format.type == GDT_UInt16 ? MOON_KIT_UINT_ZERO : 0;
    const int gap_rows = (int)ceil(source->height * MOON_KIT_GAP_DEG / 180);
    for (int i = 0; i < min_int(gap_rows - window.y, window.height) * window.width; i++)
        if (values[i] == zero) values[i] = NAN;
}

/* A palette lasts only while the dataset is open, so imagery is finished here. */
static bool read_acquired(RasterSource *source, PixelWindow window, double *values, Error *error) {
    const PixelFormat *format = &source->format;
    GDALRasterBandH band = GDALGetRasterBand(source->dataset, format->band);
    if (format->colour && !read_rgb(source, window, values, error)) return false;
    if (!(format->colour || read_values(format, band, window, values)) ||
        !apply_masks(source, band, window, values))
        return gdal_failed(source->path, "the file is truncated or damaged", error);
    if (source->layer == LAYER_HEIGHTS) return true;
    mark_gaps(source, window, values);
    GDALColorTableH palette = GDALGetRasterColorTable(band);
    if (palette) look_up_palette(palette, values, window.width * window.height);
    return true;
}

bool source_read_stored(RasterSource *source, PixelWindow window, double *values, Error *error) {
    const bool ok = source_acquire(source, error) && read_acquired(source, window, values, error);
    source->unreadable |= !ok;
    source_release(source);
    if (ok && source->layer == LAYER_HEIGHTS) mark_gaps(source, window, values);
    return ok;
}

PixelRoughness source_roughness(RasterSource *source) {
    const PixelRoughness unreadable = {INFINITY, INFINITY};
    const int width = min_int(source->width, ROUGHNESS_COLUMNS),
              pairs = min_int(source->height - 1, ROUGHNESS_ROWS);
    SCOPED double *rows = NEW(double, 2 * width * pairs + 1);
    double sum = 0, count = 0, vanishing = 0, steps = 0, deviations = 0;
    for (int pair = 0; pair < pairs; pair++) {
        const PixelWindow window = {0, (int)((int64_t)pair * (source->height - 1) / pairs), width, 2};
        if (!source_read_stored(source, window, rows + 2 * width * pair, &(Error){0})) return unreadable;
    }
    for (int i = 0; i < 2 * width * pairs; i++) {
        sum += isnan(rows[i]) ? 0 : rows[i];
        count += !isnan(rows[i]);
        vanishing += rows[i] != 0 && fabs(rows[i]) < VANISHING;
    }
    if (vanishing > count / 20) return unreadable;
    int compared = 0;
    for (const double *row = rows; row < rows + 2 * width * pairs; row += 2 * width)
        for (int x = 1; x < width; x++) {
            const double step = (fabs(row[x] - row[x - 1]) + fabs(row[x] - row[width + x])) / 2;
            if (isnan(step)) continue;
            compared++;
            steps += step;
            deviations += fabs(row[x] - sum / count);
        }
    return compared == 0 ? unreadable
                         : (PixelRoughness){steps / compared, steps == 0 ? 0 : steps / deviations};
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
