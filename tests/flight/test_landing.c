/* The five criteria, crashes, and what the legs do. */
#include "flight/fixture.h"
#include "math/random.h"
#include "os/memory.h"

/* Manual attitude, so that the craft keeps the tilt it was given. */
static void arrive(Fixture *fix, const double values[CRITERION_COUNT], double heading_rad) {
    fix->relief.rise = tan(values[CRITERION_SLOPE]);
    fixture_place(fix, (Placement){ORIGIN,
                                   values[CRITERION_ALTITUDE],
                                   true,
                                   {-values[CRITERION_DRIFT], 0, -values[CRITERION_DESCENT]},
                                   {heading_rad, values[CRITERION_TILT], 0}});
    fix->flight.pilot.modes.manual = true;
}

TEST(each_criterion_passes_just_inside_its_limit_and_fails_just_outside) {
    const double limits[CRITERION_COUNT] = {0.5, radians(22.5), radians(11.25), 2, 3.5};
    for (Criterion tested = 0; tested < CRITERION_COUNT; tested++)
        for (int outside = 0; outside < 2; outside++) {
            Fixture fix;
            fixture_open(&fix, "moon", "hauler");
            double values[CRITERION_COUNT] = {0.3, 0, 0, 0, 1};
            values[tested] = limits[tested] * (outside ? 1.001 : 0.999);
            arrive(&fix, values, 0.4);
            const Readout readout = fixture_readout(&fix);
            assert_near(readout.criteria.values[tested], values[tested], 1e-4);
            assert_int_equal(readout.failing, (unsigned)outside << tested);
            fixture_wait(&fix, FLIGHT_TICK_S);
            assert_int_equal(fix.flight.status, outside ? FLIGHT_FLYING : FLIGHT_LANDED);
        }
}

TEST(a_climbing_craft_has_not_landed) {
    Fixture fix;
    fixture_open(&fix, "moon", "hauler");
    fixture_drop(&fix, 0.1, (Vec3){0, 0, 0.5});
    fixture_wait(&fix, 0.3);
    assert_int_equal(fix.flight.status, FLIGHT_FLYING);
    fixture_wait(&fix, 0.05);
    assert_landed(&fix);
}

TEST(a_crash_says_which_limits_broke_and_by_how_much) {
    Fixture fix;
    fixture_open(&fix, "moon", "hauler");
    fixture_drop(&fix, 0.001, (Vec3){3, 0, -5});
    fixture_wait(&fix, 1);
    char text[256];
    landing_describe(&fix.flight.touchdown, &fix.physics.rules, text, sizeof text);
    assert_string_equal(text, "Too fast: descent 5.0 m/s is 1.5 over the limit of 3.5; "
                              "drift 3.0 m/s is 1.0 over the limit of 2");
    assert_int_equal(fixture_readout(&fix).failing, 1u << CRITERION_DRIFT | 1u << CRITERION_DESCENT);
    assert_int_equal(fix.events, EVENT_CONTACT | EVENT_CRASHED);
}

TEST(any_landing_settles_on_its_feet_stays_put_and_lifts_off_again) {
    const char *crafts[] = {"hauler", "lm", "mars-lander", "classic"};
    Random random = {1};
    for (int i = 0; i < FEWER_IF_SANITIZED(160); i++) {
        Fixture fix;
        fixture_open(&fix, "moon", crafts[i % COUNT_OF(crafts)]);
        double values[CRITERION_COUNT];
        for (Criterion c = 0; c < CRITERION_COUNT; c++)
            values[c] = fix.physics.rules.limits[c] * (i % 8 < 4 ? 0.999 : random_unit(&random));
        if (i % 3 == 0) values[CRITERION_DRIFT] *= -1;
        arrive(&fix, values, random_between(&random, 0, 2 * PI));
        fixture_wait(&fix, 15);
        assert_int_equal(fix.events, EVENT_LANDED | EVENT_CONTACT | EVENT_PARKED);
        assert_near(fixture_readout(&fix).criteria.values[CRITERION_TILT], values[CRITERION_SLOPE],
                    radians(2));
        assert_between(fixture_distance_m(&fix, ORIGIN), 0, 4);

        const Vec3 parked = fix.flight.position;
        fixture_wait(&fix, 60);
        assert_memory_equal(&parked, &fix.flight.position, sizeof parked);

        fix.flight.pilot.modes.manual = false;
        flight_hold(&fix.flight, BOOSTER_LIFT, 1);
        fixture_wait(&fix, 4);
        assert_true(fix.events & EVENT_LIFTOFF);
        assert_int_equal(fix.flight.status, FLIGHT_FLYING);
    }
}

