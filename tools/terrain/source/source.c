#include "source.h"

#include <cpl_string.h>
#include <stdlib.h>
#include <string.h>

#include "base/field.h"
#include "base/text.h"
#include "files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "terrain/height/terrain.h"
#include "unpacked.h"

/* The largest product, the whole Moon at 512 pixels per degree, is 184320x92160. */
enum { MAX_SIDE = 1 << 20 };
static const double MAX_PIXELS = 5e10;

void source_set_init(SourceSet *set, int capacity) {
    *set = (SourceSet){NEW(RasterSource, capacity + 1), .lock = mutex_create()};
}

void source_set_close(SourceSet *set) {
    for (RasterSource *source = set->items; source < set->items + set->count; source++) {
        if (source->dataset) GDALClose(source->dataset);
        if (source->system) OSRRelease(source->system);
        cJSON_Delete(source->label);
        mutex_destroy(source->lock);
        free(source->gdal_name);
        free(source->path);
    }
    ground_destroy(set->ground);
    terrain_close(set->built_in);
    mutex_destroy(set->lock);
    free(set->items);
}

bool source_acquire(RasterSource *source, Error *error) {
    mutex_lock(source->lock);
    if (source->dataset) return true;
    CPLErrorReset();
    source->dataset = GDALOpenEx(source->gdal_name, GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR, NULL, NULL, NULL);
    source->newly_open = source->dataset;
    return source->dataset || gdal_failed(source->path, "the file cannot be read", error);
}

/* A newly opened source takes the place of the oldest. No two locks are held at once. */
void source_release(RasterSource *source) {
    const bool newly_open = source->newly_open;
    source->newly_open = false;
    mutex_unlock(source->lock);
    if (!newly_open) return;
    SourceSet *set = source->set;
    mutex_lock(set->lock);
    RasterSource *oldest = set->open[set->oldest];
    set->open[set->oldest] = source;
    set->oldest = (set->oldest + 1) % MOST_OPEN_SOURCES;
    mutex_unlock(set->lock);
    if (!oldest) return;
    mutex_lock(oldest->lock);
    if (oldest->dataset) GDALClose(oldest->dataset);
    oldest->dataset = NULL;
    mutex_unlock(oldest->lock);
}

bool source_is_georeferenced(const RasterSource *source) {
    return (source->has_to_map || !isnan(label_number(source->label, "MAXIMUM_LATITUDE"))) &&
           (source->system || source->in_degrees);
}

static bool has_driver(const RasterSource *source, const char *start) {
    return text_starts_with(GDALGetDriverShortName(GDALGetDatasetDriver(source->dataset)), start);
}

/* The CF conventions, which GMT follows, mark a longitude by its unit. */
static bool has_axes_in_degrees(GDALDatasetH dataset) {
    for (CSLConstList item = GDALGetMetadata(dataset, NULL); item && *item; item++)
        if (text_contains(*item, "#units=degree") && strpbrk(strchr(*item, '=') + 7, "eE") &&
            !text_contains(strchr(*item, '='), "west"))
            return true;
    return false;
}

/* GDAL takes a netCDF variable's last dimension for its x axis, whichever it is. */
static bool is_transposed(const RasterSource *source) {
    const char *variable = GDALGetMetadataItem(GDALGetRasterBand(source->dataset, 1), "NETCDF_VARNAME", NULL);
    SCOPED char *name =
        variable && has_driver(source, "netCDF") ? source_files_gdal_name(source->path) : NULL;
    GDALDatasetH file = name ? GDALOpenEx(name, GDAL_OF_MULTIDIM_RASTER, NULL, NULL, NULL) : NULL;
    if (!file) return false;
    GDALGroupH root = GDALDatasetGetRootGroup(file);
    GDALMDArrayH array = root ? GDALGroupResolveMDArray(root, variable, "/", NULL) : NULL;
    size_t count = 0;
    GDALDimensionH *dimensions = array ? GDALMDArrayGetDimensions(array, &count) : NULL;
    const bool transposed =
        count >= 2 && (!strcmp(GDALDimensionGetType(dimensions[count - 1]), "HORIZONTAL_Y") ||
                       words_index("lat|latitude|y", GDALDimensionGetName(dimensions[count - 1])) >= 0);
    GDALReleaseDimensions(dimensions, count);
    GDALMDArrayRelease(array);
    GDALGroupRelease(root);
    GDALClose(file);
    return transposed;
}

static void read_georeferencing(RasterSource *source, const SourceHints *hints) {
    double *to_map = source->to_map;
    source->has_to_map = GDALGetGeoTransform(source->dataset, to_map) == CE_None &&
                         !(to_map[0] == 0 && to_map[1] == 1 && to_map[3] == 0 && to_map[5] == 1);
    if (source->has_to_map && is_transposed(source))
        memcpy(to_map, (double[]){to_map[3], to_map[4], to_map[5], to_map[0], to_map[1], to_map[2]},
               sizeof source->to_map);
    OGRSpatialReferenceH system = hints->system ? hints->system : GDALGetSpatialRef(source->dataset);
    if (system && (OSRIsGeographic(system) || OSRIsProjected(system))) source->system = OSRClone(system);
    source->in_degrees = has_axes_in_degrees(source->dataset);
}

