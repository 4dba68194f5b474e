#include "query/frame.h"

#include "base/number.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "sim/sites/places.h"
#include "terrain/pack/installed.h"

enum { DEFAULT_MAX_SIDE = 8192, DEFAULT_MIN_SIDE = 64, RESOLUTION_PROBES = 9 };
enum { OUTLINE_STEPS = 128, TRIM_STEPS = 2048 };
static const double POLAR_DEG = 60, POINT_RADIUS_M = 5000, RADIUS_PER_DIAMETER = 0.75;
static const GeoBounds NO_BOUNDS = {INFINITY, INFINITY, -INFINITY, -INFINITY};

static bool use_crs(Region *region, const char *crs, const Body *body, Error *error) {
    region->system = projection_parse_crs(crs, error);
    if (!region->system) return false;
    const double radius_m = OSRGetSemiMajor(region->system, NULL);
    if (fabs(radius_m / body->radius_m - 1) > 0.01)
        return error_usage(
            error, "--crs is of a body %.0f m in radius, and %s has %.0f m; a PROJ string needs +R=%.0f",
            radius_m, body->name, body->radius_m, body->radius_m);
    OGRSpatialReferenceH system = region->system;
    const bool plain = OSRGetInvFlattening(system, NULL) == 0 && OSRGetPrimeMeridian(system, NULL) == 0 &&
                       !OSRIsDerivedGeographic(system) &&
                       fabs(degrees(OSRGetAngularUnits(system, NULL)) - 1) < 1e-9 &&
                       (region_is_projected(region) || !projection_counts_west(system));
    return plain || error_usage(error,
                                "--crs must rest on a sphere, with the body's own poles and east longitudes "
                                "in degrees, as a PROJ string with +R=%.0f does",
                                body->radius_m);
}

/* Each leaves a system that --crs gave as it is. */
static void default_to_geographic(Region *region, const Body *body) {
    if (region->system) return;
    region->system = OSRNewSpatialReference(NULL);
    OSRSetGeogCS(region->system, body->name, body->name, body->name, body->radius_m, 0, NULL, 0, NULL, 0);
    OSRSetAxisMappingStrategy(region->system, OAMS_TRADITIONAL_GIS_ORDER);
}

static void default_to_stereographic(Region *region, const Body *body, LatLon centre) {
    if (region->system) return;
    default_to_geographic(region, body);
    if (fabs(centre.lat_deg) == 90)
        OSRSetPS(region->system, centre.lat_deg, 0, 1, 0, 0);
    else
        OSRSetStereographic(region->system, centre.lat_deg, centre.lon_deg, 1, 0, 0);
    OSRSetLinearUnits(region->system, SRS_UL_METER, 1);
}

/* Its pixels are the map's own coordinates. */
static MapProjection *map_coordinates(const Region *region) {
    return projection_create(region->system, (double[]){0, 1, 0, 0, 0, 1}, 1, 1);
}

/* fmin() and fmax() pass over a place that the map does not show. */
static void include_place(GeoBounds *edges, MapProjection *map, LatLon place) {
    const PixelPoint at = projection_pixel(map, place);
    *edges = (GeoBounds){fmin(edges->west, at.x), fmin(edges->south, at.y), fmax(edges->east, at.x),
                         fmax(edges->north, at.y)};
}

static bool check_edges(const Region *region, Error *error) {
    return (region->edges.west < region->edges.east && region->edges.south < region->edges.north) ||
           error_usage(error, "--crs: that projection does not show the region");
}

static bool hold_bounds(Region *region, GeoBounds bounds, Error *error) {
    region->edges = bounds;
    if (!region_is_projected(region)) return true;
    region->edges = NO_BOUNDS;
    MapProjection *map = map_coordinates(region);
    for (int y = 0; map && y <= OUTLINE_STEPS; y++)
        for (int x = 0; x <= OUTLINE_STEPS; x++)
            include_place(&region->edges, map,
                          (LatLon){lerp(bounds.south, bounds.north, (double)y / OUTLINE_STEPS),
                                   lerp(bounds.west, bounds.east, (double)x / OUTLINE_STEPS)});
    projection_destroy(map);
    return check_edges(region, error);
}

static bool hold_circle(Region *region, LatLon centre, double arc_rad, Error *error) {
    if (!region_is_projected(region)) {
        const double arc_deg = degrees(arc_rad),
                     half_deg = fabs(centre.lat_deg) + arc_deg >= 90
                                    ? 180
                                    : degrees(asin(sin(arc_rad) / cos(radians(centre.lat_deg))));
        region->edges = (GeoBounds){centre.lon_deg - half_deg, fmax(centre.lat_deg - arc_deg, -90),
                                    centre.lon_deg + half_deg, fmin(centre.lat_deg + arc_deg, 90)};
        return true;
    }
    region->edges = NO_BOUNDS;
    MapProjection *map = map_coordinates(region);
    for (int ring = 1; map && ring <= OUTLINE_STEPS; ring++)
        for (int i = 0; i < OUTLINE_STEPS; i++)
            include_place(&region->edges, map,
                          geo_lat_lon(geo_offset(geo_direction(centre), 2 * PI * i / OUTLINE_STEPS,
                                                 arc_rad * ring / OUTLINE_STEPS)));
    projection_destroy(map);
    return check_edges(region, error);
}

