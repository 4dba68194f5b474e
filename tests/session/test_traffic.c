/* The player and the timetabled freighters. Purbach's shuttle first leaves 6 s into a game. */
#include "session/sessions.h"
#include "sim/separation.h"
#include "sim/step.h"
#include "support/terrains.h"

#include <stdlib.h>

static Vehicle *vehicle_of(Session *session) { return (Vehicle *)session_vehicle(session); }

static TrafficCraft shuttle(const Vehicle *vehicle) {
    TrafficCraft craft[TRAFFIC_MAX];
    separation_traffic(vehicle, flight_time_s(&vehicle->flight), craft);
    return craft[traffic_service(vehicle->world->sites, 0)];
}

static void put(Vehicle *vehicle, Vec3 place, double agl_m, double up_m_s) {
    flight_place(&vehicle->physics, &vehicle->flight,
                 &(Placement){vec3_unit(place), agl_m, true, {0, 0, up_m_s}});
}

TEST(a_freighter_holds_short_of_a_taken_apron_and_lands_once_it_is_free) {
    Session *session = open_session((GameStart){.career = "squatter"});
    Vehicle *vehicle = vehicle_of(session);
    const Pad *pad = &vehicle->world->sites->pads[0];
    play(session, "accept 1; wait 30; hold accelerate; wait 1.5; release all");
    put(vehicle, pad->apron, 0.6, -1);
    play(session, "wait until down 5");
    assert_contains(last_message(session, MESSAGE_RADIO), "apron");

    Vec3 before = shuttle(vehicle).position;
    for (int second = 0; second < 600; second++) {
        play(session, "wait 1");
        const Vec3 now = shuttle(vehicle).position;
        assert_between(vec3_distance(now, vehicle->flight.position), 25, 3000);
        assert_between(vec3_distance(now, before), 0, 60);
        before = now;
    }
    assert_true(shuttle(vehicle).flying && vec3_distance(before, pad->apron) < 300);
    assert_contains(last_message(session, MESSAGE_RADIO), "on my spot");

    flight_park(&vehicle->physics, &vehicle->flight, pad->direction, 0);
    play(session, "wait 30");
    assert_near(vec3_distance(shuttle(vehicle).position, pad->apron), 0, 0.01);
    close_session(session);
}

TEST(a_freighter_stays_down_while_the_player_is_overhead) {
    Session *session = open_session((GameStart){"hop"});
    Vehicle *vehicle = vehicle_of(session);
    const Pad *pad = &vehicle->world->sites->pads[0];
    put(vehicle, pad->apron, 150, 0);
    play(session, "hover on; wait 60");
    assert_false(shuttle(vehicle).flying);
    assert_contains(last_message(session, MESSAGE_RADIO), "sit tight");
    play(session, "save waiting; resume waiting; wait 1");
    vehicle = vehicle_of(session);
    assert_false(shuttle(vehicle).flying);

    flight_park(&vehicle->physics, &vehicle->flight, vehicle->world->sites->pads[0].direction, 0);
    play(session, "wait 15");
    assert_true(shuttle(vehicle).flying);
    close_session(session);
}

TEST(flying_into_a_freighter_is_a_crash_and_it_never_stands_inside_a_parked_craft) {
    Session *session = open_session((GameStart){"hop"});
    Vehicle *vehicle = vehicle_of(session);
    const Vec3 apron = vehicle->world->sites->pads[0].apron;
    put(vehicle, apron, 12, -1);
    play(session, "wait until down 10");
    assert_int_equal(vehicle->flight.touchdown.outcome, OUTCOME_CRAFT);

    play(session, "restart");
    flight_park(&vehicle->physics, &vehicle->flight, vec3_unit(apron), 0);
    play(session, "wait 0.2");
    assert_int_equal(vehicle_state(vehicle), VEHICLE_LANDED);
    assert_between(vec3_distance(shuttle(vehicle).position, vehicle->flight.position), 8, 3000);
    close_session(session);
}

TEST(what_is_solid_is_the_freighter_that_is_drawn) {
    Craft craft;
    Error error;
    assert_ok(craft_load(&craft, "freighter", &error), &error);
    assert_near(TRAFFIC_HALF_SIZE_M.x, craft.hull_high.x, 0.01);
    assert_near(TRAFFIC_HALF_SIZE_M.y, craft.hull_high.y, 0.01);
    assert_near(2 * TRAFFIC_HALF_SIZE_M.z, craft.hull_high.z - craft.foot.z, 0.01);
}

/* The least distance between the two until the autopilot is down. The shuttle must not jump out of the way.
 */
static double closest_m(Vehicle *vehicle) {
    double least_m = INFINITY;
    Vec3 before = shuttle(vehicle).position;
    while (vehicle->flight.autopilot.task != AUTOPILOT_OFF) {
        for (int i = 0; i < FLIGHT_TICKS_PER_S / 10; i++) vehicle_tick(vehicle);
        const TrafficCraft now = shuttle(vehicle);
        const Vec3 centre = vec3_add_scaled(now.position, quat_up(now.attitude), TRAFFIC_HALF_SIZE_M.z);
        assert_between(vec3_distance(now.position, before), 0, 6);
        before = now.position;
        least_m = fmin(least_m, vec3_distance(centre, vehicle->flight.position));
    }
    assert_int_equal(vehicle->flight.touchdown.outcome, OUTCOME_LANDED);
    return least_m;
}

/* Along the shuttle's own route both ways, and down onto its apron, at moments spread over its round. */
static void the_autopilot_keeps_clear_of_a_freighter(void **state) {
    const int trials = *(const int *)*state;
    const double round_s = 334;
    Session *session = open_session((GameStart){"hop"});
    Vehicle *vehicle = vehicle_of(session);
    const Pad *pads = vehicle->world->sites->pads;
    double least_m = INFINITY;
    for (int i = 0; i < trials; i++) {
        const int from = i % 3;
        play(session, "restart");
        vehicle->skipped_s = round_s * i / trials;
        if (from < 2)
            flight_park(&vehicle->physics, &vehicle->flight, pads[from].direction, 0);
        else
            put(vehicle, pads[0].apron, 400, 0);
        play(session, from == 0   ? "autopilot to Purbach Garden"
                      : from == 1 ? "autopilot to Purbach"
                                  : "autopilot land");
        least_m = fmin(least_m, closest_m(vehicle));
    }
    print_message("%d flights; the nearest came within %.0f m\n", trials, least_m);
    assert_between(least_m, vec3_length(TRAFFIC_HALF_SIZE_M) + craft_radius_m(&vehicle->physics.craft),
                   INFINITY);
    close_session(session);
}

/* An argument is the number of the autopilot's flights. */
int main(int argc, char **argv) {
    int trials = argc > 1 ? (int)strtol(argv[1], NULL, 10) : FEWER_IF_SANITIZED(6);
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_freighter_holds_short_of_a_taken_apron_and_lands_once_it_is_free),
        cmocka_unit_test(a_freighter_stays_down_while_the_player_is_overhead),
        cmocka_unit_test(flying_into_a_freighter_is_a_crash_and_it_never_stands_inside_a_parked_craft),
        cmocka_unit_test(what_is_solid_is_the_freighter_that_is_drawn),
        cmocka_unit_test_prestate(the_autopilot_keeps_clear_of_a_freighter, &trials),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
