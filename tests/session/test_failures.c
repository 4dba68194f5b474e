/* Each failure warns, bites, and can be flown through. Give a count for that many flights by each pilot. */
#include <stdio.h>
#include <stdlib.h>

#include "flight/failure.h"
#include "flight/readout.h"
#include "os/memory.h"
#include "session/pilots.h"
#include "session/sessions.h"
#include "support/terrains.h"

/* On its way in to a pad on a smooth Moon, with half a tank. */
static Session *open_on_approach(const char *craft, double fuel_kg) {
    SCOPED char *text = memory_format(
        "[world]\nbody = moon\nground = smooth\n[pad Home]\nat = 0, 0\n[craft]\nname = %s\n[start]\n"
        "pad = Home\nshort_m = 900\nagl = 220\nforward = 20\nup = -2\nfuel = %g\n[goal]\npad = Home\n",
        craft, fuel_kg);
    return open_scenario_text(text);
}

static void fail_with(Session *session, FailureKind kind) {
    char line[64];
    snprintf(line, sizeof line, "restart; fail %s", failure_name(kind));
    play(session, line);
}

TEST(each_warns_ten_seconds_before_it_bites) {
    Session *session = open_on_approach("hauler", 6000);
    const Vehicle *vehicle = session_vehicle(session);
    const Flight *flight = &vehicle->flight;
    assert_refused(session, "fail warp", "engine, thruster, leak, computer and radar");
    for (FailureKind kind = FAILURE_ENGINE; kind < FAILURE_KINDS; kind++) {
        fail_with(session, kind);
        play(session, "hover on; wait 6");
        assert_string_equal(last_message(session, MESSAGE_WARNING), failure_warning(kind));
        assert_refused(session, "fail leak", "a failure already");
        const Readout before = readout_take(&vehicle->physics, flight);
        assert_near(before.sideways_m_s, 0, 0.01);
        play(session, "wait 4.01");
        assert_string_equal(last_message(session, MESSAGE_WARNING), failure_advice(kind));
        play(session, "wait 2; hold sink; wait 7");
        const Readout after = readout_take(&vehicle->physics, flight);
        const double lost_kg = before.mass_kg - after.mass_kg;
        assert_true((after.lift_ratio < 0.62 * before.lift_ratio) == (kind == FAILURE_ENGINE));
        assert_true((after.sideways_m_s > 0.3) == (kind == FAILURE_THRUSTER));
        assert_true((lost_kg > 6000 * 0.25 * 9 / 90) == (kind == FAILURE_LEAK));
        assert_true(flight->pilot.modes.hover == (kind != FAILURE_COMPUTER));
        assert_true((fabs(after.velocity.z + 2.19) < 0.05) == (kind == FAILURE_RADAR));
        play(session, "release all");
    }
    close_session(session);
}

TEST(none_is_fair_where_there_is_no_room_to_stop) {
    Session *session = open_on_approach("hauler", 6000);
    const Vehicle *vehicle = session_vehicle(session);
    assert_true(failure_is_fair(&vehicle->physics, &vehicle->flight, FAILURE_ENGINE));
    play(session, "place agl=1500 up=-85");
    assert_false(failure_is_fair(&vehicle->physics, &vehicle->flight, FAILURE_RADAR));
    play(session, "place agl=3000 up=-100");
    assert_true(failure_is_fair(&vehicle->physics, &vehicle->flight, FAILURE_RADAR));
    assert_false(failure_is_fair(&vehicle->physics, &vehicle->flight, FAILURE_ENGINE));
    play(session, "place agl=200 fuel=300");
    assert_true(failure_is_fair(&vehicle->physics, &vehicle->flight, FAILURE_RADAR));
    assert_false(failure_is_fair(&vehicle->physics, &vehicle->flight, FAILURE_LEAK));
    close_session(session);
}

TEST(the_autopilot_lands_every_craft_through_each) {
    static const struct {
        const char *name;
        double fuel_kg;
    } craft[] = {{"hauler", 6000}, {"skiff", 500}, {"crane", 6000}, {"freighter", 12000}};
    for (int i = 0; i < FEWER_IF_SANITIZED(COUNT_OF(craft)); i++) {
        Session *session = open_on_approach(craft[i].name, craft[i].fuel_kg);
        for (FailureKind kind = FAILURE_ENGINE; kind < FAILURE_KINDS; kind++) {
            fail_with(session, kind);
            play(session, "autopilot to; wait until down 400");
            const Result *result = &session_vehicle(session)->result;
            if (!result->success || result->offset_m > 2)
                fail_msg("%s, %s: %s", craft[i].name, failure_name(kind), result->headline);
        }
        close_session(session);
    }
}

static int landings(Session *session, PilotKind pilot, FailureKind kind, int count) {
    int landed = 0;
    for (int seed = 0; seed < count; seed++) {
        if (kind == FAILURE_NONE)
            play(session, "restart");
        else
            fail_with(session, kind);
        landed += pilot_land(session, pilot, seed);
    }
    return landed;
}

TEST(a_model_pilot_with_no_aid_lands_through_each) {
    const int count = *(const int *)*state;
    Session *session = open_on_approach("hauler", 6000);
    for (FailureKind kind = FAILURE_ENGINE; kind < FAILURE_KINDS; kind++) {
        const int skilled = landings(session, PILOT_SKILLED, kind, count),
                  newcomer = landings(session, PILOT_NEWCOMER, kind, count);
        print_message("%s: skilled %d, newcomer %d of %d\n", failure_name(kind), skilled, newcomer, count);
        assert_between(skilled, 0.9 * count, count);
    }
    close_session(session);
}

TEST(model_pilots_land_the_freighter_by_hand_and_on_the_aids) {
    const int count = *(const int *)*state;
    Session *session = open_on_approach("freighter", 12000);
    const int skilled = landings(session, PILOT_SKILLED, FAILURE_NONE, count),
              aided = landings(session, PILOT_AIDED, FAILURE_NONE, count);
    print_message("skilled %d, aided %d, newcomer %d of %d\n", skilled, aided,
                  landings(session, PILOT_NEWCOMER, FAILURE_NONE, count), count);
    assert_between(fmin(skilled, aided), 0.9 * count, count);
    close_session(session);
}

int main(int argc, char **argv) {
    int count = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 1;
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_warns_ten_seconds_before_it_bites),
        cmocka_unit_test(none_is_fair_where_there_is_no_room_to_stop),
        cmocka_unit_test(the_autopilot_lands_every_craft_through_each),
        cmocka_unit_test_prestate(a_model_pilot_with_no_aid_lands_through_each, &count),
        cmocka_unit_test_prestate(model_pilots_land_the_freighter_by_hand_and_on_the_aids, &count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
