/* The Crane and the Freighter under the autopilot and the aids. Give a count to fly that many seeded hops of
 * each over the built-in Moon. */
#include <stdlib.h>

#include "flight/fixture.h"
#include "flight/sling.h"
#include "math/random.h"

typedef struct {
    double off_m, delta_v_share, time_share; /* the last two are of the estimate */
} Hop;

static void take_on(Fixture *fix, double kg) {
    Error error;
    const SlungLoad load = {SLUNG_MODULE, kg, {3, 4.5, 3}};
    if (fix->physics.craft.cable_m == 0) {
        fix->flight.cargo_kg = kg;
        return;
    }
    sling_lay(&fix->physics, &fix->flight, load, sling_beside(&fix->physics, &fix->flight, load), 0);
    assert_ok(sling_hook(&fix->physics, &fix->flight, &error), &error);
}

/* From where it stands. */
static Hop fly_hop(Fixture *fix, Vec3 goal) {
    const Physics *physics = &fix->physics;
    const Flight *flight = &fix->flight;
    const double kg = flight_payload_kg(flight), fuel_kg = flight->fuel_kg;
    const Trip trip = autopilot_trip(physics, fixture_distance_m(fix, goal), kg);
    fixture_autopilot(fix, &goal);
    assert_landed(fix);
    const bool slung = flight->sling.state == SLING_HOOKED;
    if (slung) assert_true(sling_rests(flight) && flight->sling.damage == 0);
    const double spent_m_s = craft_delta_v_m_s(&physics->craft, fuel_kg, kg) -
                             craft_delta_v_m_s(&physics->craft, flight->fuel_kg, kg);
    return (Hop){slung ? sling_distance_m(physics, flight, goal) : fixture_distance_m(fix, goal),
                 spent_m_s / trip.delta_v_m_s, flight_time_s(flight) / trip.duration_s};
}

static const char *const CRAFT[] = {"crane", "freighter"};

TEST(each_takes_a_full_load_near_and_far_within_the_estimate) {
    static const double distances_m[] = {40, 2e3, 60e3, 1500e3};
    for (int c = 0; c < 2; c++)
        for (int i = 0; i < FEWER_IF_SANITIZED(4); i++) {
            Fixture fix;
            fixture_open(&fix, "moon", CRAFT[c]);
            fixture_park(&fix, ORIGIN);
            take_on(&fix, fix.physics.craft.cargo_kg);
            const Hop hop = fly_hop(&fix, geo_offset(ORIGIN, i, distances_m[i] / MOON_RADIUS_M));
            assert_between(hop.off_m, 0, 1);
            assert_between(hop.delta_v_share, 0.5, 1);
            assert_between(hop.time_share, 0.6, 1.05);
        }
}

TEST(seeded_hops_over_real_ground_all_arrive) {
    const int count = *(const int *)*state;
    for (int c = 0; c < 2; c++) {
        Fixture fix;
        fixture_open_real(&fix, "moon", CRAFT[c], NULL, 0);
        Hop worst = {0};
        for (int seed = 0; seed < count; seed++) {
            Random random = {random_mix(2 * (uint64_t)seed + (uint64_t)c)};
            const double lat_deg = random_between(&random, -70, 70),
                         lon_deg = random_between(&random, -180, 180);
            const Vec3 from = autopilot_safe_ground(&fix.physics, at_lat_lon(lat_deg, lon_deg));
            const double distance_m = 300 * pow(10, seed % 5 * random_between(&random, 0.8, 1));
            const Vec3 goal =
                autopilot_safe_ground(&fix.physics, geo_offset(from, seed, distance_m / MOON_RADIUS_M));
            fixture_park(&fix, from);
            take_on(&fix, random_between(&random, 0.2, 1) * fix.physics.craft.cargo_kg);
            const Hop hop = fly_hop(&fix, goal);
            worst = (Hop){fmax(worst.off_m, hop.off_m), fmax(worst.delta_v_share, hop.delta_v_share),
                          fmax(worst.time_share, hop.time_share)};
        }
        print_message(
            "%s, %d hops: at worst %.2f m off, on %.2f of the estimate's delta-v and %.2f of its time\n",
            CRAFT[c], count, worst.off_m, worst.delta_v_share, worst.time_share);
        assert_between(worst.off_m, 0, 1);
        fixture_close(&fix);
    }
}

