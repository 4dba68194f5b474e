#include "client/loop.h"

#include <stdlib.h>
#include <time.h>

#include "client/events.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "os/memory.h"
#include "os/paths.h"

#define IDLE_WAIT_S 0.25
#define SETTLE_S 0.4
#define TYPING_FRAME_S 0.08 /* the most that a frame's work counts for on the prompt's clock */
#define PACE_SLACK_S 0.0005
#define FASTEST_BUDGET_HZ 60.0

bool loop_options(DisplayOptions *options, const char *size, int threads, Error *error) {
    *options = (DisplayOptions){CANVAS_WIDTH, CANVAS_HEIGHT, threads, isa_best(), .scaled = !size};
    return !size || options_size(size, FRAME_MAX_SIDE, &options->width, &options->height, error);
}

/* A name in the screenshots folder that no file has yet. */
static char *screenshot_path(void) {
    char stamp[32];
    const struct tm now = clock_local_time(time(NULL));
    strftime(stamp, sizeof stamp, "%Y-%m-%d-%H%M%S", &now);
    for (int copy = 1;; copy++) {
        SCOPED char *name =
            memory_format(copy > 1 ? "screenshots/%s-%d.png" : "screenshots/%s.png", stamp, copy);
        char *path = paths_user_data(name);
        if (!files_exist(path)) return path;
        free(path);
    }
}

static void take_screenshot(Play *play, int width, int height) {
    Error error;
    SCOPED char *path = screenshot_path();
    if (files_make_parents(path, &error) && display_save(path, width, height, &error))
        notices_post(&play->notices, MESSAGE_NOTICE, "Saved %s", path);
    else
        play_report(play, &error);
    play->sounds |= 1u << CLIP_SHUTTER;
    play->screenshot_due = false;
    play->changed = true;
}

static void apply_settings(Display *display, const Settings *settings) {
    if (display->fullscreen == settings->fullscreen && display->vsync == settings->vsync) return;
    display->fullscreen = settings->fullscreen;
    display->vsync = settings->vsync;
    window_set_fullscreen(display->window, display->fullscreen);
    window_set_vsync(display->window, display->vsync);
    display->refresh_hz = window_refresh_hz(display->window);
}

static void play_sounds(Display *display, Play *play, bool silent) {
    if (!display->sound) display->sound = sound_create(); /* after the first frame, which it would delay */
    for (Clip clip = 0; clip < CLIP_COUNT; clip++)
        if (play->sounds & 1u << clip) sound_play(display->sound, clip);
    play->sounds = 0;
    silent |= play->new_game;
    play->new_game = false;
    sound_update(display->sound, silent ? NULL : play_vehicle(play), play->settings.volume_percent / 100);
}

static void note_frame(Display *display, int width, double interval_s) {
    FrameTimes *times = &display->times;
    times->interval_s[times->frames++ % TIMED_FRAMES] = interval_s;
    /* With a graphics card, the swap is only a wait for the screen. */
    const bool software = window_is_software(display->window);
    double rest_s = 0;
    for (FrameStage stage = 0; stage < STAGE_COUNT; stage++)
        if (stage != STAGE_CAST && (stage != STAGE_SWAP || software)) rest_s += times->stage_s[stage];
    resolution_note(&display->resolution, times->stage_s[STAGE_CAST], rest_s,
                    (ResolutionLimits){1 / fmin(display->refresh_hz, FASTEST_BUDGET_HZ), width, software});
}

static bool show_frame(Display *display, Play *play, int width, int height, double elapsed_s, Error *error) {
    play->changed = false;
    if (!display_draw(display, play, width, height, fmin(elapsed_s, IDLE_WAIT_S), error)) return false;
    if (play->screenshot_due) take_screenshot(play, width, height);
    window_swap(display->window);
    display_lap(display, STAGE_SWAP);
    if (!play_is_still(play)) note_frame(display, width, elapsed_s);
    return true;
}

/* Waits for events if there is nothing else to do, and hands them over. */
static void take_events(Display *display, Play *play, bool idle, double turn_began_s) {
    const double before_s = clock_now_s();
    int count = 0;
    const InputEvent *events = window_events(display->window, idle ? IDLE_WAIT_S : 0, &count);
    play->typing_s += fmin(before_s - turn_began_s, TYPING_FRAME_S) + (idle ? clock_now_s() - before_s : 0);
    for (int i = 0; i < count; i++) play_handle(play, &events[i]);
}

typedef struct {
    double last_s;       /* when the last turn began */
    double settled_at_s; /* a still picture is redrawn until then, while the camera eases */
    bool idle;           /* the last turn drew nothing */
} Pace;

/* Not every display can wait for the screen's refresh. */
static void wait_for_refresh(const Display *display, double started_s) {
    const double spare_s = started_s + 1 / display->refresh_hz - PACE_SLACK_S - clock_now_s();
    if (spare_s > 0) clock_sleep_s(spare_s);
}

static bool run_once(Display *display, Play *play, Pace *pace, Error *error) {
    take_events(display, play, pace->idle, pace->last_s);
    apply_settings(display, &play->settings);
    int width = 0, height = 0;
    window_size(display->window, &width, &height);
    const bool hidden = width < 1 || height < 1;
    const double now_s = clock_now_s();
    /* Time spent waiting is no part of the flight. */
    const double flown_s = hidden || pace->idle ? 0 : now_s - pace->last_s;
    play->clock_s += now_s - pace->last_s;
    pace->last_s = display->times.lap_start_s = now_s;
    play_advance(play, flown_s);

    const bool still = play_is_still(play);
    if (play->changed || !still) pace->settled_at_s = now_s + SETTLE_S;
    pace->idle = hidden || (now_s > pace->settled_at_s && display->complete);
    if (!pace->idle && !show_frame(display, play, width, height, flown_s, error)) return false;
    play_sounds(display, play, hidden || still);
    if (!pace->idle && (display->vsync || still)) wait_for_refresh(display, now_s);
    if (play->request.kind != OPEN_NOTHING) {
        play_open_requested(play);
        pace->last_s = clock_now_s();
    }
    return true;
}

static bool play_until_quit(Display *display, Play *play, Error *error) {
    Pace pace = {clock_now_s()};
    interrupt_watch();
    while (!play->quitting && !interrupt_came())
        if (!run_once(display, play, &pace, error)) return false;
    return true;
}

static bool save_finished_frame(Display *display, Play *play, const char *path, Error *error) {
    int width = 0, height = 0;
    window_size(display->window, &width, &height);
    play_advance(play, 0);
    do {
        if (!display_draw(display, play, width, height, 0, error)) return false;
        renderer_finish(display->renderer, &display->view, &display->frame);
        display->panel_shown = false; /* so that all of it is drawn again */
    } while (!display->complete);
    return display_save(path, width, height, error);
}

bool loop_run(const SessionOptions *session, const GameStart *start, DisplayOptions options,
              const char *screenshot, Error *error) {
    Play *play = play_open(session, start, false, error);
    if (!play) return false;
    Display *display = display_open(play, options, error);
    const bool ok = display && (screenshot ? save_finished_frame(display, play, screenshot, error)
                                           : play_until_quit(display, play, error));
    if (display) display_close(display, play);
    return play_close(play, ok ? error : &(Error){0}) && ok;
}
