/* Routes each command: to the game, to the window, or to the session itself. */
#include <stdlib.h>

#include "os/clock.h"
#include "session/language/status.h"
#include "session/session_parts.h"
#include "sim/save/saves.h"

#define ASK_AGAIN_S 4.0
static const char QUICK_SAVE[] = "quick";

static bool save(Session *session, const Command *command, Error *error) {
    Game *game = session->table.game;
    bool ok;
    if (game->career) {
        ok = command->given ? error_set(error, "a career is saved under its own name")
                            : session_save_career(session, error);
    } else {
        char *path = saves_path(SAVE_FLIGHT, command->given ? command->name : QUICK_SAVE, error);
        ok = path && saves_check_replaceable(path, error) && saves_write(game, path, error);
        free(path);
    }
    if (ok) messages_post(&game->messages, MESSAGE_NOTICE, "Saved.");
    return ok;
}

static bool retry(Session *session, Error *error) {
    Game *game = session->table.game;
    if (game->scenario.ground == GROUND_HILLS && game->result.success && !game->setup.elsewhere)
        return session_start(session,
                             &(SessionStart){game->setup.scenario_file,
                                             .seed = (int)(((unsigned)game->setup.seed + 1) % INT32_MAX)},
                             error);
    if (game->career && game->flight.status != FLIGHT_CRASHED) {
        if (game->career->pad != NONE) return true;
        const double asked_s = session->asked_s;
        session->asked_s = clock_now_s();
        if (session->asked_s - asked_s > ASK_AGAIN_S) {
            messages_post(&game->messages, MESSAGE_WARNING,
                          "A rescue costs credits and your cargo. Press again to call the crew.");
            return true;
        }
    }
    return session_command(session, "restart", error);
}

static bool start_demo(Session *session, Error *error) {
    const Game *game = session->table.game;
    if (!game->scenario.coached || game->career)
        return error_set(error, "only the lessons and the first hop have a demonstration");
    if (!session_command(session, "restart", error)) return false;
    session_set_demo(session, true);
    return true;
}

static void report_status(Session *session) {
    const SessionHooks *hooks = &session->options.hooks;
    if (hooks->status)
        hooks->status(hooks->context, session->table.game);
    else
        status_post(session->table.game);
}

static bool run_own(Session *session, const Command *command, Error *error) {
    switch (command->action) {
    case ACTION_RETRY: return retry(session, error);
    case ACTION_DEMO: return start_demo(session, error);
    case ACTION_SAVE: return save(session, command, error);
    case ACTION_SCENARIO: return session_start(session, &(SessionStart){.scenario = command->name}, error);
    case ACTION_CAREER: return session_start(session, &(SessionStart){.career = command->name}, error);
    case ACTION_RESUME:
        if (!command->given && session->table.career_path)
            return error_set(error, "a career cannot go back to an earlier save");
        return session_start(session, &(SessionStart){.save = command->given ? command->name : QUICK_SAVE},
                             error);
    case ACTION_STATUS: report_status(session); break;
    case ACTION_WARP:
    case ACTION_WARP_FASTER:
    case ACTION_WARP_SLOWER: session_set_warp(session, command); break;
    default: session_wait(session, command);
    }
    return terrain_check(session->table.game->landscape.terrain, error);
}

static bool run_in_replay(Session *session, const Command *command, Error *error) {
    Game *game = session->table.game;
    switch (command->action) {
    case ACTION_PAUSE: game->paused = command->given ? command->number > 0 : !game->paused; return true;
    case ACTION_RESTART:
    case ACTION_RETRY: session_replay_seek(session, 0); return true;
    case ACTION_WAIT:
        session_replay_seek(session, session_replay_position_s(session) + command->number);
        return true;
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

static bool ends_demo(const Command *command) {
    return ACTIONS[command->action].group == GROUP_BOOSTERS || command->action == ACTION_HOLD ||
           command->action == ACTION_RESTART;
}

bool session_command(Session *session, const char *line, Error *error) {
    Command command;
    if (!command_parse(line, &command, error)) return false;
    if (command.blank) return true;
    const SessionHooks *hooks = &session->options.hooks;
    const ActionGroup group = ACTIONS[command.action].group;
    if (group == GROUP_VIEW) {
        if (hooks->view_action) hooks->view_action(hooks->context, command.action);
        return true;
    }
    if (session->table.replay) return run_in_replay(session, &command, error);
    if (group == GROUP_SESSION) return run_own(session, &command, error);
    if (session->demo && ends_demo(&command)) session_set_demo(session, false);
    return session_perform(session, &command, error);
}

bool session_type(Session *session, const char *line) {
    Error error;
    const bool ok = session_command(session, line, &error);
    if (!ok) session_complain(session, &error);
    return ok;
}

void session_set_paused(Session *session, bool paused) {
    if (paused != session->table.game->paused) session_type(session, paused ? "pause on" : "pause off");
}
