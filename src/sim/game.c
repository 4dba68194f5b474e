/* Steps a game, and answers questions about it. opening.c builds it. */
#include "sim/game.h"

#include "sim/career/arrival.h"
#include "sim/scenario/result.h"

static Pose pose_now(const Game *game) {
    const Flight *flight = &game->flight;
    Pose pose = {flight_time_s(flight), flight->position, flight->velocity, flight->attitude, flight->thrust};
    if (game->career && game->career->lift_depth_m > 0)
        pose.position = vec3_add_scaled(pose.position, vec3_unit(pose.position), -game->career->lift_depth_m);
    return pose;
}

void game_cue(Game *game, Cue cue) {
    game->cues[cue]++;
    if (cue == CUE_RESET) game->previous = pose_now(game);
}

static void announce(Game *game, unsigned events) {
    static const struct {
        FlightEvent event;
        Cue cue;
    } cues[] = {{EVENT_CONTACT, CUE_CONTACT},
                {EVENT_LANDED, CUE_LANDED},
                {EVENT_CRASHED, CUE_CRASHED},
                {EVENT_LIFTOFF, CUE_LIFTOFF},
                {EVENT_PARACHUTE_TORN, CUE_PARACHUTE_TORN},
                {EVENT_WRAPPED, CUE_WRAPPED}};
    for (size_t i = 0; i < sizeof cues / sizeof *cues; i++)
        if (events & cues[i].event) game_cue(game, cues[i].cue);

    Messages *messages = &game->messages;
    if (events & EVENT_FUEL_OUT) messages_post(messages, MESSAGE_WARNING, "Out of fuel.");
    if (events & EVENT_ENGINE_TROUBLE)
        messages_post(messages, MESSAGE_WARNING, "The main engine is failing.");
    if (events & EVENT_PARACHUTE_TORN)
        messages_post(messages, MESSAGE_WARNING, "The parachute has torn off.");
    if (events & EVENT_PARACHUTE_OPENED) messages_post(messages, MESSAGE_NOTICE, "Parachute open.");
    if (events & EVENT_AUTOPILOT_DONE && game->flight.status == FLIGHT_FLYING)
        messages_post(messages, MESSAGE_NOTICE, "You have the controls. Hover is on, and the pad is ahead.");
    if (events & (EVENT_LANDED | EVENT_CRASHED)) {
        char verdict[SENTENCE_SIZE];
        landing_describe(&game->flight.touchdown, &game->physics.rules, verdict, sizeof verdict);
        messages_post(messages, events & EVENT_CRASHED ? MESSAGE_WARNING : MESSAGE_NOTICE, "%s", verdict);
    }
}

void game_react(Game *game, unsigned events) {
    announce(game, events);
    if (events & EVENT_WRAPPED) game->previous = pose_now(game);
    if (events & EVENT_LIFTOFF && game->career) telemetry_start(&game->telemetry, &game->flight);
    if (events & (EVENT_LANDED | EVENT_CRASHED)) {
        telemetry_follow(&game->telemetry, &game->physics, &game->flight, true);
        if (!game->career) result_judge(game);
    }
    if (game->career) arrival_react(game, events);
}

void game_tick(Game *game) {
    game->previous = pose_now(game);
    const unsigned events = flight_step(&game->physics, &game->flight);
    if (events) game_react(game, events);
    if (game->flight.status == FLIGHT_FLYING)
        telemetry_follow(&game->telemetry, &game->physics, &game->flight, false);
    if (game->career) arrival_tick(game);
}

GameState game_state(const Game *game) {
    if (game->flight.status == FLIGHT_CRASHED) return GAME_CRASHED;
    if (game->paused) return GAME_PAUSED;
    return game->flight.status == FLIGHT_LANDED ? GAME_LANDED : GAME_RUNNING;
}

const char *game_state_name(GameState state) {
    static const char *const names[] = {"running", "paused", "landed", "crashed"};
    return names[state];
}

bool game_is_down(const Game *game) {
    const Flight *flight = &game->flight;
    if (flight->status != FLIGHT_LANDED) return flight->status == FLIGHT_CRASHED;
    const bool lifting = flight->pilot.pulse_ticks[BOOSTER_LIFT] || flight->pilot.held[BOOSTER_LIFT] > 0;
    return flight->autopilot.task == AUTOPILOT_OFF && (flight->engine_cut_ticks || !lifting);
}

int game_pad(const Game *game) {
    return game->flight.status == FLIGHT_LANDED
               ? sites_pad_under(game->landscape.sites, game->flight.position)
               : NONE;
}

Pose game_blend_poses(const Pose *from, const Pose *to, double blend) {
    return (Pose){from->time_s + (to->time_s - from->time_s) * blend,
                  vec3_lerp(from->position, to->position, blend),
                  vec3_lerp(from->velocity, to->velocity, blend),
                  quat_slerp(from->attitude, to->attitude, blend), to->thrust};
}

Pose game_pose(const Game *game, double blend) {
    const Pose now = pose_now(game);
    return game_blend_poses(&game->previous, &now, blend);
}

Heavens game_heavens(const Game *game) {
    const Scenario *scenario = &game->scenario;
    return scenario->fixed_sun ? sun_heavens_under(geo_direction(scenario->sun), scenario_is_lunar(scenario))
                               : sun_heavens(game_date_s(game));
}

static Target nearest_crate(const Game *game) {
    Target target = {0};
    double nearest_m = INFINITY;
    for (int i = 0; game->career && i < game->career->crate_count; i++) {
        const Crate *crate = &game->career->crates[i];
        const double distance_m = vec3_distance(crate->position, game->flight.position);
        if (crate->falling || distance_m >= nearest_m) continue;
        nearest_m = distance_m;
        target = (Target){"Dropped cargo", crate->position, CRATE_REACH_M};
    }
    return target;
}

Target game_target(const Game *game) {
    Target target = nearest_crate(game);
    if (game->target != NONE) {
        const Pad *pad = &game->landscape.sites->pads[game->target];
        target = (Target){pad->name, pad->position, pad->radius_m};
    }
    if (!target.name) return target;
    target.distance_m = geo_distance_m(game->flight.position, target.position, game->physics.body.radius_m);
    target.bearing_rad = geo_bearing_rad(game->flight.position, target.position);
    return target;
}
