/* Model pilots take over from `autopilot approach`. All of them fly the same hand-overs, in a career at its
 * third promotion, with the jobs that its board offers. */
#include <stdlib.h>

#include "flight/readout.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "session/pilots.h"
#include "session/sessions.h"
#include "sim/career/jobs.h"
#include "support/terrains.h"

enum { MOST_HAND_OVERS = 50 };
static int hand_over_count = FEWER_IF_SANITIZED(25); /* an argument asks for more */

typedef struct {
    Vehicle vehicle;
    Career career;
} Moment;

typedef struct {
    Session *session;
    Vehicle *vehicle;
    Moment start, hand_overs[MOST_HAND_OVERS];
} Trials;

typedef struct {
    int landed, crashed, unaided, above_good;
    double credits, score, duration_s; /* means */
} Tally;

static Moment remember(const Trials *trials) { return (Moment){*trials->vehicle, *trials->vehicle->career}; }

static void go_back(Trials *trials, const Moment *moment) {
    const int64_t ticks = trials->vehicle->ticks;
    *trials->vehicle = moment->vehicle;
    *trials->vehicle->career = moment->career;
    trials->vehicle->ticks = ticks;
}

static int fly_to_hand_overs(void **state) {
    Trials *trials = *state = NEW(Trials, 1);
    trials->session = open_session((GameStart){.career = "trials"});
    Vehicle *vehicle = trials->vehicle = (Vehicle *)session_vehicle(trials->session);
    Career *career = vehicle->career;
    career->hauled_kg = career->economy->ranks[3].hauled_kg;
    career->flight_count = 10;
    trials->start = remember(trials);
    for (int seed = 0; seed < hand_over_count; seed++) {
        go_back(trials, &trials->start);
        career->random.state = (uint64_t)seed;
        vehicle->approaches_begun = seed;
        jobs_post(vehicle);
        int job = seed % career->offer_count;
        while (career->offers[job].allowed_s > 0 || job_is_sortie(career->offers[job].job.kind) ||
               vehicle->world->sites->pads[career->offers[job].destination].kind != PAD_PAVED)
            job = (job + 1) % career->offer_count; /* an ordinary pad, and no clock to beat */
        assert_true(session_order(trials->session, command_number(ACTION_ACCEPT, job + 1)));
        play(trials->session, "autopilot go; wait for autopilot");
        trials->hand_overs[seed] = remember(trials);
    }
    return 0;
}

static int close_trials(void **state) {
    Trials *trials = *state;
    close_session(trials->session);
    free(trials);
    return 0;
}

static Tally fly_all(Trials *trials, PilotKind kind, const char *name) {
    const Vehicle *vehicle = trials->vehicle;
    Tally tally = {0};
    for (int seed = 0; seed < hand_over_count; seed++) {
        const Moment *moment = &trials->hand_overs[seed];
        go_back(trials, moment);
        const bool landed = pilot_land(trials->session, kind, seed);
        const Touchdown *touchdown = &vehicle->flight.touchdown;
        const double score = landing_score(touchdown, &vehicle->physics.rules);
        tally.credits += (vehicle->career->credits - moment->career.credits) / hand_over_count;
        tally.crashed += vehicle->flight.status == FLIGHT_CRASHED;
        if (!landed && kind != PILOT_STRAIGHT)
            print_message("%s %d: %s\n", name, seed, last_message(trials->session, MESSAGE_WARNING));
        if (!landed) continue;
        tally.landed++;
        tally.unaided += !landing_is_aided(touchdown);
        tally.above_good += landing_grade(score) > GRADE_GOOD;
        tally.score += score / hand_over_count;
        tally.duration_s += (touchdown->time_s - flight_time_s(&moment->vehicle.flight)) / hand_over_count;
    }
    print_message(
        "%s: %d of %d on the pad, %d unaided, %d crashed; a mean of %.0f points, %.0f s and %.0f credits\n",
        name, tally.landed, hand_over_count, tally.unaided, tally.crashed, tally.score, tally.duration_s,
        tally.credits);
    return tally;
}

