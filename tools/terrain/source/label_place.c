/* Where a label puts its raster. Missions count pixel offsets from different corners and with different
 * signs, and round the scale, while GDAL knows one convention. The label's bounds tell them apart. */
#include <string.h>

#include "base/text.h"
#include "os/memory.h"
#include "projection.h"
#include "source.h"

/* Conventions differ by less than the first. Beyond the second, a label contradicts itself. */
static const double SAME_GRID_PX = 2, CONTRADICTION_PX = 5;

/* 1 if longitudes grow to the east, and otherwise -1. */
static double longitude_sign(const cJSON *label) {
    return text_contains(label_text(label, "POSITIVE_LONGITUDE_DIRECTION"), "west") ||
                   text_contains(label_text(label, "LongitudeDirection"), "west")
               ? -1
               : 1;
}

/* GDAL takes the label's central meridian as it stands. */
static void turn_centre_east(RasterSource *source) {
    static const char *const PARAMETERS[] = {SRS_PP_CENTRAL_MERIDIAN, SRS_PP_LONGITUDE_OF_CENTER};
    const double centre_deg =
        fmax(label_number(source->label, "CENTER_LONGITUDE"), label_number(source->label, "CenterLongitude"));
    for (int i = 0; i < COUNT_OF(PARAMETERS); i++) {
        if (!(fabs(remainder(OSRGetNormProjParm(source->system, PARAMETERS[i], NAN, NULL) - centre_deg,
                             360)) < 1e-4))
            continue;
        OSRSetNormProjParm(source->system, PARAMETERS[i], remainder(-centre_deg, 360));
        return;
    }
}

/* East-positive, and NAN where the label has none. West-positive labels give the two longitudes in either
 * order. */
static GeoBounds stated_bounds(const cJSON *label) {
    double west = longitude_sign(label) * label_number(label, "WESTERNMOST_LONGITUDE");
    double east = longitude_sign(label) * label_number(label, "EASTERNMOST_LONGITUDE");
    if (east < west && west - east < 180) {
        const double greater = west;
        west = east;
        east = greater;
    }
    while (east <= west && west - east <= 720) east += 360;
    return (GeoBounds){west, label_number(label, "MINIMUM_LATITUDE"), east,
                       label_number(label, "MAXIMUM_LATITUDE")};
}

/* Whether `low` and `high` are the edges of `count` pixels, or the centres of the outer ones, which it then
 * moves to the edges. */
static bool fit_axis(double *low, double *high, int count, double per_degree) {
    const double pixels = (*high - *low) * per_degree;
    if (fabs(pixels - count) < 0.5) return true;
    if (count == 1 || !(fabs(pixels - (count - 1)) < 0.05)) return false;
    const double half_deg = (*high - *low) / (count - 1) / 2;
    *low -= half_deg;
    *high += half_deg;
    return true;
}

/* Pixels between an edge and where the offset puts it, counted from `origin_deg`. */
static double shift_px(double edge_deg, double origin_deg, double offset_px, double per_degree) {
    return fabs(remainder(edge_deg - origin_deg - offset_px / per_degree, 360)) * per_degree;
}

/* The same for either sign, from the map's centre or from 0. No offset contradicts nothing. */
static double least_shift_px(double edge_deg, double centre_deg, double offset_px, double per_degree) {
    double least = isnan(offset_px) ? 0 : INFINITY;
    for (int i = 0; i < 4; i++)
        least = fmin(least,
                     shift_px(edge_deg, i & 2 ? 0 : centre_deg, i & 1 ? offset_px : -offset_px, per_degree));
    return least;
}

/* How far the offsets put a cylindrical grid of that spacing from its bounds, which become its outer edges.
 * Infinite if the bounds do not fit its size. */
static double fit_cylinder(const RasterSource *source, double across_per_degree, double per_degree,
                           GeoBounds *bounds) {
    const cJSON *label = source->label;
    if (!fit_axis(&bounds->west, &bounds->east, source->width, across_per_degree) ||
        !fit_axis(&bounds->south, &bounds->north, source->height, per_degree))
        return INFINITY;
    const double centre_deg = longitude_sign(label) * label_number(label, "CENTER_LONGITUDE");
    const double sample_px = label_number(label, "SAMPLE_PROJECTION_OFFSET");
    /* Some SLDEM2015 labels count their bounds from the map's centre. */
    if (shift_px(bounds->west, 0, -sample_px, across_per_degree) < SAME_GRID_PX &&
        shift_px(bounds->west, centre_deg, -sample_px, across_per_degree) >= SAME_GRID_PX &&
        (bounds->west < 0 ||
         shift_px(bounds->west, centre_deg, sample_px, across_per_degree) >= SAME_GRID_PX)) {
        bounds->west += centre_deg;
        bounds->east += centre_deg;
    }
    return fmax(least_shift_px(bounds->west, centre_deg, sample_px, across_per_degree),
                least_shift_px(bounds->north, label_number(label, "CENTER_LATITUDE"),
                               label_number(label, "LINE_PROJECTION_OFFSET"), per_degree));
}

static bool is_cylindrical(const cJSON *label) {
    const char *type = label_text(label, "MAP_PROJECTION_TYPE");
    return text_starts_with(type, "SIMPLE") || text_starts_with(type, "EQUIRECT") ||
           text_starts_with(type, "EQUIDISTANT");
}

