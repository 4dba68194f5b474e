/* How a flight ends for the player: the wreck, the debrief and the replay. */
#include "client/player.h"
#include "os/files.h"
#include "os/memory.h"

static Player *start_career_aloft(void) {
    Player *player = player_start(NULL);
    player_command(player, "autopilot to");
    player_command(player, "wait 20");
    return player;
}

static void assert_plots_cover_the_debrief(const Player *player) {
    const Telemetry *telemetry = &player_game(player)->telemetry;
    assert_near(telemetry->samples[0].time_s, 0, 0.02);
    assert_near(telemetry->samples[telemetry->count - 1].time_s,
                player_game(player)->career->debrief.entry.duration_s, 0.03);
}

/* Lands off any pad. */
static void put_down(Player *player) {
    player_command(player, "autopilot land");
    player_command(player, "wait until down");
    assert_true(player_game(player)->flight.status == FLIGHT_LANDED &&
                vehicle_pad(player_game(player)) == NONE);
}

TEST(the_plots_cover_the_whole_flight_after_quitting_and_after_a_stop_on_the_way) {
    Player *player = start_career_aloft();
    player_come_back(player);
    player_command(player, "pause off");
    put_down(player);
    player_command(player, "wait 30");
    player_command(player, "autopilot to");
    player_command(player, "wait until down");
    assert_true(player_game(player)->career->hauled_kg > 0);
    assert_plots_cover_the_debrief(player);
    player_come_back(player);
    assert_plots_cover_the_debrief(player);
    player_stop(player);
}

TEST(a_replay_that_ends_in_a_rescue_ends_where_the_craft_was) {
    Player *player = start_career_aloft();
    put_down(player);
    player_command(player, "wait 10");
    const Vec3 stranded = player_game(player)->flight.position;
    player_command(player, "restart");
    assert_int_equal(player_screen(player), SCREEN_DEPOT);
    assert_plots_cover_the_debrief(player);
    play_request_replay(player->play);
    player_wait(player, FRAME_S);
    player_command(player, "wait 1000");
    player_wait(player, FRAME_S);
    assert_non_null(session_replay(player->play->session));
    assert_near(vec3_distance(player_game(player)->flight.position, stranded), 0, 0.1);
    player_stop(player);
}

static void choose_second_row(Player *player) {
    player_tap(player, KEY_DOWN);
    player_tap(player, KEY_ENTER);
    player_wait(player, FRAME_S);
}

TEST(a_careers_crash_can_be_watched_again_and_the_career_then_goes_on) {
    Player *player = start_career_aloft();
    player_command(player, "explode");
    player_tap(player, KEY_ESCAPE);
    choose_second_row(player);
    assert_near(replay_length_s(session_replay(player->play->session)), 20, 0.1);
    player_tap(player, KEY_ESCAPE);
    choose_second_row(player);
    assert_null(session_replay(player->play->session));
    player_tap(player, KEY_ESCAPE);
    assert_int_equal(player_screen(player), SCREEN_RESULT);
    player_tap(player, KEY_ENTER);
    assert_int_equal(player_screen(player), SCREEN_DEPOT);
    player_stop(player);
}

TEST(the_wreck_stays_in_view_until_the_player_asks_for_the_debrief) {
    Player *player = player_start("hop");
    player_command(player, "explode");
    player_tap(player, KEY_SPACE); /* still trying to fly */
    player_wait(player, 30);
    assert_int_equal(player_screen(player), SCREEN_COUNT);
    player_tap(player, KEY_PAD_A);
    assert_int_equal(player_screen(player), SCREEN_RESULT);
    player_tap(player, KEY_ESCAPE);
    player_tap(player, KEY_ESCAPE);
    assert_int_equal(player_screen(player), SCREEN_PAUSE);
    player_stop(player);
}

TEST(a_released_career_that_was_left_in_flight_has_plots_on_the_debriefs_clock) {
    Player *player = player_start("hop");
    Error error;
    size_t size = 0;
    SCOPED char *bytes = files_read(RELEASED_FILES "/flying.save", 1 << 20, &size, &error);
    SCOPED char *path = saves_path(SAVE_CAREER, "Old", &error);
    assert_ok(bytes && files_make_parents(path, &error) && files_replace(path, bytes, size, &error), &error);
    player_command(player, "career Old");
    player_command(player, "pause off");
    player_command(player, "wait 5");
    player_command(player, "explode");
    const Telemetry *telemetry = &player_game(player)->telemetry;
    assert_true(telemetry->samples[0].time_s > 30);
    assert_near(telemetry->samples[telemetry->count - 1].time_s,
                player_game(player)->career->debrief.entry.duration_s, 0.03);
    player_stop(player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plots_cover_the_whole_flight_after_quitting_and_after_a_stop_on_the_way),
        cmocka_unit_test(a_replay_that_ends_in_a_rescue_ends_where_the_craft_was),
        cmocka_unit_test(a_careers_crash_can_be_watched_again_and_the_career_then_goes_on),
        cmocka_unit_test(the_wreck_stays_in_view_until_the_player_asks_for_the_debrief),
        cmocka_unit_test(a_released_career_that_was_left_in_flight_has_plots_on_the_debriefs_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
