#include "flight/slung/swing.h"

#include "flight/motion.h"
#include "flight/slung/cable.h"
#include "math/scalar.h"

/* The share of the whole mass that is the craft's. */
static double craft_share(const Physics *physics, const Flight *flight) {
    const double craft_kg = flight_mass_kg(physics, flight);
    return craft_kg / (craft_kg + flight->sling.load.mass_kg);
}

/* Of the craft, as seen from the load. */
static Vec3 level_velocity(const Flight *flight) {
    return vec3_reject(vec3_sub(flight->velocity, flight->sling.velocity), vec3_unit(flight->position));
}

/* Of a load on a fixed support. */
static double swing_rad_s(const Physics *physics, const Flight *flight) {
    return sqrt(flight->gravity_m_s2 / physics->craft.cable_m);
}

/* The rate at which a stop dies away. */
static double stopping_per_s(const Physics *physics, const Flight *flight) {
    return 1.7 * swing_rad_s(physics, flight);
}

static Vec3 level_offset(const Physics *physics, const Flight *flight) {
    return vec3_reject(vec3_sub(flight_winch(physics, flight), flight->sling.position),
                       vec3_unit(flight->position));
}

/* A little under critical damping. */
Vec3 swing_damping(const Physics *physics, const Flight *flight) {
    return vec3_scale(level_velocity(flight),
                      -1.8 * swing_rad_s(physics, flight) * craft_share(physics, flight));
}

/* With the craft an offset d from a load that moves at v, v' = w^2 d. Making d'' = -3 p d' - 3 p^2 d - p^3 v
 * / w^2 puts all three poles at -p. At speed that asks for more than the cable's length, so it just brakes.
 */
Vec3 swing_stopping(const Physics *physics, const Flight *flight, double most_m_s2) {
    const double w = swing_rad_s(physics, flight), p = stopping_per_s(physics, flight),
                 share = craft_share(physics, flight);
    const Vec3 up = vec3_unit(flight->position), drift = vec3_reject(flight->sling.velocity, up);
    const Vec3 offset = level_offset(physics, flight);
    const Vec3 change =
        vec3_add_scaled(vec3_add_scaled(vec3_scale(level_velocity(flight), -3 * p), offset, -3 * p * p),
                        drift, -p * p * p / (w * w));
    const Vec3 fine = vec3_add_scaled(vec3_scale(change, share), offset, w * w);
    const Vec3 coarse = vec3_add_scaled(swing_damping(physics, flight), vec3_unit(drift), -most_m_s2);
    return vec3_lerp(fine, coarse, smoothstep(2, 5, vec3_length(drift)));
}

/* The integral of that motion's v is 3 v / p + 3 w^2 d / p^2 + w^2 d' / p^3. */
Vec3 swing_way_to_stop(const Physics *physics, const Flight *flight) {
    const double w = swing_rad_s(physics, flight), p = stopping_per_s(physics, flight);
    const Vec3 drift = vec3_reject(flight->sling.velocity, vec3_unit(flight->position));
    const Vec3 swinging =
        vec3_add_scaled(vec3_scale(level_offset(physics, flight), 3), level_velocity(flight), 1 / p);
    return vec3_add_scaled(vec3_scale(drift, 3 / p), swinging, w * w / (p * p));
}

Vec3 swing_centring(const Physics *physics, const Flight *flight) {
    const double braking_m_s2 = 0.6, closing_s = 2, response_s = 0.5;
    const Sling *sling = &flight->sling;
    const Vec3 up = vec3_unit(flight->position), way = vec3_sub(sling->position, flight->position);
    const Vec3 across = vec3_reject(way, up);
    const double clear =
        smoothstep(0, 2, physics->craft.foot.z - vec3_dot(way, up) - sling->load.size_m.z / 2);
    const double speed = clear * motion_stopping_speed(braking_m_s2, closing_s, vec3_length(across));
    return vec3_scale(vec3_sub(vec3_scale(vec3_unit(across), speed), vec3_reject(flight->velocity, up)),
                      1 / response_s);
}

/* The craft closes on its place no faster than half of its thrusters' push can stop it. */
Vec3 swing_aligning(const Physics *physics, const Flight *flight, Vec3 direction, double fastest_m_s) {
    const double closing_s = 1.2, response_s = 0.4, length_m = physics->craft.cable_m;
    const double share = craft_share(physics, flight);
    const Authority most = motion_authority(physics, flight);
    const Vec3 cable = cable_direction(physics, flight);
    const double slack_m = length_m - vec3_distance(flight_winch(physics, flight), flight->sling.position);
    const double around_m_s = motion_stopping_speed(0.5 * fmin(most.fore_m_s2, most.side_m_s2) / share,
                                                    closing_s, length_m * geo_arc_rad(cable, direction));
    const Vec3 wanted =
        vec3_add_scaled(vec3_scale(vec3_unit(vec3_reject(direction, cable)), fmin(around_m_s, fastest_m_s)),
                        cable, clamp(slack_m / (2 * closing_s), 0, 1));
    const Vec3 error = vec3_sub(wanted, vec3_sub(flight->velocity, flight->sling.velocity));
    return vec3_scale(error, share / response_s);
}
