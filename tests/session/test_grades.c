/* What aids, accuracy, hops and rescues do to a verdict and to the pay. */
#include <string.h>

#include "os/memory.h"
#include "session/pilots.h"
#include "session/sessions.h"
#include "sim/scenario/coach.h"
#include "support/terrains.h"

static Grade grade_of(const Session *session) {
    const Vehicle *vehicle = session_vehicle(session);
    return landing_grade(landing_score(&vehicle->flight.touchdown, &vehicle->physics.rules));
}

static const DebriefLine *line_with(const Session *session, const char *part) {
    const Debrief *debrief = &session_vehicle(session)->career->debrief;
    for (int i = 0; i < debrief->line_count; i++)
        if (strstr(debrief->lines[i].text, part)) return &debrief->lines[i];
    return NULL;
}

/* Comes straight down, working the lift at every tick. */
static void descend_by_hand(Session *session) {
    const Vehicle *vehicle = session_vehicle(session);
    while (vehicle->flight.status == FLIGHT_FLYING) {
        const double descent = -vec3_dot(vehicle->flight.velocity, vec3_unit(vehicle->flight.position));
        const bool fast = descent > 0.3 + flight_agl_m(&vehicle->physics, &vehicle->flight) / 8;
        play(session, fast ? "hold accelerate; wait 0.01" : "release accelerate; wait 0.01");
    }
}

TEST(an_aid_counts_only_in_the_last_100_m) {
    static const char *const aids[][3] = {{"hover on", "hover off", "hover"},
                                          {"hold sink", "release sink", "sink"},
                                          {"kill drift on", "kill drift off", "kill drift"},
                                          {"autopilot land", "autopilot off", "autopilot"}};
    Session *session = open_session((GameStart){0});
    for (int i = 0; i < COUNT_OF(aids); i++)
        for (int near = 0; near < 2; near++) {
            play(session, "restart");
            Vehicle *vehicle = (Vehicle *)session_vehicle(session);
            flight_place(&vehicle->physics, &vehicle->flight,
                         &(Placement){vec3_unit(vehicle->flight.position), near ? 95 : 105, true});
            play(session, aids[i][0]);
            play(session, "wait 0.02");
            play(session, aids[i][1]);
            descend_by_hand(session);
            assert_int_equal(grade_of(session), near ? GRADE_GOOD : GRADE_PERFECT);
            if (near) assert_contains(last_message(session, MESSAGE_NOTICE), aids[i][2]);
        }
    close_session(session);
}

TEST(the_grade_falls_toward_the_rim) {
    Session *session = open_session((GameStart){.career = "rim"});
    drop_on(session, "Purbach Garden", 0.5, 0.4);
    assert_int_equal(grade_of(session), GRADE_PERFECT);
    drop_on(session, "Purbach", 9, 0.4);
    assert_int_equal(grade_of(session), GRADE_SOFT);
    drop_on(session, "Purbach Garden", 19, 0.4);
    assert_int_equal(grade_of(session), GRADE_GOOD);
    assert_near(session_vehicle(session)->flight.touchdown.offset_m, 19, 0.01);
    close_session(session);
}

TEST(the_debrief_shows_what_the_aids_and_the_cruise_cost) {
    Session *session = open_session((GameStart){.career = "aided"});
    play(session, "load 500; target Purbach Garden; autopilot go");
    assert_int_equal(session_vehicle(session)->flight.autopilot.task, AUTOPILOT_CRUISE);
    assert_true(pilot_land(session, PILOT_AIDED, 1));
    const double pay = line_with(session, "General freight")->credits;
    const double bonus = line_with(session, "A good landing")->credits;
    const double aids = line_with(session, "Aids in the last 100 m: hover, sink")->credits;
    assert_near(bonus + aids, 0.2 * 0.79 * 0.79 * pay, 1);
    assert_near(line_with(session, "cruise")->credits, -0.4 * (bonus + aids), 1);
    close_session(session);
}

TEST(a_pilot_who_never_steers_does_land_after_a_cruise) {
    Session *session = open_session((GameStart){.scenario = "hop"});
    play(session, "autopilot cruise");
    assert_true(pilot_land(session, PILOT_STRAIGHT, 1));
    close_session(session);
}

TEST(a_hop_on_the_pad_is_no_flight) {
    Session *session = open_session((GameStart){.career = "hopper"});
    const Vehicle *vehicle = session_vehicle(session);
    play(session, "wait 1; hold accelerate; wait 0.6; release all; wait 10");
    assert_true(vehicle->cues[CUE_LIFTOFF] == 1 && vehicle->cues[CUE_DEBRIEF] == 0);
    assert_true(vehicle->career->lift == LIFT_UP && vehicle->career->pad != NONE);
    char verdict[SENTENCE_SIZE];
    landing_describe(&vehicle->flight.touchdown, &vehicle->physics.rules, verdict, sizeof verdict);
    assert_contains(verdict, "A short hop");
    assert_near(vehicle->flight.fuel_kg, vehicle->physics.craft.fuel_kg, 0);
    close_session(session);
}

