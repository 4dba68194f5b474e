#include "flight/pilot.h"

enum { PULSE_TICKS = FLIGHT_TICKS_PER_S };

static const double FIRM_PRESS = 0.3; /* a stick at rest stays below this */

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

Controls pilot_controls(const Craft *craft, Pilot *pilot) {
    double power[BOOSTER_COUNT];
    for (Booster booster = 0; booster < BOOSTER_COUNT; booster++) {
        power[booster] = pilot->held[booster];
        if (pilot->pulse_ticks[booster] == 0) continue;
        const double fading = (pilot->pulse_ticks[booster]-- - 0.5) / PULSE_TICKS;
        /* Bare attitude thrusters are either on or off. */
        const bool steady = !craft->computer && booster >= BOOSTER_ROTATE_LEFT;
        power[booster] = fmax(power[booster], steady ? 1 : fading);
    }
    return (Controls){.lift = power[BOOSTER_LIFT],
                      .sink = power[BOOSTER_SINK],
                      .ahead = power[BOOSTER_FORWARD] - power[BOOSTER_BACK],
                      .slide = power[BOOSTER_SLIDE_RIGHT] - power[BOOSTER_SLIDE_LEFT],
                      .yaw = power[BOOSTER_ROTATE_RIGHT] - power[BOOSTER_ROTATE_LEFT],
                      .pitch = power[BOOSTER_PITCH_UP] - power[BOOSTER_PITCH_DOWN],
                      .roll = power[BOOSTER_ROLL_RIGHT] - power[BOOSTER_ROLL_LEFT],
                      .modes = pilot->modes};
}
