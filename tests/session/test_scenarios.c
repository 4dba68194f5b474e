/* The shipped scenarios, flown. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "flight/guidance/autopilot.h"
#include "flight/readout.h"
#include "os/memory.h"
#include "session/sessions.h"
#include "sim/scenario/coach.h"
#include "sim/scenario/list.h"
#include "sim/scenario/sandbox.h"
#include "support/terrains.h"

static void assert_success(const Session *session) {
    const Vehicle *vehicle = session_vehicle(session);
    if (!vehicle->result.success)
        fail_msg("%s: %s", vehicle->world->scenario.title, vehicle->result.headline);
}

TEST(states_follow_pause_restart_and_explode) {
    Session *session = open_session((GameStart){0});
    const Vehicle *vehicle = session_vehicle(session);
    assert_int_equal(vehicle_state(vehicle), VEHICLE_LANDED);
    play(session, "accelerate; wait 1");
    assert_int_equal(vehicle_state(vehicle), VEHICLE_RUNNING);
    play(session, "pause; wait 10; wait until down");
    assert_true(vehicle_state(vehicle) == VEHICLE_PAUSED && vehicle->flight.tick == 100);
    play(session, "pause; wait until down");
    assert_true(vehicle_state(vehicle) == VEHICLE_LANDED && vehicle_pad(vehicle) == 0);
    play(session, "turn 123; explode; pause; accelerate; wait 1");
    assert_int_equal(vehicle_state(vehicle), VEHICLE_CRASHED);
    assert_refused(session, "autopilot land", "wrecked");
    play(session, "restart");
    assert_true(vehicle_state(vehicle) == VEHICLE_LANDED && vehicle->flight.tick == 0);
    assert_refused(session, "load 100", "only in a career");
    assert_refused(session, "place alt=1 agl=1", "not both");
    assert_refused(session, "autopilot to Thebt", "the nearest name is 'Thebit'");
    play(session, "place lat=10 lon=10 agl=50 fuel=20");
    assert_refused(session, "autopilot to Thebit", "fuel");
    assert_refused(session, "turn 0", "only a pad");
    close_session(session);
}

TEST(a_bases_structures_are_solid) {
    Session *session = open_session((GameStart){0});
    const Vehicle *vehicle = session_vehicle(session);
    for (int i = 0; i < vehicle->world->sites->pads[0].structure_count; i++) {
        const Structure *structure = &vehicle->world->sites->structures[i];
        const LatLon place = geo_lat_lon(structure->position);
        char line[128];
        snprintf(line, sizeof line, "place lat=%.9f lon=%.9f agl=%g up=-5; wait until down", place.lat_deg,
                 place.lon_deg, structure->size_m.z + 2);
        play(session, line);
        assert_int_equal(vehicle->flight.touchdown.outcome, OUTCOME_STRUCTURE);
        assert_near(vehicle->flight.touchdown.criteria.values[CRITERION_ALTITUDE], structure->size_m.z, 2);
    }
    close_session(session);
}

TEST(demonstrations_land_every_lesson) {
    static const char *const names[] = {"lesson-1", "lesson-2", "lesson-3", "lesson-4",
                                        "lesson-5", "lesson-6", "hop"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Session *session = open_session((GameStart){names[i]});
        play(session, "demo; wait until down 200");
        assert_success(session);
        assert_false(session_is_demo(session) || session_vehicle(session)->result.unaided);
        close_session(session);
    }
}

/* Reads each hint, and acts on it only after a while. */
static void obey_coach(Session *session, double reaction_s) {
    const Vehicle *vehicle = session_vehicle(session);
    char wait[32];
    snprintf(wait, sizeof wait, "wait %g", reaction_s / 2);
    Command seen[2] = {{ACTION_NONE}}, doing = {ACTION_NONE};
    while (flight_time_s(&vehicle->flight) < 300 && !vehicle->career->flight_count) {
        if (!command_equal(&seen[0], &doing)) {
            doing = seen[0];
            play(session, "release all");
            assert_true(session_order(session, doing));
        }
        seen[0] = seen[1];
        seen[1] = coach_hint(vehicle).command;
        play(session, wait);
    }
}

TEST(a_slow_newcomer_who_follows_the_coach_delivers_within_five_minutes) {
    for (int i = 0; i < FEWER_IF_SANITIZED(6); i++) {
        char name[] = {(char)('a' + i), 0};
        Session *session = open_session((GameStart){.career = name, .first_job = true});
        obey_coach(session, 0.3 + 0.14 * i);
        const Vehicle *vehicle = session_vehicle(session);
        if (vehicle->career->hauled_kg != 500)
            fail_msg("reacting in %g s: %s", 0.3 + 0.14 * i, last_message(session, MESSAGE_WARNING));
        close_session(session);
    }
}

