#include "session/language/status.h"

#include <inttypes.h>

#include "base/json.h"
#include "flight/failure.h"
#include "flight/guidance/autopilot.h"
#include "flight/readout.h"
#include "flight/sling.h"
#include "sim/career/fleet.h"
#include "sim/career/jobs.h"
#include "sim/fleet/fuel.h"
#include "sim/jobs/objective.h"
#include "sim/save/state.h"
#include "sim/story/story.h"

static void add_name(cJSON *status, const char *field, const char *name) {
    if (name)
        cJSON_AddStringToObject(status, field, name);
    else
        cJSON_AddNullToObject(status, field);
}

static void add_motion(cJSON *status, const Readout *readout) {
    const double *criteria = readout->criteria.values;
    json_add_rounded(status, "lat", readout->place.lat_deg, 9);
    json_add_rounded(status, "lon", readout->place.lon_deg, 9);
    json_add_rounded(status, "alt_m", readout->altitude_m, 4);
    json_add_rounded(status, "agl_m", criteria[CRITERION_ALTITUDE], 4);
    if (isinf(readout->ceiling_m))
        cJSON_AddNullToObject(status, "ceiling_m");
    else
        json_add_rounded(status, "ceiling_m", readout->ceiling_m, 3);
    json_add_rounded(status, "v_north", readout->velocity.y, 5);
    json_add_rounded(status, "v_east", readout->velocity.x, 5);
    json_add_rounded(status, "v_up", readout->velocity.z, 5);
    json_add_rounded(status, "heading", fmod(round(degrees(readout->angles.heading_rad) * 1e4) / 1e4, 360),
                     4);
    json_add_rounded(status, "pitch", degrees(readout->angles.pitch_rad), 4);
    json_add_rounded(status, "roll", degrees(readout->angles.roll_rad), 4);
    json_add_rounded(status, "tilt_deg", degrees(criteria[CRITERION_TILT]), 4);
    json_add_rounded(status, "slope_deg", degrees(criteria[CRITERION_SLOPE]), 4);
    cJSON *failing = cJSON_AddArrayToObject(status, "failing");
    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++)
        if (readout->failing & 1u << criterion)
            cJSON_AddItemToArray(failing, cJSON_CreateString(criterion_name(criterion)));
}

static void add_touchdown(cJSON *status, const Vehicle *vehicle) {
    const Touchdown *touchdown = &vehicle->flight.touchdown;
    if (touchdown->outcome == OUTCOME_NONE) return;
    char verdict[SENTENCE_SIZE];
    landing_describe(touchdown, &vehicle->physics.rules, verdict, sizeof verdict);
    json_add_rounded(status, "impact_t", touchdown->time_s, 4);
    json_add_rounded(status, "impact_descent", touchdown->criteria.values[CRITERION_DESCENT], 5);
    cJSON_AddStringToObject(status, "verdict", verdict);
    if (vehicle->result.success) cJSON_AddNumberToObject(status, "score", vehicle->result.score);
}

static void add_load(cJSON *status, const Vehicle *vehicle) {
    const Physics *physics = &vehicle->physics;
    const Flight *flight = &vehicle->flight;
    const Sling *sling = &flight->sling;
    if (sling->state == SLING_EMPTY) return;
    const LocalFrame frame = geo_frame(sling->position);
    const Vec3 velocity = geo_to_local(&frame, sling->velocity);
    const LatLon place = geo_lat_lon(sling->position);
    const bool hooked = sling->state == SLING_HOOKED;
    cJSON *load = cJSON_AddObjectToObject(status, "load");
    cJSON_AddStringToObject(load, "kind", sling_kind_name(sling->load.kind));
    json_add_rounded(load, "kg", sling->load.mass_kg, 3);
    cJSON_AddBoolToObject(load, "hooked", hooked);
    cJSON_AddBoolToObject(load, "resting", sling_rests(flight));
    json_add_rounded(load, "lat", place.lat_deg, 9);
    json_add_rounded(load, "lon", place.lon_deg, 9);
    json_add_rounded(load, "agl_m", sling_height_m(physics, flight), 4);
    json_add_rounded(load, "v_north", velocity.y, 5);
    json_add_rounded(load, "v_east", velocity.x, 5);
    json_add_rounded(load, "v_up", velocity.z, 5);
    json_add_rounded(load, "damage", sling->damage, 4);
    if (!hooked) {
        json_add_rounded(load, "hook_gap_m", sling_hook_gap_m(physics, flight), 3);
        cJSON_AddBoolToObject(load, "in_reach", sling_can_hook(physics, flight, &(Error){0}));
        return;
    }
    json_add_rounded(load, "swing_deg", degrees(sling_swing_rad(physics, flight)), 4);
    json_add_rounded(load, "slack_m", sling_slack_m(physics, flight), 3);
    json_add_rounded(load, "tension_n", sling->tension_n, 1);
}

