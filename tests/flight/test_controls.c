/* What the keys do. */
#include "flight/fixture.h"
#include "os/memory.h"

static void press(Fixture *fix, Booster booster, double seconds) {
    flight_hold(&fix->flight, booster, 1);
    fixture_wait(fix, seconds);
    flight_hold(&fix->flight, booster, 0);
}

static void open_aloft(Fixture *fix, const char *craft, Vec3 velocity) {
    fixture_open(fix, "moon", craft);
    fixture_drop(fix, 3000, velocity);
}

static double drift_m_s(const Fixture *fix) { return fixture_readout(fix).criteria.values[CRITERION_DRIFT]; }
static double tilt_deg(const Fixture *fix) {
    return degrees(fixture_readout(fix).criteria.values[CRITERION_TILT]);
}
static double heading_deg(const Fixture *fix) { return degrees(fixture_readout(fix).angles.heading_rad); }

static void open_classic(Fixture *fix) {
    fixture_open(fix, "moon", "classic");
    fix->physics.rules.gravity_m_s2 = 0.981;
    fix->physics.rules.contact = CONTACT_CRASH;
    fix->physics.rules.wrap_m = 300;
}

TEST(a_pulse_fades_linearly_over_a_second_and_a_repeat_restarts_it) {
    Fixture fix;
    open_classic(&fix);
    fixture_drop(&fix, 40, (Vec3){0});
    flight_pulse(&fix.flight, BOOSTER_LIFT);
    fixture_wait(&fix, 0.5);
    assert_near(fixture_readout(&fix).velocity.z, 10 * (0.5 - 0.125) - 0.981 * 0.5, 1e-3);
    flight_pulse(&fix.flight, BOOSTER_LIFT);
    fixture_wait(&fix, 2);
    assert_near(fixture_readout(&fix).velocity.z, 3.75 + 5 - 0.981 * 2.5, 1e-3);
}

TEST(the_classic_craft_turns_steadily_and_its_spin_halves_each_second) {
    Fixture fix;
    open_classic(&fix);
    fixture_drop(&fix, 40, (Vec3){0});
    flight_pulse(&fix.flight, BOOSTER_ROTATE_RIGHT);
    fixture_wait(&fix, 1);
    const double spin = PI / 30 / log(2) / 2;
    assert_near(fix.flight.spin.y, spin, 1e-6);
    fixture_wait(&fix, 2);
    assert_near(fix.flight.spin.y, spin / 4, 1e-6);
    assert_near(fixture_readout(&fix).angles.roll_rad, (PI / 30 - spin / 4) / log(2), 1e-5);
    assert_near(fix.flight.position.z, 0, 1e-9);
}

TEST(classic_wraps_and_takes_any_other_contact_for_a_crash) {
    Fixture fix;
    open_classic(&fix);
    fixture_place(&fix, (Placement){ORIGIN, 400, true, {20, 0, 0}});
    fixture_wait(&fix, 10);
    assert_int_equal(fix.events, EVENT_WRAPPED);
    assert_near(fix.flight.position.y, -100, 0.1);
    assert_near(fixture_readout(&fix).velocity.x, 20, 0.01);
    fixture_place(&fix, (Placement){ORIGIN, 0.2, true, {0}, {0, 0, radians(12)}});
    fixture_wait(&fix, 2);
    assert_outcome(&fix, OUTCOME_TOUCHED);
}

TEST(hands_off_it_levels_itself_in_free_fall) {
    const Angles starts[] = {{1, 0.5, -0.3}, {0, 0, PI}, {2, PI / 2, 0}};
    for (int i = 0; i < COUNT_OF(starts); i++) {
        Fixture fix;
        fixture_open(&fix, "moon", "hauler");
        fixture_place(&fix, (Placement){ORIGIN, 3000, true, {7, 0, 0}, starts[i]});
        fixture_wait(&fix, 7);
        assert_near(tilt_deg(&fix), 0, 0.05);
        assert_near(vec3_length(fix.flight.spin), 0, 1e-3);
        assert_near(fixture_readout(&fix).velocity.x, 7, 1e-3);
        assert_near(fix.flight.fuel_kg, fix.physics.craft.fuel_kg, 0);
    }
}

