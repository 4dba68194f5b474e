#include "app/bench/scenes.h"

#include "math/scalar.h"
#include "os/memory.h"
#include "terrain/height/ground.h"

/* Each view is timed with its tiles loaded, and from a cold cache. */
#define LOADED_AND_COLD(name, ...)                                                                           \
    {name, __VA_ARGS__, 1, TILES_LOADED}, { name "-cold", __VA_ARGS__, 1, TILES_COLD }
#define DESCARTES                                                                                            \
    { -8.97, 15.5 }
#define TRANQUILLITY                                                                                         \
    { 0.67, 23.47 }

const BenchScene SCENES[] = {
    LOADED_AND_COLD("hover", DESCARTES, 50, 0, 0, -6, 0, 20),
    LOADED_AND_COLD("low", TRANQUILLITY, 100, 100, 300, -10, 0, 0),
    LOADED_AND_COLD("orbit", {5, -20}, 100e3, 1633, 0, -30, 0, 0),
    LOADED_AND_COLD("down", DESCARTES, 50, 0, 0, -90, 0, 20),
    LOADED_AND_COLD("roll", DESCARTES, 50, 0, 0, -6, 60, 20),
    {"low-rest", TRANQUILLITY, 100, 0, 300, -10, 0, 0, 1, TILES_STREAMING},
    {"low-stream", TRANQUILLITY, 100, 100, 300, -10, 0, 0, 1, TILES_STREAMING},
    {"warp-stream", {0, 10}, 50e3, 100 * 1656, 0, -20, 0, 0, 1, TILES_STREAMING},
    /* Last, since peak memory never falls. */
    {"4k", DESCARTES, 50, 0, 0, -6, 0, 20, 2, TILES_LOADED},
};
const int SCENE_COUNT = COUNT_OF(SCENES);

bool scenes_time(const BenchScene *scene, const World *world, BenchSetup setup, int frames, Timing *timing,
                 Error *error) {
    static const int FRAMES[] = {[TILES_LOADED] = 120, [TILES_STREAMING] = 300, [TILES_COLD] = 150};
    const Vec3 direction = geo_direction(scene->place);
    const Viewpoint start = {
        direction,
        world->scenario.body.radius_m + world_ground_height_m(world, direction) + scene->agl_m,
        {radians(scene->heading_deg), radians(scene->pitch_deg), radians(scene->roll_deg)},
        radians(80),
        viewpoint_sun_over(&world->scenario.body, direction, 20, 90)};
    const CameraPath path = {start, scene->speed_m_s / 60, radians(scene->turn_deg_s) / 60,
                             frames ? frames : FRAMES[scene->supply], scene->supply};
    setup.width = min_int((int)(setup.width * scene->size_factor), FRAME_MAX_SIDE);
    setup.height = min_int((int)(setup.height * scene->size_factor), FRAME_MAX_SIDE);
    return measure_path(&setup, &path, scene->name, timing, error);
}
