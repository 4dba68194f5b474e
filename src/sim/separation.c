#include "sim/separation.h"

#include "math/scalar.h"
#include "sim/radio.h"

#define CONTROL_ZONE_M 5000.0 /* around a pad */
#define CIRCUIT_M 700.0       /* nothing lifts off with a craft in the air this near */
#define EASING_S 4.0          /* from the timetable's pace to a stop, and back */
#define FINAL_S 14.0          /* before touchdown, when a freighter decides to hold */
#define FAR_M 300.0           /* no craft closes this much between two looks */
enum { LOOK_TICKS = FLIGHT_TICKS_PER_S / 10 };

static TrafficCraft freighter_in(const Vehicle *vehicle, double ahead_s) {
    const Separation *separation = &vehicle->separation;
    return traffic_craft(vehicle->world->sites, separation->service,
                         vehicle_time_s(vehicle) - separation->delay_s + ahead_s);
}

/* The vehicle is taken as the ball around its legs, less their reach. */
static double gap_m(const Vehicle *vehicle) {
    const TrafficCraft freighter = freighter_in(vehicle, 0);
    const Vec3 half = TRAFFIC_HALF_SIZE_M;
    const Obstacle box = {OBSTACLE_BOX,
                          vec3_add_scaled(freighter.position, quat_up(freighter.attitude), half.z),
                          freighter.attitude, half};
    Vec3 normal;
    return obstacle_distance_m(&box, vehicle->flight.position, &normal) -
           0.7 * craft_radius_m(&vehicle->physics.craft);
}

static bool takes_apron(const Vehicle *vehicle, const Pad *pad) {
    const Vec3 offset = vec3_sub(vehicle->flight.position, pad->apron), up = pad->direction;
    return vec3_dot(offset, up) < 6 * APRON_RADIUS_M &&
           vec3_length(vec3_reject(offset, up)) < APRON_RADIUS_M + craft_radius_m(&vehicle->physics.craft);
}

static Hold hold_needed(const Vehicle *vehicle, int pad) {
    const Pad *here = &vehicle->world->sites->pads[pad];
    const TrafficCraft now = freighter_in(vehicle, 0);
    if (now.to != pad) return HOLD_NONE;
    if (now.flying)
        return takes_apron(vehicle, here) && !freighter_in(vehicle, FINAL_S).flying ? HOLD_SHORT : HOLD_NONE;
    const bool in_circuit = vehicle->flight.status == FLIGHT_FLYING &&
                            vec3_distance(vehicle->flight.position, here->apron) < CIRCUIT_M;
    return in_circuit && freighter_in(vehicle, EASING_S).flying ? HOLD_ON_APRON : HOLD_NONE;
}

static void look(Vehicle *vehicle) {
    const Sites *sites = vehicle->world->sites;
    Separation *separation = &vehicle->separation;
    const int pad = sites_nearest_pad(sites, vehicle->flight.position);
    const bool in_zone =
        pad != NONE && vec3_distance(vehicle->flight.position, sites->pads[pad].position) < CONTROL_ZONE_M;
    const int service = in_zone ? traffic_service(sites, pad) : NONE;
    if (service != separation->service) *separation = (Separation){service};
    if (service == NONE) return;

    const Hold hold = hold_needed(vehicle, pad);
    if (hold != HOLD_NONE && hold != separation->hold)
        radio_say_as(vehicle, traffic_callsign(service).text,
                     hold == HOLD_SHORT ? RADIO_HOLDING_SHORT : RADIO_HOLDING_ON_APRON);
    separation->hold = hold;
    separation->far = gap_m(vehicle) > FAR_M;
}

/* Only a pilot can fly into a freighter. Any other way of meeting one (the autopilot, a craft that is put
 * there, a night slept through) is the controller's to prevent, and the freighter turns out to be late. */
static unsigned meet(Vehicle *vehicle) {
    Flight *flight = &vehicle->flight;
    if (flight->status == FLIGHT_FLYING && flight->autopilot.task == AUTOPILOT_OFF &&
        vehicle->physics.rules.contact != CONTACT_BOUNCE) {
        flight_wreck(&vehicle->physics, flight, OUTCOME_CRAFT);
        return EVENT_CRASHED;
    }
    while (flight->status != FLIGHT_CRASHED && gap_m(vehicle) < 0) vehicle->separation.delay_s += FINAL_S;
    return 0;
}

unsigned separation_tick(Vehicle *vehicle) {
    Separation *separation = &vehicle->separation;
    if (vehicle->flight.tick % LOOK_TICKS == 0) look(vehicle);
    if (separation->service == NONE) return 0;
    const double change = FLIGHT_TICK_S / EASING_S;
    separation->slowed = clamp(separation->slowed + (separation->hold == HOLD_NONE ? -change : change), 0, 1);
    separation->delay_s += separation->slowed * FLIGHT_TICK_S;
    const bool due = !vehicle->flight.parked || vehicle->flight.tick % LOOK_TICKS == 0;
    return due && !separation->far && gap_m(vehicle) < 0 ? meet(vehicle) : 0;
}

int separation_traffic(const Vehicle *vehicle, double flight_s, TrafficCraft craft[TRAFFIC_MAX]) {
    const Separation *separation = &vehicle->separation;
    const int count = traffic_at(vehicle->world->sites, flight_s + vehicle->skipped_s, craft);
    if (separation->service != NONE)
        craft[separation->service] =
            freighter_in(vehicle, (flight_s - flight_time_s(&vehicle->flight)) * (1 - separation->slowed));
    return count;
}
