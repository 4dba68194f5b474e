#include "flight/forecast.h"

#include "flight/motion.h"
#include "flight/rock.h"

/* In the frame of the stars. With h = r x v, the eccentricity is |v x h / GM - r / |r||, the periapsis h^2 /
 * (GM (1 + e)), and the semi-major axis -GM / (2 energy). */
Orbit forecast_orbit(const Physics *physics, const Flight *flight) {
    const Body *body = &physics->body;
    const double gm = flight->gravity_m_s2 * body->radius_m * body->radius_m;
    const Vec3 position = flight->position;
    const Vec3 velocity = vec3_add(flight->velocity, vec3_cross(physics_spin(physics), position));
    const Vec3 momentum = vec3_cross(position, velocity);
    const double energy = vec3_dot(velocity, velocity) / 2 - gm / vec3_length(position);
    const double e = vec3_distance(vec3_scale(vec3_cross(velocity, momentum), 1 / gm), vec3_unit(position));
    const double periapsis = vec3_dot(momentum, momentum) / gm / (1 + e);
    Orbit orbit = {.periapsis_m = periapsis - body->radius_m, .apoapsis_m = INFINITY, .period_s = INFINITY};
    orbit.eccentricity = e;
    orbit.inclination_rad = geo_arc_rad(momentum, (Vec3){0, 0, 1});
    if (energy >= 0) return orbit;
    const double semi_major = -gm / (2 * energy);
    orbit.apoapsis_m = 2 * semi_major - periapsis - body->radius_m;
    orbit.period_s = 2 * PI * semi_major * sqrt(semi_major / gm);
    orbit.stable = orbit.periapsis_m > fmax(physics->surface.highest_m, body->air_top_m);
    return orbit;
}

typedef struct {
    Vec3 position, velocity;
    double time_s;
    double clearance_m; /* a lower bound, far above all ground */
} Coast;

static double clearance_m(const Physics *physics, Vec3 position, double spacing_m) {
    const double feet_m = physics_altitude_m(physics, position) + physics->craft.foot.z;
    if (feet_m > physics->surface.highest_m + 1000) return feet_m - physics->surface.highest_m;
    return feet_m - physics_smooth_ground_m(physics, position, spacing_m);
}

/* The classical Runge-Kutta step. */
static Coast coast_on(const Physics *physics, const Flight *flight, const Coast *from, double step_s) {
    static const double AT[] = {0, 0.5, 0.5, 1}, WEIGHT[] = {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6};
    const Vec3 wind = physics_wind(physics, from->position, flight_time_s(flight) + from->time_s);
    Coast to = *from;
    Vec3 velocity = {0}, acceleration = {0};
    for (int i = 0; i < 4; i++) {
        const Vec3 position = vec3_add_scaled(from->position, velocity, AT[i] * step_s);
        velocity = vec3_add_scaled(from->velocity, acceleration, AT[i] * step_s);
        acceleration = motion_coasting(physics, flight, position, velocity, wind);
        to.position = vec3_add_scaled(to.position, velocity, WEIGHT[i] * step_s);
        to.velocity = vec3_add_scaled(to.velocity, acceleration, WEIGHT[i] * step_s);
    }
    to.time_s += step_s;
    return to;
}

/* Long strides high up, short ones near the ground and where drag is strong. */
static double falling_stride_s(const Physics *physics, const Flight *flight, const Coast *coast) {
    const double distance_m = vec3_length(coast->position), speed = vec3_length(coast->velocity);
    const double gravity = motion_gravity_m_s2(physics, flight, distance_m);
    const double descent = fmax(-vec3_dot(coast->velocity, coast->position) / distance_m, 0) + 0.03 * speed;
    const double room_m = 0.5 * coast->clearance_m + 1;
    const double falling_s = 2 * room_m / (descent + sqrt(descent * descent + 2 * gravity * room_m));
    const double altitude_m = distance_m - physics->body.radius_m - descent * falling_s / 2;
    const double slowing_per_s = physics_air_density(physics, altitude_m) * motion_drag_m2(physics, flight) *
                                 (speed + 1) / flight_mass_kg(physics, flight);
    return fmin(falling_s, 0.5 / (slowing_per_s + 1e-9));
}

static Vec3 feet_of(const Physics *physics, const Coast *coast) {
    return vec3_add_scaled(coast->position, vec3_unit(coast->position), physics->craft.foot.z);
}

/* The share of a stride at which it hits something, or INFINITY. Only a low path can meet a cave's rock. */
static double share_to_impact(const Physics *physics, const Coast *from, const Coast *to) {
    const double low_m = 300;
    if (fmin(from->clearance_m, to->clearance_m) < low_m &&
        caves_near(physics->surface.caves, to->position, vec3_distance(from->position, to->position))) {
        const double share = rock_sweep(physics, feet_of(physics, from), feet_of(physics, to));
        if (share <= 1) return share;
    }
    return to->clearance_m <= 0 ? from->clearance_m / (from->clearance_m - to->clearance_m + 1e-9) : INFINITY;
}

void forecast_path(const Physics *physics, const Flight *flight, Forecast *forecast) {
    const Orbit orbit = forecast_orbit(physics, flight);
    Coast coast = {flight->position, flight->velocity, 0, fmax(clearance_m(physics, flight->position, 0), 0)};
    /* So that even a short hop is drawn as a curve. */
    const double gravity = flight->gravity_m_s2;
    const double hop_s = vec3_length(flight->velocity) / gravity + sqrt(2 * coast.clearance_m / gravity);
    const double longest_s = hop_s / 20 + FLIGHT_TICK_S;
    *forecast = (Forecast){
        .points = {coast.position}, .count = 1, .hits = flight->status != FLIGHT_FLYING || flight->parked};
    while (!forecast->hits && forecast->count < FORECAST_POINTS && coast.time_s < orbit.period_s) {
        const double turning_s = 0.04 * vec3_length(coast.position) / (vec3_length(coast.velocity) + 1);
        const double wanted_s =
            orbit.stable ? orbit.period_s / 100
                         : fmin(falling_stride_s(physics, flight, &coast), longest_s + 0.03 * coast.time_s);
        const double step_s = fmin(fmin(wanted_s, turning_s), orbit.period_s - coast.time_s + 1e-6);
        Coast next = coast_on(physics, flight, &coast, step_s);
        /* Far from the ground or from the craft, its broad shape is enough. */
        const double spacing_m =
            2 + 0.2 * coast.clearance_m + 0.01 * vec3_distance(next.position, flight->position);
        next.clearance_m = clearance_m(physics, next.position, spacing_m);
        const double share = share_to_impact(physics, &coast, &next);
        if (share <= 1) {
            next = coast_on(physics, flight, &coast, step_s * share);
            next.position = feet_of(physics, &next);
            forecast->hits = true;
            forecast->impact_in_s = next.time_s;
            forecast->impact_speed_m_s = vec3_length(next.velocity);
        }
        coast = next;
        forecast->points[forecast->count++] = coast.position;
    }
}
