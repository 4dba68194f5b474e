#include "flight/computer.h"
#include "flight/guidance/guidance.h"

static void sight_site(Situation *now, Vec3 site) {
    now->has_site = true;
    now->range_m = geo_distance_m(now->up, site, now->distance_m);
    now->toward = vec3_unit(vec3_reject(vec3_sub(site, now->flight->position), now->up));
    /* From the very far side every way leads there, so the way it is going will do. */
    if (now->range_m > (PI - 0.002) * now->distance_m)
        now->toward = now->speed > 1 ? vec3_unit(now->drift) : geo_frame(now->up).east;
    now->closing = vec3_dot(now->drift, now->toward);
    now->height_m = now->feet_m - physics_altitude_m(now->physics, site);
}

Situation situation_take(const Physics *physics, const Flight *flight) {
    const Vec3 position = flight->position, up = vec3_unit(position),
               drift = vec3_reject(flight->velocity, up);
    const Vec3 wind = physics_wind(physics, position, flight_time_s(flight));
    const Authority authority = motion_authority(physics, flight);
    Situation now = {
        .physics = physics,
        .flight = flight,
        .tuning = physics->tuning.values,
        .up = up,
        .distance_m = vec3_length(position),
        .feet_m = physics_altitude_m(physics, position) + physics->craft.foot.z,
        .drift = drift,
        .speed = vec3_length(drift),
        .climb = vec3_dot(flight->velocity, up),
        .gravity = motion_gravity_m_s2(physics, flight, vec3_length(position)),
        .sag = motion_sag_m_s2(physics, flight),
        .blown = vec3_reject(motion_coasting(physics, flight, position, flight->velocity, wind), up),
        .thrust = fmax(authority.main_m_s2, 1e-6),
        .thrusters = fmin(authority.fore_m_s2, authority.side_m_s2),
        .turn_s = computer_turn_s(physics, flight),
    };
    now.settle_s = now.tuning[TUNING_SETTLE] * now.turn_s;
    if (vec3_length(flight->autopilot.site) > 0) sight_site(&now, flight->autopilot.site);
    return now;
}

double situation_spare_m_s2(const Situation *now, double share) {
    const double thrust = share * now->thrust;
    return sqrt(fmax(thrust * thrust - now->gravity * now->gravity, 0.01 * thrust * thrust));
}
