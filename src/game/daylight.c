#include "game/daylight.h"

#include "planet/sun.h"

#define HOUR_S 3600.0
#define DAYLIGHT_SINE 0.1 /* of the Sun's elevation */
#define DAYLIGHT_LASTS_S (12 * HOUR_S)
#define MORNING_SHARE 0.36 /* of that sine at noon */
#define SEARCH_STEP_S (3 * HOUR_S)
enum { SEARCH_STEPS = 8 * 400 }; /* a pole may have to wait for its summer */

static double elevation_sine(double date_s, Vec3 direction) {
    return vec3_dot(sun_heavens(date_s).sun, direction);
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
