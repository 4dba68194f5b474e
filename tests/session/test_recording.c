#include <stdio.h>
#include <stdlib.h>

#include "math/random.h"
#include "os/memory.h"
#include "os/paths.h"
#include "session/replay.h"
#include "session/sessions.h"
#include "sim/save/state.h"
#include "support/terrains.h"

static Recording *read_back(const char *path) {
    Error error;
    Recording *recording = recording_read(path, &error);
    assert_ok(recording, &error);
    return recording;
}

static void assert_repeats(const char *path) {
    Recording *recording = read_back(path);
    Error error;
    assert_ok(replay_check(recording, sessions_terrain(), &error), &error);
    recording_free(recording);
}

static void note_hash_at_the_end(void *hash, const Vehicle *vehicle) {
    if (vehicle->flight.tick == 9000) *(uint64_t *)hash = state_hash(vehicle);
}

TEST(frame_rate_and_warp_do_not_change_a_flight) {
    static const struct {
        double frame_s;
        const char *warp;
    } paces[] = {{0, "wait 90"},
                 {1 / 60.0, "warp 1"},
                 {1 / 7.0, "warp 0.125"},
                 {1 / 144.0, "warp 1000"},
                 {0.2, "warp 30"}};
    uint64_t hashes[COUNT_OF(paces)] = {0};
    for (int i = 0; i < COUNT_OF(paces); i++) {
        Session *session =
            open_session_with((SessionOptions){.hooks = {&hashes[i], .ticked = note_hash_at_the_end}},
                              (GameStart){.scenario = "hop"});
        play(session, "autopilot to");
        play(session, paces[i].warp);
        while (session_vehicle(session)->flight.tick < 9000) session_advance(session, paces[i].frame_s);
        assert_int_equal(hashes[i], hashes[0]);
        close_session(session);
    }
}

TEST(time_keeps_pace_and_slows_near_the_ground) {
    Session *session = open_session((GameStart){0});
    const Vehicle *vehicle = session_vehicle(session);
    play(session, "place alt=100000 east=1630; warp slower");
    for (int frame = 0; frame < 99; frame++) session_advance(session, 1 / 60.0);
    assert_near(session_pose(session).time_s, 0.5 * 99 / 60 - FLIGHT_TICK_S, 1e-9);
    play(session, "warp 300; warp faster; warp faster");
    session_advance(session, 0.001);
    assert_near(session_warp(session).actual, 1000, 0);
    play(session, "place agl=20000");
    double slowest = INFINITY;
    while (vehicle_state(vehicle) == VEHICLE_RUNNING) {
        slowest = fmin(slowest, session_warp(session).actual);
        session_advance(session, 1 / 60.0);
    }
    assert_near(slowest, 1, 0.5);
    assert_near(session_warp(session).wanted, 1, 0);
    close_session(session);
}

TEST(a_check_names_what_differs) {
    char *path = paths_user_data("hop.recording");
    Session *session = open_session_with((SessionOptions){.record = path}, (GameStart){.scenario = "hop"});
    play(session, "hold accelerate; wait 4; release all; hover on; wait 12; forward; wait 10");
    close_session(session);
    assert_repeats(path);

    Recording *recording = read_back(path);
    Error error;
    assert_false(replay_check(recording, &(TerrainOptions){.detail = false}, &error));
    assert_contains(error.message, "other terrain: give --detail on");
    recording->commands[3].tick++;
    assert_false(replay_check(recording, sessions_terrain(), &error));
    assert_contains(error.message, "diverges before 20.00 s");
    cJSON_SetNumberValue(
        cJSON_GetObjectItem(cJSON_GetObjectItem(recording->document, "fingerprint"), "simulation"), 0);
    assert_false(replay_check(recording, sessions_terrain(), &error));
    assert_contains(error.message, "version 0 of the simulation");
    recording_free(recording);
    free(path);
}

TEST(the_last_flight_is_kept_and_shows_the_poses_that_were_flown) {
    Session *session = open_session((GameStart){.scenario = "lesson-3"});
    play(session, "wait 3; restart; rotate left; wait 5.03");
    const Pose flown = vehicle_pose(session_vehicle(session), 1);
    play(session, "wait until down");
    const double length_s = flight_time_s(&session_vehicle(session)->flight);
    play(session, "restart");
    close_session(session);

    char *path = recording_last_path();
    assert_repeats(path);
    session = open_session((GameStart){.replay = path});
    const Vehicle *vehicle = session_vehicle(session);
    assert_near(replay_length_s(session_replay(session)), length_s, 1e-9);
    replay_seek(session_replay(session), 5.03);
    assert_near(vec3_distance(session_pose(session).position, flown.position), 0, 0.01);
    assert_near(geo_arc_rad(quat_forward(session_pose(session).attitude), quat_forward(flown.attitude)), 0,
                1e-3);
    play(session, "explode; warp 100");
    assert_int_equal(vehicle_state(vehicle), VEHICLE_RUNNING);
    session_advance(session, 0.25);
    assert_true(vehicle_state(vehicle) == VEHICLE_CRASHED && vehicle->cues[CUE_CRASHED] == 1);
    close_session(session);
    free(path);
}

