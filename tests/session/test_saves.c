#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "os/clock.h"
#include "os/console.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "session/sessions.h"
#include "sim/save/saves.h"
#include "sim/save/scores.h"
#include "sim/save/state.h"
#include "sim/scenario/list.h"
#include "sim/spawn.h"
#include "sim/step.h"
#include "support/terrains.h"
#include "support/test_pack.h"

static uint64_t hash_of(const Session *session) { return state_hash(session_vehicle(session)); }

static char *career_path(const char *name) {
    Error error;
    char *path = saves_path(SAVE_CAREER, name, &error);
    assert_ok(path, &error);
    return path;
}

static void assert_will_not_open(const char *career, const char *part) {
    Error error;
    assert_null(
        session_open(&(SessionOptions){{sessions_terrain()}}, &(GameStart){.career = career}, &error));
    assert_contains(error.message, part);
}

/* Whatever a save left out would show up as a difference at the next step. */
TEST(quitting_after_every_command_changes_nothing) {
    static const char *const steps[] = {"buy 50 medicine; accept 2; gear 4; hold accelerate; wait 3.33",
                                        "rotate left; wait 0.4",
                                        "release all; hover on; forward; wait 2.01",
                                        "jettison 1; wait 0.51",
                                        "autopilot to; wait 20",
                                        "wait 40",
                                        "wait until down; wait 0.2",
                                        "wait 2.5",
                                        "load 100; launch; wait 1",
                                        "hold accelerate; wait 3; release all; pause",
                                        "pause; explode",
                                        "restart; accept 2; wait 1"};
    Session *steady = open_session((GameStart){.career = "steady"});
    for (int i = 0; i < COUNT_OF(steps); i++) {
        Session *fickle = open_session((GameStart){.career = "Fickle"});
        assert_int_equal(hash_of(fickle), hash_of(steady));
        play(steady, steps[i]);
        play(fickle, steps[i]);
        if (hash_of(fickle) != hash_of(steady)) fail_msg("they differ after '%s'", steps[i]);
        close_session(fickle);
    }
    assert_int_equal(session_vehicle(steady)->career->flight_count, 2);
    close_session(steady);

    int count;
    SaveEntry *entries = saves_list(SAVE_CAREER, &count);
    assert_int_equal(count, 2);
    assert_string_equal(entries[1].name, "Fickle");
    assert_contains(entries[0].summary, "Apprentice, 0.0 t");
    free(entries);
}

TEST(a_named_save_goes_on_exactly) {
    Session *session = open_session((GameStart){"mars-gale"});
    play(session, "autopilot to; wait 30; save My Descent; wait until down");
    const uint64_t landed = hash_of(session);
    play(session, "scenario mars-1; resume my descent; wait until down");
    assert_int_equal(hash_of(session), landed);
    assert_refused(session, "resume other", "no flight is saved as 'other'");
    assert_refused(session, "save ../escape", "will not do as a name");
    close_session(session);
}

TEST(a_save_that_lacks_the_autopilots_plan_makes_a_new_one) {
    Session *session = open_session((GameStart){"lesson-1"});
    play(session, "autopilot to; wait 2");
    cJSON *written = cJSON_CreateObject();
    state_save(session_vehicle(session), written);
    char *text = cJSON_PrintUnformatted(written);
    cJSON *document = cJSON_Parse(text);
    cJSON_DeleteItemFromObject(cJSON_GetObjectItem(cJSON_GetObjectItem(document, "state"), "flight"),
                               "autopilot.site");
    Error error;
    World *world = state_load(document, sessions_terrain(), &error);
    assert_ok(world, &error);
    Vehicle *vehicle = world->vehicles[0];
    for (int tick = 0; tick < 6000 && !vehicle_is_down(vehicle); tick++) vehicle_tick(vehicle);
    assert_int_equal(vehicle_pad(vehicle), 0);
    spawn_close_world(world);
    cJSON_Delete(document);
    cJSON_free(text);
    cJSON_Delete(written);
    close_session(session);
}