TEST(the_autopilot_lands_apollo_and_the_challenges_on_their_pads) {
    static const char *const names[] = {"apollo-11",  "apollo-11-final", "low-fuel",  "engine-trouble",
                                        "south-pole", "mars-gale",       "apollo-12", "apollo-12-final",
                                        "apollo-14",  "apollo-14-final", "apollo-15", "apollo-15-final",
                                        "apollo-16",  "apollo-16-final", "apollo-17", "apollo-17-final"};
    for (int i = 0; i < FEWER_IF_SANITIZED(COUNT_OF(names)); i++) {
        Session *session = open_session((GameStart){names[i]});
        play(session, "autopilot to; wait until down 1000");
        assert_success(session);
        /* A bare site whose very centre is too rough has to be missed. */
        const Vehicle *vehicle = session_vehicle(session);
        const Target target = vehicle_target(vehicle);
        const Vec3 safe = autopilot_safe_ground(&vehicle->physics, vec3_unit(target.position));
        assert_between(geo_distance_m(vehicle->flight.position, safe, vehicle->physics.body.radius_m), 0, 5);
        assert_between(vehicle->result.offset_m, 0, 3 * target.radius_m);
        close_session(session);
    }
}

/* Converged fourth-order solutions of the exercise. */
TEST(mars_falls_match_the_published_exercise) {
    static const struct {
        const char *name;
        double time_s, descent_m_s;
    } cases[] = {{"mars-1", 83.505, 176.04}, {"mars-5", 361.668, 330.10}, {"mars-4", 42630.1, 172.00}};
    for (int i = 0; i < FEWER_IF_SANITIZED(COUNT_OF(cases)); i++) {
        Session *session = open_session((GameStart){cases[i].name});
        const Touchdown *impact = &session_vehicle(session)->flight.touchdown;
        play(session, "wait until down");
        assert_near(impact->time_s / cases[i].time_s, 1, 0.001);
        assert_near(impact->criteria.values[CRITERION_DESCENT] / cases[i].descent_m_s, 1, 0.001);
        close_session(session);
    }
}

static double height_east(const Vehicle *vehicle, double east_m) {
    return ground_height_m(vehicle->ground, (Vec3){MOON_RADIUS_M, east_m, 0});
}

TEST(classic_has_wrapping_hills_one_small_pad_and_new_hills_after_a_landing) {
    Session *session = open_session((GameStart){"classic"});
    const Vehicle *vehicle = session_vehicle(session);
    const Readout start = readout_take(&vehicle->physics, &vehicle->flight);
    assert_near(start.criteria.values[CRITERION_ALTITUDE], 40, 1e-3);
    assert_near(start.criteria.values[CRITERION_DRIFT], 1, 1e-9);
    assert_near(degrees(start.criteria.values[CRITERION_TILT]), 11.25, 1e-6);
    assert_int_equal(vehicle->world->sites->pad_count, 1);
    const Pad pad = vehicle->world->sites->pads[0];
    assert_near(2 * pad.radius_m, 7.5, 1e-9);
    for (int side = -1; side <= 1; side += 2)
        assert_near(height_east(vehicle, pad.position.y + side * 3.7), height_east(vehicle, pad.position.y),
                    0.01);
    double lowest_m = INFINITY, highest_m = -INFINITY;
    for (int east_m = -200; east_m < 0; east_m += 10) {
        assert_near(height_east(vehicle, east_m), height_east(vehicle, east_m + 300), 0.5);
        lowest_m = fmin(lowest_m, height_east(vehicle, east_m));
        highest_m = fmax(highest_m, height_east(vehicle, east_m));
    }
    assert_between(highest_m - lowest_m, 5, 45);

    play(session, "place lon=0.0049 agl=100 east=10; wait 1");
    assert_near(vehicle->flight.position.y, 0.0049 * PI / 180 * MOON_RADIUS_M + 10 - 300, 0.1);
    char line[64];
    snprintf(line, sizeof line, "place lon=%.9f agl=2; wait until down; pause",
             geo_lat_lon(pad.direction).lon_deg);
    play(session, line);
    assert_int_equal(vehicle_state(vehicle), VEHICLE_LANDED);
    play(session, "retry");
    assert_true(vec3_distance(session_vehicle(session)->world->sites->pads[0].position, pad.position) > 1);
    close_session(session);
}

