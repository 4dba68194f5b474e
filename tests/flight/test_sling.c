/* A slung load against closed forms. */
#include "flight/archive.h"
#include "flight/fixture.h"
#include "flight/sling.h"

#define CABLE_M 20.0
static const SlungLoad BOX = {SLUNG_BOX, 4000, {3, 3, 2}};
static const Vec3 UP = {1, 0, 0}, EAST = {0, 1, 0};

/* A Crane that burns no fuel, with a load hanging at rest this far east of the vertical. */
static void hang(Fixture *fix, double agl_m, double swing_rad) {
    fixture_open(fix, "moon", "crane");
    fix->physics.craft.fuel_kg = 0;
    fixture_drop(fix, agl_m, (Vec3){0});
    const Vec3 cable = {-CABLE_M * cos(swing_rad), CABLE_M * sin(swing_rad), 0};
    fix->flight.sling = (Sling){SLING_HOOKED, BOX, vec3_add(flight_winch(&fix->physics, &fix->flight), cable),
                                .attitude = fix->flight.attitude};
}

static double gravity_at(Vec3 position) { return MOON_GM / vec3_dot(position, position); }

static void bear_the_weight(Fixture *fix) {
    const double mass_kg = fix->physics.craft.dry_kg + BOX.mass_kg;
    flight_set_throttle(&fix->flight,
                        mass_kg * gravity_at(fix->flight.position) / fix->physics.craft.thrust_n);
}

static double east_of_craft_m(const Fixture *fix) {
    return vec3_dot(vec3_sub(fix->flight.sling.position, fix->flight.position),
                    geo_frame(fix->flight.position).east);
}

/* Over five swings, between crossings of the vertical. */
static double period_s(Fixture *fix) {
    double first_s = 0, last_s = 0;
    for (int crossings = 0; crossings <= 10;) {
        const double before_m = east_of_craft_m(fix);
        fixture_wait(fix, FLIGHT_TICK_S);
        const double after_m = east_of_craft_m(fix);
        assert_between(flight_time_s(&fix->flight), 0, 200);
        if ((before_m > 0) == (after_m > 0)) continue;
        last_s = flight_time_s(&fix->flight) - FLIGHT_TICK_S * after_m / (after_m - before_m);
        if (crossings++ == 0) first_s = last_s;
    }
    return (last_s - first_s) / 5;
}

/* A wide swing's period is the small one's over the arithmetic-geometric mean of 1 and cos(angle / 2). */
static double pendulum_s(double gravity, double swing_rad) {
    double a = 1, b = cos(swing_rad / 2);
    for (int i = 0; i < 6; i++) {
        const double mean = (a + b) / 2;
        b = sqrt(a * b);
        a = mean;
    }
    return 2 * PI * sqrt(CABLE_M / gravity) / a;
}

TEST(under_a_fixed_support_it_has_a_pendulums_period) {
    for (int swing_deg = 3; swing_deg < 70; swing_deg += 30) {
        Fixture fix;
        hang(&fix, 100, radians(swing_deg));
        fix.flight.parked = true;
        fix.flight.status = FLIGHT_LANDED;
        const double wanted_s = pendulum_s(gravity_at(fix.flight.sling.position), radians(swing_deg)),
                     got_s = period_s(&fix);
        print_message("%d degrees: %.4f s, against %.4f\n", swing_deg, got_s, wanted_s);
        assert_near(got_s, wanted_s, 1e-4 * wanted_s);
    }
}

/* Both swing about their common centre of mass, which shortens the period by sqrt(M / (M + m)). */
TEST(under_a_hovering_craft_it_has_the_two_body_period) {
    Fixture fix;
    hang(&fix, 100, radians(3));
    bear_the_weight(&fix);
    const double craft_kg = fix.physics.craft.dry_kg;
    const double wanted_s =
        pendulum_s(gravity_at(fix.flight.position), 0) * sqrt(craft_kg / (craft_kg + BOX.mass_kg));
    const double got_s = period_s(&fix);
    print_message("%.4f s, against %.4f\n", got_s, wanted_s);
    assert_near(got_s, wanted_s, 0.002 * wanted_s);
    assert_near(fix.flight.sling.tension_n, BOX.mass_kg * MOON_GRAVITY, 0.01 * BOX.mass_kg * MOON_GRAVITY);
}

