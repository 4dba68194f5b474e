#include "flight/pilot.h"

#include "math/scalar.h"

enum { PULSE_TICKS = FLIGHT_TICKS_PER_S };

static const double FIRM_PRESS = 0.3;     /* a stick at rest stays below this */
static const double THROTTLE_PER_S = 0.2; /* under a held key; a tap moves it by one or two hundredths */

static void take_over(Flight *flight, Booster booster) {
    autopilot_off(flight);
    if (booster == BOOSTER_FORWARD || booster == BOOSTER_SLIDE_LEFT || booster == BOOSTER_SLIDE_RIGHT)
        flight->pilot.modes.kill_drift = false;
}

void flight_hold(Flight *flight, Booster booster, double amount) {
    amount = amount > 0 ? fmin(amount, 1) : 0;
    if (amount > FIRM_PRESS && amount > flight->pilot.held[booster]) take_over(flight, booster);
    flight->pilot.held[booster] = amount;
}

void flight_release_all(Flight *flight) {
    for (Booster booster = 0; booster < BOOSTER_COUNT; booster++) flight->pilot.held[booster] = 0;
}

void flight_pulse(Flight *flight, Booster booster) {
    take_over(flight, booster);
    flight->pilot.pulse_ticks[booster] = PULSE_TICKS;
}

void flight_set_throttle(Flight *flight, double share) {
    share = clamp(share, 0, 1);
    if (share > 0 && share != flight->pilot.throttle) {
        autopilot_off(flight);
        flight->pilot.modes.hover = false;
    }
    flight->pilot.throttle = share;
}

void flight_move_throttle(Flight *flight, double change) {
    if (change == 0) return;
    const double from = flight->pilot.modes.hover ? flight->thrust.main : flight->pilot.throttle;
    flight_set_throttle(flight, round((from + change) * 1e8) / 1e8); /* so that steps down end at exactly 0 */
}

Controls pilot_controls(const Craft *craft, Flight *flight) {
    Pilot *pilot = &flight->pilot;
    double power[BOOSTER_COUNT];
    for (Booster booster = 0; booster < BOOSTER_COUNT; booster++) {
        power[booster] = pilot->held[booster];
        if (pilot->pulse_ticks[booster] == 0) continue;
        const double fading = (pilot->pulse_ticks[booster]-- - 0.5) / PULSE_TICKS;
        /* Bare attitude thrusters are either on or off. */
        const bool steady =
            !craft->computer && booster >= BOOSTER_ROTATE_LEFT && booster <= BOOSTER_ROLL_RIGHT;
        power[booster] = fmax(power[booster], steady ? 1 : fading);
    }
    const double opening = power[BOOSTER_OPEN_THROTTLE] - power[BOOSTER_CLOSE_THROTTLE];
    flight_move_throttle(flight, opening * THROTTLE_PER_S * FLIGHT_TICK_S);
    return (Controls){.lift = power[BOOSTER_LIFT],
                      .sink = power[BOOSTER_SINK],
                      .throttle = pilot->throttle,
                      .ahead = power[BOOSTER_FORWARD] - power[BOOSTER_BACK],
                      .slide = power[BOOSTER_SLIDE_RIGHT] - power[BOOSTER_SLIDE_LEFT],
                      .yaw = power[BOOSTER_ROTATE_RIGHT] - power[BOOSTER_ROTATE_LEFT],
                      .pitch = power[BOOSTER_PITCH_UP] - power[BOOSTER_PITCH_DOWN],
                      .roll = power[BOOSTER_ROLL_RIGHT] - power[BOOSTER_ROLL_LEFT],
                      .modes = pilot->modes};
}
