#include "flight/archive.h"
#include "flight/fixture.h"
#include "os/memory.h"

static Vec3 east_of_origin(double distance_m) {
    return geo_offset(ORIGIN, PI / 2, distance_m / MOON_RADIUS_M);
}

static void open_turning(Fixture *fix, const char *craft) {
    fixture_open(fix, "moon", craft);
    fix->physics.rules.rotation = true;
}

TEST(loaded_hops_to_the_far_side_cost_a_little_less_than_their_estimates) {
    const double distances_m[] = {8, 150, 1e3, 3e4, 1e6, PI * MOON_RADIUS_M};
    for (int i = 0; i < COUNT_OF(distances_m); i++) {
        Fixture fix;
        open_turning(&fix, "hauler");
        fixture_park(&fix, ORIGIN);
        fix.flight.cargo_kg = 2000;
        const Vec3 goal = east_of_origin(distances_m[i]);
        const Trip trip = autopilot_trip(&fix.physics, distances_m[i], 2000);
        assert_between(fixture_autopilot(&fix, &goal), 0.85 * trip.delta_v_m_s - 50, trip.delta_v_m_s);
        assert_landed(&fix);
        assert_true(fix.flight.touchdown.by_autopilot);
        assert_between(fixture_distance_m(&fix, goal), 0, 1);
        assert_between(fix.physics.craft.fuel_kg - fix.flight.fuel_kg, 0, trip.fuel_kg);
        assert_near(flight_time_s(&fix.flight), trip.duration_s, 0.1 * trip.duration_s + 20);
    }
}

TEST(it_refuses_a_hop_beyond_its_fuel_and_flies_one_at_its_range) {
    Fixture fix;
    Error error;
    open_turning(&fix, "hauler");
    fixture_park(&fix, ORIGIN);
    fix.flight.fuel_kg = 1500;
    const double range_m = fixture_readout(&fix).range_m;
    const uint64_t before = flight_hash(&fix.flight);
    assert_false(autopilot_to(&fix.physics, &fix.flight, east_of_origin(1.4 * range_m), &error));
    assert_contains(error.message, "not enough fuel: that takes about");
    assert_int_equal(flight_hash(&fix.flight), before);
    const Vec3 goal = east_of_origin(range_m);
    fixture_autopilot(&fix, &goal);
    assert_landed(&fix);
    assert_between(fix.flight.fuel_kg, 1, 200);
}

TEST(a_touchdown_on_the_way_does_not_end_the_task) {
    Fixture fix;
    open_turning(&fix, "hauler");
    fixture_drop(&fix, 0.6, (Vec3){0, 0, -2});
    const Vec3 goal = east_of_origin(500);
    fixture_autopilot(&fix, &goal);
    assert_true(fix.events & EVENT_LIFTOFF);
    assert_landed(&fix);
    assert_between(fixture_distance_m(&fix, goal), 0, 1);
}

TEST(it_says_why_it_cannot_start) {
    Fixture fix;
    Error error;
    open_turning(&fix, "hauler");
    fixture_park(&fix, ORIGIN);
    fix.flight.gravity_m_s2 = 9.8;
    assert_false(autopilot_to(&fix.physics, &fix.flight, east_of_origin(1000), &error));
    assert_string_equal(error.message, "the craft is too heavy to lift off");
    flight_wreck(&fix.physics, &fix.flight, OUTCOME_EXPLODED);
    assert_false(autopilot_land(&fix.physics, &fix.flight, &error));
    assert_string_equal(error.message, "the craft is wrecked");
}

TEST(cruise_hands_over_in_a_hover_a_kilometre_short_facing_the_pad) {
    Fixture fix;
    Error error;
    open_turning(&fix, "hauler");
    fixture_park(&fix, ORIGIN);
    const Vec3 goal = east_of_origin(8e4);
    assert_ok(autopilot_cruise(&fix.physics, &fix.flight, goal, &error), &error);
    fixture_wait_until_down(&fix, 1000);
    assert_string_equal(autopilot_activity(&fix.flight), "off");
    fixture_wait(&fix, 30);
    const Readout readout = fixture_readout(&fix);
    assert_near(fixture_distance_m(&fix, goal), 1000, 6);
    assert_near(readout.criteria.values[CRITERION_ALTITUDE], 80, 11);
    assert_near(vec3_length(readout.velocity), 0, 0.01);
    assert_near(degrees(readout.angles.heading_rad), 90, 1);
}

