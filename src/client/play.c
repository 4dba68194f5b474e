#include "client/play.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "client/display.h"
#include "os/memory.h"
#include "session/recording.h"
#include "sim/save/saves.h"
#include "view/cockpit/layout.h"

#define FIRST_CAREER "Pilot"
#define RESULT_DELAY_S 2.5 /* to watch the dust settle */
#define LONGEST_STEP_S 0.25

static void on_view_action(void *play, ActionId action) { play_view_action(play, action); }

static void let_go_of_game(void *context) {
    Play *play = context;
    if (play->display) display_forget_game(play->display);
    play->new_game = true;
    snapshot_destroy(play->snapshot);
    play->snapshot = NULL;
    if (!play->adopted) return;
    screens_forget_game(&play->screens);
    ground_destroy(play->ground);
    features_free(&play->features);
    play->adopted = false;
}

static void report(Play *play, const Error *error) {
    notices_post(&play->notices, MESSAGE_ERROR, "%s", error->message);
}

void play_refresh(Play *play) {
    if (!play->snapshot) play->snapshot = snapshot_create(session_vehicle(play->session)->world);
    session_snapshot(play->session, play->snapshot);
}

static void adopt_game(Play *play) {
    const Vehicle *vehicle = play_vehicle(play);
    Error error;
    play->adopted = true;
    play->ground = ground_create(vehicle->world->terrain);
    play->features = (Features){0};
    if (vehicle->world->scenario.ground == GROUND_MEASURED &&
        !features_load(&play->features, &vehicle->physics.body, &error))
        report(play, &error);
    memcpy(play->cues, vehicle->cues, sizeof play->cues);
    play->down_s = -INFINITY;
    play->result_due = false;
    play->notices.next = 0;
    play->prompt.resident = vehicle->world->scenario.arcade && !session_replay(play->session);
    play->camera = camera_controller_default();
    camera_select(&play->camera,
                  vehicle->world->scenario.arcade ? CAMERA_SIDE : (CameraMode)play->settings.camera);
    screens_close_all(play);
}

/* The latest career, or a new one if there is none. If that cannot be opened, the opening hop. */
static Session *open_for_title(Play *play, const SessionOptions *options, Error *error) {
    int count = 0;
    SaveEntry *careers = saves_list(SAVE_CAREER, &count);
    const GameStart start = {
        .career = count ? careers[0].name : FIRST_CAREER, .first_job = true, .relief = play->settings.relief};
    Session *session = session_open(options, &start, error);
    free(careers);
    if (session) return session;
    report(play, error);
    return session_open(options, &(GameStart){OPENING_SCENARIO}, error);
}

Play *play_open(const SessionOptions *options, const GameStart *start, bool forgetful, Error *error) {
    Play *play = NEW(Play, 1);
    play->forgetful = forgetful;
    play->settings = settings_default();
    play->screens.sandbox = sandbox_first_world();
    play_resize(play, CANVAS_WIDTH, CANVAS_HEIGHT);
    if (bindings_load_defaults(&play->bindings, error)) {
        if (!forgetful && !bindings_load(&play->bindings, error)) report(play, error);
        if (!forgetful && !settings_load(&play->settings, error)) report(play, error);
        SessionOptions hooked = *options;
        hooked.hooks = (SessionHooks){play, on_view_action, let_go_of_game};
        GameStart relieved = start ? *start : (GameStart){0};
        relieved.relief = play->settings.relief;
        play->session =
            start ? session_open(&hooked, &relieved, error) : open_for_title(play, &hooked, error);
    }
    if (!play->session) {
        free(play);
        return NULL;
    }
    play_refresh(play);
    adopt_game(play);
    if (!start) screens_open(play, SCREEN_TITLE);
    play_catch_up(play);
    return play;
}

bool play_close(Play *play, Error *error) {
    let_go_of_game(play);
    screens_destroy(&play->screens);
    const bool ok = session_close(play->session, error);
    free(play);
    return ok;
}

KeyNames play_key_names(const Play *play) {
    return (KeyNames){&play->bindings, play->prompt.resident ? KEYMAP_CLASSIC : KEYMAP_STANDARD,
                      play->gamepad};
}

bool play_is_still(const Play *play) {
    const bool posing = play->camera.mode == CAMERA_PHOTO && !session_replay(play->session);
    return posing || play->unattended || screens_hold_time(&play->screens) ||
           vehicle_state(play_vehicle(play)) == VEHICLE_PAUSED;
}

void play_resize(Play *play, int width_px, int height_px) {
    play->scale = canvas_scale_for(width_px, height_px);
    play->bounds = (Rect){0, 0, width_px / play->scale, height_px / play->scale};
}

Rect play_view_area(const Play *play) {
    const bool panel = play->settings.panel && !play->screens.depth && play->camera.mode != CAMERA_PHOTO &&
                       !play_vehicle(play)->world->scenario.arcade;
    return (Rect){0, 0, play->bounds.width, play->bounds.height - (panel ? PANEL_HEIGHT : 0)};
}

Rect play_timeline(const Play *play) {
    const Rect view = play_view_area(play);
    return rect_around((Point){rect_centre(view).x, rect_bottom(view) - 98}, 560, 24);
}

