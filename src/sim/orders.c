#include "sim/orders.h"

#include <string.h>

#include "flight/archive.h"
#include "flight/failure.h"
#include "flight/guidance/autopilot.h"
#include "flight/rock.h"
#include "flight/sling.h"
#include "sim/career/arrival.h"
#include "sim/fleet/fuel.h"
#include "sim/jobs/objective.h"
#include "sim/step.h"

enum { TARGETS_IN_TURN = 6, APPROACH_RANK = 3 };

/* The craft is as new; what the pilot's hands hold is kept. */
static void renew(Vehicle *vehicle, const Start *start) {
    Flight *flight = &vehicle->flight;
    const Start *usual = &vehicle->world->scenario.start;
    const double fuel_kg = isnan(start->fuel_kg) ? usual->fuel_kg : start->fuel_kg;
    flight->fuel_kg = vehicle->start_fuel_kg = isnan(fuel_kg) ? vehicle->physics.craft.fuel_kg : fuel_kg;
    flight->cargo_kg = isnan(start->cargo_kg) ? fmax(usual->cargo_kg, 0) : start->cargo_kg;
    flight->parachute = PARACHUTE_STOWED;
    vehicle->result = (Result){0};
    vehicle->separation = (Separation){NONE};
    vehicle->calls = (Calls){0};
    telemetry_start(&vehicle->telemetry, flight);
}

static void lay_load(Vehicle *vehicle, double heading_rad) {
    const Scenario *scenario = &vehicle->world->scenario;
    const Vec3 place = vec3_length(scenario->load_place) > 0
                           ? scenario->load_place
                           : sling_beside(&vehicle->physics, &vehicle->flight, scenario->load);
    sling_lay(&vehicle->physics, &vehicle->flight, scenario->load, place, heading_rad);
    vehicle->target = NONE; /* which marks the load */
}

void orders_begin(Vehicle *vehicle) {
    const Scenario *scenario = &vehicle->world->scenario;
    Flight *flight = &vehicle->flight;
    const Pilot hands = flight->pilot;
    *flight = flight_start(&vehicle->physics);
    renew(vehicle, &scenario->start);
    Placement placement = start_placement(&scenario->start);
    const int start = sites_find_pad(vehicle->world->sites, scenario->start_pad, &(Error){0});
    if (start != NONE && vehicle->world->sites->pads[start].kind == PAD_CAVE && scenario->short_m == 0)
        placement.direction = vehicle->world->sites->pads[start].clearing;
    if (scenario->parked)
        flight_park(&vehicle->physics, flight, placement.direction, placement.angles.heading_rad);
    else
        flight_place(&vehicle->physics, flight, &placement);
    flight->pilot.modes = scenario->modes;
    memcpy(flight->pilot.held, hands.held, sizeof hands.held);
    vehicle->paused = vehicle->aided = false;
    vehicle->mark = (Vec3){0};

    Error unnamed;
    vehicle->target = sites_find_pad(vehicle->world->sites, scenario->goal_pad, &unnamed);
    if (vehicle->target == NONE && !scenario->parked)
        vehicle->target = sites_nearest_pad(vehicle->world->sites, flight->position);
    if (scenario->load.mass_kg > 0) lay_load(vehicle, placement.angles.heading_rad);
    if (*scenario->briefing && !vehicle->cues[CUE_RESET])
        messages_post(&vehicle->messages, MESSAGE_NOTICE, "%s", scenario->briefing);
    vehicle_cue(vehicle, CUE_RESET);
}

bool orders_restart(Vehicle *vehicle, Error *error) {
    if (!vehicle->career)
        orders_begin(vehicle);
    else if (vehicle_check_rescue(vehicle, error))
        arrival_recover(vehicle);
    else
        return false;
    return true;
}

void orders_explode(Vehicle *vehicle) {
    if (vehicle->flight.status == FLIGHT_CRASHED) return;
    flight_wreck(&vehicle->physics, &vehicle->flight, OUTCOME_EXPLODED);
    vehicle->paused = false;
    vehicle_react(vehicle, EVENT_CRASHED);
}

void orders_pause(Vehicle *vehicle, bool paused) {
    const FlightStatus status = vehicle->flight.status;
    vehicle->paused =
        paused && status != FLIGHT_CRASHED && (status == FLIGHT_FLYING || !vehicle->world->scenario.arcade);
}

