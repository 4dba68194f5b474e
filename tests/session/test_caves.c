/* Flying in pits and tubes. An argument sets the number of shots at the walls, and with one the autopilot
 * flies every craft to every place. A second chooses tests by name. */
#include <stdio.h>
#include <stdlib.h>

#include "flight/forecast.h"
#include "flight/readout.h"
#include "flight/sling.h"
#include "math/random.h"
#include "session/job_careers.h"
#include "session/language/status.h"
#include "session/pilots.h"
#include "session/sessions.h"
#include "sim/jobs/make.h"
#include "sim/save/scores.h"
#include "sim/save/state.h"
#include "sim/spawn.h"
#include "sim/step.h"
#include "support/terrains.h"
#include "support/test_pack.h"

static int shots = FEWER_IF_SANITIZED(150);
static bool thorough;

static Session *open_with(const char *craft, const char *start) {
    SCOPED char *text = memory_format("[craft]\nname = %s\n[start]\n%s\n", craft, start);
    return open_scenario_text(text);
}

static const Caves *caves_of(const Vehicle *vehicle) { return terrain_caves(vehicle->world->terrain); }

static double clearance_m(const Vehicle *vehicle, Vec3 point) {
    return caves_clearance_m(caves_of(vehicle), vehicle->ground, point);
}

static Vec3 any_way(Random *random) {
    return vec3_unit((Vec3){random_unit(random) - 0.5, random_unit(random) - 0.5, random_unit(random) - 0.5});
}

static const CaveNode *any_node(const Vehicle *vehicle, Random *random) {
    const Cave *cave = &caves_of(vehicle)->items[random_next(random) % 6];
    return &cave->nodes[random_next(random) % 8 ? random_next(random) % (uint64_t)cave->node_count : 0];
}

/* No point of the straight way between two ticks is in rock. */
static void assert_stayed_in_the_open(const Vehicle *vehicle, Vec3 from, Vec3 to, double margin_m) {
    const int steps = 1 + (int)vec3_distance(from, to);
    for (int i = 1; i <= steps; i++)
        assert_between(clearance_m(vehicle, vec3_lerp(from, to, (double)i / steps)), margin_m, INFINITY);
}

/* Half of them bounce, and so go on to hit more walls. */
TEST(shots_at_the_walls_stay_inside) {
    Session *session = open_with("hauler", "pad = Marius Hall");
    const Vehicle *vehicle = session_vehicle(session);
    Physics physics = vehicle->physics;
    Random random = {1};
    int hits = 0;
    for (int shot = 0; shot < shots; shot++) {
        physics.rules.contact = shot % 2 ? CONTACT_BOUNCE : CONTACT_LEGS;
        Flight flight = flight_start(&physics);
        flight.position = any_node(vehicle, &random)->centre;
        flight.attitude = quat_from_rotation(vec3_scale(any_way(&random), 3 * random_unit(&random)));
        flight.velocity = vec3_scale(any_way(&random), shot % 5 ? random_between(&random, 30, 500) : 500);
        unsigned events = 0;
        for (int tick = 0, last = 400; tick < last && flight.status == FLIGHT_FLYING; tick++) {
            const Vec3 from = flight.position;
            events |= flight_step(&physics, &flight);
            if (events && last == 400) last = tick + 30;
            assert_stayed_in_the_open(vehicle, from, flight.position, 0.5);
        }
        hits += (events & EVENT_CONTACT) != 0;
        assert_true(shot % 2 ? flight.status != FLIGHT_CRASHED : !events || flight.status == FLIGHT_CRASHED);
    }
    print_message(
        "%d shots stayed inside, and %d hit rock; the rest left by an opening or are still flying\n", shots,
        hits);
    assert_between(hits, 0.9 * shots, shots);
    close_session(session);
}

TEST(a_loose_load_stays_inside_and_the_forecast_ends_on_rock) {
    Session *session = open_with("crane", "pad = Marius Hall");
    const Vehicle *vehicle = session_vehicle(session);
    Physics physics = vehicle->physics;
    Random random = {2};
    for (int shot = 0; shot < shots / 10; shot++) {
        Flight flight = vehicle->flight;
        const Vec3 centre = any_node(vehicle, &random)->centre;
        const Vec3 velocity = vec3_scale(any_way(&random), random_between(&random, 5, 500));
        flight.sling = (Sling){
            SLING_LOOSE, {SLUNG_BOX, 1000, {2, 2, 2}}, centre, velocity, geo_attitude(centre, (Angles){0})};
        for (int tick = 0; tick < 150; tick++) {
            const Vec3 from = flight.sling.position;
            flight_step(&physics, &flight);
            assert_stayed_in_the_open(vehicle, from, flight.sling.position, -0.3);
        }
        Forecast forecast;
        flight = flight_start(&physics);
        flight.position = centre;
        flight.velocity = velocity;
        forecast_path(&physics, &flight, &forecast);
        const Vec3 impact = forecast.points[forecast.count - 1];
        if (forecast.impact_in_s < 1 && forecast.hits) assert_between(clearance_m(vehicle, impact), -60, 0.5);
        for (int i = 1; i + 1 < forecast.count && i < 20; i++)
            assert_true(clearance_m(vehicle, forecast.points[i]) > -3.5);
    }
    close_session(session);
}