/* Per kilogram of the load, with the craft held still. */
static double swing_energy(const Fixture *fix) {
    const Sling *sling = &fix->flight.sling;
    const double lowest_m = vec3_length(flight_winch(&fix->physics, &fix->flight)) - CABLE_M;
    return vec3_dot(sling->velocity, sling->velocity) / 2 +
           MOON_GM * (1 / lowest_m - 1 / vec3_length(sling->position));
}

TEST(a_wide_swing_keeps_its_energy_for_an_hour) {
    Fixture fix;
    hang(&fix, 100, radians(70));
    fix.flight.parked = true;
    fix.flight.status = FLIGHT_LANDED;
    fix.flight.sling.velocity = (Vec3){0, 0, 1.5};
    const double first = swing_energy(&fix);
    double worst = 0;
    for (int s = 0; s < FEWER_IF_SANITIZED(3600); s++) {
        fixture_wait(&fix, 1);
        worst = fmax(worst, fabs(swing_energy(&fix) / first - 1));
    }
    print_message("the energy strayed by %.1e\n", worst);
    assert_between(worst, 0, 2e-5);
}

TEST(a_swing_under_a_craft_with_a_steady_throttle_does_not_grow) {
    Fixture fix;
    hang(&fix, 2000, radians(30));
    bear_the_weight(&fix);
    double widest_rad = 0;
    for (int tick = 0; tick < 600 * FLIGHT_TICKS_PER_S; tick++) {
        fixture_wait(&fix, FLIGHT_TICK_S);
        widest_rad = fmax(widest_rad, sling_swing_rad(&fix.physics, &fix.flight));
    }
    assert_between(degrees(widest_rad), 29, 30.05);
}

/* With no gravity, and no flight computer to hold the craft's attitude. */
static void set_adrift(Fixture *fix, Vec3 winch, Vec3 load_velocity) {
    hang(fix, 5000, 0);
    fix->physics.craft.computer = false;
    fix->physics.craft.winch = winch;
    fix->flight.gravity_m_s2 = 1e-20;
    fix->flight.sling.position = vec3_add_scaled(fix->flight.position, UP, -12);
    fix->flight.sling.velocity = load_velocity;
}

static Vec3 momentum(const Fixture *fix) {
    return vec3_add_scaled(vec3_scale(fix->flight.velocity, fix->physics.craft.dry_kg),
                           fix->flight.sling.velocity, BOX.mass_kg);
}

static double kinetic_j(const Fixture *fix) {
    const Vec3 craft = fix->flight.velocity, load = fix->flight.sling.velocity;
    return (fix->physics.craft.dry_kg * vec3_dot(craft, craft) + BOX.mass_kg * vec3_dot(load, load)) / 2;
}

TEST(the_cable_pulls_and_turns_the_craft_and_momentum_is_kept) {
    Fixture fix;
    set_adrift(&fix, (Vec3){0, 0, -1.1}, (Vec3){-1, 3, 0.5});
    const Vec3 before = momentum(&fix);
    fixture_wait(&fix, 3);
    assert_true(vec3_length(fix.flight.velocity) < 1e-15);
    fixture_wait(&fix, 60);
    assert_between(vec3_length(fix.flight.velocity), 0.1, 5);
    assert_between(vec3_length(fix.flight.spin), 0.01, 5);
    assert_between(vec3_distance(momentum(&fix), before), 0, 1e-9 * vec3_length(before));
}

TEST(a_slack_cable_comes_taut_with_no_rebound_and_no_gain) {
    Fixture fix;
    set_adrift(&fix, (Vec3){0}, (Vec3){-9, 0, 0});
    fixture_wait(&fix, 5);
    const double shared_m_s = -9 * BOX.mass_kg / (BOX.mass_kg + fix.physics.craft.dry_kg);
    assert_near(fix.flight.velocity.x, shared_m_s, 1e-5);
    assert_near(fix.flight.sling.velocity.x, shared_m_s, 1e-5);
    for (int i = 1; i <= 12; i++) {
        set_adrift(&fix, (Vec3){0}, (Vec3){0.37 * i - 4, 0.9 * i, 1});
        double least_j = kinetic_j(&fix);
        for (int tick = 0; tick < 15 * FLIGHT_TICKS_PER_S; tick++) {
            fixture_wait(&fix, FLIGHT_TICK_S);
            assert_between(kinetic_j(&fix), 0, least_j * (1 + 1e-6));
            assert_between(vec3_distance(fix.flight.position, fix.flight.sling.position), 0, CABLE_M + 1e-6);
            least_j = fmin(least_j, kinetic_j(&fix));
        }
    }
}

