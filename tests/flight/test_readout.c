/* The instruments, against what then happens. */
#include "flight/fixture.h"
#include "flight/forecast.h"

TEST(the_forecast_finds_the_place_and_time_of_impact) {
    const Vec3 velocities[] = {{0, 0, 0}, {12, 5, 3}, {-150, 40, -20}, {600, 600, 700}};
    for (int i = 0; i < 4; i++) {
        Fixture fix;
        Forecast forecast;
        fixture_open(&fix, "moon", "hauler");
        fix.physics.rules.rotation = true;
        fixture_drop(&fix, 200, velocities[i]);
        forecast_path(&fix.physics, &fix.flight, &forecast);
        fixture_wait_until_down(&fix, 5000);
        assert_true(forecast.hits);
        const Vec3 impact = forecast.points[forecast.count - 1];
        assert_between(fixture_distance_m(&fix, impact), 0, 0.5 + 1e-5 * fixture_distance_m(&fix, ORIGIN));
        assert_near(physics_altitude_m(&fix.physics, impact), 0, 0.5);
        assert_near(forecast.impact_in_s, fix.flight.touchdown.time_s, 0.03);
    }
}

TEST(an_ellipse_has_keplers_elements_and_a_path_that_closes) {
    Fixture fix;
    Forecast forecast;
    fixture_open(&fix, "moon", "hauler");
    const double low_m = MOON_RADIUS_M + 2e4, high_m = MOON_RADIUS_M + 3e6;
    fixture_place(
        &fix,
        (Placement){ORIGIN, 2e4, false, {sqrt(2 * MOON_GM * high_m / (low_m * (low_m + high_m))), 0, 0}});
    const Orbit orbit = forecast_orbit(&fix.physics, &fix.flight);
    assert_near(orbit.periapsis_m, 2e4, 1e-3);
    assert_near(orbit.apoapsis_m, 3e6, 1e-3);
    assert_near(orbit.eccentricity, (high_m - low_m) / (high_m + low_m), 1e-12);
    forecast_path(&fix.physics, &fix.flight, &forecast);
    assert_false(forecast.hits);
    assert_between(vec3_distance(forecast.points[forecast.count - 1], fix.flight.position), 0, 100);
    fix.flight.velocity = vec3_scale(fix.flight.velocity, 1.3);
    assert_true(isinf(forecast_orbit(&fix.physics, &fix.flight).apoapsis_m));
}

TEST(lifting_just_before_the_cue_reaches_1_saves_it_and_just_after_does_not) {
    for (int late = 0; late < 2; late++) {
        Fixture fix;
        fixture_open(&fix, "moon", "hauler");
        fix.flight.pilot.modes.gear = 4;
        fixture_drop(&fix, 500, (Vec3){0});
        while (readout_lift_need(&fix.physics, &fix.flight) < (late ? 1.06 : 0.97))
            fixture_wait(&fix, FLIGHT_TICK_S);
        flight_hold(&fix.flight, BOOSTER_LIFT, 1);
        fixture_wait(&fix, 20);
        assert_int_equal(fix.flight.status == FLIGHT_CRASHED, late);
    }
}

TEST(braking_as_the_cue_reaches_1_stops_over_the_target) {
    Fixture fix;
    fixture_open(&fix, "moon", "hauler");
    fixture_drop(&fix, 100, (Vec3){0, 60, 0});
    fix.flight.pilot.modes.hover = true;
    const Vec3 target = geo_offset(ORIGIN, 0, 2000 / MOON_RADIUS_M);
    while (readout_brake_need(&fix.physics, &fix.flight, target) < 1) fixture_wait(&fix, FLIGHT_TICK_S);
    flight_hold(&fix.flight, BOOSTER_BACK, 1);
    fixture_wait(&fix, 20);
    assert_between(fixture_distance_m(&fix, target), 0, 5);
}

TEST(warp_is_free_in_orbit_and_over_before_the_braking_must_begin) {
    Fixture fix;
    fixture_open(&fix, "moon", "hauler");
    fixture_orbit(&fix, ORIGIN, 1e5, 0);
    assert_near(readout_safe_warp(&fix.physics, &fix.flight), 1000, 0);
    fixture_park(&fix, ORIGIN);
    assert_near(readout_safe_warp(&fix.physics, &fix.flight), 1000, 0);

    fixture_drop(&fix, 1e5, (Vec3){0});
    double wall_s = 0, cue_at_s = 0;
    for (int frame = 0; readout_lift_need(&fix.physics, &fix.flight) < 1; frame++) {
        wall_s = frame / 10.0;
        if (readout_lift_need(&fix.physics, &fix.flight) < 0.6) cue_at_s = wall_s;
        fixture_wait(&fix, readout_safe_warp(&fix.physics, &fix.flight) / 10);
    }
    assert_near(readout_safe_warp(&fix.physics, &fix.flight), 1, 0);
    assert_between(wall_s - cue_at_s, 5, 60);
    assert_between(wall_s, 0, flight_time_s(&fix.flight) / 4);
}

