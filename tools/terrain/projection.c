#include "projection.h"

#include <cpl_string.h>
#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "planet/body.h"

enum { EXTENT_STEPS = 64 };

struct MapProjection {
    OGRCoordinateTransformationH forward, inverse; /* NULL for longitude and latitude */
    double to_map[6], to_pixel[6];
    int width, height;
};

OGRSpatialReferenceH projection_parse_crs(const char *text, Error *error) {
    OGRSpatialReferenceH system = OSRNewSpatialReference(NULL);
    SCOPED char *name = CPLStrlwr(memory_format("%s", text));
    Body body;
    CPLErrorReset();
    const OGRErr failure =
        body_load(&body, name, &(Error){0})
            ? OSRSetGeogCS(system, body.name, body.name, body.name, body.radius_m, 0, NULL, 0, NULL, 0)
            : OSRSetFromUserInput(system, text);
    OSRSetAxisMappingStrategy(system, OAMS_TRADITIONAL_GIS_ORDER);
    if (!failure && (OSRIsGeographic(system) || OSRIsProjected(system))) return system;
    OSRRelease(system);
    const char *cause = CPLGetLastErrorMsg();
    error_usage(error, "--crs: '%s' is neither a body nor a map's coordinate system that GDAL knows%s%s",
                text, *cause ? ": " : "", cause);
    return NULL;
}

bool projection_counts_west(OGRSpatialReferenceH system) {
    OGRSpatialReferenceH geographic = OSRCloneGeogCS(system);
    OGRAxisOrientation first = OAO_Other, second = OAO_Other;
    if (!geographic) return false;
    OSRGetAxis(geographic, NULL, 0, &first);
    OSRGetAxis(geographic, NULL, 1, &second);
    OSRRelease(geographic);
    return first == OAO_West || second == OAO_West;
}

MapProjection *projection_create(OGRSpatialReferenceH system, const double to_map[6], int width, int height) {
    MapProjection *projection = NEW(MapProjection, 1);
    memcpy(projection->to_map, to_map, sizeof projection->to_map);
    projection->width = width;
    projection->height = height;
    const bool projected = system && !OSRIsGeographic(system);
    OGRSpatialReferenceH geographic = projected ? OSRCloneGeogCS(system) : NULL;
    if (geographic) {
        if (projection_counts_west(system))
            OSRSetAxes(geographic, "GEOGCS", "Longitude", OAO_East, "Latitude", OAO_North);
        OSRSetAxisMappingStrategy(geographic, OAMS_TRADITIONAL_GIS_ORDER);
        projection->forward = OCTNewCoordinateTransformation(geographic, system);
        projection->inverse = OCTNewCoordinateTransformation(system, geographic);
        OSRRelease(geographic);
    }
    if (GDALInvGeoTransform(projection->to_map, projection->to_pixel) &&
        (!projected || (projection->forward && projection->inverse)))
        return projection;
    projection_destroy(projection);
    return NULL;
}

void projection_destroy(MapProjection *projection) {
    if (!projection) return;
    OCTDestroyCoordinateTransformation(projection->forward);
    OCTDestroyCoordinateTransformation(projection->inverse);
    free(projection);
}

static void transform(OGRCoordinateTransformationH transformation, double *x, double *y) {
    if (transformation && !(OCTTransform(transformation, 1, x, y, NULL) && isfinite(*x + *y))) *x = *y = NAN;
}

PixelPoint projection_pixel(MapProjection *projection, LatLon place) {
    PixelPoint pixel;
    if (!projection->forward) {
        const double middle_deg =
            projection_place(projection, (PixelPoint){projection->width / 2.0, projection->height / 2.0})
                .lon_deg;
        place.lon_deg = middle_deg + remainder(place.lon_deg - middle_deg, 360);
    }
    transform(projection->forward, &place.lon_deg, &place.lat_deg);
    GDALApplyGeoTransform(projection->to_pixel, place.lon_deg, place.lat_deg, &pixel.x, &pixel.y);
    return pixel;
}

LatLon projection_place(MapProjection *projection, PixelPoint pixel) {
    LatLon place;
    GDALApplyGeoTransform(projection->to_map, pixel.x, pixel.y, &place.lon_deg, &place.lat_deg);
    transform(projection->inverse, &place.lon_deg, &place.lat_deg);
    return place;
}

static bool holds_pole(MapProjection *projection, double lat_deg) {
    const PixelPoint pole = projection_pixel(projection, (LatLon){lat_deg, 0});
    return pole.x >= -0.5 && pole.x <= projection->width + 0.5 && pole.y >= -0.5 &&
           pole.y <= projection->height + 0.5;
}

/* The shorter side of the pixel at `at`. */
static double pixel_width_deg(MapProjection *projection, PixelPoint at, LatLon place) {
    const LatLon right = projection_place(projection, (PixelPoint){at.x + 1, at.y});
    const LatLon below = projection_place(projection, (PixelPoint){at.x, at.y + 1});
    if (isnan(right.lat_deg + below.lat_deg)) return NAN;
    return degrees(fmin(geo_arc_rad(geo_direction(place), geo_direction(right)),
                        geo_arc_rad(geo_direction(place), geo_direction(below))));
}

bool projection_extent(MapProjection *projection, GeoBounds *bounds, double *pixel_deg) {
    GeoBounds seen = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    double first_lon_deg = NAN, nearest = INFINITY;
    bool overhangs = false;
    for (int y = 0; y <= EXTENT_STEPS; y++)
        for (int x = 0; x <= EXTENT_STEPS; x++) {
            const PixelPoint at = {(double)projection->width * x / EXTENT_STEPS,
                                   (double)projection->height * y / EXTENT_STEPS};
            const LatLon place = projection_place(projection, at);
            overhangs |= !(fabs(place.lat_deg) <= 90);
            if (!(fabs(place.lat_deg) <= 90)) continue;
            if (isnan(first_lon_deg)) first_lon_deg = place.lon_deg;
            const double lon_deg = first_lon_deg + remainder(place.lon_deg - first_lon_deg, 360);
            seen = (GeoBounds){fmin(seen.west, lon_deg), fmin(seen.south, place.lat_deg),
                               fmax(seen.east, lon_deg), fmax(seen.north, place.lat_deg)};
            const double from_middle = hypot(2 * x - EXTENT_STEPS, 2 * y - EXTENT_STEPS);
            const double width_deg = from_middle < nearest ? pixel_width_deg(projection, at, place) : NAN;
            if (!(width_deg > 0)) continue;
            nearest = from_middle;
            *pixel_deg = width_deg;
        }
    if (holds_pole(projection, 90)) seen.north = 90;
    if (holds_pole(projection, -90)) seen.south = -90;
    /* Where the raster runs off the globe, its outline was not followed. */
    if (overhangs || seen.north == 90 || seen.south == -90 || seen.east - seen.west > 300)
        seen = (GeoBounds){-180, seen.south, 180, seen.north};
    *bounds = seen;
    return isfinite(nearest);
}
