#include <errno.h>
#include <string.h>

#include "gdal_setup.h"
#include "math/scalar.h"
#include "os/files.h"
#include "os/memory.h"
#include "region.h"
#include "terrain/options.h"

enum {
    MAX_SIDE = 65536,
    DEFAULT_MAX_SIDE = 8192,
    DEFAULT_MIN_SIDE = 64,
    STRIP_ROWS = 256,
    RESOLUTION_PROBES = 9
};

/* The finest data in the region, within what makes a file of a handy size. */
static double default_resolution_m(const TerrainSpec *spec, GeoBounds bounds, Error *error) {
    Survey *survey = survey_open(&spec->body, spec->choice, spec->packs, spec->pack_count, 1, error);
    if (!survey) return NAN;
    const Region probes = {bounds, RESOLUTION_PROBES, RESOLUTION_PROBES};
    double finest_m = INFINITY;
    for (int y = 0; y < probes.height; y++)
        for (int x = 0; x < probes.width; x++)
            finest_m =
                fmin(finest_m, survey_resolution_m(survey, region_direction(&probes, x + 0.5, y + 0.5)));
    survey_close(survey);
    const double side_m =
        radians(fmax(bounds.east - bounds.west, bounds.north - bounds.south)) * spec->body.radius_m;
    return clamp(spec->detail ? fmin(finest_m, side_m / 1024) : finest_m, side_m / DEFAULT_MAX_SIDE,
                 side_m / DEFAULT_MIN_SIDE);
}

static bool choose_size(Region *region, const TerrainSpec *spec, double resolution_m, Error *error) {
    if (resolution_m == 0) resolution_m = default_resolution_m(spec, region->bounds, error);
    if (isnan(resolution_m)) return false;
    const double pixel_deg = degrees(resolution_m / spec->body.radius_m);
    const double width = round((region->bounds.east - region->bounds.west) / pixel_deg);
    const double height = round((region->bounds.north - region->bounds.south) / pixel_deg);
    if (fmax(width, height) > MAX_SIDE)
        return error_usage(error, "--resolution %g would make %.0fx%.0f pixels; the limit is %d a side",
                           resolution_m, width, height, MAX_SIDE);
    region->width = max_int(1, (int)width);
    region->height = max_int(1, (int)height);
    return true;
}

static GDALDatasetH create_geotiff(const char *path, const Region *region, const Body *body) {
    const char *options[] = {"TILED=YES",   "COMPRESS=DEFLATE", "ZLEVEL=1",
                             "PREDICTOR=3", "BIGTIFF=IF_SAFER", NULL};
    GDALDatasetH dataset = GDALCreate(GDALGetDriverByName("GTiff"), path, region->width, region->height, 1,
                                      GDT_Float32, (char **)options);
    if (!dataset) return NULL;
    const GeoBounds bounds = region->bounds;
    GDALSetGeoTransform(dataset, (double[]){bounds.west, (bounds.east - bounds.west) / region->width, 0,
                                            bounds.north, 0, (bounds.south - bounds.north) / region->height});
    OGRSpatialReferenceH system = OSRNewSpatialReference(NULL);
    OSRSetGeogCS(system, body->name, body->name, body->name, body->radius_m, 0, NULL, 0, NULL, 0);
    GDALSetSpatialRef(dataset, system);
    OSRRelease(system);
    GDALSetRasterUnitType(GDALGetRasterBand(dataset, 1), "m");
    return dataset;
}

/* GDAL's own message names the nameless file, and not always the cause. */
static bool write_failed(const char *path, Error *error) {
    if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG)
        return error_set(error, "%s: %s", path, strerror(errno));
    return gdal_failed(path, "cannot be written", error);
}

static bool write_heights(GDALDatasetH dataset, const char *path, Readers *readers, const Region *region,
                          Error *error) {
    GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
    SCOPED float *heights_m = NEW(float, STRIP_ROWS * region->width);
    Progress progress = progress_begin("Exporting");
    bool ok = true;
    for (int first = 0; ok && first < region->height; first += STRIP_ROWS) {
        const int rows = min_int(STRIP_ROWS, region->height - first);
        ok = region_read(readers, region, first, rows, heights_m, error) &&
             ((GDALRasterIO(band, GF_Write, 0, first, region->width, rows, heights_m, region->width, rows,
                            GDT_Float32, 0, 0) == CE_None &&
               GDALFlushRasterCache(band) == CE_None) ||
              write_failed(path, error));
        progress_update(&progress, (double)(first + rows) / region->height);
    }
    progress_end(&progress);
    return ok;
}

static bool write_geotiff(const char *path, Readers *readers, const Region *region, Error *error) {
    File *file = file_stage(path, error);
    if (!file) return false;
    gdal_setup();
    GDALDatasetH dataset = create_geotiff(file_staged_path(file), region, terrain_body(readers->terrain));
    bool ok = dataset ? write_heights(dataset, path, readers, region, error) : write_failed(path, error);
    CPLErrorReset();
    if (dataset) GDALClose(dataset);
    ok = ok && (CPLGetLastErrorType() < CE_Failure || write_failed(path, error)) && file_publish(file, error);
    file_close(file);
    return ok;
}

static bool run(Arguments *arguments, Error *error) {
    TerrainOptions world;
    terrain_options_init(&world, false);
    const char *path = NULL, *bounds = NULL, *size = NULL, *body_name = "moon";
    double resolution_m = 0;
    bool force = false;
    const Field options[] = {
        {"output", 'o', "F.tif", "The file to write", .string = &path},
        {"bounds", 0, "W,S,E,N", "The region's outer edges, in degrees", .string = &bounds},
        {"resolution", 0, "M", "A pixel's height on the ground (default: that of the data)",
         .number = &resolution_m, .min = 0.01, .max = 1e7},
        {"size", 0, "WxH", "The size in pixels, instead of --resolution", .string = &size},
        {"body", 0, "NAME", "Without --terrain, the body to export (default: moon)", .string = &body_name},
        {"force", .help = "Overwrite a file that exists", .flag = &force},
        {0},
    };
    if (!options_parse(arguments, (const Field *[]){options, world.table, NULL}, error)) return false;
    if (!path || !bounds)
        return error_usage(error, "export needs -o F.tif and --bounds WEST,SOUTH,EAST,NORTH");
    if (size && resolution_m > 0) return error_usage(error, "give --size or --resolution, not both");
    Region region = {.exact = !world.detail};
    Body body;
    if (!region_parse_bounds(bounds, &region.bounds, error) ||
        !terrain_options_body(&world, body_name, &body, error))
        return false;
    const TerrainSpec spec = terrain_options_spec(&world, &body);
    if (!(size ? options_size(size, MAX_SIDE, &region.width, &region.height, error)
               : choose_size(&region, &spec, resolution_m, error)))
        return false;
    if (!force && files_exist(path))
        return error_set(error, "%s already exists; give --force to overwrite it", path);
    Readers readers;
    const bool ok =
        readers_open(&readers, spec, world.threads, error) && write_geotiff(path, &readers, &region, error);
    readers_close(&readers);
    if (ok)
        printf("Wrote %s: %dx%d pixels of %.4g m\n", path, region.width, region.height,
               region_pixel_m(&region, body.radius_m));
    return ok;
}

const Subcommand export_command = {
    "export", "-o F.tif --bounds W,S,E,N", "Write the ground of a region as a GeoTIFF, in metres.", 0, 0,
    run};
