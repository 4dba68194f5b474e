/* Changing keys and axes on the keys' screen and in keys.ini. */
#include <string.h>

#include "client/virtual_device.h"
#include "os/memory.h"
#include "session/language/parse.h"

static Command parsed(const char *line) {
    Command command;
    Error error;
    assert_ok(command_parse(line, &command, &error), &error);
    return command;
}

static CommandLine bound(const Player *player, const char *key) {
    Chord chord;
    Error error;
    assert_ok(key_parse_chord(key, &chord, &error), &error);
    return command_format(&player->play->bindings.commands[KEYMAP_STANDARD][chord.key][chord.shift]);
}
#define assert_bound(player, key, line) assert_string_equal(bound(player, key).text, line)

static Player *start_on_keys(const char *scenario) {
    Player *player = player_start(scenario);
    screens_open(player->play, SCREEN_KEYS);
    return player;
}

/* Chooses each row in turn, until it is this command's. */
static void choose_row(Player *player, const char *line) {
    const Command wanted = parsed(line);
    for (int row = 0; row < 200; row++) {
        player_tap(player, KEY_ENTER);
        if (command_equal(&player->play->screens.capture.command, &wanted)) return;
        if (screens_capturing(&player->play->screens)) player_tap(player, KEY_ESCAPE);
        player_tap(player, KEY_DOWN);
    }
    fail_msg("no row is for '%s'", line);
}

TEST(every_key_reads_back_from_its_name) {
    for (Key key = KEY_NONE + 1; key < KEY_COUNT; key++) {
        Chord chord;
        Error error;
        assert_ok(key_parse_chord(key_name(key).text, &chord, &error), &error);
        assert_true(chord.key == key && !chord.shift);
        if (key_opposite(key) != KEY_NONE) assert_int_equal(key_opposite(key_opposite(key)), key);
    }
}

TEST(a_key_that_is_added_is_shown_with_all_the_others) {
    Player *player = start_on_keys("hop");
    player_tap(player, KEY_ENTER);
    player_tap(player, KEY_LEFT_CONTROL);
    const KeyNames names = play_key_names(player->play);
    const Command fire = parsed("hold accelerate");
    assert_string_equal(key_caps_counted(&names, &fire, 9).text, "[space] [enter] [left ctrl] [mouse left]");
    assert_string_equal(key_caps_counted(&names, &fire, 1).text, "[space] +3");
    player_stop(player);
}

TEST(every_bound_command_has_a_row) {
    Player *player = start_on_keys("hop");
    player->play->bindings.commands[KEYMAP_STANDARD][KEY_R][false] = parsed("hold forward 0.3");
    player->play->bindings.commands[KEYMAP_STANDARD][KEY_R][true] = parsed("autopilot to Thebit");
    const char *const lines[] = {"hold forward 0.3", "throttle 0", "autopilot to Thebit", "warp 1"};
    for (int i = 0; i < COUNT_OF(lines); i++) {
        choose_row(player, lines[i]);
        player_tap(player, KEY_ESCAPE);
    }
    player_stop(player);
}

TEST(shift_is_a_key_alone_and_a_chord_with_another) {
    Player *player = start_on_keys("hop");
    player_tap(player, KEY_ENTER);
    player_tap(player, KEY_LEFT_SHIFT);
    assert_false(screens_capturing(&player->play->screens));
    assert_bound(player, "left shift", "hold accelerate");

    choose_row(player, "hover");
    player_move(player, KEY_RIGHT_SHIFT, 0, 1);
    player_type(player, "R");
    player_move(player, KEY_RIGHT_SHIFT, 1, 0);
    assert_bound(player, "shift+r", "hover");
    assert_bound(player, "right shift", "");

    player_tap(player, KEY_ESCAPE);
    play_handle(player->play, &(InputEvent){INPUT_KEY, KEY_LEFT_SHIFT, .level = 1, .shift = true});
    assert_near(player_game(player)->flight.pilot.held[BOOSTER_LIFT], 1, 0);
    player_stop(player);
}

TEST(conflicts_and_refusals_are_told_in_plain_words) {
    Player *player = start_on_keys("hop");
    player_tap(player, KEY_ENTER);
    player_tap(player, KEY_NONE); /* caps lock */
    assert_contains(player_notices(player), "That key cannot be used");
    player_type(player, "s");
    assert_contains(player_notices(player), FORMAT("S was the key for “%s”.", ACTIONS[ACTION_BACK].help));
    player_stop(player);

    player = start_on_keys("classic");
    player_tap(player, KEY_ENTER);
    player_type(player, "s");
    assert_contains(player_notices(player), "that key types a command");
    assert_true(screens_capturing(&player->play->screens));
    player_stop(player);
}

