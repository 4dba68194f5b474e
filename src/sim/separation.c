#include "sim/separation.h"

#include "flight/flight.h"
#include "math/scalar.h"
#include "sim/freighter.h"
#include "sim/radio.h"

#define CONTROL_ZONE_M 5000.0 /* around a pad; a freighter farther off than this is less than a pixel */
#define TAKEN_UP_M 1500.0     /* from the vehicle, where a freighter becomes a real flight */
#define RELEASED_M 1800.0
#define IDLE_S 240.0 /* parked for longer, the pilot is passing time, and no more are taken up */
#define EASING_S 5.0 /* in which a released one is most of the way back to the timetable's line */
#define EASING_M_S 40.0
#define CIRCUIT_M 700.0 /* nothing lifts off with a craft in the air this near */
#define CALL_M 600.0    /* from its apron, where it calls its approach */
#define FINAL_M 300.0   /* and where it decides whether to land */
#define HOLDING_M 60.0  /* above the apron */
#define CLIMB_M_S 4.0
#define FORESIGHT_S 15.0
#define NEAR_MISS_M 35.0 /* it gives way to this, until the miss is twice as wide */
#define MADE_LATE_M 150.0
#define QUIET_START_S 30.0 /* of a game, when the radio has more to say */
enum { LOOK_TICKS = FLIGHT_TICKS_PER_S / 10 };

static void call(Vehicle *vehicle, Occasion occasion) {
    radio_say_as(vehicle, traffic_callsign(vehicle->separation.service).text, occasion);
}

/* What is only courtesy is left unsaid during a lesson. */
static void mention(Vehicle *vehicle, Occasion occasion) {
    if (!vehicle->world->scenario.coached && vehicle_time_s(vehicle) > QUIET_START_S) call(vehicle, occasion);
}

static bool takes_apron(const Vehicle *vehicle, Vec3 apron) {
    const Vec3 offset = vec3_sub(vehicle->flight.position, apron), up = vec3_unit(apron);
    return vec3_dot(offset, up) < HOLDING_M &&
           vec3_length(vec3_reject(offset, up)) < APRON_RADIUS_M + craft_radius_m(&vehicle->physics.craft);
}

/* From one to the other when they are nearest, if both keep their velocities. */
static Vec3 miss_of(const Flight *own, const Flight *other) {
    const Vec3 offset = vec3_sub(other->position, own->position),
               closing = vec3_sub(own->velocity, other->velocity);
    const double when_s =
        clamp(vec3_dot(offset, closing) / fmax(vec3_dot(closing, closing), 1e-6), 0, FORESIGHT_S);
    return vec3_add_scaled(offset, closing, -when_s);
}

static void set_hold(Vehicle *vehicle, Hold hold) {
    static const Occasion CALLS[] = {[HOLD_SHORT] = RADIO_HOLDING_SHORT,
                                     [HOLD_ON_APRON] = RADIO_HOLDING_ON_APRON,
                                     [HOLD_GIVING_WAY] = RADIO_GIVING_WAY};
    if (hold != HOLD_NONE && hold != vehicle->separation.hold) call(vehicle, CALLS[hold]);
    vehicle->separation.hold = hold;
}

static Hold hold_aloft(const Vehicle *vehicle, Vec3 goal) {
    const Separation *separation = &vehicle->separation;
    const bool final =
        separation->hold == HOLD_SHORT || vec3_distance(separation->flight.position, goal) < FINAL_M;
    if (final && takes_apron(vehicle, goal)) return HOLD_SHORT;
    if (separation->hold == HOLD_NONE && vec3_distance(separation->flight.position, goal) < HOLDING_M)
        return HOLD_NONE; /* it is committed to its landing */
    const double least_m = NEAR_MISS_M * (separation->hold == HOLD_GIVING_WAY ? 2 : 1);
    return vehicle->flight.status == FLIGHT_FLYING &&
                   vec3_length(miss_of(&vehicle->flight, &separation->flight)) < least_m
               ? HOLD_GIVING_WAY
               : HOLD_NONE;
}

/* Waved off, it climbs away from what it avoids, unless that is above it. */
static void direct_aloft(Vehicle *vehicle) {
    Separation *separation = &vehicle->separation;
    const Flight *flight = &separation->flight;
    const Vec3 goal = freighter_goal(vehicle), up = vec3_unit(flight->position);
    separation->leave_s = vehicle_time_s(vehicle) + TRAFFIC_TURNAROUND_S;
    set_hold(vehicle, hold_aloft(vehicle, goal));
    if (separation->hold != HOLD_NONE) {
        const double above_m = vec3_dot(vec3_sub(flight->position, vehicle->flight.position), up);
        const bool slides =
            separation->hold == HOLD_GIVING_WAY &&
            flight_agl_m(&vehicle->freighter_physics, flight) > HOLDING_M; /* above the buildings */
        freighter_wave_off(vehicle,
                           above_m > -NEAR_MISS_M / 2 && above_m < HOLDING_M &&
                               vec3_dot(flight->velocity, up) < CLIMB_M_S,
                           slides ? miss_of(&vehicle->flight, flight) : (Vec3){0});
    } else if (flight->autopilot.task == AUTOPILOT_OFF) {
        freighter_go_on(vehicle);
    }
    if (separation->called || vec3_distance(flight->position, goal) > CALL_M) return;
    separation->called = true;
    if (separation->hold == HOLD_NONE) mention(vehicle, RADIO_FREIGHTER_INBOUND);
}

