#include "preview.h"

#include "base/image.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "region.h"

enum { LONG_SIDE = 1440, POLAR_SIDE = 1024, LEAST_SIDE = 16 };

/* Gentle ground is steepened until its mean slope is this, or it would be a flat grey. */
static const double MEAN_SLOPE = 0.2;

/* All the sheets of heights or, with none, of albedo. */
static GeoBounds bounds_shown(const PackInfo *info) {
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

static Region region_of(const PackInfo *info) {
    const GeoBounds bounds = bounds_shown(info);
    const double lat_deg = bounds_centre(bounds).lat_deg;
    if (fabs(lat_deg) == 90) return (Region){bounds, POLAR_SIDE, POLAR_SIDE, true};
    const double aspect = (bounds.east - bounds.west) * cos(radians(lat_deg)) / (bounds.north - bounds.south);
    return (Region){bounds, (int)clamp(round(LONG_SIDE * aspect), LEAST_SIDE, LONG_SIDE),
                    (int)clamp(round(LONG_SIDE / aspect), LEAST_SIDE, LONG_SIDE)};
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

static void shade(const Region *region, Ground *ground, const float *heights_m, bool with_albedo,
                  uint32_t *pixels) {
    const int count = region->width * region->height;
    const double pixel_m = region_pixel_m(region, terrain_body(ground_terrain(ground))->radius_m);
    double mean_rise_m = 1e-9;
    for (int i = 0; i < count; i++)
        mean_rise_m += vec3_length(rise_at(region, heights_m, i % region->width, i / region->width)) / count;
    const double run_m = clamp(mean_rise_m / MEAN_SLOPE, pixel_m / 50, pixel_m);
    const Vec3 light = vec3_unit((Vec3){-1, 1, 1});
    for (int y = 0; y < region->height; y++)
        for (int x = 0; x < region->width; x++) {
            const Vec3 normal = vec3_unit(vec3_sub((Vec3){0, 0, run_m}, rise_at(region, heights_m, x, y)));
            const double grey =
                with_albedo ? ground_albedo(ground, region_direction(region, x + 0.5, y + 0.5), pixel_m)
                            : 150;
            *pixels++ = 0x010101u * (uint32_t)clamp(grey * vec3_dot(normal, light) / light.z, 0, 255);
        }
}

bool preview_write(const PackInfo *info, const char *path, Error *error) {
    TerrainSpec spec = {.choice = SURVEY_LISTED, .packs = &info->path, .pack_count = 1, .relief = 1};
    const Region region = region_of(info);
    SCOPED float *heights_m = NEW(float, region.width *region.height);
    SCOPED uint32_t *pixels = NEW(uint32_t, region.width * region.height);
    bool with_albedo = false;
    for (int i = 0; i < info->sheet_count; i++) with_albedo |= info->sheets[i].layer == LAYER_ALBEDO;
    Readers readers = {0};
    bool ok = pack_body(&info->world, &spec.body, error) && readers_open(&readers, spec, 0, error) &&
              region_read(&readers, &region, 0, region.height, heights_m, error);
    if (ok) shade(&region, readers.grounds[0], heights_m, with_albedo, pixels);
    ok = ok && terrain_check(readers.terrain, error) &&
         image_write_png(path, pixels, region.width, region.height, error);
    readers_close(&readers);
    return ok;
}