static void add_failure(cJSON *status, const Failure *failure) {
    if (failure->kind == FAILURE_NONE) return;
    cJSON_AddStringToObject(status, "failure", failure_name(failure->kind));
    json_add_rounded(status, "failure_in_s", failure->warning_ticks * FLIGHT_TICK_S, 2);
}

static void add_fleet(cJSON *status, const Vehicle *vehicle) {
    const Career *career = vehicle->career;
    const FleetCraft *flown = &career->fleet.craft[career->fleet.flown];
    cJSON *fleet = cJSON_AddArrayToObject(status, "fleet");
    for (int i = 0; i < career->economy->craft_count; i++)
        if (fleet_has(career, i))
            cJSON_AddItemToArray(fleet, cJSON_CreateString(career->economy->craft[i].name));
    cJSON_AddStringToObject(status, "paint", career->economy->paints[flown->paint].name);
    json_add_rounded(status, "wear", flown->wear, 2);
    json_add_rounded(status, "tank_kg", vehicle->physics.craft.fuel_kg, 3);
    json_add_rounded(status, "range_m", fuel_facts(vehicle).range_m, 0);
}

static void add_objective(cJSON *sortie, const Vehicle *vehicle) {
    const Target target = vehicle_waypoint(vehicle);
    const BeaconSignal beacon = objective_beacon(vehicle);
    if (target.name) {
        const LatLon place = geo_lat_lon(target.position);
        json_add_rounded(sortie, "lat", place.lat_deg, 9);
        json_add_rounded(sortie, "lon", place.lon_deg, 9);
        json_add_rounded(sortie, "alt_m", physics_altitude_m(&vehicle->physics, target.position), 2);
    }
    if (!beacon.bars) return;
    json_add_rounded(sortie, "beacon_bearing", degrees(beacon.bearing_rad), 0);
    cJSON_AddNumberToObject(sortie, "beacon_bars", beacon.bars);
}

static void add_sortie(cJSON *status, const Vehicle *vehicle) {
    const Work *work = &vehicle->career->work;
    const Lot *lot = career_sortie(vehicle->career);
    if (*work->failed) cJSON_AddStringToObject(status, "sortie_failed", work->failed);
    if (!lot) {
        cJSON_AddNullToObject(status, "sortie");
        return;
    }
    char next[SENTENCE_SIZE];
    objective_describe(vehicle, next, sizeof next);
    cJSON *sortie = cJSON_AddObjectToObject(status, "sortie");
    cJSON_AddStringToObject(sortie, "kind", JOB_KIND_NAMES[lot->job.kind]);
    cJSON_AddStringToObject(sortie, "stage", STAGE_NAMES[work->progress.stage]);
    cJSON_AddStringToObject(sortie, "next", next);
    cJSON_AddStringToObject(sortie, "to", vehicle->world->sites->pads[lot->destination].name);
    json_add_rounded(sortie, "radius_m", lot->job.radius_m, 2);
    if (lot->allowed_s > 0) json_add_rounded(sortie, "left_s", lot->due_s - vehicle_time_s(vehicle), 2);
    if (lot->job.gate_count) {
        cJSON_AddNumberToObject(sortie, "gates", lot->job.gate_count);
        cJSON_AddNumberToObject(sortie, "gates_passed", work->progress.gate - work->progress.gates_missed);
        cJSON_AddNumberToObject(sortie, "gates_missed", work->progress.gates_missed);
    }
    add_objective(sortie, vehicle);
}

static void add_story(cJSON *status, const Vehicle *vehicle) {
    const Career *career = vehicle->career;
    const FixedJob *next = story_next(career), *ride = career_check_ride(career);
    add_name(status, "check_ride", ride ? ride->order.title : NULL);
    cJSON_AddBoolToObject(status, "charter", career_has_charter(career));
    if (!next) {
        cJSON_AddNullToObject(status, "contract");
        return;
    }
    cJSON *contract = cJSON_AddObjectToObject(status, "contract");
    cJSON_AddStringToObject(contract, "title", next->order.title);
    cJSON_AddStringToObject(contract, "from", vehicle->world->sites->pads[next->order.from].name);
    cJSON_AddStringToObject(contract, "rank", career->economy->ranks[next->rank].name);
    cJSON_AddStringToObject(contract, "stage",
                            story_is_aboard(career, next) ? "aboard"
                            : story_is_open(career, next) ? next->founding ? "founding" : "open"
                                                          : "waiting");
}