static void direct_on_ground(Vehicle *vehicle) {
    Separation *separation = &vehicle->separation;
    if (separation->flight.autopilot.task != AUTOPILOT_OFF || vehicle_time_s(vehicle) < separation->leave_s)
        return;
    const bool in_circuit = vehicle->flight.status == FLIGHT_FLYING &&
                            vec3_distance(vehicle->flight.position, separation->flight.position) < CIRCUIT_M;
    set_hold(vehicle, in_circuit ? HOLD_ON_APRON : HOLD_NONE);
    if (in_circuit) return;
    separation->outward = !separation->outward;
    separation->called = false;
    freighter_go_on(vehicle);
    mention(vehicle, RADIO_FREIGHTER_LEAVING);
}

static double timetabled_range_m(const Vehicle *vehicle) {
    return vec3_distance(freighter_timetabled(vehicle, 0).position, vehicle->flight.position);
}

/* A freighter keeps its delay until it is out of sight, or another needs the attention. */
static void follow_nearest_service(Vehicle *vehicle) {
    const Sites *sites = vehicle->world->sites;
    Separation *separation = &vehicle->separation;
    const Vec3 here = vehicle->flight.position;
    const int pad = sites_nearest_pad(sites, here);
    const bool in_zone = pad != NONE && vec3_distance(here, sites->pads[pad].position) < CONTROL_ZONE_M;
    const int service = in_zone ? traffic_service(sites, pad) : NONE;
    if (service == separation->service) return;
    if (separation->service == NONE || timetabled_range_m(vehicle) > CONTROL_ZONE_M ||
        (service != NONE &&
         vec3_distance(traffic_craft(sites, service, vehicle_time_s(vehicle)).position, here) < TAKEN_UP_M))
        *separation = (Separation){service};
}

static void look(Vehicle *vehicle) {
    const Sites *sites = vehicle->world->sites;
    Separation *separation = &vehicle->separation;
    const bool below = vehicle->career && vehicle->career->lift_depth_m == LIFT_DEPTH_M;
    separation->idle_s =
        vehicle->flight.parked ? fmin(separation->idle_s + LOOK_TICKS * FLIGHT_TICK_S, IDLE_S) : 0;
    if (separation->idle_s == IDLE_S && !separation->flown &&
        sites_pad_under(sites, vehicle->flight.position) != NONE)
        return;
    if (separation->flown &&
        (below || separation->flight.status == FLIGHT_CRASHED ||
         vec3_distance(separation->flight.position, vehicle->flight.position) > RELEASED_M))
        freighter_release(vehicle);
    if (below) return;
    if (!separation->flown) follow_nearest_service(vehicle);
    if (!separation->flown && separation->service != NONE && timetabled_range_m(vehicle) < TAKEN_UP_M)
        freighter_take_up(vehicle);
    if (separation->flown)
        (separation->flight.status == FLIGHT_FLYING ? direct_aloft : direct_on_ground)(vehicle);
}

/* Only a pilot can fly into a freighter. Any other way of meeting one (the autopilot, a craft that is put
 * there, a night slept through) is the controller's to prevent, and the freighter turns out to be late. */
static unsigned meet(Vehicle *vehicle) {
    Flight *flight = &vehicle->flight;
    if (flight->status == FLIGHT_CRASHED) return 0;
    if (flight->status == FLIGHT_FLYING && flight->autopilot.task == AUTOPILOT_OFF &&
        vehicle->physics.rules.contact != CONTACT_BOUNCE) {
        flight_wreck(&vehicle->physics, flight, OUTCOME_CRAFT);
        return EVENT_CRASHED;
    }
    freighter_release(vehicle);
    vehicle->separation.astray = (Vec3){0};
    while (timetabled_range_m(vehicle) < MADE_LATE_M) vehicle->separation.delay_s += 1;
    return 0;
}

unsigned separation_tick(Vehicle *vehicle) {
    Separation *separation = &vehicle->separation;
    if (vehicle->flight.tick % LOOK_TICKS == 0) look(vehicle);
    if (separation->flown) {
        flight_step(&vehicle->freighter_physics, &separation->flight);
        return freighter_touches(vehicle) ? meet(vehicle) : 0;
    }
    const double astray_m = vec3_length(separation->astray);
    if (astray_m == 0) return 0;
    const double step_m = clamp(astray_m / EASING_S, 1, EASING_M_S) * FLIGHT_TICK_S;
    separation->astray = vec3_scale(separation->astray, fmax(1 - step_m / astray_m, 0));
    return 0;
}
