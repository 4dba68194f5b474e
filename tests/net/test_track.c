/* Another pilot's craft moves smoothly over a bad line. The line is a model of TCP on two hops, to the server
 * and from it: each has delay and jitter, and a lost packet holds up all behind it until it has been sent
 * again. */
#include <stdio.h>

#include "math/random.h"
#include "net/client/track.h"
#include "support/check.h"

#define FRAME_S (1.0 / 60)
#define SPEED_M_S 40.0
#define TURN_M 800.0 /* so that it accelerates at 2 m/s2 */
#define RADIUS_M 1738000.0

static Pose circling(double time_s) {
    const double angle = time_s * SPEED_M_S / TURN_M;
    return (Pose){time_s,
                  {RADIUS_M, TURN_M * cos(angle), TURN_M * sin(angle)},
                  {0, -SPEED_M_S * sin(angle), SPEED_M_S * cos(angle)},
                  {1}};
}

static double over_hop_s(Random *random, double sent_s, double *last_s) {
    double at_s = sent_s + 0.2 + random_between(random, -0.05, 0.05);
    while (random_unit(random) < 0.02) at_s += 0.6; /* a round trip, and the timeout's margin */
    return *last_s = fmax(*last_s, at_s);
}

TEST(it_keeps_to_its_path_and_its_speed) {
    Random random = {17};
    PoseTrack track = {0};
    double first_s = 0, second_s = 0, due_s = 0, worst_speed = 0, worst_offset_m = 0, latest_s = 0;
    int64_t sent_ms = 0;
    Vec3 before = {0};
    for (int frame = 0; frame < 600 * 60; frame++) {
        const double now_s = frame * FRAME_S;
        while (due_s <= now_s) {
            track_add(&track, &(PoseReport){0, sent_ms, circling((double)sent_ms / 1000), FLIGHT_FLYING},
                      now_s);
            sent_ms += 100;
            due_s = over_hop_s(&random, over_hop_s(&random, (double)sent_ms / 1000, &first_s), &second_s);
        }
        track_advance(&track, now_s);
        const Vec3 position = track.shown.pose.position;
        if (now_s > 5) {
            worst_speed = fmax(worst_speed, fabs(vec3_distance(position, before) / FRAME_S / SPEED_M_S - 1));
            worst_offset_m = fmax(worst_offset_m, fabs(hypot(position.y, position.z) - TURN_M));
            latest_s = fmax(latest_s, now_s - track.shown.pose.time_s);
        }
        before = position;
    }
    printf("speed within %.1f%%, path within %.2f m, at most %.2f s late\n", 100 * worst_speed,
           worst_offset_m, latest_s);
    assert_between(worst_speed, 0, 0.2);
    assert_between(worst_offset_m, 0, 2);
    assert_between(latest_s, 0.4, 1);
}

static void fly(PoseTrack *track, int from_ms, int to_ms, double rate, double began_s, int jumps) {
    for (int ms = from_ms; ms < to_ms; ms += 20) {
        const PoseReport report = {0, ms, circling(began_s + rate * (ms - from_ms) / 1000), FLIGHT_FLYING,
                                   jumps};
        if (ms % 100 == 0) track_add(track, &report, ms / 1000.0);
        track_advance(track, ms / 1000.0);
    }
}

TEST(it_follows_a_warp_stands_in_a_pause_and_jumps_with_a_rescue) {
    PoseTrack track = {0};
    fly(&track, 0, 3000, 10, 0, 0);
    assert_between(track.shown.pose.time_s, 25, 30);
    assert_between(vec3_distance(track.shown.pose.position, circling(track.shown.pose.time_s).position), 0,
                   0.05);
    fly(&track, 3000, 3200, 0, 30, 0);
    for (int second = 4; second < 10; second++) track_advance(&track, second);
    assert_between(vec3_distance(track.shown.pose.position, circling(30).position), 0, 0.05);
    fly(&track, 10000, 11000, 0, 90, 1);
    assert_between(vec3_distance(track.shown.pose.position, circling(90).position), 0, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_to_its_path_and_its_speed),
        cmocka_unit_test(it_follows_a_warp_stands_in_a_pause_and_jumps_with_a_rescue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
