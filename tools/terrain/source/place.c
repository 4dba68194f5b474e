/* Which body a source shows, and where on it. */
#include <cpl_string.h>
#include <string.h>
#include <strings.h>

#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "projection.h"
#include "source.h"

static const double RADIUS_TOLERANCE = 0.01;

static bool find_body_by_radius(RasterSource *source, double radius_m, Error *error) {
    SCOPED char *folder = paths_shipped("bodies");
    SCOPED_LIST FileList files;
    bool ok = files_list(folder, ".ini", &files, error), found = false;
    for (int i = 0; ok && !found && i < files.count; i++) {
        ok = body_load(&source->body, files.paths[i], error);
        found = ok && fabs(radius_m / source->body.radius_m - 1) < RADIUS_TOLERANCE;
    }
    return found ||
           (ok && error_set(error,
                            "%s: the raster is of another body, with a radius of %.0f km, not of the Moon or "
                            "Mars; if it is mislabelled, give --crs moon or the right --crs",
                            source->path, radius_m / 1000));
}

/* A file's own word on its body counts even when --bounds overrides its place. */
static bool find_body(RasterSource *source, const SourceHints *hints, Error *error) {
    const char *target = hints->system ? "" : label_text(source->label, "TARGET_NAME");
    char name[sizeof source->body.name] = "";
    snprintf(name, sizeof name, "%.*s", (int)strcspn(target, "\"'"), target);
    if (source->system && (hints->system || source_is_georeferenced(source))) {
        source->datum_radius_m = OSRGetSemiMajor(source->system, NULL);
        if (!find_body_by_radius(source, source->datum_radius_m, error)) return false;
    } else if (!body_load(&source->body,
                          source->moon_kit ? "moon"
                          : *name          ? CPLStrlwr(name)
                          : hints->body    ? hints->body
                                           : "moon",
                          error)) {
        return error_context(error, "%s: its body is not known", source->path);
    }
    if (source->datum_radius_m == 0) source->datum_radius_m = source->body.radius_m;
    const char *stated = *name && strcasecmp(name, source->body.name) != 0 ? name : source->body.name;
    const char *wanted = hints->body ? hints->body : source->body.name;
    if (!strcasecmp(stated, wanted) && !strcasecmp(stated, source->body.name)) return true;
    return error_set(error, "%s: the raster is of another body, %s, not of %s", source->path, stated, wanted);
}

static void set_system(RasterSource *source, OGRSpatialReferenceH system) {
    if (source->system) OSRRelease(source->system);
    source->system = system;
}

static void place_by_bounds(RasterSource *source, GeoBounds bounds, const char *reason) {
    const double to_map[6] = {bounds.west, (bounds.east - bounds.west) / source->width,   0, bounds.north,
                              0,           (bounds.south - bounds.north) / source->height};
    memcpy(source->to_map, to_map, sizeof to_map);
    source->projection = NULL;
    source->place_reason = reason;
}

/* An equirectangular map is longitude and latitude under another scale, which two points reveal. Treating it
 * so also serves maps that run more than 180 degrees from their centre. */
static bool straighten_equirectangular(RasterSource *source) {
    const double centre_deg = OSRGetNormProjParm(source->projection, SRS_PP_CENTRAL_MERIDIAN, 0, NULL);
    MapProjection *projection =
        projection_create(source->projection, source->to_map, source->width, source->height);
    if (!projection) return false;
    const PixelPoint centre = projection_pixel(projection, (LatLon){0, centre_deg});
    const PixelPoint away = projection_pixel(projection, (LatLon){45, centre_deg + 45});
    projection_destroy(projection);
    const double column_deg = 45 / (away.x - centre.x), row_deg = 45 / (away.y - centre.y);
    if (!(column_deg > 0)) return false;
    const double to_map[6] = {
        centre_deg - centre.x * column_deg, column_deg, 0, -centre.y * row_deg, 0, row_deg};
    memcpy(source->to_map, to_map, sizeof to_map);
    return true;
}