TEST(each_lands_out_of_a_fall_and_hands_over_with_its_load) {
    for (int c = 0; c < 2; c++) {
        Fixture fix;
        Error error;
        const Vec3 goal = geo_offset(ORIGIN, 1, 8e3 / MOON_RADIUS_M);
        for (int task = 0; task < 2; task++) {
            fixture_open(&fix, "moon", CRAFT[c]);
            fixture_park(&fix, ORIGIN);
            take_on(&fix, fix.physics.craft.cargo_kg);
            assert_ok(task ? autopilot_approach(&fix.physics, &fix.flight, goal, 7, &error)
                           : autopilot_cruise(&fix.physics, &fix.flight, goal, &error),
                      &error);
            fixture_wait_until_down(&fix, 1000);
            assert_true(fix.flight.handed_over == (task ? AUTOPILOT_APPROACH : AUTOPILOT_CRUISE));
            assert_between(fixture_distance_m(&fix, goal), task ? 2000 : 990, task ? 4000 : 1010);
            fixture_wait(&fix, 3);
            fixture_autopilot(&fix, NULL);
            assert_landed(&fix);
            assert_true(fix.flight.sling.damage == 0);
        }
    }
}

TEST(sent_to_a_loose_load_it_lands_within_reach) {
    Fixture fix;
    Error error;
    fixture_open(&fix, "moon", "crane");
    fixture_park(&fix, ORIGIN);
    const Vec3 place = geo_offset(ORIGIN, 2, 500 / MOON_RADIUS_M);
    sling_lay(&fix.physics, &fix.flight, (SlungLoad){SLUNG_WRECK, 2000, {5, 5, 3}}, place, 0);
    fixture_autopilot(&fix, &place);
    assert_landed(&fix);
    assert_ok(sling_hook(&fix.physics, &fix.flight, &error), &error);
}

TEST(an_engine_with_lag_answers_exponentially) {
    Fixture fix;
    fixture_open(&fix, "moon", "freighter");
    fixture_drop(&fix, 5000, (Vec3){0});
    flight_set_throttle(&fix.flight, 1);
    fixture_wait(&fix, 2);
    assert_near(fix.flight.thrust.main, 1 - exp(-1), 0.002);
    fixture_reload(&fix);
    flight_set_throttle(&fix.flight, 0);
    fixture_wait(&fix, 4);
    assert_near(fix.flight.thrust.main, (1 - exp(-1)) * exp(-2), 0.002);
    fixture_wait(&fix, 8);
    assert_true(fix.flight.thrust.main == 0);
}

TEST(hover_and_sink_allow_for_the_lag) {
    for (int full = 0; full < 2; full++) {
        Fixture fix;
        fixture_open(&fix, "moon", "freighter");
        fixture_drop(&fix, 400, (Vec3){0, 0, -5});
        fix.flight.fuel_kg *= full ? 1 : 0.1;
        fix.flight.cargo_kg = full ? 10000 : 0;
        fix.flight.pilot.modes.hover = true;
        fixture_wait(&fix, 25);
        for (int s = 0; s < 5; s++, fixture_wait(&fix, 1))
            assert_near(fixture_readout(&fix).velocity.z, 0, 0.02);
        flight_hold(&fix.flight, BOOSTER_SINK, 1);
        fixture_wait_until_down(&fix, 120);
        assert_landed(&fix);
        assert_between(fix.flight.touchdown.criteria.values[CRITERION_DESCENT], 0.5, 1.1);
    }
}

int main(int argc, char **argv) {
    int count = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_takes_a_full_load_near_and_far_within_the_estimate),
        cmocka_unit_test_prestate(seeded_hops_over_real_ground_all_arrive, &count),
        cmocka_unit_test(each_lands_out_of_a_fall_and_hands_over_with_its_load),
        cmocka_unit_test(sent_to_a_loose_load_it_lands_within_reach),
        cmocka_unit_test(an_engine_with_lag_answers_exponentially),
        cmocka_unit_test(hover_and_sink_allow_for_the_lag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
