#include "app/window/window_bench.h"

#include <stdio.h>

#include "client/display.h"
#include "client/events.h"
#include "client/lifecycle.h"
#include "os/clock.h"
#include "os/memory.h"

enum { USUAL_FRAMES = 720 };
_Static_assert(WINDOW_TIMINGS == STAGE_COUNT + 1, "one for each stage, and their sum");

/* The frames are shared between lift-off from the base, the cruise, and the last of the descent. */
static const char *const LEGS[] = {"autopilot to", "wait 26", "wait 28"};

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

static bool fly(Display *display, Play *play, int frames, WindowTiming *timings, Error *error) {
    for (int leg = 0; leg < COUNT_OF(LEGS); leg++) {
        if (!session_run_line(play->session, LEGS[leg], error) || !time_frame(display, play, NULL, error))
            return false;
        renderer_finish(display->renderer, &display->view, &display->frame);
        while (timings->frames < frames * (leg + 1) / COUNT_OF(LEGS))
            if (!time_frame(display, play, timings, error)) return false;
    }
    return true;
}

bool window_bench(const TerrainOptions *terrain, const char *scenario, const BenchSetup *setup, int frames,
                  WindowTiming timings[WINDOW_TIMINGS], Error *error) {
    if (!frames) frames = USUAL_FRAMES;
    for (int i = 0; i < WINDOW_TIMINGS; i++) {
        timings[i] = (WindowTiming){"window", NEW(double, frames)};
        if (i)
            snprintf(timings[i].name, sizeof timings[i].name, "window-%s",
                     frame_stage_name((FrameStage)(i - 1)));
    }
    Play *play = play_open(&(SessionOptions){{terrain, .isolated = true}},
                           &(GameStart){scenario ? scenario : FIRST_SCENARIO}, true, error);
    if (!play) return false;
    play->settings.vsync = play->settings.automatic_resolution = false;
    const DisplayOptions options = {setup->width, setup->height, setup->threads, setup->isa};
    Window *window = display_open_window(options, error);
    Display *display = window ? display_open(play, window, options, error) : NULL;
    if (display) display->times.exact = true;
    const bool ok = display && fly(display, play, frames, timings, error);
    if (display) display_close(display, play);
    window_close(window);
    return play_close(play, ok ? error : &(Error){0}) && ok;
}