TEST(a_glance_agrees_with_the_exact_reading) {
    Fixture fix;
    fixture_open_real(&fix, "moon", "hauler", NULL, 0);
    for (int i = 0; i < 6; i++) {
        const double agl_m = 0.4 * pow(8, i);
        fixture_place(
            &fix,
            (Placement){geo_direction((LatLon){-20.0 * i + 40, 33.0 * i}), agl_m, true, {0}, {i, 0.3, -0.2}});
        assert_near(fixture_readout(&fix).criteria.values[CRITERION_ALTITUDE], agl_m, 1e-3);
        assert_near(readout_glance(&fix.physics, &fix.flight).criteria.values[CRITERION_ALTITUDE], agl_m,
                    agl_m < 30 ? 1e-3 : 0.02 * agl_m);
    }
    fixture_close(&fix);
}

TEST(on_new_ground_a_craft_keeps_its_clearance_and_its_task) {
    Fixture fix;
    Error error;
    fixture_open(&fix, "moon", "hauler");
    const Vec3 goal = geo_offset(ORIGIN, PI / 2, 2000 / MOON_RADIUS_M);
    fixture_place(&fix, (Placement){geo_offset(ORIGIN, PI / 2, 1500 / MOON_RADIUS_M), 50, true});
    assert_ok(autopilot_to(&fix.physics, &fix.flight, goal, &error), &error);
    fix.relief.rise = 0.3;
    flight_set_clearance(&fix.physics, &fix.flight, 50);
    assert_near(physics_altitude_m(&fix.physics, fix.flight.position), 352.8, 0.01);
    fixture_wait_until_down(&fix, 100);
    assert_landed(&fix);
    assert_between(fixture_distance_m(&fix, goal), 0, 1);
}

TEST(sinking_never_calls_for_thrust_in_any_gear) {
    static const char *const crafts[] = {"hauler", "lm", "skiff"};
    for (int i = 0; i < 3 * CRAFT_GEARS; i++) {
        Fixture fix;
        fixture_open(&fix, "moon", crafts[i / CRAFT_GEARS]);
        fixture_drop(&fix, 100, (Vec3){0});
        fix.flight.pilot.modes.gear = 1 + i % CRAFT_GEARS;
        flight_hold(&fix.flight, BOOSTER_SINK, 1);
        while (fix.flight.status == FLIGHT_FLYING) {
            assert_between(readout_lift_need(&fix.physics, &fix.flight), 0, 0.3);
            fixture_wait(&fix, 0.1);
        }
        assert_landed(&fix);
    }
}

TEST(the_compass_holds_as_the_nose_passes_the_vertical) {
    Fixture fix;
    fixture_open(&fix, "moon", "lm");
    for (int pitch_deg = -120; pitch_deg <= 120; pitch_deg += 15) {
        fixture_place(&fix, (Placement){ORIGIN, 1000, true, {0}, {radians(276), radians(pitch_deg), 0}});
        assert_near(remainder(degrees(fixture_readout(&fix).facing_rad) - 276, 360), 0, 1e-6);
    }
}

TEST(the_range_is_a_figure_only_while_it_changes_with_the_fuel) {
    Fixture fix;
    fixture_open(&fix, "moon", "hauler");
    fixture_park(&fix, ORIGIN);
    assert_true(fixture_readout(&fix).reaches_anywhere);
    for (double before_m = INFINITY; fix.flight.fuel_kg > 1000; fix.flight.fuel_kg -= 100) {
        const Readout readout = fixture_readout(&fix);
        if (readout.reaches_anywhere) continue;
        assert_true(readout.range_m < before_m);
        before_m = readout.range_m;
    }
    assert_false(fixture_readout(&fix).reaches_anywhere);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_forecast_finds_the_place_and_time_of_impact),
        cmocka_unit_test(an_ellipse_has_keplers_elements_and_a_path_that_closes),
        cmocka_unit_test(lifting_just_before_the_cue_reaches_1_saves_it_and_just_after_does_not),
        cmocka_unit_test(braking_as_the_cue_reaches_1_stops_over_the_target),
        cmocka_unit_test(warp_is_free_in_orbit_and_over_before_the_braking_must_begin),
        cmocka_unit_test(a_glance_agrees_with_the_exact_reading),
        cmocka_unit_test(on_new_ground_a_craft_keeps_its_clearance_and_its_task),
        cmocka_unit_test(sinking_never_calls_for_thrust_in_any_gear),
        cmocka_unit_test(the_compass_holds_as_the_nose_passes_the_vertical),
        cmocka_unit_test(the_range_is_a_figure_only_while_it_changes_with_the_fuel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
