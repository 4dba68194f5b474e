/* What a source's values mean: metres or kilometres, heights or radii. Where the file does not say and both
 * readings are possible, the built-in ground decides; where that cannot, the user must. */
#include <string.h>
#include <strings.h>

#include "math/scalar.h"
#include "os/memory.h"
#include "projection.h"
#include "source.h"
#include "terrain/height/ground.h"
#include "terrain/height/terrain.h"

enum { SAMPLE_SIDE = 24 };

/* Coarse as the built-in ground is, real ground lies this close to it on average. */
static const double MATCH_M = 500;
/* Whoever gives --scale may mean to exaggerate, up to this many times the body's real range. */
static const double EXAGGERATION = 3;
/* No real ground is steeper, on average and anywhere. */
static const double STEEPEST_MEAN_SLOPE = 0.7, STEEPEST_SLOPE = 5;
static const double MEAN_GREY = 140;

typedef struct {
    PixelPoint at;
    double value;
} Spot;

/* Stored values from rows spread over the raster, the first and the last included. */
typedef struct {
    double count, low, high, mean;
    double mean_step, greatest_step; /* between neighbouring pixels */
    Spot spots[SAMPLE_SIDE * SAMPLE_SIDE];
    int spot_count;
} ValueSample;

/* `below` is the next row, or the same. */
static void add_row(ValueSample *sample, const double *row, const double *below, int width, int y) {
    for (int x = 0, next_spot = 0; x < width; x++) {
        if (isnan(row[x])) continue;
        const double step = fmax(0, fmax(fabs(row[max_int(x - 1, 0)] - row[x]), fabs(below[x] - row[x])));
        sample->count++;
        sample->low = fmin(sample->low, row[x]);
        sample->high = fmax(sample->high, row[x]);
        sample->mean += (row[x] - sample->mean) / sample->count;
        sample->mean_step += (step - sample->mean_step) / sample->count;
        sample->greatest_step = fmax(sample->greatest_step, step);
        if (x < next_spot || sample->spot_count == COUNT_OF(sample->spots)) continue;
        sample->spots[sample->spot_count++] = (Spot){{x + 0.5, y + 0.5}, row[x]};
        next_spot = x + width / SAMPLE_SIDE + 1;
    }
}

/* Looks at more rows until it finds data. */
static bool take_sample(RasterSource *source, ValueSample *sample, Error *error) {
    const int width = source->width, depth = min_int(2, source->height), last = source->height - depth;
    SCOPED double *rows = NEW(double, depth *width);
    *sample = (ValueSample){.low = INFINITY, .high = -INFINITY};
    bool ok = true;
    for (int64_t count = SAMPLE_SIDE; ok && sample->count == 0; count *= SAMPLE_SIDE) {
        for (int64_t i = 0; ok && i < count && i <= last; i++) {
            const int y = (int)(count > last ? i : i * last / (count - 1));
            ok = source_read_stored(source, (PixelWindow){0, y, width, depth}, rows, error);
            if (ok) add_row(sample, rows, rows + (depth - 1) * width, width, y);
        }
        if (count > last) break;
    }
    return ok;
}

typedef struct {
    double scale, offset;
    const char *reason;
} UnitsReading;

static bool is_possible(const RasterSource *source, const ValueSample *sample, UnitsReading reading) {
    const double a = sample->low * reading.scale + reading.offset,
                 b = sample->high * reading.scale + reading.offset;
    return fmin(a, b) >= source->least_m && fmax(a, b) <= source->greatest_m;
}

/* Metres in the file's unit; NAN if it names none that is known. */
static double stated_unit_m(const RasterSource *source) {
    const char *unit = GDALGetRasterUnitType(GDALGetRasterBand(source->dataset, 1));
    if (!*unit) unit = source_label_text(source, "UNIT");
    if (!strcasecmp(unit, "km") || !strncasecmp(unit, "kilomet", 7)) return 1000;
    if (!strcasecmp(unit, "m") || !strncasecmp(unit, "met", 3)) return 1;
    return NAN;
}

/* Into the file's unit. GDAL leaves out the scale of a JPEG 2000 file's label. */
static UnitsReading stated_reading(const RasterSource *source) {
    GDALRasterBandH band = GDALGetRasterBand(source->dataset, 1);
    UnitsReading reading = {GDALGetRasterScale(band, NULL), GDALGetRasterOffset(band, NULL)};
    const double scale = source_label_number(source, "SCALING_FACTOR");
    const double offset = source_label_number(source, "OFFSET");
    if (reading.scale == 1 && reading.offset == 0)
        reading = (UnitsReading){isnan(scale) ? 1 : scale, isnan(offset) ? 0 : offset};
    return reading;
}

