/* Files of bare pixels, as game engines write heightmaps. The length of the file leaves few readings, and
 * only the right one is smooth. */
#include <cpl_string.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "source.h"
#include "unpacked.h"

static const double ROUGHEST_GROUND = 0.5;
/* A less usual reading must be this much smoother. */
static const double CLEARLY_SMOOTHER = 0.75;

typedef struct {
    const char *word;
    GDALDataType type;
    bool big_endian;
} RawType;

/* The most usual first. */
static const RawType TYPES[] = {{"uint16", GDT_UInt16},
                                {"int16", GDT_Int16},
                                {"uint8", GDT_Byte},
                                {"float32", GDT_Float32},
                                {"uint16be", GDT_UInt16, true},
                                {"int16be", GDT_Int16, true},
                                {"float32be", GDT_Float32, true},
                                {"float64", GDT_Float64},
                                {"float64be", GDT_Float64, true},
                                {"int32", GDT_Int32},
                                {"int32be", GDT_Int32, true}};

typedef struct {
    const RawType *type;
    int width, height;
    PixelRoughness roughness;
} RawLayout;

/* Has GDAL read the file through a VRT. */
static void apply(RasterSource *source, RawLayout layout) {
    SCOPED char *name = source_files_gdal_name(source->path);
    char *escaped = CPLEscapeString(name, -1, CPLES_XML);
    if (source->dataset) GDALClose(source->dataset);
    source->dataset = NULL;
    free(source->gdal_name);
    source->gdal_name = memory_format(
        "<VRTDataset rasterXSize='%d' rasterYSize='%d'><VRTRasterBand dataType='%s' "
        "subClass='VRTRawRasterBand'>"
        "<SourceFilename "
        "relativeToVRT='0'>%s</SourceFilename><ByteOrder>%s</ByteOrder></VRTRasterBand></VRTDataset>",
        layout.width, layout.height, GDALGetDataTypeName(layout.type->type), escaped,
        layout.type->big_endian ? "MSB" : "LSB");
    CPLFree(escaped);
    source->width = layout.width;
    source->height = layout.height;
    source->format =
        (PixelFormat){1, 1, .type = layout.type->type, .least_valid = NAN, .greatest_valid = NAN};
}

/* An extension such as .r16 gives the bits. */
static bool is_allowed(const RawType *type, const char *path, const SourceHints *hints) {
    if (hints->raw_type) return !strcasecmp(hints->raw_type, type->word);
    SCOPED char *plain = unpacked_path(path);
    const long bits = source_files_is_raw(path) ? strtol(paths_extension(plain) + 2, NULL, 10) : 0;
    return bits == 0 || bits == GDALGetDataTypeSizeBits(type->type);
}

/* The layout of that width over height which fills the file; its type is NULL if none does. */
static RawLayout layout_of(const RawType *type, double bytes, double aspect) {
    const double pixels = bytes / GDALGetDataTypeSizeBytes(type->type);
    const double height = round(sqrt(pixels / aspect)), width = round(height * aspect);
    const bool fits = width * height == pixels && fmin(width, height) >= 2 && fmax(width, height) <= INT_MAX;
    return fits ? (RawLayout){type, (int)width, (int)height} : (RawLayout){0};
}

/* Readings of the same 16 bits share a scale, so their steps compare directly; a wrong sign makes only a few
 * large ones. Many types can look smooth when read as one of the two rare ones. */
static bool is_smoother(RawLayout layout, RawLayout best) {
    const GDALDataType type = layout.type->type;
    if (layout.width == best.width && layout.height == best.height && GDALGetDataTypeSizeBytes(type) == 2)
        return layout.roughness.step < best.roughness.step;
    const bool rare = type == GDT_Int32 || type == GDT_Float64;
    return layout.roughness.relative < best.roughness.relative * CLEARLY_SMOOTHER / (rare ? 4 : 1);
}

static RawLayout smoothest_layout(RasterSource *source, const SourceHints *hints, double bytes) {
    const GeoBounds bounds = hints->bounds;
    const double aspects[] = {hints->raw_width ? (double)hints->raw_width / hints->raw_height : 1,
                              hints->has_bounds ? (bounds.east - bounds.west) / (bounds.north - bounds.south)
                                                : 1};
    RawLayout best = {0};
    for (int shape = 0; shape < (hints->raw_width || aspects[1] == 1 ? 1 : 2); shape++) {
        RawLayout best_of_shape = {0};
        for (const RawType *type = TYPES; type < TYPES + COUNT_OF(TYPES); type++) {
            RawLayout layout = layout_of(type, bytes, aspects[shape]);
            if (!layout.type || !is_allowed(type, source->path, hints) ||
                (hints->raw_width && layout.width != hints->raw_width))
                continue;
            apply(source, layout);
            layout.roughness = source_roughness(source);
            if (!best_of_shape.type || is_smoother(layout, best_of_shape)) best_of_shape = layout;
        }
        if (best_of_shape.type && (!best.type || is_smoother(best_of_shape, best))) best = best_of_shape;
    }
    return best;
}

static bool check_type(const char *word, Error *error) {
    TextBuffer list = {0};
    bool known = !word;
    for (int i = 0; i < COUNT_OF(TYPES); i++) {
        known = known || !strcasecmp(word, TYPES[i].word);
        text_add(&list, "%s%s", i ? ", " : "", TYPES[i].word);
    }
    SCOPED char *words = list.bytes;
    return known || error_usage(error, "--type takes one of %s, not '%s'", words, word);
}

bool source_open_raw(RasterSource *source, const SourceHints *hints, Error *error) {
    SCOPED char *name = source_files_gdal_name(source->path);
    VSIStatBufL status;
    if (!check_type(hints->raw_type, error)) return false;
    if (VSIStatL(name, &status) != 0) return gdal_failed(source->path, "the file cannot be read", error);
    const RawLayout layout = smoothest_layout(source, hints, (double)status.st_size);
    if (!layout.type)
        return error_set(error, "%s: its %.0f bytes make no %s; give the right --size WxH and --type",
                         source->path, (double)status.st_size,
                         hints->raw_width ? "raster of that size" : "square of pixels");
    if (!(hints->raw_width && hints->raw_type) && layout.roughness.relative > ROUGHEST_GROUND)
        return error_set(
            error, "%s: it has no header, and no reading of it looks like ground; give --size WxH and --type",
            source->path);
    apply(source, layout);
    snprintf(source->format_note, sizeof source->format_note, ", bare %s-endian pixels",
             layout.type->big_endian ? "big" : "little");
    const bool ok = source_acquire(source, error);
    source_release(source);
    return ok;
}