TEST(a_load_that_drifts_into_the_hull_is_stopped_by_it) {
    Fixture fix;
    set_adrift(&fix, (Vec3){0}, (Vec3){3, 0, 0});
    const Vec3 before = momentum(&fix);
    fixture_wait(&fix, 10);
    assert_near(fix.flight.velocity.x, fix.flight.sling.velocity.x, 1e-6);
    assert_between(vec3_distance(momentum(&fix), before), 0, 1e-6);
    assert_between(fix.flight.sling.position.x - fix.flight.position.x, -5, -2);
    assert_true(fix.events & EVENT_LOAD_DAMAGED);
}

TEST(cut_loose_it_falls_and_is_damaged_by_its_speed) {
    static const double heights_m[] = {0.5, 4, 30};
    for (int i = 0; i < 3; i++) {
        Fixture fix;
        Error error;
        hang(&fix, 18.7 + heights_m[i], 0);
        fix.flight.pilot.modes.hover = true;
        assert_near(sling_height_m(&fix.physics, &fix.flight), heights_m[i], 1e-4);
        assert_false(sling_release(&fix.flight, &error));
        assert_contains(error.message, "set the load down first");
        assert_ok(sling_cut(&fix.flight, &error), &error);
        fixture_wait(&fix, 8);
        const double speed = sqrt(2 * MOON_GRAVITY * heights_m[i]);
        assert_near(fix.flight.sling.struck_m_s, speed, 0.02);
        assert_near(fix.flight.sling.damage, fmin(fmax(speed - 1.5, 0) / 5.5, 1), 0.005);
        assert_true(sling_rests(&fix.flight) && fix.events & EVENT_LOAD_RESTS);
        assert_near(physics_altitude_m(&fix.physics, fix.flight.sling.position), BOX.size_m.z / 2, 1e-3);
    }
}

static void lay(Fixture *fix, double rise, double craft_agl_m) {
    fixture_open(fix, "moon", "crane");
    fix->relief.rise = rise;
    fixture_drop(fix, craft_agl_m, (Vec3){0});
    fix->flight.pilot.modes.hover = true;
    sling_lay(&fix->physics, &fix->flight, BOX, ORIGIN, 0);
}

TEST(it_slides_to_a_stop_under_friction_and_holds_on_a_slope) {
    Fixture fix;
    lay(&fix, 0, 100);
    fix.flight.sling.velocity = vec3_scale(EAST, 5);
    fix.flight.sling.resting = false;
    fixture_wait(&fix, 8);
    assert_near(sling_distance_m(&fix.physics, &fix.flight, ORIGIN), 25 / (2 * 0.7 * MOON_GRAVITY), 0.05);
    for (int steep = 0; steep < 2; steep++) {
        const double slope_rad = radians(steep ? 42 : 30);
        lay(&fix, tan(slope_rad), 100);
        fix.flight.sling.resting = false;
        fix.flight.sling.velocity = vec3_scale(UP, -0.02);
        fixture_wait(&fix, 10);
        const double gaining = fmax(MOON_GRAVITY * (sin(slope_rad) - 0.7 * cos(slope_rad)), 0);
        assert_near(vec3_length(fix.flight.sling.velocity), 10 * gaining, 0.03);
        assert_true(sling_rests(&fix.flight) == !steep);
    }
}

TEST(a_low_craft_drags_it) {
    Fixture fix;
    Error error;
    lay(&fix, 0, 4);
    assert_ok(sling_hook(&fix.physics, &fix.flight, &error), &error);
    flight_hold(&fix.flight, BOOSTER_FORWARD, 0.2);
    fixture_wait(&fix, 4);
    assert_true(sling_rests(&fix.flight) && fix.flight.sling.tension_n == 0);
    fixture_wait(&fix, 16);
    assert_true(fix.flight.sling.touching && fix.flight.sling.damage > 0);
    assert_between(sling_distance_m(&fix.physics, &fix.flight, ORIGIN), 10, 100);
}

