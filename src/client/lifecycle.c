#include "client/lifecycle.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "client/screens/pages.h"
#include "client/screens/screens.h"
#include "client/view_actions.h"
#include "os/memory.h"

static void detach_game(void *context) {
    Play *play = context;
    if (play->game_closing) play->game_closing(play->display);
    play->new_game = true;
    play->notices.count = 0;
    *play->left_career = '\0';
    snapshot_destroy(play->snapshot);
    play->snapshot = NULL;
    if (!play->attached) return;
    screens_forget_game(&play->screens);
    ground_destroy(play->ground);
    features_free(&play->features);
    play->attached = false;
}

static void attach_game(Play *play) {
    const Vehicle *vehicle = play_vehicle(play);
    Error error;
    play->attached = true;
    play->ground = ground_create(vehicle->world->terrain);
    play->features = (Features){0};
    if (vehicle->world->scenario.ground == GROUND_MEASURED &&
        !features_load(&play->features, &vehicle->physics.body, &error))
        play_report(play, &error);
    memcpy(play->cues, vehicle->cues, sizeof play->cues);
    play->down_s = -INFINITY;
    play->result_due =
        vehicle->career && vehicle->flight.status == FLIGHT_CRASHED && !session_replay(play->session);
    play->notices.next = 0;
    play->prompt.always_open = play_is_arcade(play) && !session_replay(play->session);
    play->camera = camera_controller_default();
    camera_select(&play->camera, play_is_arcade(play) ? CAMERA_SIDE : play->settings.camera);
    screens_close_all(&play->screens);
}

/* Says why a career could not be opened, and opens the first scenario. */
static Session *open_instead(Play *play, const SessionOptions *options, Error *error) {
    play_report(play, error);
    return session_open(options, &(GameStart){FIRST_SCENARIO}, error);
}

/* The latest career, or a new one if there is none. `*careers` holds its name, and is to be freed. */
static GameStart latest_career(const Play *play, SaveEntry **careers) {
    int count = 0;
    *careers = saves_list(SAVE_CAREER, &count);
    return (GameStart){.career = count ? (*careers)->name : FIRST_CAREER,
                       .first_job = true,
                       .relief = play->settings.relief};
}

/* If that cannot be opened, the first hop. */
static Session *open_for_title(Play *play, const SessionOptions *options, Error *error) {
    SCOPED SaveEntry *careers = NULL;
    const GameStart start = latest_career(play, &careers);
    Session *session = session_open(options, &start, error);
    return session ? session : open_instead(play, options, error);
}

static bool return_to_title(Play *play, Error *error) {
    SCOPED SaveEntry *careers = NULL;
    const GameStart start = latest_career(play, &careers);
    return session_start(play->session, &start, error) ||
           session_start(play->session, &(GameStart){FIRST_SCENARIO}, error);
}

static void load_preferences(Play *play) {
    Error error;
    if (!bindings_load(&play->bindings, &error)) play_report(play, &error);
    if (!settings_load(&play->settings, &error)) play_report(play, &error);
    play->saved_bindings = play->bindings;
    play->settings_saver.saved = play->settings;
}

Play *play_open(const SessionOptions *options, const GameStart *start, bool defaults_only, Error *error) {
    Play *play = NEW(Play, 1);
    play->defaults_only = defaults_only;
    play->settings = settings_default();
    play->screens.sandbox = sandbox_first_world();
    play->screens.sandbox_caves = (CaveRecipe){3, CAVE_USUAL_M};
    play->screens.terrain.in_use =
        !options->game.terrain->packs.count && !options->game.isolated && !defaults_only;
    play->online.joining.terrain = options->game.terrain;
    play->online.joining.isolated = options->game.isolated;
    play_resize(play, CANVAS_WIDTH, CANVAS_HEIGHT);
    if (bindings_load_defaults(&play->bindings, error)) {
        if (!defaults_only) load_preferences(play);
        SessionOptions hooked = *options;
        hooked.hooks = (SessionHooks){play, play_view_action, detach_game};
        GameStart with_relief = start ? *start : (GameStart){0};
        with_relief.relief = play->settings.relief;
        play->session =
            start ? session_open(&hooked, &with_relief, error) : open_for_title(play, &hooked, error);
        if (!play->session && start && start->career && error->kind == ERROR_DAMAGED) {
            start = NULL;
            play->session = open_instead(play, &hooked, error);
        }
    }
    if (!play->session) {
        free(play);
        return NULL;
    }
    play_refresh(play);
    attach_game(play);
    if (!start) screens_open(play, SCREEN_TITLE);
    play_sync(play);
    return play;
}