static void add_career(cJSON *status, const Vehicle *vehicle) {
    const Career *career = vehicle->career;
    cJSON_AddStringToObject(status, "rank", career_rank(career)->name);
    json_add_rounded(status, "hauled_kg", career->hauled_kg, 3);
    json_add_rounded(status, "cargo_kg", career_cargo_kg(career), 3);
    json_add_rounded(status, "credits", career->credits, 0);
    json_add_rounded(status, "capacity_kg", career_capacity_kg(career), 3);
    add_sortie(status, vehicle);
    add_story(status, vehicle);
    cJSON *jobs = cJSON_AddArrayToObject(status, "jobs");
    for (int i = 0; career->pad != NONE && i < career->offer_count; i++) {
        const Lot *offer = &career->offers[i];
        const JobFacts facts = jobs_facts(vehicle, offer);
        cJSON *job = cJSON_CreateObject();
        cJSON_AddStringToObject(job, "kind", JOB_KIND_NAMES[offer->job.kind]);
        if (*offer->job.title) cJSON_AddStringToObject(job, "title", offer->job.title);
        cJSON_AddStringToObject(job, "to", vehicle->world->sites->pads[offer->destination].name);
        json_add_rounded(job, "kg", offer->kg, 3);
        json_add_rounded(job, "distance_m", facts.distance_m, 0);
        json_add_rounded(job, "pay", facts.pay, 0);
        json_add_rounded(job, "counts_kg", facts.hauled_kg, 0);
        if (offer->allowed_s > 0) json_add_rounded(job, "allowed_s", offer->allowed_s, 0);
        cJSON_AddItemToArray(jobs, job);
    }
}

cJSON *status_json(const Vehicle *vehicle) {
    const Readout readout = readout_take(&vehicle->physics, &vehicle->flight);
    const int pad = vehicle_pad(vehicle);
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, state_hash(vehicle));
    cJSON *status = cJSON_CreateObject();
    json_add_rounded(status, "t", flight_time_s(&vehicle->flight), 2);
    cJSON_AddStringToObject(status, "state", vehicle_state_name(vehicle_state(vehicle)));
    cJSON_AddStringToObject(status, "craft", vehicle->physics.craft.name);
    add_motion(status, &readout);
    json_add_rounded(status, "throttle", 100 * vehicle->flight.pilot.throttle, 2);
    json_add_rounded(status, "fuel_kg", vehicle->flight.fuel_kg, 4);
    json_add_rounded(status, "mass_kg", readout.mass_kg, 4);
    add_name(status, "pad", pad == NONE ? NULL : vehicle->world->sites->pads[pad].name);
    add_name(status, "target", vehicle_target(vehicle).name);
    cJSON_AddStringToObject(status, "autopilot", autopilot_activity(&vehicle->flight));
    add_load(status, vehicle);
    add_failure(status, &vehicle->flight.failure);
    add_touchdown(status, vehicle);
    if (vehicle->career) add_fleet(status, vehicle);
    if (vehicle->career) add_career(status, vehicle);
    cJSON_AddStringToObject(status, "hash", hash);
    return status;
}

void status_post(Vehicle *vehicle) {
    const Readout readout = readout_take(&vehicle->physics, &vehicle->flight);
    messages_post(&vehicle->messages, MESSAGE_REPLY,
                  "%s at %.4f,%.4f, %.1f m up, %.1f m/s across, %+.1f m/s up, %.0f kg of fuel",
                  vehicle_state_name(vehicle_state(vehicle)), readout.place.lat_deg, readout.place.lon_deg,
                  readout.criteria.values[CRITERION_ALTITUDE], readout.criteria.values[CRITERION_DRIFT],
                  readout.velocity.z, vehicle->flight.fuel_kg);
    char next[SENTENCE_SIZE];
    objective_describe(vehicle, next, sizeof next);
    if (*next) messages_post(&vehicle->messages, MESSAGE_REPLY, "%s.", next);
    if (!vehicle->career) return;
    story_point(vehicle, next, sizeof next);
    if (*next) messages_post(&vehicle->messages, MESSAGE_REPLY, "%s", next);
}
