#include "flight/readout.h"

#include "flight/collision.h"
#include "flight/computer.h"
#include "flight/guidance/trip.h"
#include "flight/rock.h"
#include "flight/slung/damage.h"
#include "flight/slung/swing.h"
#include "math/exact.h"
#include "math/scalar.h"

static double geared_lift_m_s2(const Physics *physics, const Flight *flight) {
    return motion_authority(physics, flight).main_m_s2 *
           craft_gear_share(&physics->craft, flight->pilot.modes.gear);
}

static unsigned failing_now(const Physics *physics, const Flight *flight, const Criteria *now) {
    if (flight->status == FLIGHT_LANDED) return 0;
    return landing_failing(flight->status == FLIGHT_CRASHED ? &flight->touchdown.criteria : now,
                           &physics->rules);
}

double readout_facing_rad(Vec3 position, Quat attitude) {
    const Quat upright = quat_multiply(quat_between(quat_up(attitude), geo_frame(position).up), attitude);
    return geo_angles(position, upright).heading_rad;
}

Readout readout_take(const Physics *physics, const Flight *flight) {
    const Craft *craft = &physics->craft;
    const LocalFrame frame = geo_frame(flight->position);
    const double gravity = motion_gravity_m_s2(physics, flight, vec3_length(flight->position));
    const double strain = motion_parachute_strain(physics, flight);
    Readout readout = {
        .place = geo_lat_lon(flight->position),
        .altitude_m = physics_altitude_m(physics, flight->position),
        .velocity = geo_to_local(&frame, flight->velocity),
        .angles = geo_angles(flight->position, flight->attitude),
        .criteria = flight_criteria(physics, flight),
        .ceiling_m = flight_ceiling_m(physics, flight),
        .mass_kg = flight_mass_kg(physics, flight) + flight_hooked_kg(flight),
        .fuel_share = craft->fuel_kg > 0 ? flight->fuel_kg / craft->fuel_kg : 1,
        .delta_v_m_s = craft_delta_v_m_s(craft, flight->fuel_kg, flight_payload_kg(flight)),
        .range_m = autopilot_range_m(physics, flight->fuel_kg, flight_payload_kg(flight)),
        .lift_ratio = geared_lift_m_s2(physics, flight) / gravity,
        .braking_m_s2 = computer_braking_m_s2(physics, flight),
        .hover_throttle = gravity / fmax(motion_authority(physics, flight).main_m_s2, 1e-9),
        .wind = geo_to_local(&frame, motion_wind(physics, flight)),
        .parachute_safe =
            craft->parachute_m2 > 0 && flight->parachute != PARACHUTE_GONE && strain > 0 && strain < 1,
    };
    readout.facing_rad = readout_facing_rad(flight->position, flight->attitude);
    readout.reaches_anywhere = readout.range_m >= PI * physics->body.radius_m;
    const double east = exact_sin(readout.facing_rad), north = exact_cos(readout.facing_rad);
    readout.forward_m_s = readout.velocity.x * east + readout.velocity.y * north;
    readout.sideways_m_s = readout.velocity.x * north - readout.velocity.y * east;
    readout.failing = failing_now(physics, flight, &readout.criteria);
    readout.hover_s = readout.delta_v_m_s / gravity;
    return readout;
}

Readout readout_glance(const Physics *physics, const Flight *flight) {
    const double clearance_m = collision_rough_clearance_m(physics, flight->position);
    Physics coarse = *physics;
    if (clearance_m >= 30) coarse.surface.finest_m = clearance_m / 50;
    return readout_take(&coarse, flight);
}

/* Above the higher of the ground below and the ground that it will be over in `ahead_s`. */
static double room_below_m(const Physics *physics, const Flight *flight, double ahead_s) {
    if (rock_cave_at(physics, flight->position))
        return fmax(collision_lowest_clearance_m(physics, flight), 0.1);
    const Vec3 move = vec3_scale(vec3_reject(flight->velocity, vec3_unit(flight->position)), ahead_s);
    const double there_m =
        physics_top_m(physics, vec3_add(flight->position, move), 5 + 0.1 * vec3_length(move));
    const double feet_m = physics_altitude_m(physics, flight->position) + physics->craft.foot.z;
    return fmax(fmin(collision_lowest_clearance_m(physics, flight), feet_m - there_m), 0.1);
}

static double descent_m_s(const Flight *flight) {
    return -vec3_dot(flight->velocity, vec3_unit(flight->position));
}

