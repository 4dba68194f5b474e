/* The screens, worked by keyboard, mouse and gamepad with nothing drawn. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/player.h"
#include "client/screens/rows.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "session/language/parse.h"
#include "support/terrains.h"

static void choose(Player *player, int rows_down) {
    for (int i = 0; i < rows_down; i++) player_tap(player, KEY_DOWN);
    player_tap(player, KEY_ENTER);
    player_wait(player, FRAME_S);
}

static void deliver(Player *player) {
    player_command(player, "autopilot to");
    player_command(player, "wait until down");
    player_wait(player, 8);
}

TEST(space_on_the_title_screen_is_the_first_lift_off) {
    Player *player = player_start(NULL);
    assert_int_equal(player_screen(player), SCREEN_TITLE);
    player_move(player, KEY_SPACE, 0, 1);
    player_wait(player, 2);
    assert_int_equal(vehicle_state(player_game(player)), VEHICLE_RUNNING);
    assert_true(player_game(player)->flight.cargo_kg > 0);
    assert_between(vehicle_target(player_game(player)).distance_m, 1900, 2100);
    player_stop(player);
}

TEST(one_button_leads_from_a_delivery_to_the_next_job) {
    Player *player = player_start(NULL);
    player_tap(player, KEY_PAD_A);
    deliver(player);
    const Career *career = player_game(player)->career;
    assert_int_equal(player_screen(player), SCREEN_DEPOT);
    assert_true(career->hauled_kg > 0 && career->hold_count == 0);
    player_tap(player, KEY_PAD_A);
    assert_int_equal(player_screen(player), SCREEN_JOBS);
    player_tap(player, KEY_PAD_A);
    assert_int_equal(career->hold_count, 1);
    player_tap(player, KEY_PAD_A);
    player_wait(player, 5);
    assert_int_equal(player_screen(player), SCREEN_COUNT);
    assert_int_equal(career->lift, LIFT_UP);

    const double hauled_kg = career->hauled_kg;
    player_come_back(player);
    assert_near(player_game(player)->career->hauled_kg, hauled_kg, 0);
    player_stop(player);
}

/* Goes once round the topmost screen's rows. */
static int count_rows(Player *player) {
    const MenuState *menu = &player->play->screens.stack[player->play->screens.depth - 1].menu;
    const int first = menu->focus;
    int rows = 0;
    do player_tap(player, KEY_DOWN);
    while (++rows < 1000 && menu->focus != first);
    return rows;
}

typedef struct {
    ScreenId id;
    int rows; /* or 0 where the data decides */
} Link;

/* Opens each of the next rows in turn, and comes back. */
static void follow_links(Player *player, const Link *links, int count) {
    const ScreenId parent = player_screen(player);
    for (int i = 0; i < count; i++) {
        choose(player, 1);
        assert_int_equal(player_screen(player), links[i].id);
        if (links[i].rows) assert_int_equal(count_rows(player), links[i].rows);
        player_tap(player, KEY_ESCAPE);
        assert_int_equal(player_screen(player), parent);
    }
}

TEST(each_row_of_the_title_and_the_depot_opens_its_screen) {
    Player *player = player_start(NULL);
    const Link title[] = {{SCREEN_LESSONS, 14},  {SCREEN_CAREERS},   {SCREEN_HOST, 4},
                          {SCREEN_JOIN, 1},      {SCREEN_SCENARIOS}, {SCREEN_PLACES},
                          {SCREEN_SANDBOX, 11},  {SCREEN_SAVES, 1},  {SCREEN_TERRAIN},
                          {SCREEN_SETTINGS, 19}, {SCREEN_HELP, 9}};
    follow_links(player, title, COUNT_OF(title));
    deliver(player);
    const Vehicle *vehicle = player_game(player);
    const Economy *economy = vehicle->career->economy;
    const Link depot[] = {{SCREEN_MARKET, economy->good_count},
                          {SCREEN_HANGAR, economy->craft_count + 4},
                          {SCREEN_HOLD, 1},
                          {SCREEN_FUEL, 3},
                          {SCREEN_LOGBOOK, 3},
                          {SCREEN_MAP, vehicle->world->sites->pad_count /* not this one, but a search */}};
    follow_links(player, depot, COUNT_OF(depot));
    player_stop(player);
}