bool orders_place(Vehicle *vehicle, const Start *start, Error *error) {
    if (vehicle->career) return error_set(error, "place does not work in a career");
    if (start_fault(start, &vehicle->physics.craft, error)) return false;
    const Placement placement = start_placement(start);
    renew(vehicle, start);
    flight_place(&vehicle->physics, &vehicle->flight, &placement);
    vehicle->flight.pilot.modes.hover = vehicle->flight.pilot.modes.kill_drift = false;
    vehicle->aided = true;
    vehicle->paused = false;
    vehicle_cue(vehicle, CUE_RESET);
    return true;
}

/* The pad after the present target, in order of distance; NONE after the last. */
static int next_target(const Vehicle *vehicle) {
    const Sites *sites = vehicle->world->sites;
    const Vec3 here = vehicle->flight.position;
    const double limit =
        vehicle->target == NONE ? INFINITY : vec3_dot(here, sites->pads[vehicle->target].direction);
    const int underneath = vehicle_pad(vehicle);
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

/* No other name is looked up here, as a server flies these orders too and reads no file for a client. */
static bool names_coordinates(const Vehicle *vehicle, const char *place) {
    return strchr(place, ',') && sites_find_pad(vehicle->world->sites, place, &(Error){0}) == NONE;
}

static bool mark_ground(Vehicle *vehicle, const char *coordinates, Error *error) {
    LatLon place;
    if (!geo_parse(coordinates, &place, error)) return false;
    if (vehicle_waypoint(vehicle).name) return career_check_no_sortie(vehicle->career, error);
    const Vec3 direction = geo_direction(place);
    vehicle->mark =
        vec3_scale(direction, vehicle->physics.body.radius_m + ground_height_m(vehicle->ground, direction));
    vehicle->target = NONE;
    return true;
}

bool orders_target(Vehicle *vehicle, const char *pad, Error *error) {
    if (names_coordinates(vehicle, pad)) return mark_ground(vehicle, pad, error);
    if (!*pad && vehicle->target == NONE) vehicle->mark = (Vec3){0};
    const int target = *pad ? sites_find_pad(vehicle->world->sites, pad, error) : next_target(vehicle);
    if (*pad && target == NONE) return false;
    vehicle->target = target;
    if (!vehicle_target(vehicle).name) vehicle->target = vehicle->career ? vehicle_next_stop(vehicle) : NONE;
    if (!vehicle_target(vehicle).name) vehicle->target = next_target(vehicle);
    return true;
}

bool orders_turn(Vehicle *vehicle, double heading_rad, Error *error) {
    const int pad = vehicle_pad(vehicle);
    if (pad == NONE || vehicle->world->sites->pads[pad].kind == PAD_FIELD)
        return error_set(error, "only a pad can turn the craft");
    const Target target = vehicle_target(vehicle);
    if (isnan(heading_rad) && !target.name)
        return error_set(error, "there is no target to face: give a heading");
    const Vec3 centre = vehicle->world->sites->pads[pad].clearing;
    flight_park(&vehicle->physics, &vehicle->flight, centre,
                isnan(heading_rad) ? geo_bearing_rad(centre, target.position) : heading_rad);
    vehicle_cue(vehicle, CUE_RESET);
    return true;
}

/* The seed comes from the saved state alone, so a replay draws the same. The count tells restarts apart. */
static bool begin_approach(Vehicle *vehicle, Vec3 direction, Error *error) {
    const double figures[] = {vehicle->world->setup.seed, vehicle->approaches_begun, direction.x,
                              direction.y};
    const uint64_t draw = random_mix_doubles(flight_hash(&vehicle->flight), figures, COUNT_OF(figures));
    if (!autopilot_approach(&vehicle->physics, &vehicle->flight, direction, (int)(draw % INT32_MAX), error))
        return false;
    vehicle->approaches_begun = (vehicle->approaches_begun + 1) % INT32_MAX;
    return true;
}

static bool set_course(Vehicle *vehicle, AutopilotTask task, Vec3 direction, Error *error) {
    if (task == AUTOPILOT_APPROACH) return begin_approach(vehicle, direction, error);
    return (task == AUTOPILOT_TO ? autopilot_to : autopilot_cruise)(&vehicle->physics, &vehicle->flight,
                                                                    direction, error);
}

/* Makes the pad the target. A career's craft that has not yet left takes on fuel for it. */
static bool fuel_and_set_course(Vehicle *vehicle, AutopilotTask task, int pad, Vec3 direction, Error *error) {
    const int target = vehicle->target;
    const double fuel_kg = vehicle->flight.fuel_kg, start_fuel_kg = vehicle->start_fuel_kg;
    vehicle->target = pad;
    fuel_fill(vehicle);
    if (set_course(vehicle, task, direction, error)) return true;
    fuel_warn(vehicle);
    vehicle->target = target;
    vehicle->flight.fuel_kg = fuel_kg;
    vehicle->start_fuel_kg = start_fuel_kg;
    return false;
}

AutopilotTask orders_usual_task(const Vehicle *vehicle) {
    const Career *career = vehicle->career;
    return career && career_promotions(career) >= APPROACH_RANK ? AUTOPILOT_APPROACH : AUTOPILOT_CRUISE;
}

bool orders_autopilot(Vehicle *vehicle, AutopilotTask task, const char *pad, Error *error) {
    if (vehicle->flight.status == FLIGHT_CRASHED)
        return error_set(error, "the craft is wrecked: restart first");
    if (names_coordinates(vehicle, pad)) {
        const Vec3 mark = vehicle->mark;
        const int target = vehicle->target;
        if (mark_ground(vehicle, pad, error) && orders_autopilot(vehicle, task, "", error)) return true;
        vehicle->mark = mark;
        vehicle->target = target;
        return false;
    }
    if (task == AUTOPILOT_LAND) {
        if (!autopilot_land(&vehicle->physics, &vehicle->flight, error)) return false;
    } else {
        const int named = *pad ? sites_find_pad(vehicle->world->sites, pad, error) : vehicle->target;
        if (*pad && named == NONE) return false;
        const Target target = vehicle_destination(vehicle);
        if (named == NONE && !target.name) return error_set(error, "there is no target: name a pad");
        const Pad *marked = named == NONE ? NULL : &vehicle->world->sites->pads[named];
        if (task == AUTOPILOT_TO && marked && !sites_check_fit(marked, &vehicle->physics.craft, error))
            return false;
        const bool in_cave = !marked && rock_cave_at(&vehicle->physics, target.position);
        Vec3 direction = marked ? marked->clearing : in_cave ? target.position : vec3_unit(target.position);
        const bool rough =
            marked ? marked->kind == PAD_FIELD && !marked->structure_count : !vehicle_wants_load(vehicle);
        if (!marked && vehicle_waypoint(vehicle).name) {
            if (!objective_goal(vehicle, task, &direction, error)) return false;
        } else if (task == AUTOPILOT_TO && rough && !in_cave) {
            direction = autopilot_safe_ground(&vehicle->physics, direction);
        }
        if (!fuel_and_set_course(vehicle, task, named, direction, error)) return false;
    }
    vehicle->aided = true;
    return true;
}

bool orders_fail(Vehicle *vehicle, const char *name, Error *error) {
    if (vehicle->career) return error_set(error, "fail does not work in a career");
    FailureKind kind;
    return failure_find(name, &kind, error) &&
           failure_begin(&vehicle->physics, &vehicle->flight, kind, FAILURE_WARNING_S, error);
}

static bool check_sandbox(const Vehicle *vehicle, const char *order, Error *error) {
    return vehicle->world->scenario.sandbox ||
           error_set(error, "%s works only in free flight and in a sandbox", order);
}

bool orders_halt(Vehicle *vehicle, Error *error) {
    if (!check_sandbox(vehicle, "halt", error)) return false;
    flight_halt(&vehicle->flight);
    vehicle->flight.sling.velocity = (Vec3){0};
    vehicle->aided = true;
    return true;
}

bool orders_gravity(Vehicle *vehicle, double gravity_m_s2, Error *error) {
    if (!check_sandbox(vehicle, "gravity", error)) return false;
    vehicle->flight.gravity_m_s2 = gravity_m_s2;
    vehicle->aided = true;
    return true;
}
