/* The hangar and the fuel screen, worked with a gamepad. */
#include "client/player.h"

static void press(Player *player, Key key, int times) {
    for (int i = 0; i < times; i++) player_tap(player, key);
    player_wait(player, FRAME_S);
}

static void choose(Player *player, int rows_down, int presses) {
    press(player, rows_down < 0 ? KEY_PAD_DPAD_UP : KEY_PAD_DPAD_DOWN,
          rows_down < 0 ? -rows_down : rows_down);
    press(player, KEY_PAD_A, presses);
}

TEST(a_gamepad_buys_changes_paints_repairs_and_fuels_a_craft) {
    Player *player = player_start(NULL);
    player_command(player, "autopilot to");
    player_command(player, "wait until down");
    player_wait(player, 8);
    Career *career = session_vehicle(player->play->session)->career;
    career->hauled_kg = 3000;
    career->credits = 8000;
    career->fleet.craft[1].wear = 0.5;
    play_refresh(player->play);
    const Vehicle *vehicle = player_game(player);
    const Showcase *showcase = &player->play->screens.showcase;

    choose(player, 2, 1);
    assert_true(player_screen(player) == SCREEN_HANGAR && showcase->shown && showcase->craft == 0);
    choose(player, 2, 2);
    assert_true(showcase->craft == 2 && career->credits == 8000);
    choose(player, -1, 1);
    assert_near(career->credits, 8000, 0);
    choose(player, 0, 2);
    assert_true(career->credits == 2000 && vehicle->physics.craft.model == MODEL_SKIFF);

    choose(player, 4, 1);
    choose(player, 1, 0);
    assert_true(showcase->livery.painted && !fleet_own_livery(vehicle).painted);
    choose(player, 0, 2);
    assert_true(career->credits == 1600 && fleet_own_livery(vehicle).painted);
    press(player, KEY_PAD_B, 1);
    choose(player, 1, 1);
    assert_true(career->credits == 1300 && fleet_own_livery(vehicle).wear == 0);

    press(player, KEY_PAD_B, 1);
    assert_false(showcase->shown);
    choose(player, 2, 1);
    assert_int_equal(player_screen(player), SCREEN_FUEL);
    choose(player, 2, 0);
    press(player, KEY_PAD_DPAD_LEFT, 3);
    assert_near(vehicle->flight.fuel_kg, 850, 0);
    choose(player, -1, 1);
    assert_near(vehicle->flight.fuel_kg, 1000, 0);
    player_stop(player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gamepad_buys_changes_paints_repairs_and_fuels_a_craft)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
