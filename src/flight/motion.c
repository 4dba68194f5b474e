#include "flight/motion.h"

#include "math/exact.h"
#include "math/random.h"
#include "math/scalar.h"

/* It fades over the last seconds of the warning. */
double motion_engine_health(const Flight *flight) {
    const Failure *failure = &flight->failure;
    return 1 - failure->lost_thrust * smoothstep(3 * FLIGHT_TICKS_PER_S, 0, failure->warning_ticks);
}

Authority motion_authority(const Physics *physics, const Flight *flight) {
    const Craft *craft = &physics->craft;
    const Rules *rules = &physics->rules;
    const double own_kg = flight_mass_kg(physics, flight);
    const double per_kg = 1 / (own_kg + (flight_carries_load(flight) ? flight->sling.load.mass_kg : 0));
    const double loaded_kg = craft->dry_kg + craft->fuel_kg + craft->cargo_kg;
    const double health =
        flight_in_trouble(physics, flight) ? rules->trouble_thrust * (1 - rules->trouble_sputter) : 1;
    return (Authority){.main_m_s2 = craft->thrust_n * health * motion_engine_health(flight) * per_kg,
                       .fore_m_s2 = craft->fore_n * per_kg,
                       .side_m_s2 = craft->side_n * per_kg,
                       .turn_rad_s2 = craft->turn_rad_s2 * loaded_kg * (1 / own_kg)};
}

double motion_gravity_m_s2(const Physics *physics, const Flight *flight, double distance_m) {
    const double nearness = physics->body.radius_m / distance_m;
    return flight->gravity_m_s2 * nearness * nearness;
}

double motion_drag_m2(const Physics *physics, const Flight *flight) {
    return physics->craft.drag_m2 + (flight->parachute == PARACHUTE_OPEN ? physics->craft.parachute_m2 : 0);
}

/* With the body's spin W along z, the centrifugal and Coriolis terms are -W x (W x p) - 2 W x v. */
Vec3 motion_in_vacuum(const Physics *physics, const Flight *flight, Vec3 position, Vec3 velocity) {
    const double distance_m = vec3_length(position), spin = physics_spin(physics).z;
    const Vec3 turning = {spin * (spin * position.x + 2 * velocity.y),
                          spin * (spin * position.y - 2 * velocity.x), 0};
    return vec3_add_scaled(turning, position, -motion_gravity_m_s2(physics, flight, distance_m) / distance_m);
}

/* Drag is density area v^2 / (2 mass). */
static Vec3 coasting(const Physics *physics, const Flight *flight, Vec3 position, Vec3 velocity, Vec3 wind,
                     double mass_kg) {
    const Vec3 in_vacuum = motion_in_vacuum(physics, flight, position, velocity);
    const double density = physics_air_density(physics, physics_altitude_m(physics, position));
    if (density == 0) return in_vacuum;
    const Vec3 through_air = vec3_sub(velocity, wind);
    const double slowing_per_s =
        density * motion_drag_m2(physics, flight) * vec3_length(through_air) / (2 * mass_kg);
    /* The cap keeps a feather of a craft stable: drag can stop it within a tick, but not reverse it. */
    return vec3_add_scaled(in_vacuum, through_air, -fmin(slowing_per_s, FLIGHT_TICKS_PER_S));
}

Vec3 motion_coasting(const Physics *physics, const Flight *flight, Vec3 position, Vec3 velocity, Vec3 wind) {
    return coasting(physics, flight, position, velocity, wind, flight_mass_kg(physics, flight));
}

Vec3 motion_wind(const Physics *physics, const Flight *flight) {
    return physics_wind(physics, flight->position, flight_time_s(flight));
}

double motion_net_g_m_s2(const Physics *physics, const Flight *flight) {
    const Vec3 up = vec3_unit(flight->position), across = vec3_reject(flight->velocity, up);
    const Vec3 free =
        motion_coasting(physics, flight, flight->position, flight->velocity, motion_wind(physics, flight));
    return -vec3_dot(free, up) - vec3_dot(across, across) / vec3_length(flight->position);
}

double motion_strain_of(const Craft *craft, double density, double airspeed_m_s) {
    if (density == 0) return 0;
    const double load_n = density * craft->parachute_m2 * airspeed_m_s * airspeed_m_s / 2;
    return fmax(load_n / craft->parachute_limit_n, airspeed_m_s / craft->parachute_limit_m_s);
}

double motion_parachute_strain(const Physics *physics, const Flight *flight) {
    return motion_strain_of(&physics->craft,
                            physics_air_density(physics, physics_altitude_m(physics, flight->position)),
                            vec3_distance(flight->velocity, motion_wind(physics, flight)));
}

/* The hull as a solid box, but no less than the legs' span implies. */
Vec3 motion_inertia_m2(const Craft *craft) {
    const Vec3 size = vec3_sub(craft->hull_high, craft->hull_low), foot = craft->foot;
    const double x = fmax(size.x * size.x / 12, foot.x * foot.x / 4);
    const double y = fmax(size.y * size.y / 12, foot.y * foot.y / 4), z = size.z * size.z / 12;
    return (Vec3){y + z, x + z, x + y};
}

Quat motion_turn(Quat attitude, Vec3 rotation) {
    const Vec3 half = vec3_scale(rotation, 0.5 + vec3_dot(rotation, rotation) / 24); /* tan(angle / 2) */
    return quat_unit(quat_multiply(attitude, (Quat){1, half.x, half.y, half.z}));
}

