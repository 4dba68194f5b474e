/* The autopilot from seeded starts all over the built-in Moon. A number as the argument sets how many. */
#include <stdlib.h>

#include "flight/fixture.h"
#include "math/random.h"

enum { PADS = 2 };

typedef enum { START_HOP, START_ORBIT, START_ASTRAY, START_INBOUND, START_KINDS } StartKind;

typedef struct {
    int flown, landed;
    double widest_miss_m, dearest_orbit_m_s, worst_estimate;
} Tally;

static Vec3 anywhere(Random *random) {
    return geo_direction(
        (LatLon){degrees(asin(random_between(random, -1, 1))), random_between(random, -180, 180)});
}

static double spread(Random *random, double low, double high) {
    return low * pow(high / low, random_unit(random));
}

/* Tumbling, and falling no faster than it could recover from with time to right itself. */
static void place_astray(Fixture *fix, Random *random, Vec3 direction) {
    const double agl_m = spread(random, 60, 20000), bearing = random_between(random, 0, 2 * PI);
    const double speed = random_unit(random) * fmin(agl_m / 3, 900);
    const double climb = random_between(random, -1, 0.7) * sqrt(agl_m - 60);
    const Angles angles = {bearing, random_between(random, -PI / 2, PI / 2), random_between(random, -PI, PI)};
    fixture_place(
        fix,
        (Placement){direction, agl_m, true, {speed * sin(bearing), speed * cos(bearing), climb}, angles});
    fix->flight.spin = vec3_scale(anywhere(random), random_unit(random));
}

static void fly(int seed, Tally *tally) {
    Random random = {(uint64_t)seed};
    const StartKind kind = (StartKind)(seed % START_KINDS);
    const Vec3 start = anywhere(&random);
    const double distance_m = spread(&random, 1000, kind == START_HOP ? PI * MOON_RADIUS_M : 1e5);
    const Vec3 goal = geo_offset(start, random_between(&random, 0, 2 * PI), distance_m / MOON_RADIUS_M);
    const double cargo_kg = random_between(&random, 0, 2000);
    Fixture fix;
    fixture_open_real(&fix, "moon", "hauler", (const Levelling[PADS]){{start, 20}, {goal, 20}}, PADS);
    if (kind == START_HOP)
        fixture_park(&fix, start);
    else if (kind == START_ORBIT)
        fixture_orbit(&fix, start, 1e5, random_between(&random, 0, 2 * PI));
    else
        place_astray(&fix, &random, geo_offset(start, 0, 1e-3));
    fix.flight.cargo_kg = cargo_kg;

    const bool to_pad = kind == START_HOP || kind == START_INBOUND;
    const double spent_m_s = fixture_autopilot(&fix, to_pad ? &goal : NULL);
    tally->flown++;
    if (fix.flight.status == FLIGHT_LANDED) {
        tally->landed++;
        if (to_pad) tally->widest_miss_m = fmax(tally->widest_miss_m, fixture_distance_m(&fix, goal));
        if (kind == START_ORBIT) tally->dearest_orbit_m_s = fmax(tally->dearest_orbit_m_s, spent_m_s);
        if (kind == START_HOP)
            tally->worst_estimate =
                fmax(tally->worst_estimate,
                     spent_m_s / autopilot_trip(&fix.physics, distance_m, cargo_kg).delta_v_m_s);
    } else {
        char verdict[256];
        landing_describe(&fix.flight.touchdown, &fix.physics.rules, verdict, sizeof verdict);
        print_message("start %d: %s\n", seed, verdict);
    }
    fixture_close(&fix);
}

static void lands_from_seeded_starts(void **state) {
    Tally tally = {0};
    for (int seed = 0; seed < *(const int *)*state; seed++) fly(seed, &tally);
    print_message(
        "landed %d of %d; at most %.2f m from a pad's centre, %.0f m/s from orbit, and %.0f%% of a hop's "
        "estimate\n",
        tally.landed, tally.flown, tally.widest_miss_m, tally.dearest_orbit_m_s, 100 * tally.worst_estimate);
    assert_between(tally.landed, 0.99 * tally.flown, tally.flown);
    assert_between(tally.widest_miss_m, 0, 5);
    assert_between(tally.dearest_orbit_m_s, 1700, 2160);
    assert_between(tally.worst_estimate, 0.5, 1);
}

int main(int argc, char **argv) {
    int starts = argc > 1 ? (int)strtol(argv[1], NULL, 10) : FEWER_IF_SANITIZED(24);
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(lands_from_seeded_starts, &starts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
