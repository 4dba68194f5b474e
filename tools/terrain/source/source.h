/* One raster file: where it lies, what its values mean, and its pixels. The steps are source_open(),
 * source_place() and source_measure() for each of a set, and then source_set_check(). */
#pragma once

#include "label.h"
#include "os/thread.h"
#include "terrain/build/raster.h"
#include "terrain/height/ground.h"

/* What the user said of the files. */
typedef struct {
    bool has_bounds;
    GeoBounds bounds;              /* in the map's units, if `system` is projected */
    OGRSpatialReferenceH system;   /* or NULL */
    double scale, offset, no_data; /* NAN if not given */
    const char *body, *band;       /* or NULL */
    int raw_width, raw_height;     /* 0 if not given */
    const char *raw_type;          /* such as "uint16" or "float32be"; or NULL */
} SourceHints;

typedef struct SourceSet SourceSet;

/* How the values are stored, and what the file says of them. */
typedef struct {
    int band, band_count; /* not counting alpha */
    int alpha_band;       /* or 0 */
    bool colour;          /* bands 1 to 3 are red, green and blue */
    GDALDataType type;
    /* Where GDAL mistakes a PDS3 label's SAMPLE_TYPE, `type` is the true one, and these complete it. */
    bool swapped, signed_bytes;
    double scale, offset;
    char unit[32];
    double gaps[LABEL_MOST_GAPS + 2], least_valid, greatest_valid;
    int gap_count;
} PixelFormat;

/* Mean distances from the built-in ground, if the file leaves its reading in doubt. */
typedef struct {
    bool bare_counts; /* whole numbers with no unit or scale */
    bool other_datum; /* its sphere is not the body's */
    double as_read_m, halved_m, raised_m;
} UnitsDoubt;

typedef struct {
    SourceSet *set;
    char *path;
    char *gdal_name; /* by which it is opened again */
    cJSON *label;
    int width, height;
    Layer layer;
    bool moon_kit;  /* a file of NASA's CGI Moon Kit */
    bool jpeg_2000; /* with no label */
    bool in_folder; /* the user named only its folder or archive */
    Body body;
    PixelFormat format;
    char format_note[96]; /* what was chosen, where there was a choice */

    /* Pixels to map coordinates, as in GDAL. Once placed: with no `projection`, those are longitude and
     * latitude, and rows follow parallels. */
    double to_map[6];
    bool has_to_map;
    bool in_degrees;                 /* its axes say so, though it has no `system` */
    OGRSpatialReferenceH system;     /* owned; or NULL */
    OGRSpatialReferenceH projection; /* `system` or NULL */
    double datum_radius_m;
    const char *place_reason;

    /* Metres or grey = value * scale + offset. */
    double scale, offset;
    double least_m, greatest_m; /* anything outside is an error */
    const char *units_reason;
    UnitsDoubt doubt;

    Mutex *lock;          /* guards what follows */
    GDALDatasetH dataset; /* NULL while it is closed */
    bool newly_open;
    double lowest, highest; /* of all that has been read */
    bool unreadable;
} RasterSource;

/* With up to three files each, this many stay well under any system's limit on open files. */
enum { MOST_OPEN_SOURCES = 72 };

/* The sources of one pack. */
struct SourceSet {
    RasterSource *items;
    int count;
    Terrain *built_in; /* and its `ground`: NULL until one is needed */
    Ground *ground;
    Mutex *lock; /* guards what follows */
    RasterSource *open[MOST_OPEN_SOURCES];
    int oldest;
};

void source_set_init(SourceSet *set, int capacity);
void source_set_close(SourceSet *set); /* also after a failure */

/* Adds a source to the set. `layer` is what the user took it for. Fails if `output` is one of its files. */
RasterSource *source_open(SourceSet *set, const char *path, Layer layer, const SourceHints *hints,
                          const char *output, Error *error);
/* Its part for a file of bare pixels: finds their size and type, where the hints do not give them. */
bool source_open_raw(RasterSource *source, const SourceHints *hints, Error *error);
/* Its part that chooses the band and fills in the format. */
bool source_read_format(RasterSource *source, const SourceHints *hints, Error *error);

/* Between these a thread has the dataset to itself. Release it after a failure too. */
bool source_acquire(RasterSource *source, Error *error);
void source_release(RasterSource *source);

bool source_is_georeferenced(const RasterSource *source);

/* Finds the body and the place. `use_bounds` takes the place from the hints. */
bool source_place(RasterSource *source, const SourceHints *hints, bool use_bounds, Error *error);
/* Its part for a file with a label: corrects `system` and `to_map` by the label's conventions. Where the
 * label's bounds place the raster better, it sets `*bounds` to its outer edges and `*by_bounds`. */
bool source_follow_label(RasterSource *source, GeoBounds *bounds, bool *by_bounds, Error *error);

/* Finds the scale and the offset from the file and a sample of its values. */
bool source_measure(RasterSource *source, const SourceHints *hints, Error *error);

/* Settles the doubts that the sources share, and refuses two layers of one place. */
bool source_set_check(SourceSet *set, Error *error);

/* Reads stored values, with NAN for no data; a colour is read as its brightness. Any thread may call. */
bool source_read_stored(RasterSource *source, PixelWindow window, double *values, Error *error);
/* Reads metres or grey, and leaves alone the pixels that have no data. */
bool source_read(RasterSource *source, PixelWindow window, float *values, int pitch, Error *error);

/* Both are infinite if there are no values. */
typedef struct {
    double step;     /* between neighbouring values, on average */
    double relative; /* to their mean deviation: near 0 for ground, and about 1 for bytes that are misread */
} PixelRoughness;

PixelRoughness source_roughness(RasterSource *source);
