#include "flight/tuning/trial.h"

#include "flight/guidance/autopilot.h"
#include "flight/guidance/guidance.h"
#include "math/random.h"

enum { LONGEST_TRIAL_TICKS = 12 * 3600 * FLIGHT_TICKS_PER_S };

static Physics physics_for(const Mission *mission, Ground *ground, Tuning tuning) {
    Physics physics = mission->physics;
    physics.surface = physics_surface(ground);
    physics.tuning = tuning;
    physics.clear = (ClearSpace){0};
    return physics;
}

static Vec3 jitter(Random *random, double size) {
    const double x = random_between(random, -size, size), y = random_between(random, -size, size);
    return (Vec3){x, y, random_between(random, -size, size)};
}

/* A craft on the ground varies only in its load and heading. */
static Flight varied(const Physics *physics, Flight flight, Random *random) {
    const double heading_rad = random_between(random, 0, 2 * PI);
    if (flight.status == FLIGHT_LANDED) {
        flight.cargo_kg = random_between(random, 0, physics->craft.cargo_kg);
        flight_park(physics, &flight, flight.position, heading_rad);
        return flight;
    }
    const double agl_m = flight_agl_m(physics, &flight);
    flight.position = vec3_add(flight.position, jitter(random, fmin(0.1 * agl_m, 1000)));
    flight.velocity =
        vec3_add(flight.velocity, jitter(random, fmin(0.1 * sqrt(agl_m * flight.gravity_m_s2), 8)));
    return flight;
}

static bool is_leaving_orbit(const Autopilot *autopilot) {
    return autopilot->task != AUTOPILOT_OFF &&
           (autopilot->phase == PHASE_ORBIT || autopilot->phase == PHASE_DEORBIT);
}

Flight trial_start(const Mission *mission, Ground *ground, uint64_t seed) {
    Physics physics = physics_for(mission, ground, tuning_default());
    Random random = {seed};
    Flight flight = varied(&physics, mission->start, &random);
    /* Another time has other gusts. */
    flight.tick += (int64_t)(random_next(&random) % 1000) * (physics.rules.gust_m_s > 0 ? 100 : 0);
    Error refusal;
    if (vec3_length(mission->goal) == 0 || !autopilot_to(&physics, &flight, mission->goal, &refusal))
        autopilot_land(&physics, &flight, &refusal);
    /* No parameter bears on the wait in orbit, so it is flown only once. */
    int ticks = 0;
    do flight_step(&physics, &flight);
    while (is_leaving_orbit(&flight.autopilot) && ++ticks < LONGEST_TRIAL_TICKS);
    return flight;
}

TrialResult trial_fly(const Mission *mission, Ground *ground, const Flight *start, const Tuning *tuning) {
    Physics physics = physics_for(mission, ground, *tuning);
    const Craft *craft = &physics.craft;
    Flight flight = *start;
    guidance_replan(&physics, &flight);
    double delta_v_m_s = 0;
    for (int i = 0; i < LONGEST_TRIAL_TICKS && flight.autopilot.task != AUTOPILOT_OFF; i++) {
        flight_step(&physics, &flight);
        delta_v_m_s +=
            craft_force_n(craft, &flight.thrust) / flight_mass_kg(&physics, &flight) * FLIGHT_TICK_S;
    }
    const bool arrived =
        start->autopilot.task != AUTOPILOT_TO || guidance_is_at(&physics, &flight, mission->goal);
    const double *values = flight.touchdown.criteria.values, *limits = physics.rules.limits;
    const double used = fmax(values[CRITERION_DRIFT] / limits[CRITERION_DRIFT],
                             values[CRITERION_DESCENT] / limits[CRITERION_DESCENT]);
    return (TrialResult){.landed = flight.status == FLIGHT_LANDED &&
                                   flight.touchdown.outcome == OUTCOME_LANDED && arrived,
                         .delta_v_m_s = delta_v_m_s,
                         .touchdown_m_s = vec3_length(flight.touchdown.velocity),
                         .margin = 1 - used};
}
