/* An argument is the number of sides from which the autopilot comes in to each base. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/files.h"
#include "os/paths.h"
#include "session/pilots.h"
#include "session/sessions.h"
#include "sim/landmarks/growth.h"
#include "support/terrains.h"

static const Landmark *landmark_at(const Session *session, const char *pad) {
    const Landmarks *landmarks = session_vehicle(session)->world->landmarks;
    for (int i = 0; i < landmarks->count; i++)
        if (landmarks->items[i].pad == pad_named(session, pad)) return &landmarks->items[i];
    fail_msg("%s has no landmark", pad);
    return NULL;
}

static Vec3 beside(const Session *session, const Landmark *landmark, Vec3 offset) {
    const Pad *pad = &session_vehicle(session)->world->sites->pads[landmark->pad];
    return stance_point((Stance){pad->position, landmark->lane}, offset);
}

static void fly_from(Session *session, Vec3 position, const char *rest) {
    const LatLon place = geo_lat_lon(position);
    SCOPED char *line = memory_format("place lat=%.9f lon=%.9f alt=%.3f %s", place.lat_deg, place.lon_deg,
                                      vec3_length(position) - MOON_RADIUS_M, rest);
    play(session, line);
}

static double gap_m(const Obstacle *obstacles, int count, Vec3 point) {
    double least_m = INFINITY;
    for (int i = 0; i < count; i++)
        least_m = fmin(least_m, obstacle_distance_m(&obstacles[i], point, &(Vec3){0}));
    return least_m;
}

TEST(every_base_moves_and_grows_on_level_ground) {
    Session *session = open_session((GameStart){0});
    const Vehicle *vehicle = session_vehicle(session);
    const Sites *sites = vehicle->world->sites;
    for (int base = 0; base < FEWER_IF_SANITIZED(sites->base_count); base++) {
        const Landmark *landmark = landmark_at(session, sites->bases[base].name);
        const double height_m = vec3_length(sites->pads[landmark->pad].position) - MOON_RADIUS_M;
        double moved_m = 0;
        for (const LandmarkPart *part = landmark->parts; part < landmark->parts + landmark->part_count;
             part++) {
            const Stance now = landmark_part_placed(landmark, sites, part, 0),
                         later = landmark_part_placed(landmark, sites, part, 10);
            if (!part->deliveries) moved_m += vec3_distance(now.position, later.position);
            const Vec3 outward = vec3_unit(vec3_sub(now.position, sites->pads[landmark->pad].position));
            const Vec3 edge = vec3_add_scaled(stance_point(now, part->middle), outward, 0.3 * part->radius_m);
            assert_near(ground_height_m(vehicle->ground, edge), height_m, 0.3);
        }
        assert_between(moved_m, 10, 1000);
        assert_true(landmark->stage_count >= 3 && landmark->track_count >= 1);
    }
    close_session(session);
}

/* With everything built, nothing stands in the lane, on the apron or on a track. */
TEST(the_ways_are_clear) {
    Session *session = open_session((GameStart){0});
    const Vehicle *vehicle = session_vehicle(session);
    const World *world = vehicle->world;
    for (int index = 0; index < world->landmarks->count; index++) {
        const Landmark *landmark = &world->landmarks->items[index];
        const Pad *pad = &world->sites->pads[landmark->pad];
        Obstacle obstacles[LANDMARK_OBSTACLES];
        int count = 0;
        for (const LandmarkPart *part = landmark->parts; part < landmark->parts + landmark->part_count;
             part++)
            if (part->movement.kind != MOVEMENT_DRIVE)
                count += landmark_part_obstacles(part, landmark_part_placed(landmark, world->sites, part, 7),
                                                 obstacles + count);
        for (int up_m = 2; up_m < 120; up_m += 20) {
            for (int y_m = -200; y_m <= 200; y_m += 20)
                assert_between(gap_m(obstacles, count, beside(session, landmark, (Vec3){0, y_m, up_m})),
                               2 * PAD_RADIUS_M, INFINITY);
            assert_between(gap_m(obstacles, count, vec3_add_scaled(pad->apron, pad->direction, up_m)),
                           APRON_RADIUS_M, INFINITY);
        }
        for (int step = 0; step < 100 * landmark->track_count; step++) {
            const Vec3 road = landmark_track_at(&landmark->tracks[step / 100], step / 100.0).position;
            const Vec3 cab = beside(session, landmark, (Vec3){road.x, road.y, 2});
            if (fmin(gap_m(obstacles, count, cab),
                     gap_m(world->obstacles + pad->first_structure, pad->structure_count, cab)) < 2.5)
                fail_msg("%s's track is blocked at %.0f, %.0f", pad->name, road.x, road.y);
        }
    }
    close_session(session);
}

