/* Gamepads, joysticks and throttles, from SDL's virtual devices to the craft. There is no display. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "client/controllers.h"
#include "client/virtual_device.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"

enum { STICK_X, STICK_Y, STICK_TWIST, STICK_LEVER, QUADRANT_LEVER = 2 };

static const Pilot *pilot_of(const Player *player) { return &player_game(player)->flight.pilot; }

static void assert_idle(const Player *player) {
    for (Booster booster = 0; booster < BOOSTER_COUNT; booster++)
        assert_near(pilot_of(player)->held[booster], 0, 0);
    assert_near(pilot_of(player)->throttle, 0, 0);
}

static Player *start_aloft(void) {
    Player *player = player_start("hop");
    player_command(player, "place agl=3000");
    return player;
}

TEST(a_gamepad_flies_by_degrees_outside_its_dead_zone) {
    Player *player = start_aloft();
    VirtualDevice pad;
    virtual_plug(&pad, player, &GAMEPAD);
    assert_contains(player_notices(player), "Gamepad connected: Pad.");
    virtual_move(&pad, SDL_CONTROLLER_AXIS_LEFTX, 0.18);
    assert_idle(player);
    virtual_move(&pad, SDL_CONTROLLER_AXIS_LEFTY, -0.6);
    assert_near(pilot_of(player)->held[BOOSTER_FORWARD], 0.5, 0.03);
    virtual_move(&pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    assert_near(pilot_of(player)->held[BOOSTER_LIFT], 1, 0);

    player->play->settings.gamepad_dead_zone_percent = 0;
    virtual_wait(player, FRAME_S);
    assert_near(pilot_of(player)->held[BOOSTER_ROTATE_RIGHT], 0.18, 0.03);
    virtual_unplug(&pad);
    player_stop(player);
}

TEST(plugging_in_fires_nothing) {
    const VirtualModel models[] = {
        {"No triggers", SDL_JOYSTICK_TYPE_GAMECONTROLLER, 4, 15},
        {"No axes", SDL_JOYSTICK_TYPE_GAMECONTROLLER, 0, 15},
        {"Triggers that start half way", SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15},
        {"Lever left open", SDL_JOYSTICK_TYPE_FLIGHT_STICK, 4, 12, 1, {0, 0, 0, -1}},
        {"Pedals", SDL_JOYSTICK_TYPE_UNKNOWN, 4, 0, .rest = {1, -1, 0, 0}},
        {"More than there are keys for", SDL_JOYSTICK_TYPE_UNKNOWN, 8, 128, 4},
        FLIGHT_STICK,
        THROTTLE};
    Player *player = player_start("hop");
    const double fuel_kg = player_game(player)->flight.fuel_kg;
    for (int i = 0; i < COUNT_OF(models); i++) {
        VirtualDevice device;
        virtual_plug(&device, player, &models[i]);
        assert_contains(player_notices(player), models[i].name);
        virtual_wait(player, 0.5);
        assert_idle(player);
        virtual_unplug(&device);
        assert_int_equal(vehicle_state(player_game(player)), VEHICLE_LANDED);
    }
    assert_near(player_game(player)->flight.fuel_kg, fuel_kg, 0);
    player_stop(player);
}

TEST(a_pad_with_no_triggers_flies_on_its_buttons_however_brief_the_tap) {
    Player *player = start_aloft();
    VirtualDevice pad;
    virtual_plug(&pad, player, &(VirtualModel){"No triggers", SDL_JOYSTICK_TYPE_GAMECONTROLLER, 4, 15});
    const double fuel_kg = player_game(player)->flight.fuel_kg;
    SDL_JoystickSetVirtualButton(pad.joystick, SDL_CONTROLLER_BUTTON_A, true);
    SDL_JoystickUpdate();
    virtual_hold(&pad, SDL_CONTROLLER_BUTTON_A, false);
    virtual_wait(player, FRAME_S);
    assert_true(player_game(player)->flight.fuel_kg < fuel_kg);
    assert_idle(player);
    virtual_unplug(&pad);
    player_stop(player);
}

TEST(a_lever_that_rests_at_one_end_sets_the_throttle_in_hundredths) {
    Player *player = start_aloft();
    VirtualDevice stick;
    virtual_plug(&stick, player, &FLIGHT_STICK);
    for (int percent = 10; percent <= 100; percent++) {
        virtual_move(&stick, STICK_LEVER, 0.96 - 0.0192 * percent); /* the last 2% at each end do nothing */
        assert_near(pilot_of(player)->throttle, percent / 100.0, 1e-9);
    }
    virtual_move(&stick, STICK_LEVER, 0);
    virtual_wait(player, 2);
    assert_near(pilot_of(player)->throttle, 0.5, 1e-9);
    assert_near(player_game(player)->flight.thrust.main, 0.5, 0.01);

    player_command(player, "hover on");
    for (int i = 0; i < 60; i++) virtual_move(&stick, STICK_LEVER, i % 2 ? 0.03 : -0.03);
    assert_true(pilot_of(player)->modes.hover); /* jitter is not the pilot's hand */
    virtual_move(&stick, STICK_LEVER, 0.99);
    assert_idle(player);
    virtual_unplug(&stick);
    player_stop(player);
}

