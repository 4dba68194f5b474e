/* One raster file: where it lies, what its values mean, and its pixels. */
#pragma once

#include "base/json.h"
#include "gdal_setup.h"
#include "os/thread.h"
#include "terrain/build/raster.h"

/* What the user said of the files. */
typedef struct {
    bool has_bounds;
    GeoBounds bounds;
    double scale, offset, no_data; /* NAN if not given */
    const char *body;              /* or NULL */
} SourceHints;

typedef struct {
    char *path;
    GDALDatasetH dataset;
    cJSON *label; /* a PDS3 label's keywords, or NULL */
    int width, height;
    Layer layer;
    bool moon_kit; /* a file of NASA's CGI Moon Kit */
    Body body;

    /* Pixels to map coordinates, as in GDAL. With no `projection`, those are longitude and latitude, and rows
     * follow parallels. */
    double to_map[6];
    OGRSpatialReferenceH projection;
    double datum_radius_m;
    const char *place_reason;

    /* Metres or grey = value * scale + offset. */
    double scale, offset;
    double no_data[2];          /* the file's and the user's; NAN for none */
    double least_m, greatest_m; /* anything outside is an error */
    const char *units_reason;

    Mutex *lock;            /* guards the dataset and what follows */
    double lowest, highest; /* of all that has been read */
    bool unreadable;
} RasterSource;

/* `layer` is what the user took it for. The steps after this are source_place() and source_measure(). */
bool source_open(RasterSource *source, const char *path, Layer layer, Error *error);
void source_close(RasterSource *source); /* also after a failure */

GDALDataType source_type(const RasterSource *source);
bool source_is_georeferenced(const RasterSource *source);
/* The first keyword of that name in the label, at any depth: NAN or "" if there is none. */
double source_label_number(const RasterSource *source, const char *keyword);
const char *source_label_text(const RasterSource *source, const char *keyword);

/* Finds the body and the place. `use_bounds` takes the place from the hints. */
bool source_place(RasterSource *source, const SourceHints *hints, bool use_bounds, Error *error);

/* Finds the scale and the offset from the file and a sample of its values. */
bool source_measure(RasterSource *source, const SourceHints *hints, Error *error);

/* Reads stored values, with NAN for no data; a colour is read as its brightness. Any thread may call. */
bool source_read_stored(RasterSource *source, PixelWindow window, double *values, Error *error);
/* Reads metres or grey, and leaves alone the pixels that have no data. */
bool source_read(RasterSource *source, PixelWindow window, float *values, int pitch, Error *error);
