/* The player and the timetabled freighters. Purbach's shuttle first leaves 6 s into a game. */
#include "math/scalar.h"
#include "session/sessions.h"
#include "sim/freighter.h"
#include "sim/landmarks/surroundings.h"
#include "sim/save/state.h"
#include "sim/step.h"
#include "support/terrains.h"

#include <stdlib.h>

static Vehicle *vehicle_of(Session *session) { return (Vehicle *)session_vehicle(session); }

/* As the view has it. */
static OtherCraft shuttle(const Vehicle *vehicle) {
    static Snapshot snapshot;
    snapshot_take(&snapshot, vehicle, vehicle_pose_now(vehicle));
    assert_int_equal(snapshot.others[0].id, traffic_service(vehicle->world->sites, 0));
    return snapshot.others[0];
}

static Vec3 shuttle_at(const Vehicle *vehicle) {
    if (vehicle->separation.flown && !vehicle->separation.service) return vehicle->separation.flight.position;
    return shuttle(vehicle).pose.position;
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

    Vec3 before = shuttle_at(vehicle);
    for (int second = 0; second < 450; second++) {
        play(session, "wait 1");
        const Vec3 now = shuttle_at(vehicle);
        assert_between(vec3_distance(now, vehicle->flight.position), 25, 3000);
        assert_between(vec3_distance(now, before), 0, 60);
        before = now;
    }
    assert_true(shuttle(vehicle).flying && vec3_distance(before, pad->apron) < 300);
    assert_contains(last_message(session, MESSAGE_RADIO), "on my spot");

    flight_park(&vehicle->physics, &vehicle->flight, pad->direction, 0);
    play(session, "wait 80");
    assert_false(shuttle(vehicle).flying);
    assert_between(vec3_distance(shuttle_at(vehicle), pad->apron), 0, APRON_RADIUS_M);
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
    play(session, "wait 20");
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
    assert_between(vec3_distance(shuttle_at(vehicle), vehicle->flight.position), 8, 3000);
    close_session(session);
}

/* The Freighter's roof is 3.6 m above its centre, and its feet are 4.4 m to the side, 5 m ahead and 4 m
 * below. */
TEST(a_freighter_is_solid_by_its_hull_and_legs) {
    Session *session = open_session((GameStart){"hop"});
    Vehicle *vehicle = vehicle_of(session);
    play(session, "wait 1");
    const Flight *other = &vehicle->separation.flight;
    const Craft *craft = &vehicle->physics.craft;
    const struct {
        Vec3 own, theirs; /* points of the two that are put together */
        bool touches;
    } cases[] = {{{0, 0, craft->foot.z}, {0, 0, 3.7}, false},
                 {{0, 0, craft->hull_low.z}, {0, 0, 3.5}, true},
                 {craft->hull_high, {-4.4, -5, -4}, true},
                 {craft->hull_high, {-4.7, -5.3, -4.3}, false},
                 {{0, 0, craft->hull_high.z}, {0, 0, -2.3}, false}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        vehicle->flight.attitude = other->attitude;
        vehicle->flight.position =
            vec3_add(other->position, quat_rotate(other->attitude, vec3_sub(cases[i].theirs, cases[i].own)));
        assert_int_equal(freighter_touches(vehicle), cases[i].touches);
    }
    close_session(session);
}

/* Watches a service for so long, from its home pad. Returns the number of landings that were flown. */
static int watch(Vehicle *vehicle, int service, double seconds) {
    const Sites *sites = vehicle->world->sites;
    const Separation *separation = &vehicle->separation;
    int landings = 0;
    Vec3 before = {0};
    double step_m = INFINITY;
    for (int tick = 0; tick < seconds * FLIGHT_TICKS_PER_S; tick++) {
        const bool was_flying = separation->flown && separation->flight.status == FLIGHT_FLYING;
        vehicle->separation.idle_s = 0;
        vehicle_tick(vehicle);
        if (separation->service != service) continue;
        const Flight *flight = &separation->flight;
        assert_int_not_equal(flight->status, FLIGHT_CRASHED);
        if (tick % 10 == 0) {
            const Vec3 feet = separation->flown
                                  ? vec3_add_scaled(flight->position, quat_up(flight->attitude), -4)
                                  : freighter_timetabled(vehicle, 0).position;
            if (vec3_distance(feet, vehicle->flight.position) < 3000)
                assert_between(vec3_distance(feet, before), 0, step_m + 12);
            step_m = vec3_distance(feet, before);
            before = feet;
        }
        if (!was_flying || !separation->flown || flight->status != FLIGHT_LANDED) continue;
        landings++;
        assert_true(sites_apron_under(sites, flight->position));
    }
    return landings;
}