TEST(a_lever_opens_the_throttle_only_from_closed_and_never_by_being_pulled_back) {
    Player *player = start_aloft();
    VirtualDevice stick;
    virtual_plug(&stick, player, &(VirtualModel){"Stick", SDL_JOYSTICK_TYPE_FLIGHT_STICK, 4, 12});
    virtual_move(&stick, STICK_LEVER, -0.5);
    assert_idle(player);
    assert_contains(player_notices(player), "Close the lever");
    virtual_move(&stick, STICK_LEVER, 1);
    virtual_move(&stick, STICK_LEVER, -1);
    assert_near(pilot_of(player)->throttle, 1, 0);
    player_command(player, "throttle 0"); /* as touchdown does */
    virtual_move(&stick, STICK_LEVER, -0.8);
    assert_idle(player);
    virtual_unplug(&stick);
    player_stop(player);
}

TEST(several_work_at_once_and_pulling_one_out_leaves_nothing_burning) {
    Player *player = start_aloft();
    VirtualDevice quadrant, stick, pads[2];
    virtual_plug(&quadrant, player, &THROTTLE);
    virtual_plug(&stick, player, &FLIGHT_STICK);
    for (int i = 0; i < 2; i++) virtual_plug(&pads[i], player, &GAMEPAD);
    assert_contains(player_notices(player), "Joystick 2 connected: Quadrant. Its layout is not known");
    virtual_move(&quadrant, QUADRANT_LEVER, 0);
    virtual_move(&stick, STICK_Y, -1);
    virtual_hold(&pads[1], SDL_CONTROLLER_BUTTON_A, true);
    const Pilot *pilot = pilot_of(player);
    assert_true(pilot->throttle == 0.5 && pilot->held[BOOSTER_FORWARD] == 1 &&
                pilot->held[BOOSTER_LIFT] == 1);

    virtual_unplug(&pads[0]); /* nobody was using it */
    assert_true(pilot->held[BOOSTER_LIFT] == 1 && !player_game(player)->paused);
    virtual_unplug(&quadrant);
    assert_idle(player);
    assert_true(player_game(player)->paused);
    assert_contains(player_notices(player), "Quadrant is disconnected");
    virtual_unplug(&stick);
    virtual_unplug(&pads[1]);

    virtual_plug(&pads[0], player, &GAMEPAD);
    virtual_tap(&pads[0], SDL_CONTROLLER_BUTTON_START);
    virtual_tap(&pads[0], SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(vehicle_state(player_game(player)), VEHICLE_RUNNING);
    assert_idle(player);
    virtual_unplug(&pads[0]);
    player_stop(player);
}

TEST(without_the_focus_nothing_burns_and_nothing_is_heeded) {
    Player *player = start_aloft();
    VirtualDevice stick;
    virtual_plug(&stick, player, &FLIGHT_STICK);
    virtual_move(&stick, STICK_LEVER, 0);
    virtual_hold(&stick, 0, true);
    play_handle(player->play, &(InputEvent){INPUT_FOCUS_LOST});
    assert_idle(player);
    virtual_move(&stick, STICK_LEVER, -1);
    virtual_move(&stick, STICK_X, 1);
    virtual_tap(&stick, 7);
    virtual_wait(player, 1);
    assert_idle(player);
    assert_true(player->play->unfocused && player_screen(player) == SCREEN_COUNT);
    virtual_unplug(&stick);
    player_stop(player);
}

TEST(only_the_pad_in_hand_rumbles_as_the_setting_says) {
    Player *player = start_aloft();
    VirtualDevice pads[2];
    for (int i = 0; i < 2; i++) virtual_plug(&pads[i], player, &GAMEPAD);
    player->play->settings.rumble_percent = 50;
    virtual_tap(&pads[1], SDL_CONTROLLER_BUTTON_A);
    controllers_rumble(player->play, (Rumble){1, 0.5});
    assert_true(pads[0].low == 0 && pads[1].low == UINT16_MAX / 2 && pads[1].high == UINT16_MAX / 4);
    player_tap(player, KEY_W);
    controllers_rumble(player->play, (Rumble){1, 0.5});
    assert_true(pads[1].low == 0 && pads[1].high == 0);
    for (int i = 0; i < 2; i++) virtual_unplug(&pads[i]);
    controllers_rumble(player->play, (Rumble){1, 1});
    player_stop(player);
}

static void choose(VirtualDevice *pad, int rows_down) {
    for (int i = 0; i < abs(rows_down); i++)
        virtual_tap(pad, rows_down > 0 ? SDL_CONTROLLER_BUTTON_DPAD_DOWN : SDL_CONTROLLER_BUTTON_DPAD_UP);
    virtual_tap(pad, SDL_CONTROLLER_BUTTON_A);
}

TEST(the_menus_and_the_depot_need_only_a_pad) {
    Player *player = player_start(NULL);
    VirtualDevice pad;
    virtual_plug(&pad, player, &GAMEPAD);
    choose(&pad, 2);
    choose(&pad, 0); /* a new pilot, with a name that needs no typing */
    assert_string_equal(player_game(player)->career->name, "Pilot 1");
    player_command(player, "autopilot to");
    player_command(player, "wait until down");
    virtual_wait(player, 8);
    const Career *career = player_game(player)->career;

    choose(&pad, 1);
    virtual_move(&pad, SDL_CONTROLLER_AXIS_LEFTX, 0.8);
    assert_near(career_cargo_kg(career), 100, 1e-6);
    virtual_wait(player, 0.45); /* held, it repeats */
    assert_true(career_cargo_kg(career) > 150);
    virtual_move(&pad, SDL_CONTROLLER_AXIS_LEFTX, 0);
    const ScreenId backs[] = {SCREEN_DEPOT, SCREEN_PAUSE, SCREEN_DEPOT};
    for (int i = 0; i < COUNT_OF(backs); i++) {
        virtual_tap(&pad, SDL_CONTROLLER_BUTTON_B);
        assert_int_equal(player_screen(player), backs[i]);
    }
    choose(&pad, -2);
    virtual_wait(player, 5);
    assert_true(career->lift == LIFT_UP && player_screen(player) == SCREEN_COUNT);
    assert_idle(player);
    virtual_unplug(&pad);
    player_stop(player);
}

TEST(a_joystick_works_the_menus_with_its_hat) {
    Player *player = player_start(NULL);
    VirtualDevice stick;
    virtual_plug(&stick, player, &FLIGHT_STICK);
    virtual_hat(&stick, SDL_HAT_DOWN);
    virtual_hat(&stick, SDL_HAT_CENTERED);
    virtual_tap(&stick, 0);
    assert_int_equal(player_screen(player), SCREEN_LESSONS);
    virtual_tap(&stick, 1);
    assert_int_equal(player_screen(player), SCREEN_TITLE);
    virtual_unplug(&stick);
    player_stop(player);
}

static void write_config(const char *name, const char *text) {
    Error error;
    SCOPED char *path = paths_config(name);
    assert_ok(files_make_parents(path, &error) && files_replace(path, text, strlen(text), &error), &error);
}

TEST(a_layout_from_the_players_file_makes_a_joystick_a_gamepad) {
    const VirtualModel unknown = {"Odd ; \"pad\"  ", SDL_JOYSTICK_TYPE_UNKNOWN, 2, 8};
    Player *player = player_start("hop");
    VirtualDevice pad;
    virtual_plug(&pad, player, &unknown);
    assert_contains(player_notices(player), "Joystick 1 connected: Odd pad. Its layout is not known");
    char guid[64];
    SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(pad.joystick), guid, sizeof guid);
    virtual_unplug(&pad);
    write_config("gamecontrollerdb.txt", FORMAT("%s,Odd pad,a:b5,platform:%s,\n", guid, SDL_GetPlatform()));

    player_come_back(player);
    virtual_plug(&pad, player, &unknown);
    assert_contains(player_notices(player), "Gamepad connected");
    virtual_tap(&pad, 5);
    assert_int_equal(player_screen(player), SCREEN_COUNT);
    virtual_unplug(&pad);
    player_stop(player);
}

