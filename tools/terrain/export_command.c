#include <cpl_string.h>
#include <errno.h>
#include <string.h>

#include "base/date.h"
#include "base/image.h"
#include "math/scalar.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "planet/sun.h"
#include "query/frame.h"

enum { STRIP_ROWS = 256 };
#define LAYER_WORDS "height|slope|sunlight" /* in the order of MapQuantity */

static GDALDatasetH create_geotiff(const char *path, const Region *region, MapQuantity quantity) {
    const char *options[] = {"TILED=YES",   "COMPRESS=DEFLATE", "ZLEVEL=1",
                             "PREDICTOR=3", "BIGTIFF=IF_SAFER", NULL};
    GDALDatasetH dataset = GDALCreate(GDALGetDriverByName("GTiff"), path, region->width, region->height, 1,
                                      GDT_Float32, (char **)options);
    if (!dataset) return NULL;
    double to_map[6];
    region_geotransform(region, to_map);
    GDALSetGeoTransform(dataset, to_map);
    GDALSetSpatialRef(dataset, region->system);
    GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
    if (quantity != MAP_SUNLIGHT) GDALSetRasterUnitType(band, quantity == MAP_SLOPE ? "degree" : "m");
    if (region_is_projected(region)) GDALSetRasterNoDataValue(band, NAN);
    return dataset;
}

#ifndef EDQUOT /* C does not require it */
#define EDQUOT ENOSPC
#endif

/* GDAL's own message names the nameless file, and not always the cause. */
static bool write_failed(const char *path, Error *error) {
    if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG)
        return error_set(error, "%s: %s", path, strerror(errno));
    return gdal_failed(path, "cannot be written", error);
}

static bool write_values(GDALDatasetH dataset, const char *path, Readers *readers, const Region *region,
                         RegionLayer layer, Error *error) {
    GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
    SCOPED float *values = NEW(float, STRIP_ROWS * region->width);
    Progress progress = progress_begin("Exporting");
    bool ok = true;
    for (int first = 0; ok && first < region->height; first += STRIP_ROWS) {
        const int rows = min_int(STRIP_ROWS, region->height - first);
        ok = region_read(readers, region, layer, first, rows, values, error) &&
             ((GDALRasterIO(band, GF_Write, 0, first, region->width, rows, values, region->width, rows,
                            GDT_Float32, 0, 0) == CE_None &&
               GDALFlushRasterCache(band) == CE_None) ||
              write_failed(path, error));
        progress_update(&progress, (double)(first + rows) / region->height);
    }
    progress_end(&progress);
    return ok;
}

/* A GeoTIFF's keys hold most projections. GDAL looks for the others in a file beside it, and would believe
 * one that was left by the file that this replaces. */
static bool record_system(const char *path, const Region *region, Error *error) {
    SCOPED char *beside = memory_format("%s.aux.xml", path);
    files_remove(beside);
    GDALDatasetH dataset = GDALOpen(path, GA_ReadOnly);
    OGRSpatialReferenceH kept = dataset ? GDALGetSpatialRef(dataset) : NULL;
    const bool recorded = kept && (OSRIsProjected(kept) || !region_is_projected(region));
    if (dataset) GDALClose(dataset);
    if (recorded) return true;
    char *wkt = NULL;
    OSRExportToWktEx(region->system, &wkt, (const char *[]){"FORMAT=WKT2", NULL});
    char *escaped = CPLEscapeString(wkt, -1, CPLES_XML);
    SCOPED char *text = memory_format("<PAMDataset><SRS>%s</SRS></PAMDataset>\n", escaped);
    CPLFree(escaped);
    CPLFree(wkt);
    return files_replace(beside, text, strlen(text), error);
}

static bool write_geotiff(const char *path, Readers *readers, const Region *region, RegionLayer layer,
                          Error *error) {
    File *file = file_stage(path, error);
    if (!file) return false;
    GDALDatasetH dataset = create_geotiff(file_staged_path(file), region, layer.quantity);
    bool ok =
        dataset ? write_values(dataset, path, readers, region, layer, error) : write_failed(path, error);
    CPLErrorReset();
    if (dataset) GDALClose(dataset);
    ok = ok && (CPLGetLastErrorType() < CE_Failure || write_failed(path, error)) &&
         file_publish(file, error) && record_system(path, region, error);
    file_close(file);
    return ok;
}