static bool has_data_along(Survey *survey, MapProjection *map, PixelPoint from, PixelPoint to) {
    for (int i = 0; i <= OUTLINE_STEPS; i++) {
        const double share = (double)i / OUTLINE_STEPS;
        const LatLon place =
            projection_place(map, (PixelPoint){lerp(from.x, to.x, share), lerp(from.y, to.y, share)});
        if (!isnan(place.lat_deg) && isfinite(survey_resolution_m(survey, geo_direction(place)))) return true;
    }
    return false;
}

/* A pack records latitudes and longitudes, which near a pole hold far more than its heights. Each edge moves
 * in until it meets them. */
static bool trim_to_data(Region *region, const PackInfo *info, const Body *body, Error *error) {
    Survey *survey = survey_open(body, SURVEY_BARE, &info->path, 1, 1, error);
    if (!survey) return false;
    MapProjection *map = map_coordinates(region);
    GeoBounds *edges = &region->edges;
    double *const sides[] = {&edges->west, &edges->south, &edges->east, &edges->north};
    for (int side = 0; side < COUNT_OF(sides); side++) {
        const double start = *sides[side], opposite = *sides[(side + 2) % 4];
        for (int step = 0; step < TRIM_STEPS; step++) {
            const double at = lerp(start, opposite, (double)step / TRIM_STEPS);
            if (!(side % 2 ? has_data_along(survey, map, (PixelPoint){edges->west, at},
                                            (PixelPoint){edges->east, at})
                           : has_data_along(survey, map, (PixelPoint){at, edges->south},
                                            (PixelPoint){at, edges->north})))
                continue;
            *sides[side] = at;
            break;
        }
    }
    projection_destroy(map);
    survey_close(survey);
    return true;
}

/* All the sheets of heights or, with none, of albedo. */
static GeoBounds bounds_of_pack(const PackInfo *info) {
    const SheetInfo *main_sheet = pack_main_sheet(info);
    GeoBounds bounds = main_sheet->bounds;
    for (const SheetInfo *sheet = info->sheets; sheet < info->sheets + info->sheet_count; sheet++)
        if (sheet->layer == main_sheet->layer)
            bounds =
                (GeoBounds){fmin(bounds.west, sheet->bounds.west), fmin(bounds.south, sheet->bounds.south),
                            fmax(bounds.east, sheet->bounds.east), fmax(bounds.north, sheet->bounds.north)};
    bounds.east = fmin(bounds.east, bounds.west + 360);
    return bounds;
}

bool frame_pack(Region *region, const PackInfo *info, const Body *body, Error *error) {
    const GeoBounds bounds = bounds_of_pack(info);
    const bool cap = fabs(bounds_centre(bounds).lat_deg) == 90;
    if (cap || bounds.south >= POLAR_DEG || bounds.north <= -POLAR_DEG)
        default_to_stereographic(region, body, (LatLon){copysign(90, bounds.south + bounds.north), 0});
    default_to_geographic(region, body);
    return hold_bounds(region, bounds, error) &&
           (!region_is_projected(region) || trim_to_data(region, info, body, error));
}

static bool frame_place(Region *region, const FrameRequest *request, const TerrainOptions *terrain,
                        const Body *body, Error *error) {
    SCOPED Sites *sites = sites_load(body, error);
    Place place;
    if (!sites) return false;
    if (!places_find(request->around, body, sites, terrain, &place, error))
        return error_context(error, "--around");
    const double radius_m = request->radius_km > 0 ? 1000 * request->radius_km
                            : place.size_m > 0     ? RADIUS_PER_DIAMETER * place.size_m
                                                   : POINT_RADIUS_M;
    if (radius_m > PI / 2 * body->radius_m)
        return error_usage(error, "a radius of %.0f km is more than a hemisphere of %s; give --bounds",
                           radius_m / 1000, body->name);
    default_to_stereographic(region, body, place.place);
    return hold_circle(region, place.place, radius_m / body->radius_m, error);
}

/* Numbers that cannot be degrees are a projection's own coordinates, and are then kept exactly. */
static bool frame_bounds(Region *region, const char *text, const Body *body, bool *exact, Error *error) {
    default_to_geographic(region, body);
    double edges[4];
    *exact = region_is_projected(region) && number_parse_list(text, ',', edges, 4) &&
             fmax(fmax(fabs(edges[0]), fabs(edges[1])), fmax(fabs(edges[2]), fabs(edges[3]))) > 360;
    GeoBounds bounds;
    if (!*exact) return region_parse_bounds(text, &bounds, error) && hold_bounds(region, bounds, error);
    region->edges = (GeoBounds){edges[0], edges[1], edges[2], edges[3]};
    return check_edges(region, error) ||
           error_usage(error, "--bounds in the units of --crs takes LEFT,BOTTOM,RIGHT,TOP, not '%s'", text);
}

