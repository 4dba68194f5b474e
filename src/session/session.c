#include "session/session.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "math/scalar.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "os/memory.h"
#include "session/demo.h"
#include "session/keyboard.h"
#include "session/language/parse.h"
#include "session/language/status.h"
#include "session/pacing.h"
#include "session/recorder.h"
#include "sim/founding/founding.h"
#include "sim/perform.h"
#include "sim/save/saves.h"
#include "sim/save/scores.h"
#include "sim/spawn.h"
#include "sim/step.h"

#define LONGEST_FRAME_S 0.25 /* after a longer stall, the game does not try to catch up */
#define FRAME_BUDGET_S 0.03  /* of computing, after which a warp falls behind */
#define LONGEST_FLIGHT_S (2 * 86400.0)
#define ASK_AGAIN_S 4.0
enum { TICKS_PER_LOOK = 100 /* at the clock */, AIM_TICKS = 5 };
/* Of a wait, this much is run at once even for a player, so that scripts at the prompt see it done. */
enum { PROMPT_WAIT_TICKS = 300 * FLIGHT_TICKS_PER_S };

struct Session {
    SessionOptions options;
    Recorder recorder;

    /* These start afresh with each game. */
    Game game;
    Pacing pacing;
    Keyboard keyboard;
    Demo demo;
    unsigned cues[CUE_COUNT]; /* as last acted on */
    double asked_s;           /* when `retry` last asked to be repeated, on the wall clock */
    Command aim;              /* the last one, with the flight's tick */
    ActionId awaited;         /* the wait that is running */
    int64_t wait_ticks;       /* what is left of it */
    bool damage_told;
};

const Vehicle *session_vehicle(const Session *session) { return session->game.player; }
Warp session_warp(const Session *session) { return session->pacing.warp; }
bool session_is_demo(const Session *session) { return session->demo.flying; }
Replay *session_replay(Session *session) {
    return session->game.replay.recording ? &session->game.replay : NULL;
}
Pose session_pose(const Session *session) {
    return vehicle_pose(session->game.player, session->pacing.owed_ticks);
}

void session_snapshot(const Session *session, Snapshot *snapshot) {
    snapshot_take(snapshot, session->game.player, session_pose(session));
    snapshot->warp = session->pacing.warp;
    snapshot->demo = session->demo.flying;
}

static bool report_unless(bool ok, Session *session, const Error *error) {
    if (!ok) messages_post(&session->game.player->messages, MESSAGE_ERROR, "%s", error->message);
    return ok;
}

/* Passes on what the saver and the terrain have met. */
static void report_background(Session *session) {
    Vehicle *player = session->game.player;
    Error error;
    saver_report(session->recorder.saver, &player->messages);
    if (session->damage_told || terrain_check(player->world->terrain, &error)) return;
    session->damage_told = true;
    messages_post(&player->messages, MESSAGE_ERROR, "%s", error.message);
}

static void enter_score(Session *session) {
    const World *world = session->game.world;
    Result *result = &session->game.player->result;
    saver_finish(session->recorder.saver); /* the last result was a whole flight ago */
    SCOPED_JSON cJSON *scores = scores_load(&(Error){0});
    result->best_score = scores_best(scores, &world->setup.source, world->scenario.title);
    if (result->unaided) saver_add_score(session->recorder.saver, world, result->score);
}

static void follow_cues(Session *session) {
    Vehicle *player = session->game.player;
    bool cued[CUE_COUNT];
    for (Cue cue = 0; cue < CUE_COUNT; cue++) cued[cue] = vehicle_take_cue(player, session->cues, cue);
    if ((cued[CUE_DEBRIEF] || cued[CUE_CARGO]) && session->game.career_path)
        saver_add_save(session->recorder.saver, player, session->game.career_path, false);
    if (cued[CUE_RESULT] && session->options.interactive && player->world->scenario.goal != GOAL_NONE)
        enter_score(session);
    if (cued[CUE_LANDED] || cued[CUE_CRASHED])
        session->pacing.warp.wanted = fmin(session->pacing.warp.wanted, 1);
    recorder_follow(&session->recorder, player, cued[CUE_DEBRIEF] || cued[CUE_RESULT]);
}

/* A new base or module: the game goes on in the world that has it. */
static bool follow_founding(Session *session, Error *error) {
    Game *game = &session->game;
    if (!founding_is_due(game->player)) return true;
    World *world = founding_carry_out(game->player, session->options.game.terrain, error);
    if (!world) return false;
    recorder_move(&session->recorder, game->player, world->vehicles[0]);
    saver_finish(session->recorder.saver);
    if (session->options.hooks.game_closing)
        session->options.hooks.game_closing(session->options.hooks.context);
    spawn_close_world(game->world);
    game->world = world;
    game->player = world->vehicles[0];
    return true;
}

