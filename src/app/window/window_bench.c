#include "app/window/window_bench.h"

#include <stdio.h>

#include "client/display.h"
#include "client/events.h"
#include "client/lifecycle.h"
#include "os/clock.h"
#include "os/memory.h"

enum { USUAL_FRAMES = 720 };
_Static_assert(WINDOW_TIMINGS == STAGE_COUNT + 1, "one for each stage, and their sum");

enum { LEGS = 3 };
/* From a pad, the legs are lift-off, the approach with its base in view, and touchdown in the dust. */
static const double OUT_RAD = 0.0006, APPROACH_M = 250, TOUCHDOWN_M = 8;

static bool time_frame(Display *display, Play *play, WindowTiming *timings, Error *error) {
    int width = 0, height = 0, events = 0;
    display->times.lap_start = frame_clocks_now();
    const double start_s = display->times.lap_start.wall_s;
    window_events(display->window, 0, &events);
    window_size(display->window, &width, &height);
    if (width < 1 || height < 1) return error_set(error, "the window was minimised");
    play->clock_s += BENCH_FRAME_S;
    play_advance(play, BENCH_FRAME_S);
    if (!display_draw(display, play, width, height, BENCH_FRAME_S, error)) return false;
    display_swap(display);
    for (int i = 0; timings && i < WINDOW_TIMINGS; i++)
        timings[i].frame_ms[timings[i].frames++] =
            1000 * (i ? display->times.stages[i - 1].wall_s : display->times.lap_start.wall_s - start_s);
    const double spare_s = start_s + BENCH_FRAME_S - clock_now_s();
    if (spare_s > 0) clock_sleep_s(spare_s);
    return true;
}

/* Skips on until the craft is that near its target, or the autopilot is done. */
static bool close_in(Session *session, double distance_m, Error *error) {
    const Vehicle *vehicle = session_vehicle(session);
    do
        if (!session_run_line(session, "wait 0.1", error)) return false;
    while (vehicle->flight.autopilot.task != AUTOPILOT_OFF &&
           vec3_distance(vehicle->flight.position, vehicle_target(vehicle).position) > distance_m);
    return true;
}

static bool skip_to_leg(Session *session, const Pad *pad, int leg, Error *error) {
    static const char *const TO_GOAL[LEGS] = {"autopilot to", "wait 26", "wait 28"}; /* up, along and down */
    if (!pad) return session_run_line(session, TO_GOAL[leg], error);
    if (leg == LEGS - 1) return close_in(session, TOUCHDOWN_M, error);
    const LatLon out = geo_lat_lon(geo_offset(vec3_unit(pad->position), pad->heading_rad, OUT_RAD));
    SCOPED char *line = leg ? memory_format("autopilot to %s", pad->name)
                            : memory_format("autopilot to %f,%f", out.lat_deg, out.lon_deg);
    if (leg == 0) return session_run_line(session, line, error);
    return session_run_line(session, "wait until down", error) && session_run_line(session, line, error) &&
           session_run_line(session, "wait 5", error) && close_in(session, APPROACH_M, error);
}

static bool fly(Display *display, Play *play, const Pad *pad, int frames, WindowTiming *timings,
                Error *error) {
    for (int leg = 0; leg < LEGS; leg++) {
        scene_reset(display->scene); /* or the camera would lag behind the jump */
        if (!skip_to_leg(play->session, pad, leg, error) || !time_frame(display, play, NULL, error))
            return false;
        renderer_finish(display->renderer, &display->view, &display->frame);
        while (timings->frames < frames * (leg + 1) / LEGS)
            if (!time_frame(display, play, timings, error)) return false;
    }
    return true;
}

bool window_bench(const TerrainOptions *terrain, WindowRoute route, const BenchSetup *setup, int frames,
                  WindowTiming timings[WINDOW_TIMINGS], Error *error) {
    if (!frames) frames = USUAL_FRAMES;
    for (int i = 0; i < WINDOW_TIMINGS; i++) {
        timings[i] = (WindowTiming){"window", NEW(double, frames)};
        if (i)
            snprintf(timings[i].name, sizeof timings[i].name, "window-%s",
                     frame_stage_name((FrameStage)(i - 1)));
    }
    SCOPED char *parked =
        route.pad ? memory_format("[start]\npad = %s\ncargo = 500\n", route.pad->name) : NULL;
    const GameStart start = {route.scenario ? route.scenario : parked ? NULL : FIRST_SCENARIO, parked};
    Play *play = play_open(&(SessionOptions){{terrain, .isolated = true}}, &start, true, error);
    if (!play) return false;
    play->settings.vsync = play->settings.automatic_resolution = false;
    const DisplayOptions options = {setup->width, setup->height, setup->threads, setup->isa};
    Window *window = display_open_window(options, error);
    Display *display = window ? display_open(play, window, options, error) : NULL;
    if (display) display->times.exact = true;
    const bool ok = display && fly(display, play, route.pad, frames, timings, error);
    if (display) display_close(display, play);
    window_close(window);
    return play_close(play, ok ? error : &(Error){0}) && ok;
}