TEST(the_signals_are_left_alone) {
    signal(SIGTERM, SIG_DFL);
    Player *player = player_start("hop");
    controllers_poll(player->play);
    assert_true(player->play->devices && signal(SIGTERM, SIG_DFL) == SIG_DFL);
    player_stop(player);
}

TEST(in_the_cockpit_the_hat_looks_around_and_so_does_a_stick_that_is_not_flying) {
    Player *player = start_aloft();
    const Head *head = &player->play->camera.head;
    VirtualDevice stick, pad;
    virtual_plug(&stick, player, &FLIGHT_STICK);
    virtual_plug(&pad, player, &GAMEPAD);
    virtual_move(&pad, SDL_CONTROLLER_AXIS_RIGHTX, 1);
    assert_near(pilot_of(player)->held[BOOSTER_ROLL_RIGHT], 1, 0);

    camera_select(&player->play->camera, CAMERA_COCKPIT);
    virtual_move(&pad, SDL_CONTROLLER_AXIS_RIGHTX, 0.6);
    assert_near(head->glance_right, 0.5, 0.03);
    assert_idle(player);
    virtual_tap(&pad, SDL_CONTROLLER_BUTTON_RIGHTSTICK);
    virtual_move(&pad, SDL_CONTROLLER_AXIS_RIGHTX, 1);
    assert_true(head->glance_right == 0 && pilot_of(player)->held[BOOSTER_ROLL_RIGHT] == 1);

    virtual_hat(&stick, SDL_HAT_LEFTDOWN);
    assert_true(head->glance_right == -1 && head->glance_up == -1);
    virtual_hat(&stick, SDL_HAT_CENTERED);
    assert_true(head->glance_right == 0 && head->glance_up == 0);
    virtual_unplug(&stick);
    virtual_unplug(&pad);
    player_stop(player);
}

