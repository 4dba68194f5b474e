#include "preview.h"

#include "base/image.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "query/frame.h"

enum { LONG_SIDE = 1440, POLAR_SIDE = 1024, LEAST_SIDE = 16 };

/* Gentle ground is steepened until its mean slope is this, or it would be a flat grey. */
static const double MEAN_SLOPE = 0.2;

static void choose_size(Region *region) {
    const GeoBounds edges = region->edges;
    const bool polar = region_is_projected(region);
    const double side = polar ? POLAR_SIDE : LONG_SIDE,
                 shrink = polar ? 1 : cos(radians(bounds_centre(edges).lat_deg));
    const double aspect = (edges.east - edges.west) * shrink / (edges.north - edges.south);
    region->width = (int)clamp(round(side * aspect), LEAST_SIDE, side);
    region->height = (int)clamp(round(side / aspect), LEAST_SIDE, side);
}

/* The rise to the right and toward the top, over one pixel. */
static Vec3 rise_at(const Region *region, const float *heights_m, int x, int y) {
    const int left = max_int(x - 1, 0), right = min_int(x + 1, region->width - 1);
    const int top = max_int(y - 1, 0), bottom = min_int(y + 1, region->height - 1);
    const float *row = heights_m + y * region->width;
    return (Vec3){(double)(row[right] - row[left]) / (right - left),
                  (double)(heights_m[top * region->width + x] - heights_m[bottom * region->width + x]) /
                      (bottom - top),
                  0};
}

static void shade(const Region *region, double radius_m, const float *heights_m, const float *greys,
                  uint32_t *pixels) {
    const int count = region->width * region->height;
    const double pixel_m = region_pixel_m(region, radius_m);
    double mean_rise_m = 1e-9;
    for (int i = 0; i < count; i++)
        mean_rise_m += vec3_length(rise_at(region, heights_m, i % region->width, i / region->width)) / count;
    const double run_m = clamp(mean_rise_m / MEAN_SLOPE, pixel_m / 50, pixel_m);
    const Vec3 light = vec3_unit((Vec3){-1, 1, 1});
    for (int y = 0; y < region->height; y++)
        for (int x = 0; x < region->width; x++) {
            const Vec3 normal = vec3_unit(vec3_sub((Vec3){0, 0, run_m}, rise_at(region, heights_m, x, y)));
            const double grey = greys ? greys[y * region->width + x] : 150;
            *pixels++ = 0x010101u * (uint32_t)clamp(grey * vec3_dot(normal, light) / light.z, 0, 255);
        }
}

static bool draw(Readers *readers, const Region *region, const PackInfo *info, const char *path,
                 Error *error) {
    const int count = region->width * region->height;
    bool with_albedo = false;
    for (int i = 0; i < info->sheet_count; i++) with_albedo |= info->sheets[i].layer == LAYER_ALBEDO;
    SCOPED float *heights_m = NEW(float, count), *greys = with_albedo ? NEW(float, count) : NULL;
    if (!region_read(readers, region, (RegionLayer){MAP_HEIGHT}, 0, region->height, heights_m, error) ||
        (greys && !region_read(readers, region, (RegionLayer){MAP_ALBEDO}, 0, region->height, greys, error)))
        return false;
    SCOPED uint32_t *pixels = NEW(uint32_t, count);
    shade(region, terrain_body(readers->terrain)->radius_m, heights_m, greys, pixels);
    return image_write_png(path, pixels, region->width, region->height, error);
}

bool preview_write(const PackInfo *info, const char *path, Error *error) {
    TerrainSpec spec = {.choice = SURVEY_LISTED, .packs = &info->path, .pack_count = 1, .relief = 1};
    Region region = {0};
    Readers readers = {0};
    gdal_setup();
    bool ok = pack_body(&info->world, &spec.body, error) && frame_pack(&region, info, &spec.body, error);
    if (ok) choose_size(&region);
    ok = ok && readers_open(&readers, spec, 0, error) && draw(&readers, &region, info, path, error);
    readers_close(&readers);
    region_close(&region);
    return ok;
}
