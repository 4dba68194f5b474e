#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "math/random.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "session/language/completion.h"
#include "session/language/parse.h"
#include "session/sessions.h"

static Command parsed(const char *line) {
    Command command;
    Error error;
    assert_ok(command_parse(line, &command, &error), &error);
    return command;
}

TEST(slashes_case_spaces_and_comments_make_no_difference) {
    static const char *const lines[] = {"rotate left", "/Rotate   LEFT\r\n",
                                        "\xef\xbb\xbf\t / rotate\tleft # twice"};
    for (int i = 0; i < COUNT_OF(lines); i++) assert_int_equal(parsed(lines[i]).action, ACTION_ROTATE_LEFT);
    assert_true(parsed(" # nothing\r").action == ACTION_NONE && parsed("/").action == ACTION_NONE);
    assert_string_equal(parsed("autopilot  TO  \"Purbach   Garden\" ").name, "Purbach Garden");
    const Start start = parsed("PLACE Lat = -12.5  lon=350 agl= 1e2 up =-3").start;
    assert_true(start.place.lat_deg == -12.5 && start.place.lon_deg == 350 && start.agl_m == 100 &&
                start.up_m_s == -3);
    assert_true(start.north_m_s == 0 && start.heading_deg == 0 && isnan(start.alt_m));
    assert_near(parsed("buy 20 kg power cells").number, 20, 0);
    assert_string_equal(parsed("sell power cells").name, "power cells");
}

TEST(every_action_has_help_and_parses_as_itself) {
    static const char *const examples[] = {[TAKES_NOTHING] = "",
                                           [TAKES_NUMBER] = "1",
                                           [TAKES_INTEGER] = "1",
                                           [TAKES_SWITCH] = "on",
                                           [TAKES_BOOSTER] = "slide left",
                                           [TAKES_ANGLES] = "90 -10",
                                           [TAKES_PLACEMENT] = "agl=5",
                                           [TAKES_GOODS] = "5 water",
                                           [TAKES_PAD] = "Thebit",
                                           [TAKES_UPGRADE] = "cradle",
                                           [TAKES_NAME] = "x"};
    for (ActionId id = ACTION_ACCELERATE; id < ACTION_COUNT; id++) {
        char line[128];
        snprintf(line, sizeof line, "%s %s", ACTIONS[id].name, examples[ACTIONS[id].takes]);
        const Command command = parsed(line), again = parsed(command_format(&command).text);
        assert_true(command.action == id && command_equal(&command, &again));
        assert_true(ACTIONS[id].help && ACTIONS[id - 1].group <= ACTIONS[id].group);
        assert_int_equal(ACTIONS[id].usage == NULL, ACTIONS[id].takes == TAKES_NOTHING);
    }
}

TEST(a_command_keeps_every_bit_as_text) {
    Random random = {5};
    for (int i = 0; i < 1000; i++) {
        const Command hold = command_hold((Booster)(i % BOOSTER_COUNT), random_unit(&random)),
                      again = parsed(command_format(&hold).text);
        assert_true(again.number == hold.number && again.booster == hold.booster);
    }
    const Command odd = command_named(ACTION_TARGET, "'Ann's'");
    assert_string_equal(parsed(command_format(&odd).text).name, "'Ann's'");
}

