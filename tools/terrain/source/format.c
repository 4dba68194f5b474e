/* Which band or variable of a file holds the source, and how its values are stored. */
#include <cpl_string.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/field.h"
#include "base/text.h"
#include "os/memory.h"
#include "source.h"

static const char HEIGHT_NAMES[] =
    "z|h|dem|dtm|dsm|elev|elevation|height|heights|altitude|topo|topography|radius|surf|surface";

/* The index of the name that is `wanted`, or of the only one that means heights; otherwise -1. */
static int choose(CSLConstList names, const char *wanted) {
    int chosen = -1, count = 0;
    for (int i = 0; names && names[i]; i++) {
        if (wanted ? strcasecmp(names[i], wanted) != 0
                   : !*names[i] || words_index(HEIGHT_NAMES, names[i]) < 0)
            continue;
        chosen = i;
        count++;
    }
    return count == 1 ? chosen : -1;
}

static const char *subdataset_name(GDALDatasetH dataset, int index) {
    return CSLFetchNameValue(GDALGetMetadata(dataset, "SUBDATASETS"),
                             CPLSPrintf("SUBDATASET_%d_NAME", index + 1));
}

/* A netCDF or HDF file with several variables has no bands of its own. */
static bool open_variable(RasterSource *source, const char *wanted, Error *error) {
    char **variables = NULL;
    TextBuffer list = {0};
    const char *name;
    for (int i = 0; (name = subdataset_name(source->dataset, i)); i++) {
        const char *variable = name + strlen(name);
        while (variable > name && !strchr(":/", variable[-1])) variable--;
        variables = CSLAddString(variables, variable);
        text_add(&list, "%s%s", i ? ", " : "", variable);
    }
    SCOPED char *choices = list.bytes;
    const int chosen = choose(variables, wanted);
    if (chosen >= 0)
        snprintf(source->format_note, sizeof source->format_note, ", variable %s", variables[chosen]);
    CSLDestroy(variables);
    if (!choices) return error_set(error, "%s: the file holds no raster", source->path);
    if (chosen < 0)
        return error_set(error, "%s: the file holds several rasters (%s); choose one with --band",
                         source->path, choices);
    free(source->gdal_name);
    source->gdal_name = memory_format("%s", subdataset_name(source->dataset, chosen));
    GDALClose(source->dataset);
    source->dataset = GDALOpenEx(source->gdal_name, GDAL_OF_RASTER, NULL, NULL, NULL);
    return (source->dataset && GDALGetRasterCount(source->dataset) > 0) ||
           gdal_failed(source->path, "the file is truncated or damaged", error);
}

static bool choose_band(RasterSource *source, const char *wanted, Error *error) {
    PixelFormat *format = &source->format;
    const int count = GDALGetRasterCount(source->dataset);
    char **names = NULL;
    for (int i = 1; i <= count; i++) {
        GDALRasterBandH band = GDALGetRasterBand(source->dataset, i);
        const char *variable = GDALGetMetadataItem(band, "NETCDF_VARNAME", NULL);
        names = CSLAddString(names, variable ? variable : GDALGetDescription(band));
        if (i > 1 && GDALGetRasterColorInterpretation(band) == GCI_AlphaBand) format->alpha_band = i;
    }
    const bool numbered = wanted && CPLGetValueType(wanted) == CPL_VALUE_INTEGER;
    const long chosen = numbered ? strtol(wanted, NULL, 10) : choose(names, wanted) + 1;
    CSLDestroy(names);
    if (wanted && (chosen < 1 || chosen > count))
        return error_set(error, "%s: it has no band '%s'; --band takes a name, or a number from 1 to %d",
                         source->path, wanted, count);
    format->band = chosen ? (int)chosen : 1;
    format->band_count = chosen ? 1 : count - (format->alpha_band > 0);
    GDALRasterBandH first = GDALGetRasterBand(source->dataset, 1);
    const bool bytes = GDALGetRasterDataType(first) == GDT_Byte;
    format->colour =
        format->band_count >= 3 && (bytes || GDALGetRasterColorInterpretation(first) == GCI_RedBand);
    if (format->band_count == 2 && bytes && source->layer == LAYER_HEIGHTS)
        return error_set(error,
                         "%s: it has two bands of bytes; if one alone holds the heights, give it with --band",
                         source->path);
    if (!format->colour && count - (format->alpha_band > 0) > 1)
        snprintf(source->format_note, sizeof source->format_note, ", band %d of %d", format->band, count);
    return true;
}