TEST(a_player_returns_to_a_paused_flight_with_no_key_held) {
    Session *session = open_session((GameStart){.career = "away"});
    play(session, "hold accelerate; wait 3");
    close_session(session);
    session = open_session_with((SessionOptions){.interactive = true}, (GameStart){.career = "away"});
    assert_true(vehicle_state(session_vehicle(session)) == VEHICLE_PAUSED &&
                session_vehicle(session)->flight.pilot.held[BOOSTER_LIFT] == 0);
    close_session(session);
}

static void assert_reported_and_untouched(const char *path, const char *bytes, size_t size,
                                          const char *part) {
    Error error;
    assert_ok(files_replace(path, bytes, size, &error), &error);
    assert_will_not_open("damaged", path);
    assert_will_not_open("damaged", part);
    size_t size_after;
    char *after = files_read(path, DOCUMENT_LIMIT, &size_after, &error);
    assert_true(after && size_after == size && !memcmp(after, bytes, size));
    free(after);
}

TEST(a_newer_save_or_a_damaged_one_with_no_copy_is_reported_and_left_untouched) {
    close_session(open_session((GameStart){.career = "damaged"}));
    char *path = career_path("damaged"), *copy = memory_format("%s.1", path);
    assert_int_equal(remove(copy), 0);
    free(copy);
    Error error;
    size_t size;
    char *bytes = files_read(path, DOCUMENT_LIMIT, &size, &error);
    for (size_t i = 0; i < size; i += 53) {
        assert_reported_and_untouched(path, bytes, i, "damaged, or not");
        bytes[i] ^= 0x55;
        assert_reported_and_untouched(path, bytes, size, "damaged, or not");
        bytes[i] ^= 0x55;
    }
    free(bytes);
    assert_ok(document_write(path, document_new((DocumentFormat){"save", 3}), &error), &error);
    bytes = files_read(path, DOCUMENT_LIMIT, &size, &error);
    assert_reported_and_untouched(path, bytes, size, "made by a newer Moonhaul");
    free(bytes);
    free(path);

    path = saves_path(SAVE_FLIGHT, "future", &error);
    assert_ok(document_write(path, document_new((DocumentFormat){"save", 3}), &error), &error);
    Session *session = open_session((GameStart){"mars-1"});
    assert_refused(session, "save future", "made by a newer Moonhaul");
    close_session(session);
    free(path);
}

static void truncate_file(const char *path, const char *suffix, int size) {
    SCOPED char *name = memory_format("%s%s", path, suffix);
    File *file = file_update(name, &(Error){0});
    assert_true(file && file_resize(file, size));
    file_close(file);
}

TEST(a_damaged_career_opens_from_its_latest_good_copy) {
    SCOPED char *path = career_path("copies");
    uint64_t hashes[3];
    for (int i = 0; i < 3; i++) {
        Session *session = open_session((GameStart){.career = "Copies"});
        play(session, "wait 1");
        hashes[i] = hash_of(session);
        close_session(session);
    }
    truncate_file(path, "", 100);
    truncate_file(path, ".1", 0);
    int count;
    SCOPED SaveEntry *entries = saves_list(SAVE_CAREER, &count);
    assert_true(!strcmp(entries[0].name, "Copies") && !entries[0].broken);

    for (int again = 0; again < 2; again++) {
        Session *session = open_session((GameStart){.career = "copies"});
        assert_int_equal(hash_of(session), hashes[1]);
        assert_contains(last_message(session, MESSAGE_ERROR),
                        again ? "kept as " : "latest good copy is open");
        close_session(session);
        SCOPED char *kept = memory_format(again ? "%s.damaged-2" : "%s.damaged", path);
        size_t size;
        free(files_read(kept, DOCUMENT_LIMIT, &size, &(Error){0}));
        assert_int_equal(size, again ? 7 : 100);
        truncate_file(path, "", 7);
    }
}

static void fly_a_delivery(Session *session) {
    play(session, "load 50; accept 2; autopilot to; wait until down; wait 3");
}

