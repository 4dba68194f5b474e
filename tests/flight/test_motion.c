/* Free flight against closed forms and published figures. */
#include "flight/fixture.h"
#include "flight/forecast.h"

TEST(a_fall_from_100_m_takes_11_1_s) {
    Fixture fix;
    fixture_open(&fix, "moon", "hauler");
    fixture_drop(&fix, 100, (Vec3){0});
    fixture_wait_until_down(&fix, 20);
    assert_outcome(&fix, OUTCOME_TOO_FAST);
    assert_near(fix.flight.touchdown.time_s, sqrt(2 * 100 / MOON_GRAVITY), 0.002);
    assert_near(fix.flight.touchdown.time_s, 11.1, 0.01);
    assert_near(fix.flight.touchdown.criteria.values[CRITERION_DESCENT], sqrt(2 * 100 * MOON_GRAVITY), 0.005);
    assert_near(fix.flight.fuel_kg, fix.physics.craft.fuel_kg, 0);
}

TEST(a_circular_orbit_keeps_its_height_and_closes_among_the_stars) {
    Fixture fix;
    fixture_open(&fix, "moon", "hauler");
    fix.physics.rules.rotation = true;
    fixture_orbit(&fix, ORIGIN, 1e5, 0.6);
    const double period_s = 2 * PI * sqrt(pow(MOON_RADIUS_M + 1e5, 3) / MOON_GM);
    const Orbit orbit = forecast_orbit(&fix.physics, &fix.flight);
    assert_true(orbit.stable);
    assert_near(orbit.period_s, period_s, 1e-3);
    assert_near(orbit.inclination_rad, PI / 2 - 0.6, 1e-9);
    for (int i = 0; i < 100; i++) {
        fixture_wait(&fix, period_s * (i + 1) / 100 - flight_time_s(&fix.flight));
        assert_near(physics_altitude_m(&fix.physics, fix.flight.position), 1e5, 0.01);
    }
    const Vec3 start_now = geo_direction((LatLon){0, -degrees(fix.physics.body.rotation_rad_s * period_s)});
    assert_between(fixture_distance_m(&fix, start_now), 0, 10); /* half a tick's travel is 8 m */
    assert_near(fix.flight.fuel_kg, fix.physics.craft.fuel_kg, 0);
}

TEST(burns_match_the_rocket_equation_in_every_gear) {
    for (int gear = 1; gear <= CRAFT_GEARS; gear++) {
        Fixture fix;
        fixture_open(&fix, "moon", "hauler");
        fix.physics.rules.gravity_m_s2 = 1e-9;
        fixture_drop(&fix, 1e4, (Vec3){0});
        fix.flight.cargo_kg = 500;
        fix.flight.pilot.modes.gear = gear;
        flight_hold(&fix.flight, BOOSTER_LIFT, 1);
        fixture_wait(&fix, 100);
        const double burned_kg = 100 * fix.physics.craft.gears[gear - 1] * 80400 / 4413;
        assert_near(fix.flight.fuel_kg, 11800 - burned_kg, 1e-6);
        assert_near(fixture_readout(&fix).velocity.z, 4413 * log(18300 / (18300 - burned_kg)), 1e-4);
    }
}

TEST(an_emptied_tank_has_given_exactly_the_delta_v_shown) {
    Fixture fix;
    fixture_open(&fix, "moon", "lm");
    fix.physics.rules.gravity_m_s2 = 1e-9;
    fixture_drop(&fix, 1e4, (Vec3){0});
    assert_near(fixture_readout(&fix).delta_v_m_s, 311 * 9.80665 * log(15150.0 / 6950), 0.01);
    const double shown_m_s = fixture_readout(&fix).delta_v_m_s;
    flight_hold(&fix.flight, BOOSTER_LIFT, 1);
    fixture_wait(&fix, 600);
    assert_true(fix.events & EVENT_FUEL_OUT);
    assert_near(fix.flight.thrust.main, 0, 0);
    assert_near(fixture_readout(&fix).velocity.z, shown_m_s, 1e-3);
}

TEST(the_loaded_hauler_has_its_stated_figures) {
    Fixture fix;
    fixture_open(&fix, "moon", "hauler");
    fixture_drop(&fix, 100, (Vec3){0});
    fix.flight.cargo_kg = fix.physics.craft.cargo_kg;
    assert_near(fixture_readout(&fix).delta_v_m_s, 4000, 20);
    assert_near(fixture_readout(&fix).lift_ratio, 2.5, 0.01);
    flight_hold(&fix.flight, BOOSTER_FORWARD, 1);
    fixture_wait(&fix, 1);
    assert_near(fixture_readout(&fix).forward_m_s, 4, 0.01);
}

