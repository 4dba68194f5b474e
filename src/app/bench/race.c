#include "app/bench/race.h"

#include <stdio.h>
#include <stdlib.h>

#include "app/bench/textbook.h"
#include "math/scalar.h"
#include "os/clock.h"
#include "os/memory.h"
#include "os/temporary.h"
#include "terrain/build/build.h"

typedef const uint8_t (*MapLayer)[MAP_SIDE];

typedef struct {
    MapLayer cells;
    double scale, radius_m;
} MapSheet;

/* The map lies at the middle of face 0. */
static bool sample_map(void *context, int worker, GridRect rect, float *values, Error *error) {
    (void)worker, (void)error;
    const MapSheet *sheet = context;
    const double cells = sheet->radius_m / MAP_CELL_M;
    for (int j = 0; j < rect.height; j++)
        for (int i = 0; i < rect.width; i++) {
            const double x = MAP_SIDE / 2.0 + cube_coordinate(rect.level, (double)(rect.x + i)) * cells;
            const double y = MAP_SIDE / 2.0 - cube_coordinate(rect.level, (double)(rect.y + j)) * cells;
            *values = NAN;
            if (rect.face == 0 && x >= 0 && y >= 0 && x < MAP_SIDE - 1 && y < MAP_SIDE - 1) {
                const uint8_t *above = sheet->cells[(int)y] + (int)x,
                              *below = sheet->cells[(int)y + 1] + (int)x;
                const double across = x - (int)x;
                *values = (float)(sheet->scale * lerp(lerp(above[0], above[1], across),
                                                      lerp(below[0], below[1], across), y - (int)y));
            }
            values++;
        }
    return true;
}

static Terrain *open_map(const TextbookMap *map, const Body *body, int threads, Error *error) {
    const double half_deg = degrees(MAP_SIDE / 2.0 * MAP_CELL_M / body->radius_m);
    MapSheet layers[] = {{map->height, MAP_STEP_M, body->radius_m}, {map->grey, 1, body->radius_m}};
    SheetSpec sheets[LAYER_COUNT];
    for (Layer layer = 0; layer < LAYER_COUNT; layer++)
        sheets[layer] = (SheetSpec){{layer,
                                     pack_level_for(MAP_CELL_M, body->radius_m),
                                     MAP_CELL_M,
                                     {-half_deg, -half_deg, half_deg, half_deg},
                                     "generated"},
                                    .sample = sample_map,
                                    .context = &layers[layer]};
    char *path = temporary_file(error);
    if (!path) return NULL;
    const PackWorld world = pack_world_of(body);
    Pool *pool = pool_create(threads);
    const TerrainSpec spec = {*body, SURVEY_LISTED, (const char *const[]){path}, 1, .relief = 1};
    Terrain *terrain =
        pack_build(path, &world, sheets, LAYER_COUNT, pool, NULL, error) ? terrain_open(&spec, error) : NULL;
    pool_destroy(pool);
    remove(path);
    free(path);
    return terrain;
}

static Timing time_textbook(const TextbookMap *map, const Rig *rig, int frames) {
    Timing timing = {
        "textbook",          rig->width,         rig->height,          1,           ISA_BASE, frames,
        NEW(double, frames), .sharp_share = NAN, .sharp_after_s = NAN, .ratio = NAN};
    uint32_t *pixels = NEW(uint32_t, rig->width * rig->height);
    textbook_draw(map, 0, pixels, rig->width, rig->height);
    for (int i = 0; i < frames; i++) {
        const double start_s = clock_now_s();
        textbook_draw(map, 2 * PI * i / frames, pixels, rig->width, rig->height);
        timing.frame_ms[i] = 1000 * (clock_now_s() - start_s);
    }
    free(pixels);
    measure_summarise(&timing);
    return timing;
}

bool race_time(const Body *body, Rig rig, int frames, Timing timings[RACE_TIMINGS], Error *error) {
    if (frames == 0) frames = 60;
    TextbookMap *map = textbook_generate();
    Terrain *terrain = open_map(map, body, rig.threads, error);
    if (terrain) timings[0] = time_textbook(map, &rig, frames);
    free(map);
    if (!terrain) return false;

    const Viewpoint start = {{1, 0, 0},
                             body->radius_m + TEXTBOOK_EYE * MAP_STEP_M,
                             {0, radians(TEXTBOOK_PITCH_DEG), 0},
                             radians(80),
                             viewpoint_sun_over(body, (Vec3){1, 0, 0}, 30, 270)};
    const Path path = {start, 1, 2 * PI / frames, frames, TILES_LOADED};
    rig.terrain = terrain;
    Rig single = rig;
    single.threads = 1;
    const bool ok = measure_path(&single, &path, "race", &timings[1], error) &&
                    measure_path(&rig, &path, "race", &timings[2], error);
    for (int i = 1; ok && i < RACE_TIMINGS; i++)
        timings[i].ratio = timings[0].median_ms / timings[i].median_ms;
    terrain_close(terrain);
    return ok;
}
