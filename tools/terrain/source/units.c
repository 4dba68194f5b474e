/* What a source's values mean: metres or kilometres, heights or radii. Where the file does not say and both
 * readings are possible, the built-in ground decides; where that cannot, the user must. */
#include <string.h>

#include "base/field.h"
#include "base/text.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "projection.h"
#include "source.h"
#include "terrain/height/ground.h"
#include "terrain/height/terrain.h"

enum { SAMPLE_SIDE = 24, MOST_BANDS_TRIED = 8 };

/* Coarse as the built-in ground is, real ground lies this close to it on average. */
static const double MATCH_M = 500;
/* Whoever gives --scale may mean to exaggerate, up to this many times the body's real range. */
static const double EXAGGERATION = 3;
/* No real ground is steeper, on average and anywhere. */
static const double STEEPEST_MEAN_SLOPE = 0.7, STEEPEST_SLOPE = 5;
static const double MEAN_GREY = 140;
/* Radii on a flattened body lie within this fraction of its mean radius. */
static const double RADIUS_SPREAD = 0.012;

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
    bool radii;
} UnitsReading;

/* The heights of Mars are measured from its areoid, and its built-in ground is generated. */
static bool is_surveyed_sphere(const Body *body) { return strcmp(body->name, "mars") != 0; }

static bool is_possible(const RasterSource *source, const ValueSample *sample, UnitsReading reading) {
    const double a = sample->low * reading.scale + reading.offset,
                 b = sample->high * reading.scale + reading.offset;
    return fmin(a, b) >= source->least_m && fmax(a, b) <= source->greatest_m;
}

/* Metres in the file's unit; NAN if it names none that is known. */
static double stated_unit_m(const RasterSource *source) {
    static const struct {
        const char *abbreviations, *start;
        double metres;
    } UNITS[] = {{"m", "met", 1},
                 {"km", "kilomet", 1000},
                 {"dm", "decimet", 0.1},
                 {"cm", "centimet", 0.01},
                 {"mm", "millimet", 0.001},
                 {"ft|feet", "foot", 0.3048},
                 {"us-ft|ftUS", "US survey f", 1200.0 / 3937}};
    const char *unit = source->format.unit;
    for (int i = 0; *unit && i < COUNT_OF(UNITS); i++)
        if (words_index(UNITS[i].abbreviations, unit) >= 0 || text_starts_with(unit, UNITS[i].start))
            return UNITS[i].metres;
    return NAN;
}

/* Into the file's unit. */
static UnitsReading stated_reading(const RasterSource *source) {
    return (UnitsReading){source->format.scale, source->format.offset};
}

static Ground *built_in_ground(const RasterSource *source, Error *error) {
    SourceSet *set = source->set;
    if (!set->built_in)
        set->built_in = terrain_open(&(TerrainSpec){source->body, SURVEY_LISTED, .relief = 1}, error);
    if (set->built_in && !set->ground) set->ground = ground_create(set->built_in);
    return set->ground;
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
    double pixel_deg = source->projection ? 1 : source->to_map[1];
    if (!projection) return gdal_failed(source->path, "its projection is not supported", error);
    if (source->projection) projection_extent(projection, &bounds, &pixel_deg);
    Ground *ground = built_in_ground(source, error);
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
    projection_destroy(projection);
    return ground;
}

/* Both readings are possible: `pair` holds the one in metres, then the one in kilometres. */
static bool choose_unit(const RasterSource *source, const ValueSample *sample, const UnitsReading pair[2],
                        UnitsReading *chosen, Error *error) {
    UnitsFit fits[2] = {0};
    *chosen = pair[0];
    const bool whole_numbers = GDALDataTypeIsInteger(source->format.type) && fabs(pair[0].scale) >= 1;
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
    const char *heights = unit_m == 1      ? "heights in metres"
                          : unit_m == 1000 ? "heights in kilometres"
                                           : "heights in the file's unit";
    *reading = (UnitsReading){stated.scale * unit_m, stated.offset * unit_m, heights};
    if (is_possible(source, sample, *reading)) return true;
    const bool sphere = is_surveyed_sphere(&source->body);
    const double mean_radius_m = sample->mean * reading->scale + reading->offset;
    reading->offset -= sphere ? source->body.radius_m : source->datum_radius_m;
    reading->reason = unit_m == 1000 ? "radii in kilometres" : "radii in metres";
    reading->radii = true;
    return is_possible(source, sample, *reading) ||
           (!sphere && fabs(mean_radius_m / source->body.radius_m - 1) < RADIUS_SPREAD);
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
    if (fmin(fabs(stated.offset * 1000 - source->datum_radius_m),
             fabs(stated.offset * 1000 - source->body.radius_m)) < 2)
        unit_m = 1000;
    if (!isnan(unit_m))
        return read_in_unit(source, sample, stated, unit_m, reading) || impossible(source, sample, error);
    const GDALDataType type = source->format.type;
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
    return source->format.type == GDT_UInt16 ? (UnitsReading){0.5, -10000, "heights in half metres"}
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
    if (source->format.type == GDT_Byte) return (UnitsReading){1, 0, "grey values"};
    if (source->format.type == GDT_UInt16 && sample->high > 4095)
        return (UnitsReading){1.0 / 257, 0, "16-bit grey values"};
    if (sample->high > 2 && sample->high <= 255) return (UnitsReading){1, 0, "grey values"};
    return (UnitsReading){sample->mean > 0 ? MEAN_GREY / sample->mean : 1, 0, "reflectance"};
}

