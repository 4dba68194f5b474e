/* Decides how many ticks to run. Nothing here changes what a tick does. */
#include <string.h>

#include "flight/readout.h"
#include "math/scalar.h"
#include "os/clock.h"
#include "os/memory.h"
#include "session/replay.h"
#include "session/session_parts.h"
#include "sim/scenario/coach.h"

#define LONGEST_FRAME_S 0.25 /* after a longer stall, the game does not try to catch up */
#define FRAME_BUDGET_S 0.03  /* of computing, after which a warp falls behind */
#define LONGEST_FLIGHT_S (2 * 86400.0)
enum { TICKS_PER_LOOK = 100 /* at the clock */, DEMO_REACTION_TICKS = 15 };

Warp session_warp(const Session *session) { return session->warp; }

void session_set_warp(Session *session, const Command *command) {
    static const double steps[] = {WARP_MIN, 0.25, 0.5, 1, 2, 5, 10, 30, 100, 300, WARP_MAX};
    double *wanted = &session->warp.wanted;
    int step = 0;
    if (command->action == ACTION_WARP_FASTER) {
        while (step + 1 < COUNT_OF(steps) && steps[step] <= *wanted) step++;
    } else {
        while (step + 1 < COUNT_OF(steps) && steps[step + 1] < *wanted) step++;
    }
    *wanted = command->action == ACTION_WARP ? command->number : steps[step];
}

void session_advance(Session *session, double wall_s) {
    const Game *game = session->table.game;
    Warp *warp = &session->warp;
    wall_s = clamp(wall_s, 0, LONGEST_FRAME_S);
    warp->actual = warp->wanted;
    if (game->paused) return;
    if (session->table.replay) {
        session->replay_tick = fmin(session->replay_tick + wall_s * warp->wanted * FLIGHT_TICKS_PER_S,
                                    (double)session->table.replay->ticks);
        replay_pose(session->table.replay, session->replay_tick, session->table.game);
        return;
    }
    /* The safe warp leaves more than a frame's notice. An event that lowers the wanted one ends the frame. */
    const double wanted = warp->wanted, deadline_s = clock_now_s() + FRAME_BUDGET_S;
    if (wanted > 1) warp->actual = fmin(wanted, readout_safe_warp(&game->physics, &game->flight));
    session->owed_ticks += wall_s * warp->actual * FLIGHT_TICKS_PER_S;
    const int due = (int)session->owed_ticks;
    session->owed_ticks -= due;
    for (int tick = 1; tick <= due && warp->wanted == wanted; tick++) {
        session_tick(session);
        if (tick % TICKS_PER_LOOK == 0 && clock_now_s() > deadline_s) break;
    }
}

Pose session_pose(const Session *session) {
    return game_pose(session->table.game, session->table.replay ? 0 : session->owed_ticks);
}

static bool is_awaited(const Session *session, ActionId action) {
    const Game *game = session->table.game;
    if (action == ACTION_WAIT_FOR_AUTOPILOT)
        return game->flight.autopilot.task == AUTOPILOT_OFF || game->flight.status == FLIGHT_CRASHED;
    return action == ACTION_WAIT_UNTIL_DOWN && game_is_down(game) && !session->demo;
}

void session_wait(Session *session, const Command *command) {
    if (session->table.game->paused) return;
    const int64_t ticks = llround((command->given ? command->number : LONGEST_FLIGHT_S) * FLIGHT_TICKS_PER_S);
    for (int64_t i = 0; i < ticks && !is_awaited(session, command->action); i++) session_tick(session);
}

bool session_is_demo(const Session *session) { return session->demo; }

static void steer(Session *session, const char *line) {
    Command command;
    Error error;
    if (!command_parse(line, &command, &error) || !session_perform(session, &command, &error))
        session_complain(session, &error);
}

void session_set_demo(Session *session, bool demo) {
    session->demo = demo;
    session->demo_line = NULL;
    session->table.game->aided = true;
    steer(session, "release all");
}

/* The demonstration does what the coach says, and nothing else. */
void session_steer_demo(Session *session) {
    const Game *game = session->table.game;
    if (game->result.over) session_set_demo(session, false);
    if (!session->demo || game->flight.tick % DEMO_REACTION_TICKS) return;
    const Hint hint = coach_hint(game);
    if (hint.line == session->demo_line && hint.line && !strncmp(hint.line, "hold", strlen("hold"))) return;
    if (session->demo_line) steer(session, "release all");
    if (hint.line) steer(session, hint.line);
    session->demo_line = hint.line;
}

bool session_is_replay(const Session *session) { return session->table.replay; }

double session_replay_position_s(const Session *session) { return session->replay_tick * FLIGHT_TICK_S; }

double session_replay_length_s(const Session *session) {
    return session->table.replay ? (double)session->table.replay->ticks * FLIGHT_TICK_S : 0;
}

void session_replay_seek(Session *session, double position_s) {
    if (!session->table.replay) return;
    session->replay_tick = clamp(position_s, 0, session_replay_length_s(session)) * FLIGHT_TICKS_PER_S;
    replay_seek(session->table.replay, session->replay_tick, session->table.game);
}
