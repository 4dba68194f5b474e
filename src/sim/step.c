#include "sim/step.h"

#include "flight/failure.h"
#include "flight/rock.h"
#include "math/scalar.h"
#include "sim/calls.h"
#include "sim/career/arrival.h"
#include "sim/crane/winch.h"
#include "sim/landmarks/surroundings.h"
#include "sim/scenario/result.h"
#include "sim/separation.h"

#define MARK_REACHED_M 2000.0 /* the autopilot may have to look this far for safe ground */
#define NEAR_PAD_RADII 3.0 /* a landing farther off was not meant for the pad, and is judged on its touch */

static void announce_hand_over(Vehicle *vehicle) {
    const Flight *flight = &vehicle->flight;
    const char *place = vehicle->target == NONE ? "marker" : "pad";
    if (rock_cave_at(&vehicle->physics, vehicle_destination(vehicle).position)) {
        messages_post(&vehicle->messages, MESSAGE_NOTICE,
                      "You have the controls. Hover is on, and the pit is straight below.");
        return;
    }
    if (flight->handed_over == AUTOPILOT_CRUISE) {
        messages_post(&vehicle->messages, MESSAGE_NOTICE,
                      "You have the controls. Hover is on, and the %s is ahead.", place);
        return;
    }
    const Target target = vehicle_target(vehicle);
    const bool right =
        vec3_dot(vec3_sub(target.position, flight->position), quat_right(flight->attitude)) > 0;
    messages_post(&vehicle->messages, MESSAGE_NOTICE,
                  "You have the controls, and the engine is off. The %s is %.1f km out, to the %s.", place,
                  target.distance_m / 1000, right ? "right" : "left");
}

/* Adds to the touchdown what only the world knows. */
static void measure_landing(Vehicle *vehicle) {
    const Sites *sites = vehicle->world->sites;
    Flight *flight = &vehicle->flight;
    const int nearest = sites_nearest_pad(sites, flight->position);
    if (nearest == NONE) return;
    const Pad *pad = &sites->pads[nearest];
    const double offset_m = geo_distance_m(flight->position, pad->direction, vehicle->physics.body.radius_m);
    if (pad->kind == PAD_FIELD || offset_m > NEAR_PAD_RADII * pad->radius_m) return;
    flight->touchdown.offset_m = offset_m;
    flight->touchdown.pad_radius_m = pad->radius_m;
}

/* A hand-over counts until the craft has reached a pad. */
static void end_hand_over(Vehicle *vehicle) {
    if (vehicle->flight.handed_over == AUTOPILOT_APPROACH)
        vehicle->approaches_landed = min_int(vehicle->approaches_landed + 1, INT32_MAX - 1);
    vehicle->flight.handed_over = AUTOPILOT_OFF;
}

static void announce(Vehicle *vehicle, unsigned events) {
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
        if (events & cues[i].event) vehicle_cue(vehicle, cues[i].cue);

    Messages *messages = &vehicle->messages;
    if (events & EVENT_FUEL_OUT) messages_post(messages, MESSAGE_WARNING, "Out of fuel.");
    if (events & EVENT_ENGINE_TROUBLE)
        messages_post(messages, MESSAGE_WARNING, "The main engine is failing.");
    if (events & EVENT_FAILURE_WARNED)
        messages_post(messages, MESSAGE_WARNING, "%s", failure_warning(vehicle->flight.failure.kind));
    if (events & EVENT_FAILED)
        messages_post(messages, MESSAGE_WARNING, "%s", failure_advice(vehicle->flight.failure.kind));
    winch_announce(vehicle, events);
    if (events & EVENT_PARACHUTE_TORN)
        messages_post(messages, MESSAGE_WARNING, "The parachute has torn off.");
    if (events & EVENT_PARACHUTE_OPENED) messages_post(messages, MESSAGE_NOTICE, "Parachute open.");
    if (events & EVENT_AUTOPILOT_DONE && vehicle->flight.status == FLIGHT_FLYING) announce_hand_over(vehicle);
    if (events & (EVENT_LANDED | EVENT_CRASHED)) {
        char verdict[SENTENCE_SIZE];
        landing_describe(&vehicle->flight.touchdown, &vehicle->physics.rules, verdict, sizeof verdict);
        messages_post(messages,
                      vehicle->flight.touchdown.outcome == OUTCOME_LANDED ? MESSAGE_NOTICE : MESSAGE_WARNING,
                      "%s", verdict);
    }
}

void vehicle_react(Vehicle *vehicle, unsigned events) {
    if (events & EVENT_LANDED) measure_landing(vehicle);
    if (events & EVENT_LANDED && vec3_distance(vehicle->mark, vehicle->flight.position) < MARK_REACHED_M)
        vehicle->mark = (Vec3){0};
    announce(vehicle, events);
    if (events & EVENT_WRAPPED) vehicle->previous = vehicle_pose_now(vehicle);
    if (events & EVENT_LIFTOFF && vehicle->career && vehicle->career->pad != NONE)
        telemetry_start(&vehicle->telemetry, &vehicle->flight);
    if (events & (EVENT_LANDED | EVENT_CRASHED)) {
        telemetry_follow(&vehicle->telemetry, &vehicle->physics, &vehicle->flight, true);
        if (!vehicle->career) result_judge(vehicle);
    }
    if (vehicle->career) arrival_react(vehicle, events);
    if (events & EVENT_LANDED && vehicle_pad(vehicle) != NONE) end_hand_over(vehicle);
}

void vehicle_tick(Vehicle *vehicle) {
    vehicle->previous = vehicle_pose_now(vehicle);
    vehicle->ticks++;
    vehicle->messages.tick = vehicle->ticks;
    surroundings_update(vehicle);
    surroundings_tick(vehicle);
    unsigned events = flight_step(&vehicle->physics, &vehicle->flight);
    events |= separation_tick(vehicle);
    if (events) vehicle_react(vehicle, events);
    calls_follow(vehicle, events);
    explored_follow(&vehicle->explored, &vehicle->physics, &vehicle->flight);
    if (vehicle->flight.status == FLIGHT_FLYING)
        telemetry_follow(&vehicle->telemetry, &vehicle->physics, &vehicle->flight, false);
    if (vehicle->career) arrival_tick(vehicle);
}
