/* What a server will not take: false flights, false updates, other people's names, and callers past its
 * limits. */
#include <string.h>

#include "net/protocol/post.h"
#include "net/protocol/state_transfer.h"
#include "os/clock.h"
#include "server/moderation.h"
#include "server/moons.h"
#include "server/seat.h"
#include "sim/save/state.h"

static TestMoon moon;

static int start(void **state) {
    (void)state;
    moon = moons_start("trust");
    return 0;
}

static int stop(void **state) {
    (void)state;
    moons_stop(&moon);
    return 0;
}

TEST(a_flight_has_its_offline_hash_through_a_restart_of_the_server) {
    Session *solo =
                open_session_with((SessionOptions){.game = {moons_terrain()}}, (GameStart){.career = "Ann"}),
            *ann = moons_join(&moon, "Ann");
    const char *const halves[] = {"accept 1; autopilot to; wait 30; status",
                                  "gear 2; wait until down; wait 3"};
    play(solo, halves[0]);
    play(ann, halves[0]);
    moons_stop(&moon);
    play(solo, halves[1]);
    play(ann, halves[1]);
    moons_resume(&moon);
    play(ann, "save");
    assert_true(career_of(ann)->debrief.delivered);
    assert_int_equal(state_hash(session_vehicle(ann)), state_hash(session_vehicle(solo)));
    close_session(ann);
    ann = moons_join(&moon, "Ann");
    assert_int_equal(state_hash(session_vehicle(ann)), state_hash(session_vehicle(solo)));
    close_session(ann);
    close_session(solo);
}

TEST(a_landing_that_its_commands_do_not_give_is_not_paid) {
    Session *liar = moons_join(&moon, "Liar");
    play(liar, "load 500; wait 2; hold accelerate; wait 1.5; release accelerate");
    const double credits = career_of(liar)->credits;
    Vehicle *vehicle = (Vehicle *)session_vehicle(liar);
    const Vec3 garden = vehicle->world->sites->pads[pad_named(liar, "Purbach Garden")].direction;
    flight_place(&vehicle->physics, &vehicle->flight, &(Placement){garden, 0.505, true, {0, 0, -1}});
    play(liar, "wait until down 2");
    assert_true(session_vehicle(liar) != vehicle || career_of(liar)->credits > credits);
    play(liar, "status");
    assert_contains(last_message(liar, MESSAGE_ERROR), "differed from the server's");
    assert_true(career_of(liar)->credits <= credits && career_of(liar)->hauled_kg == 0);
    Error error;
    assert_false(session_close(liar, &error));
    liar = moons_join(&moon, "Liar");
    assert_true(career_of(liar)->credits <= credits && career_of(liar)->hold_count == 1);
    close_session(liar);
}

typedef struct {
    Network *network;
    NetChannel *channel;
    Packet packet; /* the last that came */
} RawClient;

static RawClient call(void) {
    RawClient raw = {network_create(NULL, &(Error){0})};
    raw.channel = network_connect(raw.network, moon.address.ips[0], moon.address.port);
    while (channel_state(raw.channel) == CHANNEL_OPENING) network_poll(raw.network, 0.01);
    return raw;
}

static void await(RawClient *raw, PacketKind kind) {
    for (ByteSpan frame;; network_poll(raw->network, 0.01)) {
        while (channel_receive(raw->channel, SERVER_PACKET_LIMIT, &frame)) {
            assert_true(packet_read(frame, &raw->packet));
            if (raw->packet.kind == kind) return;
        }
        assert_int_equal(channel_state(raw->channel), CHANNEL_OPEN);
    }
}

static RawClient enter(const char *pilot) {
    RawClient raw = call();
    Packet hello = {PACKET_HELLO, .hello = {PROTOCOL_VERSION, MOONHAUL_VERSION}};
    memcpy(hello.hello.pilot, pilot, strlen(pilot) + 1);
    post_packet(raw.channel, &hello);
    post_packet(raw.channel, &(Packet){PACKET_ENTER});
    await(&raw, PACKET_WELCOME);
    return raw;
}

static void assert_sent_off(RawClient *raw, const char *part) {
    await(raw, PACKET_REFUSAL);
    assert_contains(raw->packet.refusal.reason, part);
    network_destroy(raw->network);
}

static void assert_entry_refused(StreamEntry entry, const char *part) {
    RawClient raw = enter("Raw");
    entry.place = (StreamPlace){raw.packet.welcome.place.generation, entry.place.sequence + 1};
    post_packet(raw.channel, &(Packet){PACKET_ENTRY, .entry = entry});
    assert_sent_off(&raw, part);
}

TEST(only_a_careers_commands_and_the_servers_own_updates_are_taken) {
    static const char *const lines[] = {"place agl=1", "scenario x.ini", "save x",
                                        "wait 1e7",    "load 1e99",      "fail engine"};
    for (int i = 0; i < COUNT_OF(lines); i++) {
        StreamEntry entry = {.kind = ENTRY_COMMAND};
        memcpy(entry.line, lines[i], strlen(lines[i]) + 1);
        assert_entry_refused(entry, "not one that a server takes");
    }
    static const uint8_t gift[] = "{\"awarded\":1000000}";
    assert_entry_refused(
        (StreamEntry){.kind = ENTRY_UPDATE, .update = {(int64_t)1 << 50, .text = {gift, sizeof gift - 1}}},
        "not the server's");
    assert_entry_refused((StreamEntry){.place.sequence = 5}, "out of its order");
}