TEST(a_scanned_order_to_fly_leaves_the_title_and_the_depot) {
    Player *player = player_start(NULL);
    player_command(player, "accelerate");
    assert_int_equal(player_screen(player), SCREEN_COUNT);
    deliver(player);
    assert_int_equal(player_screen(player), SCREEN_DEPOT);
    player_command(player, "autopilot to Purbach");
    player_wait(player, 5);
    assert_int_equal(vehicle_state(player_game(player)), VEHICLE_RUNNING);
    player_stop(player);
}

TEST(the_market_buys_and_sells_in_steps) {
    Player *player = player_start(NULL);
    player_tap(player, KEY_ENTER);
    deliver(player);
    choose(player, 1);
    assert_int_equal(player_screen(player), SCREEN_MARKET);
    player_tap(player, KEY_RIGHT);
    assert_near(player_game(player)->flight.cargo_kg, 100, 1e-6);
    player_tap(player, KEY_LEFT);
    assert_near(player_game(player)->flight.cargo_kg, 0, 1e-6);
    player_stop(player);
}

TEST(a_crash_shows_its_debrief_and_can_be_tried_again_at_once) {
    Player *player = player_start("hop");
    player_command(player, "place agl=5 up=-10");
    player_wait(player, 4);
    player_tap(player, KEY_ESCAPE);
    assert_int_equal(player_screen(player), SCREEN_RESULT);
    player_tap(player, KEY_BACKSPACE);
    assert_int_equal(player_screen(player), SCREEN_COUNT);
    assert_int_equal(vehicle_state(player_game(player)), VEHICLE_LANDED);
    player_stop(player);
}

TEST(a_crash_in_a_career_leads_to_a_new_craft) {
    Player *player = player_start(NULL);
    player_tap(player, KEY_ENTER);
    player_command(player, "explode");
    player_wait(player, 4);
    player_tap(player, KEY_ENTER);
    assert_int_equal(player_screen(player), SCREEN_RESULT);
    choose(player, 0);
    player_wait(player, 8);
    assert_int_equal(vehicle_state(player_game(player)), VEHICLE_LANDED);
    assert_int_equal(player_screen(player), SCREEN_DEPOT);
    player_stop(player);
}

TEST(a_menu_holds_time_still) {
    Player *player = player_start("lesson-1");
    player_tap(player, KEY_F1);
    const int64_t tick = player_game(player)->flight.tick;
    player_wait(player, 1);
    assert_int_equal(player_game(player)->flight.tick, tick);
    player_stop(player);
}

TEST(settings_and_keys_are_kept) {
    Player *player = player_start("hop");
    player_tap(player, KEY_3);
    screens_open(player->play, SCREEN_SETTINGS);
    player_click(player, 200, 140 + 32 * 3.5); /* mouse flight, under a heading and two rows */
    player_tap(player, KEY_UP);
    player_tap(player, KEY_UP);
    choose(player, 0);
    assert_int_equal(player_screen(player), SCREEN_KEYS);
    player_tap(player, KEY_DELETE);
    choose(player, 0);
    player_type(player, "/");

    player_come_back(player);
    const Play *play = player->play;
    assert_true(play->settings.fog && play->settings.mouse_flight);
    assert_string_equal(
        command_format(bindings_command(&play->bindings, KEYMAP_STANDARD, (Chord){KEY_SLASH})).text,
        "hold accelerate");
    assert_string_equal(
        command_format(bindings_command(&play->bindings, KEYMAP_STANDARD, (Chord){KEY_SPACE})).text, "");
    player_stop(player);
}

TEST(free_flight_starts_over_the_place_that_was_typed) {
    Player *player = player_start(NULL);
    choose(player, 6);
    assert_int_equal(player_screen(player), SCREEN_PLACES);
    player_type(player, "no such place");
    choose(player, 0);
    assert_contains(player_notices(player), "no such place");
    play_handle(player->play, &(InputEvent){INPUT_KEY, KEY_BACKSPACE, .level = 1, .control = true});
    player_type(player, "tsiolkovs");
    choose(player, 0);
    assert_int_equal(player_screen(player), SCREEN_COUNT);
    assert_null(player_game(player)->career);
    assert_between(
        geo_distance_m(player_game(player)->flight.position, at_lat_lon(-20.4, 129), MOON_RADIUS_M), 0,
        150e3);
    player_stop(player);
}

