#include "sim/crane/winch.h"

#include "flight/sling.h"

enum { SECOND_PRESS_TICKS = FLIGHT_TICKS_PER_S };

static bool report(Vehicle *vehicle, const char *words) {
    messages_post(&vehicle->messages, MESSAGE_NOTICE, "%s", words);
    vehicle_cue(vehicle, CUE_CARGO);
    return true;
}

bool winch_has_work(const Vehicle *vehicle) {
    const double near_m = 150;
    const Flight *flight = &vehicle->flight;
    return vehicle->physics.craft.cable_m > 0 && flight->sling.state != SLING_EMPTY &&
           vec3_distance(flight->position, flight->sling.position) < near_m;
}

/* The load was the target, and now it is where the load is going. */
bool winch_hook(Vehicle *vehicle, Error *error) {
    if (!sling_hook(&vehicle->physics, &vehicle->flight, error)) return false;
    const World *world = vehicle->world;
    if (vehicle->target == NONE)
        vehicle->target = vehicle->career
                              ? vehicle_next_stop(vehicle)
                              : sites_find_pad(world->sites, world->scenario.goal_pad, &(Error){0});
    return report(vehicle, "Hooked. Lift it gently, from straight above.");
}

bool winch_release(Vehicle *vehicle, Error *error) {
    return sling_release(&vehicle->flight, error) && report(vehicle, "Load released.");
}

bool winch_cut(Vehicle *vehicle, Error *error) {
    return sling_cut(&vehicle->flight, error) && report(vehicle, "Load cut loose.");
}

bool winch_work(Vehicle *vehicle, Error *error) {
    Flight *flight = &vehicle->flight;
    if (flight->sling.state != SLING_HOOKED) return winch_hook(vehicle, error);
    if (winch_release(vehicle, error)) return true;
    if (flight->tick < flight->sling.cut_until_tick) return winch_cut(vehicle, error);
    flight->sling.cut_until_tick = flight->tick + SECOND_PRESS_TICKS;
    messages_post(&vehicle->messages, MESSAGE_WARNING, "The load is not down. Press twice to cut it loose.");
    return true;
}

void winch_announce(Vehicle *vehicle, unsigned events) {
    const Sling *sling = &vehicle->flight.sling;
    if (events & (EVENT_LOAD_DOWN | EVENT_LOAD_DAMAGED)) vehicle_cue(vehicle, CUE_CARGO);
    if (events & EVENT_LOAD_DAMAGED && sling->damage == 1)
        messages_post(&vehicle->messages, MESSAGE_WARNING, "The load hit at %.1f m/s, and is destroyed.",
                      sling->struck_m_s);
    else if (events & EVENT_LOAD_DAMAGED)
        messages_post(&vehicle->messages, MESSAGE_WARNING, "The load hit at %.1f m/s, and is %.0f%% damaged.",
                      sling->struck_m_s, ceil(100 * sling->damage));
}
