#include "flight/trial.h"

#include "base/random.h"
#include "flight/autopilot.h"
#include "flight/pilot.h"

enum { LONGEST_TRIAL_TICKS = 12 * 3600 * FLIGHT_TICKS_PER_S };

static FlightWorld world_on(const Course *course, Ground *ground, Tuning tuning) {
    FlightWorld world = course->world;
    world.surface = world_surface(ground);
    world.tuning = tuning;
    world.clear = (ClearSpace){0};
    return world;
}

static Vec3 jitter(Random *random, double size) {
    const double x = random_between(random, -size, size), y = random_between(random, -size, size);
    return (Vec3){x, y, random_between(random, -size, size)};
}

/* A craft on the ground varies only in its load and heading. */
static Flight varied(const FlightWorld *world, Flight flight, Random *random) {
    const double heading_rad = random_between(random, 0, 2 * PI);
    if (flight.status == FLIGHT_LANDED) {
        flight.cargo_kg = random_between(random, 0, world->craft.cargo_kg);
        flight_park(world, &flight, flight.position, heading_rad);
        return flight;
    }
    const double agl_m = flight_agl_m(world, &flight);
    flight.position = vec3_add(flight.position, jitter(random, fmin(0.1 * agl_m, 1000)));
    flight.velocity =
        vec3_add(flight.velocity, jitter(random, fmin(0.1 * sqrt(agl_m * flight.gravity_m_s2), 8)));
    return flight;
}

static bool is_leaving_orbit(const Autopilot *autopilot) {
    return autopilot->task != AUTOPILOT_OFF &&
           (autopilot->phase == PHASE_ORBIT || autopilot->phase == PHASE_DEORBIT);
}

Flight trial_start(const Course *course, Ground *ground, uint64_t seed) {
    FlightWorld world = world_on(course, ground, tuning_default());
    Random random = {seed};
    Flight flight = varied(&world, course->start, &random);
    flight.tick +=
        (int64_t)(random_next(&random) % 1000) * (world.rules.gust_m_s > 0 ? 100 : 0); /* other gusts */
    Error refusal;
    if (vec3_length(course->goal) == 0 || !autopilot_to(&world, &flight, course->goal, &refusal))
        autopilot_land(&world, &flight, &refusal);
    /* No parameter bears on the wait in orbit, so it is flown only once. */
    int ticks = 0;
    do flight_step(&world, &flight);
    while (is_leaving_orbit(&flight.autopilot) && ++ticks < LONGEST_TRIAL_TICKS);
    return flight;
}

TrialResult trial_fly(const Course *course, Ground *ground, const Flight *start, const Tuning *tuning) {
    FlightWorld world = world_on(course, ground, *tuning);
    const Craft *craft = &world.craft;
    Flight flight = *start;
    autopilot_replan(&world, &flight);
    double delta_v_m_s = 0;
    for (int i = 0; i < LONGEST_TRIAL_TICKS && flight.autopilot.task != AUTOPILOT_OFF; i++) {
        flight_step(&world, &flight);
        delta_v_m_s += craft_force_n(craft, &flight.thrust) / flight_mass_kg(&world, &flight) * FLIGHT_TICK_S;
    }
    const bool astray = start->autopilot.task == AUTOPILOT_TO &&
                        geo_distance_m(flight.position, course->goal, world.body.radius_m) > 5;
    const double *values = flight.touchdown.criteria.values, *limits = world.rules.limits;
    return (TrialResult){flight.status == FLIGHT_LANDED && !astray, delta_v_m_s,
                         vec3_length(flight.touchdown.velocity),
                         1 - fmax(values[CRITERION_DRIFT] / limits[CRITERION_DRIFT],
                                  values[CRITERION_DESCENT] / limits[CRITERION_DESCENT])};
}
