/* The instruments, against what then happens. */
#include "flight/forecast.h"
#include "flight/rig.h"

TEST(the_forecast_finds_the_place_and_time_of_impact) {
    const Vec3 velocities[] = {{0, 0, 0}, {12, 5, 3}, {-150, 40, -20}, {600, 600, 700}};
    for (int i = 0; i < 4; i++) {
        Rig rig;
        Forecast forecast;
        rig_open(&rig, "moon", "hauler");
        rig.physics.rules.rotation = true;
        rig_drop(&rig, 200, velocities[i]);
        forecast_path(&rig.physics, &rig.flight, &forecast);
        rig_wait_until_down(&rig, 5000);
        assert_true(forecast.hits);
        const Vec3 impact = forecast.points[forecast.count - 1];
        assert_between(rig_distance_m(&rig, impact), 0, 0.5 + 1e-5 * rig_distance_m(&rig, ORIGIN));
        assert_near(physics_altitude_m(&rig.physics, impact), 0, 0.5);
        assert_near(forecast.impact_in_s, rig.flight.touchdown.time_s, 0.03);
    }
}

TEST(an_ellipse_has_keplers_elements_and_a_path_that_closes) {
    Rig rig;
    Forecast forecast;
    rig_open(&rig, "moon", "hauler");
    const double low_m = MOON_RADIUS_M + 2e4, high_m = MOON_RADIUS_M + 3e6;
    rig_place(&rig, (Placement){
                        ORIGIN, 2e4, false, {sqrt(2 * MOON_GM * high_m / (low_m * (low_m + high_m))), 0, 0}});
    const Orbit orbit = forecast_orbit(&rig.physics, &rig.flight);
    assert_near(orbit.periapsis_m, 2e4, 1e-3);
    assert_near(orbit.apoapsis_m, 3e6, 1e-3);
    assert_near(orbit.eccentricity, (high_m - low_m) / (high_m + low_m), 1e-12);
    forecast_path(&rig.physics, &rig.flight, &forecast);
    assert_false(forecast.hits);
    assert_between(vec3_distance(forecast.points[forecast.count - 1], rig.flight.position), 0, 100);
    rig.flight.velocity = vec3_scale(rig.flight.velocity, 1.3);
    assert_true(isinf(forecast_orbit(&rig.physics, &rig.flight).apoapsis_m));
}

TEST(lifting_just_before_the_cue_reaches_1_saves_it_and_just_after_does_not) {
    for (int late = 0; late < 2; late++) {
        Rig rig;
        rig_open(&rig, "moon", "hauler");
        rig.flight.pilot.modes.gear = 4;
        rig_drop(&rig, 500, (Vec3){0});
        while (readout_lift_need(&rig.physics, &rig.flight) < (late ? 1.06 : 0.97))
            rig_wait(&rig, FLIGHT_TICK_S);
        flight_hold(&rig.flight, BOOSTER_LIFT, 1);
        rig_wait(&rig, 20);
        assert_int_equal(rig.flight.status == FLIGHT_CRASHED, late);
    }
}

TEST(braking_as_the_cue_reaches_1_stops_over_the_target) {
    Rig rig;
    rig_open(&rig, "moon", "hauler");
    rig_drop(&rig, 100, (Vec3){0, 60, 0});
    rig.flight.pilot.modes.hover = true;
    const Vec3 target = geo_offset(ORIGIN, 0, 2000 / MOON_RADIUS_M);
    while (readout_brake_need(&rig.physics, &rig.flight, target) < 1) rig_wait(&rig, FLIGHT_TICK_S);
    flight_hold(&rig.flight, BOOSTER_BACK, 1);
    rig_wait(&rig, 20);
    assert_between(rig_distance_m(&rig, target), 0, 5);
}

TEST(warp_is_free_in_orbit_and_over_before_the_braking_must_begin) {
    Rig rig;
    rig_open(&rig, "moon", "hauler");
    rig_orbit(&rig, ORIGIN, 1e5, 0);
    assert_near(readout_safe_warp(&rig.physics, &rig.flight), 1000, 0);
    rig_park(&rig, ORIGIN);
    assert_near(readout_safe_warp(&rig.physics, &rig.flight), 1000, 0);

    rig_drop(&rig, 1e5, (Vec3){0});
    double wall_s = 0, cue_at_s = 0;
    for (int frame = 0; readout_lift_need(&rig.physics, &rig.flight) < 1; frame++) {
        wall_s = frame / 10.0;
        if (readout_lift_need(&rig.physics, &rig.flight) < 0.6) cue_at_s = wall_s;
        rig_wait(&rig, readout_safe_warp(&rig.physics, &rig.flight) / 10);
    }
    assert_near(readout_safe_warp(&rig.physics, &rig.flight), 1, 0);
    assert_between(wall_s - cue_at_s, 5, 60);
    assert_between(wall_s, 0, flight_time_s(&rig.flight) / 4);
}

TEST(a_glance_agrees_with_the_exact_reading) {
    Rig rig;
    rig_open_real(&rig, "moon", "hauler", NULL, 0);
    for (int i = 0; i < 6; i++) {
        const double agl_m = 0.4 * pow(8, i);
        rig_place(
            &rig,
            (Placement){geo_direction((LatLon){-20.0 * i + 40, 33.0 * i}), agl_m, true, {0}, {i, 0.3, -0.2}});
        assert_near(rig_readout(&rig).criteria.values[CRITERION_ALTITUDE], agl_m, 1e-3);
        assert_near(readout_glance(&rig.physics, &rig.flight).criteria.values[CRITERION_ALTITUDE], agl_m,
                    agl_m < 30 ? 1e-3 : 0.02 * agl_m);
    }
    rig_close(&rig);
}

TEST(on_new_ground_a_craft_keeps_its_clearance_and_its_errand) {
    Rig rig;
    Error error;
    rig_open(&rig, "moon", "hauler");
    const Vec3 goal = geo_offset(ORIGIN, PI / 2, 2000 / MOON_RADIUS_M);
    rig_place(&rig, (Placement){geo_offset(ORIGIN, PI / 2, 1500 / MOON_RADIUS_M), 50, true});
    assert_ok(autopilot_to(&rig.physics, &rig.flight, goal, &error), &error);
    rig.relief.rise = 0.3;
    flight_set_clearance(&rig.physics, &rig.flight, 50);
    assert_near(physics_altitude_m(&rig.physics, rig.flight.position), 352.8, 0.01);
    rig_wait_until_down(&rig, 100);
    assert_landed(&rig);
    assert_between(rig_distance_m(&rig, goal), 0, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_forecast_finds_the_place_and_time_of_impact),
        cmocka_unit_test(an_ellipse_has_keplers_elements_and_a_path_that_closes),
        cmocka_unit_test(lifting_just_before_the_cue_reaches_1_saves_it_and_just_after_does_not),
        cmocka_unit_test(braking_as_the_cue_reaches_1_stops_over_the_target),
        cmocka_unit_test(warp_is_free_in_orbit_and_over_before_the_braking_must_begin),
        cmocka_unit_test(a_glance_agrees_with_the_exact_reading),
        cmocka_unit_test(on_new_ground_a_craft_keeps_its_clearance_and_its_errand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