TEST(it_stops_turning_on_release_and_a_tap_turns_it_a_little) {
    Fixture fix;
    open_aloft(&fix, "hauler", (Vec3){0});
    press(&fix, BOOSTER_ROTATE_RIGHT, 0.1);
    fixture_wait(&fix, 1);
    assert_between(heading_deg(&fix), 0.5, 2);
    press(&fix, BOOSTER_ROTATE_RIGHT, 2);
    const double released_deg = heading_deg(&fix);
    assert_between(released_deg, 70, 90);
    fixture_wait(&fix, 2);
    assert_between(heading_deg(&fix) - released_deg, 0, 9);
    assert_near(vec3_length(fix.flight.spin), 0, 1e-4);
}

TEST(while_steering_it_goes_where_it_points) {
    Fixture fix;
    open_aloft(&fix, "hauler", (Vec3){0, 20, 0});
    press(&fix, BOOSTER_ROTATE_RIGHT, 6);
    assert_between(heading_deg(&fix), 60, 120);
    assert_between(fabs(fixture_readout(&fix).sideways_m_s), 0, 0.35 * fixture_readout(&fix).forward_m_s);
    press(&fix, BOOSTER_FORWARD, 4);
    assert_near(fixture_readout(&fix).sideways_m_s, 0, 0.01);
}

TEST(back_brakes_to_a_stop_and_only_a_new_press_reverses) {
    Fixture fix;
    open_aloft(&fix, "hauler", (Vec3){-9, 30, 0});
    press(&fix, BOOSTER_BACK, 12);
    assert_near(drift_m_s(&fix), 0, 1e-3);
    fixture_wait(&fix, 0.1);
    press(&fix, BOOSTER_BACK, 1);
    assert_between(fixture_readout(&fix).forward_m_s, -4.6, -4);

    fixture_drop(&fix, 8, (Vec3){0});
    flight_hold(&fix.flight, BOOSTER_SINK, 1);
    press(&fix, BOOSTER_BACK, 20);
    assert_landed(&fix);
}

TEST(a_light_craft_is_tame_near_the_ground_but_has_all_its_thrust_in_need) {
    const double climbs[] = {0, -12}, expected[] = {80400 / 17800.0, 80400 / 7000.0};
    for (int i = 0; i < 2; i++) {
        Fixture fix;
        fixture_open(&fix, "moon", "hauler");
        fixture_drop(&fix, 50, (Vec3){0, 0, climbs[i]});
        fix.flight.fuel_kg = 1000;
        press(&fix, BOOSTER_LIFT, 0.1);
        assert_near((fixture_readout(&fix).velocity.z - climbs[i]) / 0.1 + MOON_GRAVITY, expected[i], 0.01);
    }
}

TEST(slide_pushes_sideways_without_turning) {
    Fixture fix;
    open_aloft(&fix, "hauler", (Vec3){0});
    press(&fix, BOOSTER_SLIDE_LEFT, 1);
    assert_near(fixture_readout(&fix).velocity.x, -79200 / 17800.0, 0.01);
    assert_near(remainder(heading_deg(&fix), 360), 0, 1e-3);
    assert_near(fix.flight.spin.z, 0, 1e-4);
}

TEST(hover_kill_drift_and_sink_land_any_craft_with_a_computer) {
    const char *crafts[] = {"hauler", "lm", "mars-lander"};
    for (int i = 0; i < COUNT_OF(crafts); i++) {
        Fixture fix;
        fixture_open(&fix, i == 2 ? "mars" : "moon", crafts[i]);
        fixture_drop(&fix, 200, (Vec3){8, -12, -4});
        fix.flight.pilot.modes.hover = fix.flight.pilot.modes.kill_drift = true;
        fixture_wait(&fix, 35);
        const double held_m = fixture_readout(&fix).altitude_m;
        fixture_wait(&fix, 20);
        assert_near(fixture_readout(&fix).altitude_m, held_m, 0.01);
        assert_near(drift_m_s(&fix), 0, 0.02);
        press(&fix, BOOSTER_SINK, 60);
        assert_landed(&fix);
        assert_between(fix.flight.touchdown.criteria.values[CRITERION_DESCENT], 0.5, 1.2);
        assert_false(fix.flight.pilot.modes.hover);
    }
}