TEST(a_damaged_career_is_reported_and_the_game_still_opens) {
    Player *player = player_start(NULL);
    player_command(player, "scenario hop");
    Error error;
    char *path = saves_path(SAVE_CAREER, "Pilot", &error);
    assert_ok(files_replace(path, "junk", 4, &error), &error);
    player_come_back(player);
    assert_contains(player_notices(player), "latest good copy is open");
    assert_true(player_screen(player) == SCREEN_TITLE && play_vehicle(player->play)->career);
    SCOPED char *kept = memory_format("%s.damaged", path);
    char *text = files_read(kept, 100, NULL, &error);
    assert_string_equal(text, "junk");
    free(text);
    free(path);
    player_stop(player);
}

TEST(a_career_with_no_good_copy_leads_to_the_title) {
    Error error;
    SCOPED char *path = saves_path(SAVE_CAREER, "lost", &error);
    assert_ok(files_make_parents(path, &error) && files_replace(path, "junk", 4, &error), &error);
    Play *play = play_open(&(SessionOptions){{&(TerrainOptions){.detail = false}}},
                           &(GameStart){.career = "lost"}, true, &error);
    assert_ok(play, &error);
    assert_true(screens_has(&play->screens, SCREEN_TITLE));
    assert_contains(play->notices.items[0].message.text, path);
    assert_ok(play_close(play, &error), &error);
    SCOPED char *text = files_read(path, 100, NULL, &error);
    assert_string_equal(text, "junk");
    remove(path);
}

static InputEvent random_event(Random *random) {
    static const Key COMMON[] = {KEY_UP,    KEY_DOWN,  KEY_DOWN,  KEY_DOWN,   KEY_LEFT,
                                 KEY_RIGHT, KEY_ENTER, KEY_ENTER, KEY_ESCAPE, KEY_MOUSE_LEFT};
    const uint64_t pick = random_next(random) >> 8;
    InputEvent event = {pick % 16 ? INPUT_KEY : (InputKind)(pick / 16 % INPUT_CLOSE), .level = 1,
                        .x = random_between(random, 0, CANVAS_WIDTH),
                        .y = random_between(random, 0, CANVAS_HEIGHT)};
    event.key =
        pick % 3 ? COMMON[pick / 256 % (sizeof COMMON / sizeof *COMMON)] : (Key)(pick / 256 % KEY_COUNT);
    if (event.key >= KEY_A && event.key <= KEY_Z) event.letter = 'a' + event.key - KEY_A;
    return event;
}

TEST(after_any_input_the_keys_are_released_and_the_career_opens) {
    Player *player = player_start(NULL);
    Play *play = player->play;
    Random random = {6};
    player_tap(player, KEY_ENTER);
    deliver(player);
    for (int i = 0; i < FEWER_IF_SANITIZED(4000); i++) {
        InputEvent event = random_event(&random);
        play_handle(play, &event);
        screens_close(&play->screens, SCREEN_TERRAIN); /* it could start a download */
        screens_close(&play->screens, SCREEN_HOST);    /* and these two could use the network */
        screens_close(&play->screens, SCREEN_JOIN);
        if (i % 50) play->request.kind = OPEN_NOTHING; /* each takes a while */
        player_wait(player, FRAME_S);
        player_move(player, event.key, 1, 0);
        for (Booster booster = 0;
             booster < BOOSTER_COUNT && !session_is_demo(play->session) && !session_replay(play->session);
             booster++)
            assert_near(player_game(player)->flight.pilot.held[booster], 0, 0);
    }
    player_come_back(player);
    assert_non_null(player_game(player)->career);
    player_stop(player);
}

TEST(no_number_of_escapes_launches_from_the_depot) {
    Player *player = player_start(NULL);
    deliver(player);
    choose(player, 0);
    for (int i = 0; i < 5; i++) player_tap(player, KEY_ESCAPE);
    player_wait(player, 5);
    assert_int_equal(player_game(player)->career->lift, LIFT_DOWN);
    assert_int_equal(player_screen(player), SCREEN_DEPOT);
    player_stop(player);
}