static bool sputters(const Rules *rules, int64_t tick) {
    enum { CUTOUT_TICKS = 25 };
    Random random = {random_mix((uint64_t)rules->seed) + (uint64_t)(tick / CUTOUT_TICKS)};
    return random_unit(&random) < rules->trouble_sputter;
}

/* A first-order lag. The last of its thrust is cut, so that it does stop. */
static double spool_toward(const Craft *craft, Flight *flight, double wanted) {
    const double dying = 0.003;
    flight->spool = lerp(flight->spool, wanted, FLIGHT_TICK_S / (craft->lag_s + FLIGHT_TICK_S));
    if (wanted == 0 && flight->spool < dying) flight->spool = 0;
    return flight->spool;
}

double motion_lead(const Craft *craft, const Flight *flight, double share) {
    const double response_s = 0.15;
    if (craft->lag_s == 0) return share;
    return clamp(share + (share - flight->spool) * craft->lag_s / response_s, 0, 1);
}

double motion_stuck_n(const Flight *flight) {
    return flight_has_failed(flight, FAILURE_THRUSTER) && flight->thrust.main > 0 ? flight->failure.stuck_n
                                                                                  : 0;
}

void motion_burn(const Physics *physics, Flight *flight, Thrust wanted) {
    const Craft *craft = &physics->craft;
    const Rules *rules = &physics->rules;
    if (craft->lag_s > 0) wanted.main = spool_toward(craft, flight, wanted.main);
    wanted.main *= motion_engine_health(flight);
    if (flight_in_trouble(physics, flight)) {
        wanted.main *= sputters(rules, flight->tick) ? 0 : rules->trouble_thrust;
        flight->fuel_kg = fmax(flight->fuel_kg - rules->trouble_leak_kg_s * FLIGHT_TICK_S, 0);
    }
    const double force_n = craft_force_n(craft, &wanted);
    const double needed_kg = craft->fuel_kg > 0 ? force_n / craft->exhaust_m_s * FLIGHT_TICK_S : 0;
    const double fed = needed_kg > flight->fuel_kg ? flight->fuel_kg / needed_kg : 1;
    flight->fuel_kg = fmax(flight->fuel_kg - needed_kg, 0);
    flight->thrust = (Thrust){wanted.main * fed, wanted.side * fed, wanted.fore * fed, wanted.turn};
}

/* Euler's equations for a rigid body. */
static Vec3 spin_rate(Vec3 inertia, Vec3 spin, Vec3 driven) {
    return (Vec3){driven.x + (inertia.y - inertia.z) / inertia.x * spin.y * spin.z,
                  driven.y + (inertia.z - inertia.x) / inertia.y * spin.z * spin.x,
                  driven.z + (inertia.x - inertia.y) / inertia.z * spin.x * spin.y};
}

static void advance_attitude(const Physics *physics, Flight *flight) {
    const Craft *craft = &physics->craft;
    const Vec3 inertia = motion_inertia_m2(craft);
    const Vec3 driven = vec3_scale(flight->thrust.turn, motion_authority(physics, flight).turn_rad_s2);
    const double half_fade =
        craft->spin_half_life_s > 0 ? exact_pow(0.5, FLIGHT_TICK_S / 2 / craft->spin_half_life_s) : 1;
    const Vec3 start = vec3_scale(flight->spin, half_fade);
    const Vec3 middle = vec3_add_scaled(start, spin_rate(inertia, start, driven), FLIGHT_TICK_S / 2);
    const Vec3 end = vec3_add_scaled(start, spin_rate(inertia, middle, driven), FLIGHT_TICK_S);
    const double rate = vec3_length(end), fastest = 20; /* beyond which a tick is too long to follow it */
    /* Subnormal numbers are slow, and a dying spin would reach them. */
    flight->spin = rate < 1e-30 ? (Vec3){0} : vec3_scale(end, rate > fastest ? fastest / rate : half_fade);
    flight->attitude = motion_turn(flight->attitude, vec3_scale(middle, FLIGHT_TICK_S));
}

void motion_advance(const Physics *physics, Flight *flight, double mean_mass_kg) {
    const Craft *craft = &physics->craft;
    const Thrust *thrust = &flight->thrust;
    const Vec3 own = {thrust->side * craft->side_n + motion_stuck_n(flight), thrust->fore * craft->fore_n,
                      thrust->main * craft->thrust_n};
    const Vec3 before = quat_rotate(flight->attitude, own);
    advance_attitude(physics, flight);
    const Vec3 push = vec3_scale(vec3_add(before, quat_rotate(flight->attitude, own)), 0.5 / mean_mass_kg);

    const Vec3 wind = motion_wind(physics, flight), position = flight->position, velocity = flight->velocity;
    const Vec3 first = vec3_add(push, coasting(physics, flight, position, velocity, wind, mean_mass_kg));
    const Vec3 mid_position = vec3_add_scaled(position, velocity, FLIGHT_TICK_S / 2);
    const Vec3 mid_velocity = vec3_add_scaled(velocity, first, FLIGHT_TICK_S / 2);
    const Vec3 second =
        vec3_add(push, coasting(physics, flight, mid_position, mid_velocity, wind, mean_mass_kg));
    flight->position = vec3_add_scaled(position, mid_velocity, FLIGHT_TICK_S);
    flight->velocity = vec3_add_scaled(velocity, second, FLIGHT_TICK_S);
}