TEST(an_axis_is_bound_by_moving_it_and_inverted_by_moving_it_the_other_way) {
    Player *player = start_on_keys("hop");
    VirtualDevice stick;
    virtual_plug(&stick, player,
                 &(VirtualModel){"Stick", SDL_JOYSTICK_TYPE_FLIGHT_STICK, 5, 4, .rest = {0, 0, 0, 0, -1}});
    choose_row(player, "hold sink");
    for (int step = -9; step <= 10; step++) virtual_move(&stick, 4, step / 10.0); /* a pedal */
    assert_bound(player, "joystick 1 lever 5", "hold sink");
    assert_bound(player, "joystick 1 axis 5 plus", "");

    choose_row(player, "hold slide left");
    virtual_move(&stick, 2, 0.2); /* a wobble */
    for (int step = 0; step <= 10; step++) virtual_move(&stick, 3, step / -10.0);
    assert_bound(player, "joystick 1 axis 4 minus", "hold slide left");
    assert_bound(player, "joystick 1 lever 4 reversed", ""); /* or twisting would work the throttle too */

    choose_row(player, "throttle 100");
    virtual_move(&stick, 2, 1);
    assert_bound(player, "joystick 1 lever 3", "throttle 100");
    player_tap(player, KEY_ENTER);
    virtual_move(&stick, 2, -1);
    assert_bound(player, "joystick 1 lever 3", "");
    assert_bound(player, "joystick 1 lever 3 reversed", "throttle 100");
    virtual_unplug(&stick);
    player_stop(player);
}

TEST(a_pad_inverts_its_stick_with_one_button) {
    Player *player = start_on_keys("hop");
    choose_row(player, "hold pitch up");
    player_tap(player, KEY_PAD_START);
    player_tap(player, KEY_PAD_Y);
    player_come_back(player);
    assert_bound(player, "right stick up", "hold pitch up");
    assert_bound(player, "right stick down", "hold pitch down");
    player_stop(player);
}

TEST(joysticks_keep_their_numbers_in_whatever_order_they_come_back) {
    const VirtualModel left = {"Left #1", SDL_JOYSTICK_TYPE_UNKNOWN, 2, 4},
                       right = {"Right", SDL_JOYSTICK_TYPE_UNKNOWN, 2, 4};
    Player *player = start_on_keys("hop");
    VirtualDevice devices[2];
    virtual_plug(&devices[0], player, &left);
    virtual_plug(&devices[1], player, &right);
    choose_row(player, "hover");
    virtual_tap(&devices[1], 2);
    for (int i = 0; i < 2; i++) virtual_unplug(&devices[i]);

    player_come_back(player);
    assert_bound(player, "joystick 2 button 3", "hover");
    virtual_plug(&devices[1], player, &right);
    virtual_plug(&devices[0], player, &left);
    assert_contains(player_notices(player), "Joystick 2 connected: Right.\nJoystick 1 connected: Left 1.\n");
    for (int i = 0; i < 2; i++) virtual_unplug(&devices[i]);
    player_stop(player);
}

TEST(faulty_lines_about_joysticks_are_named) {
    static const char *const FAULTS[][2] = {
        {"[standard]\njoystick 1 lever 4 reverse = throttle 100",
         "nearest name is 'joystick 1 lever 4 reversed'"},
        {"[standard]\njoystick 5 button 1 = hover", "keys.ini:2: joystick 5 button 1: no key is called"},
        {"[standard]\nshift = hover", "it is 'left shift' or 'right shift'"},
        {"[joysticks]\n0 = Stick", "keys.ini:2: 0: expected a joystick's number, from 1 to 4"}};
    SCOPED Bindings *bindings = NEW(Bindings, 1);
    for (int i = 0; i < COUNT_OF(FAULTS); i++) {
        Error error;
        assert_false(bindings_read(bindings, "keys.ini", FAULTS[i][0], strlen(FAULTS[i][0]), &error));
        assert_contains(error.message, FAULTS[i][1]);
    }
}

TEST(a_joysticks_name_is_read_from_the_file_as_it_is_from_the_device) {
    static const char TEXT[] = "[joysticks]\n2 =\u00a0Left  #1\u00ae\n";
    SCOPED Bindings *bindings = NEW(Bindings, 1);
    Error error;
    assert_ok(bindings_read(bindings, "keys.ini", TEXT, strlen(TEXT), &error), &error);
    assert_string_equal(bindings->joysticks.names[1], "Left 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_reads_back_from_its_name),
        cmocka_unit_test(a_key_that_is_added_is_shown_with_all_the_others),
        cmocka_unit_test(every_bound_command_has_a_row),
        cmocka_unit_test(shift_is_a_key_alone_and_a_chord_with_another),
        cmocka_unit_test(conflicts_and_refusals_are_told_in_plain_words),
        cmocka_unit_test(an_axis_is_bound_by_moving_it_and_inverted_by_moving_it_the_other_way),
        cmocka_unit_test(a_pad_inverts_its_stick_with_one_button),
        cmocka_unit_test(joysticks_keep_their_numbers_in_whatever_order_they_come_back),
        cmocka_unit_test(faulty_lines_about_joysticks_are_named),
        cmocka_unit_test(a_joysticks_name_is_read_from_the_file_as_it_is_from_the_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