static void each_hand_over_is_far_fast_falling_off_the_line_and_new(void **state) {
    Trials *trials = *state;
    const Vehicle *vehicle = trials->vehicle;
    double nearest_m = INFINITY, farthest_m = 0;
    int to_the_right = 0;
    for (int seed = 0; seed < hand_over_count; seed++) {
        go_back(trials, &trials->hand_overs[seed]);
        const Readout readout = readout_take(&vehicle->physics, &vehicle->flight);
        const Target target = vehicle_target(vehicle);
        const double off_rad =
            remainder(target.bearing_rad - atan2(readout.velocity.x, readout.velocity.y), 2 * PI);
        assert_between(target.distance_m, 2000, 4000);
        assert_between(readout.criteria.values[CRITERION_DRIFT], 40, 70);
        assert_between(readout.velocity.z, -20, -1);
        assert_between(target.distance_m * fabs(sin(off_rad)), 200, 2000);
        assert_between(degrees(readout.criteria.values[CRITERION_TILT]), 0, 15);
        assert_false(flight_comes_down_within(&vehicle->physics, &vehicle->flight, 15));
        nearest_m = fmin(nearest_m, target.distance_m);
        farthest_m = fmax(farthest_m, target.distance_m);
        to_the_right += off_rad > 0;
    }
    assert_between(farthest_m - nearest_m, 800, 2000);
    assert_between(to_the_right, 0.2 * hand_over_count, 0.8 * hand_over_count);
}

static void a_pilot_who_never_steers_seldom_reaches_the_pad(void **state) {
    assert_true(5 * fly_all(*state, PILOT_STRAIGHT, "never steers").landed < hand_over_count);
}

static void a_skilled_pilot_needs_no_aid_and_earns_half_as_much_again(void **state) {
    const Tally skilled = fly_all(*state, PILOT_SKILLED, "skilled"),
                aided = fly_all(*state, PILOT_AIDED, "on the aids");
    assert_between(skilled.unaided, 0.9 * hand_over_count, hand_over_count);
    assert_between(aided.landed, 0.9 * hand_over_count, hand_over_count);
    assert_int_equal(aided.above_good, 0);
    assert_between(skilled.credits / aided.credits, 1.5, 2);
}

static void the_coach_talks_a_pupil_down_with_no_aid(void **state) {
    assert_between(fly_all(*state, PILOT_PUPIL, "pupil").unaided, 0.9 * hand_over_count, hand_over_count);
}

static void the_coach_talks_a_pupil_onto_a_roof_a_ledge_and_a_field(void **state) {
    static const char *const NAMES[] = {"Purbach Hospital", "Purbach Shelf", "Purbach Stones"};
    enum { SEEDS = 2 };
    Trials *trials = *state;
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        for (int seed = 0; seed < FEWER_IF_SANITIZED(SEEDS); seed++) {
            go_back(trials, &trials->start);
            trials->vehicle->approaches_begun = seed;
            assert_true(session_order(trials->session, command_named(ACTION_TARGET, NAMES[i])));
            play(trials->session, "autopilot approach; wait for autopilot");
            if (!pilot_land(trials->session, PILOT_PUPIL, seed))
                fail_msg("%s %d: %s", NAMES[i], seed, last_message(trials->session, MESSAGE_WARNING));
        }
}

int main(int argc, char **argv) {
    if (argc > 1) hand_over_count = clamp_int((int)strtol(argv[1], NULL, 10), 1, MOST_HAND_OVERS);
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_hand_over_is_far_fast_falling_off_the_line_and_new),
        cmocka_unit_test(a_pilot_who_never_steers_seldom_reaches_the_pad),
        cmocka_unit_test(a_skilled_pilot_needs_no_aid_and_earns_half_as_much_again),
        cmocka_unit_test(the_coach_talks_a_pupil_down_with_no_aid),
        cmocka_unit_test(the_coach_talks_a_pupil_onto_a_roof_a_ledge_and_a_field),
    };
    return cmocka_run_group_tests(tests, fly_to_hand_overs, close_trials);
}