static void assert_on(const Vehicle *vehicle, const Pad *pad) {
    if (vehicle_pad(vehicle) != pad - vehicle->world->sites->pads)
        fail_msg("the %s is %s %.0f m from %s, at %.0f s", vehicle->physics.craft.name,
                 vehicle_state_name(vehicle_state(vehicle)),
                 vec3_distance(vehicle->flight.position, pad->position), pad->name,
                 flight_time_s(&vehicle->flight));
}

/* Returns how near its centre came to a tube's rock, away from the pad. */
static double fly_to(Session *session, const Pad *pad) {
    const Vehicle *vehicle = session_vehicle(session);
    const Vec3 start = vehicle->flight.position;
    SCOPED char *order = memory_format("autopilot to %s", pad->name);
    play(session, order);
    double least_m = INFINITY;
    for (int i = 0; i < 3000 && vehicle->flight.autopilot.task != AUTOPILOT_OFF; i++) {
        play(session, "wait 0.5");
        const Vec3 at = vehicle->flight.position;
        if (fmin(vec3_distance(at, pad->position), vec3_distance(at, start)) > 40 &&
            isfinite(flight_ceiling_m(&vehicle->physics, &vehicle->flight)))
            least_m = fmin(least_m, clearance_m(vehicle, at));
    }
    assert_on(vehicle, pad);
    return least_m;
}

static void fly_in_and_out(const char *craft, const char *name, const Cave *cave, int round) {
    const LatLon start = geo_lat_lon(geo_offset(cave->floor, round, 2500 / MOON_RADIUS_M));
    SCOPED char *text = memory_format("pad = Start\ncargo = %d\n[pad Start]\nat = %.5f, %.5f",
                                      round % 2 ? 300 : 0, start.lat_deg, start.lon_deg);
    Session *session = open_with(craft, text);
    const Vehicle *vehicle = session_vehicle(session);
    const Pad *pads = vehicle->world->sites->pads, *pad = &pads[pad_named(session, name)];
    double least_m = fly_to(session, pad);
    const double in_s = flight_time_s(&vehicle->flight), offset_m = vehicle->flight.touchdown.offset_m;
    assert_true(isinf(flight_ceiling_m(&vehicle->physics, &vehicle->flight)) == (pad->kind == PAD_PIT));
    least_m = fmin(least_m, fly_to(session, &pads[pad_named(session, "Start")]));
    if (thorough)
        print_message("%-9s %-27s in %3.0f s, out %3.0f s, %.1f m off, rock %.1f m\n", craft, name, in_s,
                      flight_time_s(&vehicle->flight) - in_s, offset_m, least_m);
    assert_between(offset_m, 0, 2);
    close_session(session);
}

TEST(the_autopilot_flies_in_and_out) {
    static const char *const CRAFT[] = {"hauler", "skiff", "crane", "freighter"};
    Session *session = open_with("hauler", "pad = Purbach");
    const Vehicle *vehicle = session_vehicle(session);
    const Sites *sites = vehicle->world->sites;
    int kinds[PAD_KINDS] = {0}, round = 0;
    for (const Pad *pad = sites->pads; pad < sites->pads + sites->pad_count; pad++) {
        if (!sites_pad_is_underground(pad)) continue;
        kinds[pad->kind]++;
        for (int craft = 0; craft < COUNT_OF(CRAFT); craft++, round++)
            if (thorough || round % (53 / FEWER_IF_SANITIZED(2)) == 7)
                fly_in_and_out(CRAFT[craft], pad->name, caves_under(caves_of(vehicle), pad->direction),
                               round + round / 4);
    }
    assert_true(kinds[PAD_PIT] == 6 && kinds[PAD_CAVE] >= 3);
    close_session(session);
}

static int count_explored(const Vehicle *vehicle) {
    int count = 0;
    for (int cave = 0; cave < caves_of(vehicle)->count; cave++)
        for (int node = 0; node < CAVE_NODES_MAX; node++)
            count += explored_has(&vehicle->explored, cave, node);
    return count;
}