TEST(behind_a_menu_a_lever_closes_the_throttle_but_does_not_open_it) {
    Player *player = start_aloft();
    VirtualDevice stick;
    virtual_plug(&stick, player, &FLIGHT_STICK);
    virtual_move(&stick, STICK_LEVER, 0);
    player_tap(player, KEY_ESCAPE);
    virtual_move(&stick, STICK_LEVER, -1);
    assert_near(pilot_of(player)->throttle, 0.5, 1e-9);
    virtual_move(&stick, STICK_LEVER, 1);
    player_tap(player, KEY_ESCAPE);
    assert_idle(player);
    virtual_unplug(&stick);
    player_stop(player);
}

int main(void) {
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gamepad_flies_by_degrees_outside_its_dead_zone),
        cmocka_unit_test(plugging_in_fires_nothing),
        cmocka_unit_test(a_pad_with_no_triggers_flies_on_its_buttons_however_brief_the_tap),
        cmocka_unit_test(a_lever_that_rests_at_one_end_sets_the_throttle_in_hundredths),
        cmocka_unit_test(a_lever_opens_the_throttle_only_from_closed_and_never_by_being_pulled_back),
        cmocka_unit_test(several_work_at_once_and_pulling_one_out_leaves_nothing_burning),
        cmocka_unit_test(without_the_focus_nothing_burns_and_nothing_is_heeded),
        cmocka_unit_test(only_the_pad_in_hand_rumbles_as_the_setting_says),
        cmocka_unit_test(the_menus_and_the_depot_need_only_a_pad),
        cmocka_unit_test(a_joystick_works_the_menus_with_its_hat),
        cmocka_unit_test(a_layout_from_the_players_file_makes_a_joystick_a_gamepad),
        cmocka_unit_test(the_signals_are_left_alone),
        cmocka_unit_test(in_the_cockpit_the_hat_looks_around_and_so_does_a_stick_that_is_not_flying),
        cmocka_unit_test(behind_a_menu_a_lever_closes_the_throttle_but_does_not_open_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
