#include "sim/sites/daylight.h"

#include "math/scalar.h"
#include "planet/sun.h"

#define STEEPEST_HORIZON 0.62 /* the sine of the angle at which loose rock comes to rest */
#define FURTHEST_HORIZON_M 700e3
#define HOUR_S 3600.0
#define DAYLIGHT_SINE 0.17 /* of the Sun's elevation */
#define DAYLIGHT_LASTS_S (12 * HOUR_S)
#define MORNING_SHARE 0.42 /* of that sine at noon */
#define SEARCH_STEP_S (3 * HOUR_S)
enum { SEARCH_STEPS = 8 * 400 }; /* a pole may have to wait for its summer */

double daylight_clearance_m(Ground *ground, Vec3 position, double spacing_m) {
    const double height_m = spacing_m > 0 ? ground_smooth_height_m(ground, position, spacing_m)
                                          : ground_height_m(ground, position);
    return vec3_length(position) - terrain_body(ground_terrain(ground))->radius_m - height_m;
}

double daylight_share(Ground *ground, Vec3 position, Vec3 sun) {
    const double rise = vec3_dot(vec3_unit(position), sun);
    if (rise > STEEPEST_HORIZON) return 1;
    double lowest_m, highest_m;
    terrain_height_range(ground_terrain(ground), &lowest_m, &highest_m);
    const double radius_m = terrain_body(ground_terrain(ground))->radius_m;
    const double deepest_m = fmax(0, -vec3_dot(position, sun)); /* along the ray, to its lowest point */
    if (vec3_length(vec3_add_scaled(position, sun, deepest_m)) <
        radius_m + lowest_m - SUN_RADIUS_RAD * deepest_m)
        return 0;

    double clear_rad = SUN_RADIUS_RAD, along_m = 6;
    while (along_m < deepest_m + FURTHEST_HORIZON_M && clear_rad > -SUN_RADIUS_RAD) {
        const Vec3 point = vec3_add_scaled(position, sun, along_m);
        const double spacing_m = along_m < 700 ? fmin(along_m / 16, DAYLIGHT_NEAR_SPACING_M) : along_m / 16;
        if (vec3_length(point) < radius_m + highest_m + SUN_RADIUS_RAD * along_m)
            clear_rad = fmin(clear_rad, daylight_clearance_m(ground, point, spacing_m) / along_m);
        else if (along_m > deepest_m)
            break;
        along_m *= 1.2;
    }
    return smoothstep(-SUN_RADIUS_RAD, SUN_RADIUS_RAD, clear_rad);
}

static double elevation_sine(double date_s, Vec3 direction) {
    return vec3_dot(sun_ephemeris(date_s).sun, direction);
}

bool daylight_at(double date_s, Vec3 direction) {
    return elevation_sine(date_s, direction) >= DAYLIGHT_SINE &&
           elevation_sine(date_s + DAYLIGHT_LASTS_S, direction) >= DAYLIGHT_SINE;
}

double daylight_next_morning_s(double date_s, Vec3 direction) {
    const double noon_sine = sqrt(direction.x * direction.x + direction.y * direction.y);
    const double wanted = fmax(MORNING_SHARE * noon_sine, 0.02);
    bool was_lower = false;
    for (int step = 0; step < SEARCH_STEPS; step++) {
        const double then_s = date_s + step * SEARCH_STEP_S;
        const bool lower = elevation_sine(then_s, direction) < wanted;
        if (was_lower && !lower) return then_s;
        was_lower = lower;
    }
    return date_s;
}

static bool is_sunlit(Ground *ground, Vec3 position, double date_s) {
    return daylight_share(ground, position, sun_ephemeris(date_s).sun) == 1;
}

/* Where the Sun never climbs to DAYLIGHT_SINE, the hills alone decide. */
double daylight_next_sunlit_s(Ground *ground, Vec3 position, double date_s) {
    const Vec3 up = vec3_unit(position);
    const bool polar = sqrt(up.x * up.x + up.y * up.y) < DAYLIGHT_SINE;
    const bool day = polar || daylight_at(date_s, up);
    const double from_s = day ? date_s : daylight_next_morning_s(date_s, up);
    position = vec3_add(position, up);
    for (int step = 0; step < SEARCH_STEPS; step++) {
        const double then_s = from_s + step * SEARCH_STEP_S;
        if (is_sunlit(ground, position, then_s) && is_sunlit(ground, position, then_s + SEARCH_STEP_S))
            return then_s;
    }
    return INFINITY;
}
