#include "sim/step.h"

#include "sim/calls.h"
#include "sim/career/arrival.h"
#include "sim/scenario/result.h"
#include "sim/separation.h"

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
    if (events & EVENT_PARACHUTE_TORN)
        messages_post(messages, MESSAGE_WARNING, "The parachute has torn off.");
    if (events & EVENT_PARACHUTE_OPENED) messages_post(messages, MESSAGE_NOTICE, "Parachute open.");
    if (events & EVENT_AUTOPILOT_DONE && vehicle->flight.status == FLIGHT_FLYING)
        messages_post(messages, MESSAGE_NOTICE, "You have the controls. Hover is on, and the pad is ahead.");
    if (events & (EVENT_LANDED | EVENT_CRASHED)) {
        char verdict[SENTENCE_SIZE];
        landing_describe(&vehicle->flight.touchdown, &vehicle->physics.rules, verdict, sizeof verdict);
        messages_post(messages, events & EVENT_CRASHED ? MESSAGE_WARNING : MESSAGE_NOTICE, "%s", verdict);
    }
}

void vehicle_react(Vehicle *vehicle, unsigned events) {
    announce(vehicle, events);
    if (events & EVENT_WRAPPED) vehicle->previous = vehicle_pose_now(vehicle);
    if (events & EVENT_LIFTOFF && vehicle->career) telemetry_start(&vehicle->telemetry, &vehicle->flight);
    if (events & (EVENT_LANDED | EVENT_CRASHED)) {
        telemetry_follow(&vehicle->telemetry, &vehicle->physics, &vehicle->flight, true);
        if (!vehicle->career) result_judge(vehicle);
    }
    if (vehicle->career) arrival_react(vehicle, events);
}

void vehicle_tick(Vehicle *vehicle) {
    vehicle->previous = vehicle_pose_now(vehicle);
    vehicle->ticks++;
    vehicle->messages.tick = vehicle->ticks;
    unsigned events = flight_step(&vehicle->physics, &vehicle->flight);
    events |= separation_tick(vehicle);
    if (events) vehicle_react(vehicle, events);
    calls_follow(vehicle, events);
    if (vehicle->flight.status == FLIGHT_FLYING)
        telemetry_follow(&vehicle->telemetry, &vehicle->physics, &vehicle->flight, false);
    if (vehicle->career) arrival_tick(vehicle);
}
