/* A session's life: opening and changing games, and keeping their recordings, saves and scores. */
#include <stdlib.h>
#include <strings.h>

#include "os/files.h"
#include "os/memory.h"
#include "session/session_parts.h"
#include "sim/perform.h"
#include "sim/save/saves.h"
#include "sim/save/scores.h"

enum {
    IDLE_TICKS = 3 * FLIGHT_TICKS_PER_S /* on the ground, that the last flight's recording starts with */
};

const Game *session_game(const Session *session) { return session->table.game; }

void session_complain(Session *session, const Error *error) {
    messages_post(&session->table.game->messages, MESSAGE_ERROR, "%s", error->message);
}

bool session_save_career(Session *session, Error *error) {
    const Table *table = &session->table;
    return !table->career_path ||
           (terrain_check(table->game->landscape.terrain, error) &&
            saves_write(table->game, table->career_path, error)) ||
           error_context(error, "the career was not saved");
}

static void write_last_flight(Session *session) {
    if (!session->last) return;
    Error error;
    char *path = recording_last_path();
    if (!recording_write(session->last, path, &error))
        messages_post(&session->table.game->messages, MESSAGE_WARNING, "The last flight was not kept: %s",
                      error.message);
    free(path);
    recording_free(session->last);
    session->last = NULL;
}

/* A script may fly thousands, so without a window only the very last goes to the disk. */
static void end_flight(Session *session) {
    if (session->current && session->current->flew && !session->options.isolated) {
        recording_finish(session->current, session->table.game);
        recording_free(session->last);
        session->last = session->current;
        if (session->options.keeps_scores) write_last_flight(session);
    } else {
        recording_free(session->current);
    }
    session->current = NULL;
}

static void begin_flight(Session *session) {
    end_flight(session);
    session->flight_over = false;
    session->current = recording_begin(session->table.game);
}

static void enter_score(Session *session) {
    Game *game = session->table.game;
    Result *result = &game->result;
    Error error;
    if (session->options.keeps_scores && game->scenario.goal != GOAL_NONE &&
        !scores_enter(game->scenario.title, result->unaided ? result->score : 0, &result->best_score, &error))
        session_complain(session, &error);
}

static bool take_cue(Session *session, Cue cue) {
    const unsigned before = session->cues[cue];
    session->cues[cue] = session->table.game->cues[cue];
    return session->cues[cue] != before;
}

static void follow_cues(Session *session) {
    const bool debriefed = take_cue(session, CUE_DEBRIEF), traded = take_cue(session, CUE_CARGO);
    const bool landed = take_cue(session, CUE_LANDED), crashed = take_cue(session, CUE_CRASHED);
    Error error;
    if ((debriefed || traded) && !session_save_career(session, &error)) session_complain(session, &error);
    const bool judged = take_cue(session, CUE_RESULT);
    if (judged) enter_score(session);
    if (landed || crashed) session->warp.wanted = fmin(session->warp.wanted, 1);
    const Flight *flight = &session->table.game->flight;
    session->flight_over |= debriefed || judged;
    if (session->flight_over && (flight->parked || flight->status == FLIGHT_CRASHED)) begin_flight(session);
}

bool session_perform(Session *session, const Command *command, Error *error) {
    Game *game = session->table.game;
    const bool renews = command->action == ACTION_RESTART || command->action == ACTION_PLACE;
    const bool idle = !session->current->flew && session->current->ticks > IDLE_TICKS;
    if (idle || (renews && !game->career && session->current->flew)) begin_flight(session);
    if (!perform(game, command, error)) return false;
    recording_command(session->current, game, command->line);
    if (session->whole) recording_command(session->whole, game, command->line);
    follow_cues(session);
    return true;
}

void session_tick(Session *session) {
    Game *game = session->table.game;
    const bool was_piloted = game->flight.autopilot.task != AUTOPILOT_OFF;
    if (session->demo) session_steer_demo(session);
    game_tick(game);
    recording_tick(session->current, game);
    if (session->whole) recording_tick(session->whole, game);
    if (was_piloted && game->flight.autopilot.task == AUTOPILOT_OFF)
        session->warp.wanted = fmin(session->warp.wanted, 1);
    follow_cues(session);
    if (session->options.hooks.ticked) session->options.hooks.ticked(session->options.hooks.context, game);
}

/* A player who comes back in mid-flight is not holding the keys that were down then, and needs a moment. */
static void greet_player(Session *session) {
    Game *game = session->table.game;
    session_type(session, "release all");
    session_type(session, "aim off");
    session_set_paused(session, game->flight.tick > 0 && game->flight.status == FLIGHT_FLYING);
}

static void sit_down(Session *session, const Table *table) {
    *session = (Session){.options = session->options,
                         .table = *table,
                         .whole = session->whole,
                         .warp = {1, 1},
                         .asked_s = -INFINITY};
    for (Key key = 0; key < KEY_COUNT; key++) session->key_boosters[key] = NONE;
    if (table->replay) return;
    recording_free(session->whole);
    session->whole = session->options.record ? recording_begin(table->game) : NULL;
    for (Cue cue = 0; cue < CUE_COUNT; cue++) take_cue(session, cue);
    begin_flight(session);
    if (session->options.keeps_scores) greet_player(session);
}

static void put_away_recordings(Session *session) {
    if (session->table.replay) return;
    if (session->whole) recording_finish(session->whole, session->table.game);
    end_flight(session);
    write_last_flight(session);
}

bool session_start(Session *session, const SessionStart *start, Error *error) {
    const Game *game = session->table.game;
    if (game && start->career && session->table.career_path && !strcasecmp(start->career, game->setup.career))
        return true;
    if (game && !session_save_career(session, error)) return false;
    if (game && start->replay &&
        !session->table.replay) { /* it may be the flight in progress that is wanted */
        begin_flight(session);
        write_last_flight(session);
    }
    Table table;
    if (!table_open(&table, start, &session->options, error)) return false;
    if (game) {
        put_away_recordings(session);
        if (session->options.hooks.game_closing)
            session->options.hooks.game_closing(session->options.hooks.context);
        table_close(&session->table);
    }
    sit_down(session, &table);
    return true;
}

/* Better to hear of it before the flight than after. */
static bool check_writable(const char *path, Error *error) {
    if (files_exist(path)) return !files_is_folder(path) || error_set(error, "%s: is a folder", path);
    File *trial = files_make_parents(path, error) ? file_stage(path, error) : NULL;
    file_close(trial);
    return trial != NULL;
}

Session *session_open(const SessionOptions *options, const SessionStart *start, Error *error) {
    if (options->record && !check_writable(options->record, error)) return NULL;
    Session *session = NEW(Session, 1);
    session->options = *options;
    if (session_start(session, start, error)) return session;
    free(session);
    return NULL;
}

bool session_close(Session *session, Error *error) {
    Error second;
    bool ok = session_save_career(session, error);
    put_away_recordings(session);
    if (session->whole) ok &= recording_write(session->whole, session->options.record, ok ? error : &second);
    recording_free(session->whole);
    table_close(&session->table);
    free(session);
    return ok;
}