TEST(no_rescue_comes_within_a_minute_of_the_ground) {
    Session *session = open_session((GameStart){.career = "falling"});
    Vehicle *vehicle = (Vehicle *)session_vehicle(session);
    const Vec3 up = vec3_unit(vehicle->flight.position);
    play(session, "hold accelerate; wait 3");
    flight_place(&vehicle->physics, &vehicle->flight, &(Placement){up, 81, true, {0, 0, -71}});
    play(session, "hover on");
    assert_refused(session, "restart", "too late for a rescue");
    assert_refused(session, "retry", "too late for a rescue");
    /* A free fall of 60 s covers 2,920 m. */
    flight_place(&vehicle->physics, &vehicle->flight, &(Placement){up, 2850, true});
    assert_refused(session, "restart", "within 60 s");
    flight_place(&vehicle->physics, &vehicle->flight, &(Placement){up, 3000, true});
    play(session, "restart");
    assert_int_equal(vehicle->career->debrief.entry.ending, ENDING_RESCUED);
    close_session(session);
}

TEST(the_coach_lets_a_craft_land_just_inside_the_rim) {
    Session *session = open_session((GameStart){.scenario = "hop"});
    Vehicle *vehicle = (Vehicle *)session_vehicle(session);
    const Vec3 rim = geo_offset(vehicle_target(vehicle).position, 1, 19 / vehicle->physics.body.radius_m);
    flight_place(&vehicle->physics, &vehicle->flight, &(Placement){rim, 2, true});
    play(session, "hover on");
    assert_string_equal(coach_hint(vehicle).text, "Come down");
    close_session(session);
}

TEST(an_approach_differs_after_a_restart_and_repeats_in_a_new_session) {
    Vec3 places[2][2];
    for (int run = 0; run < 2; run++) {
        Session *session = open_session((GameStart){.scenario = "hop"});
        for (int i = 0; i < 2; i++) {
            play(session, "restart; autopilot approach; wait for autopilot");
            places[run][i] = session_vehicle(session)->flight.position;
        }
        close_session(session);
    }
    assert_true(vec3_distance(places[0][0], places[0][1]) > 20);
    for (int i = 0; i < 2; i++) assert_near(vec3_distance(places[0][i], places[1][i]), 0, 0);
}

TEST(the_throttle_moves_in_steps_and_stops_at_its_ends) {
    Session *session = open_session((GameStart){.scenario = "lesson-1"});
    const Pilot *pilot = &session_vehicle(session)->flight.pilot;
    play(session, "hover on; throttle 30; throttle up; throttle up 0.5; wait 1");
    assert_near(pilot->throttle, 0.315, 1e-12);
    assert_false(pilot->modes.hover);
    play(session, "throttle up 90");
    assert_near(pilot->throttle, 1, 0);
    play(session, "throttle 3; throttle down; throttle down; throttle down");
    assert_near(pilot->throttle, 0, 0);
    play(session, "hover on; wait 10; throttle down");
    assert_near(pilot->throttle, 17800 * 1.624 / 80400 - 0.01, 0.003);
    assert_refused(session, "throttle 101", "from 0 to 100");
    close_session(session);
}

TEST(a_slow_pupil_passes_the_lessons_that_have_no_aids) {
    enum { PUPILS = FEWER_IF_SANITIZED(10) };
    static const char *const lessons[] = {"lesson-4", "lesson-5"};
    for (int i = 0; i < COUNT_OF(lessons); i++) {
        Session *session = open_session((GameStart){lessons[i]});
        for (int seed = 0; seed < PUPILS; seed++) {
            play(session, "restart");
            if (!pilot_land(session, PILOT_PUPIL, seed))
                fail_msg("%s, pupil %d: %s", lessons[i], seed, last_message(session, MESSAGE_WARNING));
            assert_false(landing_is_aided(&session_vehicle(session)->flight.touchdown));
        }
        close_session(session);
    }
}

int main(void) {
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_aid_counts_only_in_the_last_100_m),
        cmocka_unit_test(the_grade_falls_toward_the_rim),
        cmocka_unit_test(the_debrief_shows_what_the_aids_and_the_cruise_cost),
        cmocka_unit_test(a_pilot_who_never_steers_does_land_after_a_cruise),
        cmocka_unit_test(a_hop_on_the_pad_is_no_flight),
        cmocka_unit_test(no_rescue_comes_within_a_minute_of_the_ground),
        cmocka_unit_test(the_coach_lets_a_craft_land_just_inside_the_rim),
        cmocka_unit_test(an_approach_differs_after_a_restart_and_repeats_in_a_new_session),
        cmocka_unit_test(the_throttle_moves_in_steps_and_stops_at_its_ends),
        cmocka_unit_test(a_slow_pupil_passes_the_lessons_that_have_no_aids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
