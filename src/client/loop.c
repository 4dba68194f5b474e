#include "client/loop.h"

#include <stdio.h>

#include "client/controllers.h"
#include "client/events.h"
#include "os/clock.h"
#include "os/exit_hook.h"
#include "os/interrupt.h"
#include "os/memory.h"

#define IDLE_WAIT_S 0.25
#define POLLING_WAIT_S 0.03 /* neither a controller nor a server can wake the wait for events */
#define SETTLE_S 0.4
#define TYPING_FRAME_S 0.08 /* the most that a frame's work counts for on the prompt's clock */
#define PACE_SLACK_S 0.0005
#define FASTEST_BUDGET_HZ 60.0

bool loop_options(DisplayOptions *options, const char *size, int threads, Error *error) {
    *options = (DisplayOptions){CANVAS_WIDTH, CANVAS_HEIGHT, threads, isa_best(), .scaled = !size};
    return !size || options_size(size, FRAME_MAX_SIDE, &options->width, &options->height, error);
}

/* Waits for the picture that is being written, if there is one. */
static void finish_screenshot(Screenshot *shot, Play *play) {
    if (!shot->task.started) return;
    Error error;
    if (task_finish(&shot->task, &error))
        notices_post(&play->notices, MESSAGE_NOTICE, "Saved %s", shot->path);
    else
        play_report(play, &error);
    screenshot_free(shot);
    play->changed = true;
}

static void take_screenshot(Screenshot *shot, Play *play, int width, int height) {
    finish_screenshot(shot, play);
    Error error;
    SCOPED char *path = screenshot_new_path(&error);
    if (path)
        screenshot_take(shot, path, width, height);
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
}

static void play_sounds(Display *display, Play *play, bool silent) {
    if (!display->sound) display->sound = sound_create(); /* after the first frame, which it would delay */
    for (Clip clip = 0; clip < CLIP_COUNT; clip++)
        if (play->sounds & 1u << clip) sound_play(display->sound, clip);
    play->sounds = 0;
    silent |= play->new_game;
    play->new_game = false;
    sound_update(display->sound, silent ? NULL : play_vehicle(play), play->settings.volume_percent / 100);
    controllers_rumble(play, sound_rumble(display->sound));
}

static void note_frame(Display *display, int width, double interval_s) {
    FrameTimes *times = &display->times;
    times->interval_s[times->frames++ % TIMED_FRAMES] = interval_s;
    const bool software = window_is_software(display->window);
    const double budget_s = 1 / fmin(window_refresh_hz(display->window), FASTEST_BUDGET_HZ);
    resolution_note(&display->resolution, times->stages[STAGE_CAST].wall_s,
                    frame_times_rest_s(times, software), (ResolutionLimits){budget_s, width, software});
}

static bool show_frame(Display *display, Play *play, int width, int height, double elapsed_s, Error *error) {
    play->changed = false;
    if (!display_draw(display, play, width, height, fmin(elapsed_s, IDLE_WAIT_S), error)) return false;
    if (play->screenshot_due) take_screenshot(&display->screenshot, play, width, height);
    display_swap(display);
    if (!play_is_still(play)) note_frame(display, width, elapsed_s);
    return true;
}

/* Waits for events if there is nothing else to do, and hands them over. */
static void take_events(Display *display, Play *play, bool idle, double turn_began_s) {
    const double before_s = clock_now_s();
    int count = 0;
    const bool polling =
        devices_at(play->devices, 0) || session_visit(play->session) || play->online.joining.wanted;
    const double wait_s = !idle ? 0 : polling ? POLLING_WAIT_S : IDLE_WAIT_S;
    const InputEvent *events = window_events(display->window, wait_s, &count);
    play->typing_s += fmin(before_s - turn_began_s, TYPING_FRAME_S) + (idle ? clock_now_s() - before_s : 0);
    for (int i = 0; i < count; i++) play_handle(play, &events[i]);
    if (display->sound) controllers_poll(play); /* looking for them would delay the first frame too */
}

typedef struct {
    double last_s;       /* when the last turn began */
    double settled_at_s; /* a still picture is redrawn until then, while the camera eases */
    bool idle;           /* the last turn drew nothing */
} Pace;

/* Not every display can wait for the screen's refresh. */
static void wait_for_refresh(const Display *display, double started_s) {
    const double spare_s = started_s + 1 / window_refresh_hz(display->window) - PACE_SLACK_S - clock_now_s();
    if (spare_s > 0) clock_sleep_s(spare_s);
}

static bool run_once(Display *display, Play *play, Pace *pace, Error *error) {
    take_events(display, play, pace->idle, pace->last_s);
    /* The compositor may be gone, so nothing more is drawn unless it was asked for. */
    if (play->quitting && !play->screenshot_due) return true;
    if (task_is_done(&display->screenshot.task)) finish_screenshot(&display->screenshot, play);
    apply_settings(display, &play->settings);
    int width = 0, height = 0;
    window_size(display->window, &width, &height);
    const bool hidden = width < 1 || height < 1;
    display->times.lap_start = frame_clocks_now();
    const double now_s = display->times.lap_start.wall_s;
    /* Time spent waiting is no part of the flight. */
    const double flown_s = hidden || pace->idle ? 0 : now_s - pace->last_s;
    play->clock_s += now_s - pace->last_s;
    pace->last_s = now_s;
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

/* Xlib calls exit() when its server goes away or the window is destroyed, perhaps from inside GL. */
static void save_without_display(void *context) {
    Play *play = context;
    Display *display = play->display;
    if (display->renderer) renderer_destroy(display->renderer); /* its workers read the world */
    finish_screenshot(&display->screenshot, play);
    Error error;
    if (!play_abandon(play, &error)) fprintf(stderr, "moonhaul: %s\n", error.message);
}

static bool play_until_quit(Display *display, Play *play, Error *error) {
    Pace pace = {clock_now_s()};
    interrupt_watch();
    exit_hook_set(save_without_display, play);
    bool ok = true;
    while (ok && !play->quitting && !interrupt_came()) ok = run_once(display, play, &pace, error);
    exit_hook_set(NULL, NULL);
    finish_screenshot(&display->screenshot, play);
    return ok;
}

static bool save_finished_frame(Display *display, Play *play, const char *path, Error *error) {
    int width = 0, height = 0;
    window_size(display->window, &width, &height);
    play_resize(play, width, height); /* which the field of view follows */
    play_advance(play, 0);
    display->patient = true;
    do {
        if (!display_draw(display, play, width, height, 0, error)) return false;
        renderer_finish(display->renderer, &display->cast, &display->frame);
        display->shown = NULL; /* so that all of it is drawn again */
    } while (!display->complete);
    screenshot_take(&display->screenshot, path, width, height);
    const bool ok = task_finish(&display->screenshot.task, error);
    screenshot_free(&display->screenshot);
    return ok;
}

bool loop_run(const SessionOptions *session, const GameStart *start, DisplayOptions options,
              const char *screenshot, Error *error) {
    Play *play = play_open(session, start, false, error);
    if (!play) return false;
    Window *window = display_open_window(options, error);
    Display *display = window ? display_open(play, window, options, error) : NULL;
    const bool ok = display && (screenshot ? save_finished_frame(display, play, screenshot, error)
                                           : play_until_quit(display, play, error));
    if (display) display_close(display, play);
    /* The game is saved first, because closing a window on a lost display ends the program. */
    const bool saved = play_close(play, ok ? error : &(Error){0});
    window_close(window);
    return ok && saved;
}
