/* Apollo's bare sites, and the crew's calls. */
#include <stdlib.h>
#include <string.h>

#include "session/sessions.h"

TEST(the_site_is_the_ground_as_it_is) {
    Session *session = open_session((GameStart){"apollo-11-final"});
    const Vehicle *vehicle = session_vehicle(session);
    Error error;
    World *bare = world_open_bare(sessions_terrain(), BARE_AS_MEASURED, &error);
    assert_ok(bare, &error);
    const Vec3 site = vehicle->world->sites->pads[vehicle->target].direction;
    for (int i = 0; i < 4; i++) {
        const Vec3 near = geo_offset(site, 2 * i, 6 * i / vehicle->physics.body.radius_m);
        assert_near(ground_height_m(vehicle->ground, near), world_ground_height_m(bare, near), 0);
    }
    world_close(bare);
    close_session(session);
}

TEST(the_crew_calls_true_heights_then_dust_contact_and_the_landing) {
    static const char *const sequence[] = {"metres, down at", "dust", "Contact light",
                                           "Eagle is on the surface"};
    Session *session = open_session((GameStart){"apollo-11-final"});
    const Vehicle *vehicle = session_vehicle(session);
    play(session, "autopilot to");
    int heard = 0, heights = 0;
    for (int64_t next = 0; !vehicle_is_down(vehicle);) {
        play(session, "wait 0.1");
        const double agl_m = flight_agl_m(&vehicle->physics, &vehicle->flight);
        for (const Message *message; (message = messages_get(&vehicle->messages, next)); next++) {
            if (message->kind != MESSAGE_CALL) continue;
            heard += heard < 4 && strstr(message->text, sequence[heard]);
            if (strstr(message->text, "Contact")) assert_between(agl_m, 1.2, 1.7);
            if (!strstr(message->text, "metres")) continue;
            heights++;
            assert_near(strtod(message->text, NULL), agl_m, 0.6 + agl_m / 30);
        }
    }
    assert_true(heard == 4 && heights >= 5);
    assert_contains(last_message(session, MESSAGE_RADIO), "on the surface");
    close_session(session);
}

TEST(the_fuel_is_called_at_the_seconds_that_are_left) {
    Session *session = open_session((GameStart){"apollo-11-final"});
    const Vehicle *vehicle = session_vehicle(session);
    play(session, "place lat=0.67 lon=23.47 agl=2500 fuel=300; hover on");
    while (!strstr(last_message(session, MESSAGE_CALL), "Sixty") && vehicle->flight.fuel_kg > 0)
        play(session, "wait 0.5");
    play(session, "wait 58");
    assert_true(vehicle->flight.fuel_kg > 0);
    assert_contains(last_message(session, MESSAGE_CALL), "Fifteen");
    play(session, "wait 3");
    assert_near(vehicle->flight.fuel_kg, 0, 0);
    close_session(session);
}

int main(void) {
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_site_is_the_ground_as_it_is),
        cmocka_unit_test(the_crew_calls_true_heights_then_dust_contact_and_the_landing),
        cmocka_unit_test(the_fuel_is_called_at_the_seconds_that_are_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
