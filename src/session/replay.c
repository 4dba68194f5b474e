#include "session/replay.h"

#include "flight/fields.h"
#include "session/language/parse.h"
#include "sim/perform.h"
#include "sim/save/snapshot.h"

static double seconds(int64_t tick) { return (double)tick * FLIGHT_TICK_S; }

static bool fly_again(const Recording *recording, Game *game, Error *error) {
    const TimedCommand *command = recording->commands, *commands_end = command + recording->command_count;
    const Checkpoint *checkpoint = recording->checkpoints,
                     *checkpoints_end = checkpoint + recording->checkpoint_count;
    for (int64_t tick = 0;; game_tick(game), tick++) {
        if (checkpoint < checkpoints_end && checkpoint->tick == tick &&
            checkpoint++->hash != flight_hash(&game->flight))
            return error_set(error, "the flight diverges before %.2f s", seconds(tick));
        for (; command < commands_end && command->tick <= tick; command++) {
            Command parsed;
            if (!command_parse(command->line, &parsed, error) ||
                (!parsed.blank && !perform(game, &parsed, error)))
                return error_context(error, "the flight diverges at %.2f s, where '%s' now fails",
                                     seconds(tick), command->line);
        }
        if (tick == recording->ticks) break;
    }
    return snapshot_hash(game) == recording->final_hash ||
           error_set(error, "the game diverges before its end, at %.2f s", seconds(recording->ticks));
}

bool replay_check(const Recording *recording, const TerrainOptions *terrain, Error *error) {
    Game *game = snapshot_load(recording->document, terrain, error);
    const bool ok = game && snapshot_check_exact(recording->document, game, error) &&
                    fly_again(recording, game, error) && terrain_check(game->landscape.terrain, error);
    game_close(game);
    return ok;
}

Game *replay_open(const Recording *recording, const TerrainOptions *terrain, Error *error) {
    Game *game = snapshot_load(recording->document, terrain, error);
    if (!game) return NULL;
    game->paused = game->scenario.coached = game->scenario.arcade = false;
    game->result = (Result){0};
    game->flight.autopilot = (Autopilot){0};
    if (game->career) { /* the poses ride the lift already */
        game->career->lift = LIFT_UP;
        game->career->lift_depth_m = 0;
    }
    replay_seek(recording, 0, game);
    return game;
}

/* The last frame at or before the tick. */
static const RecordedFrame *frame_at(const Recording *recording, double tick) {
    int low = 0, high = recording->frame_count - 1;
    while (low < high) {
        const int middle = (low + high + 1) / 2;
        if ((double)recording->frames[middle].tick <= tick)
            low = middle;
        else
            high = middle - 1;
    }
    return &recording->frames[low];
}

static void show_status(Game *game, FlightStatus status) {
    Flight *flight = &game->flight;
    const FlightStatus before = flight->status;
    flight->status = status;
    if (status == before) return;
    if (status == FLIGHT_FLYING) {
        game_cue(game, before == FLIGHT_CRASHED ? CUE_RESET : CUE_LIFTOFF);
        return;
    }
    flight->touchdown =
        (Touchdown){status == FLIGHT_LANDED ? OUTCOME_LANDED : OUTCOME_TOO_FAST, flight_time_s(flight),
                    flight_criteria(&game->physics, flight), flight->velocity};
    game_cue(game, before == FLIGHT_CRASHED ? CUE_RESET : status == FLIGHT_LANDED ? CUE_LANDED : CUE_CRASHED);
}

void replay_pose(const Recording *recording, double tick, Game *game) {
    const RecordedFrame *frame = frame_at(recording, tick), *next = frame + 1;
    const bool between =
        next < recording->frames + recording->frame_count && !next->jump && next->tick > frame->tick;
    Pose pose = frame->pose;
    if (between)
        pose = game_blend_poses(&pose, &next->pose,
                                fmax(0, tick - (double)frame->tick) / (double)(next->tick - frame->tick));
    if (between && next->status != frame->status) pose.velocity = frame->pose.velocity;

    Flight *flight = &game->flight;
    flight->position = pose.position;
    flight->attitude = pose.attitude;
    show_status(game, frame->status);
    flight->tick = llround(pose.time_s * FLIGHT_TICKS_PER_S);
    flight->velocity = pose.velocity;
    flight->thrust = pose.thrust;
    flight->parked = false;
    flight->parachute = frame->parachute;
    flight->fuel_kg = frame->fuel_kg;
    flight->cargo_kg = frame->cargo_kg;
    game->target = frame->target < game->landscape.sites->pad_count ? frame->target : NONE;
    game->previous = pose;
}

void replay_seek(const Recording *recording, double tick, Game *game) {
    game->flight.status = frame_at(recording, tick)->status;
    replay_pose(recording, tick, game);
    game_cue(game, CUE_RESET);
}
