/* Hosting, joining and a shared Moon's screens, with nothing drawn. Every server is on a free port of
 * loopback. */
#include <stdlib.h>
#include <string.h>

#include "client/online/presence.h"
#include "client/player.h"
#include "os/clock.h"
#include "os/paths.h"

#define PATIENCE_S 120.0 /* for a very slow machine */

static void turn(Player *one, Player *other, double began_s) {
    assert_true(clock_now_s() < began_s + PATIENCE_S);
    clock_sleep_s(0.005);
    player_wait(one, FRAME_S);
    if (other) player_wait(other, FRAME_S);
}

#define UNTIL(condition, one, other)                                                                         \
    for (const double began_s = clock_now_s(); !(condition);) turn(one, other, began_s)

static Player *start(const char *scenario) {
    Player *player = player_start(scenario);
    player->terrain.detail = false; /* a server's world then opens five times as fast */
    return player;
}

static void choose(Player *player, int rows_down) {
    for (int i = 0; i < abs(rows_down); i++) player_tap(player, rows_down > 0 ? KEY_DOWN : KEY_UP);
    player_tap(player, KEY_ENTER);
}

/* And goes on to the next row. */
static void fill(Player *player, const char *text) {
    play_handle(player->play, &(InputEvent){INPUT_KEY, KEY_BACKSPACE, .level = 1, .control = true});
    player_type(player, text);
    player_tap(player, KEY_ENTER);
}

static void await_answer(Player *player) {
    assert_int_equal(player_screen(player), SCREEN_JOINING);
    UNTIL(player_screen(player) != SCREEN_JOINING, player, NULL);
}

static const Visit *visit_of(const Player *player) { return session_visit(player->play->session); }

static const char *last_said(const Player *player) {
    const Community *community = visit_community(visit_of(player));
    return community->chat_count ? community_chat(community, community->chat_count - 1)->text : "";
}

static void host_as(Player *player, const char *pilot) {
    choose(player, 3);
    fill(player, pilot);
    player_tap(player, KEY_DOWN);
    fill(player, "0");
    choose(player, 0);
    await_answer(player);
    assert_int_equal(player_screen(player), SCREEN_HOST);
    assert_int_equal(player->play->online.own.addresses.ip_count, 0); /* none but loopback */
    choose(player, 0);
}

TEST(two_friends_meet_talk_and_part) {
    Player *bob = start("hop"), *ann = start(NULL);
    host_as(ann, "Ann");
    screens_open(bob->play, SCREEN_JOIN);
    choose(bob, 0); /* the two share a keyring, so it is remembered */
    player_tap(bob, KEY_UP);
    fill(bob, "Bob");
    choose(bob, 0);
    await_answer(bob);
    UNTIL(ann->play->snapshot->pilots.count && bob->play->snapshot->pilots.count, ann, bob);
    const PilotMark *seen = ann->play->snapshot->pilots.marks;
    assert_string_equal(seen->name, "Bob");
    assert_between(vec3_distance(seen->position, player_game(ann)->flight.position), 2 * seen->radius_m, 20);

    UNTIL(player_screen(ann) == SCREEN_DEPOT, ann, bob);
    play_handle(bob->play, &(InputEvent){INPUT_FOCUS_LOST});
    player_tap(ann, KEY_SEMICOLON);
    player_type(ann, "/quit [F1] 100%s #1");
    player_tap(ann, KEY_ENTER);
    UNTIL(!strcmp(last_said(bob), "/quit [F1] 100%s #1"), ann, bob);
    assert_false(ann->play->quitting || ann->play->online.chat.open);
    assert_int_equal(player_screen(ann), SCREEN_DEPOT);

    screens_open(ann->play, SCREEN_PILOTS);
    choose(ann, 0);
    choose(ann, 2);
    choose(ann, 0);
    UNTIL(presence_is_lost(bob->play), ann, bob);
    screens_open(bob->play, SCREEN_PAUSE);
    choose(bob, 1);
    await_answer(bob);
    assert_int_equal(player_screen(bob), SCREEN_SERVER);
    assert_contains(bob->play->online.failure.reason.message, "banned");
    player_stop(bob);

    screens_open(ann->play, SCREEN_SHARED);
    choose(ann, -1);
    choose(ann, 0);
    UNTIL(!ann->play->online.own.host, ann, NULL);
    assert_int_equal(player_screen(ann), SCREEN_TITLE);
    assert_string_equal(player_game(ann)->career->name, FIRST_CAREER);
    player_stop(ann);
}

