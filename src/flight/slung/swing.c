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

/* A little under critical damping. */
Vec3 swing_damping(const Physics *physics, const Flight *flight) {
    return vec3_scale(level_velocity(flight),
                      -1.8 * swing_rad_s(physics, flight) * craft_share(physics, flight));
}

/* With the craft an offset d from a load that moves at v, v' = w^2 d. Making d'' = -3 p d' - 3 p^2 d - p^3 v
 * / w^2 puts all three poles at -p. At speed that asks for more than the cable's length, so it just brakes.
 */
Vec3 swing_stopping(const Physics *physics, const Flight *flight, double most_m_s2) {
    const double w = swing_rad_s(physics, flight), p = 1.7 * w, share = craft_share(physics, flight);
    const Vec3 up = vec3_unit(flight->position), drift = vec3_reject(flight->sling.velocity, up);
    const Vec3 offset = vec3_reject(vec3_sub(flight_winch(physics, flight), flight->sling.position), up);
    const Vec3 change =
        vec3_add_scaled(vec3_add_scaled(vec3_scale(level_velocity(flight), -3 * p), offset, -3 * p * p),
                        drift, -p * p * p / (w * w));
    const Vec3 fine = vec3_add_scaled(vec3_scale(change, share), offset, w * w);
    const Vec3 coarse = vec3_add_scaled(swing_damping(physics, flight), vec3_unit(drift), -most_m_s2);
    return vec3_lerp(fine, coarse, smoothstep(2, 5, vec3_length(drift)));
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
