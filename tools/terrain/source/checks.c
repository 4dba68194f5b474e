/* What can be judged only of all the sources together. */

#include "os/memory.h"
#include "projection.h"
#include "source.h"

enum { COMPARED_SIDE = 16 };

/* LOLA's JPEG 2000 files hold half metres, so one without its label is suspect. Other files are only if
 * halving brings them from far off to a close match. */
static bool check_counts(const RasterSource *first, double as_read_m, double halved_m, Error *error) {
    const bool suspect = first->jpeg_2000 ? halved_m < 1000 && halved_m < 1.25 * as_read_m
                                          : halved_m < 300 && as_read_m > fmax(500, 3 * halved_m);
    return !suspect || error_set(error,
                                 "%s: the file gives no unit, and its values may count half metres, as "
                                 "LOLA's do; put its label "
                                 "beside it, or give --scale 0.5 for half metres or --scale 1 for metres",
                                 first->path);
}

static bool settle_counts(const SourceSet *set, Error *error) {
    const RasterSource *first = NULL;
    double as_read_m = 0, halved_m = 0, count = 0;
    for (const RasterSource *source = set->items; source < set->items + set->count; source++) {
        if (!source->doubt.bare_counts) continue;
        if (!first) first = source;
        as_read_m += source->doubt.as_read_m;
        halved_m += source->doubt.halved_m;
        count++;
    }
    return !first || check_counts(first, as_read_m / count, halved_m / count, error);
}

static bool shares_datum(const RasterSource *a, const RasterSource *b) {
    return b->doubt.other_datum && a->datum_radius_m == b->datum_radius_m;
}

/* Heights on a map of another sphere may be measured from that sphere, or from the body's all the same. */
static bool settle_datum(SourceSet *set, const RasterSource *first, Error *error) {
    RasterSource *const end = set->items + set->count;
    double as_read_m = 0, raised_m = 0;
    for (const RasterSource *source = set->items; source < end; source++) {
        if (!shares_datum(first, source)) continue;
        as_read_m += source->doubt.as_read_m;
        raised_m += source->doubt.raised_m;
    }
    const double rise_m = first->datum_radius_m - first->body.radius_m;
    if (fmax(as_read_m, raised_m) <= 2 * fmin(as_read_m, raised_m))
        return error_set(
            error,
            "%s: its datum is a sphere of %.7g km, not the %.7g km of %s; give --offset %.7g if its heights "
            "are measured from that sphere, or --offset %.7g if not",
            first->path, first->datum_radius_m / 1000, first->body.radius_m / 1000, first->body.name,
            first->offset + rise_m, first->offset);
    for (RasterSource *source = set->items; source < end; source++) {
        if (!shares_datum(first, source)) continue;
        source->doubt.other_datum = false;
        source->offset += raised_m < as_read_m ? rise_m : 0;
        source->units_reason =
            raised_m < as_read_m
                ? "heights above the file's own datum, which matches the built-in ground"
                : "heights above the body's datum, not the file's, which matches the built-in ground";
    }
    return true;
}

typedef struct {
    Vec3 middle;
    double pixel_m, side_m; /* the side of a square of the same area */
} SourceExtent;

static MapProjection *projection_of(const RasterSource *source) {
    return projection_create(source->projection, source->to_map, source->width, source->height);
}

static SourceExtent extent_of(const RasterSource *source) {
    MapProjection *projection = source->layer == LAYER_HEIGHTS ? projection_of(source) : NULL;
    const PixelPoint middle = {source->width / 2.0, source->height / 2.0};
    const LatLon nowhere = {NAN, NAN};
    const LatLon place = projection ? projection_place(projection, middle) : nowhere;
    const LatLon below =
        projection ? projection_place(projection, (PixelPoint){middle.x, middle.y + 0.5}) : nowhere;
    projection_destroy(projection);
    if (isnan(place.lat_deg + below.lat_deg)) return (SourceExtent){0};
    const double pixel_m =
        2 * geo_distance_m(geo_direction(place), geo_direction(below), source->body.radius_m);
    return (SourceExtent){geo_direction(place), pixel_m,
                          pixel_m * sqrt((double)source->width * source->height)};
}