TEST(a_sandbox_has_its_own_size_and_gravity_and_never_crashes) {
    WorldRecipe recipe = worldgen_default(WORLD_ROCKY);
    recipe.radius_m = 20000;
    recipe.relief_m = 500;
    recipe.gravity_m_s2 = 3;
    char *text = sandbox_scenario_text(&recipe, &(CaveRecipe){0, CAVE_USUAL_M});
    Session *session = open_session((GameStart){.scenario_text = text});
    const Vehicle *vehicle = session_vehicle(session);
    assert_near(vehicle->physics.body.radius_m, 20000, 0);
    assert_near(vehicle->flight.gravity_m_s2, 3, 1e-9);
    play(session, "place alt=1000 east=40; wait 1; halt; gravity 6; wait 1");
    assert_near(vec3_length(vehicle->flight.velocity), 6 * pow(20.0 / 21, 2), 0.02);
    play(session, "wait 60");
    assert_true(vehicle->cues[CUE_CONTACT] > 0 && vehicle_state(vehicle) != VEHICLE_CRASHED);
    play(session, "scenario hop");
    assert_refused(session, "halt", "only in free flight and in a sandbox");
    close_session(session);
    free(text);
}

TEST(a_start_anywhere_is_in_daylight_with_a_pad_in_reach) {
    static const char *const places[] = {"Tsiolkovskiy", "-60,-100", "Thebit Rim"};
    for (int i = 0; i < COUNT_OF(places); i++) {
        Session *session = open_session((GameStart){.at = places[i]});
        const Vehicle *vehicle = session_vehicle(session);
        assert_between(degrees(geo_arc_rad(vehicle->flight.position, vehicle_ephemeris(vehicle).sun)), 60,
                       82);
        play(session, "wait 5");
        if (vehicle_pad(vehicle) == NONE) play(session, "autopilot to; wait until down 600");
        assert_true(vehicle_pad(vehicle) != NONE);
        close_session(session);
    }
}

static int best_score_of(const char *name) {
    int count, best = -1;
    ScenarioEntry *entries = scenario_list(&count);
    for (int i = 0; i < count; i++)
        if (!strcmp(entries[i].name, name)) best = entries[i].best_score;
    free(entries);
    return best;
}

TEST(only_the_best_unaided_score_is_kept) {
    Session *session = open_session_with((SessionOptions){.interactive = true}, (GameStart){"hop"});
    const Result *result = &session_vehicle(session)->result;
    play(session, "autopilot to; wait until down");
    assert_true(result->success && best_score_of("hop") == 0);
    play(session, "retry");
    drop_on(session, "Purbach Garden", 30, 1);
    assert_false(result->over);
    drop_on(session, "Purbach Garden", 0, 0.5);
    const int good = result->score;
    play(session, "retry");
    drop_on(session, "Purbach Garden", 15, 3);
    assert_true(result->score > 0 && result->score < good && result->best_score == good);
    assert_int_equal(best_score_of("hop"), good);
    close_session(session);
}

TEST(the_debriefs_series_span_the_flight_in_bounded_room) {
    Session *session = open_session((GameStart){"mars-5"});
    play(session, "wait until down");
    const Telemetry *telemetry = &session_vehicle(session)->telemetry;
    const TelemetrySample *last = &telemetry->samples[telemetry->count - 1];
    assert_between(telemetry->count, TELEMETRY_SAMPLES / 2.0, TELEMETRY_SAMPLES);
    assert_near(telemetry->samples[0].agl_m, 200000, 1);
    assert_near(telemetry->samples[10].speed_m_s, 3.33 * telemetry->samples[10].time_s, 0.2);
    assert_near(last->time_s, 361.67, 0.1);
    assert_near(last->up_m_s, -330.1, 0.5);
    close_session(session);
}

int main(void) {
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(states_follow_pause_restart_and_explode),
        cmocka_unit_test(a_bases_structures_are_solid),
        cmocka_unit_test(demonstrations_land_every_lesson),
        cmocka_unit_test(a_slow_newcomer_who_follows_the_coach_delivers_within_five_minutes),
        cmocka_unit_test(the_autopilot_lands_apollo_and_the_challenges_on_their_pads),
        cmocka_unit_test(mars_falls_match_the_published_exercise),
        cmocka_unit_test(classic_has_wrapping_hills_one_small_pad_and_new_hills_after_a_landing),
        cmocka_unit_test(a_sandbox_has_its_own_size_and_gravity_and_never_crashes),
        cmocka_unit_test(a_start_anywhere_is_in_daylight_with_a_pad_in_reach),
        cmocka_unit_test(only_the_best_unaided_score_is_kept),
        cmocka_unit_test(the_debriefs_series_span_the_flight_in_bounded_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