TEST(lift_held_through_a_touchdown_does_not_launch_it_again) {
    Fixture fix;
    fixture_open(&fix, "moon", "hauler");
    fixture_drop(&fix, 0.8, (Vec3){0, 0, -2});
    flight_hold(&fix.flight, BOOSTER_LIFT, 1);
    fixture_wait(&fix, 10);
    assert_true(fix.flight.parked);
    flight_pulse(&fix.flight, BOOSTER_LIFT);
    fixture_wait(&fix, 1.5);
    assert_int_equal(fix.flight.status, FLIGHT_FLYING);
}

TEST(too_little_lift_does_not_walk_it_down_a_slope) {
    Fixture fix;
    fixture_open(&fix, "moon", "hauler");
    fix.relief.rise = tan(radians(10));
    fixture_park(&fix, ORIGIN);
    assert_near(fixture_readout(&fix).criteria.values[CRITERION_TILT], radians(10), 1e-3);
    fix.flight.pilot.modes.gear = 1;
    flight_hold(&fix.flight, BOOSTER_LIFT, 0.5);
    flight_hold(&fix.flight, BOOSTER_FORWARD, 1);
    fixture_wait(&fix, 30);
    assert_int_equal(fix.flight.status, FLIGHT_LANDED);
    assert_between(fixture_distance_m(&fix, ORIGIN), 0, 0.05);
}

TEST(a_slow_tilted_arrival_rocks_level_and_lands) {
    Fixture fix;
    fixture_open(&fix, "moon", "hauler");
    arrive(&fix, (double[]){0.1, 0, radians(25), 0, 0.5}, 0);
    fixture_wait_until_down(&fix, 20);
    assert_true(fix.events & EVENT_CONTACT);
    assert_landed(&fix);
}

TEST(past_its_balance_it_tips_over) {
    Fixture fix;
    fixture_open(&fix, "moon", "lm");
    arrive(&fix, (double[]){0.05, 0, radians(55), 0, 0.1}, 0);
    fixture_wait_until_down(&fix, 30);
    assert_outcome(&fix, OUTCOME_HULL);
    assert_true(fixture_readout(&fix).failing & 1u << CRITERION_TILT);
}

TEST(it_slides_down_a_steep_slope_as_friction_says) {
    Fixture fix;
    fixture_open(&fix, "moon", "hauler");
    const double slope = radians(28);
    fix.relief.rise = tan(slope);
    fixture_place(&fix, (Placement){ORIGIN, 0, true, {0}, {PI / 2, slope, 0}});
    fixture_wait(&fix, 4);
    const double before = vec3_length(fix.flight.velocity);
    fixture_wait(&fix, 5);
    assert_near((vec3_length(fix.flight.velocity) - before) / 5,
                MOON_GRAVITY * (sin(slope) - 0.45 * cos(slope)), 0.003);
    fixture_wait_until_down(&fix, 60);
    assert_outcome(&fix, OUTCOME_TOO_FAST);
}

TEST(nothing_tunnels_through_a_thin_wall_at_any_speed) {
    for (int doublings = 0; doublings < 11; doublings++) {
        const double speed = 8.3 * (1 << doublings);
        Fixture fix;
        fixture_open(&fix, "moon", "mars-lander");
        fix.relief.wall_east_m = 30;
        fix.relief.wall_height_m = 200;
        fixture_drop(&fix, 100, (Vec3){speed, 0, 0});
        fixture_wait(&fix, 5);
        assert_int_equal(fix.flight.status, FLIGHT_CRASHED);
        assert_between(fix.flight.position.y, 28, 30.5);
    }
}

