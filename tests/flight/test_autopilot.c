#include "flight/fields.h"
#include "flight/rig.h"
#include "os/memory.h"

static Vec3 east_of_origin(double distance_m) {
    return geo_offset(ORIGIN, PI / 2, distance_m / MOON_RADIUS_M);
}

static void open_turning(Rig *rig, const char *craft) {
    rig_open(rig, "moon", craft);
    rig->physics.rules.rotation = true;
}

TEST(loaded_hops_to_the_far_side_cost_a_little_less_than_their_estimates) {
    const double distances_m[] = {8, 150, 1e3, 3e4, 1e6, PI * MOON_RADIUS_M};
    for (int i = 0; i < COUNT_OF(distances_m); i++) {
        Rig rig;
        open_turning(&rig, "hauler");
        rig_park(&rig, ORIGIN);
        rig.flight.cargo_kg = 2000;
        const Vec3 goal = east_of_origin(distances_m[i]);
        const Trip trip = autopilot_trip(&rig.physics, distances_m[i], 2000);
        assert_between(rig_autopilot(&rig, &goal), 0.85 * trip.delta_v_m_s - 50, trip.delta_v_m_s);
        assert_landed(&rig);
        assert_true(rig.flight.touchdown.by_autopilot);
        assert_between(rig_distance_m(&rig, goal), 0, 1);
        assert_between(rig.physics.craft.fuel_kg - rig.flight.fuel_kg, 0, trip.fuel_kg);
        assert_near(flight_time_s(&rig.flight), trip.duration_s, 0.1 * trip.duration_s + 20);
    }
}

TEST(it_refuses_a_hop_beyond_its_fuel_and_flies_one_at_its_range) {
    Rig rig;
    Error error;
    open_turning(&rig, "hauler");
    rig_park(&rig, ORIGIN);
    rig.flight.fuel_kg = 1500;
    const double range_m = rig_readout(&rig).range_m;
    const uint64_t before = flight_hash(&rig.flight);
    assert_false(autopilot_to(&rig.physics, &rig.flight, east_of_origin(1.4 * range_m), &error));
    assert_contains(error.message, "not enough fuel: that takes about");
    assert_int_equal(flight_hash(&rig.flight), before);
    const Vec3 goal = east_of_origin(range_m);
    rig_autopilot(&rig, &goal);
    assert_landed(&rig);
    assert_between(rig.flight.fuel_kg, 1, 200);
}

TEST(a_touchdown_on_the_way_does_not_end_the_errand) {
    Rig rig;
    open_turning(&rig, "hauler");
    rig_drop(&rig, 0.6, (Vec3){0, 0, -2});
    const Vec3 goal = east_of_origin(500);
    rig_autopilot(&rig, &goal);
    assert_true(rig.events & EVENT_LIFTOFF);
    assert_landed(&rig);
    assert_between(rig_distance_m(&rig, goal), 0, 1);
}

TEST(it_says_why_it_cannot_start) {
    Rig rig;
    Error error;
    open_turning(&rig, "hauler");
    rig_park(&rig, ORIGIN);
    rig.flight.gravity_m_s2 = 9.8;
    assert_false(autopilot_to(&rig.physics, &rig.flight, east_of_origin(1000), &error));
    assert_string_equal(error.message, "the craft is too heavy to lift off");
    flight_explode(&rig.physics, &rig.flight);
    assert_false(autopilot_land(&rig.physics, &rig.flight, &error));
    assert_string_equal(error.message, "the craft is wrecked");
}

TEST(cruise_hands_over_in_a_hover_a_kilometre_short_facing_the_pad) {
    Rig rig;
    Error error;
    open_turning(&rig, "hauler");
    rig_park(&rig, ORIGIN);
    const Vec3 goal = east_of_origin(8e4);
    assert_ok(autopilot_cruise(&rig.physics, &rig.flight, goal, &error), &error);
    rig_wait_until_down(&rig, 1000);
    assert_string_equal(autopilot_activity(&rig.flight), "off");
    rig_wait(&rig, 30);
    const Readout readout = rig_readout(&rig);
    assert_near(rig_distance_m(&rig, goal), 1000, 6);
    assert_near(readout.criteria.values[CRITERION_ALTITUDE], 80, 11);
    assert_near(vec3_length(readout.velocity), 0, 0.01);
    assert_near(degrees(readout.angles.heading_rad), 90, 1);
}

TEST(it_lands_from_orbits_high_low_and_escaping) {
    const double starts[][2] = {
        {1e5, 1}, {2e4, 1}, {2e6, 1}, {1e5, 1.15}, {3e5, 1.45}}; /* height; of circular speed */
    for (int i = 0; i < FEWER_IF_SANITIZED(COUNT_OF(starts)); i++) {
        Rig rig;
        open_turning(&rig, "hauler");
        rig_orbit(&rig, ORIGIN, starts[i][0], 1);
        rig.flight.velocity = vec3_scale(rig.flight.velocity, starts[i][1]);
        const double spent_m_s = rig_autopilot(&rig, NULL);
        assert_landed(&rig);
        assert_between(spent_m_s, 1680, i < 2 ? 1950 : 3200);
    }
}

TEST(from_orbit_it_waits_for_a_pad_behind_it_and_turns_off_its_track) {
    Rig rig;
    open_turning(&rig, "hauler");
    rig_orbit(&rig, ORIGIN, 1e5, PI / 2);
    const Vec3 goal = geo_direction((LatLon){8, -20});
    assert_between(rig_autopilot(&rig, &goal), 1680, 2160);
    assert_landed(&rig);
    assert_between(rig_distance_m(&rig, goal), 0, 1);
}

