/* The Crane as a player has it: the commands, the lesson, saves and recordings. */
#include <stdlib.h>

#include "flight/sling.h"
#include "os/memory.h"
#include "os/paths.h"
#include "session/language/status.h"
#include "session/pilots.h"
#include "session/recording_file.h"
#include "session/replay.h"
#include "session/sessions.h"
#include "sim/save/state.h"
#include "sim/spawn.h"

#define FETCH "autopilot to; wait until down; hook"
#define SWING FETCH "; hold accelerate; wait 9; release all; throttle 25; hold forward; wait 5; release all"

TEST(the_autopilot_fetches_the_load_and_delivers_it) {
    Session *session = open_session((GameStart){"lesson-6"});
    const Vehicle *vehicle = session_vehicle(session);
    assert_refused(session, "hook", "the cable is 20 m long");
    assert_refused(session, "cut", "no load is hooked");
    play(session, FETCH);
    assert_refused(session, "hook", "hooked already");
    assert_false(vehicle->result.over);
    play(session, "autopilot to; wait 30");
    assert_refused(session, "release load", "set the load down first");
    play(session, "wait until down; release load");
    assert_true(vehicle->result.success);
    assert_between(vehicle->result.offset_m, 0, 1);
    cJSON *status = status_json(vehicle);
    const cJSON *load = cJSON_GetObjectItem(status, "load");
    assert_true(cJSON_IsTrue(cJSON_GetObjectItem(load, "resting")) &&
                cJSON_IsFalse(cJSON_GetObjectItem(load, "hooked")));
    cJSON_Delete(status);
    close_session(session);
}

TEST(one_key_hooks_and_releases_and_cuts_only_when_pressed_twice) {
    Session *session = open_session((GameStart){"lesson-6"});
    const Vehicle *vehicle = session_vehicle(session);
    const Sling *sling = &vehicle->flight.sling;
    play(session, FETCH "; winch or collect");
    assert_int_equal(sling->state, SLING_LOOSE);
    play(session, "winch or manual; autopilot to; wait 30; winch; wait 1.5; winch");
    assert_true(sling->state == SLING_HOOKED && !vehicle->flight.pilot.modes.manual);
    play(session, "wait 0.3; winch; wait 30; autopilot land; wait until down");
    assert_true(sling->state == SLING_LOOSE && sling->damage == 1);
    assert_true(vehicle->result.over && !vehicle->result.success);
    assert_contains(vehicle->result.headline, "destroyed");
    close_session(session);
}

TEST(a_slow_pupil_passes_the_lesson) {
    const int count = *(const int *)*state;
    Session *session = open_session((GameStart){"lesson-6"});
    const Vehicle *vehicle = session_vehicle(session);
    int passed = 0;
    for (int seed = 0; seed < count; seed++) {
        play(session, "restart");
        pilot_land(session, PILOT_PUPIL, seed);
        passed += vehicle->result.success && vehicle->flight.sling.damage == 0;
    }
    print_message("%d of %d delivered the load unharmed\n", passed, count);
    assert_between(passed, 0.9 * count, count);
    close_session(session);
}

TEST(and_sets_a_load_within_a_metre_of_a_mark) {
    const int count = *(const int *)*state;
    Session *session = open_scenario_text(
        "[scenario]\ncoach = yes\n[world]\nbody = moon\nground = smooth\n[craft]\nname = crane\n"
        "[pad Mark]\nat = 0.001, 0.002\ndiameter_m = 2\n[start]\nlat = 0\nfuel = 5000\n"
        "[load]\nmass_kg = 4000\n[goal]\npad = Mark\n");
    const Vehicle *vehicle = session_vehicle(session);
    int passed = 0;
    double seconds = 0;
    for (int seed = 0; seed < count; seed++) {
        play(session, "restart");
        pilot_land(session, PILOT_PUPIL, seed);
        passed += vehicle->result.success && vehicle->flight.sling.damage == 0;
        seconds += flight_time_s(&vehicle->flight) / count;
    }
    print_message("%d of %d, in %.0f s on average\n", passed, count, seconds);
    assert_between(passed, 0.9 * count, count);
    close_session(session);
}

TEST(a_save_in_mid_swing_and_any_warp_give_the_same_flight) {
    Session *session = open_session((GameStart){"lesson-6"});
    play(session, SWING "; save swing; wait 10");
    assert_between(
        degrees(sling_swing_rad(&session_vehicle(session)->physics, &session_vehicle(session)->flight)), 2,
        90);
    const uint64_t hash = state_hash(session_vehicle(session));
    const int64_t tick = session_vehicle(session)->flight.tick;
    play(session, "resume swing; pause off; warp 30");
    while (session_vehicle(session)->flight.tick < tick - 100) session_advance(session, 0.013);
    while (session_vehicle(session)->flight.tick < tick) play(session, "wait 0.01");
    assert_int_equal(state_hash(session_vehicle(session)), hash);
    close_session(session);
}

TEST(a_recording_repeats_and_shows_the_load) {
    SCOPED char *path = paths_user_data("crane.recording");
    Session *session = open_session_with((SessionOptions){.record = path}, (GameStart){"lesson-6"});
    play(session, SWING "; fail radar; wait 3.05");
    const Flight flown = session_vehicle(session)->flight;
    play(session, "cut; wait 2");
    close_session(session);

    Error error;
    Replay replay = {recording_read(path, &error)};
    assert_ok(replay.recording, &error);
    assert_ok(replay_check(replay.recording, sessions_terrain(), &error), &error);
    World *world = replay_open(&replay, sessions_terrain(), &error);
    assert_ok(world, &error);
    replay_seek(&replay, flight_time_s(&flown));
    const Flight *shown = &replay.vehicle->flight;
    assert_true(shown->sling.state == SLING_HOOKED && shown->failure.kind == FAILURE_RADAR);
    assert_between(vec3_distance(shown->sling.position, flown.sling.position), 0, 0.02);
    replay_seek(&replay, 1e9);
    assert_int_equal(shown->sling.state, SLING_LOOSE);
    spawn_close_world(world);
    recording_free(replay.recording);
}

TEST(a_scenario_refuses_a_load_that_its_craft_cannot_carry) {
    char text[] = "[start]\nlat = 0\n[load]\nmass_kg = 500\n";
    ScenarioSource source = {"own.ini", text};
    Scenario scenario;
    Error error;
    assert_false(scenario_parse(&scenario, &source, &error));
    assert_contains(error.message, "own.ini:4: mass_kg: the Hauler can carry 0 kg on a cable");
}

int main(int argc, char **argv) {
    int count = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 1;
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_autopilot_fetches_the_load_and_delivers_it),
        cmocka_unit_test(one_key_hooks_and_releases_and_cuts_only_when_pressed_twice),
        cmocka_unit_test_prestate(a_slow_pupil_passes_the_lesson, &count),
        cmocka_unit_test_prestate(and_sets_a_load_within_a_metre_of_a_mark, &count),
        cmocka_unit_test(a_save_in_mid_swing_and_any_warp_give_the_same_flight),
        cmocka_unit_test(a_recording_repeats_and_shows_the_load),
        cmocka_unit_test(a_scenario_refuses_a_load_that_its_craft_cannot_carry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
