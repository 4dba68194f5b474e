#include "app/window/film.h"

#include "app/camera/frames.h"
#include "client/events.h"
#include "client/loop.h"

static const CameraMode CAMERAS[] = {[FILM_COCKPIT] = CAMERA_COCKPIT,
                                     [FILM_CHASE] = CAMERA_CHASE,
                                     [FILM_DOWN] = CAMERA_DOWN,
                                     [FILM_PAD] = CAMERA_PAD};

static bool window_is_unchanged(Window *window, DisplayOptions options, Error *error) {
    int count = 0, width = 0, height = 0;
    const InputEvent *events = window_events(window, 0, &count);
    for (int i = 0; i < count; i++)
        if (events[i].kind == INPUT_CLOSE) return error_set(error, "the window was closed");
    window_size(window, &width, &height);
    return (width >= options.width && height >= options.height) ||
           error_set(error, "the window has %dx%d pixels, fewer than the frames; give a smaller --size",
                     width, height);
}

static bool take_frame(Play *play, const Frame *frame, double step_s, Error *error) {
    Display *display = play->display;
    play->clock_s += step_s;
    replay_advance(session_replay(play->session), step_s);
    play_advance(play, 0);
    if (!display_draw(display, play, frame->width, frame->height, step_s, error)) return false;
    screenshot_read(frame->pixels, frame->width, frame->height);
    window_swap(display->window);
    return true;
}

static bool take_frames(Play *play, DisplayOptions options, const FilmOptions *film, Error *error) {
    Replay *replay = session_replay(play->session);
    const double length_s = fmin(film->to_s, replay_length_s(replay)) - film->from_s;
    if (length_s < 0)
        return error_usage(error, "--from %g is after the last frame, at %.2f s", film->from_s,
                           film->from_s + length_s);
    FrameSequence *sequence =
        sequence_open(film->folder, (FrameFormat){options.width, options.height}, options.threads, error);
    if (!sequence) return false;
    play->settings.panel = film->hud;
    play->settings.automatic_resolution = false;
    play->display->filming = true;
    play->display->bare = !film->hud;
    play_resize(play, options.width, options.height);
    if (!play_is_arcade(play)) camera_select(&play->camera, CAMERAS[film->camera]);
    replay_seek(replay, film->from_s);
    const double count = floor(length_s * film->frames_per_s + 1e-6) + 1;
    Progress progress = progress_begin("Rendering");
    bool ok = true;
    for (int64_t i = 0; ok && (double)i < count; i++) {
        const Frame *frame = sequence_next(sequence, error);
        ok = frame && window_is_unchanged(play->display->window, options, error) &&
             take_frame(play, frame, i ? 1 / film->frames_per_s : 0, error) && sequence_add(sequence, error);
        progress_update(&progress, ((double)i + 1) / count);
    }
    progress_end(&progress);
    return sequence_close(sequence, ok ? error : &(Error){0}) && ok;
}

bool film_replay(const char *path, const TerrainOptions *terrain, const char *size, const FilmOptions *film,
                 Error *error) {
    DisplayOptions options;
    if (!loop_options(&options, size, terrain->threads, error)) return false;
    options.scaled = false;
    Play *play = play_open(&(SessionOptions){.game = {terrain}}, &(GameStart){.replay = path}, true, error);
    if (!play) return false;
    play->settings.vsync = false;
    Window *window = display_open_window(options, error);
    Display *display = window ? display_open(play, window, options, error) : NULL;
    const bool ok = display && take_frames(play, options, film, error);
    if (display) display_close(display, play);
    window_close(window);
    return play_close(play, ok ? error : &(Error){0}) && ok;
}