TEST(a_craft_with_weak_thrusters_leans_to_go_forward_but_not_near_the_ground) {
    Fixture fix;
    open_aloft(&fix, "lm", (Vec3){0});
    fix.flight.pilot.modes.hover = true;
    press(&fix, BOOSTER_FORWARD, 10);
    assert_near(degrees(fixture_readout(&fix).angles.pitch_rad), -25, 0.5);
    assert_between(fixture_readout(&fix).forward_m_s, 6, 8.5);
    fixture_drop(&fix, 0.9, (Vec3){0});
    fix.flight.pilot.modes.hover = true;
    press(&fix, BOOSTER_FORWARD, 2);
    assert_between(tilt_deg(&fix), 2, 11.25);
}

TEST(manual_attitude_stays_where_it_is_left) {
    Fixture fix;
    open_aloft(&fix, "hauler", (Vec3){0});
    fix.flight.pilot.modes.manual = true;
    press(&fix, BOOSTER_PITCH_UP, 1);
    fixture_wait(&fix, 10);
    assert_near(degrees(fixture_readout(&fix).angles.pitch_rad), 45, 0.5);
    press(&fix, BOOSTER_ROLL_RIGHT, 2);
    fixture_wait(&fix, 10);
    assert_near(degrees(fixture_readout(&fix).angles.roll_rad), 90, 0.5);
}

TEST(it_points_where_the_mouse_aims) {
    const Vec3 aim = {0.5, 0.5, -0.5}; /* up, east and south */
    Fixture fix;
    open_aloft(&fix, "hauler", (Vec3){0});
    fix.flight.pilot.modes.aim = aim;
    fixture_wait(&fix, 6);
    assert_near(heading_deg(&fix), 135, 0.2);
    assert_near(tilt_deg(&fix), 0, 0.01);
    fix.flight.pilot.modes.manual = true;
    fixture_wait(&fix, 4);
    assert_near(geo_arc_rad(quat_forward(fix.flight.attitude), aim), 0, 1e-3);

    open_classic(&fix);
    fixture_drop(&fix, 400, (Vec3){0});
    fix.flight.pilot.modes.aim = (Vec3){1, 1, 0};
    fixture_wait(&fix, 12);
    assert_near(degrees(fixture_readout(&fix).angles.roll_rad), 45, 0.5);
}

TEST(a_firm_press_takes_over_from_the_autopilot) {
    Fixture fix;
    Error error;
    open_aloft(&fix, "hauler", (Vec3){0});
    assert_ok(autopilot_land(&fix.physics, &fix.flight, &error), &error);
    flight_hold(&fix.flight, BOOSTER_FORWARD, 0.1);
    flight_hold(&fix.flight, BOOSTER_LIFT, 0);
    assert_int_equal(fix.flight.autopilot.task, AUTOPILOT_LAND);
    flight_hold(&fix.flight, BOOSTER_LIFT, 1);
    assert_string_equal(autopilot_activity(&fix.flight), "off");
}

TEST(flames_show_on_the_side_away_from_the_push) {
    Fixture fix;
    open_aloft(&fix, "hauler", (Vec3){0});
    const Thrust forward = {.fore = 1}, yawing_left = {.turn = {0, 0, 1}};
    Vec3 push = {0}, twist = {0};
    for (int i = 0; i < craft_nozzle_count(&fix.physics.craft); i++) {
        const Nozzle nozzle = craft_nozzle(&fix.physics.craft, i);
        push = vec3_add_scaled(push, nozzle.exhaust, -craft_nozzle_power(&fix.physics.craft, i, &forward));
        twist = vec3_add_scaled(twist, vec3_cross(nozzle.position, nozzle.exhaust),
                                -craft_nozzle_power(&fix.physics.craft, i, &yawing_left));
    }
    assert_near(vec3_unit(push).y, 1, 1e-9);
    assert_near(vec3_unit(twist).z, 1, 1e-9);
}