/* Measures the other readings that the file leaves open, for source_set_check(). */
static bool record_doubt(RasterSource *source, const ValueSample *sample, const SourceHints *hints,
                         UnitsReading reading, Error *error) {
    if (reading.radii || sample->spot_count == 0 || !is_surveyed_sphere(&source->body) ||
        !isnan(hints->offset))
        return true;
    UnitsDoubt *doubt = &source->doubt;
    const double rise_m = source->datum_radius_m - source->body.radius_m;
    doubt->other_datum = fabs(rise_m) >= 1;
    doubt->bare_counts = GDALDataTypeIsInteger(source->format.type) && isnan(stated_unit_m(source)) &&
                         isnan(hints->scale) && reading.scale == 1 && reading.offset == 0 &&
                         isnan(label_number(source->label, "SCALING_FACTOR"));
    if (!doubt->other_datum && !doubt->bare_counts) return true;
    const UnitsReading readings[] = {reading, {reading.scale / 2}, {reading.scale, reading.offset + rise_m}};
    UnitsFit fits[COUNT_OF(readings)] = {0};
    if (!fit_to_built_in(source, sample, readings, COUNT_OF(readings), fits, error)) return false;
    doubt->as_read_m = fits[0].miss_m;
    doubt->halved_m = fits[1].miss_m;
    doubt->raised_m = fits[2].miss_m;
    return true;
}

/* The first of several bands without names is taken for the heights, unless another matches the ground far
 * better. */
static bool check_other_bands(RasterSource *source, Error *error) {
    PixelFormat *format = &source->format;
    if (format->band_count == 1 || format->colour || !is_surveyed_sphere(&source->body)) return true;
    const UnitsReading stated = stated_reading(source);
    UnitsFit fits[MOST_BANDS_TRIED + 1] = {0};
    for (format->band = 1; format->band <= min_int(format->band_count, MOST_BANDS_TRIED); format->band++) {
        ValueSample sample;
        UnitsReading reading;
        UnitsFit *fit = &fits[format->band];
        if (!take_sample(source, &sample, error)) return false;
        read_in_unit(source, &sample, stated, isnan(stated_unit_m(source)) ? 1 : stated_unit_m(source),
                     &reading);
        if (!fit_to_built_in(source, &sample, &reading, 1, fit, error)) return false;
        if (sample.spot_count > 0 && fit->miss_m < MATCH_M && 2 * fit->miss_m < fits[1].miss_m)
            return error_set(error,
                             "%s: it has %d bands, and band %d looks more like heights than the first; "
                             "choose one with --band",
                             source->path, format->band_count, format->band);
    }
    format->band = 1;
    return true;
}

static bool check_datum(const RasterSource *source, const SourceHints *hints, UnitsReading reading,
                        Error *error) {
    return !reading.radii || is_surveyed_sphere(&source->body) || !isnan(hints->offset) ||
           error_set(
               error,
               "%s: its values are radii, but heights on %s are measured from a datum that is no sphere, the "
               "areoid; "
               "import the product's topography instead, or give the --offset that makes heights of them",
               source->path, source->body.name);
}

bool source_measure(RasterSource *source, const SourceHints *hints, Error *error) {
    const bool heights = source->layer == LAYER_HEIGHTS;
    source->least_m = heights ? source->body.lowest_m : -INFINITY;
    source->greatest_m = heights ? source->body.highest_m : INFINITY;
    ValueSample sample;
    UnitsReading reading = {1, 0};
    if ((heights && !check_other_bands(source, error)) || !take_sample(source, &sample, error)) return false;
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
    return ok && (!heights || (check_datum(source, hints, reading, error) &&
                               record_doubt(source, &sample, hints, reading, error)));
}