TEST(a_bad_line_says_what_is_wrong) {
    char too_long[2 * COMMAND_LINE_SIZE] = "";
    memset(too_long, 'x', sizeof too_long - 1);
    const char *const cases[][2] = {
        {"acelerate", "unknown command 'acelerate'; the nearest is 'accelerate'"},
        {"rotate lfet", "the nearest is 'rotate left'"},
        {"rotate", "the nearest is 'rotate "},
        {"autopliot to Thebit", "the nearest is 'autopilot to'"},
        {"wait until dwn 5", "the nearest is 'wait until down'"},
        {"stauts", "the nearest is 'status'"},
        {"hold forwards", "the nearest is 'forward'"},
        {"hold", "hold needs BOOSTER"},
        {"buy", "buy needs [KG] GOOD"},
        {"wait", "wait needs SECONDS"},
        {"wait -1", "wait takes a number from 0 to"},
        {"wait nan", "not 'nan'"},
        {"wait 1,5", "not '1,5'"},
        {"gear 2.5", "a whole number"},
        {"explode now", "explode takes nothing after it"},
        {"hover maybe", "on or off"},
        {"place lat=91", "lat takes a number from -90 to 90"},
        {"place hedding=3", "the nearest is 'heading'"},
        {"place lat=1 lat=2", "lat is given twice"},
        {"place lat 1", "lat needs a value"},
        {"%s%n", "unknown command '%s%n'"},
        {too_long, "at most 511 characters"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Command command;
        Error error;
        assert_false(command_parse(cases[i][0], &command, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(completion_knows_actions_and_their_arguments) {
    Session *session = open_session((GameStart){0});
    static const char *const cases[][2] = {{"/acc", "accelerate"},
                                           {"rot", "rotate "},
                                           {"autopilot to thebit h", "autopilot to Thebit Hives"},
                                           {"hold sl", "hold slide "},
                                           {"scenario apollo-15-", "scenario apollo-15-final"},
                                           {"zzz", "zzz"}};
    Completions completions;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        command_complete(session_vehicle(session), cases[i][0], &completions);
        assert_string_equal(completions.common, cases[i][1]);
    }
    assert_int_equal(completions.count, 0);
    close_session(session);
}

TEST(rebinding_is_saved_and_a_faulty_line_is_named) {
    Bindings bindings, loaded;
    Error error;
    assert_ok(bindings_load(&bindings, &error), &error);
    assert_string_equal(
        command_format(bindings_command(&bindings, KEYMAP_STANDARD, (Chord){KEY_1, true})).text, "gear 1");
    assert_string_equal(
        command_format(bindings_command(&bindings, KEYMAP_STANDARD, (Chord){KEY_W, true})).text,
        "hold forward");
    assert_string_equal(command_format(bindings_command(&bindings, KEYMAP_CLASSIC, (Chord){KEY_ESCAPE})).text,
                        "explode");
    loaded = bindings;
    bindings.commands[KEYMAP_STANDARD][KEY_SEMICOLON][true] = parsed("Autopilot to Thebit");
    bindings.commands[KEYMAP_STANDARD][KEY_SPACE][false] = command_of(ACTION_NONE);
    assert_ok(bindings_save(&loaded, &bindings, &error) && bindings_load(&loaded, &error), &error);
    for (int i = 0; i < KEYMAP_COUNT * KEY_COUNT * 2; i++) {
        const int keymap = i / 2 / KEY_COUNT, key = i / 2 % KEY_COUNT;
        assert_true(
            command_equal(&bindings.commands[keymap][key][i % 2], &loaded.commands[keymap][key][i % 2]));
    }
    const Command lift = command_hold(BOOSTER_LIFT, 1);
    Chord chords[4];
    assert_true(bindings_chords(&loaded, KEYMAP_STANDARD, &lift, chords, 4) > 0 &&
                chords[0].key == KEY_ENTER);

    static const char *const faulty[][2] = {
        {"[standard]\nw = pause\nspcae = pause\n",
         "keys.ini:3: spcae: no key is called 'spcae'; the nearest name is 'space'"},
        {"[classic]\nup = acelerate\n", "keys.ini:2: up: unknown command"},
        {"version = 2\n", "keys.ini:1: version: "}};
    char *path = paths_config("keys.ini");
    for (int i = 0; i < COUNT_OF(faulty); i++) {
        assert_ok(files_replace(path, faulty[i][0], strlen(faulty[i][0]), &error), &error);
        assert_false(bindings_load(&loaded, &error));
        assert_contains(error.message, faulty[i][1]);
        assert_string_equal(command_format(bindings_command(&loaded, KEYMAP_STANDARD, (Chord){KEY_W})).text,
                            i ? "hold forward" : "pause");
        char *text = files_read(path, 1000, NULL, &error);
        assert_string_equal(text, faulty[i][0]);
        free(text);
    }
    remove(path);
    free(path);
}

TEST(a_release_always_arrives) {
    Bindings bindings;
    Error error;
    assert_ok(bindings_load_defaults(&bindings, &error), &error);
    Session *session = open_session((GameStart){0});
    const Pilot *pilot = &session_vehicle(session)->flight.pilot;
    session_key(session, &bindings, (Chord){KEY_SPACE}, 1);
    session_key(session, &bindings, (Chord){KEY_PAD_RIGHT_TRIGGER}, 0.4);
    assert_near(pilot->held[BOOSTER_LIFT], 1, 0);
    bindings.commands[KEYMAP_STANDARD][KEY_SPACE][false] = command_of(ACTION_EXPLODE);
    session_key(session, &bindings, (Chord){KEY_SPACE, true}, 0);
    assert_near(pilot->held[BOOSTER_LIFT], 0.4, 1e-9);
    session_release_keys(session);
    assert_near(pilot->held[BOOSTER_LIFT], 0, 0);

    session_key(session, &bindings, (Chord){KEY_H}, 1);
    session_key(session, &bindings, (Chord){KEY_H}, 1);
    assert_true(pilot->modes.hover);
    session_key(session, &bindings, (Chord){KEY_2, true}, 1);
    assert_int_equal(pilot->modes.gear, 2);
    close_session(session);
}

int main(void) {
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slashes_case_spaces_and_comments_make_no_difference),
        cmocka_unit_test(every_action_has_help_and_parses_as_itself),
        cmocka_unit_test(a_command_keeps_every_bit_as_text),
        cmocka_unit_test(a_bad_line_says_what_is_wrong),
        cmocka_unit_test(completion_knows_actions_and_their_arguments),
        cmocka_unit_test(rebinding_is_saved_and_a_faulty_line_is_named),
        cmocka_unit_test(a_release_always_arrives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
