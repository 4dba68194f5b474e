#include "session/session.h"

#include <stdlib.h>
#include <strings.h>

#include "math/scalar.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/memory.h"
#include "session/flying.h"
#include "session/language/parse.h"
#include "session/language/status.h"
#include "session/online/neighbours.h"
#include "session/online/social.h"
#include "session/online/streaming.h"
#include "sim/save/saves.h"

#define LONGEST_FRAME_S 0.25 /* after a longer stall, the game does not try to catch up */
#define ASK_AGAIN_S 4.0
enum { AIM_TICKS = 5 };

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
    if (session->visit) neighbours_show(visit_community(session->visit), snapshot);
}

const Visit *session_visit(const Session *session) { return session->visit; }

cJSON *session_status(const Session *session) {
    cJSON *status = status_json(session->game.player);
    if (session->visit) social_add_status(session->visit, status);
    return status;
}

bool session_ask_boards(Session *session, const char *pad, Error *error) {
    return session->visit ? social_ask_boards(session->visit, pad, error)
                          : error_set(error, "only a server has boards");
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

bool session_is_waiting(const Session *session) { return session->wait_ticks > 0; }

void session_finish_saving(Session *session) {
    saver_finish(session->recorder.saver);
    report_background(session);
}

static void attend(Session *session) {
    const Pacing *pacing = &session->pacing;
    streaming_poll(session->visit, pacing->owed_ticks * FLIGHT_TICK_S / pacing->warp.actual);
    SCOPED char *replay = social_follow(session->visit);
    Error error;
    if (replay)
        flying_report(session_start(session, &(GameStart){.replay = replay}, &error), session, &error);
}

void session_attend(Session *session) {
    if (session->visit) attend(session);
}

void session_advance(Session *session, double wall_s) {
    Warp *warp = &session->pacing.warp;
    warp->actual = warp->wanted;
    wall_s = clamp(wall_s, 0, LONGEST_FRAME_S);
    report_background(session);
    if (!session_replay(session))
        flying_advance(session, wall_s);
    else if (!session->game.player->paused)
        replay_advance(&session->game.replay, wall_s * warp->wanted);
    session_attend(session);
}

static bool set_demo(Session *session, bool flying, Error *error) {
    session->demo = (Demo){flying};
    session->game.player->aided = true;
    return flying_command(session, command_of(ACTION_RELEASE_ALL), error);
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
    if (session->visit && (command->given || session->options.interactive))
        return error_set(error, "the server saves this career by itself");
    if (session->visit) return streaming_confirm(session->visit, error);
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
        if (!command->given && (session->game.career_path || session->visit))
            return error_set(error, "a career cannot go back to an earlier save");
        return session_start(session, &(GameStart){.save = game_save_name(command)}, error);
    case ACTION_STATUS: hooks->status ? hooks->status(hooks->context, player) : status_post(player); break;
    case ACTION_WARP:
    case ACTION_WARP_FASTER:
    case ACTION_WARP_SLOWER: pacing_set_warp(&session->pacing, command); break;
    default: flying_wait(session, command);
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

static bool rejoin(Session *session, Error *error) {
    if (!*session->ticket.login.pilot) return error_set(error, "you have not been on a server");
    if (session->visit && visit_status(session->visit).link != LINK_LOST)
        return error_set(error, "you have not left the server");
    Visit *visit = visit_open(&session->ticket, session->options.game.terrain, &(RefusalKind){0}, error);
    return visit && session_start(session, &(GameStart){.visit = visit}, error);
}

/* A window has a line for chat, and joins without waiting. */
static bool run_shared(Session *session, const Command *command, Error *error) {
    const SessionHooks *hooks = &session->options.hooks;
    const bool opens_line = command->action == ACTION_SAY && !command->given && session->visit;
    if (hooks->view_action && (opens_line || command->action == ACTION_REJOIN)) {
        hooks->view_action(hooks->context, command->action);
        return true;
    }
    if (command->action == ACTION_REJOIN) return rejoin(session, error);
    return session->visit ? social_perform(session->visit, command, error)
                          : error_set(error, "%s works only on a server", ACTIONS[command->action].name);
}

static bool route(Session *session, Command command, Error *error) {
    const SessionHooks *hooks = &session->options.hooks;
    const ActionGroup group = ACTIONS[command.action].group;
    if (group == GROUP_VIEW && hooks->view_action) hooks->view_action(hooks->context, command.action);
    if (group == GROUP_VIEW || group == GROUP_NONE) return true;
    if (group == GROUP_SERVER) return run_shared(session, &command, error);
    if (session->visit && !session->options.interactive &&
        !streaming_check_link(session->visit, false, error))
        return false;
    if (session->visit && command.action == ACTION_STATUS && !streaming_catch_up(session->visit, error))
        return false;
    if (command.action != ACTION_RELEASE && command.action != ACTION_STATUS && command.action != ACTION_AIM)
        session->wait_ticks = 0;
    if (session_replay(session)) return run_in_replay(session, &command, error);
    if (group == GROUP_SESSION) return run_own(session, &command, error);
    const bool takes_over =
        group == GROUP_BOOSTERS || command.action == ACTION_HOLD || command.action == ACTION_RESTART ||
        ((command.action == ACTION_THROTTLE && command.number > 0) || command.action == ACTION_THROTTLE_UP);
    if (session->demo.flying && takes_over) set_demo(session, false, error);
    return flying_command(session, command, error);
}

bool session_run(Session *session, Command command, Error *error) {
    const bool ok = route(session, command, error);
    if (!session->options.interactive) session_attend(session);
    report_background(session);
    return ok;
}

bool session_run_line(Session *session, const char *line, Error *error) {
    Command command;
    return command_parse(line, &command, error) && session_run(session, command, error);
}

bool session_order(Session *session, Command command) {
    Error error;
    return flying_report(session_run(session, command, &error), session, &error);
}

bool session_type(Session *session, const char *line) {
    Error error;
    return flying_report(session_run_line(session, line, &error), session, &error);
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

static void begin(Session *session, const Game *game, Visit *visit) {
    *session = (Session){session->options,
                         session->recorder,
                         visit ? *visit_ticket_of(visit) : session->ticket,
                         *game,
                         visit,
                         {{1, 1}},
                         .asked_s = -INFINITY};
    if (session_replay(session)) return;
    flying_begin(session);
    if (!session->options.interactive) return;
    /* A player who comes back in mid-flight is not holding the keys that were down then, and needs a moment.
     */
    session_order(session, command_of(ACTION_RELEASE_ALL));
    session_order(session, command_of(ACTION_AIM_OFF));
    session_set_paused(session,
                       game->player->flight.tick > 0 && game->player->flight.status == FLIGHT_FLYING);
    const Career *career = game->player->career;
    if (visit && career->pad != NONE && !career_has_load(career))
        session_order(session, command_of(ACTION_DEPOT));
}

/* A player may leave a server that is away. */
static bool keep_career(Session *session, Error *error) {
    return session->visit ? streaming_confirm(session->visit, error) || session->options.interactive
                          : game_save_career(&session->game, error);
}

static bool open_game(Session *session, const GameStart *start, bool same, Game *game, Error *error) {
    if (start->visit) *game = (Game){start->visit->world, start->visit->vehicle};
    return start->visit || (same ? game_reopen_career(game, &session->game, &session->options.game, error)
                                 : game_open(game, start, &session->options.game, error));
}

bool session_start(Session *session, const GameStart *start, Error *error) {
    Game *old = &session->game, game;
    const bool same =
        start->career && old->career_path && !strcasecmp(start->career, old->player->career->name);
    if (same && !start->afresh) return true;
    if (start->replay)
        recorder_flush(&session->recorder, old->player); /* it may be the flight that is wanted */
    saver_finish(session->recorder.saver);
    if (!keep_career(session, error) || !open_game(session, start, same, &game, error)) {
        visit_close(start->visit);
        return false;
    }
    if (old->world) {
        recorder_stop(&session->recorder, old->player);
        saver_finish(session->recorder.saver);
        if (session->options.hooks.game_closing)
            session->options.hooks.game_closing(session->options.hooks.context);
        game_close(old);
        visit_close(session->visit);
    }
    begin(session, &game, start->visit);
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
    if (options->record && !check_writable(options->record, error)) {
        visit_close(start->visit);
        return NULL;
    }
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
    /* A player whose link is lost has been told so already. */
    const bool told =
        session->options.interactive && session->visit && visit_status(session->visit).link == LINK_LOST;
    bool ok = !session->visit || told || streaming_confirm(session->visit, error);
    recorder_stop(&session->recorder, session->game.player);
    saver_finish(session->recorder.saver);
    ok = ok && game_save_career(&session->game, error) && saver_confirm(session->recorder.saver, error);
    saver_destroy(session->recorder.saver);
    ok &= recorder_close(&session->recorder, ok ? error : &second);
    game_close(&session->game);
    visit_close(session->visit);
    free(session);
    return ok;
}