static bool height_at(RasterSource *source, PixelPoint at, float *height_m, Error *error) {
    *height_m = NAN;
    return !(at.x >= 0 && at.x < source->width && at.y >= 0 && at.y < source->height) ||
           source_read(source, (PixelWindow){(int)at.x, (int)at.y, 1, 1}, height_m, 1, error);
}

/* The mean difference over `a`; 0 unless both have data in most places where `a` does. */
static bool compare(RasterSource *a, RasterSource *b, double *difference_m, Error *error) {
    MapProjection *from = projection_of(a), *to = projection_of(b);
    double sum_m = 0;
    int own = 0, shared = 0;
    bool ok = true;
    for (int row = 0; ok && row < COMPARED_SIDE; row++)
        for (int column = 0; ok && column < COMPARED_SIDE; column++) {
            const PixelPoint at = {floor((column + 0.5) * a->width / COMPARED_SIDE) + 0.5,
                                   floor((row + 0.5) * a->height / COMPARED_SIDE) + 0.5};
            float first_m, second_m = NAN;
            ok = height_at(a, at, &first_m, error) &&
                 height_at(b, projection_pixel(to, projection_place(from, at)), &second_m, error);
            own += !isnan(first_m);
            if (isnan(first_m + second_m)) continue;
            shared++;
            sum_m += fabsf(first_m - second_m);
        }
    projection_destroy(from);
    projection_destroy(to);
    *difference_m = 2 * shared > own ? sum_m / shared : 0;
    return ok;
}

/* How far two rasters of heights may differ where they overlap. The finer of two wins, and the later of two
 * that the user names, unless nothing of the other would be left. */
static double allowed_difference_m(SourceExtent small, SourceExtent large, bool in_folder, double radius_m) {
    const double pixel_m = fmax(small.pixel_m, large.pixel_m);
    const bool same_pixels = fmin(small.pixel_m, large.pixel_m) > 0.95 * pixel_m;
    const double apart_m = geo_distance_m(small.middle, large.middle, radius_m);
    const bool same_place = small.side_m > 0.9 * large.side_m && apart_m < 0.1 * small.side_m;
    if (same_place && same_pixels) return 2 + 0.05 * fmin(pixel_m, 200);
    if (same_place && in_folder) return 50 + 0.1 * pixel_m;
    return same_pixels && in_folder && apart_m < large.side_m / 2 ? 300 + 0.1 * pixel_m : INFINITY;
}

/* A survey often comes with its errors, slopes or counts on the same grid. */
static bool check_layers(SourceSet *set, Error *error) {
    SCOPED SourceExtent *extents = NEW(SourceExtent, set->count);
    for (int i = 0; set->count > 1 && i < set->count; i++) extents[i] = extent_of(&set->items[i]);
    for (int i = 0; i < set->count; i++)
        for (int j = 0; j < i && extents[i].side_m > 0; j++) {
            const int small = extents[i].side_m < extents[j].side_m ? i : j, large = i + j - small;
            RasterSource *a = &set->items[small], *b = &set->items[large];
            if (!(extents[small].side_m > 0)) continue;
            const double allowed_m = allowed_difference_m(extents[small], extents[large],
                                                          a->in_folder && b->in_folder, a->body.radius_m);
            double difference_m = 0;
            if (isfinite(allowed_m) && !compare(a, b, &difference_m, error)) return false;
            if (difference_m > allowed_m)
                return error_set(error,
                                 "%s and %s cover the same place but differ by %.0f m, so they are not both "
                                 "its heights; name only the files that are",
                                 a->path, b->path, difference_m);
        }
    return true;
}

bool source_set_check(SourceSet *set, Error *error) {
    for (int i = 0; i < set->count; i++)
        if (set->items[i].doubt.other_datum && !settle_datum(set, &set->items[i], error)) return false;
    return check_layers(set, error) && settle_counts(set, error);
}
