#include "region.h"

#include "base/number.h"
#include "os/memory.h"
#include "sim/sites/sites.h"

enum { BLOCK = 64 }; /* a thread reads a square of this many pixels a side, which share their tiles */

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
    Levelling levellings[PAD_MAX];
    if (spec.detail) {
        SCOPED Sites *sites = sites_load(&spec.body, error);
        if (!sites) return false;
        spec.levellings = levellings;
        spec.levelling_count = sites_levellings(sites, levellings);
    }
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

static LatLon place_at(const Region *region, double x, double y) {
    const GeoBounds bounds = region->bounds;
    return (LatLon){lerp(bounds.north, bounds.south, y / region->height),
                    lerp(bounds.west, bounds.east, x / region->width)};
}

Vec3 region_direction(const Region *region, double x, double y) {
    if (!region->polar) return geo_direction(place_at(region, x, y));
    const double right = 2 * x / region->width - 1, up = 1 - 2 * y / region->height;
    const double reach_rad = radians(region->bounds.north - region->bounds.south);
    return geo_offset(geo_direction(bounds_centre(region->bounds)), atan2(right, up),
                      hypot(right, up) * reach_rad);
}

double region_pixel_m(const Region *region, double radius_m) {
    return (region->polar ? 2 : 1) * radians(region->bounds.north - region->bounds.south) * radius_m /
           region->height;
}

typedef struct {
    Readers *readers;
    const Region *region;
    int first, rows;
    float *heights_m;
} RegionStrip;

static void read_block(void *context, int index, int worker) {
    const RegionStrip *strip = context;
    const Region *region = strip->region;
    const int blocks_down = (strip->rows + BLOCK - 1) / BLOCK, left = index / blocks_down * BLOCK,
              top = index % blocks_down * BLOCK;
    const int width = min_int(BLOCK, region->width - left);
    Ground *ground = strip->readers->grounds[worker];
    const double spacing_m =
        region->exact ? 0 : region_pixel_m(region, terrain_body(ground_terrain(ground))->radius_m);
    /* Rows share their longitudes, so each column's sine and cosine are found once. */
    Vec3 meridians[BLOCK];
    for (int x = 0; x < width; x++)
        meridians[x] = geo_direction((LatLon){0, place_at(region, left + x + 0.5, 0).lon_deg});
    for (int y = top; y < min_int(top + BLOCK, strip->rows); y++) {
        const double row = strip->first + y + 0.5;
        const Vec3 parallel = geo_direction((LatLon){place_at(region, 0, row).lat_deg, 0});
        for (int x = 0; x < width; x++) {
            const Vec3 direction =
                region->polar ? region_direction(region, left + x + 0.5, row)
                              : (Vec3){parallel.x * meridians[x].x, parallel.x * meridians[x].y, parallel.z};
            strip->heights_m[y * region->width + left + x] =
                (float)ground_smooth_height_m(ground, direction, spacing_m);
        }
    }
}

bool region_read(Readers *readers, const Region *region, int first, int rows, float *heights_m,
                 Error *error) {
    const int blocks = (region->width + BLOCK - 1) / BLOCK * ((rows + BLOCK - 1) / BLOCK);
    pool_for(readers->pool, blocks, read_block, &(RegionStrip){readers, region, first, rows, heights_m});
    return terrain_check(readers->terrain, error);
}