/* Hover and sink have the whole engine in any gear. */
static double ready_lift_m_s2(const Physics *physics, const Flight *flight) {
    const Pilot *pilot = &flight->pilot;
    const bool aided =
        pilot->modes.hover || pilot->held[BOOSTER_SINK] > 0 || pilot->pulse_ticks[BOOSTER_SINK];
    return fmax(geared_lift_m_s2(physics, flight),
                motion_authority(physics, flight).main_m_s2 * (aided ? 1 : pilot->throttle));
}

/* Slowing from v to a safe s within h takes (v^2 - s^2) / (2 h). During that it travels on as far as half the
 * time at its present speed. The cues stop at 10. */
double readout_lift_need(const Physics *physics, const Flight *flight) {
    const double descent = descent_m_s(flight),
                 safe = 0.7 * (flight_carries_load(flight) ? SLING_GENTLE_M_S
                                                           : physics->rules.limits[CRITERION_DESCENT]);
    if (flight->status != FLIGHT_FLYING || descent <= safe) return 0;
    const double spare = ready_lift_m_s2(physics, flight) - motion_net_g_m_s2(physics, flight);
    if (spare <= 0 || (physics->craft.fuel_kg > 0 && flight->fuel_kg == 0)) return 10;
    /* An engine with lag is late by the share of its power that it has yet to reach. */
    const double late_m = descent * physics->craft.lag_s * (1 - flight->spool);
    const double room_m = fmax(room_below_m(physics, flight, fmin(descent / spare / 2, 30)) - late_m, 0.1);
    return fmin((descent * descent - safe * safe) / (2 * room_m) / spare, 10);
}

double readout_brake_need(const Physics *physics, const Flight *flight, Vec3 target) {
    const Vec3 toward = vec3_unit(vec3_reject(target, vec3_unit(flight->position)));
    const double closing = vec3_dot(flight->velocity, toward);
    if (flight->status != FLIGHT_FLYING || closing <= physics->rules.limits[CRITERION_DRIFT]) return 0;
    const double swing_m = flight_carries_load(flight) ? 2 * closing : 0; /* run on while the cable swings */
    const double distance_m = geo_distance_m(flight->position, target, physics->body.radius_m) - swing_m;
    const double by_computer = computer_braking_m_s2(physics, flight);
    const double braking = by_computer > 0 ? by_computer : flight->gravity_m_s2 / 2;
    return fmin(closing * closing / (2 * fmax(distance_m, 1)) / braking, 10);
}

Vec3 readout_load_stop(const Physics *physics, const Flight *flight) {
    return vec3_add(flight->sling.position, swing_way_to_stop(physics, flight));
}

static bool hands_on(const Pilot *pilot) {
    for (Booster booster = 0; booster < BOOSTER_COUNT; booster++)
        if (pilot->held[booster] > 0) return true;
    return false;
}

double readout_safe_warp(const Physics *physics, const Flight *flight) {
    const double fastest = 1000, hands_on_fastest = 10;
    const bool by_hand = flight->autopilot.task == AUTOPILOT_OFF;
    if (by_hand && (flight->parked || flight->status == FLIGHT_CRASHED))
        return hands_on(&flight->pilot) ? 1 : fastest;
    if (flight->status == FLIGHT_LANDED) return 1;
    /* The pilot has a few seconds of real time in which to get ready for a hand-over on the move. */
    const Gate *gate = &flight->autopilot.gate;
    if (flight->autopilot.phase == PHASE_RUN_IN)
        return clamp(vec3_distance(gate->position, flight->position) / vec3_length(gate->velocity) - 2, 1,
                     10);
    if (flight->autopilot.phase == PHASE_PASSAGE)
        return clamp(vec3_distance(flight->autopilot.site, flight->position) / 10, 1, 8);
    if (rock_cave_at(physics, flight->position)) return 1;
    /* The time until the ground, if it fell freely and the ground rose gently to meet it. */
    const double room_m = room_below_m(physics, flight, 2), speed = vec3_length(flight->velocity);
    const bool among_hills = physics_altitude_m(physics, flight->position) < physics->surface.highest_m;
    const double descent = descent_m_s(flight) + (among_hills ? 0.05 * speed : 0);
    const double net_g = fmax(motion_net_g_m_s2(physics, flight), 0.02);
    /* The root of room = descent t + g t^2 / 2. */
    double spare_s = (sqrt(descent * descent + 2 * net_g * room_m) - descent) / net_g;
    /* A player also needs it slow by the time the braking must begin. */
    if (by_hand && descent > 0)
        spare_s -= 0.7 * descent / fmax(geared_lift_m_s2(physics, flight) - net_g, 0.1);
    const double notice_s = by_hand ? 3 : 1.5; /* of the player's own time */
    return clamp((spare_s - 2 * notice_s) / notice_s, 1,
                 hands_on(&flight->pilot) ? hands_on_fastest : fastest);
}