bool play_abandon(Play *play, Error *error) {
    bool ok = session_close(play->session, error);
    ok &= online_close(&play->online, ok ? error : &(Error){0});
    return settings_saver_finish(&play->settings_saver, &play->settings, ok ? error : &(Error){0}) && ok;
}

bool play_close(Play *play, Error *error) {
    detach_game(play);
    screens_destroy(&play->screens);
    devices_close(play->devices);
    const bool ok = play_abandon(play, error);
    free(play);
    return ok;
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
        screens_close(&play->screens, SCREEN_RESULT);
    }
    if (crashed || landed) play->down_s = play->clock_s;
    if (cued(play, CUE_RESULT) || crashed || rescued)
        play->result_due = !play_is_arcade(play) && !session_replay(play->session);
}

void play_sync(Play *play) {
    play_refresh(play);
    if (!play->attached) attach_game(play);
    const Vehicle *vehicle = play_vehicle(play);
    follow_cues(play);
    Error error;
    if (!settings_saver_poll(&play->settings_saver, &play->settings, &error)) play_report(play, &error);
    const bool below =
        vehicle->career && vehicle->career->lift == LIFT_DOWN && !session_replay(play->session);
    if (!below) screens_close(&play->screens, SCREEN_DEPOT);
    if (below || screens_has(&play->screens, SCREEN_RESULT)) play->result_due = false;
    if (below && !play->screens.depth) screens_open(play, SCREEN_DEPOT);
    if (play->result_due && !play_awaits_debrief(play) && !play->screens.depth &&
        play->clock_s > play->down_s + RESULT_DELAY_S) {
        play->result_due = false;
        screens_open(play, SCREEN_RESULT);
    }
    play->changed |= play->screens.changed;
    play->screens.changed = false;
    const bool monitor = play->settings.panel && !play_is_arcade(play);
    play->changed |= notices_update(&play->notices, &vehicle->messages, !monitor, play->clock_s);
    /* The verdict has a place of its own. */
    if (play->down_s == play->clock_s) notices_withdraw(&play->notices, play_verdict(play).text);
}

void play_open_requested(Play *play) {
    const OpenKind kind = play->request.kind;
    const char *name = play->request.name;
    SCOPED char *sandbox = kind == OPEN_SANDBOX
                               ? sandbox_scenario_text(&play->screens.sandbox, &play->screens.sandbox_caves)
                               : NULL;
    const GameStart start = {.scenario = kind == OPEN_SCENARIO || kind == OPEN_DEMO ? name : NULL,
                             .scenario_text = sandbox,
                             .at = kind == OPEN_PLACE ? name : NULL,
                             .relief = play->settings.relief,
                             .seed = play_fresh_seed(),
                             .career = kind == OPEN_CAREER || kind == OPEN_CAREER_AFRESH ? name : NULL,
                             .afresh = kind == OPEN_CAREER_AFRESH,
                             .first_job = true,
                             .save = kind == OPEN_SAVE ? name : NULL,
                             .replay = kind == OPEN_REPLAY ? name : NULL};
    Error error;
    const Career *career = play_vehicle(play)->career;
    char left[NAME_SIZE];
    snprintf(left, sizeof left, "%s",
             career && !session_replay(play->session) && !session_visit(play->session) ? career->name : "");
    if (kind == OPEN_TITLE ? return_to_title(play, &error) : session_start(play->session, &start, &error)) {
        if (kind == OPEN_REPLAY) memcpy(play->left_career, left, sizeof left);
        screens_close_all(&play->screens);
        play_sync(play);
        if (kind == OPEN_DEMO) play_run(play, command_of(ACTION_DEMO));
        if (kind == OPEN_MOON || kind == OPEN_TITLE) screens_open(play, SCREEN_TITLE);
        if (kind == OPEN_MOON) screens_open(play, SCREEN_PLACES);
    } else {
        play_report(play, &error);
    }
    play->request.kind = OPEN_NOTHING;
    play->changed = true;
    play_sync(play);
}

int play_fresh_seed(void) { return (int)(random_mix((uint64_t)time(NULL)) % 1000000); }