typedef struct {
    double miss_m; /* from the built-in ground, on average */
    double slope;  /* that a step of 1 between neighbouring pixels makes */
} UnitsFit;

static bool fit_to_built_in(const RasterSource *source, const ValueSample *sample,
                            const UnitsReading *readings, int count, UnitsFit *fits, Error *error) {
    MapProjection *projection =
        projection_create(source->projection, source->to_map, source->width, source->height);
    GeoBounds bounds;
    double pixel_deg = 1;
    if (!projection) return gdal_failed(source->path, "its projection is not supported", error);
    projection_extent(projection, &bounds, &pixel_deg);
    if (!source->projection) pixel_deg = source->to_map[1];
    Terrain *terrain = terrain_open(&(TerrainSpec){source->body, SURVEY_LISTED, .relief = 1}, error);
    Ground *ground = terrain ? ground_create(terrain) : NULL;
    for (int i = 0; ground && i < count; i++) {
        fits[i] = (UnitsFit){0, fabs(readings[i].scale) / (radians(pixel_deg) * source->body.radius_m)};
        for (const Spot *spot = sample->spots; spot < sample->spots + sample->spot_count; spot++) {
            const LatLon place = projection_place(projection, spot->at);
            if (isnan(place.lat_deg)) continue;
            const double height_m = spot->value * readings[i].scale + readings[i].offset;
            fits[i].miss_m +=
                fabs(height_m - ground_height_m(ground, geo_direction(place))) / sample->spot_count;
        }
    }
    ground_destroy(ground);
    terrain_close(terrain);
    projection_destroy(projection);
    return terrain;
}

/* Both readings are possible: `pair` holds the one in metres, then the one in kilometres. */
static bool choose_unit(const RasterSource *source, const ValueSample *sample, const UnitsReading pair[2],
                        UnitsReading *chosen, Error *error) {
    UnitsFit fits[2] = {0};
    *chosen = pair[0];
    const bool whole_numbers = GDALDataTypeIsInteger(source_type(source)) && fabs(pair[0].scale) >= 1;
    if (whole_numbers || (sample->low == 0 && sample->high == 0)) return true;
    if (!fit_to_built_in(source, sample, pair, 2, fits, error)) return false;
    if (fits[1].slope * sample->mean_step > STEEPEST_MEAN_SLOPE) return true;
    const int better = fits[1].miss_m < fits[0].miss_m;
    *chosen = pair[better];
    if (fits[better].miss_m < MATCH_M && fits[!better].miss_m > 2 * fits[better].miss_m) return true;
    *chosen = pair[0];
    if (fits[1].slope * sample->greatest_step > STEEPEST_SLOPE) return true;
    return error_set(
        error,
        "%s: its values, %g to %g, could be metres or kilometres; give --scale %g for metres or --scale %g "
        "for kilometres",
        source->path, sample->low, sample->high, pair[0].scale, pair[1].scale);
}

/* Tries the values as heights and then as radii. */
static bool read_in_unit(const RasterSource *source, const ValueSample *sample, UnitsReading stated,
                         double unit_m, UnitsReading *reading) {
    *reading = (UnitsReading){stated.scale * unit_m, stated.offset * unit_m,
                              unit_m == 1 ? "heights in metres" : "heights in kilometres"};
    if (is_possible(source, sample, *reading)) return true;
    reading->offset -= source->datum_radius_m;
    reading->reason = unit_m == 1 ? "radii in metres" : "radii in kilometres";
    return is_possible(source, sample, *reading);
}

static bool impossible(const RasterSource *source, const ValueSample *sample, Error *error) {
    return error_set(
        error,
        "%s: its values, %.8g to %.8g, give heights that are impossible on %s (%.0f to %.0f m); give the "
        "right --scale and --offset (metres = value * scale + offset), or --nodata if one marks gaps",
        source->path, sample->low, sample->high, source->body.name, source->body.lowest_m,
        source->body.highest_m);
}

