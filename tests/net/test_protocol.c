/* Packets, plain text, names and addresses. */
#include <string.h>

#include "math/random.h"
#include "net/protocol/packet.h"
#include "net/transport/address.h"
#include "net/transport/frame.h"
#include "support/check.h"

static ByteSpan frame_of(ByteQueue *queue, const Packet *packet) {
    queue_clear(queue);
    packet_write(queue, packet);
    ByteSpan bytes = queue_front(queue), frame = {0};
    assert_true(frame_take(&bytes, &frame));
    assert_int_equal(bytes.size, 0);
    return frame;
}

TEST(a_pose_comes_back_within_its_steps_in_under_seventy_bytes) {
    SCOPED_QUEUE ByteQueue queue = {0};
    Random random = {1};
    for (int i = 0; i < 1000; i++) {
        const Vec3 up =
            vec3_unit((Vec3){random_between(&random, -1, 1), random_between(&random, -1, 1), 0.3});
        const Pose pose = {random_between(&random, 0, 1e6),
                           vec3_scale(up, random_between(&random, 1.7e6, 2e6)),
                           vec3_scale(up, random_between(&random, -2000, 2000)),
                           quat_from_rotation(up),
                           {random_unit(&random)}};
        const ByteSpan frame =
            frame_of(&queue, &(Packet){PACKET_POSE, .pose = {i % PILOT_MAX, 3600000, pose}});
        Packet read;
        assert_true(packet_read(frame, &read));
        assert_between((double)frame.size, 0, 70);
        assert_int_equal(read.pose.id, i % PILOT_MAX);
        assert_between(vec3_distance(read.pose.pose.position, pose.position), 0, 0.002);
        assert_between(vec3_distance(read.pose.pose.velocity, pose.velocity), 0, 0.005);
        assert_between(vec3_distance(quat_up(read.pose.pose.attitude), quat_up(pose.attitude)), 0, 0.0005);
        assert_near(read.pose.pose.thrust.main, pose.thrust.main, 0.01);
    }
}

TEST(an_entry_is_exact_and_every_part_of_one_is_refused) {
    SCOPED_QUEUE ByteQueue queue = {0};
    const StreamEntry entry = {{7, (int64_t)1 << 40}, ENTRY_TICKS_MAX, ENTRY_CHECK, UINT64_MAX - 5, 12};
    const ByteSpan frame = frame_of(&queue, &(Packet){PACKET_ENTRY, .entry = entry});
    Packet read;
    for (size_t size = 0; size < frame.size; size++)
        assert_false(packet_read((ByteSpan){frame.data, size}, &read));
    assert_true(packet_read(frame, &read));
    assert_true(read.entry.hash == entry.hash && read.entry.place.sequence == entry.place.sequence);
    assert_int_equal(read.entry.ticks, ENTRY_TICKS_MAX);
    assert_false(packet_read(
        frame_of(&queue, &(Packet){PACKET_ENTRY, .entry = {.ticks = ENTRY_TICKS_MAX + 1}}), &read));
    assert_false(packet_read(frame_of(&queue, &(Packet){PACKET_GONE, .number = PILOT_MAX}), &read));
    assert_false(packet_read(frame_of(&queue, &(Packet){PACKET_CHAT, .chat = {"A", "\033[2J"}}), &read));
}

TEST(text_is_plain_only_without_controls) {
    static const char *const good[] = {"", "%s %n '; DROP", "Zo\xc3\xab \xe6\x9c\x88 \xf0\x9f\x8c\x99"},
                             *const bad[] = {"a\n",      "\x7f",         "\xc2\x9b",     "\x9b",
                                             "\xc0\xa0", "\xe2\x80\xae", "\xed\xa0\x80", "\xe6\x9c"};
    for (int i = 0; i < COUNT_OF(good); i++) assert_true(plain_text(good[i], strlen(good[i])));
    for (int i = 0; i < COUNT_OF(bad); i++) {
        char text[8];
        memcpy(text, bad[i], strlen(bad[i]) + 1);
        assert_false(plain_text(text, strlen(text)));
        plain_make(text);
        assert_true(plain_text(text, strlen(bad[i])));
    }
}

TEST(names_are_compared_without_case) {
    static const char *const bad[] = {"",       " Ann", "Ann ",       "A  n",
                                      "../Ann", "A/n",  "\xd0\x90nn", "abcdefghijklmnopqrstuvwxyzabcdef"};
    Error error;
    assert_ok(plain_check_name("\xc3\x89lo\xc3\xafse O'Neil-2", &error), &error);
    assert_string_equal(plain_fold_name("\xc3\x89LO\xc3\x8fSE_2").text, "\xc3\xa9lo\xc3\xafse_2");
    for (int i = 0; i < COUNT_OF(bad); i++) assert_false(plain_check_name(bad[i], &error));
}

TEST(addresses_are_tidied_and_loopback_is_known) {
    static const char *const bad[] = {"",    "127.0.0.1:", "127.0.0.1:65536", "127.0.0.1:-1", "127.0.0.1:8x",
                                      "[::1"};
    Address address;
    Error error;
    assert_ok(address_find(&address, "127.0.0.1", &error), &error);
    assert_string_equal(address.text, "127.0.0.1:19690");
    assert_true(address_is_loopback(address.ips[0]));
    assert_ok(address_find(&address, "[::1]:80", &error), &error);
    assert_true(address.port == 80 && address_is_loopback(address.ips[0]));
    assert_ok(address_find(&address, ":5", &error), &error);
    assert_false(address_is_loopback(address.ips[0]));
    for (int i = 0; i < COUNT_OF(bad); i++) {
        assert_false(address_find(&address, bad[i], &error));
        assert_contains(error.message, "is no address");
    }
}

/* RFC 4231's first case: a key is padded with zeros. */
TEST(the_keyed_digest_is_hmac_sha_256) {
    Digest key = {0};
    memset(key.bytes, 0x0b, 20);
    const Digest digest = digest_keyed(&key, "Hi There", 8);
    assert_string_equal(digest_print(&digest).text, "b034-4c61-d8db-3853-5ca8-afce-af0b-f12b");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pose_comes_back_within_its_steps_in_under_seventy_bytes),
        cmocka_unit_test(an_entry_is_exact_and_every_part_of_one_is_refused),
        cmocka_unit_test(text_is_plain_only_without_controls),
        cmocka_unit_test(names_are_compared_without_case),
        cmocka_unit_test(addresses_are_tidied_and_loopback_is_known),
        cmocka_unit_test(the_keyed_digest_is_hmac_sha_256),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