static void assert_strikes_at(Session *session, const char *pad, Vec3 top) {
    const Touchdown *touchdown = &session_vehicle(session)->flight.touchdown;
    fly_from(session, beside(session, landmark_at(session, pad), (Vec3){top.x, top.y, top.z + 6}),
             "up=-10; wait until down");
    assert_int_equal(touchdown->outcome, OUTCOME_STRUCTURE);
    assert_near(touchdown->criteria.values[CRITERION_ALTITUDE], top.z, 1.5);
}

TEST(a_landmark_is_solid_where_it_stands_now) {
    Session *session = open_session((GameStart){0});
    assert_strikes_at(session, "Purbach", (Vec3){-88, 24, 37});
    assert_strikes_at(session, "Plato", (Vec3){-94, 0, 40});
    play(session, "place agl=5000; wait 34"); /* half of the crane's round, which takes it 110 m along */
    assert_strikes_at(session, "Clavius", (Vec3){-120, 54, 58});
    close_session(session);
}

/* From low down, on the first side with the landmark in the way. */
static void the_autopilot_lands_at_every_base(void **state) {
    const int sides = *(int *)*state;
    Session *session = open_session((GameStart){0});
    const Vehicle *vehicle = session_vehicle(session);
    const Landmarks *landmarks = vehicle->world->landmarks;
    for (int flight = 0; flight < FEWER_IF_SANITIZED(sides * landmarks->count); flight++) {
        const Landmark *landmark = &landmarks->items[flight % landmarks->count];
        const Vec3 first = landmark->parts[0].rest.position;
        const int side = flight / landmarks->count;
        const double angle = atan2(first.x, first.y) + 2 * PI * side / sides;
        const Vec3 start = beside(session, landmark, (Vec3){320 * sin(angle), 320 * cos(angle), 0});
        const char *name = vehicle->world->sites->pads[landmark->pad].name;
        SCOPED char *orders = memory_format("cargo=2000; autopilot to %s; wait until down 400", name);
        fly_from(session,
                 vec3_scale(vec3_unit(start), MOON_RADIUS_M + ground_height_m(vehicle->ground, start) + 30),
                 orders);
        if (vehicle_pad(vehicle) != landmark->pad) fail_msg("it did not land at %s from side %d", name, side);
    }
    close_session(session);
}

TEST(the_coach_takes_a_pupil_over_a_landmark) {
    Session *session =
        open_session((GameStart){.scenario_text = "[scenario]\ncoach = yes\n[start]\npad = Daedalus\n"});
    const Landmark *landmark = landmark_at(session, "Daedalus");
    fly_from(session, beside(session, landmark, (Vec3){-420, 0, 70}), "heading=270; target Daedalus; hover");
    assert_true(pilot_land(session, PILOT_PUPIL, 1));
    close_session(session);
}

static void deliver_to(Session *session, const char *pad) {
    play(session, "load 100");
    drop_on(session, pad, 0, 1);
}

