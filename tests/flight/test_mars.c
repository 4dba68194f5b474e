/* Air, against the converged figures of Cambridge University's lander exercise. */
#include "flight/fixture.h"
#include "flight/forecast.h"
#include "math/random.h"
#include "os/memory.h"

static void open_scenario(Fixture *fix, int number) {
    fixture_open(fix, "mars", "mars-lander");
    fixture_mars_scenario(fix, number);
}

static void open_parachute(Fixture *fix) {
    Error error;
    assert_ok(flight_parachute(&fix->physics, &fix->flight, &error), &error);
}

TEST(unpowered_impacts_match_the_converged_values) {
    const struct {
        int scenario;
        double time_s, descent_m_s;
    } impacts[] = {{1, 83.505, 176.04}, {5, 361.668, 330.10}, {4, 42630.1, 172.00}};
    for (int i = 0; i < FEWER_IF_SANITIZED(COUNT_OF(impacts)); i++) {
        Fixture fix;
        open_scenario(&fix, impacts[i].scenario);
        fixture_wait_until_down(&fix, 50000);
        const Touchdown *impact = &fix.flight.touchdown;
        assert_outcome(&fix, OUTCOME_TOO_FAST);
        assert_near(impact->time_s / impacts[i].time_s, 1, 1e-4);
        assert_near(impact->criteria.values[CRITERION_DESCENT] / impacts[i].descent_m_s, 1, 1e-4);
    }
}

TEST(the_forecast_allows_for_drag) {
    Fixture fix;
    Forecast forecast;
    open_scenario(&fix, 5);
    forecast_path(&fix.physics, &fix.flight, &forecast);
    assert_true(forecast.hits);
    assert_near(forecast.impact_in_s, 361.668, 0.1);
    assert_near(forecast.impact_speed_m_s, 330.10, 0.5);
}

TEST(a_parachute_brings_it_to_terminal_speed_and_drifts_with_the_wind) {
    Fixture fix;
    open_scenario(&fix, 1);
    fix.physics.rules.wind_m_s = 15;
    fix.physics.rules.wind_from_rad = PI / 2;
    assert_true(fixture_readout(&fix).parachute_safe);
    open_parachute(&fix);
    fixture_wait_until_down(&fix, 1000);
    const double terminal_m_s = sqrt(2 * 200 * body_gravity_m_s2(&fix.physics.body) / (0.017 * (PI + 40)));
    const LocalFrame frame = geo_frame(fix.flight.position);
    const Vec3 velocity = geo_to_local(&frame, fix.flight.touchdown.velocity);
    assert_near(velocity.z, -terminal_m_s, 0.02 * terminal_m_s);
    assert_near(velocity.x, -15, 0.01);
}

TEST(a_parachute_tears_above_its_load_or_its_speed) {
    const double load_limited_m_s = sqrt(2 * 20000 / (0.017 * exp(-1000.0 / 11000) * 40));
    const struct {
        double altitude_m, speed_m_s;
        bool tears;
    } cases[] = {{1000, 0.99 * load_limited_m_s, false},
                 {1000, 1.01 * load_limited_m_s, true},
                 {150e3, 499, false},
                 {150e3, 501, true},
                 {201e3, 3000, false}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Fixture fix;
        Error error;
        fixture_open(&fix, "mars", "mars-lander");
        fixture_place(&fix, (Placement){ORIGIN, cases[i].altitude_m, false, {cases[i].speed_m_s, 0, 0}});
        open_parachute(&fix);
        fixture_wait(&fix, 0.1);
        assert_int_equal(fix.events, cases[i].tears ? EVENT_PARACHUTE_TORN : 0);
        assert_int_equal(flight_parachute(&fix.physics, &fix.flight, &error), !cases[i].tears);
        assert_int_equal(fix.flight.parachute, PARACHUTE_GONE);
    }
}

TEST(gusts_are_smooth_bounded_and_seeded) {
    Fixture fix;
    fixture_open(&fix, "mars", "mars-lander");
    fix.physics.rules.gust_m_s = 10;
    double strongest = 0;
    for (int i = 0; i < 20000; i++) {
        const Vec3 wind = physics_wind(&fix.physics, ORIGIN, i * 0.05);
        strongest = fmax(strongest, vec3_length(wind));
        assert_between(vec3_distance(wind, physics_wind(&fix.physics, ORIGIN, (i + 1) * 0.05)), 0, 0.35);
    }
    assert_between(strongest, 6, 10);
    const Vec3 first = physics_wind(&fix.physics, ORIGIN, 30);
    fix.physics.rules.seed = 1;
    assert_between(vec3_distance(first, physics_wind(&fix.physics, ORIGIN, 30)), 0.1, 20);
}

TEST(the_autopilot_lands_the_scenarios_in_calm_and_in_gusts) {
    const int scenarios[] = {1, 5, 4, 3, 0};
    for (int i = 0; i < 2 * FEWER_IF_SANITIZED(COUNT_OF(scenarios)); i++) {
        Fixture fix;
        open_scenario(&fix, scenarios[i / 2]);
        fix.physics.rules.wind_m_s = i % 2 * 20;
        fix.physics.rules.gust_m_s = i % 2 * 15;
        fix.physics.rules.seed = i;
        fixture_autopilot(&fix, NULL);
        assert_landed(&fix);
        assert_true(fix.events & EVENT_PARACHUTE_OPENED);
        assert_false(fix.events & EVENT_PARACHUTE_TORN);
    }
}

TEST(the_autopilot_lands_from_seeded_starts_over_rough_ground_in_gusts) {
    for (int seed = 0; seed < FEWER_IF_SANITIZED(40); seed++) {
        Random random = {(uint64_t)seed};
        const double lat_deg = random_between(&random, -80, 80);
        const Vec3 start = at_lat_lon(lat_deg, random_between(&random, -180, 180));
        const Vec3 pad = geo_offset(start, seed, random_between(&random, 100, 4000) / 3386e3);
        Fixture fix;
        fixture_open_real(&fix, "mars", "mars-lander", &(Levelling){pad, 20}, 1);
        Rules *rules = &fix.physics.rules;
        rules->limits[CRITERION_DRIFT] = rules->limits[CRITERION_DESCENT] = 1;
        rules->wind_m_s = random_between(&random, 0, 25);
        rules->gust_m_s = random_between(&random, 0, 20);
        rules->wind_from_rad = rules->seed = seed;
        const double agl_m = 200 * pow(300, random_unit(&random)),
                     east_m_s = random_between(&random, -1, 1) * sqrt(agl_m);
        fixture_place(&fix,
                      (Placement){start, agl_m, true, {east_m_s, 0, -random_unit(&random) * sqrt(agl_m)}});
        fixture_autopilot(&fix, seed % 2 ? NULL : &pad);
        assert_landed(&fix);
        if (seed % 2 == 0) assert_between(fixture_distance_m(&fix, pad), 0, 5);
        fixture_close(&fix);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unpowered_impacts_match_the_converged_values),
        cmocka_unit_test(the_forecast_allows_for_drag),
        cmocka_unit_test(a_parachute_brings_it_to_terminal_speed_and_drifts_with_the_wind),
        cmocka_unit_test(a_parachute_tears_above_its_load_or_its_speed),
        cmocka_unit_test(gusts_are_smooth_bounded_and_seeded),
        cmocka_unit_test(the_autopilot_lands_the_scenarios_in_calm_and_in_gusts),
        cmocka_unit_test(the_autopilot_lands_from_seeded_starts_over_rough_ground_in_gusts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