static bool infer_reading(const RasterSource *source, const ValueSample *sample, UnitsReading *reading,
                          Error *error) {
    const UnitsReading stated = stated_reading(source);
    double unit_m = stated_unit_m(source);
    if (fabs(stated.offset * 1000 / source->datum_radius_m - 1) < 1e-6) unit_m = 1000;
    if (!isnan(unit_m))
        return read_in_unit(source, sample, stated, unit_m, reading) || impossible(source, sample, error);
    const GDALDataType type = source_type(source);
    const bool picture = type == GDT_Byte || (type == GDT_UInt16 && !source_is_georeferenced(source));
    if (picture && stated.scale == 1 && stated.offset == 0)
        return error_set(error,
                         "%s: the file does not say how high its levels are; give --scale and --offset "
                         "(metres = value * scale + offset)",
                         source->path);
    UnitsReading pair[2];
    const bool in_metres = read_in_unit(source, sample, stated, 1, &pair[0]);
    const bool in_kilometres = read_in_unit(source, sample, stated, 1000, &pair[1]);
    if (in_metres && in_kilometres) return choose_unit(source, sample, pair, reading, error);
    *reading = pair[in_kilometres];
    return in_metres || in_kilometres || impossible(source, sample, error);
}

static UnitsReading moon_kit_reading(const RasterSource *source) {
    return source_type(source) == GDT_UInt16 ? (UnitsReading){0.5, -10000, "heights in half metres"}
                                             : (UnitsReading){1000, 0, "heights in kilometres"};
}

/* What the user leaves out comes from the file. */
static bool follow_hints(RasterSource *source, const ValueSample *sample, const SourceHints *hints,
                         UnitsReading *reading, Error *error) {
    const double unit_m = isnan(stated_unit_m(source)) ? 1 : stated_unit_m(source);
    const UnitsReading stated = stated_reading(source);
    const UnitsReading own = source->moon_kit ? moon_kit_reading(source)
                                              : (UnitsReading){stated.scale * unit_m, stated.offset * unit_m};
    source->least_m = fmax(EXAGGERATION * source->least_m, -PACK_MAX_HEIGHT_M);
    source->greatest_m = fmin(EXAGGERATION * source->greatest_m, PACK_MAX_HEIGHT_M);
    const UnitsReading given = {isnan(hints->scale) ? own.scale : hints->scale,
                                isnan(hints->offset) ? own.offset : hints->offset};
    return read_in_unit(source, sample, given, 1, reading) || impossible(source, sample, error);
}

/* Pictures keep their grey values. Reflectances have no fixed range, and get the Moon's usual grey. */
static UnitsReading albedo_reading(const RasterSource *source, const ValueSample *sample) {
    if (source_type(source) == GDT_Byte) return (UnitsReading){1, 0, "grey values"};
    if (source_type(source) == GDT_UInt16 && sample->high > 4095)
        return (UnitsReading){1.0 / 257, 0, "16-bit grey values"};
    if (sample->high > 2 && sample->high <= 255) return (UnitsReading){1, 0, "grey values"};
    return (UnitsReading){sample->mean > 0 ? MEAN_GREY / sample->mean : 1, 0, "reflectance"};
}

/* As the file would store it. */
static double as_stored(const RasterSource *source, double value) {
    return source_type(source) == GDT_Float32 && fabs(value) < 1e38 ? (float)value : value;
}

bool source_measure(RasterSource *source, const SourceHints *hints, Error *error) {
    const bool heights = source->layer == LAYER_HEIGHTS;
    int has_no_data;
    const double no_data = GDALGetRasterNoDataValue(GDALGetRasterBand(source->dataset, 1), &has_no_data);
    source->no_data[0] = has_no_data ? as_stored(source, no_data) : NAN;
    source->no_data[1] = heights ? as_stored(source, hints->no_data) : NAN;
    source->least_m = heights ? source->body.lowest_m : -INFINITY;
    source->greatest_m = heights ? source->body.highest_m : INFINITY;
    ValueSample sample;
    UnitsReading reading = {1, 0};
    if (!take_sample(source, &sample, error)) return false;
    /* A tile of a larger product may be all gaps. */
    if (sample.spot_count == 0) sample.low = sample.high = 0;
    bool ok = true;
    if (!heights)
        reading = albedo_reading(source, &sample);
    else if (!isnan(hints->scale) || !isnan(hints->offset))
        ok = follow_hints(source, &sample, hints, &reading, error);
    else if (source->moon_kit)
        reading = moon_kit_reading(source);
    else
        ok = infer_reading(source, &sample, &reading, error);
    source->scale = reading.scale;
    source->offset = reading.offset;
    source->units_reason = reading.reason;
    return ok;
}