TEST(structures_are_hit_and_only_just_missed) {
    const Vec3 place = {MOON_RADIUS_M + 100, 40, 0};
    const Obstacle obstacles[] = {
        {OBSTACLE_BOX,
         place,
         QUAT_IDENTITY,
         {50, 0.05, 0.05}}, /* a mast, thinner than any gap in the craft */
        {OBSTACLE_SPHERE, place, QUAT_IDENTITY, {6}},
    };
    const double half_length_m = 3, reaches_m[] = {0.05, 6};
    for (int i = 0; i < 12; i++) {
        Fixture fix;
        fixture_open(&fix, "moon", "hauler");
        fix.physics.rules.gravity_m_s2 = 1e-6;
        fix.physics.obstacles = &obstacles[i % 2];
        fix.physics.obstacle_count = 1;
        const double norths_m[] = {1.3, half_length_m + reaches_m[i % 2] - 0.2,
                                   half_length_m + reaches_m[i % 2] + 0.8};
        const int pass = i / 2 % 3;
        fixture_place(&fix,
                      (Placement){{MOON_RADIUS_M, 0, norths_m[pass]}, 100, false, {i < 6 ? 10 : 1700, 0, 0}});
        fixture_wait(&fix, 6);
        assert_outcome(&fix, pass < 2 ? OUTCOME_STRUCTURE : OUTCOME_NONE);
    }
}

TEST(a_roof_bears_the_craft_but_is_no_landing) {
    Fixture fix;
    fixture_open(&fix, "moon", "hauler");
    fix.physics.obstacles = &(Obstacle){OBSTACLE_BOX, {MOON_RADIUS_M + 5, 0, 0}, QUAT_IDENTITY, {5, 10, 10}};
    fix.physics.obstacle_count = 1;
    fixture_drop(&fix, 10.5, (Vec3){0});
    fixture_wait(&fix, 20);
    assert_int_equal(fix.events, EVENT_CONTACT | EVENT_LANDED | EVENT_PARKED);
    assert_outcome(&fix, OUTCOME_ON_ROOF);
    assert_near(landing_score(&fix.flight.touchdown, &fix.physics.rules), 0, 0);
    assert_near(flight_agl_m(&fix.physics, &fix.flight), 10, 0.05);
    flight_hold(&fix.flight, BOOSTER_LIFT, 1);
    fixture_wait(&fix, 3);
    assert_true(fix.flight.status == FLIGHT_FLYING && flight_agl_m(&fix.physics, &fix.flight) > 15);
}

TEST(forgiving_rules_keep_0_7_of_the_cosine) {
    for (int angle_deg = 10; angle_deg <= 90; angle_deg += 20) {
        Fixture fix;
        fixture_open(&fix, "moon", "hauler");
        fix.physics.rules.contact = CONTACT_BOUNCE;
        const double angle = radians(angle_deg);
        fixture_drop(&fix, 0.01, (Vec3){80 * cos(angle), 0, -80 * sin(angle)});
        fixture_wait(&fix, FLIGHT_TICK_S);
        const Vec3 after = fixture_readout(&fix).velocity;
        assert_near(after.x, 0.7 * cos(angle) * 80 * cos(angle), 0.05);
        assert_near(after.z, 0.7 * cos(angle) * 80 * sin(angle), 0.05);
        fixture_wait_until_down(&fix, 300);
        assert_landed(&fix);
    }
}

TEST(forgiving_rules_slide_down_to_flat_ground) {
    Fixture fix;
    fixture_open(&fix, "moon", "hauler");
    fix.physics.rules.contact = CONTACT_BOUNCE;
    fix.relief.rise = tan(radians(30));
    fixture_drop(&fix, 1, (Vec3){0});
    fixture_wait_until_down(&fix, 1000);
    assert_landed(&fix);
    assert_between(fix.flight.position.y, -1e4, -1000);
}

