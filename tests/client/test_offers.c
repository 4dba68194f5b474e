/* The offers of real ground. This program stands in for moonhaul-terrain, and notes how it was called. */
#include <stdlib.h>
#include <string.h>

#include "client/player.h"
#include "client/screens/pages.h"
#include "os/clock.h"
#include "os/memory.h"
#include "os/paths.h"

static int act_as_tool(int argc, char **argv) {
    SCOPED char *path = paths_user_data("tool.calls"), *failure = paths_user_data("tool.failure");
    SCOPED char *before = files_read(path, 1000, NULL, &(Error){0}),
                *cause = files_read(failure, 100, NULL, &(Error){0});
    FILE *calls = files_open_stream(path, STREAM_WRITE);
    fputs(before ? before : "", calls);
    for (int i = 1; i < argc; i++) fprintf(calls, "%s%c", argv[i], i + 1 < argc ? ' ' : '\n');
    fclose(calls);
    puts(cause);
    return *cause != '\0';
}

/* It fails with that cause, unless that is empty. */
static void stand_in(Player *player, const char *failure) {
    SCOPED char *path = paths_user_data("tool.failure");
    Error error;
    assert_true(files_make_parents(path, &error) && files_replace(path, failure, strlen(failure), &error));
    TerrainList *list = &player->play->screens.terrain;
    list->downloads.program = host_own_path();
    list->whole_moon = OFFER_UNDECIDED;
}

/* Once the downloads have ended; NULL if there were none. */
static char *calls(Player *player) {
    do {
        player_wait(player, FRAME_S);
        clock_sleep_s(0.002);
    } while (player->play->screens.terrain.downloads.count);
    SCOPED char *path = paths_user_data("tool.calls");
    return files_read(path, 1000, NULL, &(Error){0});
}

static void assert_called(Player *player, const char *arguments) {
    SCOPED char *made = calls(player);
    assert_true(arguments ? made && strstr(made, arguments) : !made);
}

static void choose(Player *player, Key move, int times) {
    for (int i = 0; i < times; i++) player_tap(player, move);
    player_tap(player, KEY_ENTER);
    player_wait(player, FRAME_S);
}

static void choose_scenario(Player *player, const char *title) {
    screens_open(player->play, SCREEN_SCENARIOS);
    const ScenarioEntry *entry = player->play->screens.scenarios;
    for (; strcmp(entry->title, title) != 0; entry++)
        if (entry->category != CATEGORY_LESSONS && entry->category != CATEGORY_HIDDEN)
            player_tap(player, KEY_DOWN);
    choose(player, KEY_DOWN, 0);
}

TEST(the_first_start_offers_the_moon_once_and_takes_no_key) {
    Player *player = player_start(NULL);
    stand_in(player, "");
    player_tap(player, KEY_F4);
    assert_int_equal(player_screen(player), SCREEN_OFFER);
    player_tap(player, KEY_ESCAPE);
    player_tap(player, KEY_SPACE);
    assert_int_equal(player_screen(player), SCREEN_COUNT);
    player_come_back(player);
    stand_in(player, "");
    player_tap(player, KEY_F4);
    assert_int_equal(player_screen(player), SCREEN_TITLE);
    assert_called(player, NULL);
    player_stop(player);
}

TEST(a_career_takes_new_ground_only_on_a_pad_and_when_asked) {
    Player *player = player_start(NULL);
    stand_in(player, "");
    player_tap(player, KEY_PAD_Y);
    choose(player, KEY_DOWN, 2);
    assert_non_null(strstr(player_notices(player), "531 MB"));
    player_tap(player, KEY_ENTER);
    player_command(player, "autopilot to");
    player_wait(player, 5);
    assert_called(player, "download moon64");
    const TerrainList *list = &player->play->screens.terrain;
    player_tap(player, KEY_ESCAPE);
    choose(player, KEY_UP, 1);
    assert_true(list->ground_is_old);
    player_tap(player, KEY_ESCAPE);
    player_command(player, "wait until down");
    player_wait(player, 8);
    const double hauled_kg = player_game(player)->career->hauled_kg;
    screens_open(player->play, SCREEN_PAUSE);
    choose(player, KEY_UP, 1);
    assert_false(list->ground_is_old);
    assert_true(hauled_kg > 0 && player_game(player)->career->hauled_kg == hauled_kg);
    assert_int_equal(player_game(player)->flight.status, FLIGHT_LANDED);
    player_come_back(player);
    assert_near(player_game(player)->career->hauled_kg, hauled_kg, 0);
    player_stop(player);
}

TEST(an_apollo_site_asks_once_and_enter_declines) {
    Player *player = player_start(NULL);
    stand_in(player, "");
    choose_scenario(player, "Apollo 17: final approach");
    assert_int_equal(player_screen(player), SCREEN_OFFER);
    choose(player, KEY_DOWN, 0);
    assert_string_equal(player_game(player)->world->scenario.title, "Apollo 17: final approach");
    choose_scenario(player, "Apollo 17: powered descent");
    assert_int_equal(player_screen(player), SCREEN_COUNT);
    assert_called(player, NULL);
    choose_scenario(player, "Apollo 15: final approach");
    choose(player, KEY_DOWN, 1);
    assert_called(player, "download --around 26.13239,3.63330 --radius 30.000 --name around-apollo-15");
    assert_non_null(strstr(player_notices(player), "This flight keeps its ground"));
    player_stop(player);
}

TEST(a_scenario_from_the_command_line_is_not_held_up_nor_spoilt_by_a_failure) {
    Player *player = player_start("apollo-11");
    stand_in(player, "no route");
    player_wait(player, 4);
    assert_int_equal(player_screen(player), SCREEN_COUNT);
    assert_non_null(strstr(player_notices(player), "the real ground of Apollo 11: 8 MB"));
    player_tap(player, KEY_ESCAPE);
    choose(player, KEY_UP, 1);
    choose(player, KEY_DOWN, 1);
    assert_called(player, "--name around-apollo-11");
    assert_non_null(strstr(player_notices(player), "no route"));
    assert_false(player->play->screens.terrain.ground_is_old);
    player_stop(player);
}

TEST(the_map_offers_the_place_in_focus) {
    Player *player = player_start("hop");
    stand_in(player, "");
    screens_open(player->play, SCREEN_PLACES);
    player_tap(player, KEY_DOWN);
    player_tap(player, KEY_F4);
    choose(player, KEY_DOWN, 1);
    assert_int_equal(player_screen(player), SCREEN_PLACES);
    assert_called(player, "--name around-copernicus");
    player_stop(player);
}

int main(int argc, char **argv) {
    if (argc > 1) return act_as_tool(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_start_offers_the_moon_once_and_takes_no_key),
        cmocka_unit_test(a_career_takes_new_ground_only_on_a_pad_and_when_asked),
        cmocka_unit_test(an_apollo_site_asks_once_and_enter_declines),
        cmocka_unit_test(a_scenario_from_the_command_line_is_not_held_up_nor_spoilt_by_a_failure),
        cmocka_unit_test(the_map_offers_the_place_in_focus),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
