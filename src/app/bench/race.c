#include "app/bench/race.h"

#include <stdio.h>
#include <stdlib.h>

#include "app/bench/textbook.h"
#include "math/scalar.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/temporary.h"
#include "terrain/build/build.h"

typedef struct {
    const uint8_t (*cells)[MAP_SIDE];
    double scale, radius_m;
} MapLayer;

/* The map lies at the middle of face 0. */
static double map_value_at(const void *context, CubePoint point, int level) {
    (void)level;
    const MapLayer *layer = context;
    const double cells = layer->radius_m / MAP_CELL_M;
    const double x = MAP_SIDE / 2.0 + point.u * cells, y = MAP_SIDE / 2.0 - point.v * cells;
    if (point.face != 0 || x < 0 || y < 0 || x >= MAP_SIDE - 1 || y >= MAP_SIDE - 1) return NAN;
    const uint8_t *above = layer->cells[(int)y] + (int)x, *below = layer->cells[(int)y + 1] + (int)x;
    const double across = x - (int)x;
    return layer->scale *
           lerp(lerp(above[0], above[1], across), lerp(below[0], below[1], across), y - (int)y);
}

static Terrain *open_map(const TextbookMap *map, const Body *body, bool detail, int threads, Error *error) {
    const double half_deg = degrees(MAP_SIDE / 2.0 * MAP_CELL_M / body->radius_m);
    MapLayer layers[] = {{map->height, MAP_STEP_M, body->radius_m}, {map->grey, 1, body->radius_m}};
    const int level = pack_level_for(MAP_CELL_M, body->radius_m);
    const GeoBounds bounds = {-half_deg, -half_deg, half_deg, half_deg};
    SheetSpec sheets[LAYER_COUNT];
    for (Layer layer = 0; layer < LAYER_COUNT; layer++)
        sheets[layer] = (SheetSpec){{layer, level, MAP_CELL_M, bounds, "generated"},
                                    .value_at = map_value_at,
                                    .context = &layers[layer]};
    char *path = temporary_file(error);
    if (!path) return NULL;
    const PackWorld world = pack_world_of(body);
    Pool *pool = pool_create(threads);
    const TerrainSpec spec = {*body, SURVEY_LISTED, (const char *const[]){path}, 1, detail, .relief = 1};
    Terrain *terrain =
        pack_build(path, &world, sheets, LAYER_COUNT, pool, NULL, error) ? terrain_open(&spec, error) : NULL;
    pool_destroy(pool);
    files_remove(path);
    free(path);
    return terrain;
}

static Timing time_textbook(const TextbookMap *map, const BenchSetup *setup, int frames) {
    const BenchSetup scalar = {NULL, 1, ISA_BASE, setup->width, setup->height};
    Timing timing = timing_create("textbook", &scalar, NEW(double, frames), frames);
    SCOPED uint32_t *pixels = NEW(uint32_t, setup->width * setup->height);
    textbook_draw(map, 0, pixels, setup->width, setup->height);
    for (int i = 0; i < frames; i++) {
        const double start_s = clock_now_s();
        textbook_draw(map, 2 * PI * i / frames, pixels, setup->width, setup->height);
        timing.frame_ms[i] = 1000 * (clock_now_s() - start_s);
    }
    measure_summarise(&timing);
    return timing;
}

bool race_time(BenchSetup setup, bool detail, int frames, Timing timings[RACE_TIMINGS], Error *error) {
    const Body *body = terrain_body(setup.terrain);
    if (frames == 0) frames = 60;
    SCOPED TextbookMap *map = textbook_generate();
    Terrain *terrain = open_map(map, body, detail, setup.threads, error);
    if (terrain) timings[0] = time_textbook(map, &setup, frames);
    if (!terrain) return false;

    const Viewpoint start = {{1, 0, 0},
                             body->radius_m + TEXTBOOK_EYE * MAP_STEP_M,
                             {0, radians(TEXTBOOK_PITCH_DEG), 0},
                             radians(80),
                             viewpoint_sun_over(body, (Vec3){1, 0, 0}, 30, 270)};
    const CameraPath path = {start, 1, 2 * PI / frames, frames, TILES_LOADED};
    setup.terrain = terrain;
    BenchSetup single = setup;
    single.threads = 1;
    const bool ok = measure_path(&single, &path, "race", &timings[1], error) &&
                    measure_path(&setup, &path, "race", &timings[2], error);
    for (int i = 1; ok && i < RACE_TIMINGS; i++)
        timings[i].ratio = timings[0].median_ms / timings[i].median_ms;
    terrain_close(terrain);
    return ok;
}