static void give_random_command(Session *session, Random *random) {
    static const char *const pads[] = {"", "Purbach", "Purbach Garden", "Purbach Quarry"}, *const goods[] = {
                                                                                               "medicine",
                                                                                               "50 machine",
                                                                                               "water"};
    const ActionId id =
        (ActionId)(ACTION_ACCELERATE + random_next(random) % (ACTION_WAIT - ACTION_ACCELERATE));
    const Action *action = &ACTIONS[id];
    char argument[128] = "", line[COMMAND_LINE_SIZE];
    const double unit = random_unit(random), other = random_unit(random);
    switch (action->takes) {
    case TAKES_NUMBER:
    case TAKES_INTEGER:
        snprintf(argument, sizeof argument, "%.0f",
                 ceil(action->min + unit * unit * fmin(action->max - action->min, 600)));
        break;
    case TAKES_BOOSTER:
        snprintf(argument, sizeof argument, "%s",
                 ACTIONS[booster_action((Booster)(unit * unit * BOOSTER_COUNT))].name);
        break;
    case TAKES_ANGLES: snprintf(argument, sizeof argument, "%.0f %.0f", 360 * unit, 180 * other - 90); break;
    case TAKES_PLACEMENT:
        snprintf(argument, sizeof argument, "lat=%.0f lon=%.0f agl=%.0f north=%.0f roll=%.0f",
                 180 * unit - 90, 360 * other, 200 * other, 30 * unit, 90 * unit);
        break;
    case TAKES_GOODS: snprintf(argument, sizeof argument, "%s", goods[(int)(unit * COUNT_OF(goods))]); break;
    case TAKES_PAD: snprintf(argument, sizeof argument, "%s", pads[(int)(unit * COUNT_OF(pads))]); break;
    case TAKES_UPGRADE: snprintf(argument, sizeof argument, "sprung"); break;
    default: break;
    }
    snprintf(line, sizeof line, "%s %s", action->name, argument);
    const uint64_t before = state_hash(session_vehicle(session));
    if (!session_type(session, line) && state_hash(session_vehicle(session)) != before)
        fail_msg("'%s' failed, and changed the game", line);
}

static void count_tick(void *ticks, const Vehicle *vehicle) {
    (void)vehicle;
    ++*(long *)ticks;
}

/* With MOONHAUL_SOAK set, each start is played for an hour of game time. */
TEST(random_commands_at_random_warps_repeat_exactly) {
    const long length_s = getenv("MOONHAUL_SOAK") ? 3600 : FEWER_IF_SANITIZED(120);
    const GameStart starts[] = {{.career = "random"}, {.scenario = "free"}, {.scenario = "mars-gale"}};
    char *path = paths_user_data("random.recording"), *last = recording_last_path();
    for (int i = 0; i < COUNT_OF(starts); i++) {
        Random random = {(uint64_t)(length_s + i)};
        long ticks = 0;
        Session *session = open_session_with(
            (SessionOptions){.record = path, .hooks = {&ticks, .ticked = count_tick}}, starts[i]);
        const Vehicle *vehicle = session_vehicle(session);
        for (long n = 0; ticks < length_s * FLIGHT_TICKS_PER_S; n++) {
            give_random_command(session, &random);
            if (vehicle_state(vehicle) == VEHICLE_CRASHED && n % 2) play(session, "restart");
            if (n % 4 == 0) play(session, "pause off");
            play(session, random_unit(&random) < 0.6 ? "warp faster" : "warp 2");
            session_advance(session,
                            0.25 * random_unit(&random) / fmax(1, session_warp(session).wanted / 10));
            assert_true(isfinite(vec3_length(vehicle->flight.position)) && vehicle->flight.fuel_kg >= 0);
            assert_true(!vehicle->career ||
                        (vehicle->career->credits >= 0 &&
                         career_cargo_kg(vehicle->career) <= career_rank(vehicle->career)->capacity_kg));
        }
        close_session(session);
        assert_repeats(path);
        assert_repeats(last);
    }
    free(path);
    free(last);
}

/* Ten, with MOONHAUL_SOAK set. */
TEST(laps_of_the_moon_make_a_recording_of_bounded_size) {
    const int laps = getenv("MOONHAUL_SOAK") ? 10 : 1;
    Session *session = open_session((GameStart){0});
    const Vehicle *vehicle = session_vehicle(session);
    play(session, "place alt=100000 east=1628.61; warp 1000");
    while (flight_time_s(&vehicle->flight) < laps * 7068.0) session_advance(session, 1 / 60.0);
    assert_near(physics_altitude_m(&vehicle->physics, vehicle->flight.position), 100000, 50);
    close_session(session);
    char *path = recording_last_path();
    Recording *recording = read_back(path);
    assert_between(recording->frame_count, 1000, 1 << 15);
    recording_free(recording);
    free(path);
}

int main(void) {
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frame_rate_and_warp_do_not_change_a_flight),
        cmocka_unit_test(time_keeps_pace_and_slows_near_the_ground),
        cmocka_unit_test(a_check_names_what_differs),
        cmocka_unit_test(the_last_flight_is_kept_and_shows_the_poses_that_were_flown),
        cmocka_unit_test(random_commands_at_random_warps_repeat_exactly),
        cmocka_unit_test(laps_of_the_moon_make_a_recording_of_bounded_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
