#include "source.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "os/memory.h"
#include "os/paths.h"
#include "source_files.h"

/* The largest product, the whole Moon at 512 pixels per degree, is 184320x92160. */
enum { MAX_SIDE = 1 << 20 };
static const double MAX_PIXELS = 5e10;

GDALDataType source_type(const RasterSource *source) {
    return GDALGetRasterDataType(GDALGetRasterBand(source->dataset, 1));
}

bool source_is_georeferenced(const RasterSource *source) {
    double to_map[6];
    OGRSpatialReferenceH system = GDALGetSpatialRef(source->dataset);
    return system && (OSRIsGeographic(system) || OSRIsProjected(system)) &&
           GDALGetGeoTransform(source->dataset, to_map) == CE_None;
}

static const cJSON *find_keyword(const cJSON *object, const char *keyword) {
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, keyword);
    for (const cJSON *child = object ? object->child : NULL; !found && child; child = child->next)
        found = find_keyword(child, keyword);
    return found;
}

double source_label_number(const RasterSource *source, const char *keyword) {
    const cJSON *item = find_keyword(source->label, keyword);
    if (cJSON_IsObject(item)) item = cJSON_GetObjectItem(item, "value"); /* beside its unit */
    if (!cJSON_IsString(item)) return cJSON_GetNumberValue(item);
    char *end;
    const double number = strtod(item->valuestring, &end);
    return end > item->valuestring ? number : NAN;
}

const char *source_label_text(const RasterSource *source, const char *keyword) {
    const char *text = cJSON_GetStringValue(find_keyword(source->label, keyword));
    return text ? text + strspn(text, "\"'") : "";
}

/* The kit's files carry their first name inside, so they are known after renaming too. */
static bool is_in_moon_kit(const RasterSource *source, const char *prefix) {
    const char *first_name = GDALGetMetadataItem(source->dataset, "TIFFTAG_DOCUMENTNAME", NULL);
    const bool named = text_starts_with(paths_name(source->path), prefix) ||
                       (first_name && text_starts_with(paths_name(first_name), prefix));
    return named && source->width == 2 * source->height && !source_is_georeferenced(source);
}

static void recognise_moon_kit(RasterSource *source) {
    const GDALDataType type = source_type(source);
    source->moon_kit = (type == GDT_Float32 || type == GDT_UInt16) && is_in_moon_kit(source, "ldem_");
    if (!is_in_moon_kit(source, "lroc_color")) return;
    source->moon_kit = true;
    source->layer = LAYER_ALBEDO;
}

/* GDAL reads the missing part of an ENVI file as zeros. */
static bool is_short_raw_file(const RasterSource *source) {
    if (strcmp(GDALGetDriverShortName(GDALGetDatasetDriver(source->dataset)), "ENVI") != 0) return false;
    const double bytes =
        (double)source->width * source->height * GDALGetDataTypeSizeBytes(source_type(source));
    File *file = file_open(source->path, &(Error){0});
    const bool is_short = file && (double)file_size(file) < bytes;
    file_close(file);
    return is_short;
}

bool source_open(RasterSource *source, const char *path, Layer layer, Error *error) {
    *source = (RasterSource){memory_format("%s", path), source_files_open(path, error), .layer = layer,
                             .lowest = INFINITY, .highest = -INFINITY};
    source->lock = mutex_create();
    if (!source->dataset) return false;
    source->width = GDALGetRasterXSize(source->dataset);
    source->height = GDALGetRasterYSize(source->dataset);
    if (GDALGetRasterCount(source->dataset) == 0)
        return error_set(error, "%s: the file holds no single raster", path);
    if (source->width > MAX_SIDE || source->height > MAX_SIDE ||
        (double)source->width * source->height > MAX_PIXELS)
        return error_set(
            error, "%s: the size %dx%d is too large; the limit is %d pixels a side and %.0f billion in all",
            path, source->width, source->height, MAX_SIDE, MAX_PIXELS / 1e9);
    if (is_short_raw_file(source)) return error_set(error, "%s: the file is truncated", path);
    CSLConstList label = GDALGetMetadata(source->dataset, "json:PDS");
    if (label) source->label = cJSON_Parse(label[0]);
    recognise_moon_kit(source);
    return true;
}

void source_close(RasterSource *source) {
    if (source->dataset) GDALClose(source->dataset);
    cJSON_Delete(source->label);
    mutex_destroy(source->lock);
    free(source->path);
}