/* The kit's files carry their first name inside, so they are known after renaming too. */
static bool is_in_moon_kit(const RasterSource *source, const char *prefix) {
    const char *first_name = GDALGetMetadataItem(source->dataset, "TIFFTAG_DOCUMENTNAME", NULL);
    const bool named = text_starts_with(paths_name(source->path), prefix) ||
                       (first_name && text_starts_with(paths_name(first_name), prefix));
    return named && source->width == 2 * source->height && !source_is_georeferenced(source);
}

static void recognise_moon_kit(RasterSource *source) {
    const GDALDataType type = source->format.type;
    source->moon_kit = (type == GDT_Float32 || type == GDT_UInt16) && is_in_moon_kit(source, "ldem_");
    if (!is_in_moon_kit(source, "lroc_color")) return;
    source->moon_kit = true;
    source->layer = LAYER_ALBEDO;
}

static bool check_size(const RasterSource *source, Error *error) {
    const double pixels = (double)source->width * source->height;
    if (source->width > MAX_SIDE || source->height > MAX_SIDE || pixels > MAX_PIXELS)
        return error_set(
            error, "%s: the size %dx%d is too large; the limit is %d pixels a side and %.0f billion in all",
            source->path, source->width, source->height, MAX_SIDE, MAX_PIXELS / 1e9);
    /* GDAL reads the missing part of an ENVI file as zeros. */
    VSIStatBufL status;
    if (has_driver(source, "ENVI") && VSIStatL(source->gdal_name, &status) == 0 &&
        (double)status.st_size < pixels * GDALGetDataTypeSizeBytes(source->format.type))
        return error_set(error, "%s: the file is truncated", source->path);
    return true;
}

/* No file that the source uses may be damaged, or be the output: even --force must not destroy it. */
static bool check_files(const RasterSource *source, FileList *used, const char *output, Error *error) {
    SCOPED char *name = source_files_gdal_name(source->path);
    char **files = source->dataset ? GDALGetFileList(source->dataset) : NULL;
    if (CSLFindStringCaseSensitive(files, name) < 0) files_list_add(used, name);
    for (int i = 0; files && files[i]; i++) files_list_add(used, files[i]);
    CSLDestroy(files);
    for (int i = 0; i < used->count; i++) {
        SCOPED char *holder = unpacked_holder(used->paths[i]);
        if (!files_check_distinct(output, holder, error))
            return error_set(error, "%s: the pack would overwrite its own source", output);
        if (!unpacked_check(used->paths[i], error)) return false;
    }
    return true;
}

/* Leaves the source acquired. */
static bool open_dataset(RasterSource *source, const SourceHints *hints, FileList *used, const char *output,
                         Error *error) {
    GDALDatasetH dataset = source_files_open(source->path, error);
    const bool raw = !dataset && (source_files_is_raw(source->path) || hints->raw_width || hints->raw_type);
    const bool ok = dataset || (raw && source_open_raw(source, hints, error));
    mutex_lock(source->lock);
    if (dataset) {
        source->dataset = dataset;
        source->gdal_name = memory_format("%s", GDALGetDescription(dataset));
        source->newly_open = true;
    }
    return ok && check_files(source, used, output, error);
}

static bool read_description(RasterSource *source, const SourceHints *hints, Error *error) {
    source->label = label_read(source->dataset);
    if (!source_read_format(source, hints, error)) return false;
    source->width = GDALGetRasterXSize(source->dataset);
    source->height = GDALGetRasterYSize(source->dataset);
    source->jpeg_2000 = has_driver(source, "JP2");
    read_georeferencing(source, hints);
    recognise_moon_kit(source);
    return check_size(source, error);
}

/* The standard makes this type big-endian and GDAL reads it as little-endian; products follow both. */
static void settle_byte_order(RasterSource *source) {
    if (!text_starts_with(label_text(source->label, "SAMPLE_TYPE"), "UNSIGNED_INTEGER")) return;
    const double step = source_roughness(source).step;
    source->format.swapped = true;
    source->format.swapped = source_roughness(source).step < step;
}

RasterSource *source_open(SourceSet *set, const char *path, Layer layer, const SourceHints *hints,
                          const char *output, Error *error) {
    RasterSource *source = &set->items[set->count++];
    *source = (RasterSource){set,
                             memory_format("%s", path),
                             .layer = layer,
                             .lock = mutex_create(),
                             .lowest = INFINITY,
                             .highest = -INFINITY};
    SCOPED_LIST FileList used = {0};
    if (!source_files_follow(path, &used, error)) return NULL;
    const bool ok =
        open_dataset(source, hints, &used, output, error) && read_description(source, hints, error);
    source_release(source);
    if (ok) settle_byte_order(source);
    return ok ? source : NULL;
}
