#include "sim/vehicle.h"

#include "flight/sling.h"
#include "sim/caves/way.h"
#include "sim/jobs/waypoint.h"

Pose vehicle_pose_now(const Vehicle *vehicle) {
    const Flight *flight = &vehicle->flight;
    Pose pose = {flight_time_s(flight), flight->position,       flight->velocity,      flight->attitude,
                 flight->thrust,        flight->sling.position, flight->sling.attitude};
    if (flight_has_failed(flight, FAILURE_THRUSTER) && pose.thrust.main > 0) /* its flame */
        pose.thrust.side = fmin(pose.thrust.side + 0.4, 1);
    if (vehicle->career && vehicle->career->lift_depth_m > 0)
        pose.position =
            vec3_add_scaled(pose.position, vec3_unit(pose.position), -vehicle->career->lift_depth_m);
    return pose;
}

void vehicle_cue(Vehicle *vehicle, Cue cue) {
    vehicle->cues[cue]++;
    if (cue == CUE_RESET) vehicle->previous = vehicle_pose_now(vehicle);
}

bool vehicle_take_cue(const Vehicle *vehicle, unsigned seen[CUE_COUNT], Cue cue) {
    const unsigned before = seen[cue];
    seen[cue] = vehicle->cues[cue];
    return seen[cue] != before;
}

#define MARK_RADIUS_M 50.0

VehicleState vehicle_state(const Vehicle *vehicle) {
    if (vehicle->flight.status == FLIGHT_CRASHED) return VEHICLE_CRASHED;
    if (vehicle->paused) return VEHICLE_PAUSED;
    return vehicle->flight.status == FLIGHT_LANDED ? VEHICLE_LANDED : VEHICLE_RUNNING;
}

const char *vehicle_state_name(VehicleState state) {
    static const char *const names[] = {"running", "paused", "landed", "crashed"};
    return names[state];
}

bool vehicle_is_down(const Vehicle *vehicle) {
    const Flight *flight = &vehicle->flight;
    if (flight->status != FLIGHT_LANDED) return flight->status == FLIGHT_CRASHED;
    const bool lifting = flight->pilot.pulse_ticks[BOOSTER_LIFT] || flight->pilot.held[BOOSTER_LIFT] > 0 ||
                         flight->pilot.throttle > 0;
    return flight->autopilot.task == AUTOPILOT_OFF && (flight->engine_cut_ticks || !lifting);
}

bool vehicle_check_rescue(const Vehicle *vehicle, Error *error) {
    const double rescue_s = 60;
    return vehicle->flight.status != FLIGHT_FLYING ||
           !flight_comes_down_within(&vehicle->physics, &vehicle->flight, rescue_s) ||
           error_set(error, "too late for a rescue: the craft will be down within %.0f s, so fly it",
                     rescue_s);
}

int vehicle_pad(const Vehicle *vehicle) {
    return vehicle->flight.status == FLIGHT_LANDED
               ? sites_pad_under(vehicle->world->sites, vehicle->flight.position)
               : NONE;
}

Pose pose_blend(const Pose *from, const Pose *to, double blend) {
    Pose pose = {from->time_s + (to->time_s - from->time_s) * blend,
                 vec3_lerp(from->position, to->position, blend),
                 vec3_lerp(from->velocity, to->velocity, blend),
                 quat_slerp(from->attitude, to->attitude, blend),
                 to->thrust,
                 to->load_position,
                 to->load_attitude};
    if (vec3_length(from->load_position) == 0 || vec3_length(to->load_position) == 0) return pose;
    pose.load_position = vec3_lerp(from->load_position, to->load_position, blend);
    pose.load_attitude = quat_slerp(from->load_attitude, to->load_attitude, blend);
    return pose;
}

Pose vehicle_pose(const Vehicle *vehicle, double blend) {
    const Pose now = vehicle_pose_now(vehicle);
    return pose_blend(&vehicle->previous, &now, blend);
}

Ephemeris vehicle_ephemeris(const Vehicle *vehicle) {
    const Scenario *scenario = &vehicle->world->scenario;
    return scenario->fixed_sun
               ? sun_ephemeris_under(geo_direction(scenario->sun), scenario_is_lunar(scenario))
               : sun_ephemeris(vehicle_date_s(vehicle));
}

