#include "sim/orders.h"

#include <string.h>

#include "flight/guidance/autopilot.h"
#include "sim/career/arrival.h"

enum { TARGETS_IN_TURN = 6 };

/* The craft is as new; what the pilot's hands hold is kept. */
static void renew(Game *game, const Start *start) {
    Flight *flight = &game->flight;
    const Start *usual = &game->scenario.start;
    const double fuel_kg = isnan(start->fuel_kg) ? usual->fuel_kg : start->fuel_kg;
    flight->fuel_kg = game->start_fuel_kg = isnan(fuel_kg) ? game->physics.craft.fuel_kg : fuel_kg;
    flight->cargo_kg = isnan(start->cargo_kg) ? fmax(usual->cargo_kg, 0) : start->cargo_kg;
    flight->parachute = PARACHUTE_STOWED;
    game->result = (Result){0};
    telemetry_start(&game->telemetry, flight);
}

void orders_begin(Game *game) {
    const Scenario *scenario = &game->scenario;
    Flight *flight = &game->flight;
    const Pilot hands = flight->pilot;
    *flight = flight_start(&game->physics);
    renew(game, &scenario->start);
    const Placement placement = start_placement(&scenario->start);
    if (scenario->parked)
        flight_park(&game->physics, flight, placement.direction, placement.angles.heading_rad);
    else
        flight_place(&game->physics, flight, &placement);
    flight->pilot.modes = scenario->modes;
    memcpy(flight->pilot.held, hands.held, sizeof hands.held);
    game->paused = game->aided = false;

    Error unnamed;
    game->target = sites_find_pad(game->landscape.sites, scenario->goal_pad, &unnamed);
    if (game->target == NONE && !scenario->parked)
        game->target = sites_nearest_pad(game->landscape.sites, flight->position);
    if (*scenario->briefing && !game->cues[CUE_RESET])
        messages_post(&game->messages, MESSAGE_NOTICE, "%s", scenario->briefing);
    game_cue(game, CUE_RESET);
}

void orders_restart(Game *game) {
    if (game->career)
        arrival_recover(game);
    else
        orders_begin(game);
}

void orders_explode(Game *game) {
    if (game->flight.status == FLIGHT_CRASHED) return;
    flight_explode(&game->physics, &game->flight);
    game->paused = false;
    game_react(game, EVENT_CRASHED);
}

void orders_pause(Game *game, bool paused) {
    const FlightStatus status = game->flight.status;
    game->paused = paused && status != FLIGHT_CRASHED && (status == FLIGHT_FLYING || !game->scenario.arcade);
}

bool orders_place(Game *game, const Start *start, Error *error) {
    if (game->career) return error_set(error, "place does not work in a career");
    if (start_fault(start, &game->physics.craft, error)) return false;
    const Placement placement = start_placement(start);
    renew(game, start);
    flight_place(&game->physics, &game->flight, &placement);
    game->flight.pilot.modes.hover = game->flight.pilot.modes.kill_drift = false;
    game->aided = true;
    game->paused = false;
    game_cue(game, CUE_RESET);
    return true;
}

/* The pad after the present target, in order of distance; NONE after the last. */
static int next_target(const Game *game) {
    const Sites *sites = game->landscape.sites;
    const Vec3 here = game->flight.position;
    const double limit =
        game->target == NONE ? INFINITY : vec3_dot(here, sites->pads[game->target].direction);
    const int underneath = game_pad(game);
    int next = NONE, nearer = 0;
    for (int i = 0; i < sites->pad_count; i++) {
        const double closeness = vec3_dot(here, sites->pads[i].direction);
        if (i == underneath) continue;
        if (closeness >= limit)
            nearer++;
        else if (next == NONE || closeness > vec3_dot(here, sites->pads[next].direction))
            next = i;
    }
    return nearer < TARGETS_IN_TURN ? next : NONE;
}

bool orders_target(Game *game, const char *pad, Error *error) {
    const int target = *pad ? sites_find_pad(game->landscape.sites, pad, error) : next_target(game);
    if (*pad && target == NONE) return false;
    game->target = target;
    if (!game_target(game).name) game->target = game->career ? career_next_stop(game) : NONE;
    if (!game_target(game).name) game->target = next_target(game);
    return true;
}

bool orders_turn(Game *game, double heading_rad, Error *error) {
    const int pad = game_pad(game);
    if (pad == NONE) return error_set(error, "only a pad can turn the craft");
    const Target target = game_target(game);
    if (isnan(heading_rad) && !target.name)
        return error_set(error, "there is no target to face: give a heading");
    const Vec3 centre = game->landscape.sites->pads[pad].direction;
    flight_park(&game->physics, &game->flight, centre,
                isnan(heading_rad) ? geo_bearing_rad(centre, target.position) : heading_rad);
    game_cue(game, CUE_RESET);
    return true;
}

bool orders_autopilot(Game *game, AutopilotTask task, const char *pad, Error *error) {
    if (game->flight.status == FLIGHT_CRASHED) return error_set(error, "the craft is wrecked: restart first");
    if (task == AUTOPILOT_LAND) {
        if (!autopilot_land(&game->physics, &game->flight, error)) return false;
    } else {
        const int named = *pad ? sites_find_pad(game->landscape.sites, pad, error) : game->target;
        if (*pad && named == NONE) return false;
        const Target target = game_target(game);
        if (named == NONE && !target.name) return error_set(error, "there is no target: name a pad");
        const Vec3 direction =
            named == NONE ? vec3_unit(target.position) : game->landscape.sites->pads[named].direction;
        if (!(task == AUTOPILOT_TO ? autopilot_to : autopilot_cruise)(&game->physics, &game->flight,
                                                                      direction, error))
            return false;
        game->target = named;
    }
    game->aided = true;
    return true;
}

static bool check_sandbox(const Game *game, const char *order, Error *error) {
    return game->scenario.sandbox || error_set(error, "%s works only in free flight and in a sandbox", order);
}

bool orders_halt(Game *game, Error *error) {
    if (!check_sandbox(game, "halt", error)) return false;
    flight_halt(&game->flight);
    game->aided = true;
    return true;
}

bool orders_gravity(Game *game, double gravity_m_s2, Error *error) {
    if (!check_sandbox(game, "gravity", error)) return false;
    game->flight.gravity_m_s2 = gravity_m_s2;
    game->aided = true;
    return true;
}
