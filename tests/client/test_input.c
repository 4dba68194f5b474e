/* Keys, scans, the mouse and the gamepad, from the event to the craft. */

#include "client/player.h"
#include "flight/readout.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"

static const Pilot *pilot_of(const Player *player) { return &player_game(player)->flight.pilot; }

static bool nothing_is_held(const Player *player) {
    for (Booster booster = 0; booster < BOOSTER_COUNT; booster++)
        if (pilot_of(player)->held[booster] > 0) return false;
    return true;
}

typedef enum { END_ENTER, END_KEYPAD, END_TAB, END_TWO_ENTERS, END_CONTROL_J, END_COUNT } ScanEnd;

static void scan(Player *player, const char *text, ScanEnd end, double pause_s) {
    player_type(player, text);
    player_tap(player, end == END_KEYPAD ? KEY_KP_ENTER : end == END_TAB ? KEY_TAB : KEY_ENTER);
    player_wait(player, pause_s);
    if (end == END_TWO_ENTERS) player_tap(player, KEY_ENTER);
    if (end != END_CONTROL_J) return;
    player_move(player, KEY_LEFT_CONTROL, 0, 1);
    play_handle(player->play, &(InputEvent){INPUT_KEY, KEY_J, .level = 1, .control = true});
    player_move(player, KEY_J, 1, 0);
    player_move(player, KEY_LEFT_CONTROL, 1, 0);
}

/* Nearly every letter of this line is a hotkey, and a second submission would undo it. */
TEST(a_scan_submits_once_and_fires_no_hotkey) {
    Player *player = player_start("hop");
    const Settings before = player->play->settings;
    for (ScanEnd end = 0; end < END_COUNT; end++)
        for (int split = 0; split < 2; split++) {
            const bool manual = pilot_of(player)->modes.manual;
            const double fuel_kg = player_game(player)->flight.fuel_kg;
            scan(player, "/manual # 12345 cmpv whxg", end, split * FRAME_S);
            player_wait(player, 0.5);
            assert_string_equal(player->play->prompt.submitted, "manual # 12345 cmpv whxg");
            assert_true(pilot_of(player)->modes.manual != manual);
            assert_false(player->play->prompt.open);
            assert_int_equal(vehicle_state(player_game(player)), VEHICLE_LANDED);
            assert_near(player_game(player)->flight.fuel_kg, fuel_kg, 0);
            assert_int_equal(player_screen(player), SCREEN_COUNT);
            assert_int_equal(player->play->camera.mode, CAMERA_CHASE);
            assert_true(player->play->settings.fog == before.fog && !pilot_of(player)->modes.hover);
        }
    player_stop(player);
}

TEST(in_the_classic_game_the_end_of_a_scan_is_no_pause) {
    Player *player = player_start("classic");
    for (ScanEnd end = 0; end < END_COUNT; end++) {
        player_tap(player, KEY_BACKSPACE);
        scan(player, end % 2 ? "rotate left" : "/rotate left", end, 0);
        assert_true(pilot_of(player)->pulse_ticks[BOOSTER_ROTATE_LEFT] > 0);
        assert_int_equal(vehicle_state(player_game(player)), VEHICLE_RUNNING);
        player_wait(player, 0.5);
    }
    player_tap(player, KEY_ENTER);
    assert_int_equal(vehicle_state(player_game(player)), VEHICLE_PAUSED);
    player_stop(player);
}

TEST(classic_keys_work_around_what_is_being_typed) {
    Player *player = player_start("classic");
    player_wait(player, 1);
    player_type(player, "ab");
    player_tap(player, KEY_UP);
    assert_true(pilot_of(player)->pulse_ticks[BOOSTER_LIFT] > 0);
    player_move(player, KEY_BACKSPACE, 0, 1);
    for (int i = 0; i < 5; i++) player_move(player, KEY_BACKSPACE, 1, 1); /* held on past the last letter */
    player_move(player, KEY_BACKSPACE, 1, 0);
    assert_string_equal(player->play->prompt.line.text, "");
    assert_between(flight_time_s(&player_game(player)->flight), 0.9, 1.2);
    player_tap(player, KEY_BACKSPACE);
    assert_between(flight_time_s(&player_game(player)->flight), 0, 0.1);
    player_tap(player, KEY_ESCAPE);
    assert_int_equal(vehicle_state(player_game(player)), VEHICLE_CRASHED);
    player_stop(player);
}

