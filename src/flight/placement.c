#include "flight/placement.h"

#include <string.h>

#include "flight/guidance/guidance.h"
#include "flight/legs.h"
#include "flight/rock.h"
#include "flight/sling.h"

Flight flight_start(const Physics *physics) {
    return (Flight){.position = {physics->body.radius_m + physics->surface.highest_m + 100, 0, 0},
                    .attitude = geo_attitude((Vec3){1, 0, 0}, (Angles){0}),
                    .fuel_kg = physics->craft.fuel_kg,
                    .gravity_m_s2 = physics_gravity_m_s2(physics),
                    .pilot.modes.gear = CRAFT_GEARS};
}

static void reset(Flight *flight) {
    Flight fresh = {.tick = flight->tick,
                    .fuel_kg = flight->fuel_kg,
                    .cargo_kg = flight->cargo_kg,
                    .gravity_m_s2 = flight->gravity_m_s2,
                    .pilot = flight->pilot,
                    .sling = flight->sling};
    memset(fresh.pilot.pulse_ticks, 0, sizeof fresh.pilot.pulse_ticks);
    fresh.pilot.modes.hover = fresh.pilot.modes.kill_drift = false;
    fresh.pilot.throttle = 0;
    *flight = fresh;
}

/* Moving along the vertical shifts the ground under the outer points a little, hence the repeats. */
static void move_to_clearance(const Physics *physics, Flight *flight, double clearance_m) {
    const Vec3 up = vec3_unit(flight->position);
    for (int i = 0; i < 3; i++) {
        const double headroom_m = rock_ceiling_m(physics, flight->position) - craft_radius_m(&physics->craft);
        const double now_m = collision_clearance_m(physics, flight->position, flight->attitude);
        const double lacking_m = fmin(clearance_m - now_m, fmax(headroom_m, -now_m));
        flight->position = vec3_add_scaled(flight->position, up, lacking_m);
    }
}

/* Under or over a direction, whose unit vector is `up`. */
static double floor_m(const Physics *physics, Vec3 direction, Vec3 up) {
    return physics_ground_m(physics, rock_cave_at(physics, direction) ? direction : up);
}

void flight_place(const Physics *physics, Flight *flight, const Placement *placement) {
    const LocalFrame frame = geo_frame(placement->direction);
    const Vec3 asked = vec3_scale(frame.up, physics->body.radius_m + placement->height_m);
    const double ground_m =
        floor_m(physics, placement->above_ground ? placement->direction : asked, frame.up);
    const double standing_m = rock_cave_at(physics, placement->direction) ? -physics->craft.foot.z : 0;
    const double altitude_m =
        placement->above_ground ? ground_m + standing_m : fmax(placement->height_m, ground_m);
    const Vec3 from = flight->position;
    reset(flight);
    flight->position = vec3_scale(frame.up, physics->body.radius_m + altitude_m);
    flight->position = rock_make_room(physics, flight->position, craft_radius_m(&physics->craft));
    flight->velocity = geo_from_local(&frame, placement->velocity);
    flight->attitude = geo_attitude(frame.up, placement->angles);
    if (placement->above_ground)
        move_to_clearance(physics, flight, fmax(placement->height_m, 0));
    else if (collision_clearance_m(physics, flight->position, flight->attitude) < 0)
        move_to_clearance(physics, flight, 0);
    sling_reseat(physics, flight, from);
}

static void stand(const Physics *physics, Flight *flight, Vec3 direction, double heading_rad) {
    const Vec3 up = vec3_unit(direction);
    const Quat level = geo_attitude(up, (Angles){.heading_rad = heading_rad});
    flight->position =
        vec3_scale(up, physics->body.radius_m + floor_m(physics, direction, up) - physics->craft.foot.z);
    flight->attitude =
        quat_multiply(quat_between(up, legs_ground_normal(physics, flight->position, level)), level);
    const double sag_m = legs_sag_m(physics, flight);
    move_to_clearance(physics, flight, -sag_m);
    for (int leg = 0; leg < CRAFT_LEGS; leg++) flight->legs_m[leg] = sag_m;
    flight_halt(flight);
    flight->touching = flight->parked = true;
    flight->settling = false;
}

void flight_park(const Physics *physics, Flight *flight, Vec3 direction, double heading_rad) {
    const Touchdown last = flight->touchdown;
    const Vec3 from = flight->position;
    reset(flight);
    stand(physics, flight, direction, heading_rad);
    flight->status = FLIGHT_LANDED;
    if (last.outcome == OUTCOME_LANDED) flight->touchdown = last;
    sling_reseat(physics, flight, from);
}

void flight_set_clearance(const Physics *physics, Flight *flight, double agl_m) {
    const Vec3 from = flight->position;
    if (flight->status == FLIGHT_LANDED || flight->parked)
        stand(physics, flight, flight->position, geo_angles(flight->position, flight->attitude).heading_rad);
    else
        move_to_clearance(physics, flight, agl_m);
    sling_reseat(physics, flight, from);
    guidance_replan(physics, flight);
}
