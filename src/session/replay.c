#include "session/replay.h"

#include <string.h>

#include "flight/archive.h"
#include "math/scalar.h"
#include "session/language/parse.h"
#include "session/regrounding.h"
#include "sim/founding/founding.h"
#include "sim/freighter.h"
#include "sim/perform.h"
#include "sim/save/state.h"
#include "sim/shared/update.h"
#include "sim/spawn.h"
#include "sim/step.h"

static double seconds_at(int64_t tick) { return (double)tick * FLIGHT_TICK_S; }

/* As the session does. One that fails shows as a divergence. */
static Vehicle *follow_founding(World **world, const TerrainOptions *terrain) {
    Vehicle *vehicle = (*world)->vehicles[0];
    World *next = founding_is_due(vehicle) ? founding_carry_out(vehicle, terrain, &(Error){0}) : NULL;
    if (!next) return vehicle;
    spawn_close_world(*world);
    *world = next;
    return next->vehicles[0];
}

static bool fly_again(const Recording *recording, World **world, const TerrainOptions *terrain,
                      Error *error) {
    Vehicle *vehicle = (*world)->vehicles[0];
    const TimedCommand *command = recording->commands, *commands_end = command + recording->command_count;
    const Checkpoint *checkpoint = recording->checkpoints,
                     *checkpoints_end = checkpoint + recording->checkpoint_count;
    for (int64_t tick = 0;; vehicle_tick(vehicle), tick++) {
        if (checkpoint < checkpoints_end && checkpoint->tick == tick &&
            checkpoint++->hash != flight_hash(&vehicle->flight))
            return error_set(error, "the flight diverges before %.2f s", seconds_at(tick));
        if (tick > 0) vehicle = follow_founding(world, terrain);
        for (; command < commands_end && command->tick <= tick; command++) {
            if (*command->line == '{' && update_apply(vehicle, command->line, strlen(command->line), error))
                continue;
            Command parsed;
            const bool understood = command_parse(command->line, &parsed, error);
            parsed.tick = tick;
            if (!understood || !perform(*world, &parsed, error))
                return error_context(error, "the flight diverges at %.2f s, where '%s' now fails",
                                     seconds_at(tick), command->line);
            if (parsed.action == ACTION_FOUND) vehicle = follow_founding(world, terrain);
        }
        if (tick == recording->ticks) break;
    }
    return state_hash(vehicle) == recording->final_hash ||
           error_set(error, "the game diverges before its end, at %.2f s", seconds_at(recording->ticks));
}

bool replay_check(const Recording *recording, const TerrainOptions *terrain, Error *error) {
    World *world = state_load(recording->document, terrain, error);
    const bool ok = world && state_check_exact(recording->document, world->vehicles[0], error) &&
                    fly_again(recording, &world, terrain, error) && terrain_check(world->terrain, error);
    spawn_close_world(world);
    return ok;
}

/* A career's flight that ends in a rescue, or a new craft, is over before the jump to the depot. */
static void cut_recovery(Recording *recording) {
    for (int i = recording->frame_count - 1; i > 0 && recording->frames[i].status != FLIGHT_FLYING; i--) {
        if (!recording->frames[i].jump) continue;
        recording->frame_count = i;
        recording->ticks = recording->frames[i - 1].tick;
        return;
    }
}