TEST(the_lm_flies_powered_descent_to_each_apollo_site_on_less_than_apollo_planned) {
    const LatLon sites[] = {{26.13239, 3.63330}, {20.1911, 30.7723},    {0.67416, 23.47314},
                            {-3.0128, -23.4219}, {-3.64589, -17.47194}, {-8.9734, 15.5011}};
    for (int i = 0; i < FEWER_IF_SANITIZED(COUNT_OF(sites)); i++) {
        const Vec3 site = geo_direction(sites[i]), start = geo_offset(site, PI / 2, 480e3 / MOON_RADIUS_M);
        const double heading = geo_bearing_rad(start, site);
        Rig rig;
        rig_open_real(&rig, "moon", "lm", &(Levelling){site, 20}, 1);
        rig_place(&rig, (Placement){start,
                                    physics_ground_m(&rig.physics, site) + 15000,
                                    false,
                                    {1695 * sin(heading), 1695 * cos(heading), 0},
                                    {heading, PI / 2, 0}});
        assert_between(rig_autopilot(&rig, &site), 1700, 2081);
        assert_landed(&rig);
        assert_between(rig_distance_m(&rig, site), 0, 5);
        rig_close(&rig);
    }
}

TEST(it_leaves_ground_that_is_too_steep) {
    Rig rig;
    open_turning(&rig, "hauler");
    rig.relief.rise = tan(radians(30));
    rig_drop(&rig, 80, (Vec3){0});
    rig_autopilot(&rig, NULL);
    assert_landed(&rig);
    assert_between(fabs(rig.flight.position.y), 1000, 1400);
}

TEST(it_hops_up_and_down_a_steep_hill) {
    for (int i = 0; i < 8; i++) {
        Rig rig;
        open_turning(&rig, i < 4 ? "hauler" : "lm");
        rig.relief.rise = tan(radians(i % 4 < 2 ? 35 : 10));
        const double side = i % 2 ? 1 : -1, half_way_m = i % 4 < 2 ? 1030 : 150;
        const Vec3 goal = east_of_origin(side * half_way_m);
        rig_park(&rig, east_of_origin(-side * half_way_m));
        rig_autopilot(&rig, &goal);
        assert_landed(&rig);
        assert_between(rig_distance_m(&rig, goal), 0, 2);
    }
}

TEST(it_clears_a_tower_on_the_way_and_will_not_land_on_one) {
    const double easts_m[] = {30, 150, 270};
    for (int i = 0; i < 2 * COUNT_OF(easts_m); i++) {
        Rig rig;
        open_turning(&rig, i % 2 ? "lm" : "hauler");
        const Obstacle tower = {
            OBSTACLE_BOX, {MOON_RADIUS_M + 30, easts_m[i / 2], 0}, QUAT_IDENTITY, {30, 1, 1}};
        rig.physics.obstacles = &tower;
        rig.physics.obstacle_count = 1;
        const Vec3 goal = east_of_origin(300);
        rig_park(&rig, ORIGIN);
        rig_autopilot(&rig, &goal);
        assert_landed(&rig);
        rig_place(&rig, (Placement){tower.centre, 150, true});
        rig_autopilot(&rig, NULL);
        assert_landed(&rig);
    }
}

TEST(it_lands_with_a_failing_engine) {
    for (int seed = 0; seed < FEWER_IF_SANITIZED(24); seed++) {
        Rig rig;
        open_turning(&rig, seed % 2 ? "lm" : "hauler");
        Rules *rules = &rig.physics.rules;
        rules->trouble_after_s = 8;
        rules->trouble_thrust = 0.65;
        rules->trouble_sputter = 0.3;
        rules->seed = seed;
        rig_drop(&rig, 400, (Vec3){50, 0, 0});
        rig.flight.fuel_kg = 1500;
        const Vec3 goal = east_of_origin(2500);
        rig_autopilot(&rig, &goal);
        assert_landed(&rig);
    }
}

TEST(it_lands_in_any_gravity_that_it_can_lift_in) {
    const double gravities[] = {0.01, 0.2, 3.5};
    for (int i = 0; i < 2 * COUNT_OF(gravities); i++) {
        Rig rig;
        rig_open(&rig, "moon", "hauler");
        rig.physics.rules.gravity_m_s2 = gravities[i / 2];
        rig_drop(&rig, 200, (Vec3){0, 10, 0});
        const Vec3 goal = east_of_origin(1500);
        rig_autopilot(&rig, i % 2 ? &goal : NULL);
        assert_landed(&rig);
    }
}

TEST(a_landing_soon_after_it_lets_go_is_still_its_own) {
    for (int wait_s = 2; wait_s < 40; wait_s += 30) {
        Rig rig;
        Error error;
        open_turning(&rig, "hauler");
        rig_drop(&rig, 3, (Vec3){0});
        assert_ok(autopilot_land(&rig.physics, &rig.flight, &error), &error);
        rig_wait(&rig, 0.2);
        autopilot_off(&rig.flight);
        rig.flight.pilot.modes.hover = true;
        rig_wait(&rig, wait_s);
        flight_hold(&rig.flight, BOOSTER_SINK, 1);
        rig_wait_until_down(&rig, 10);
        assert_landed(&rig);
        assert_int_equal(rig.flight.touchdown.by_autopilot, wait_s == 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loaded_hops_to_the_far_side_cost_a_little_less_than_their_estimates),
        cmocka_unit_test(it_refuses_a_hop_beyond_its_fuel_and_flies_one_at_its_range),
        cmocka_unit_test(a_touchdown_on_the_way_does_not_end_the_errand),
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