static bool place_sun(RegionLayer *layer, const char *date, const char *sun, const Body *body, Error *error) {
    if (layer->quantity != MAP_SUNLIGHT)
        return !(date || sun) || error_usage(error, "--date and --sun are for --layer sunlight");
    if (!date == !sun) return error_usage(error, "--layer sunlight needs either --date or --sun");
    if (date && strcmp(body->name, "moon") != 0)
        return error_usage(error, "--date is for the Moon; give --sun for %s", body->name);
    double date_s = 0;
    LatLon subsolar = {0};
    if (date ? !date_parse(date, &date_s, error) : !geo_parse(sun, &subsolar, error)) {
        error->kind = ERROR_USAGE;
        return error_context(error, date ? "--date" : "--sun");
    }
    layer->sun = date ? sun_ephemeris(date_s).sun : geo_direction(subsolar);
    return true;
}

static bool check_output(const char *path, bool force, const TerrainOptions *terrain, Error *error) {
    if (!path) return error_usage(error, "export needs -o F.tif");
    if (image_is_piped(path))
        return error_usage(error, "a GeoTIFF cannot go to standard output; give -o F.tif");
    if (!terrain_options_check_output(terrain, path, error) ||
        (words_index(".tiff|.gtiff", paths_extension(path)) < 0 && !image_check_name(path, ".tif", error)))
        return false;
    return force || !files_exist(path) ||
           error_set(error, "%s already exists; give --force to overwrite it", path);
}

static bool run(Arguments *arguments, Error *error) {
    TerrainOptions world;
    terrain_options_init(&world, false);
    const char *path = NULL, *body_name = "moon", *date = NULL, *sun = NULL;
    FrameRequest frame = {0};
    RegionLayer layer = {MAP_HEIGHT};
    bool force = false;
    const Field options[] = {
        {"output", 'o', "F.tif", "The file to write", .string = &path},
        {"bounds", 0, "W,S,E,N", "The region's outer edges, in degrees or the units of --crs",
         .string = &frame.bounds},
        {"around", 0, "PLACE", "Instead of --bounds: LAT,LON, a pack, a pad or a named feature",
         .string = &frame.around},
        {"radius", 0, "KM", "How far around (default: all of the place, or 5)", .number = &frame.radius_km,
         .min = 0.001, .max = 2e4},
        {"crs", 0, "CRS", "The projection: anything that GDAL accepts, or a body's name",
         .string = &frame.crs},
        {"resolution", 0, "M", "A pixel's height (default: that of the data)", .number = &frame.resolution_m,
         .min = 0.01, .max = 1e7},
        {"size", 0, "WxH", "The size in pixels, instead of --resolution", .string = &frame.size},
        {"layer", .help = "Metres (the default), degrees, or the share of the Sun in view",
         FIELD_ENUM(&layer.quantity, LAYER_WORDS)},
        {"date", 0, "DATE", "For sunlight: the real Sun, as at \"2027-03-01 12:00\"", .string = &date},
        {"sun", 0, "LAT,LON", "For sunlight: the subsolar point, instead of --date", .string = &sun},
        {"body", 0, "NAME", "Without --terrain, the body to export (default: moon)", .string = &body_name},
        {"force", .help = "Overwrite a file that exists", .flag = &force},
        {0},
    };
    Body body;
    if (!options_parse(arguments, (const Field *[]){options, world.table, NULL}, error) ||
        !check_output(path, force, &world, error) || !terrain_options_body(&world, body_name, &body, error) ||
        !place_sun(&layer, date, sun, &body, error))
        return false;
    gdal_setup();
    Region region = {.exact = !world.detail};
    Readers readers = {0};
    const bool ok = frame_choose(&region, &frame, &world, &body, error) &&
                    readers_open(&readers, terrain_options_spec(&world, &body), world.threads, error) &&
                    write_geotiff(path, &readers, &region, layer, error);
    if (ok)
        printf("Wrote %s: %dx%d pixels of %.4g m\n", path, region.width, region.height,
               region_pixel_m(&region, body.radius_m));
    readers_close(&readers);
    region_close(&region);
    return ok;
}

const Subcommand export_command = {
    "export",
    "-o F.tif",
    "Write a region's heights, slopes or sunlight as a GeoTIFF.\n"
    "Name the region with --bounds or --around, or else it is the --terrain pack.",
    0,
    0,
    run};
