#include "mosaic.h"

#include <stdlib.h>
#include <string.h>

#include "describe.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "os/paths.h"
#include "projection.h"
#include "terrain/pack/installed.h"

enum { TOUCHING_PX = 4, FEW_CELLS = 128, MANY_CELLS = 2048 };
static const double ALIGNMENT_PX = 0.05;

typedef struct {
    RasterSource *source;
    PixelWindow place;
} MosaicMember;

struct Mosaic {
    MosaicMember *members;
    int member_count;
    Raster raster;
    SheetInfo info;
    MapProjection *projections[POOL_MAX_THREADS]; /* one for each thread, if the sources have one */
};

static bool is_empty(PixelWindow window) { return window.width <= 0 || window.height <= 0; }

static PixelWindow window_common(PixelWindow a, PixelWindow b) {
    const int x = max_int(a.x, b.x), y = max_int(a.y, b.y);
    return (PixelWindow){x, y, min_int(a.x + a.width, b.x + b.width) - x,
                         min_int(a.y + a.height, b.y + b.height) - y};
}

static PixelWindow window_around(PixelWindow a, PixelWindow b) {
    const int x = min_int(a.x, b.x), y = min_int(a.y, b.y);
    return (PixelWindow){x, y, max_int(a.x + a.width, b.x + b.width) - x,
                         max_int(a.y + a.height, b.y + b.height) - y};
}

/* Where `source` lies among the pixels of `first`, `turns` times round the globe. False if it is on another
 * grid. */
static bool place_on_grid(const RasterSource *first, const RasterSource *source, int turns,
                          PixelWindow *place) {
    const bool same_projection = first->projection && source->projection
                                     ? OSRIsSame(first->projection, source->projection) && turns == 0
                                     : first->projection == source->projection;
    double first_to_map[6], to_map[6], to_pixel[6];
    memcpy(first_to_map, first->to_map, sizeof first_to_map);
    memcpy(to_map, source->to_map, sizeof to_map);
    if (first->layer != source->layer || !same_projection || !GDALInvGeoTransform(first_to_map, to_pixel))
        return false;
    PixelPoint origin = {0, 0};
    for (int corner = 0; corner < 4; corner++) {
        const double x = corner & 1 ? source->width : 0, y = corner & 2 ? source->height : 0;
        PixelPoint at;
        GDALApplyGeoTransform(to_map, x, y, &at.x, &at.y);
        GDALApplyGeoTransform(to_pixel, at.x + 360 * turns, at.y, &at.x, &at.y);
        if (corner == 0) origin = (PixelPoint){round(at.x), round(at.y)};
        if (!(hypot(at.x - x - origin.x, at.y - y - origin.y) < ALIGNMENT_PX && hypot(at.x, at.y) < 1e8))
            return false;
    }
    *place = (PixelWindow){(int)origin.x, (int)origin.y, source->width, source->height};
    return true;
}

static bool try_joining(Mosaic *mosaic, RasterSource *source, PixelWindow *extent) {
    static const int TURNS[] = {0, 1, -1};
    const PixelWindow near = {extent->x - TOUCHING_PX, extent->y - TOUCHING_PX,
                              extent->width + 2 * TOUCHING_PX, extent->height + 2 * TOUCHING_PX};
    for (int i = 0; i < COUNT_OF(TURNS); i++) {
        PixelWindow place;
        if (!place_on_grid(mosaic->members[0].source, source, TURNS[i], &place) ||
            is_empty(window_common(place, near)))
            continue;
        mosaic->members[mosaic->member_count++] = (MosaicMember){source, place};
        *extent = window_around(*extent, place);
        return true;
    }
    return false;
}

static bool read_members(void *context, PixelWindow window, float *values, int pitch, Error *error) {
    const Mosaic *mosaic = context;
    const int period = raster_period(&mosaic->raster);
    for (const MosaicMember *member = mosaic->members; member < mosaic->members + mosaic->member_count;
         member++)
        for (int turn = period ? 1 : 0; turn >= 0; turn--) {
            PixelWindow place = member->place;
            place.x -= turn * period;
            const PixelWindow part = window_common(window, place);
            if (!is_empty(part) &&
                !source_read(member->source,
                             (PixelWindow){part.x - place.x, part.y - place.y, part.width, part.height},
                             values + (part.y - window.y) * pitch + part.x - window.x, pitch, error))
                return false;
        }
    return true;
}

static PixelPoint locate(void *context, int worker, LatLon place) {
    return projection_pixel(((Mosaic *)context)->projections[worker], place);
}

static GeoBounds cylinder_bounds(const Raster *raster) {
    const double other_edge_deg = raster->north_deg - raster->height * raster->row_deg;
    const double west = remainder(raster->west_deg, 360), span_deg = raster->width * raster->column_deg;
    const bool round = raster_period(raster) || span_deg >= 360;
    return (GeoBounds){round ? -180 : west, fmax(-90, fmin(raster->north_deg, other_edge_deg)),
                       round ? 180 : west + span_deg, fmin(90, fmax(raster->north_deg, other_edge_deg))};
}