TEST(another_release_and_an_oversized_message_are_refused_at_the_door) {
    RawClient raw = call();
    post_packet(raw.channel, &(Packet){PACKET_HELLO, .hello = {PROTOCOL_VERSION + 1, "9.0.0"}});
    assert_sent_off(&raw, "you run 9.0.0");
    raw = call();
    channel_send(raw.channel, (ByteSpan){(const uint8_t[]){0xff, 0xff, 0xff}, 3});
    assert_sent_off(&raw, "too large");
}

/* One never reads, and asks for more all the while. One has three days of flight for the server to fly. */
TEST(stalled_and_hurrying_clients_hold_up_nobody) {
    RawClient stalled = enter("Stalled");
    for (int i = 0; i < 2000; i++) post_packet(stalled.channel, &(Packet){PACKET_ASK_BOARDS});
    channel_send(stalled.channel, (ByteSpan){(const uint8_t[]){100, 0, 0, 1}, 4});
    network_poll(stalled.network, 0);

    RawClient hurried = enter("Hurried");
    const int64_t generation = hurried.packet.welcome.place.generation, entries = 100000;
    for (int64_t i = 1; i <= entries; i++)
        post_packet(hurried.channel,
                    &(Packet){PACKET_ENTRY,
                              .entry = {{generation, i}, ENTRY_TICKS_MAX, ENTRY_COMMAND, .line = "gear 2"}});
    network_poll(hurried.network, 0);

    Session *bob = moons_join(&moon, "Bob");
    play(bob, "load 100; status; save");
    close_session(bob);
    await(&hurried, PACKET_RECEIPT);
    assert_true(hurried.packet.receipt.flown < entries);
    moons_stop(&moon);
    network_destroy(stalled.network);
    network_destroy(hurried.network);
    moons_resume(&moon);
}

TEST(a_name_belongs_to_its_first_user_and_the_host_can_ban_it) {
    Error error;
    VisitTicket thief = moons_ticket(&moon, "ANN"), own = moons_ticket(&moon, "Ann"), alias = own;
    assert_turned_away(&thief, "belongs to another pilot");
    own.login.key = (KeyPrint){"0000-0000-0000-0000-0000-0000-0000-0000"};
    assert_turned_away(&own, "key has changed");
    own.login.key = host_facts(moon.host).server.key;

    Session *ann = moons_join_with(&own, false);
    assert_refused(ann, "ban Bob", "only the host");
    assert_ok(moderation_order(moon.folder, MODERATION_BAN, "aNN", &error), &error);
    while (session_run_line(ann, "status", &error)) clock_sleep_s(0.02);
    assert_contains(error.message, "banned");
    assert_false(session_close(ann, &error));
    memcpy(alias.login.pilot, "Anna", sizeof "Anna");
    assert_turned_away(&alias, "banned");
    assert_ok(moderation_order(moon.folder, MODERATION_UNBAN, "Ann", &error) &&
                  moderation_order(moon.folder, MODERATION_RELEASE, "Ann", &error),
              &error);
    ann = moons_join_with(&thief, false);
    assert_string_equal(career_of(ann)->name, "ANN");
    assert_true(career_of(ann)->hauled_kg > 0);
    close_session(ann);
    assert_turned_away(&own, "belongs to another pilot");
}

TEST(a_replay_from_a_server_cannot_name_a_file) {
    Session *solo =
        open_session_with((SessionOptions){.game = {moons_terrain()}}, (GameStart){.career = "Solo"});
    SCOPED_JSON cJSON *replay =
        cJSON_Parse("{\"start\": {\"SETUP\": {\"pack\": \"a.pack\"}, \"setup\": {\"pack\": \"b.pack\"}}}");
    Error error;
    assert_ok(transfer_complete_replay(replay, session_vehicle(solo), &error), &error);
    SCOPED char *text = cJSON_PrintUnformatted(replay);
    assert_null(strstr(text, ".pack"));
    assert_contains(text, "\"scenario_file\":\"career\"");
    close_session(solo);
}

int main(void) {
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flight_has_its_offline_hash_through_a_restart_of_the_server),
        cmocka_unit_test(a_landing_that_its_commands_do_not_give_is_not_paid),
        cmocka_unit_test(only_a_careers_commands_and_the_servers_own_updates_are_taken),
        cmocka_unit_test(another_release_and_an_oversized_message_are_refused_at_the_door),
        cmocka_unit_test(stalled_and_hurrying_clients_hold_up_nobody),
        cmocka_unit_test(a_name_belongs_to_its_first_user_and_the_host_can_ban_it),
        cmocka_unit_test(a_replay_from_a_server_cannot_name_a_file),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