/* Carries out and records a flight's command. */
static bool fly(Session *session, Command command, Error *error) {
    Vehicle *player = session->game.player;
    command.vehicle = player->id;
    command.tick = player->ticks;
    recorder_before_command(&session->recorder, player, &command);
    if (!perform(session->game.world, &command, error)) return false;
    recorder_after_command(&session->recorder, player, &command);
    if (command.action == ACTION_FOUND && !follow_founding(session, error)) return false;
    follow_cues(session);
    return true;
}

static void tick(Session *session) {
    Vehicle *player = session->game.player;
    const bool was_piloted = player->flight.autopilot.task != AUTOPILOT_OFF;
    Command commands[DEMO_COMMANDS];
    Error error;
    for (int i = 0, count = session->demo.flying ? demo_steer(&session->demo, player, commands) : 0;
         i < count; i++)
        report_unless(fly(session, commands[i], &error), session, &error);
    vehicle_tick(player);
    recorder_after_tick(&session->recorder, player);
    report_unless(follow_founding(session, &error), session, &error);
    player = session->game.player;
    if (was_piloted && player->flight.autopilot.task == AUTOPILOT_OFF)
        session->pacing.warp.wanted = fmin(session->pacing.warp.wanted, 1);
    if (memcmp(session->cues, player->cues, sizeof session->cues) != 0 || session->recorder.flight_over)
        follow_cues(session);
    if (session->options.hooks.ticked) session->options.hooks.ticked(session->options.hooks.context, player);
}

static bool is_awaited(const Session *session, ActionId action) {
    const Flight *flight = &session->game.player->flight;
    if (action == ACTION_WAIT_FOR_AUTOPILOT)
        return flight->autopilot.task == AUTOPILOT_OFF || flight->status == FLIGHT_CRASHED;
    return action == ACTION_WAIT_UNTIL_DOWN && vehicle_is_down(session->game.player) && !session->demo.flying;
}

/* Runs up to so many ticks of the wait. */
static void go_on_waiting(Session *session, int64_t ticks) {
    for (; ticks > 0 && session->wait_ticks > 0; ticks--, session->wait_ticks--) {
        if (session->game.player->paused || is_awaited(session, session->awaited) || interrupt_came()) {
            session->wait_ticks = 0;
            return;
        }
        tick(session);
    }
}

static void begin_waiting(Session *session, const Command *command) {
    session->awaited = command->action;
    session->wait_ticks = llround((command->given ? command->number : LONGEST_FLIGHT_S) * FLIGHT_TICKS_PER_S);
    go_on_waiting(session, session->options.interactive ? PROMPT_WAIT_TICKS : INT64_MAX);
    if (session_is_waiting(session))
        messages_post(&session->game.player->messages, MESSAGE_NOTICE,
                      "Time is passing. Any command or flying key stops it.");
}

bool session_is_waiting(const Session *session) { return session->wait_ticks > 0; }

void session_finish_saving(Session *session) {
    saver_finish(session->recorder.saver);
    report_background(session);
}

void session_advance(Session *session, double wall_s) {
    Warp *warp = &session->pacing.warp;
    const double wanted = warp->actual = warp->wanted, deadline_s = clock_now_s() + FRAME_BUDGET_S;
    wall_s = clamp(wall_s, 0, LONGEST_FRAME_S);
    report_background(session);
    while (session_is_waiting(session) && clock_now_s() < deadline_s) go_on_waiting(session, TICKS_PER_LOOK);
    if (session->game.player->paused || session_is_waiting(session)) return;
    if (session_replay(session)) {
        replay_advance(&session->game.replay, wall_s * wanted);
        return;
    }
    /* An event that lowers the wanted warp ends the frame. */
    const int due = pacing_ticks_due(&session->pacing, session->game.player, wall_s);
    for (int done = 1; done <= due && warp->wanted == wanted; done++) {
        tick(session);
        if (done % TICKS_PER_LOOK == 0 && clock_now_s() > deadline_s) break;
    }
}

static bool set_demo(Session *session, bool flying, Error *error) {
    session->demo = (Demo){flying};
    session->game.player->aided = true;
    return fly(session, command_of(ACTION_RELEASE_ALL), error);
}