TEST(it_hits_a_wall_and_rests_on_a_roof) {
    Fixture fix;
    Error error;
    hang(&fix, 40, radians(-40));
    const Vec3 foot = physics_ground_at(&fix.physics, ORIGIN);
    Obstacle block = {OBSTACLE_BOX, vec3_add_scaled(foot, EAST, 12), QUAT_IDENTITY, {30, 10, 10}};
    fix.physics.obstacles = &block;
    fix.physics.obstacle_count = 1;
    fix.flight.parked = true;
    fix.flight.status = FLIGHT_LANDED;
    while (!(fix.events & EVENT_LOAD_DAMAGED) && fix.flight.tick < 1000) fixture_wait(&fix, FLIGHT_TICK_S);
    assert_near(east_of_craft_m(&fix), 0.5, 0.01);
    assert_near(fix.flight.sling.struck_m_s, sqrt(2 * MOON_GRAVITY * CABLE_M * (1 - cos(radians(40)))), 0.02);

    block = (Obstacle){OBSTACLE_BOX, foot, QUAT_IDENTITY, {20, 10, 10}};
    assert_ok(sling_cut(&fix.flight, &error), &error);
    fixture_wait(&fix, 5);
    assert_true(sling_rests(&fix.flight));
    assert_near(physics_altitude_m(&fix.physics, fix.flight.sling.position), 21, 0.01);
}

TEST(a_load_on_the_ground_is_solid) {
    Fixture fix;
    lay(&fix, 0, 6);
    fix.flight.sling.load.size_m.z = 4;
    sling_lay(&fix.physics, &fix.flight, fix.flight.sling.load, ORIGIN, 0);
    fix.flight.pilot.modes.hover = false;
    fixture_wait_until_down(&fix, 10);
    assert_outcome(&fix, OUTCOME_STRUCTURE);
}

TEST(a_craft_that_is_parked_on_it_has_it_moved_aside) {
    Fixture fix;
    Error error;
    lay(&fix, 0, 10);
    assert_ok(sling_hook(&fix.physics, &fix.flight, &error), &error);
    flight_park(&fix.physics, &fix.flight, ORIGIN, 0);
    assert_true(fix.flight.sling.state == SLING_HOOKED && sling_rests(&fix.flight));
    assert_between(sling_distance_m(&fix.physics, &fix.flight, ORIGIN), 8, 12);
    flight_park(&fix.physics, &fix.flight, geo_offset(ORIGIN, 0, 100 / MOON_RADIUS_M), 0);
    assert_int_equal(fix.flight.sling.state, SLING_LOOSE);
}

TEST(hooking_needs_the_hook_near_and_the_strength) {
    Fixture fix;
    Error error;
    lay(&fix, 0, 25);
    assert_false(sling_hook(&fix.physics, &fix.flight, &error));
    assert_contains(error.message, "the hook is 7 m from the load");
    flight_hold(&fix.flight, BOOSTER_SINK, 1);
    fixture_wait(&fix, 20); /* sink stops over a load */
    assert_near(fixture_readout(&fix).velocity.z, 0, 0.01);
    fix.flight.cargo_kg = 1;
    assert_false(sling_hook(&fix.physics, &fix.flight, &error));
    assert_contains(error.message, "can take 3999 kg more");
    fix.flight.cargo_kg = 0;
    assert_ok(sling_hook(&fix.physics, &fix.flight, &error), &error);
    assert_near(sling_slack_m(&fix.physics, &fix.flight), 5, 0.1);
    assert_ok(sling_release(&fix.flight, &error), &error);

    fixture_park(&fix, ORIGIN);
    sling_lay(&fix.physics, &fix.flight, BOX, geo_offset(ORIGIN, 1, 21 / MOON_RADIUS_M), 0);
    assert_false(sling_hook(&fix.physics, &fix.flight, &error));
    assert_contains(error.message, "the cable is 20 m long");
}

/* From either extreme of the craft's mass. */
TEST(hover_the_brake_and_kill_drift_each_calm_a_swing) {
    for (int i = 0; i < 6; i++) {
        Fixture fix;
        hang(&fix, 300, radians(35));
        fix.flight.fuel_kg = i % 2 ? 12500 : 0;
        if (i / 2 == 0) fix.flight.pilot.modes.hover = true;
        if (i / 2 > 0) flight_set_throttle(&fix.flight, fixture_readout(&fix).hover_throttle);
        if (i / 2 == 1) flight_hold(&fix.flight, BOOSTER_BACK, 1);
        if (i / 2 == 2) fix.flight.pilot.modes.kill_drift = true;
        fixture_wait(&fix, 22);
        for (int s = 0; s < 10; s++, fixture_wait(&fix, 1))
            assert_between(degrees(sling_swing_rad(&fix.physics, &fix.flight)), 0, 1);
        if (i / 2 > 0) assert_between(fabs(fix.flight.sling.velocity.y), 0, 0.05);
    }
}

