#include "region.h"

#include <string.h>

#include "base/number.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "query/sunlight.h"

/* A thread reads a square of pixels, which share their tiles. A slope needs one more on each side. */
enum { BLOCK = 256, BORDERED = BLOCK + 2 };

bool region_parse_bounds(const char *text, GeoBounds *bounds, Error *error) {
    double edges[4];
    if (!number_parse_list(text, ',', edges, 4))
        return error_usage(error, "--bounds takes WEST,SOUTH,EAST,NORTH in degrees, not '%s'", text);
    *bounds = (GeoBounds){edges[0], edges[1], edges[2] < edges[0] ? edges[2] + 360 : edges[2], edges[3]};
    if (bounds->south < -90 || bounds->south >= bounds->north || bounds->north > 90)
        return error_usage(error, "--bounds needs SOUTH less than NORTH, both in -90..90, not '%s'", text);
    const double span_deg = bounds->east - bounds->west;
    if (fmin(edges[0], edges[2]) < -180 || fmax(edges[0], edges[2]) > 360 || span_deg <= 0 || span_deg > 360)
        return error_usage(
            error,
            "--bounds needs WEST and EAST in -180..360, apart by more than 0 and at most 360, not '%s'",
            text);
    return true;
}

bool readers_open(Readers *readers, TerrainSpec spec, int threads, Error *error) {
    *readers = (Readers){0};
    readers->terrain = terrain_open(&spec, error);
    if (!readers->terrain) return false;
    readers->pool = pool_create(threads);
    for (int i = 0; i < pool_threads(readers->pool); i++)
        readers->grounds[i] = ground_create(readers->terrain);
    return true;
}

void readers_close(Readers *readers) {
    for (int i = 0; i < POOL_MAX_THREADS; i++) ground_destroy(readers->grounds[i]);
    pool_destroy(readers->pool);
    terrain_close(readers->terrain);
}

void region_close(Region *region) {
    if (region->system) OSRRelease(region->system);
}

bool region_is_projected(const Region *region) { return !OSRIsGeographic(region->system); }

void region_geotransform(const Region *region, double to_map[6]) {
    const GeoBounds edges = region->edges;
    const double terms[6] = {edges.west, (edges.east - edges.west) / region->width,   0, edges.north,
                             0,          (edges.south - edges.north) / region->height};
    memcpy(to_map, terms, sizeof terms);
}

MapProjection *region_projection(const Region *region) {
    double to_map[6];
    region_geotransform(region, to_map);
    return projection_create(region->system, to_map, region->width, region->height);
}

/* NAN off the globe. */
static Vec3 direction_at(MapProjection *map, double x, double y) {
    const LatLon place = projection_place(map, (PixelPoint){x, y});
    return isnan(place.lat_deg) ? (Vec3){NAN, NAN, NAN} : geo_direction(place);
}

double region_pixel_m(const Region *region, double radius_m) {
    const double pixel = (region->edges.north - region->edges.south) / region->height;
    if (!region_is_projected(region)) return radians(pixel) * radius_m;
    MapProjection *map = region_projection(region);
    const double x = region->width / 2.0, y = region->height / 2.0;
    const double measured_m =
        map ? vec3_length(vec3_sub(direction_at(map, x, y - 0.5), direction_at(map, x, y + 0.5))) * radius_m
            : NAN;
    projection_destroy(map);
    return measured_m > 0 ? measured_m : pixel * OSRGetLinearUnits(region->system, NULL);
}

typedef struct {
    Readers *readers;
    const Region *region;
    RegionLayer layer;
    int first, rows;
    float *values;
    bool projected;
    double pixel_m;
    MapProjection *maps[POOL_MAX_THREADS];
} RegionStrip;

/* A rectangle of the region's pixels, row by row. */
typedef struct {
    int left, top, width, height;
    Vec3 directions[BORDERED * BORDERED];
    double heights_m[BORDERED * BORDERED];
    float values[BORDERED * BORDERED];
} PixelBlock;

static void locate_block(PixelBlock *block, MapProjection *map, bool projected) {
    /* With no projection, rows share their longitudes, so each column's sine and cosine are found once. */
    Vec3 meridians[BORDERED], *direction = block->directions;
    for (int x = 0; !projected && x < block->width; x++)
        meridians[x] = geo_direction(
            (LatLon){0, projection_place(map, (PixelPoint){block->left + x + 0.5, 0.5}).lon_deg});
    for (int y = block->top; y < block->top + block->height; y++) {
        if (projected) {
            for (int x = 0; x < block->width; x++)
                *direction++ = direction_at(map, block->left + x + 0.5, y + 0.5);
            continue;
        }
        const Vec3 parallel =
            geo_direction((LatLon){projection_place(map, (PixelPoint){0.5, y + 0.5}).lat_deg, 0});
        for (int x = 0; x < block->width; x++)
            *direction++ = (Vec3){parallel.x * meridians[x].x, parallel.x * meridians[x].y, parallel.z};
    }
}