TEST(the_hauler_leans_into_a_push_and_holds_its_height) {
    Fixture fix;
    open_aloft(&fix, "hauler", (Vec3){0});
    fix.flight.pilot.modes.hover = true;
    press(&fix, BOOSTER_FORWARD, 4);
    assert_between(degrees(fixture_readout(&fix).angles.pitch_rad), -15, -10);
    press(&fix, BOOSTER_BACK, 2);
    assert_between(degrees(fixture_readout(&fix).angles.pitch_rad), 10, 16);
    press(&fix, BOOSTER_SLIDE_RIGHT, 2);
    assert_between(degrees(fixture_readout(&fix).angles.roll_rad), 10, 15);
    fixture_wait(&fix, 3);
    assert_near(tilt_deg(&fix), 0, 0.1);
    assert_near(flight_agl_m(&fix.physics, &fix.flight), 3000, 0.5);
}

TEST(the_throttle_stays_where_it_is_set_until_touchdown) {
    Fixture fix;
    fixture_open(&fix, "moon", "hauler");
    fixture_drop(&fix, 30, (Vec3){0});
    fix.flight.pilot.modes.gear = 1;
    press(&fix, BOOSTER_OPEN_THROTTLE, 2);
    press(&fix, BOOSTER_CLOSE_THROTTLE, 0.1);
    press(&fix, BOOSTER_LIFT, 0.1);
    const double climb = fixture_readout(&fix).velocity.z;
    fixture_wait(&fix, 1);
    assert_near(fix.flight.thrust.main, 0.38, 1e-9);
    assert_near(fixture_readout(&fix).velocity.z - climb, 0.38 * 80400 / 17800 - MOON_GRAVITY, 0.005);
    flight_set_throttle(&fix.flight, 0.355);
    fixture_wait_until_down(&fix, 60);
    assert_landed(&fix);
    assert_false(landing_is_aided(&fix.flight.touchdown));
    assert_near(fix.flight.pilot.throttle, 0, 0);
    flight_set_throttle(&fix.flight, 0.6);
    fixture_wait(&fix, 4);
    assert_int_equal(fix.flight.status, FLIGHT_FLYING);
}

TEST(the_skiff_moves_only_as_its_main_engine_leans) {
    Fixture fix;
    open_aloft(&fix, "skiff", (Vec3){0});
    press(&fix, BOOSTER_FORWARD, 3);
    assert_near(tilt_deg(&fix), 35, 0.5);
    assert_near(drift_m_s(&fix), 0, 1e-6);
    flight_set_throttle(&fix.flight, 0.5);
    press(&fix, BOOSTER_FORWARD, 1);
    assert_near(fixture_readout(&fix).forward_m_s, 0.5 * 10700 / 1900 * sin(radians(35)), 0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pulse_fades_linearly_over_a_second_and_a_repeat_restarts_it),
        cmocka_unit_test(the_classic_craft_turns_steadily_and_its_spin_halves_each_second),
        cmocka_unit_test(classic_wraps_and_takes_any_other_contact_for_a_crash),
        cmocka_unit_test(hands_off_it_levels_itself_in_free_fall),
        cmocka_unit_test(it_stops_turning_on_release_and_a_tap_turns_it_a_little),
        cmocka_unit_test(while_steering_it_goes_where_it_points),
        cmocka_unit_test(back_brakes_to_a_stop_and_only_a_new_press_reverses),
        cmocka_unit_test(a_light_craft_is_tame_near_the_ground_but_has_all_its_thrust_in_need),
        cmocka_unit_test(slide_pushes_sideways_without_turning),
        cmocka_unit_test(hover_kill_drift_and_sink_land_any_craft_with_a_computer),
        cmocka_unit_test(a_craft_with_weak_thrusters_leans_to_go_forward_but_not_near_the_ground),
        cmocka_unit_test(manual_attitude_stays_where_it_is_left),
        cmocka_unit_test(it_points_where_the_mouse_aims),
        cmocka_unit_test(a_firm_press_takes_over_from_the_autopilot),
        cmocka_unit_test(flames_show_on_the_side_away_from_the_push),
        cmocka_unit_test(the_hauler_leans_into_a_push_and_holds_its_height),
        cmocka_unit_test(the_throttle_stays_where_it_is_set_until_touchdown),
        cmocka_unit_test(the_skiff_moves_only_as_its_main_engine_leans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
