/* Coming down with no site: leaving orbit, and the braking burn that follows. */
#include "base/number.h"
#include "flight/forecast.h"
#include "flight/guidance/guidance.h"
#include "planet/exact.h"

/* A point mass in the plane of the fall. */
typedef struct {
    double drop_m, speed, climb;
} Falling;

static double drag_m2(const Situation *now, double density, double speed) {
    const Craft *craft = &now->world->craft;
    const Parachute parachute = now->flight->parachute;
    const double load_n = density * craft->parachute_m2 * speed * speed / 2;
    const bool could_open =
        load_n < 0.85 * craft->parachute_limit_n && speed < 0.85 * craft->parachute_limit_m_s;
    return craft->drag_m2 + (parachute == PARACHUTE_OPEN || (parachute == PARACHUTE_STOWED && could_open)
                                 ? craft->parachute_m2
                                 : 0);
}

/* Returns the rates of change, and the deceleration along the path. */
static Falling rates(const Situation *now, Falling at, double *slowing) {
    const FlightWorld *world = now->world;
    const double distance_m = fmax(now->distance_m - at.drop_m, 0.9 * world->body.radius_m);
    const double pace = fmax(sqrt(at.speed * at.speed + at.climb * at.climb), 1e-6);
    const double density = world_air_density(world, distance_m - world->body.radius_m);
    *slowing = now->tuning[TUNING_BRAKE_SHARE] * now->thrust +
               density * drag_m2(now, density, pace) * pace * pace / (2 * flight_mass_kg(world, now->flight));
    const double weight =
        motion_gravity_m_s2(world, now->flight, distance_m) - at.speed * at.speed / distance_m;
    return (Falling){-at.climb, -at.speed * (*slowing / pace + at.climb / distance_m),
                     -at.climb * *slowing / pace - weight};
}

static Falling moved(Falling from, Falling rate, double step_s) {
    return (Falling){from.drop_m + rate.drop_m * step_s, from.speed + rate.speed * step_s,
                     from.climb + rate.climb * step_s};
}

Stop fall_stop(const Situation *now) {
    enum { MOST_STEPS = 200 };
    const double net =
        fmax(now->tuning[TUNING_BRAKE_SHARE] * now->thrust - now->gravity, 0.02 * now->gravity);
    const double scale_m =
        now->world->body.air_density_kg_m3 > 0 ? now->world->body.air_scale_height_m : INFINITY;
    Falling at = {0, now->speed, fmin(now->climb, 0)};
    double time_s = 0, pace = sqrt(at.speed * at.speed + at.climb * at.climb);
    for (int i = 0; i < MOST_STEPS && pace > 3 * net && at.drop_m < now->distance_m; i++) {
        double slowing;
        const Falling first = rates(now, at, &slowing);
        const double step_s = fmin(0.15 * pace / slowing, 0.25 * scale_m / (1 - at.climb));
        at = moved(at, rates(now, moved(at, first, step_s / 2), &slowing), step_s);
        time_s += step_s;
        pace = sqrt(at.speed * at.speed + at.climb * at.climb);
    }
    return (Stop){at.drop_m - at.climb * pace / (2 * net), time_s + pace / net};
}

static bool is_leaving(const Situation *now, const Orbit *orbit) {
    const Body *body = &now->world->body;
    const bool above_air = now->feet_m > body->air_top_m;
    return above_air && orbit->apoapsis_m > fmax(4 * body->radius_m, 2 * now->feet_m) &&
           (now->climb > 0 || orbit->periapsis_m > now->world->surface.highest_m);
}

Vec3 fall_deorbit(const Situation *now) {
    const FlightWorld *world = now->world;
    const Orbit orbit = forecast_orbit(world, now->flight);
    const Vec3 spun = vec3_cross(world_spin(world), now->flight->position),
               level = vec3_add(now->drift, spun);
    if (is_leaving(now, &orbit)) return vec3_scale(vec3_add(now->flight->velocity, spun), -0.1);
    /* An orbit that dips below this is well placed for the braking burn already. */
    const double low_enough_m = 0.01 * world->body.radius_m;
    if (now->flight->autopilot.phase != PHASE_DEORBIT && orbit.periapsis_m < low_enough_m) return (Vec3){0};
    /* The level speed that, by energy and angular momentum, puts the periapsis underground. */
    const double lowest_m = 0.985 * world->body.radius_m, ratio = now->distance_m / lowest_m;
    const double gained = 2 * now->gravity * now->distance_m * (ratio - 1);
    const double excess = vec3_length(level) - sqrt((now->climb * now->climb + gained) / (ratio * ratio - 1));
    return vec3_scale(vec3_unit(level), excess > 0.5 ? -excess : 0);
}

bool fall_should_wait(const Situation *now) {
    const Orbit orbit = forecast_orbit(now->world, now->flight);
    if (is_leaving(now, &orbit) || orbit.eccentricity < 0.02) return false;
    return now->feet_m < lerp(orbit.periapsis_m, orbit.apoapsis_m, 0.9);
}
