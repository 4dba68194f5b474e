/* The autopilot with a slung load. While the load hangs, the ordinary laws fly it as if it were the craft,
 * with the cable for its engine. Before that it is picked up, and afterwards the craft lands beside it. */
#include "flight/guidance/laws.h"
#include "flight/sling.h"
#include "flight/slung/cable.h"
#include "flight/slung/swing.h"
#include "math/scalar.h"

static const double ON_THE_MARK_M = 0.9;

bool carry_is_on_the_mark(const Physics *physics, const Flight *flight, Vec3 goal) {
    return flight->sling.touching && sling_distance_m(physics, flight, goal) < ON_THE_MARK_M;
}

Flight carry_as_craft(const Physics *physics, const Flight *flight) {
    const Sling *sling = &flight->sling;
    Flight proxy = *flight;
    proxy.position = vec3_add_scaled(sling->position, vec3_unit(sling->position),
                                     -sling->load.size_m.z / 2 - physics->craft.foot.z);
    proxy.velocity = sling->velocity;
    proxy.attitude = quat_multiply(quat_between(quat_up(flight->attitude), cable_direction(physics, flight)),
                                   flight->attitude);
    return proxy;
}

/* It climbs clear of the load before it moves over it, waits with some slack until it is straight above, and
 * takes that up at under 1 m/s. */
Push carry_pick_up(const NavState *now) {
    const Physics *physics = now->physics;
    const Sling *sling = &now->flight->sling;
    const double length_m = physics->craft.cable_m;
    const Vec3 to_load = vec3_sub(sling->position, flight_winch(physics, now->flight));
    const Vec3 across = vec3_reject(to_load, now->up);
    const double aside_m = vec3_length(across), above_m = -vec3_dot(to_load, now->up);
    const double taut_m = sqrt(fmax(length_m * length_m - aside_m * aside_m, 0));
    const double wanted_m =
        aside_m < 1 && now->speed < 0.5 ? length_m + 1.5 : fmax(taut_m - 1.5, length_m / 2);
    const double climb = clamp(0.5 * (wanted_m - above_m), -1, 3);
    const double lifting = sling->tension_n / flight_mass_kg(physics, now->flight);
    return (Push){
        vec3_sub(swing_centring(physics, now->flight), now->disturbance),
        now->net_g +
            fmin(lifting, 1.1 * now->gravity * sling->load.mass_kg / flight_mass_kg(physics, now->flight)) +
            2 * (climb - now->climb)};
}