TEST(it_lands_from_orbits_high_low_and_escaping) {
    const double starts[][2] = {
        {1e5, 1}, {2e4, 1}, {2e6, 1}, {1e5, 1.15}, {3e5, 1.45}}; /* height; of circular speed */
    for (int i = 0; i < FEWER_IF_SANITIZED(COUNT_OF(starts)); i++) {
        Fixture fix;
        open_turning(&fix, "hauler");
        fixture_orbit(&fix, ORIGIN, starts[i][0], 1);
        fix.flight.velocity = vec3_scale(fix.flight.velocity, starts[i][1]);
        const double spent_m_s = fixture_autopilot(&fix, NULL);
        assert_landed(&fix);
        assert_between(spent_m_s, 1680, i < 2 ? 1950 : 3200);
    }
}

TEST(from_orbit_it_waits_for_a_pad_behind_it_and_turns_off_its_track) {
    Fixture fix;
    open_turning(&fix, "hauler");
    fixture_orbit(&fix, ORIGIN, 1e5, PI / 2);
    const Vec3 goal = geo_direction((LatLon){8, -20});
    assert_between(fixture_autopilot(&fix, &goal), 1680, 2160);
    assert_landed(&fix);
    assert_between(fixture_distance_m(&fix, goal), 0, 1);
}

TEST(the_lm_flies_powered_descent_to_each_apollo_site_on_less_than_apollo_planned) {
    const LatLon sites[] = {{26.13239, 3.63330}, {20.1911, 30.7723},    {0.67416, 23.47314},
                            {-3.0128, -23.4219}, {-3.64589, -17.47194}, {-8.9734, 15.5011}};
    for (int i = 0; i < FEWER_IF_SANITIZED(COUNT_OF(sites)); i++) {
        const Vec3 site = geo_direction(sites[i]), start = geo_offset(site, PI / 2, 480e3 / MOON_RADIUS_M);
        const double heading = geo_bearing_rad(start, site);
        Fixture fix;
        fixture_open_real(&fix, "moon", "lm", &(Levelling){site, 20}, 1);
        fixture_place(&fix, (Placement){start,
                                        physics_ground_m(&fix.physics, site) + 15000,
                                        false,
                                        {1695 * sin(heading), 1695 * cos(heading), 0},
                                        {heading, PI / 2, 0}});
        assert_between(fixture_autopilot(&fix, &site), 1700, 2081);
        assert_landed(&fix);
        assert_between(fixture_distance_m(&fix, site), 0, 5);
        fixture_close(&fix);
    }
}

TEST(it_leaves_ground_that_is_too_steep) {
    Fixture fix;
    open_turning(&fix, "hauler");
    fix.relief.rise = tan(radians(30));
    fixture_drop(&fix, 80, (Vec3){0});
    fixture_autopilot(&fix, NULL);
    assert_landed(&fix);
    assert_between(fabs(fix.flight.position.y), 1000, 1400);
}

TEST(it_hops_up_and_down_a_steep_hill) {
    for (int i = 0; i < 8; i++) {
        Fixture fix;
        open_turning(&fix, i < 4 ? "hauler" : "lm");
        fix.relief.rise = tan(radians(i % 4 < 2 ? 35 : 10));
        const double side = i % 2 ? 1 : -1, half_way_m = i % 4 < 2 ? 1030 : 150;
        const Vec3 goal = east_of_origin(side * half_way_m);
        fixture_park(&fix, east_of_origin(-side * half_way_m));
        fixture_autopilot(&fix, &goal);
        assert_landed(&fix);
        assert_between(fixture_distance_m(&fix, goal), 0, 2);
    }
}

TEST(it_clears_a_tower_on_the_way_and_will_not_land_on_one) {
    const double easts_m[] = {30, 150, 270};
    for (int i = 0; i < 2 * COUNT_OF(easts_m); i++) {
        Fixture fix;
        open_turning(&fix, i % 2 ? "lm" : "hauler");
        const Obstacle tower = {
            OBSTACLE_BOX, {MOON_RADIUS_M + 30, easts_m[i / 2], 0}, QUAT_IDENTITY, {30, 1, 1}};
        fix.physics.obstacles = &tower;
        fix.physics.obstacle_count = 1;
        const Vec3 goal = east_of_origin(300);
        fixture_park(&fix, ORIGIN);
        fixture_autopilot(&fix, &goal);
        assert_landed(&fix);
        fixture_place(&fix, (Placement){tower.centre, 150, true});
        fixture_autopilot(&fix, NULL);
        assert_landed(&fix);
    }
}