static bool retry(Session *session, Error *error) {
    Vehicle *player = session->game.player;
    const WorldSetup *setup = &player->world->setup;
    if (player->world->scenario.ground == GROUND_HILLS && player->result.success && !setup->elsewhere)
        return session_start(
            session, &(GameStart){setup->source.file, .seed = (int)(((unsigned)setup->seed + 1) % INT32_MAX)},
            error);
    if (player->career && player->flight.status != FLIGHT_CRASHED) {
        if (player->career->pad != NONE) return true;
        if (!vehicle_check_rescue(player, error)) return false;
        const double asked_s = session->asked_s;
        session->asked_s = clock_now_s();
        if (session->asked_s - asked_s > ASK_AGAIN_S) {
            messages_post(&player->messages, MESSAGE_WARNING,
                          "A rescue costs credits and your cargo. Press again to call the crew.");
            return true;
        }
    }
    return session_run(session, command_of(ACTION_RESTART), error);
}

/* A script needs to know whether it worked; a player is told when it has. */
static bool save(Session *session, const Command *command, Error *error) {
    Vehicle *player = session->game.player;
    SCOPED char *path = game_save_path(&session->game, command, error);
    if (path && session->options.interactive) saver_add_save(session->recorder.saver, player, path, true);
    if (!path || session->options.interactive) return path;
    return saves_write(player, path, error) && messages_post(&player->messages, MESSAGE_NOTICE, "Saved.");
}

/* The commands of GROUP_SESSION. */
static bool run_own(Session *session, const Command *command, Error *error) {
    Vehicle *player = session->game.player;
    const SessionHooks *hooks = &session->options.hooks;
    switch (command->action) {
    case ACTION_RETRY: return retry(session, error);
    case ACTION_DEMO:
        if (!player->world->scenario.coached || player->career)
            return error_set(error, "only the lessons and the first hop have a demonstration");
        return session_run(session, command_of(ACTION_RESTART), error) && set_demo(session, true, error);
    case ACTION_SAVE: return save(session, command, error);
    case ACTION_SCENARIO: return session_start(session, &(GameStart){.scenario = command->name}, error);
    case ACTION_CAREER: return session_start(session, &(GameStart){.career = command->name}, error);
    case ACTION_RESUME:
        if (!command->given && session->game.career_path)
            return error_set(error, "a career cannot go back to an earlier save");
        return session_start(session, &(GameStart){.save = game_save_name(command)}, error);
    case ACTION_STATUS: hooks->status ? hooks->status(hooks->context, player) : status_post(player); break;
    case ACTION_WARP:
    case ACTION_WARP_FASTER:
    case ACTION_WARP_SLOWER: pacing_set_warp(&session->pacing, command); break;
    default: begin_waiting(session, command);
    }
    return true;
}

static bool run_in_replay(Session *session, const Command *command, Error *error) {
    Replay *replay = &session->game.replay;
    switch (command->action) {
    case ACTION_PAUSE:
        replay->vehicle->paused = command->given ? command->number > 0 : !replay->vehicle->paused;
        return true;
    case ACTION_RESTART:
    case ACTION_RETRY: replay_seek(replay, 0); return true;
    case ACTION_WAIT: replay_seek(replay, replay_position_s(replay) + command->number); return true;
    case ACTION_WARP:
    case ACTION_WARP_FASTER:
    case ACTION_WARP_SLOWER:
    case ACTION_STATUS:
    case ACTION_SCENARIO:
    case ACTION_CAREER:
    case ACTION_RESUME: return run_own(session, command, error);
    default: return true; /* the flying keys move the free camera */
    }
}

static bool route(Session *session, Command command, Error *error) {
    const SessionHooks *hooks = &session->options.hooks;
    const ActionGroup group = ACTIONS[command.action].group;
    if (group == GROUP_VIEW && hooks->view_action) hooks->view_action(hooks->context, command.action);
    if (group == GROUP_VIEW || group == GROUP_NONE) return true;
    if (command.action != ACTION_RELEASE && command.action != ACTION_STATUS && command.action != ACTION_AIM)
        session->wait_ticks = 0;
    if (group == GROUP_SERVER)
        return error_set(error, "%s works only on a server", ACTIONS[command.action].name);
    if (session_replay(session)) return run_in_replay(session, &command, error);
    if (group == GROUP_SESSION) return run_own(session, &command, error);
    const bool takes_over =
        group == GROUP_BOOSTERS || command.action == ACTION_HOLD || command.action == ACTION_RESTART ||
        ((command.action == ACTION_THROTTLE && command.number > 0) || command.action == ACTION_THROTTLE_UP);
    if (session->demo.flying && takes_over) set_demo(session, false, error);
    return fly(session, command, error);
}

bool session_run(Session *session, Command command, Error *error) {
    const bool ok = route(session, command, error);
    report_background(session);
    return ok;
}

bool session_run_line(Session *session, const char *line, Error *error) {
    Command command;
    return command_parse(line, &command, error) && session_run(session, command, error);
}

bool session_order(Session *session, Command command) {
    Error error;
    return report_unless(session_run(session, command, &error), session, &error);
}

bool session_type(Session *session, const char *line) {
    Error error;
    return report_unless(session_run_line(session, line, &error), session, &error);
}