/* From a minute and a half before its touchdown at home, until it is well on its way again. */
static void a_freighter_lands_on_its_apron_and_leaves_with_no_jump(void **state) {
    Session *session = open_session((GameStart){"hop"});
    Vehicle *vehicle = vehicle_of(session);
    const Sites *sites = vehicle->world->sites;
    TrafficCraft all[TRAFFIC_MAX];
    const int services = traffic_at(sites, 0, all), count = min_int(services, *(const int *)*state / 3);
    for (int service = 0; service < count; service++) {
        play(session, "restart");
        flight_park(&vehicle->physics, &vehicle->flight, sites->pads[traffic_home(sites, service)].direction,
                    0);
        vehicle->skipped_s = 0;
        while (!traffic_craft(sites, service, vehicle->skipped_s + 89).flying ||
               traffic_craft(sites, service, vehicle->skipped_s + 90).flying ||
               traffic_craft(sites, service, vehicle->skipped_s + 90).outward)
            vehicle->skipped_s++;
        if (watch(vehicle, service, 290) != 1) fail_msg("service %d did not land once", service);
    }
    print_message("%d services of %d\n", count, services);
    close_session(session);
}

TEST(a_save_goes_on_with_the_same_freighter) {
    Session *session = open_session((GameStart){"hop"});
    play(session, "wait 20; save midway; wait 100");
    const uint64_t hash = state_hash(vehicle_of(session));
    play(session, "resume midway");
    assert_true(vehicle_of(session)->separation.flown && shuttle(vehicle_of(session)).pose.thrust.main > 0);
    play(session, "wait 100");
    assert_true(state_hash(vehicle_of(session)) == hash);
    close_session(session);
}

TEST(a_rover_waits_for_a_craft_on_its_track) {
    Session *session = open_session((GameStart){"hop"});
    Vehicle *vehicle = vehicle_of(session);
    const World *world = vehicle->world;
    const Landmark *landmark = &world->landmarks->items[0];
    const LandmarkPart *rover = landmark->parts;
    while (rover->movement.kind != MOVEMENT_DRIVE) rover++;
    flight_park(&vehicle->physics, &vehicle->flight,
                landmark_part_placed(landmark, world->sites, rover, 20).position, 0);
    play(session, "wait 20");
    const Stance stopped =
        landmark_part_placed(landmark, world->sites, rover, surroundings_clock_s(vehicle, 0));
    assert_between(vec3_distance(stopped.position, vehicle->flight.position),
                   craft_radius_m(&vehicle->physics.craft) + 3.2, 15);
    const double stopped_s = surroundings_clock_s(vehicle, 0);
    play(session, "wait 5; hold accelerate; wait 4");
    assert_between(surroundings_clock_s(vehicle, 0) - stopped_s, 1, 4);
    close_session(session);
}

/* The least distance between the two until the autopilot is down. The shuttle must not jump out of the way.
 */
static double closest_m(Vehicle *vehicle) {
    double least_m = INFINITY;
    Vec3 before = shuttle_at(vehicle);
    while (vehicle->flight.autopilot.task != AUTOPILOT_OFF) {
        for (int i = 0; i < FLIGHT_TICKS_PER_S / 10; i++) vehicle_tick(vehicle);
        const Vec3 centre = shuttle_at(vehicle);
        assert_between(vec3_distance(centre, before), 0, 10);
        before = centre;
        least_m = fmin(least_m, vec3_distance(centre, vehicle->flight.position));
    }
    assert_int_equal(vehicle->flight.touchdown.outcome, OUTCOME_LANDED);
    return least_m;
}

/* Along the shuttle's own route both ways, and down onto its apron, at moments spread over its round. */
static void the_autopilot_keeps_clear_of_a_freighter(void **state) {
    const int trials = *(const int *)*state;
    const double round_s = 405;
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
    assert_between(least_m,
                   craft_radius_m(&vehicle->world->freighter) + craft_radius_m(&vehicle->physics.craft),
                   INFINITY);
    close_session(session);
}

/* An argument is the number of the autopilot's flights, and three times that of the services watched. */
int main(int argc, char **argv) {
    int trials = argc > 1 ? (int)strtol(argv[1], NULL, 10) : FEWER_IF_SANITIZED(6);
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_freighter_holds_short_of_a_taken_apron_and_lands_once_it_is_free),
        cmocka_unit_test(a_freighter_stays_down_while_the_player_is_overhead),
        cmocka_unit_test(flying_into_a_freighter_is_a_crash_and_it_never_stands_inside_a_parked_craft),
        cmocka_unit_test(a_freighter_is_solid_by_its_hull_and_legs),
        cmocka_unit_test_prestate(a_freighter_lands_on_its_apron_and_leaves_with_no_jump, &trials),
        cmocka_unit_test(a_save_goes_on_with_the_same_freighter),
        cmocka_unit_test(a_rover_waits_for_a_craft_on_its_track),
        cmocka_unit_test_prestate(the_autopilot_keeps_clear_of_a_freighter, &trials),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
