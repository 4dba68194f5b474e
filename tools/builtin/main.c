/* Runs at build time, and makes the ground that a body has before anything is imported. */
#include <stb_image.h>

#include "base/options.h"
#include "os/memory.h"
#include "terrain/build/raster.h"
#include "terrain/build/worldgen.h"
#include "terrain/pack/installed.h"

/* A grey picture of the whole globe from -180 to 180 degrees. */
typedef struct {
    const char *file;
    int level;
    float scale, offset; /* of 16-bit values; a picture of 8 bits is widened */
    int width, height;
    uint16_t *pixels;
} Map;

static bool load_map(Map *map, const char *data_folder, Error *error) {
    SCOPED char *path = memory_format("%s/moon/%s", data_folder, map->file);
    map->pixels = stbi_load_16(path, &map->width, &map->height, NULL, 1);
    return map->pixels || error_set(error, "%s: not a readable picture: %s", path, stbi_failure_reason());
}

static bool read_map(void *context, PixelWindow window, float *values, int pitch, Error *error) {
    (void)error;
    const Map *map = context;
    const float scale = map->scale, offset = map->offset;
    for (int y = 0; y < window.height; y++) {
        const uint16_t *row = map->pixels + (window.y + y) * map->width + window.x;
        for (int x = 0; x < window.width; x++) values[y * pitch + x] = scale * (float)row[x] + offset;
    }
    return true;
}

static bool build_moon(const char *path, const char *data_folder, const Body *body, Pool *pool,
                       Error *error) {
    Map maps[LAYER_COUNT] = {{"heights.png", BUILT_IN_HEIGHT_LEVEL, 8, -10000},
                             {"albedo.jpg", BUILT_IN_ALBEDO_LEVEL, 255.f / UINT16_MAX, 0}};
    Raster rasters[LAYER_COUNT];
    SheetSpec sheets[LAYER_COUNT];
    bool ok = true;
    for (Layer layer = 0; ok && layer < LAYER_COUNT; layer++) {
        Map *map = &maps[layer];
        ok = load_map(map, data_folder, error);
        const int width = map->width, height = map->height;
        rasters[layer] = (Raster){width,          height,           -180,          90, 360.0 / width,
                                  180.0 / height, .read = read_map, .context = map};
        sheets[layer] =
            raster_sheet(&rasters[layer],
                         (SheetInfo){layer, map->level, PI * body->radius_m / height, GEO_WHOLE, "built in"});
    }
    const PackWorld world = pack_world_of(body);
    ok = ok && pack_build(path, &world, sheets, LAYER_COUNT, pool, NULL, error);
    for (int layer = 0; layer < LAYER_COUNT; layer++) stbi_image_free(maps[layer].pixels);
    return ok;
}

static bool build_mars(const char *path, const Body *body, Pool *pool, Error *error) {
    const WorldRecipe recipe = {WORLD_CRATERED, .seed = 4, .relief_m = 11000, .level = 1};
    return worldgen_build(path, &recipe, body, pool, NULL, error);
}

static bool run_build(Arguments *arguments, Error *error) {
    if (!options_parse(arguments, (const Field *[]){NULL}, error)) return false;
    SCOPED char *moon_path = installed_built_in_path("moon"), *mars_path = installed_built_in_path("mars");
    Pool *pool = pool_create(0);
    Body moon, mars;
    const bool ok = files_make_parents(moon_path, error) && body_load(&moon, "moon", error) &&
                    body_load(&mars, "mars", error) &&
                    build_moon(moon_path, arguments->values[0], &moon, pool, error) &&
                    build_mars(mars_path, &mars, pool, error);
    pool_destroy(pool);
    return ok;
}

int main(int argc, char **argv) {
    static const Subcommand build = {
        "build", "DATA_FOLDER", "Writes the packs into share/moonhaul/terrain.", 1, 1, run_build};
    return options_main(
        &(Program){"moonhaul-builtin", "Makes the built-in ground.", (const Subcommand *[]){&build, NULL}},
        argc, argv);
}