TEST(a_free_tumble_keeps_its_angular_momentum) {
    Fixture fix;
    fixture_open(&fix, "moon", "classic");
    fix.physics.craft.spin_half_life_s = 0;
    fix.physics.craft.hull_low = (Vec3){-5, -3, -1};
    fix.physics.craft.hull_high = (Vec3){5, 3, 1};
    const Vec3 inertia = {6 * 6 + 2 * 2, 10 * 10 + 2 * 2, 10 * 10 + 6 * 6};
    fixture_drop(&fix, 1e4, (Vec3){0});
    fix.flight.spin = (Vec3){0.01, 1, 0.01}; /* about the middle axis, which is unstable */
    Vec3 momenta[2];
    for (int i = 0; i < 2; i++) {
        const Vec3 spin = fix.flight.spin;
        momenta[i] = quat_rotate(fix.flight.attitude,
                                 (Vec3){inertia.x * spin.x, inertia.y * spin.y, inertia.z * spin.z});
        fixture_wait(&fix, i == 0 ? 20 : 0);
    }
    assert_between(fix.flight.spin.y, -1.01, -0.5);
    assert_between(vec3_distance(momenta[0], momenta[1]) / vec3_length(momenta[0]), 0, 1e-4);
}

TEST(a_dropped_craft_lands_east_of_the_plumb_line) {
    Fixture fix;
    fixture_open(&fix, "moon", "hauler");
    fix.physics.rules.rotation = true;
    fixture_drop(&fix, 5000, (Vec3){0});
    fixture_wait_until_down(&fix, 100);
    const double expected_m =
        fix.physics.body.rotation_rad_s * MOON_GRAVITY * pow(fix.flight.touchdown.time_s, 3) / 3;
    assert_near(fix.flight.position.y, expected_m, 0.02 * expected_m);
}

TEST(gravity_can_change_in_flight) {
    Fixture fix;
    fixture_open(&fix, "moon", "hauler");
    fixture_drop(&fix, 500, (Vec3){0});
    fixture_wait(&fix, 2);
    fix.flight.gravity_m_s2 = 9;
    fixture_wait(&fix, 1);
    assert_near(fixture_readout(&fix).velocity.z, -2 * MOON_GRAVITY - 9, 0.01);
    flight_halt(&fix.flight);
    assert_near(vec3_length(fix.flight.velocity), 0, 0);
}

TEST(engine_trouble_weakens_sputters_and_leaks) {
    Fixture fix;
    fixture_open(&fix, "moon", "hauler");
    Rules *rules = &fix.physics.rules;
    rules->trouble_after_s = 5;
    rules->trouble_thrust = 0.6;
    rules->trouble_sputter = 0.25;
    rules->trouble_leak_kg_s = 2;
    fixture_drop(&fix, 1e5, (Vec3){0});
    flight_hold(&fix.flight, BOOSTER_LIFT, 1);
    fixture_wait(&fix, 5);
    assert_int_equal(fix.events, 0);
    assert_near(fix.flight.thrust.main, 1, 0);
    const double before_kg = fix.flight.fuel_kg;
    fixture_wait(&fix, 400);
    assert_int_equal(fix.events, EVENT_ENGINE_TROUBLE);
    assert_near((before_kg - fix.flight.fuel_kg) / 400, 2 + 0.6 * 0.75 * 80400 / 4413, 0.3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fall_from_100_m_takes_11_1_s),
        cmocka_unit_test(a_circular_orbit_keeps_its_height_and_closes_among_the_stars),
        cmocka_unit_test(burns_match_the_rocket_equation_in_every_gear),
        cmocka_unit_test(an_emptied_tank_has_given_exactly_the_delta_v_shown),
        cmocka_unit_test(the_loaded_hauler_has_its_stated_figures),
        cmocka_unit_test(a_free_tumble_keeps_its_angular_momentum),
        cmocka_unit_test(a_dropped_craft_lands_east_of_the_plumb_line),
        cmocka_unit_test(gravity_can_change_in_flight),
        cmocka_unit_test(engine_trouble_weakens_sputters_and_leaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