TEST(it_stops_where_the_cue_said_that_it_would) {
    Fixture fix;
    hang(&fix, 100, radians(8));
    fix.flight.sling.velocity = (Vec3){0, 0, 0.7};
    fix.flight.pilot.modes.hover = fix.flight.pilot.modes.kill_drift = true;
    const Vec3 foreseen = readout_load_stop(&fix.physics, &fix.flight);
    assert_between(sling_distance_m(&fix.physics, &fix.flight, foreseen), 2, 10);
    fixture_wait(&fix, 40);
    assert_between(sling_distance_m(&fix.physics, &fix.flight, foreseen), 0, 0.2);
}

TEST(lifting_in_a_hover_picks_it_up_from_straight_above) {
    Fixture fix;
    Error error;
    fixture_open(&fix, "moon", "crane");
    fixture_park(&fix, ORIGIN);
    const Vec3 place = sling_beside(&fix.physics, &fix.flight, BOX);
    sling_lay(&fix.physics, &fix.flight, BOX, place, 0);
    assert_ok(sling_hook(&fix.physics, &fix.flight, &error), &error);
    fix.flight.pilot.modes.hover = true;
    flight_hold(&fix.flight, BOOSTER_LIFT, 1);
    fixture_wait(&fix, 22);
    assert_between(sling_height_m(&fix.physics, &fix.flight), 5, 100);
    assert_between(sling_distance_m(&fix.physics, &fix.flight, place), 0, 2);
    assert_between(degrees(sling_swing_rad(&fix.physics, &fix.flight)), 0, 2);
}

TEST(sink_sets_it_down_unharmed_and_stops_above_it) {
    for (int blind = 0; blind < 2; blind++) {
        Fixture fix;
        hang(&fix, blind ? 60 : 400, radians(20));
        fix.flight.failure = (Failure){blind ? FAILURE_RADAR : FAILURE_NONE};
        fix.flight.pilot.modes.kill_drift = true;
        flight_hold(&fix.flight, BOOSTER_SINK, 1);
        fixture_wait(&fix, 70);
        assert_true(sling_rests(&fix.flight) && fix.flight.sling.damage == 0);
        assert_true(fix.flight.status == FLIGHT_FLYING);
        assert_near(sling_slack_m(&fix.physics, &fix.flight), 5, 0.2);
    }
}

TEST(a_reload_at_every_tick_changes_nothing) {
    uint64_t hashes[2];
    for (int reloading = 0; reloading < 2; reloading++) {
        Fixture fix;
        hang(&fix, 19, radians(50));
        fix.flight.failure = (Failure){FAILURE_THRUSTER, .warning_ticks = 100, .stuck_n = 2000};
        flight_hold(&fix.flight, BOOSTER_SINK, 0.3);
        for (int tick = 0; tick < FEWER_IF_SANITIZED(1200); tick++) {
            fixture_wait(&fix, FLIGHT_TICK_S);
            if (reloading) fixture_reload(&fix);
        }
        hashes[reloading] = flight_hash(&fix.flight);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(under_a_fixed_support_it_has_a_pendulums_period),
        cmocka_unit_test(under_a_hovering_craft_it_has_the_two_body_period),
        cmocka_unit_test(a_wide_swing_keeps_its_energy_for_an_hour),
        cmocka_unit_test(a_swing_under_a_craft_with_a_steady_throttle_does_not_grow),
        cmocka_unit_test(the_cable_pulls_and_turns_the_craft_and_momentum_is_kept),
        cmocka_unit_test(a_slack_cable_comes_taut_with_no_rebound_and_no_gain),
        cmocka_unit_test(a_load_that_drifts_into_the_hull_is_stopped_by_it),
        cmocka_unit_test(cut_loose_it_falls_and_is_damaged_by_its_speed),
        cmocka_unit_test(it_slides_to_a_stop_under_friction_and_holds_on_a_slope),
        cmocka_unit_test(a_low_craft_drags_it),
        cmocka_unit_test(it_hits_a_wall_and_rests_on_a_roof),
        cmocka_unit_test(a_load_on_the_ground_is_solid),
        cmocka_unit_test(a_craft_that_is_parked_on_it_has_it_moved_aside),
        cmocka_unit_test(hooking_needs_the_hook_near_and_the_strength),
        cmocka_unit_test(hover_the_brake_and_kill_drift_each_calm_a_swing),
        cmocka_unit_test(it_stops_where_the_cue_said_that_it_would),
        cmocka_unit_test(lifting_in_a_hover_picks_it_up_from_straight_above),
        cmocka_unit_test(sink_sets_it_down_unharmed_and_stops_above_it),
        cmocka_unit_test(a_reload_at_every_tick_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