static Target nearest_crate(const Vehicle *vehicle) {
    Target target = {0};
    double nearest_m = INFINITY;
    for (int i = 0; vehicle->career && i < vehicle->career->crate_count; i++) {
        const Crate *crate = &vehicle->career->crates[i];
        const double distance_m = vec3_distance(crate->position, vehicle->flight.position);
        if (crate->falling || distance_m >= nearest_m) continue;
        nearest_m = distance_m;
        target = (Target){"Dropped cargo", crate->position, CRATE_REACH_M};
    }
    return target;
}

static Target as_seen(const Vehicle *vehicle, Target target) {
    if (!target.name) return target;
    target.distance_m =
        geo_distance_m(vehicle->flight.position, target.position, vehicle->physics.body.radius_m);
    target.bearing_rad = geo_bearing_rad(vehicle->flight.position, target.position);
    return target;
}

Target vehicle_waypoint(const Vehicle *vehicle) {
    return waypoint_of(vehicle->career, &vehicle->flight.sling);
}

bool vehicle_wants_load(const Vehicle *vehicle) {
    const Flight *flight = &vehicle->flight;
    if (vehicle->physics.craft.cable_m == 0 || flight->sling.state != SLING_LOOSE ||
        flight->sling.damage == 1)
        return false;
    if (vehicle->career) return vehicle_waypoint(vehicle).kind == TARGET_SLUNG;
    const Pad *pad = vehicle->target == NONE ? NULL : &vehicle->world->sites->pads[vehicle->target];
    return !pad || sling_distance_m(&vehicle->physics, flight, pad->direction) > pad->radius_m;
}

Target vehicle_load_target(const Vehicle *vehicle) {
    const Sling *sling = &vehicle->flight.sling;
    const Vec3 base = vec3_add_scaled(sling->position, vec3_unit(sling->position), -sling->load.size_m.z / 2);
    return as_seen(vehicle, (Target){"The load", base, SLING_HOOK_REACH_M});
}

Target vehicle_destination(const Vehicle *vehicle) {
    if (vehicle->target == NONE && vehicle_waypoint(vehicle).name)
        return as_seen(vehicle, vehicle_waypoint(vehicle));
    if (vehicle->target == NONE && vec3_length(vehicle->mark) > 0)
        return as_seen(vehicle, (Target){"Your mark", vehicle->mark, MARK_RADIUS_M});
    if (vehicle->target == NONE)
        return vehicle_wants_load(vehicle) ? vehicle_load_target(vehicle)
                                           : as_seen(vehicle, nearest_crate(vehicle));
    const Pad *pad = &vehicle->world->sites->pads[vehicle->target];
    return as_seen(vehicle, (Target){pad->name, pad->position, pad->radius_m});
}

Target vehicle_target(const Vehicle *vehicle) {
    const Target target = vehicle_destination(vehicle);
    return target.name ? way_lead(&vehicle->physics, vehicle->flight.position, target) : target;
}

/* The less, the sooner. */
static double turn_of(const Vehicle *vehicle, const Lot *job, Vec3 place) {
    return geo_arc_rad(vehicle->flight.position, place) - (job->allowed_s > 0 ? 2 * PI : 0);
}

int vehicle_next_stop(const Vehicle *vehicle) {
    const Career *career = vehicle->career;
    const Pad *pads = vehicle->world->sites->pads;
    const Lot *sortie = career_sortie(career);
    const Target field = vehicle_waypoint(vehicle);
    int stop = sortie && !field.name ? sortie->destination : NONE;
    double soonest =
        sortie ? turn_of(vehicle, sortie, field.name ? field.position : pads[stop].direction) : INFINITY;
    if (vehicle->flight.sling.state == SLING_HOOKED && sortie) return stop;
    for (const Lot *lot = career->hold; lot < career->hold + career->hold_count; lot++) {
        if (lot->kind != LOT_CONTRACT) continue;
        const double turn = turn_of(vehicle, lot, pads[lot->destination].direction);
        if (turn < soonest) {
            soonest = turn;
            stop = lot->destination;
        }
    }
    return stop;
}
