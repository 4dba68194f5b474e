/* The same commands give the same flight, bit for bit, on every compiler and processor, and across a save. */
#include <string.h>

#include "flight/archive.h"
#include "flight/fixture.h"
#include "math/random.h"

/* When a change to the simulation alters this, raise FLIGHT_VERSION with it. */
static const uint64_t GOLDEN_HASH = 0x081c62db6892737a;

static void press_something(Flight *flight, Random *random) {
    const Booster booster = (Booster)(random_next(random) % BOOSTER_COUNT);
    Modes *modes = &flight->pilot.modes;
    switch (random_next(random) % 8) {
    case 0: flight_pulse(flight, booster); break;
    case 1: flight_release_all(flight); break;
    case 2: modes->manual = random_next(random) % 4 == 0; break;
    case 3: modes->hover = !modes->hover; break;
    case 4: modes->kill_drift = true; break;
    case 5: modes->gear = 3 + (int)(random_next(random) % 3); break;
    default: flight_hold(flight, booster, random_unit(random));
    }
}

static uint64_t fly(Fixture *fix, int seconds, bool reloading) {
    for (int tick = 0; tick < seconds * FLIGHT_TICKS_PER_S; tick++) {
        fix->events |= flight_step(&fix->physics, &fix->flight);
        if (reloading) fixture_reload(fix);
    }
    return flight_hash(&fix->flight);
}

/* Keys at random, a landing on a slope by the autopilot, a hop, and a parachute descent through gusts. */
static uint64_t grand_tour(bool reloading) {
    Fixture fix;
    Error error;
    Random random = {7};
    fixture_open(&fix, "moon", "hauler");
    fix.physics.rules.rotation = true;
    fix.relief.rise = 0.08;
    fixture_drop(&fix, 900, (Vec3){3, -8, 0});
    uint64_t hash = 0;
    for (int i = 0; i < 25; i++) {
        press_something(&fix.flight, &random);
        press_something(&fix.flight, &random);
        hash = random_mix(hash + fly(&fix, 1, reloading));
    }
    flight_release_all(&fix.flight);
    assert_ok(autopilot_land(&fix.physics, &fix.flight, &error), &error);
    hash = random_mix(hash + fly(&fix, 80, reloading));
    assert_true(fix.flight.parked);
    assert_ok(autopilot_to(&fix.physics, &fix.flight, geo_direction((LatLon){0.1, 0.05}), &error), &error);
    hash = random_mix(hash + fly(&fix, 110, reloading));
    assert_true(fix.flight.parked);

    fixture_open(&fix, "mars", "mars-lander");
    fix.physics.rules.rotation = true;
    fix.physics.rules.wind_m_s = fix.physics.rules.gust_m_s = 10;
    fixture_drop(&fix, 2500, (Vec3){40, 0, -120});
    assert_ok(autopilot_land(&fix.physics, &fix.flight, &error), &error);
    hash = random_mix(hash + fly(&fix, 80, reloading));
    assert_landed(&fix);
    return hash;
}

TEST(the_golden_flight_has_its_hash) { assert_int_equal(grand_tour(false), GOLDEN_HASH); }

TEST(a_save_and_reload_at_every_tick_changes_nothing) {
    assert_int_equal(grand_tour(true), grand_tour(false));
}

/* Only gcc can tell padding from members. */
TEST(the_hash_covers_every_byte_but_padding) {
#if __has_builtin(__builtin_clear_padding)
    Flight flight, members;
    memset(&flight, 0, sizeof flight);
    memset(&members, 1, sizeof members);
    __builtin_clear_padding(&members);
    flight.sling.state = SLING_HOOKED; /* these two are hashed only while they are in use */
    flight.failure.kind = FAILURE_THRUSTER;
    const uint64_t blank = flight_hash(&flight);
    for (size_t i = 0; i < sizeof flight; i++) {
        ((unsigned char *)&flight)[i] ^= 1;
        if (((unsigned char *)&members)[i] && flight_hash(&flight) == blank)
            fail_msg("byte %zu is not hashed", i);
        ((unsigned char *)&flight)[i] ^= 1;
    }
#else
    skip();
#endif
}

TEST(a_damaged_save_cannot_make_an_impossible_state) {
    static const char *const cases[][2] = {
        {"pilot.modes.gear", "6"}, {"pilot.modes.gear", "2.5"}, {"status", "1"},
        {"status", "\"gliding\""}, {"fuel_kg", "-1"},           {"fuel_kg", "1e999"},
        {"position", "[0,0,0]"},   {"attitude", "[1,1,0,0]"},   {"gravity_m_s2", "1e-300"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Flight flight = {.position = {2e6}, .attitude = {1}, .gravity_m_s2 = 1.6, .pilot.modes.gear = 1};
        cJSON *document = fixture_saved(flight);
        cJSON_ReplaceItemInObject(document, cases[i][0], cJSON_Parse(cases[i][1]));
        const char *fault = fixture_load(document, &flight).fault;
        assert_string_equal(fault ? fault : "none", cases[i][0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_golden_flight_has_its_hash),
        cmocka_unit_test(a_save_and_reload_at_every_tick_changes_nothing),
        cmocka_unit_test(the_hash_covers_every_byte_but_padding),
        cmocka_unit_test(a_damaged_save_cannot_make_an_impossible_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