void session_set_paused(Session *session, bool paused) {
    if (paused != session->game.player->paused) session_order(session, command_number(ACTION_PAUSE, paused));
}

void session_key(Session *session, const Bindings *bindings, Chord chord, double level) {
    const Keymap keymap = session->game.world->scenario.arcade ? KEYMAP_CLASSIC : KEYMAP_STANDARD;
    session_order(session, keyboard_move(&session->keyboard, chord.key,
                                         bindings_command(bindings, keymap, chord), level));
}

/* A controller's button is left as it is, or one that is still down would fire again. */
void session_release_keys(Session *session) {
    for (Key key = 0; key < KEY_COUNT; key++)
        if (session->keyboard.holding[key] || key_device(key) == DEVICE_KEYBOARD)
            session_order(session, keyboard_move(&session->keyboard, key, &(Command){ACTION_NONE}, 0));
}

/* Rounded, and at most one in AIM_TICKS, to keep recordings small. */
void session_aim(Session *session, double heading_rad, double pitch_rad) {
    const Flight *flight = &session->game.player->flight;
    const Command aim = {ACTION_AIM, true, .number = round(10 * degrees(fmod(heading_rad, 2 * PI))) / 10,
                         .pitch_deg = round(clamp(degrees(pitch_rad), -90, 90)), .tick = flight->tick};
    const bool aiming = vec3_length(flight->pilot.modes.aim) > 0;
    if (aiming &&
        (command_equal(&aim, &session->aim) || aim.tick / AIM_TICKS == session->aim.tick / AIM_TICKS))
        return;
    session->aim = aim;
    session_order(session, aim);
}

static void begin(Session *session, const Game *game) {
    *session = (Session){session->options, session->recorder, *game, {{1, 1}}, .asked_s = -INFINITY};
    if (session_replay(session)) return;
    memcpy(session->cues, game->player->cues, sizeof session->cues);
    recorder_start(&session->recorder, game->player);
    if (!session->options.interactive) return;
    /* A player who comes back in mid-flight is not holding the keys that were down then, and needs a moment.
     */
    session_order(session, command_of(ACTION_RELEASE_ALL));
    session_order(session, command_of(ACTION_AIM_OFF));
    session_set_paused(session,
                       game->player->flight.tick > 0 && game->player->flight.status == FLIGHT_FLYING);
}

bool session_start(Session *session, const GameStart *start, Error *error) {
    Game *old = &session->game, game;
    const bool same =
        start->career && old->career_path && !strcasecmp(start->career, old->player->career->name);
    if (same && !start->afresh) return true;
    if (start->replay)
        recorder_flush(&session->recorder, old->player); /* it may be the flight that is wanted */
    saver_finish(session->recorder.saver);
    if (!game_save_career(old, error)) return false;
    if (!(same ? game_reopen_career(&game, old, &session->options.game, error)
               : game_open(&game, start, &session->options.game, error)))
        return false;
    if (old->world) {
        recorder_stop(&session->recorder, old->player);
        saver_finish(session->recorder.saver);
        if (session->options.hooks.game_closing)
            session->options.hooks.game_closing(session->options.hooks.context);
        game_close(old);
    }
    begin(session, &game);
    report_background(session);
    return true;
}

/* Better to hear of it before the flight than after. */
static bool check_writable(const char *path, Error *error) {
    if (files_exist(path)) return !files_is_folder(path) || error_set(error, "%s: is a folder", path);
    File *trial = files_make_parents(path, error) ? file_stage(path, error) : NULL;
    file_close(trial);
    return trial != NULL;
}

bool session_check_output(const Session *session, const char *path, Error *error) {
    return !path || game_check_output(&session->game, &session->options.game, path, error);
}

Session *session_open(const SessionOptions *options, const GameStart *start, Error *error) {
    if (options->record && !check_writable(options->record, error)) return NULL;
    Session *session = NEW(Session, 1);
    session->options = *options;
    session->recorder = (Recorder){saver_create(options->interactive), options->record,
                                   !options->game.isolated, options->interactive};
    const bool opened = session_start(session, start, error);
    if (opened && session_check_output(session, options->record, error)) return session;
    session->recorder.whole_path = NULL;
    if (opened)
        session_close(session, &(Error){0});
    else {
        saver_destroy(session->recorder.saver);
        free(session);
    }
    return NULL;
}

bool session_close(Session *session, Error *error) {
    Error second;
    recorder_stop(&session->recorder, session->game.player);
    saver_destroy(session->recorder.saver);
    bool ok = game_save_career(&session->game, error);
    ok &= recorder_close(&session->recorder, ok ? error : &second);
    game_close(&session->game);
    free(session);
    return ok;
}