/* GDAL takes every 32-bit sample for a float and every byte for unsigned, and misses two little-endian types.
 */
static void correct_sample_type(const cJSON *label, PixelFormat *format) {
    const char *type = label_text(label, "SAMPLE_TYPE");
    if (!text_contains(type, "INTEGER") || *label_text(label, "ENCODING_TYPE") == 'J') return;
    const bool is_signed = !text_contains(type, "UNSIGNED");
    if (format->type == GDT_Float32) format->type = is_signed ? GDT_Int32 : GDT_UInt32;
    format->signed_bytes = format->type == GDT_Byte && is_signed;
    format->swapped = text_starts_with(type, "PC_UNSIGNED") || text_starts_with(type, "VAX_UNSIGNED");
}

/* GDAL leaves out the scale of a JPEG 2000 file's label. */
static void read_scale(const cJSON *label, GDALRasterBandH band, PixelFormat *format) {
    format->scale = GDALGetRasterScale(band, NULL);
    format->offset = GDALGetRasterOffset(band, NULL);
    const char *unit = GDALGetRasterUnitType(band);
    if (!*unit) unit = label_text(label, "UNIT");
    snprintf(format->unit, sizeof format->unit, "%.*s", (int)strcspn(unit, "\"'"), unit);
    if (format->scale != 1 || format->offset != 0) return;
    const double scale = label_number(label, "SCALING_FACTOR"), offset = label_number(label, "OFFSET");
    format->scale = isnan(scale) ? 1 : scale;
    format->offset = isnan(offset) ? 0 : offset;
}

static void read_gaps(const cJSON *label, GDALRasterBandH band, double given, PixelFormat *format) {
    int count = label_gaps(label, format->type, format->gaps), declared;
    const double no_data = GDALGetRasterNoDataValue(band, &declared);
    /* For whole numbers, GDAL reads 16#8000# as 16. */
    const bool misread =
        strchr(label_text(label, "MISSING_CONSTANT"), '#') || strchr(label_text(label, "MISSING"), '#');
    if (declared && !misread) format->gaps[count++] = no_data;
    if (!isnan(given)) format->gaps[count++] = given;
    for (int i = 0; format->type == GDT_Float32 && i < count; i++)
        if (fabs(format->gaps[i]) < 1e38) format->gaps[i] = (float)format->gaps[i];
    format->gap_count = count;
    /* Labels differ on whether the valid range is of stored or of scaled values. */
    const bool unscaled = format->scale == 1 && format->offset == 0 && format->type != GDT_Float32;
    format->least_valid = unscaled ? label_number(label, "VALID_MINIMUM") : NAN;
    format->greatest_valid = unscaled ? label_number(label, "VALID_MAXIMUM") : NAN;
}

bool source_read_format(RasterSource *source, const SourceHints *hints, Error *error) {
    const bool heights = source->layer == LAYER_HEIGHTS, container = GDALGetRasterCount(source->dataset) == 0;
    const char *wanted = heights ? hints->band : NULL;
    if ((container && !open_variable(source, wanted, error)) ||
        !choose_band(source, container ? NULL : wanted, error))
        return false;
    PixelFormat *format = &source->format;
    GDALRasterBandH band = GDALGetRasterBand(source->dataset, format->band);
    format->type = GDALGetRasterDataType(band);
    if (GDALDataTypeIsComplex(format->type))
        return error_set(error, "%s: its values are complex numbers", source->path);
    correct_sample_type(source->label, format);
    read_scale(source->label, band, format);
    read_gaps(source->label, band, heights ? hints->no_data : NAN, format);
    return true;
}