TEST(pads_are_listed_nearest_first_and_the_map_leaves_out_this_one) {
    Player *player = player_start(NULL);
    const Vehicle *vehicle = player_game(player);
    const Sites *sites = vehicle->world->sites;
    PadDistance pads[PAD_MAX];
    page_sort_pads(vehicle, pads);
    for (int i = 1; i < sites->pad_count; i++)
        assert_true(vec3_dot(sites->pads[pads[i].pad].direction, vehicle->flight.position) <
                    vec3_dot(sites->pads[pads[i - 1].pad].direction, vehicle->flight.position));
    screens_open(player->play, SCREEN_MAP);
    choose(player, 0);
    assert_int_equal(vehicle_pad(vehicle), pads[0].pad);
    assert_int_equal(vehicle->target, pads[1].pad);

    screens_open(player->play, SCREEN_MAP);
    choose(player, sites->pad_count - 1);
    choose(player, 1); /* the first of the sights */
    assert_false(screens_has(&player->play->screens, SCREEN_MAP));
    const LatLon copernicus = geo_lat_lon(vehicle_target(vehicle).position);
    assert_near(copernicus.lat_deg, 9.62, 0.01);
    assert_near(copernicus.lon_deg, -20.08, 0.01);
    player_stop(player);
}

TEST(a_briefing_goes_with_its_scenario) {
    Player *player = player_start("classic");
    assert_contains(player_notices(player), "Up fires the engine");
    player_command(player, "scenario hop");
    assert_null(strstr(player_notices(player), "Up fires the engine"));
    player_stop(player);
}

TEST(answers_to_commands_stay_inside_the_window) {
    Player *player = player_start(NULL);
    const Play *play = player->play;
    const char *const lines[] = {"status", "upgrades"};
    for (int i = 0; i < COUNT_OF(lines); i++) {
        player_command(player, lines[i]);
        const ListingLayout layout = notices_listing_layout(&play->notices, 800, play->bounds);
        assert_true(layout.x >= 0 && layout.x + layout.width <= play->bounds.width);
        const char *last = play->notices.items[play->notices.count - 1].message.text;
        assert_between((double)strlen(last) * layout.column, 300, layout.width);
    }
    player_stop(player);
}

TEST(ranks_are_shown_by_their_titles) {
    Player *player = player_start(NULL);
    const Career *career = player_game(player)->career;
    assert_contains(page_standing(career).text, "Apprentice  ·");
    for (int i = 0; i < career->economy->rank_count; i++)
        assert_null(strpbrk(career->economy->ranks[i].title, "0123456789"));
    player_stop(player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(space_on_the_title_screen_is_the_first_lift_off),
        cmocka_unit_test(one_button_leads_from_a_delivery_to_the_next_job),
        cmocka_unit_test(each_row_of_the_title_and_the_depot_opens_its_screen),
        cmocka_unit_test(a_scanned_order_to_fly_leaves_the_title_and_the_depot),
        cmocka_unit_test(the_market_buys_and_sells_in_steps),
        cmocka_unit_test(a_crash_shows_its_debrief_and_can_be_tried_again_at_once),
        cmocka_unit_test(a_crash_in_a_career_leads_to_a_new_craft),
        cmocka_unit_test(a_menu_holds_time_still),
        cmocka_unit_test(settings_and_keys_are_kept),
        cmocka_unit_test(free_flight_starts_over_the_place_that_was_typed),
        cmocka_unit_test(a_damaged_career_is_reported_and_the_game_still_opens),
        cmocka_unit_test(a_career_with_no_good_copy_leads_to_the_title),
        cmocka_unit_test(after_any_input_the_keys_are_released_and_the_career_opens),
        cmocka_unit_test(no_number_of_escapes_launches_from_the_depot),
        cmocka_unit_test(pads_are_listed_nearest_first_and_the_map_leaves_out_this_one),
        cmocka_unit_test(a_briefing_goes_with_its_scenario),
        cmocka_unit_test(answers_to_commands_stay_inside_the_window),
        cmocka_unit_test(ranks_are_shown_by_their_titles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