/* The copy is read while the session is still open, as it would be after a kill. */
TEST(a_players_saves_in_the_background_are_the_same) {
    Session *script = open_session((GameStart){.career = "script"});
    Session *player =
        open_session_with((SessionOptions){.interactive = true}, (GameStart){.career = "player"});
    fly_a_delivery(script);
    fly_a_delivery(player);
    play(player, "save");
    const uint64_t saved = hash_of(player);
    play(player, "wait 1");
    session_finish_saving(player);
    assert_string_equal(last_message(player, MESSAGE_NOTICE), "Saved.");
    Error error;
    SCOPED char *path = career_path("player");
    World *world = saves_read(path, sessions_terrain(), &error);
    assert_ok(world, &error);
    assert_true(state_hash(world->vehicles[0]) == saved && saved == hash_of(script));
    spawn_close_world(world);
    close_session(player);
    close_session(script);
}

TEST(a_long_wait_does_not_hold_a_players_frame) {
    Session *session = open_session_with((SessionOptions){.interactive = true}, (GameStart){0});
    const Flight *flight = &session_vehicle(session)->flight;
    play(session, "wait 400");
    assert_true(session_is_waiting(session) && flight_time_s(flight) == 300);
    while (session_is_waiting(session)) session_advance(session, 0);
    assert_near(flight_time_s(flight), 400, 0);
    play(session, "wait 1e7; status");
    assert_true(session_is_waiting(session));
    play(session, "gear 2");
    assert_true(!session_is_waiting(session) && flight_time_s(flight) == 700);
    close_session(session);
}

static int best_of(const char *name) {
    int count, best = -1;
    SCOPED ScenarioEntry *entries = scenario_list(&count);
    for (int i = 0; i < count; i++)
        if (!strcmp(paths_name(entries[i].name), name)) best = entries[i].best_score;
    return best;
}

/* This program again, in the same home, to do what main() says. */
static Process *start_self(const char *task, const char *name, const char *number) {
    Error error;
    SCOPED char *self = host_own_path();
    Process *process = process_start((const char *[]){self, task, name, number, NULL}, &error);
    assert_ok(process, &error);
    return process;
}

static int enter_score(const char *scenario, const char *score) {
    Error error;
    static ScenarioSource source;
    return !scenario_source_read(&source, scenario, &error) ||
           !scores_enter(&source, "", (int)strtol(score, NULL, 10), 0, &error);
}

_Noreturn static void save_for_ever(const char *career) {
    Session *session = open_session((GameStart){.career = career});
    fputs("saving\n", stderr);
    for (;;) session_type(session, "save");
}

TEST(scores_are_kept_apart_and_from_many_programs_at_once) {
    enum { PROGRAMS = 6 };
    SCOPED char *own = paths_user_data("scenarios/easy.ini"), *scores = paths_user_data("best.scores");
    static const char text[] = "[scenario]\ntitle = Classic\n[start]\nagl = 1\n[goal]\nland = anywhere\n";
    Error error;
    size_t size;
    SCOPED char *released = files_read(RELEASED_FILES "/best.scores", DOCUMENT_LIMIT, &size, &error);
    assert_ok(released && files_make_parents(own, &error) && files_replace(own, text, strlen(text), &error) &&
                  files_replace(scores, released, size, &error),
              &error);
    Process *programs[PROGRAMS];
    for (int i = 0; i < PROGRAMS; i++) {
        SCOPED char *name = memory_format("mars-%d", i), *score = memory_format("%d", 900 + i);
        programs[i] = start_self("score", i ? name : own, score);
    }
    for (int i = 0; i < PROGRAMS; i++) assert_int_equal(host_await(programs[i]).state, PROCESS_SUCCEEDED);
    assert_true(best_of("easy.ini") == 900 && best_of("mars-1") == 901 && best_of("mars-5") == 905 &&
                best_of("mars-3") == 903);
    assert_int_equal(best_of("classic"), 0);
    assert_int_equal(best_of("lesson-1"), 742);
    remove(own);
}

TEST(a_second_copy_cannot_open_the_same_career) {
    Session *first = open_session((GameStart){.career = "Shared"});
    assert_will_not_open("shared", "open in another copy");
    close_session(first);
    close_session(open_session((GameStart){.career = "shared"}));
}

