/* Saves and recordings on other ground than they were made on. */
#include "os/memory.h"
#include "os/paths.h"
#include "session/replay.h"
#include "session/sessions.h"
#include "support/terrains.h"
#include "support/test_pack.h"

/* Of the feet of a craft that is level. It is negative inside the ground. */
static double clearance_m(const Vehicle *vehicle) {
    const Physics *physics = &vehicle->physics;
    const Vec3 position = vehicle->flight.position;
    return physics_altitude_m(physics, position) - physics_ground_m(physics, position) +
           physics->craft.foot.z;
}

/* Shows a whole replay, which must stay out of the ground and make no leap. */
static void watch(Session *session) {
    Replay *replay = session_replay(session);
    const Vehicle *vehicle = session_vehicle(session);
    while (replay_position_s(replay) < replay_length_s(replay)) {
        const Flight before = vehicle->flight;
        replay_advance(replay, 0.1);
        assert_between(clearance_m(vehicle), -0.5, INFINITY);
        assert_near(
            vec3_distance(vehicle->flight.position, vec3_add_scaled(before.position, before.velocity, 0.1)),
            0, 1);
    }
}

TEST(the_first_releases_hop_goes_from_pad_to_pad) {
    Session *session = open_session((GameStart){.replay = RELEASED_FILES "/hop.recording"});
    const Vehicle *vehicle = session_vehicle(session);
    assert_near(clearance_m(vehicle), 0, 0.3);
    watch(session);
    assert_int_equal(vehicle->flight.status, FLIGHT_LANDED);
    assert_int_equal(vehicle_pad(vehicle), pad_named(session, "Purbach Garden"));
    assert_near(clearance_m(vehicle), 0, 0.3);
    close_session(session);
}

static const LatLon START = {2, 30};

/* It rises to the east, and has a ridge across it that is higher than the flight. */
static double ridged_m(Vec3 direction, const void *context) {
    (void)context;
    const double east_m = radians(geo_lat_lon(direction).lon_deg - START.lon_deg) * MOON_RADIUS_M;
    return 1500 + 0.03 * east_m + 600 * exp(-pow((east_m - 4000) / 900, 2));
}

static Session *replay_over_a_ridge(const char *commands) {
    SCOPED char *path = paths_user_data("over.recording"), *pack = paths_user_data("ridged.pack");
    Session *session = open_session_with((SessionOptions){.record = path}, (GameStart){.scenario = "free"});
    play(session, commands);
    close_session(session);
    test_pack_write(
        pack, &(TestPack){ridged_m, .resolution_m = 100, .centre = geo_direction(START), .radius_m = 15000});
    return open_session_with((SessionOptions){{&(TerrainOptions){.packs = {{pack}, 1}, .detail = true}}},
                             (GameStart){.replay = path});
}

TEST(a_replay_climbs_over_a_new_hill_and_lands_on_the_new_ground) {
    Session *session = replay_over_a_ridge(
        "place lat=2 lon=30 agl=150 east=80; hover on; wait 80; autopilot land; wait until down");
    const Vehicle *vehicle = session_vehicle(session);
    replay_seek(session_replay(session), 0.1);
    watch(session);
    assert_between(geo_distance_m(vehicle->flight.position, geo_direction(START), MOON_RADIUS_M), 5000,
                   14000);
    assert_int_equal(vehicle->flight.status, FLIGHT_LANDED);
    assert_near(flight_agl_m(&vehicle->physics, &vehicle->flight), 0, 0.1);
    close_session(session);
}

TEST(a_craft_that_was_blown_up_aloft_stays_aloft) {
    Session *session = replay_over_a_ridge("place lat=2 lon=30 agl=9000; wait 2; explode");
    watch(session);
    assert_int_equal(session_vehicle(session)->flight.status, FLIGHT_CRASHED);
    assert_between(clearance_m(session_vehicle(session)), 3000, 9000);
    close_session(session);
}

int main(void) {
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_releases_hop_goes_from_pad_to_pad),
        cmocka_unit_test(a_replay_climbs_over_a_new_hill_and_lands_on_the_new_ground),
        cmocka_unit_test(a_craft_that_was_blown_up_aloft_stays_aloft),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
