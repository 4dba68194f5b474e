/* Puts a craft somewhere. */
#include <string.h>

#include "flight/legs.h"
#include "flight/pilot.h"

Flight flight_start(const FlightWorld *world) {

    return (Flight){.position = {world->body.radius_m + world->surface.highest_m + 100, 0, 0},
                    .attitude = geo_attitude((Vec3){1, 0, 0}, (Angles){0}),
                    .fuel_kg = world->craft.fuel_kg,
                    .gravity_m_s2 = world_gravity_m_s2(world),
                    .pilot.modes.gear = CRAFT_GEARS};
}

static void mend(Flight *flight) {
    Flight mended = {.tick = flight->tick,
                     .fuel_kg = flight->fuel_kg,
                     .cargo_kg = flight->cargo_kg,
                     .gravity_m_s2 = flight->gravity_m_s2,
                     .pilot = flight->pilot};
    memset(mended.pilot.pulse_ticks, 0, sizeof mended.pilot.pulse_ticks);
    mended.pilot.modes.hover = mended.pilot.modes.kill_drift = false;
    *flight = mended;
}

/* Moving along the vertical shifts the ground under the outer points a little, hence the repeats. */
static void move_to_clearance(const FlightWorld *world, Flight *flight, double clearance_m) {
    const Vec3 up = vec3_unit(flight->position);
    for (int i = 0; i < 3; i++) {
        const double lacking_m =
            clearance_m - collision_clearance_m(world, flight->position, flight->attitude);
        flight->position = vec3_add_scaled(flight->position, up, lacking_m);
    }
}

void flight_place(const FlightWorld *world, Flight *flight, const Placement *placement) {
    const LocalFrame frame = geo_frame(placement->direction);
    const double ground_m = world_ground_m(world, frame.up);
    const double altitude_m = placement->above_ground ? ground_m : fmax(placement->height_m, ground_m);
    mend(flight);
    flight->position = vec3_scale(frame.up, world->body.radius_m + altitude_m);
    flight->velocity = geo_from_local(&frame, placement->velocity);
    flight->attitude = geo_attitude(frame.up, placement->angles);
    if (placement->above_ground)
        move_to_clearance(world, flight, fmax(placement->height_m, 0));
    else if (collision_clearance_m(world, flight->position, flight->attitude) < 0)
        move_to_clearance(world, flight, 0);
}

static void stand(const FlightWorld *world, Flight *flight, Vec3 direction, double heading_rad) {
    const Vec3 up = vec3_unit(direction);
    const Quat level = geo_attitude(up, (Angles){.heading_rad = heading_rad});
    flight->position = vec3_scale(up, world->body.radius_m + world_ground_m(world, up) - world->craft.foot.z);
    flight->attitude = quat_multiply(quat_between(up, legs_footing(world, flight->position, level)), level);
    const double sag_m = legs_sag_m(world, flight);
    move_to_clearance(world, flight, -sag_m);
    for (int leg = 0; leg < CRAFT_LEGS; leg++) flight->legs_m[leg] = sag_m;
    flight_halt(flight);
    flight->touching = flight->parked = true;
    flight->settling = false;
}

void flight_park(const FlightWorld *world, Flight *flight, Vec3 direction, double heading_rad) {
    const Touchdown last = flight->touchdown;
    mend(flight);
    stand(world, flight, direction, heading_rad);
    flight->status = FLIGHT_LANDED;
    if (last.outcome == OUTCOME_LANDED) flight->touchdown = last;
}

void flight_set_clearance(const FlightWorld *world, Flight *flight, double agl_m) {
    if (flight->status == FLIGHT_LANDED || flight->parked)
        stand(world, flight, flight->position, geo_angles(flight->position, flight->attitude).heading_rad);
    else
        move_to_clearance(world, flight, agl_m);
    autopilot_replan(world, flight);
}