TEST(it_lands_with_a_failing_engine) {
    for (int seed = 0; seed < FEWER_IF_SANITIZED(24); seed++) {
        Fixture fix;
        open_turning(&fix, seed % 2 ? "lm" : "hauler");
        Rules *rules = &fix.physics.rules;
        rules->trouble_after_s = 8;
        rules->trouble_thrust = 0.65;
        rules->trouble_sputter = 0.3;
        rules->seed = seed;
        fixture_drop(&fix, 400, (Vec3){50, 0, 0});
        fix.flight.fuel_kg = 1500;
        const Vec3 goal = east_of_origin(2500);
        fixture_autopilot(&fix, &goal);
        assert_landed(&fix);
    }
}

TEST(it_lands_in_any_gravity_that_it_can_lift_in) {
    const double gravities[] = {0.01, 0.2, 3.5};
    for (int i = 0; i < 2 * COUNT_OF(gravities); i++) {
        Fixture fix;
        fixture_open(&fix, "moon", "hauler");
        fix.physics.rules.gravity_m_s2 = gravities[i / 2];
        fixture_drop(&fix, 200, (Vec3){0, 10, 0});
        const Vec3 goal = east_of_origin(1500);
        fixture_autopilot(&fix, i % 2 ? &goal : NULL);
        assert_landed(&fix);
    }
}

TEST(a_landing_soon_after_it_lets_go_is_still_its_own) {
    for (int wait_s = 2; wait_s < 40; wait_s += 30) {
        Fixture fix;
        Error error;
        open_turning(&fix, "hauler");
        fixture_drop(&fix, 3, (Vec3){0});
        assert_ok(autopilot_land(&fix.physics, &fix.flight, &error), &error);
        fixture_wait(&fix, 0.2);
        autopilot_off(&fix.flight);
        fix.flight.pilot.modes.hover = true;
        fixture_wait(&fix, wait_s);
        flight_hold(&fix.flight, BOOSTER_SINK, 1);
        fixture_wait_until_down(&fix, 10);
        assert_landed(&fix);
        assert_int_equal(fix.flight.touchdown.by_autopilot, wait_s == 2);
    }
}

TEST(any_craft_is_handed_over_on_the_move_from_any_distance) {
    static const char *const crafts[] = {"hauler", "skiff", "lm"};
    static const double distances_m[] = {100, 2000, 3500, 6000, 40000};
    for (int i = 0; i < COUNT_OF(crafts) * COUNT_OF(distances_m); i++) {
        Fixture fix;
        Error error;
        fixture_open(&fix, "moon", crafts[i % COUNT_OF(crafts)]);
        fixture_park(&fix, ORIGIN);
        const Vec3 goal = east_of_origin(distances_m[i / COUNT_OF(crafts)]);
        assert_ok(autopilot_approach(&fix.physics, &fix.flight, goal, i, &error), &error);
        fixture_wait_until_down(&fix, 1000);
        const Readout readout = fixture_readout(&fix);
        assert_int_equal(fix.flight.handed_over, AUTOPILOT_APPROACH);
        assert_between(fixture_distance_m(&fix, goal), 2000, 4000);
        assert_between(readout.criteria.values[CRITERION_DRIFT], 40, 70);
        assert_between(readout.velocity.z, -20, -1);
        assert_between(readout.criteria.values[CRITERION_ALTITUDE], 400, 1000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loaded_hops_to_the_far_side_cost_a_little_less_than_their_estimates),
        cmocka_unit_test(it_refuses_a_hop_beyond_its_fuel_and_flies_one_at_its_range),
        cmocka_unit_test(a_touchdown_on_the_way_does_not_end_the_task),
        cmocka_unit_test(it_says_why_it_cannot_start),
        cmocka_unit_test(cruise_hands_over_in_a_hover_a_kilometre_short_facing_the_pad),
        cmocka_unit_test(it_lands_from_orbits_high_low_and_escaping),
        cmocka_unit_test(from_orbit_it_waits_for_a_pad_behind_it_and_turns_off_its_track),
        cmocka_unit_test(the_lm_flies_powered_descent_to_each_apollo_site_on_less_than_apollo_planned),
        cmocka_unit_test(it_leaves_ground_that_is_too_steep),
        cmocka_unit_test(it_hops_up_and_down_a_steep_hill),
        cmocka_unit_test(it_clears_a_tower_on_the_way_and_will_not_land_on_one),
        cmocka_unit_test(it_lands_with_a_failing_engine),
        cmocka_unit_test(it_lands_in_any_gravity_that_it_can_lift_in),
        cmocka_unit_test(a_landing_soon_after_it_lets_go_is_still_its_own),
        cmocka_unit_test(any_craft_is_handed_over_on_the_move_from_any_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