TEST(forgiving_rules_right_a_craft_that_arrives_on_its_roof) {
    Fixture fix;
    fixture_open(&fix, "moon", "hauler");
    fix.physics.rules.contact = CONTACT_BOUNCE;
    fixture_place(&fix, (Placement){ORIGIN, 0.1, true, {0, 0, -60}, {0, 0, 3}});
    fixture_wait_until_down(&fix, 30);
    assert_landed(&fix);
}

TEST(grades_fall_with_the_speed_of_arrival) {
    const Rules rules = rules_default();
    const Criteria arrivals[] = {{{0.5, 0, 0, 0.1, 0.5}},
                                 {{0.5, 0, 0, 0.2, 1.2}},
                                 {{0.5, 0, 0, 0.5, 2}},
                                 {{0.5, 0, 0, 0.8, 2.6}},
                                 {{0.5, 0, 0, 1.5, 3.3}}};
    const char *names[] = {"perfect", "soft", "good", "firm", "hard"};
    for (int i = 0; i < COUNT_OF(arrivals); i++)
        assert_string_equal(landing_grade_name(landing_grade(landing_touch(&arrivals[i], &rules))), names[i]);
}

TEST(a_place_underground_is_raised_and_mends_a_wreck) {
    Fixture fix;
    fixture_open(&fix, "moon", "hauler");
    fixture_drop(&fix, 10, (Vec3){0});
    flight_wreck(&fix.physics, &fix.flight, OUTCOME_EXPLODED);
    assert_outcome(&fix, OUTCOME_EXPLODED);
    flight_place(&fix.physics, &fix.flight, &(Placement){ORIGIN, -500});
    assert_near(fixture_readout(&fix).altitude_m, 2.8, 1e-4);
    fixture_wait(&fix, 1);
    assert_landed(&fix);
}

TEST(at_rest_on_a_steep_slope_it_gets_a_verdict_even_with_the_engine_lit) {
    for (int lit = 0; lit < 2; lit++) {
        Fixture fix;
        fixture_open(&fix, "moon", "hauler");
        fix.physics.craft.foot_friction = 1;
        fix.relief.rise = tan(radians(26));
        fixture_drop(&fix, 0.2, (Vec3){0});
        flight_set_throttle(&fix.flight, 0.05 * lit);
        fixture_wait_until_down(&fix, 60);
        assert_outcome(&fix, OUTCOME_ON_SLOPE);
        char verdict[256];
        landing_describe(&fix.flight.touchdown, &fix.physics.rules, verdict, sizeof verdict);
        assert_contains(verdict, "too steep");
        assert_contains(verdict, "slope 26.0 deg is 3.5 over");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_criterion_passes_just_inside_its_limit_and_fails_just_outside),
        cmocka_unit_test(a_climbing_craft_has_not_landed),
        cmocka_unit_test(a_crash_says_which_limits_broke_and_by_how_much),
        cmocka_unit_test(any_landing_settles_on_its_feet_stays_put_and_lifts_off_again),
        cmocka_unit_test(lift_held_through_a_touchdown_does_not_launch_it_again),
        cmocka_unit_test(too_little_lift_does_not_walk_it_down_a_slope),
        cmocka_unit_test(a_slow_tilted_arrival_rocks_level_and_lands),
        cmocka_unit_test(past_its_balance_it_tips_over),
        cmocka_unit_test(it_slides_down_a_steep_slope_as_friction_says),
        cmocka_unit_test(nothing_tunnels_through_a_thin_wall_at_any_speed),
        cmocka_unit_test(structures_are_hit_and_only_just_missed),
        cmocka_unit_test(a_roof_bears_the_craft_but_is_no_landing),
        cmocka_unit_test(forgiving_rules_keep_0_7_of_the_cosine),
        cmocka_unit_test(forgiving_rules_slide_down_to_flat_ground),
        cmocka_unit_test(forgiving_rules_right_a_craft_that_arrives_on_its_roof),
        cmocka_unit_test(grades_fall_with_the_speed_of_arrival),
        cmocka_unit_test(a_place_underground_is_raised_and_mends_a_wreck),
        cmocka_unit_test(at_rest_on_a_steep_slope_it_gets_a_verdict_even_with_the_engine_lit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