static World *reopen(const Vehicle *vehicle, const TerrainOptions *terrain) {
    SCOPED_JSON cJSON *save = cJSON_CreateObject();
    state_save(vehicle, save);
    Error error;
    SCOPED char *text = cJSON_Print(save);
    SCOPED_JSON cJSON *read = cJSON_Parse(text);
    World *world = state_load(read, terrain, &error);
    assert_ok(world, &error);
    return world;
}

TEST(a_flight_in_a_save_and_a_flight_out_repeat) {
    uint64_t hashes[2];
    for (int saved = 0; saved < 2; saved++) {
        Session *session = open_session((GameStart){"lesson-7"});
        play(session, "autopilot cruise; wait 60");
        assert_contains(last_message(session, MESSAGE_NOTICE), "the pit is straight below");
        play(session, "autopilot to; wait 50");
        if (saved) play(session, "save inside; resume inside");
        play(session, "wait until down; wait 5");
        const int explored = count_explored(session_vehicle(session));
        assert_between(explored, 25, 60);
        if (saved) play(session, "save inside; resume inside");
        assert_int_equal(count_explored(session_vehicle(session)), explored);
        assert_refused(session, "autopilot cruise Southwest Fecunditatis Pit", "in this cave");
        play(session, "autopilot to Central Fecunditatis Pit; wait 130");
        const Vehicle *vehicle = session_vehicle(session);
        assert_between(flight_agl_m(&vehicle->physics, &vehicle->flight), 200, 1e5);
        hashes[saved] = state_hash(vehicle);
        close_session(session);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static double raised_plain_m(Vec3 direction, const void *context) {
    return 900 + 20 * sin(direction.z * *(const double *)context);
}

TEST(a_save_under_a_roof_stays_there_on_new_ground) {
    Session *session = open_with("skiff", "pad = Fecunditatis Vault");
    const Vehicle *vehicle = session_vehicle(session);
    const TerrainOptions terrain = {.detail = true, .packs = {{"over-the-vault.pack"}, 1}};
    test_pack_write(terrain.packs.items[0], &(TestPack){raised_plain_m, NULL, &(double){MOON_RADIUS_M / 200},
                                                        60, vehicle->flight.position, 3000});
    World *world = reopen(vehicle, &terrain);
    const Vehicle *moved = world->vehicles[0];
    assert_between(vec3_distance(moved->flight.position, vehicle->flight.position), 100, 1e4);
    assert_int_equal(vehicle_pad(moved), vehicle_pad(vehicle));
    assert_near(flight_ceiling_m(&moved->physics, &moved->flight),
                flight_ceiling_m(&vehicle->physics, &vehicle->flight), 6);
    spawn_close_world(world);
    remove(terrain.packs.items[0]);
    close_session(session);
}

static void place_at(Session *session, Vec3 position, const char *more) {
    const LatLon place = geo_lat_lon(position);
    SCOPED char *line = memory_format("place lat=%.9f lon=%.9f alt=%.3f %s", place.lat_deg, place.lon_deg,
                                      vec3_length(position) - MOON_RADIUS_M, more);
    play(session, line);
}

TEST(height_ceiling_and_landing_work_from_the_floor) {
    Session *session = open_with("hauler", "pad = Tranquillity Cellars");
    const Vehicle *vehicle = session_vehicle(session);
    const CaveNode *node = &caves_of(vehicle)->items[0].nodes[6];
    play(session, "turn 90");
    assert_int_equal(vehicle_pad(vehicle), pad_named(session, "Tranquillity Cellars"));
    place_at(session, node->centre, "");
    SCOPED_JSON cJSON *inside = status_json(vehicle);
    assert_near(cJSON_GetObjectItem(inside, "agl_m")->valuedouble, node->height_m / 2 - 2.8, 1.5);
    assert_near(cJSON_GetObjectItem(inside, "ceiling_m")->valuedouble, node->height_m / 2 - 1.8, 3);
    play(session, "autopilot land; wait until down");
    assert_int_equal(vehicle->flight.touchdown.outcome, OUTCOME_LANDED);
    assert_true(isfinite(flight_ceiling_m(&vehicle->physics, &vehicle->flight)));
    place_at(session, node->centre, "up=12");
    play(session, "wait 3");
    assert_int_equal(vehicle->flight.touchdown.outcome, OUTCOME_HULL);
    char verdict[200];
    landing_describe(&vehicle->flight.touchdown, &vehicle->physics.rules, verdict, sizeof verdict);
    assert_contains(verdict, "a wall or a roof");

    /* The ground over a hall is not its pad. */
    const Vec3 pad = vehicle->world->sites->pads[pad_named(session, "Tranquillity Cellars")].position;
    place_at(session, vec3_add_scaled(pad, vec3_unit(pad), 66), "");
    SCOPED_JSON cJSON *outside = status_json(vehicle);
    assert_true(cJSON_IsNull(cJSON_GetObjectItem(outside, "ceiling_m")));
    assert_int_equal(sites_pad_under(vehicle->world->sites, vehicle->flight.position), NONE);
    close_session(session);
}

TEST(the_coach_leads_through_the_lesson) {
    Session *session = open_session((GameStart){"lesson-7"});
    play(session, "demo; wait until down 500");
    assert_true(session_vehicle(session)->result.success);
    for (int seed = 0; thorough && seed < 10; seed++) {
        play(session, "restart");
        const bool landed = pilot_land(session, PILOT_PUPIL, seed);
        print_message("pupil %d: %s at %.0f s\n", seed, landed ? "on the pad" : "failed",
                      flight_time_s(&session_vehicle(session)->flight));
    }
    close_session(session);
}

TEST(a_timed_run_keeps_the_best_time_apart_from_the_best_score) {
    Session *session = open_session((GameStart){"tube-run"});
    const Vehicle *vehicle = session_vehicle(session);
    const ScenarioSource *source = &vehicle->world->setup.source;
    play(session, "autopilot to; wait until down");
    assert_true(vehicle->result.success && !vehicle->result.unaided);
    assert_near(vehicle->result.time_s, flight_time_s(&vehicle->flight), 0.02);
    assert_near(vehicle->result.thrift_points, 200 * vehicle->world->scenario.par_s / vehicle->result.time_s,
                1);
    Error error;
    assert_ok(scores_enter(source, "", 700, 170.5, &error) && scores_enter(source, "", 600, 160.25, &error) &&
                  scores_enter(source, "", 800, 190, &error),
              &error);
    SCOPED_JSON cJSON *scores = scores_load(&error);
    assert_true(scores_best(scores, source, "") == 800 && scores_best_time_s(scores, source) == 160.25);
    close_session(session);
}

TEST(a_scenario_invents_caves_that_can_be_flown_into) {
    Session *session = open_scenario_text(
        "[world]\nground = smooth\n[caves]\ncount = 2\nmean_length_m = 500\n[start]\nagl = 100\n");
    const Vehicle *vehicle = session_vehicle(session);
    assert_int_equal(caves_of(vehicle)->count, 2);
    assert_near(vehicle_target(vehicle).distance_m, 700, 1);
    fly_to(session, &vehicle->world->sites->pads[pad_named(session, "Cave 2")]);
    close_session(session);
}

TEST(cave_supply_is_paid_and_a_dropped_crate_lies_on_the_floor) {
    Session *session = open_session((GameStart){.career = "caver"});
    JobCareer c = job_career_of(session);
    job_career_promote(&c, "Journeyman 0");
    const int cave = pad_named(session, "Tranquillity Cellars");
    const JobOrder order = job_order(JOB_CAVE_SUPPLY, c.career->pad, cave);
    job_career_accept(&c, &order);
    play(session, "autopilot to");
    while (isinf(flight_ceiling_m(&c.vehicle->physics, &c.vehicle->flight)) && !vehicle_is_down(c.vehicle))
        play(session, "wait 5");
    play(session, "wait 10; jettison; autopilot land; wait until down; wait 5");
    const Crate *crate = &c.career->crates[0];
    assert_false(crate->falling);
    assert_near(cave_tube_distance_m(&caves_of(c.vehicle)->items[0], crate->position), 0, 0.05);
    flight_park(&c.vehicle->physics, &c.vehicle->flight, crate->position, 0);
    play(session, "collect; autopilot to Tranquillity Cellars; wait until down");
    assert_true(c.career->pad == cave && c.career->work.done[JOB_CAVE_SUPPLY] == 1 &&
                c.career->offer_count > 0);
    close_session(session);
}

int main(int argc, char **argv) {
    thorough = argc > 1;
    if (thorough) shots = (int)strtol(argv[1], NULL, 10);
    if (argc > 2) cmocka_set_test_filter(argv[2]);
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shots_at_the_walls_stay_inside),
        cmocka_unit_test(a_loose_load_stays_inside_and_the_forecast_ends_on_rock),
        cmocka_unit_test(the_autopilot_flies_in_and_out),
        cmocka_unit_test(a_flight_in_a_save_and_a_flight_out_repeat),
        cmocka_unit_test(a_save_under_a_roof_stays_there_on_new_ground),
        cmocka_unit_test(height_ceiling_and_landing_work_from_the_floor),
        cmocka_unit_test(the_coach_leads_through_the_lesson),
        cmocka_unit_test(a_timed_run_keeps_the_best_time_apart_from_the_best_score),
        cmocka_unit_test(a_scenario_invents_caves_that_can_be_flown_into),
        cmocka_unit_test(cave_supply_is_paid_and_a_dropped_crate_lies_on_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
