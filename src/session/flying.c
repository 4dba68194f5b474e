#include "session/flying.h"

#include <string.h>

#include "os/clock.h"
#include "os/interrupt.h"
#include "session/online/streaming.h"
#include "sim/founding/founding.h"
#include "sim/perform.h"
#include "sim/save/scores.h"
#include "sim/spawn.h"
#include "sim/step.h"

#define FRAME_BUDGET_S 0.03 /* of computing, after which a warp falls behind */
#define LONGEST_FLIGHT_S (2 * 86400.0)
enum { TICKS_PER_LOOK = 100 /* at the clock */ };
/* Of a wait, this much is run at once even for a player, so that scripts at the prompt see it done. */
enum { PROMPT_WAIT_TICKS = 300 * FLIGHT_TICKS_PER_S };

bool flying_report(bool ok, Session *session, const Error *error) {
    if (!ok) messages_post(&session->game.player->messages, MESSAGE_ERROR, "%s", error->message);
    return ok;
}

static void enter_score(Session *session) {
    const World *world = session->game.world;
    Result *result = &session->game.player->result;
    saver_finish(session->recorder.saver); /* the last result was a whole flight ago */
    SCOPED_JSON cJSON *scores = scores_load(&(Error){0});
    result->best_score = scores_best(scores, &world->setup.source, world->scenario.title);
    result->best_time_s = scores_best_time_s(scores, &world->setup.source);
    if (result->unaided) saver_add_score(session->recorder.saver, world, result->score, result->time_s);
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

/* The game goes on with another vehicle, which may be in another world. */
static void replace(void *context, World *world, Vehicle *vehicle) {
    Session *session = context;
    Game *game = &session->game;
    recorder_move(&session->recorder, game->player, vehicle);
    saver_finish(session->recorder.saver);
    if (session->options.hooks.game_closing)
        session->options.hooks.game_closing(session->options.hooks.context);
    world == game->world ? spawn_remove(world, game->player->id) : spawn_close_world(game->world);
    game->world = world;
    game->player = vehicle;
    if (session->visit) memcpy(session->cues, vehicle->cues, sizeof session->cues);
}

/* A new base or module. On a server, that is the server's to make. */
static bool follow_founding(Session *session, Error *error) {
    if (session->visit || !founding_is_due(session->game.player)) return true;
    World *world = founding_carry_out(session->game.player, session->options.game.terrain, error);
    if (world) replace(session, world, world->vehicles[0]);
    return world;
}

static bool carry_out(void *context, Command command, Error *error) {
    Session *session = context;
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

bool flying_command(Session *session, Command command, Error *error) {
    return session->visit ? streaming_command(session->visit, command, error)
                          : carry_out(session, command, error);
}

static void note_update(void *context, ByteSpan text) {
    Session *session = context;
    recorder_after_update(&session->recorder, (const char *)text.data, text.size);
}

void flying_begin(Session *session) {
    memcpy(session->cues, session->game.player->cues, sizeof session->cues);
    recorder_start(&session->recorder, session->game.player);
    if (session->visit)
        streaming_begin(session->visit, (VisitHooks){session, carry_out, note_update, replace},
                        session->options.interactive);
}

/* Returns false, with nothing done, while time waits for a server. */
static bool tick(Session *session) {
    if (session->visit && !streaming_may_tick(session->visit)) return false;
    Vehicle *player = session->game.player;
    const bool was_piloted = player->flight.autopilot.task != AUTOPILOT_OFF;
    Command commands[DEMO_COMMANDS];
    Error error;
    for (int i = 0, count = session->demo.flying ? demo_steer(&session->demo, player, commands) : 0;
         i < count; i++)
        flying_report(flying_command(session, commands[i], &error), session, &error);
    vehicle_tick(player);
    recorder_after_tick(&session->recorder, player);
    flying_report(follow_founding(session, &error), session, &error);
    player = session->game.player;
    if (was_piloted && player->flight.autopilot.task == AUTOPILOT_OFF)
        session->pacing.warp.wanted = fmin(session->pacing.warp.wanted, 1);
    if (memcmp(session->cues, player->cues, sizeof session->cues) != 0 || session->recorder.flight_over)
        follow_cues(session);
    if (session->options.hooks.ticked) session->options.hooks.ticked(session->options.hooks.context, player);
    if (session->visit) streaming_ticked(session->visit);
    return true;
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
        if (session->game.player->paused || is_awaited(session, session->awaited) || interrupt_came() ||
            !tick(session)) {
            session->wait_ticks = 0;
            return;
        }
    }
}

void flying_wait(Session *session, const Command *command) {
    session->awaited = command->action;
    session->wait_ticks = llround((command->given ? command->number : LONGEST_FLIGHT_S) * FLIGHT_TICKS_PER_S);
    go_on_waiting(session, session->options.interactive ? PROMPT_WAIT_TICKS : INT64_MAX);
    if (session->wait_ticks > 0)
        messages_post(&session->game.player->messages, MESSAGE_NOTICE,
                      "Time is passing. Any command or flying key stops it.");
}

void flying_advance(Session *session, double wall_s) {
    const Warp *warp = &session->pacing.warp;
    const double wanted = warp->wanted, deadline_s = clock_now_s() + FRAME_BUDGET_S;
    while (session->wait_ticks > 0 && clock_now_s() < deadline_s) go_on_waiting(session, TICKS_PER_LOOK);
    if (session->game.player->paused || session->wait_ticks > 0) return;
    /* An event that lowers the wanted warp ends the frame. */
    const int due = pacing_ticks_due(&session->pacing, session->game.player, wall_s);
    for (int done = 1; done <= due && warp->wanted == wanted && tick(session); done++) {
        if (done % TICKS_PER_LOOK == 0 && clock_now_s() > deadline_s) break;
    }
}