/* The file's own grid still says which way its rows and columns run. */
static bool place_by_given_bounds(RasterSource *source, const SourceHints *hints, Error *error) {
    const double *own = source->to_map;
    if (source->has_to_map && (own[2] != 0 || own[4] != 0))
        return error_set(error, "%s: its grid is rotated, so --bounds cannot place it; give --crs alone",
                         source->path);
    const bool westward = source->has_to_map && own[1] < 0, northward = source->has_to_map && own[5] > 0;
    const GeoBounds given = hints->bounds;
    place_by_bounds(source,
                    (GeoBounds){westward ? given.east : given.west, northward ? given.north : given.south,
                                westward ? given.west : given.east, northward ? given.south : given.north},
                    "placed by --bounds");
    const bool projected = hints->system && OSRIsProjected(hints->system);
    if (!projected && !westward) return true;
    if (!projected) set_system(source, projection_parse_crs(source->body.name, error));
    source->projection = source->system;
    return source->system;
}

static void straighten(RasterSource *source) {
    const char *method = OSRGetAttrValue(source->system, "PROJECTION", 0);
    const bool upright = source->to_map[2] == 0 && source->to_map[4] == 0 && source->to_map[1] > 0;
    const bool equirectangular = method && !strcasecmp(method, SRS_PT_EQUIRECTANGULAR);
    source->projection = source->system;
    if (upright &&
        (OSRIsGeographic(source->system) || (equirectangular && straighten_equirectangular(source))))
        source->projection = NULL;
}

static bool place_by_georeferencing(RasterSource *source, const SourceHints *hints, Error *error) {
    if (!source->system) set_system(source, projection_parse_crs(source->body.name, error));
    if (!source->system) return false;
    GeoBounds bounds;
    bool by_bounds = false;
    const bool overridden = hints->system && OSRIsProjected(hints->system);
    if (source->label && !overridden && !source_follow_label(source, &bounds, &by_bounds, error))
        return false;
    if (by_bounds) {
        place_by_bounds(source, bounds, "placed by its label's bounds");
        return true;
    }
    if (!source->has_to_map)
        return error_set(error,
                         "%s: its label's bounds do not fit its size; give --bounds WEST,SOUTH,EAST,NORTH",
                         source->path);
    if (OSRIsGeographic(source->system) && projection_counts_west(source->system))
        for (int i = 0; i < 3; i++) source->to_map[i] = -source->to_map[i];
    source->place_reason = hints->system ? "placed by its grid and --crs" : "placed by its georeferencing";
    straighten(source);
    return true;
}

/* A grid may overhang a pole or its own beginning by a pixel or so. */
static bool lies_on_globe(const RasterSource *source) {
    const double column_deg = source->to_map[1], row_deg = source->to_map[5];
    const double top = source->to_map[3], bottom = top + source->height * row_deg;
    return column_deg > 0 && row_deg != 0 && fmax(fabs(top), fabs(bottom)) <= 90 + 2 * fabs(row_deg) &&
           fabs(top + bottom) < 180 && (source->width - 4) * column_deg <= 360 &&
           fabs(source->to_map[0]) <= 720;
}

bool source_place(RasterSource *source, const SourceHints *hints, bool use_bounds, Error *error) {
    if (!find_body(source, hints, error)) return false;
    if (use_bounds) {
        if (!place_by_given_bounds(source, hints, error)) return false;
    } else if (source->moon_kit) {
        place_by_bounds(source, GEO_WHOLE, "a file of the CGI Moon Kit");
    } else if (source_is_georeferenced(source)) {
        if (!place_by_georeferencing(source, hints, error)) return false;
    } else {
        return error_set(
            error,
            source->has_to_map
                ? "%s: the file does not say what its coordinates are; give --crs moon for longitude and "
                  "latitude, its projection with --crs, or --bounds WEST,SOUTH,EAST,NORTH"
                : "%s: the file does not say where it lies; give --bounds WEST,SOUTH,EAST,NORTH",
            source->path);
    }
    return source->projection || lies_on_globe(source) ||
           error_set(error,
                     "%s: its georeferencing reaches beyond the globe; give its projection with --crs, or "
                     "--bounds WEST,SOUTH,EAST,NORTH",
                     source->path);
}