TEST(the_slash_opens_the_prompt_wherever_the_layout_has_it) {
    Player *player = player_start("hop");
    /* On AZERTY it is shift with the key that speeds up time. */
    play_handle(player->play, &(InputEvent){INPUT_KEY, KEY_PERIOD, '/', .level = 1, .shift = true});
    assert_true(player->play->prompt.open);
    assert_near(session_warp(player->play->session).wanted, 1, 0);
    player_stop(player);
}

static void type_slowly(Player *player, const char *text) {
    for (; *text; text++) {
        player_type(player, (const char[]){*text, 0});
        player_wait(player, 0.1);
    }
}

TEST(a_typist_gets_completion_history_and_the_nearest_match) {
    Player *player = player_start("hop");
    const LineEdit *line = &player->play->prompt.line;
    type_slowly(player, "/expl");
    player_tap(player, KEY_TAB);
    player_tap(player, KEY_TAB);
    assert_contains(line->text, "explode");
    assert_int_equal(vehicle_state(player_game(player)), VEHICLE_LANDED);
    player_tap(player, KEY_ESCAPE);

    player_command(player, "gear 2");
    player_command(player, "acelerate");
    assert_contains(player_notices(player), "'accelerate'");
    player_type(player, "/");
    player_tap(player, KEY_UP);
    player_tap(player, KEY_UP);
    assert_string_equal(line->text, "gear 2");
    player_tap(player, KEY_DOWN);
    assert_string_equal(line->text, "acelerate");
    player_stop(player);
}

TEST(no_engine_is_left_burning) {
    Player *player = player_start("hop");
    const InputEvent interruptions[] = {{INPUT_KEY, KEY_SLASH, '/', .level = 1},
                                        {INPUT_KEY, KEY_ESCAPE, .level = 1},
                                        {INPUT_KEY, KEY_V, 'v', .level = 1}};
    for (int i = 0; i < COUNT_OF(interruptions); i++) {
        player_move(player, KEY_SPACE, 0, 1);
        player_wait(player, 0.5);
        assert_false(nothing_is_held(player));
        play_handle(player->play, &interruptions[i]);
        assert_true(nothing_is_held(player));
        player_tap(player, KEY_ESCAPE);
    }
    player_move(player, KEY_W, 0, 1);
    play_handle(player->play, &(InputEvent){INPUT_FOCUS_LOST});
    assert_true(nothing_is_held(player));
    assert_int_equal(vehicle_state(player_game(player)), VEHICLE_PAUSED);
    player_stop(player);
}

TEST(a_tap_between_two_frames_still_fires) {
    Player *player = player_start("hop");
    player_command(player, "place agl=100");
    const double fuel_kg = player_game(player)->flight.fuel_kg;
    player_tap(player, KEY_SPACE);
    assert_true(player_game(player)->flight.fuel_kg < fuel_kg);
    assert_true(nothing_is_held(player));
    player_stop(player);
}

TEST(a_gamepad_flies_by_degrees_and_opens_the_menu_again_and_again) {
    Player *player = player_start("hop");
    player_move(player, KEY_PAD_RIGHT_TRIGGER, 0, 0.25);
    assert_near(pilot_of(player)->held[BOOSTER_LIFT], 0.25, 1e-9);
    for (int i = 0; i < 2; i++) {
        player_tap(player, KEY_PAD_START);
        assert_int_equal(player_screen(player), SCREEN_PAUSE);
        player_tap(player, KEY_PAD_B);
        assert_int_equal(player_screen(player), SCREEN_COUNT);
    }
    player_stop(player);
}