World *replay_open(Replay *replay, const TerrainOptions *terrain, Error *error) {
    World *world = state_load(replay->recording->document, terrain, error);
    if (!world) return NULL;
    Vehicle *vehicle = replay->vehicle = world->vehicles[0];
    vehicle->paused = world->scenario.coached = world->scenario.arcade = false;
    vehicle->result = (Result){0};
    if (vehicle->separation.flown) freighter_release(vehicle); /* nothing would fly it */
    vehicle->separation.astray = (Vec3){0};
    vehicle->flight.autopilot = (Autopilot){0};
    if (vehicle->career) { /* the poses ride the lift already */
        vehicle->career->lift = LIFT_UP;
        vehicle->career->lift_depth_m = 0;
        cut_recovery(replay->recording);
    }
    if (!state_has_same_ground(replay->recording->document, vehicle))
        regrounding_fit(replay->recording, vehicle);
    replay_seek(replay, 0);
    return world;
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

Pose replay_pose(const Recording *recording, double tick) {
    const RecordedFrame *frame = frame_at(recording, tick), *next = frame + 1;
    if (next == recording->frames + recording->frame_count || next->jump || next->tick <= frame->tick)
        return frame->pose;
    Pose pose = pose_blend(&frame->pose, &next->pose,
                           fmax(0, tick - (double)frame->tick) / (double)(next->tick - frame->tick));
    if (next->status != frame->status) pose.velocity = frame->pose.velocity;
    return pose;
}

static void show_status(Vehicle *vehicle, FlightStatus status) {
    Flight *flight = &vehicle->flight;
    const FlightStatus before = flight->status;
    flight->status = status;
    if (status == before) return;
    if (status == FLIGHT_FLYING) {
        vehicle_cue(vehicle, before == FLIGHT_CRASHED ? CUE_RESET : CUE_LIFTOFF);
        return;
    }
    flight->touchdown =
        (Touchdown){status == FLIGHT_LANDED ? OUTCOME_LANDED : OUTCOME_TOO_FAST, flight_time_s(flight),
                    flight_criteria(&vehicle->physics, flight), flight->velocity};
    vehicle_cue(vehicle, before == FLIGHT_CRASHED  ? CUE_RESET
                         : status == FLIGHT_LANDED ? CUE_LANDED
                                                   : CUE_CRASHED);
}

static int present_pad(const Recording *recording, const Sites *sites, int pad) {
    if (pad != NONE && pad < recording->pad_count)
        return sites_find_pad(sites, recording->pads[pad], &(Error){0});
    return pad < sites->pad_count ? pad : NONE;
}

static void show_refit(const Recording *recording, Vehicle *vehicle, double tick) {
    int count = recording->refit_count;
    while (count && (double)recording->refits[count - 1].tick > tick) count--;
    if (count && vehicle->career) refit_show(vehicle, &recording->refits[count - 1].refit);
}

void replay_advance(Replay *replay, double seconds) {
    const Recording *recording = replay->recording;
    Vehicle *vehicle = replay->vehicle;
    const double tick = replay->tick =
        fmin(replay->tick + seconds * FLIGHT_TICKS_PER_S, (double)recording->ticks);
    const RecordedFrame *frame = frame_at(recording, tick);
    const Pose pose = replay_pose(recording, tick);

    show_refit(recording, vehicle, tick);
    Flight *flight = &vehicle->flight;
    flight->position = pose.position;
    flight->attitude = pose.attitude;
    show_status(vehicle, frame->status);
    flight->tick = llround(pose.time_s * FLIGHT_TICKS_PER_S);
    flight->velocity = pose.velocity;
    flight->thrust = pose.thrust;
    flight->parked = false;
    flight->parachute = frame->parachute;
    flight->fuel_kg = frame->fuel_kg;
    flight->cargo_kg = frame->cargo_kg;
    flight->sling = frame->sling;
    flight->sling.position = pose.load_position;
    flight->sling.attitude = pose.load_attitude;
    flight->failure = frame->failure;
    vehicle->target = present_pad(recording, vehicle->world->sites, frame->target);
    vehicle->previous = pose;
}

void replay_seek(Replay *replay, double position_s) {
    replay->tick = clamp(position_s, 0, replay_length_s(replay)) * FLIGHT_TICKS_PER_S;
    replay->vehicle->flight.status = frame_at(replay->recording, replay->tick)->status;
    replay_advance(replay, 0);
    vehicle_cue(replay->vehicle, CUE_RESET);
}