TEST(enter_leads_back_from_a_replay_to_the_same_career) {
    Player *player = start(NULL);
    host_as(player, "Ann");
    player_command(player, "accelerate");
    player_wait(player, 3);
    const int64_t ticks = player_game(player)->flight.tick;
    play_request_replay(player->play);
    player_wait(player, 1);
    assert_true(presence_is_watching(player->play));
    player_tap(player, KEY_ENTER);
    await_answer(player);
    assert_true(presence_is_at_home(player->play));
    assert_string_equal(player_game(player)->career->name, "Ann");
    assert_between((double)(player_game(player)->flight.tick - ticks), 0, 0.1 * FLIGHT_TICKS_PER_S);
    player_stop(player);
}

static ServerHost *serve(Player *player, const char *name, const char *listen) {
    Error error;
    SCOPED char *folder = paths_user_data(name);
    ServerHost *host = host_start(&(ServerOptions){folder, listen, "sesame", 1, &player->terrain}, &error);
    assert_ok(host, &error);
    return host;
}

TEST(the_password_is_asked_for_and_a_changed_key_must_be_trusted) {
    Player *player = start(NULL);
    const JoinOutcome *failure = &player->play->online.failure;
    ServerHost *host = serve(player, "first", "127.0.0.1:0");
    const Phrase address = phrase("%s", host_join_options(host, "").address);
    Error error;
    choose(player, 4);
    choose(player, 0);
    fill(player, address.text);
    fill(player, "Cy");
    choose(player, 0);
    player_wait(player, FRAME_S);
    player_tap(player, KEY_ESCAPE);
    UNTIL(!player->play->online.joining.task.started, player, NULL);
    assert_int_equal(failure->obstacle, OBSTACLE_NONE);

    choose(player, 0);
    await_answer(player);
    assert_int_equal(failure->obstacle, OBSTACLE_PASSWORD);
    fill(player, "guess");
    await_answer(player);
    assert_string_equal(failure->reason.message, "the password is wrong");
    fill(player, "sesame");
    await_answer(player);
    assert_non_null(visit_of(player));

    assert_ok(host_stop(host, &error), &error);
    host = serve(player, "second", address.text);
    UNTIL(presence_is_lost(player->play), player, NULL);
    player_command(player, "rejoin");
    await_answer(player);
    assert_int_equal(failure->obstacle, OBSTACLE_KEY);
    assert_string_equal(failure->key.text, host_facts(host).server.key.text);
    choose(player, 1);
    choose(player, 0);
    await_answer(player);
    assert_int_equal(visit_status(visit_of(player)).link, LINK_UP);

    screens_open(player->play, SCREEN_JOIN);
    choose(player, 0);
    choose(player, 1);
    choose(player, 0);
    assert_int_equal(player->play->online.keyring->count, 0);
    player_stop(player);
    assert_ok(host_stop(host, &error), &error);
}

TEST(a_gamepad_spells_a_name_and_the_password_is_kept) {
    Player *player = start(NULL);
    HostChoices *choices = &player->play->online.choices, later;
    screens_open(player->play, SCREEN_HOST);
    const Key keys[] = {KEY_PAD_DPAD_RIGHT, KEY_PAD_Y,          KEY_PAD_DPAD_RIGHT, KEY_PAD_X,
                        KEY_PAD_DPAD_RIGHT, KEY_PAD_DPAD_RIGHT, KEY_PAD_DPAD_LEFT};
    for (int i = 0; i < COUNT_OF(keys); i++) player_tap(player, keys[i]);
    assert_string_equal(choices->pilot.text, "baa");
    Error error;
    assert_ok(hosting_load(&later, &error), &error);
    assert_string_not_equal(later.password.text, choices->password.text);
    assert_ok(hosting_save(choices, &error) && hosting_load(&later, &error), &error);
    assert_string_equal(later.password.text, choices->password.text);
    player_stop(player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_friends_meet_talk_and_part),
        cmocka_unit_test(enter_leads_back_from_a_replay_to_the_same_career),
        cmocka_unit_test(the_password_is_asked_for_and_a_changed_key_must_be_trusted),
        cmocka_unit_test(a_gamepad_spells_a_name_and_the_password_is_kept)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