TEST(with_mouse_flight_the_craft_turns_to_the_cursor_and_a_click_fires) {
    Player *player = player_start("hop");
    Play *play = player->play;
    player_command(player, "place agl=300 heading=0");
    player_move(player, KEY_MOUSE_LEFT, 0, 1);
    assert_true(nothing_is_held(player));
    player_move(player, KEY_MOUSE_LEFT, 1, 0);

    player_command(player, "mouse flight");
    const Flight *flight = &player_game(player)->flight;
    play->camera.current = (Camera){flight->position, quat_forward(flight->attitude),
                                    quat_right(flight->attitude), quat_up(flight->attitude), radians(90)};
    play->camera.started = true;
    play_handle(play, &(InputEvent){INPUT_KEY, KEY_MOUSE_LEFT, .level = 1, .x = CANVAS_WIDTH, .y = 300});
    assert_false(nothing_is_held(player));
    player_wait(player, 6);
    assert_near(degrees(readout_take(&player_game(player)->physics, flight).angles.heading_rad), 45, 2);
    player_command(player, "mouse flight");
    player_wait(player, FRAME_S);
    assert_near(vec3_length(flight->pilot.modes.aim), 0, 0);
    player_stop(player);
}

TEST(scenarios_are_listed_when_the_line_changes_and_not_for_every_frame) {
    Player *player = player_start("hop");
    Prompt *prompt = &player->play->prompt;
    SCOPED char *path = paths_user_data("scenarios/mine.ini"), *line = memory_format("/scenario %.3s", path);
    player_type(player, line);
    assert_int_equal(prompt_completions(prompt, player_game(player))->count, 0);
    Error error;
    assert_ok(files_make_parents(path, &error) && files_replace(path, "", 0, &error), &error);
    assert_int_equal(prompt_completions(prompt, player_game(player))->count, 0);
    player_tap(player, KEY_ESCAPE);
    player_type(player, line);
    assert_int_equal(prompt_completions(prompt, player_game(player))->count, 1);
    player_stop(player);
}

static void turn_wheel(Player *player, double notches, bool shift) {
    play_handle(player->play, &(InputEvent){INPUT_WHEEL, .level = notches, .shift = shift});
}

TEST(the_wheel_sets_the_throttle_and_zooms_with_shift_or_while_looking) {
    Player *player = player_start("hop");
    const CameraController *camera = &player->play->camera;
    player_command(player, "place agl=3000");
    turn_wheel(player, 10, false);
    for (int i = 0; i < 6; i++) turn_wheel(player, -0.25, false); /* a touchpad */
    assert_near(pilot_of(player)->throttle, 0.18, 1e-9);
    assert_near(camera->zoom, 0, 0);

    turn_wheel(player, 1, true);
    assert_true(camera->zoom > 0);
    player_move(player, KEY_MOUSE_RIGHT, 0, 1);
    turn_wheel(player, -2, false);
    assert_true(camera->zoom < 0);
    assert_near(pilot_of(player)->throttle, 0.18, 1e-9);

    player_tap(player, KEY_ESCAPE); /* a menu leaves it set, and another program does not */
    assert_near(pilot_of(player)->throttle, 0.18, 1e-9);
    play_handle(player->play, &(InputEvent){INPUT_FOCUS_LOST});
    assert_near(pilot_of(player)->throttle, 0, 0);
    player_stop(player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scan_submits_once_and_fires_no_hotkey),
        cmocka_unit_test(in_the_classic_game_the_end_of_a_scan_is_no_pause),
        cmocka_unit_test(classic_keys_work_around_what_is_being_typed),
        cmocka_unit_test(the_slash_opens_the_prompt_wherever_the_layout_has_it),
        cmocka_unit_test(a_typist_gets_completion_history_and_the_nearest_match),
        cmocka_unit_test(no_engine_is_left_burning),
        cmocka_unit_test(a_tap_between_two_frames_still_fires),
        cmocka_unit_test(a_gamepad_flies_by_degrees_and_opens_the_menu_again_and_again),
        cmocka_unit_test(with_mouse_flight_the_craft_turns_to_the_cursor_and_a_click_fires),
        cmocka_unit_test(scenarios_are_listed_when_the_line_changes_and_not_for_every_frame),
        cmocka_unit_test(the_wheel_sets_the_throttle_and_zooms_with_shift_or_while_looking),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
