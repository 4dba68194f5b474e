#include "flight/computer.h"
#include "flight/guidance/laws.h"
#include "flight/slung/swing.h"

static void locate_site(NavState *now, Vec3 site) {
    now->has_site = true;
    now->range_m = geo_distance_m(now->up, site, now->distance_m);
    now->toward = vec3_unit(vec3_reject(vec3_sub(site, now->flight->position), now->up));
    /* From the very far side every way leads there, so the way it is going will do. */
    if (now->range_m > (PI - 0.002) * now->distance_m)
        now->toward = now->speed > 1 ? vec3_unit(now->drift) : geo_frame(now->up).east;
    now->closing = vec3_dot(now->drift, now->toward);
    now->height_m = now->feet_m - physics_altitude_m(now->physics, site);
}

NavState nav_state(const Physics *physics, const Flight *flight) {
    const Vec3 up = vec3_unit(flight->position), drift = vec3_reject(flight->velocity, up);

    const Authority authority = motion_authority(physics, flight);
    /* It plans for a weak engine from the warning on. */
    const double coming_health = (1 - flight->failure.lost_thrust) / motion_engine_health(flight);
    NavState now = {
        .physics = physics,
        .flight = flight,
        .tuning = physics->tuning.values,
        .up = up,
        .distance_m = vec3_length(flight->position),
        .feet_m = physics_altitude_m(physics, flight->position) + physics->craft.foot.z,
        .drift = drift,
        .speed = vec3_length(drift),
        .climb = vec3_dot(flight->velocity, up),
        .gravity = motion_gravity_m_s2(physics, flight, vec3_length(flight->position)),
        .net_g = motion_net_g_m_s2(physics, flight),
        .disturbance = vec3_reject(motion_coasting(physics, flight, flight->position, flight->velocity,
                                                   motion_wind(physics, flight)),
                                   up),
        .thrust = fmax(authority.main_m_s2 * coming_health, 1e-6),
        .thrusters = fmin(authority.fore_m_s2, authority.side_m_s2),
        .turn_s = computer_turn_s(physics, flight),
        .lag_s = physics->craft.lag_s,
        .laden = flight_carries_load(flight),
    };
    if (now.laden) {
        now.thrusters = 0;
        now.turn_s = SWING_TURN_S;
    } else if (motion_stuck_n(flight) > 0) {
        now.disturbance = vec3_add_scaled(now.disturbance, vec3_reject(quat_right(flight->attitude), up),
                                          motion_stuck_n(flight) / flight_mass_kg(physics, flight));
    }
    now.settle_s = now.tuning[TUNING_SETTLE] * now.turn_s;
    if (vec3_length(flight->autopilot.site) > 0) locate_site(&now, flight->autopilot.site);
    return now;
}

/* Holding the height takes g, which leaves sqrt(T^2 - g^2). A tenth of T is the least, so callers may divide
 * by it. */
double nav_spare_m_s2(const NavState *now, double share) {
    const double thrust = share * now->thrust;
    return sqrt(fmax(thrust * thrust - now->gravity * now->gravity, 0.01 * thrust * thrust));
}