TEST(a_full_disk_is_reported_and_keeps_the_last_good_save) {
    Session *session = open_session((GameStart){.career = "full"});
    play(session, "load 100");
    const uint64_t saved = hash_of(session);
    host_limit_file_size(500);
    session_type(session, "load 100");
    const bool told = strstr(last_message(session, MESSAGE_ERROR), "the career was not saved");
    Error error;
    const bool closed = session_close(session, &error);
    host_lift_limits();
    assert_true(told && !closed);
    session = open_session((GameStart){.career = "full"});
    assert_int_equal(hash_of(session), saved);
    close_session(session);
}

TEST(a_kill_at_any_moment_leaves_a_whole_save) {
    close_session(open_session((GameStart){.career = "killed"}));
    SCOPED char *path = career_path("killed");
    for (int trial = 0; trial < FEWER_IF_SANITIZED(8); trial++) {
        Process *saver = start_self("save", "killed", NULL);
        while (process_poll(saver)->state == PROCESS_RUNNING && !*process_poll(saver)->line)
            clock_sleep_s(0.001);
        assert_string_equal(process_poll(saver)->line, "saving");
        clock_sleep_s(0.002 + 0.0007 * trial);
        process_destroy(saver);
        Error error;
        assert_ok(files_exist(path) && saves_check_replaceable(path, &error), &error);
    }
}

static double plateau(Vec3 direction, const void *context) {
    (void)direction, (void)context;
    return 2500;
}

TEST(a_career_survives_a_change_of_terrain) {
    char *pack = memory_format("%s/plateau.pack", getenv("XDG_DATA_HOME"));
    test_pack_write(
        pack, &(TestPack){plateau, .resolution_m = 500, .centre = at_lat_lon(-25.5, -2), .radius_m = 30000});
    const SessionOptions raised = {{&(TerrainOptions){.packs = {{pack}, 1}, .detail = true}}};
    const GameStart start = {.career = "mover"};
    close_session(open_session(start));

    Session *session = open_session_with(raised, start);
    const Vehicle *vehicle = session_vehicle(session);
    assert_near(physics_altitude_m(&vehicle->physics, vehicle->flight.position), 2500, 50);
    play(session, "wait 5");
    assert_true(vehicle_pad(vehicle) == 0 && vehicle->flight.parked);
    play(session, "accept 1; autopilot to; wait 25");
    const double agl_m = flight_agl_m(&vehicle->physics, &vehicle->flight);
    close_session(session);

    for (int again = 0; again < 2; again++) {
        session = again ? open_session_with(raised, start) : open_session(start);
        vehicle = session_vehicle(session);
        assert_near(flight_agl_m(&vehicle->physics, &vehicle->flight), agl_m, 0.01);
        if (again) play(session, "wait until down");
        assert_near(vehicle->career->hauled_kg, 250 * again, 0);
        close_session(session);
    }
    free(pack);
}

int main(int argc, char **argv) {
    console_set_up();
    if (argc == 3) save_for_ever(argv[2]);
    if (argc == 4) return enter_score(argv[2], argv[3]);
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quitting_after_every_command_changes_nothing),
        cmocka_unit_test(a_named_save_goes_on_exactly),
        cmocka_unit_test(a_save_that_lacks_the_autopilots_plan_makes_a_new_one),
        cmocka_unit_test(a_player_returns_to_a_paused_flight_with_no_key_held),
        cmocka_unit_test(a_newer_save_or_a_damaged_one_with_no_copy_is_reported_and_left_untouched),
        cmocka_unit_test(a_damaged_career_opens_from_its_latest_good_copy),
        cmocka_unit_test(a_players_saves_in_the_background_are_the_same),
        cmocka_unit_test(a_long_wait_does_not_hold_a_players_frame),
        cmocka_unit_test(scores_are_kept_apart_and_from_many_programs_at_once),
        cmocka_unit_test(a_second_copy_cannot_open_the_same_career),
        cmocka_unit_test(a_full_disk_is_reported_and_keeps_the_last_good_save),
        cmocka_unit_test(a_kill_at_any_moment_leaves_a_whole_save),
        cmocka_unit_test(a_career_survives_a_change_of_terrain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
