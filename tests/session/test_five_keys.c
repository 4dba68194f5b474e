/* The first hour takes five keys. */
#include "session/pilots.h"
#include "session/sessions.h"
#include "support/terrains.h"

static void fly_hops(int flights, double fuel_share) {
    Session *session = open_session((GameStart){.scenario = "hop"});
    Vehicle *vehicle = (Vehicle *)session_vehicle(session);
    int delivered = 0;
    for (int seed = 0; seed < flights; seed++) {
        play(session, "restart");
        vehicle->flight.fuel_kg *= fuel_share;
        if (pilot_land(session, PILOT_NEWCOMER, seed))
            delivered++;
        else
            print_message("pilot %d: %s\n", seed, last_message(session, MESSAGE_WARNING));
    }
    close_session(session);
    print_message("delivered %d of %d\n", delivered, flights);
    assert_between(delivered, 0.9 * flights, flights);
}

TEST(a_five_key_pilot_lands_the_hop_nine_times_in_ten) { fly_hops(FEWER_IF_SANITIZED(50), 1); }

TEST(and_as_often_when_a_low_tank_makes_the_craft_lively) { fly_hops(FEWER_IF_SANITIZED(10), 0.1); }

int main(void) {
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_five_key_pilot_lands_the_hop_nine_times_in_ten),
        cmocka_unit_test(and_as_often_when_a_low_tank_makes_the_craft_lively),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