/* Fills in the raster's place and the sheet's bounds and resolution. */
static bool lay_out(Mosaic *mosaic, PixelWindow extent, int threads, Error *error) {
    const RasterSource *first = mosaic->members[0].source;
    double to_map[6], pixel_deg;
    memcpy(to_map, first->to_map, sizeof to_map);
    to_map[0] += extent.x * to_map[1] + extent.y * to_map[2];
    to_map[3] += extent.x * to_map[4] + extent.y * to_map[5];
    Raster *raster = &mosaic->raster;
    *raster = (Raster){extent.width, extent.height, .read = read_members, .context = mosaic};
    if (first->projection) {
        raster->locate = locate;
        for (int i = 0; i < threads; i++)
            if (!(mosaic->projections[i] =
                      projection_create(first->projection, to_map, extent.width, extent.height)))
                return gdal_failed(first->path, "its projection is not supported", error);
        if (!projection_extent(mosaic->projections[0], &mosaic->info.bounds, &pixel_deg))
            return error_set(error, "%s: its georeferencing lies beyond the globe; give --bounds",
                             first->path);
    } else {
        raster->west_deg = to_map[0];
        raster->north_deg = to_map[3];
        raster->column_deg = to_map[1];
        raster->row_deg = -to_map[5];
        mosaic->info.bounds = cylinder_bounds(raster);
        pixel_deg = fmin(raster->column_deg, fabs(raster->row_deg));
    }
    mosaic->info.resolution_m = radians(pixel_deg) * first->body.radius_m;
    return mosaic->info.resolution_m >= 0.01 ||
           error_set(error, "%s: its pixels are %g m wide, less than the limit of 0.01 m", first->path,
                     mosaic->info.resolution_m);
}

/* A raster that is only a few cells across would be all edge, so it gets smaller cells. */
static double largest_cell_m(const SheetInfo *info, double radius_m) {
    const GeoBounds bounds = info->bounds;
    const double widest_deg = clamp(0, bounds.south, bounds.north);
    const double width_m = radians(bounds.east - bounds.west) * cos(radians(widest_deg)) * radius_m;
    const double height_m = radians(bounds.north - bounds.south) * radius_m;
    return fmin(info->resolution_m,
                fmax(fmin(width_m, height_m) / FEW_CELLS, fmax(width_m, height_m) / MANY_CELLS));
}

/* A sheet reaches the levels of the built-in ground, to hide them; a global albedo hides them by itself. */
static int finest_level(const SheetInfo *info, double radius_m) {
    const int level = pack_level_for(largest_cell_m(info, radius_m), radius_m);
    if (info->layer == LAYER_HEIGHTS) return max_int(level, BUILT_IN_HEIGHT_LEVEL);
    return bounds_are_whole(info->bounds) ? level : max_int(level, BUILT_IN_ALBEDO_LEVEL);
}

Mosaic *mosaic_create(RasterSource *sources, bool *taken, int count, int threads, Error *error) {
    int start = 0;
    while (taken[start]) start++;
    RasterSource *first = &sources[start];
    PixelWindow extent = {0, 0, first->width, first->height};
    Mosaic *mosaic = NEW(Mosaic, 1);
    mosaic->members = NEW(MosaicMember, count);
    mosaic->members[mosaic->member_count++] = (MosaicMember){first, extent};
    taken[start] = true;
    for (int known = 0; known < mosaic->member_count;) {
        known = mosaic->member_count;
        for (int i = start; i < count; i++) taken[i] = taken[i] || try_joining(mosaic, &sources[i], &extent);
    }
    for (int i = 0; i < mosaic->member_count; i++) {
        mosaic->members[i].place.x -= extent.x;
        mosaic->members[i].place.y -= extent.y;
    }
    if (!lay_out(mosaic, extent, threads, error)) {
        mosaic_destroy(mosaic);
        return NULL;
    }
    SheetInfo *info = &mosaic->info;
    info->layer = first->layer;
    info->level = finest_level(info, first->body.radius_m);
    const int length = snprintf(info->source, sizeof info->source, "%.100s", paths_name(first->path));
    if (mosaic->member_count > 1)
        snprintf(info->source + length, sizeof info->source - (size_t)length, " and %d more",
                 mosaic->member_count - 1);
    if (first->layer == LAYER_HEIGHTS && first->format.type == GDT_Byte)
        mosaic->raster.terrace = (float)fabs(first->scale);
    return mosaic;
}

void mosaic_destroy(Mosaic *mosaic) {
    if (!mosaic) return;
    for (int i = 0; i < POOL_MAX_THREADS; i++) projection_destroy(mosaic->projections[i]);
    free(mosaic->members);
    free(mosaic);
}

SheetSpec mosaic_sheet(const Mosaic *mosaic) {
    const RasterSource *first = mosaic->members[0].source;
    SheetSpec sheet = raster_sheet(&mosaic->raster, mosaic->info);
    /* Every level of the source survives, and so do the slopes that replace its terraces. */
    if (first->layer == LAYER_HEIGHTS && GDALDataTypeIsInteger(first->format.type))
        sheet.step = fabs(first->scale) / (mosaic->raster.terrace > 0 ? 32 : 2);
    return sheet;
}

void mosaic_describe(const Mosaic *mosaic, FILE *stream) {
    const RasterSource *first = mosaic->members[0].source;
    const char *method = first->projection ? OSRGetAttrValue(first->projection, "PROJECTION", 0) : NULL;
    fprintf(stream, "%s: %dx%d %s%s, %s, %s, %s\n  ", mosaic->info.source, mosaic->raster.width,
            mosaic->raster.height, GDALGetDataTypeName(first->format.type), first->format_note,
            method ? method : "equirectangular", first->body.name, first->place_reason);
    describe_sheet(&mosaic->info, stream);
    fprintf(stream, "\n  read as %s: %s = value * %g %c %.10g%s\n", first->units_reason,
            first->layer == LAYER_HEIGHTS ? "metres" : "grey", first->scale, first->offset < 0 ? '-' : '+',
            fabs(first->offset), mosaic->raster.terrace > 0 ? ", with its steps smoothed" : "");
}