static bool frame_edges(Region *region, const FrameRequest *request, const TerrainOptions *terrain,
                        const Body *body, bool *exact, Error *error) {
    if (request->bounds) return frame_bounds(region, request->bounds, body, exact, error);
    /* A pack with no radius is shown whole, and not as a circle round its centre. */
    Pack *pack = request->radius_km > 0
                     ? NULL
                     : installed_open(request->around ? request->around : terrain->packs.items[0], error);
    const bool ok = pack ? frame_pack(region, pack_info(pack), body, error)
                         : request->around && frame_place(region, request, terrain, body, error);
    pack_close(pack);
    return ok;
}

/* What a unit of the map's coordinates stands for, before any distortion. */
static double unit_m(const Region *region, const Body *body) {
    return region_is_projected(region) ? OSRGetLinearUnits(region->system, NULL) : radians(body->radius_m);
}

/* The finest data in the region, within what makes a file of a handy size. */
static double default_resolution_m(const Region *region, const TerrainSpec *spec, Error *error) {
    Survey *survey = survey_open(&spec->body, spec->choice, spec->packs, spec->pack_count, 1, error);
    if (!survey) return NAN;
    Region probes = *region;
    probes.width = probes.height = RESOLUTION_PROBES;
    MapProjection *map = region_projection(&probes);
    double finest_m = INFINITY;
    for (int y = 0; map && y < probes.height; y++)
        for (int x = 0; x < probes.width; x++) {
            const LatLon place = projection_place(map, (PixelPoint){x + 0.5, y + 0.5});
            if (fabs(place.lat_deg) <= 90)
                finest_m = fmin(finest_m, survey_resolution_m(survey, geo_direction(place)));
        }
    projection_destroy(map);
    survey_close(survey);
    const GeoBounds edges = region->edges;
    const double side_m =
        fmax(edges.east - edges.west, edges.north - edges.south) * unit_m(region, &spec->body);
    const double resolution_m = clamp(spec->detail ? fmin(finest_m, side_m / 1024) : finest_m,
                                      side_m / DEFAULT_MAX_SIDE, side_m / DEFAULT_MIN_SIDE);
    /* To three figures, so that a 5 m survey, which is a little less on the ground, gets its own grid back.
     */
    const double figure_m = pow(10, floor(log10(resolution_m)) - 2);
    return region_is_projected(region) ? round(resolution_m / figure_m) * figure_m : resolution_m;
}

static bool size_by_resolution(Region *region, double resolution_m, double pixel, Error *error) {
    const double width = round((region->edges.east - region->edges.west) / pixel);
    const double height = round((region->edges.north - region->edges.south) / pixel);
    if (fmax(width, height) > FRAME_MAX_PIXELS)
        return error_usage(error, "--resolution %g would make %.0fx%.0f pixels; the limit is %d a side",
                           resolution_m, width, height, FRAME_MAX_PIXELS);
    region->width = max_int(1, (int)width);
    region->height = max_int(1, (int)height);
    return true;
}

/* Moves the edges to make square pixels: `pixel` wide and on its multiples, or with 0, as wide as is needed.
 */
static void square_pixels(Region *region, double pixel) {
    const GeoBounds edges = region->edges;
    const double side = pixel > 0 ? pixel
                                  : fmax((edges.east - edges.west) / region->width,
                                         (edges.north - edges.south) / region->height);
    double west = (edges.west + edges.east - side * region->width) / 2,
           south = (edges.south + edges.north - side * region->height) / 2;
    if (pixel > 0) {
        west = round(west / pixel) * pixel;
        south = round(south / pixel) * pixel;
    }
    region->edges = (GeoBounds){west, south, west + side * region->width, south + side * region->height};
}

static bool check_request(const FrameRequest *request, const TerrainOptions *terrain, Error *error) {
    if (request->size && request->resolution_m > 0)
        return error_usage(error, "give --size or --resolution, not both");
    if (request->bounds && request->around) return error_usage(error, "give --bounds or --around, not both");
    if (request->radius_km > 0 && !request->around)
        return error_usage(error, "--radius needs --around PLACE");
    return request->bounds || request->around || terrain->packs.count == 1 ||
           error_usage(error,
                       "export needs --bounds WEST,SOUTH,EAST,NORTH, --around PLACE, or one --terrain PACK");
}

bool frame_choose(Region *region, const FrameRequest *request, const TerrainOptions *terrain,
                  const Body *body, Error *error) {
    bool exact = false;
    if (!check_request(request, terrain, error) ||
        (request->crs && !use_crs(region, request->crs, body, error)) ||
        !frame_edges(region, request, terrain, body, &exact, error))
        return false;
    double pixel = 0;
    if (request->size) {
        if (!options_size(request->size, FRAME_MAX_PIXELS, &region->width, &region->height, error))
            return false;
    } else {
        const TerrainSpec spec = terrain_options_spec(terrain, body);
        const double resolution_m =
            request->resolution_m > 0 ? request->resolution_m : default_resolution_m(region, &spec, error);
        pixel = resolution_m / unit_m(region, body);
        if (isnan(pixel) || !size_by_resolution(region, resolution_m, pixel, error)) return false;
    }
    if (region_is_projected(region) && !exact) square_pixels(region, pixel);
    return true;
}