static bool cued(Play *play, Cue cue) { return vehicle_take_cue(play_vehicle(play), play->cues, cue); }

static void follow_cues(Play *play) {
    const Vehicle *vehicle = play_vehicle(play);
    const bool crashed = cued(play, CUE_CRASHED), landed = cued(play, CUE_LANDED),
               reset = cued(play, CUE_RESET);
    const bool rescued =
        cued(play, CUE_DEBRIEF) && vehicle->career && vehicle->career->debrief.entry.ending != ENDING_LANDED;
    if (cued(play, CUE_LIFTOFF) || reset) {
        play->down_s = -INFINITY;
        play->result_due = false;
        screens_close(play, SCREEN_RESULT);
    }
    if (crashed || landed) play->down_s = play->clock_s;
    if (cued(play, CUE_RESULT) || crashed || rescued)
        play->result_due = !vehicle->world->scenario.arcade && !session_replay(play->session);
}

void play_catch_up(Play *play) {
    play_refresh(play);
    if (!play->adopted) adopt_game(play);
    const Vehicle *vehicle = play_vehicle(play);
    follow_cues(play);
    const bool below =
        vehicle->career && vehicle->career->lift == LIFT_DOWN && !session_replay(play->session);
    if (!below) screens_close(play, SCREEN_DEPOT);
    if (below) play->result_due = false;
    if (below && !play->screens.depth) screens_open(play, SCREEN_DEPOT);
    if (play->result_due && !play->screens.depth && play->clock_s > play->down_s + RESULT_DELAY_S) {
        play->result_due = false;
        screens_open(play, SCREEN_RESULT);
    }
    const bool monitor = play->settings.panel && !vehicle->world->scenario.arcade;
    play->changed |= notices_update(&play->notices, &vehicle->messages, !monitor, play->clock_s);
    if (play->down_s == play->clock_s) { /* the verdict has a place of its own */
        char verdict[SENTENCE_SIZE];
        landing_describe(&vehicle->flight.touchdown, &vehicle->physics.rules, verdict, sizeof verdict);
        notices_withdraw(&play->notices, verdict);
    }
}

void play_advance(Play *play, double elapsed_s) {
    elapsed_s = fmin(elapsed_s, LONGEST_STEP_S);
    /* A wider window sees more to the sides, and no less above. */
    const double spread = tan(radians(play->settings.fov_deg) / 2) * play->bounds.width / CANVAS_WIDTH;
    play->camera.fov_rad = fmin(2 * atan(spread), radians(FOV_MAX_DEG));
    play->camera.level = !play->settings.camera_roll;
    play_steer(play, play_view_area(play), elapsed_s);
    if (!play_is_still(play)) session_advance(play->session, elapsed_s);
    memset(play->just_pressed, 0, sizeof play->just_pressed);
    screens_advance(play, elapsed_s);
    play_catch_up(play);
}

bool play_run(Play *play, Command command) {
    const bool ok = session_order(play->session, command);
    play_refresh(play);
    if (!ok) play->sounds |= 1u << SOUND_REFUSE;
    return ok;
}

void play_ask_to_open(Play *play, OpenKind kind, const char *name) {
    play->opening.kind = kind;
    snprintf(play->opening.name, sizeof play->opening.name, "%s", name);
}

void play_ask_to_replay(Play *play) {
    char *path = recording_last_path();
    play_ask_to_open(play, OPEN_REPLAY, path);
    free(path);
}

void play_open_asked(Play *play) {
    const OpenKind kind = play->opening.kind;
    const char *name = play->opening.name;
    char *sandbox = kind == OPEN_SANDBOX ? sandbox_scenario_text(&play->screens.sandbox) : NULL;
    const GameStart start = {.scenario = kind == OPEN_SCENARIO || kind == OPEN_DEMO ? name : NULL,
                             .scenario_text = sandbox,
                             .at = kind == OPEN_PLACE ? name : NULL,
                             .relief = play->settings.relief,
                             .seed = play_fresh_seed(),
                             .career = kind == OPEN_CAREER ? name : NULL,
                             .first_job = true,
                             .save = kind == OPEN_SAVE ? name : NULL,
                             .replay = kind == OPEN_REPLAY ? name : NULL};
    Error error;
    if (session_start(play->session, &start, &error)) {
        play->notices.count = 0;
        screens_close_all(play);
        play_catch_up(play);
        if (kind == OPEN_DEMO) play_run(play, command_of(ACTION_DEMO));
        if (kind == OPEN_MOON) {
            screens_open(play, SCREEN_TITLE);
            screens_open(play, SCREEN_PLACES);
        }
    } else {
        report(play, &error);
    }
    free(sandbox);
    play->opening.kind = OPEN_NOTHING;
    play->changed = true;
    play_catch_up(play);
}

int play_fresh_seed(void) { return (int)(random_mix((uint64_t)time(NULL)) % 1000000); }

void play_save_settings(Play *play) {
    Error error;
    if (!play->forgetful && !settings_save(&play->settings, &error)) report(play, &error);
}