/* Horn's differences (1981), as gdaldem takes them, over true distances on the sphere: a map's rows and
 * columns need be neither to scale nor at right angles. */
static double slope_deg(const PixelBlock *block, int index, double radius_m) {
    Vec3 runs[2] = {0};
    double rises_m[2] = {0};
    const int strides[2] = {1, block->width};
    for (int axis = 0; axis < 2; axis++)
        for (int beside = -1; beside <= 1; beside++) {
            const int from = index + beside * strides[1 - axis] - strides[axis],
                      to = from + 2 * strides[axis];
            const double weight = beside ? 1 : 2;
            runs[axis] = vec3_add_scaled(runs[axis], vec3_sub(block->directions[to], block->directions[from]),
                                         weight * radius_m);
            rises_m[axis] += weight * (block->heights_m[to] - block->heights_m[from]);
        }
    const Vec3 tilt = vec3_sub(vec3_scale(runs[1], rises_m[0]), vec3_scale(runs[0], rises_m[1]));
    return degrees(atan2(vec3_length(tilt), vec3_length(vec3_cross(runs[0], runs[1]))));
}

static void measure_block(const RegionStrip *strip, Ground *ground, PixelBlock *block) {
    const int count = block->width * block->height;
    const double spacing_m = strip->region->exact ? 0 : strip->pixel_m;
    if (strip->layer.quantity == MAP_SUNLIGHT) {
        sunlight_shares(ground, strip->layer.sun, block->directions, count, strip->pixel_m, block->values);
        return;
    }
    for (int i = 0; i < count; i++) {
        const Vec3 direction = block->directions[i];
        if (isnan(direction.x))
            block->values[i] = NAN;
        else if (strip->layer.quantity == MAP_ALBEDO)
            block->values[i] = (float)ground_albedo(ground, direction, strip->pixel_m);
        else
            block->values[i] =
                (float)(block->heights_m[i] = ground_smooth_height_m(ground, direction, spacing_m));
    }
    if (strip->layer.quantity != MAP_SLOPE) return;
    const double radius_m = terrain_body(ground_terrain(ground))->radius_m;
    for (int y = 1; y < block->height - 1; y++)
        for (int i = y * block->width + 1; i < (y + 1) * block->width - 1; i++)
            block->values[i] = (float)slope_deg(block, i, radius_m);
}

static void read_block(void *context, int index, int worker) {
    const RegionStrip *strip = context;
    const int blocks_down = (strip->rows + BLOCK - 1) / BLOCK, left = index / blocks_down * BLOCK,
              top = index % blocks_down * BLOCK, border = strip->layer.quantity == MAP_SLOPE;
    const int width = min_int(BLOCK, strip->region->width - left), height = min_int(BLOCK, strip->rows - top);
    SCOPED PixelBlock *block = NEW(PixelBlock, 1);
    block->left = left - border;
    block->top = strip->first + top - border;
    block->width = width + 2 * border;
    block->height = height + 2 * border;
    locate_block(block, strip->maps[worker], strip->projected);
    measure_block(strip, strip->readers->grounds[worker], block);
    for (int y = 0; y < height; y++)
        memcpy(strip->values + (top + y) * strip->region->width + left,
               block->values + (y + border) * block->width + border, (size_t)width * sizeof(float));
}

bool region_read(Readers *readers, const Region *region, RegionLayer layer, int first, int rows,
                 float *values, Error *error) {
    RegionStrip strip = {readers,
                         region,
                         layer,
                         first,
                         rows,
                         .projected = region_is_projected(region),
                         .pixel_m = region_pixel_m(region, terrain_body(readers->terrain)->radius_m)};
    strip.values = values;
    const int threads = pool_threads(readers->pool);
    bool ok = true;
    for (int i = 0; ok && i < threads; i++) ok = (strip.maps[i] = region_projection(region)) != NULL;
    if (ok)
        pool_for(readers->pool, (region->width + BLOCK - 1) / BLOCK * ((rows + BLOCK - 1) / BLOCK),
                 read_block, &strip);
    for (int i = 0; i < threads; i++) projection_destroy(strip.maps[i]);
    return ok ? terrain_check(readers->terrain, error)
              : gdal_failed("--crs", "cannot be turned into places", error);
}