TEST(a_base_grows_while_the_craft_is_out_of_the_way) {
    Session *session = open_session((GameStart){.career = "builder"});
    const Vehicle *vehicle = session_vehicle(session);
    const Landmark *landmark = landmark_at(session, "Purbach");
    play(session, "wait 0.1");
    const int bare = vehicle->physics.obstacle_count;
    deliver_to(session, "Purbach Garden");
    deliver_to(session, "Purbach Quarry");
    deliver_to(session, "Purbach");
    play(session, "hold accelerate; wait 3; release accelerate");
    assert_int_equal(growth_built(vehicle, landmark), 2);
    assert_int_equal(vehicle->physics.obstacle_count, bare);

    drop_on(session, "Purbach Relay", 0, 1);
    play(session, "wait 1");
    assert_contains(last_message(session, MESSAGE_RADIO), "the new ward");
    assert_true(vehicle->physics.obstacle_count > bare);
    assert_int_equal(growth_built(vehicle, landmark_at(session, "Thebit")), 0);
    close_session(session);

    session = open_session((GameStart){.career = "builder"});
    assert_int_equal(growth_built(session_vehicle(session), landmark_at(session, "Purbach")), 3);
    play(session, "wait 1");
    assert_null(strstr(last_message(session, MESSAGE_RADIO), "the new ward"));
    close_session(session);
}

static void write_players_file(const char *text) {
    SCOPED char *path = paths_config("landmarks.ini");
    Error error;
    assert_ok(files_make_parents(path, &error), &error);
    FILE *file = fopen(path, "w");
    assert_true(file && fputs(text, file) >= 0 && !fclose(file));
}

TEST(a_players_landmark_is_solid_and_is_kept_in_saves) {
    write_players_file(
        "[model plinth]\ndrum = brick, 0, 0, 0, 25, 9\n[landmark Purbach Garden]\npart = plinth, 90, 60\n");
    Session *session = open_session((GameStart){0});
    assert_strikes_at(session, "Purbach Garden", (Vec3){90, 60, 25});
    play(session, "restart; save plinth");
    SCOPED char *path = paths_config("landmarks.ini");
    assert_int_equal(remove(path), 0);
    play(session, "resume plinth");
    assert_int_equal(landmark_at(session, "Purbach Garden")->part_count, 1);
    close_session(session);
}

TEST(a_bad_line_is_named) {
    static const char *const cases[][2] = {
        {"[model m]\nbox = brik, 0, 0, 0, 1, 1, 1",
         ":2: box: no material above is called 'brik'; the nearest name is 'brick'"},
        {"[model m]\nball = red, 0, 0, 0", ":2: ball: expected material, x, y, z, radius"},
        {"[model m]\nball = red, 0, 0, 0, -1", ":2: ball: its sizes must be"},
        {"[model m]\nwith = shed, 0, 0, 0\ncopies = 999, 1, 0, 0\ncopies = 9, 0, 1, 0",
         ":4: copies: more than"},
        {"[materials]\npink = ff80c0, 2", ":2: pink: expected RRGGBB"},
        {"[landmark Thebt]", "the nearest name is 'Thebit'"},
        {"[landmark Thebit]\npart = shed, 45, 200", ":2: part: it comes into the lane"},
        {"[landmark Thebit]\npart = shed, 60, 200\nshuttle = 9, -30, 0, 0",
         ":3: shuttle: it comes into the lane"},
        {"[landmark Thebit]\npart = shed, 600, 0", ":2: part: it reaches more than 400 m"},
        {"[landmark Thebit]\nspin = 9", ":2: spin: it must follow a part"},
        {"[landmark Birt Wall]\ndrive = rover, 9", ":2: drive: it must follow a track"},
        {"[landmark Thebit]\nstage = soon, Hello", ":2: stage: expected deliveries"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_players_file(cases[i][0]);
        Error error;
        assert_null(session_open(&(SessionOptions){{sessions_terrain()}}, &(GameStart){0}, &error));
        assert_contains(error.message, "landmarks.ini:");
        assert_contains(error.message, cases[i][1]);
    }
    write_players_file("");
}

int main(int argc, char **argv) {
    int sides = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 1;
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_base_moves_and_grows_on_level_ground),
        cmocka_unit_test(the_ways_are_clear),
        cmocka_unit_test(a_landmark_is_solid_where_it_stands_now),
        cmocka_unit_test_prestate(the_autopilot_lands_at_every_base, &sides),
        cmocka_unit_test(the_coach_takes_a_pupil_over_a_landmark),
        cmocka_unit_test(a_base_grows_while_the_craft_is_out_of_the_way),
        cmocka_unit_test(a_players_landmark_is_solid_and_is_kept_in_saves),
        cmocka_unit_test(a_bad_line_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
