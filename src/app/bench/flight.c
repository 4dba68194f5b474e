#include "app/bench/flight.h"

#include "math/scalar.h"
#include "os/memory.h"
#include "os/paths.h"
#include "session/replay.h"

enum { USUAL_FRAMES = 1200 };
/* About where the game's chase camera is. */
static const double BEHIND_M = 25, ABOVE_M = 10, PITCH_DEG = -12;

static View view_behind(const Pose *pose, Ephemeris sun) {
    const double heading_rad = geo_angles(pose->position, pose->attitude).heading_rad,
                 radius_m = vec3_length(pose->position);
    return viewpoint_view(&(Viewpoint){geo_offset(pose->position, heading_rad + PI, BEHIND_M / radius_m),
                                       radius_m + ABOVE_M,
                                       {heading_rad, radians(PITCH_DEG), 0},
                                       radians(VIEW_DEFAULT_FOV_DEG),
                                       sun});
}

static View *follow(const Recording *recording, const Body *body, int frames) {
    const Ephemeris sun = viewpoint_sun_over(body, vec3_unit(recording->frames->pose.position), 20, 90);
    const double ticks = (double)recording->ticks / frames, warp = ticks * FLIGHT_TICK_S / BENCH_FRAME_S;
    View *views = NEW(View, frames);
    for (int i = 0; i < frames; i++) {
        const Pose pose = replay_pose(recording, i * ticks);
        views[i] = view_behind(&pose, sun);
        views[i].velocity = vec3_scale(pose.velocity, warp);
    }
    return views;
}

bool flight_scene_time(const BenchSetup *setup, int frames, Timing *timing, Error *error) {
    SCOPED char *path = paths_shipped("bench/flight.recording");
    Recording *recording = recording_read(path, error);
    if (!recording) return false;
    if (frames == 0) frames = USUAL_FRAMES;
    SCOPED View *views = follow(recording, terrain_body(setup->terrain), frames);
    recording_free(recording);
    if (!measure_views(setup, views, frames, TILES_STREAMING, "flight", timing, error)) return false;
    double total_ms = 0;
    for (int i = 0; i < frames; i++) total_ms += timing->frame_ms[i];
    timing->frames_per_s = 1000 * frames / total_ms;
    return true;
}