/* Tries the spacings that the label allows. A rounded scale may hide a whole number of pixels per degree. */
static double best_cylinder(const RasterSource *source, GeoBounds *bounds) {
    const double by_scale = radians(source->datum_radius_m) / fabs(source->to_map[5]);
    const double spacings[] = {label_number(source->label, "MAP_RESOLUTION"), by_scale,
                               fabs(round(by_scale) / by_scale - 1) < 0.01 ? round(by_scale) : NAN};
    const double stretches[] = {cos(radians(label_number(source->label, "CENTER_LATITUDE"))), 1};
    const GeoBounds stated = *bounds;
    double least_px = INFINITY;
    for (int i = 0; i < COUNT_OF(spacings); i++)
        for (int j = 0; j < COUNT_OF(stretches); j++) {
            GeoBounds edges = stated;
            const double shift = fit_cylinder(source, spacings[i] * stretches[j], spacings[i], &edges);
            if (!(shift < least_px)) continue;
            least_px = shift;
            *bounds = edges;
        }
    return least_px;
}

/* Degrees of arc from the raster's middle to that of the bounds; infinite if it lies outside them. */
static double misfit_deg(const RasterSource *source, const double to_map[6], GeoBounds bounds) {
    MapProjection *projection = projection_create(source->system, to_map, source->width, source->height);
    if (!projection) return 0;
    const LatLon middle =
        projection_place(projection, (PixelPoint){source->width / 2.0, source->height / 2.0});
    projection_destroy(projection);
    const double half_width = (bounds.east - bounds.west) / 2,
                 half_height = (bounds.north - bounds.south) / 2;
    const double margin_deg = CONTRADICTION_PX * degrees(fabs(to_map[5]) / source->datum_radius_m);
    const bool round = !(half_width < 179);
    const double shrink = cos(radians(middle.lat_deg));
    const double across = round ? 0 : fabs(remainder(middle.lon_deg - bounds.west - half_width, 360));
    const double along = fabs(middle.lat_deg - bounds.south - half_height);
    if (!(along <= half_height + margin_deg) || (across - half_width) * shrink > margin_deg) return INFINITY;
    const bool cap = round && (bounds.south <= -90) != (bounds.north >= 90);
    return cap ? 90 - fabs(middle.lat_deg) : hypot(across * shrink, along);
}

/* Reverses the sign of either offset, if that fits the bounds far better. False if none fits them at all. */
static bool settle_signs(RasterSource *source, GeoBounds bounds) {
    double stated[6], to_map[6];
    memcpy(stated, source->to_map, sizeof stated);
    const double near_deg = CONTRADICTION_PX * degrees(fabs(stated[5]) / source->datum_radius_m);
    double least_deg = misfit_deg(source, stated, bounds);
    for (int signs = 1; signs < 4 && stated[2] == 0 && least_deg > near_deg; signs++) {
        memcpy(to_map, stated, sizeof to_map);
        if (signs & 1) to_map[0] = -to_map[0] - to_map[1];
        if (signs & 2) to_map[3] = -to_map[3] - to_map[5];
        const double misfit = misfit_deg(source, to_map, bounds);
        if (!(misfit < least_deg / 2)) continue;
        least_deg = misfit;
        memcpy(source->to_map, to_map, sizeof to_map);
    }
    return isfinite(least_deg);
}

/* On Mars such latitudes differ from planetocentric ones by up to 20 km. */
static bool is_planetographic(const cJSON *label) {
    const double flattening =
        fmax(1 - label_number(label, "C_AXIS_RADIUS") / label_number(label, "A_AXIS_RADIUS"),
             1 - label_number(label, "PolarRadius") / label_number(label, "EquatorialRadius"));
    const char *type = label_text(label, "LatitudeType");
    if (!*type) type = label_text(label, "PROJECTION_LATITUDE_TYPE");
    if (!*type) type = label_text(label, "COORDINATE_SYSTEM_NAME");
    return flattening > 1e-6 && text_starts_with(type, "planetographic");
}

bool source_follow_label(RasterSource *source, GeoBounds *bounds, bool *by_bounds, Error *error) {
    const cJSON *label = source->label;
    if (is_planetographic(label))
        return error_set(error,
                         "%s: its latitudes are planetographic; map it again with planetocentric ones, or "
                         "give --bounds in those",
                         source->path);
    const bool upright = source->to_map[2] == 0 && source->to_map[1] > 0;
    *bounds = stated_bounds(label);
    GeoBounds edges = *bounds;
    const double shift = upright && is_cylindrical(label) ? best_cylinder(source, &edges) : INFINITY;
    *by_bounds = shift < SAME_GRID_PX;
    if (*by_bounds) *bounds = edges;
    if (*by_bounds || !OSRIsProjected(source->system)) return true;
    if (longitude_sign(label) < 0) turn_centre_east(source);
    if (!source->has_to_map || !(bounds->south < bounds->north)) return true;
    if ((isinf(shift) || shift < CONTRADICTION_PX) && settle_signs(source, *bounds)) return true;
    return error_set(error,
                     "%s: its label's bounds and its projection offsets put it in different places; correct "
                     "the label, or give "
                     "--bounds WEST,SOUTH,EAST,NORTH",
                     source->path);
}
