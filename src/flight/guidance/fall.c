/* Coming down with no site: leaving orbit, and the braking burn that follows. */
#include "flight/forecast.h"
#include "flight/guidance/laws.h"
#include "math/scalar.h"

/* A point mass in the plane of the fall. */
typedef struct {
    double drop_m, speed, climb, mass_kg;
} FallState;

static double path_speed(FallState at) { return fmax(sqrt(at.speed * at.speed + at.climb * at.climb), 1e-6); }

static double density_at(const NavState *now, FallState at) {
    return physics_air_density(now->physics, now->feet_m - at.drop_m);
}

/* It opens once it would bear half the weight, and with 15% in hand for gusts before it tears. */
bool fall_should_open(const NavState *now, double density, double airspeed_m_s) {
    const Craft *craft = &now->physics->craft;
    const double load_n = density * craft->parachute_m2 * airspeed_m_s * airspeed_m_s / 2;
    return load_n > 0.5 * flight_mass_kg(now->physics, now->flight) * now->gravity &&
           motion_strain_of(craft, density, airspeed_m_s) < 0.85;
}

/* The parachute counts from when it would open. */
static double drag_m2(const NavState *now, FallState at) {
    const bool opens = now->flight->parachute == PARACHUTE_STOWED &&
                       fall_should_open(now, density_at(now, at), path_speed(at));
    return motion_drag_m2(now->physics, now->flight) + (opens ? now->physics->craft.parachute_m2 : 0);
}

/* Returns the rates of change, and the deceleration b along the path. This is a gravity turn: with level
 * speed u, climb c and v^2 = u^2 + c^2, u' = -u (b / v + c / r) and c' = -c b / v - (g - u^2 / r). */
static FallState rates(const NavState *now, FallState at, double area_m2, double *slowing) {
    const Physics *physics = now->physics;
    const double distance_m = fmax(now->distance_m - at.drop_m, 0.9 * physics->body.radius_m),
                 speed = path_speed(at);
    const double thrust_n =
        now->tuning[TUNING_BRAKE_SHARE] * now->thrust * flight_mass_kg(physics, now->flight);
    const bool fuelled = at.mass_kg > physics->craft.dry_kg + now->flight->cargo_kg;
    *slowing = (thrust_n + density_at(now, at) * area_m2 * speed * speed / 2) / at.mass_kg;
    const double weight =
        motion_gravity_m_s2(physics, now->flight, distance_m) - at.speed * at.speed / distance_m;
    return (FallState){-at.climb, -at.speed * (*slowing / speed + at.climb / distance_m),
                       -at.climb * *slowing / speed - weight,
                       fuelled ? -thrust_n / physics->craft.exhaust_m_s : 0};
}

static FallState moved(FallState from, FallState rate, double step_s) {
    return (FallState){from.drop_m + rate.drop_m * step_s, from.speed + rate.speed * step_s,
                       from.climb + rate.climb * step_s,
                       fmax(from.mass_kg + rate.mass_kg * step_s, from.mass_kg / 2)};
}

/* By the midpoint method. A step takes at most 15% of the speed and a quarter of the air's scale height. The
 * equations are singular at rest, so the last 3 s are taken as steady braking at `net`. */
Stop fall_stop(const NavState *now) {
    enum { MOST_STEPS = 200 };
    const Body *body = &now->physics->body;
    const double net =
        fmax(now->tuning[TUNING_BRAKE_SHARE] * now->thrust - now->gravity, 0.02 * now->gravity);
    const double longest_drop_m = body->air_density_kg_m3 > 0 ? body->air_scale_height_m / 4 : INFINITY;
    FallState at = {0, now->speed, fmin(now->climb, 0), flight_mass_kg(now->physics, now->flight)};
    double time_s = 0;
    for (int i = 0; i < MOST_STEPS && path_speed(at) > 3 * net && at.drop_m < now->distance_m; i++) {
        const double area_m2 = drag_m2(now, at);
        double slowing;
        const FallState first = rates(now, at, area_m2, &slowing);
        const double step_s = fmin(0.15 * path_speed(at) / slowing, longest_drop_m / (1 + fabs(at.climb)));
        at = moved(at, rates(now, moved(at, first, step_s / 2), area_m2, &slowing), step_s);
        time_s += step_s;
    }
    return (Stop){at.drop_m - at.climb * path_speed(at) / (2 * net), time_s + path_speed(at) / net};
}

/* Whether it is on its way far out, and will not meet the ground first. */
static bool is_leaving(const NavState *now, const Orbit *orbit) {
    const Body *body = &now->physics->body;
    const bool above_air = now->feet_m > body->air_top_m;
    return above_air && orbit->apoapsis_m > fmax(4 * body->radius_m, 2 * now->feet_m) &&
           (now->climb > 0 || orbit->periapsis_m > now->physics->surface.highest_m);
}

Vec3 fall_deorbit(const NavState *now) {
    const Physics *physics = now->physics;
    const Orbit orbit = forecast_orbit(physics, now->flight);
    const Vec3 spun = vec3_cross(physics_spin(physics), now->flight->position),
               level = vec3_add(now->drift, spun);
    /* It burns straight against its velocity, until that is no longer so. */
    if (is_leaving(now, &orbit)) return vec3_scale(vec3_add(now->flight->velocity, spun), -0.1);
    /* An orbit that dips below this is well placed for the braking burn already. */
    const double low_enough_m = 0.01 * physics->body.radius_m;
    if (now->flight->autopilot.phase != PHASE_DEORBIT && orbit.periapsis_m < low_enough_m) return (Vec3){0};
    /* The level speed u that puts the periapsis at p, 1.5% of the radius underground. With k = r / p, angular
     * momentum makes the speed there k u, and energy makes (k u)^2 = u^2 + climb^2 + 2 g r (k - 1). The burn
     * ends within 0.5 m/s of that. */
    const double lowest_m = 0.985 * physics->body.radius_m, ratio = now->distance_m / lowest_m;
    const double gained = 2 * now->gravity * now->distance_m * (ratio - 1);
    const double excess = vec3_length(level) - sqrt((now->climb * now->climb + gained) / (ratio * ratio - 1));
    return vec3_scale(vec3_unit(level), excess > 0.5 ? -excess : 0);
}

/* Lowering the periapsis is cheapest near the apoapsis: in the top tenth of an orbit that is not round. */
bool fall_should_wait(const NavState *now) {
    const Orbit orbit = forecast_orbit(now->physics, now->flight);
    if (is_leaving(now, &orbit) || orbit.eccentricity < 0.02) return false;
    return now->feet_m < lerp(orbit.periapsis_m, orbit.apoapsis_m, 0.9);
}
