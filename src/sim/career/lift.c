#include "sim/career/lift.h"

#include "flight/sling.h"

#define LIFT_M_S 4.0
#define HURRIED_M_S 24.0 /* when the craft is already leaving */
#define TOW_M_S 5.0
#define TURNTABLE_RAD_S 0.8

void lift_lower(Career *career) {
    if (career->lift != LIFT_DOWN) career->lift = LIFT_LOWERING;
}

void lift_raise(Career *career) {
    if (career->lift != LIFT_UP) career->lift = LIFT_RAISING;
}

static void turn_table(Flight *flight) {
    const double turn = flight->pilot.held[BOOSTER_ROTATE_LEFT] - flight->pilot.held[BOOSTER_ROTATE_RIGHT];
    if (turn == 0) return;
    const Vec3 rotation = vec3_scale(vec3_unit(flight->position), turn * TURNTABLE_RAD_S * FLIGHT_TICK_S);
    flight->attitude = quat_unit(quat_multiply(quat_from_rotation(rotation), flight->attitude));
}

/* Moves the craft a tick's way toward the centre of its pad, slowing as it nears. False once it is there. */
static bool tow(Flight *flight, const Pad *pad) {
    const Vec3 centre = vec3_scale(pad->direction, vec3_length(flight->position));
    const double distance_m = vec3_distance(flight->position, centre);
    const double step_m = fmin(TOW_M_S, 0.5 + 2 * distance_m) * FLIGHT_TICK_S;
    if (distance_m <= step_m) return false;
    flight->position = vec3_lerp(flight->position, centre, step_m / distance_m);
    return true;
}

void lift_tick(Vehicle *vehicle) {
    Career *career = vehicle->career;
    const bool leaving = career->pad == NONE;
    const Pad *pad = leaving ? NULL : &vehicle->world->sites->pads[career->pad];
    const bool parked = pad && vehicle->flight.parked;
    if (leaving)
        lift_raise(career);
    else if (parked && sites_pad_has_lift(pad))
        turn_table(&vehicle->flight);

    if (career->lift == LIFT_LOWERING && parked && !sites_pad_has_lift(pad)) {
        career->lift = LIFT_DOWN;
    } else if (career->lift == LIFT_LOWERING && parked) {
        const Vec3 from = vehicle->flight.position;
        if (tow(&vehicle->flight, pad)) {
            sling_reseat(&vehicle->physics, &vehicle->flight, from);
            return;
        }
        career->lift_depth_m = fmin(career->lift_depth_m + LIFT_M_S * FLIGHT_TICK_S, LIFT_DEPTH_M);
        if (career->lift_depth_m == LIFT_DEPTH_M) career->lift = LIFT_DOWN;
    } else if (career->lift == LIFT_RAISING) {
        career->lift_depth_m =
            fmax(career->lift_depth_m - (leaving ? HURRIED_M_S : LIFT_M_S) * FLIGHT_TICK_S, 0);
        if (career->lift_depth_m == 0) career->lift = LIFT_UP;
    }
}
