/* Each kind of sortie, flown by commands, and the ways in which each goes wrong. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "flight/sling.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "session/job_careers.h"
#include "session/language/status.h"
#include "session/sessions.h"
#include "sim/career/jobs.h"
#include "sim/jobs/objective.h"
#include "sim/save/state.h"
#include "sim/spawn.h"
#include "support/terrains.h"

static double line_credits(const Career *career, const char *part) {
    for (int i = 0; i < career->debrief.line_count; i++)
        if (strstr(career->debrief.lines[i].text, part)) return career->debrief.lines[i].credits;
    fail_msg("the debrief has no '%s'", part);
    return 0;
}

static SortieStage stage_of(const JobCareer *c) { return c->career->work.progress.stage; }

/* Opening a world takes longer than flying in it, so the tests share one, and put its career back. */
typedef struct {
    JobCareer open;
    Career career;
    Flight flight;
    Physics physics;
} SharedCareer;

static int open_shared(void **state) {
    SharedCareer *shared = *state = NEW(SharedCareer, 1);
    shared->open = job_career_of(open_session((GameStart){.career = "sorties"}));
    shared->career = *shared->open.career;
    shared->flight = shared->open.vehicle->flight;
    shared->physics = shared->open.vehicle->physics;
    return 0;
}

static int close_shared(void **state) {
    close_session(((SharedCareer *)*state)->open.session);
    free(*state);
    return 0;
}

static JobCareer afresh(void **state, const char *rank) {
    const SharedCareer *shared = *state;
    JobCareer c = shared->open;
    *c.career = shared->career;
    c.vehicle->flight = shared->flight;
    c.vehicle->physics = shared->physics;
    c.vehicle->stock = shared->physics.craft;
    c.vehicle->skipped_s = 0;
    job_career_promote(&c, rank);
    return c;
}

/* A first job of the kind, from Purbach and back, accepted. */
static JobCareer take(void **state, const char *rank, JobKind kind) {
    JobCareer c = afresh(state, rank);
    JobOrder order = job_order(kind, c.career->pad, c.career->pad);
    order.lesson = true;
    job_career_accept(&c, &order);
    return c;
}

static void appear(JobCareer *c, Vec3 place, double agl_m, Vec3 velocity) {
    if (c->career->pad != NONE) play(c->session, "wait 2; hold accelerate; wait 1.5; release accelerate");
    flight_place(&c->vehicle->physics, &c->vehicle->flight,
                 &(Placement){vec3_unit(place), agl_m, true, velocity});
}

static void assert_status_has(const JobCareer *c, const char *part, bool has) {
    cJSON *status = status_json(c->vehicle);
    SCOPED char *text = cJSON_PrintUnformatted(status);
    cJSON_Delete(status);
    if (has) assert_contains(text, part);
    if (!has) assert_null(strstr(text, part));
}

static cJSON *saved(const Vehicle *vehicle) {
    cJSON *document = cJSON_CreateObject();
    state_save(vehicle, document);
    SCOPED char *text = cJSON_PrintUnformatted(document);
    cJSON_Delete(document);
    return cJSON_Parse(text);
}

static World *reloaded(const JobCareer *c, const TerrainOptions *terrain) {
    cJSON *document = saved(c->vehicle);
    Error error;
    World *world = state_load(document, terrain, &error);
    cJSON_Delete(document);
    assert_ok(world, &error);
    return world;
}

static void assert_saves_whole(const JobCareer *c) {
    World *world = reloaded(c, sessions_terrain());
    assert_int_equal(state_hash(world->vehicles[0]), state_hash(c->vehicle));
    assert_string_equal(vehicle_target(world->vehicles[0]).name, vehicle_target(c->vehicle).name);
    spawn_close_world(world);
}

/* Every stage is met in turn, with its lesson, and the job is paid and counted. */
static void fly_lesson(JobCareer *c, const char *debrief_part) {
    const Lot job = *career_sortie(c->career);
    const JobTerms *terms = career_job_terms(c->career, job.job.kind);
    const int flights = c->career->flight_count;
    assert_string_equal(last_message(c->session, MESSAGE_RADIO), terms->lesson_lines[STAGE_OUTBOUND]);
    sortie_pilot_cruise(&c->pilot);
    sortie_pilot_work(&c->pilot, STAGE_WORKING);
    assert_string_equal(last_message(c->session, MESSAGE_RADIO), terms->lesson_lines[STAGE_WORKING]);
    assert_saves_whole(c);
    sortie_pilot_work(&c->pilot, STAGE_RETURN);
    assert_status_has(c, "\"stage\":\"return\"", true);
    assert_string_equal(vehicle_target(c->vehicle).name, "Purbach");
    sortie_pilot_cruise(&c->pilot);
    sortie_pilot_land(&c->pilot);
    assert_near(line_credits(c->career, terms->title), job.pay, 0);
    assert_between(line_credits(c->career, debrief_part), 1, job.pay * terms->bonus);
    assert_near(c->career->debrief.entry.hauled_kg, job.job.counts_kg, 0);
    assert_near(c->career->debrief.entry.distance_m, jobs_facts(c->vehicle, &job).distance_m, 0);
    assert_true(c->career->flight_count == flights + 1 && c->career->work.done[job.job.kind] == 1);
    assert_true(c->career->work.deliveries[0] == 1 && c->career->work.delivered_kg[0] == job.kg);
    assert_true(!career_sortie(c->career) && c->vehicle->flight.cargo_kg == 0 &&
                c->vehicle->flight.sling.state == SLING_EMPTY);
}

TEST(a_field_drop_is_taught_and_paid) {
    JobCareer c = take(state, "Apprentice 1", JOB_FIELD_DROP);
    assert_near(c.vehicle->flight.cargo_kg, 150, 0);
    fly_lesson(&c, "landing in the field");
}

TEST(a_survey_is_taught_and_paid) {
    JobCareer c = take(state, "Apprentice 2", JOB_SURVEY);
    fly_lesson(&c, "true to the gates");
}

TEST(a_rescue_is_taught_and_paid) {
    JobCareer c = take(state, "Apprentice 3", JOB_RESCUE);
    fly_lesson(&c, "of their air left");
}

TEST(salvage_is_taught_and_paid) {
    JobCareer c = take(state, "Journeyman 0", JOB_SALVAGE);
    fly_lesson(&c, "from the mark");
}

TEST(construction_is_taught_and_paid) {
    JobCareer c = take(state, "Journeyman 1", JOB_CONSTRUCTION);
    fly_lesson(&c, "from the mark");
}

TEST(the_autopilot_flies_a_drop_and_the_slung_jobs_for_half) {
    static const char *const scripts[JOB_KINDS] = {[JOB_FIELD_DROP] = "autopilot to; wait until down",
                                                   [JOB_SALVAGE] = "autopilot to; wait until down; hook",
                                                   [JOB_CONSTRUCTION] = "autopilot to; wait until down"};
    for (JobKind kind = 0; kind < JOB_KINDS; kind++) {
        if (!scripts[kind]) continue;
        JobCareer c = afresh(state, "Journeyman 1");
        const JobOrder order = job_order(kind, c.career->pad, pad_named(c.session, "Purbach Garden"));
        const Lot job = job_career_accept(&c, &order);
        play(c.session, scripts[kind]);
        play(c.session, "autopilot to; wait until down");
        assert_true(c.career->work.done[kind] == 1 && c.career->pad == order.to);
        assert_near(c.career->debrief.entry.hauled_kg, job.job.counts_kg / 2, 0);
    }
}

TEST(a_drop_must_be_near_its_marker_and_the_autopilot_takes_its_share_in_the_field) {
    JobCareer c = take(state, "Apprentice 1", JOB_FIELD_DROP);
    const Job job = career_sortie(c.career)->job;
    appear(&c, geo_offset(job.marker, 0, 150 / MOON_RADIUS_M), 20, (Vec3){0});
    play(c.session, "autopilot land; wait until down");
    assert_true(stage_of(&c) < STAGE_RETURN && c.vehicle->flight.cargo_kg > 0);
    assert_contains(last_message(c.session, MESSAGE_WARNING), "from the marker: land within 50 m");
    assert_refused(c.session, "jettison", "abandon it");
    play(c.session, "autopilot to; wait until down");
    assert_true(stage_of(&c) == STAGE_RETURN && c.vehicle->flight.cargo_kg == 0);
    drop_on(c.session, "Purbach Quarry", 0, 1);
    assert_true(line_credits(c.career, "share, in the field") < 0);
    assert_near(c.career->debrief.entry.hauled_kg, job.counts_kg / 2, 0);
}

/* Crosses the next gate's plane, so many radii above its centre. */
static void cross_gate(JobCareer *c, double radii) {
    const Job *job = &career_sortie(c->career)->job;
    const int gate = c->career->work.progress.gate;
    const Vec3 axis = job_gate_axis(job, gate), centre = job->gates[gate];
    appear(c, centre, 30, (Vec3){0});
    c->vehicle->flight.position =
        vec3_add_scaled(vec3_add_scaled(centre, axis, -2), vec3_unit(centre), radii * job->radius_m);
    c->vehicle->flight.velocity = vec3_scale(axis, 20);
    play(c->session, "wait 0.2");
}

TEST(missed_gates_cost_their_share_and_too_many_fail_the_survey) {
    JobCareer c = take(state, "Apprentice 2", JOB_SURVEY);
    const Lot job = *career_sortie(c.career);
    assert_int_equal(job.job.gate_count, 4);
    cross_gate(&c, 1.2);
    assert_string_equal(vehicle_target(c.vehicle).name, "Gate 1");
    cross_gate(&c, 0.95);
    assert_refused(c.session, "autopilot cruise", "cannot fly the gates");
    cross_gate(&c, 1.05);
    assert_contains(last_message(c.session, MESSAGE_WARNING), "Missed gate 2");
    cross_gate(&c, 0);
    cross_gate(&c, 0);
    drop_on(c.session, "Purbach", 0, 1);
    assert_near(line_credits(c.career, "Gates missed: 1 of 4"), -job.pay / 4, 0.5);

    c.career->offers[0] = job;
    play(c.session, "accept 1");
    cross_gate(&c, 0);
    for (int i = 0; i < 3; i++) cross_gate(&c, 2);
    assert_status_has(&c, "\"sortie_failed\":\"Survey failed: more than half", true);
    drop_on(c.session, "Purbach", 0, 1);
    assert_near(line_credits(c.career, "Survey failed"), -job.pay / 10, 0.5);
    assert_int_equal(c.career->work.done[JOB_SURVEY], 1);
}

TEST(a_beacon_is_hidden_until_sighted_and_the_air_runs_out) {
    JobCareer c = take(state, "Apprentice 3", JOB_RESCUE);
    const Lot job = *career_sortie(c.career);
    play(c.session, "autopilot to; wait until down");
    const Flight *flight = &c.vehicle->flight;
    assert_string_equal(vehicle_target(c.vehicle).name, "Search area");
    assert_between(vec3_distance(flight->position, job.job.spot), 250, job.job.radius_m);
    assert_near(
        remainder(objective_beacon(c.vehicle).bearing_rad - geo_bearing_rad(flight->position, job.job.spot),
                  2 * PI),
        0, radians(0.5));
    char latitude[16];
    snprintf(latitude, sizeof latitude, "%.7f", geo_lat_lon(job.job.spot).lat_deg);
    latitude[strlen(latitude) - 1] = '\0';
    assert_status_has(&c, latitude, false);
    assert_status_has(&c, "beacon_bearing", true);
    c.vehicle->skipped_s += job.allowed_s;
    play(c.session, "wait 1");
    assert_contains(last_message(c.session, MESSAGE_WARNING), "Rescue failed: their air ran low");
    drop_on(c.session, "Purbach", 0, 1);

    c.career->offers[0] = job;
    play(c.session, "accept 1");
    appear(&c, job.job.spot, 0.505, (Vec3){0, 0, -1});
    play(c.session, "wait until down 5");
    assert_int_equal(stage_of(&c), STAGE_RETURN);
    c.vehicle->skipped_s += job.allowed_s;
    drop_on(c.session, "Purbach", 0, 1);
    assert_near(line_credits(c.career, "Too late"), -0.75 * job.pay, 1);
}

TEST(a_module_that_is_off_its_mark_waits_and_one_that_is_dropped_fails) {
    JobCareer c = take(state, "Journeyman 1", JOB_CONSTRUCTION);
    const Job job = career_sortie(c.career)->job;
    const Physics *physics = &c.vehicle->physics;
    Flight *flight = &c.vehicle->flight;
    const SlungLoad load = flight->sling.load;
    play(c.session, "hold accelerate; wait 2; release all");
    assert_status_has(&c, "Climb until the load hangs clear", true);
    assert_int_equal(stage_of(&c), STAGE_OUTBOUND);
    play(c.session, "autopilot to; wait 25; autopilot off; hover on; kill drift on; cut; wait 40");
    assert_contains(c.career->work.failed, "Construction failed: the load was destroyed");
    drop_on(c.session, "Purbach", 0, 1);
    assert_true(flight->sling.state == SLING_EMPTY && line_credits(c.career, "Construction failed") < 0);

    JobOrder order = job_order(JOB_CONSTRUCTION, c.career->pad, c.career->pad);
    order.at = job.marker;
    job_career_accept(&c, &order);
    sling_lay(physics, flight, load, geo_offset(job.marker, 1, 1.1 / MOON_RADIUS_M), 0);
    play(c.session, "wait 2");
    assert_status_has(&c, "The module is 1.1 m off", true);
    assert_string_equal(vehicle_target(c.vehicle).name, "Module");
    sling_lay(physics, flight, load, geo_offset(job.marker, 1, 0.9 / MOON_RADIUS_M), 0);
    play(c.session, "wait 2");
    assert_int_equal(stage_of(&c), STAGE_RETURN);
}

TEST(a_sortie_is_handed_back_abandoned_or_lost_with_the_craft) {
    JobCareer c = take(state, "Journeyman 0", JOB_FIELD_DROP);
    const Lot job = *career_sortie(c.career);
    c.career->offers[0] = job;
    assert_refused(c.session, "accept 1", "finish the field drop first");
    const int offers = c.career->offer_count;
    play(c.session, "abandon");
    assert_true(c.career->offer_count == offers + 1 && c.career->work.forfeit == 0 &&
                c.vehicle->flight.cargo_kg == 0);
    assert_refused(c.session, "abandon", "no sortie is under way");
    c.career->offers[1].job =
        (Job){JOB_SALVAGE, .marker = job.job.marker, .spot = job.job.spot, .radius_m = 25};
    assert_refused(c.session, "accept 2", "the Hauler has no cable");

    play(c.session, "accept 1");
    appear(&c, job.job.marker, 500, (Vec3){0});
    play(c.session, "abandon");
    drop_on(c.session, "Purbach", 0, 1);
    assert_near(line_credits(c.career, "you abandoned it"), -job.pay / 10, 0.5);

    static const char *const endings[] = {"explode; restart", "hover on; wait 1; restart"};
    for (int i = 0; i < COUNT_OF(endings); i++) {
        c.career->offers[0] = job;
        play(c.session, "accept 1");
        appear(&c, job.job.marker, 500, (Vec3){0});
        play(c.session, endings[i]);
        assert_near(line_credits(c.career, "Field supplies, 150 kg: forfeited"), 0, 0);
        assert_true(!career_sortie(c.career) && c.career->pad == job.origin &&
                    !vehicle_target(c.vehicle).name);
    }
}

TEST(a_failure_warns_first_pays_extra_and_is_repaired_at_the_pad) {
    JobCareer c = afresh(state, "Apprentice 4");
    JobOrder order = job_order(JOB_FREIGHT, c.career->pad, pad_named(c.session, "Purbach Well"));
    order.failure = FAILURE_ENGINE;
    const Lot job = job_career_accept(&c, &order);
    assert_status_has(&c, "engine", false);
    play(c.session, "autopilot to");
    while (c.vehicle->flight.failure.kind == FAILURE_NONE && c.career->work.done[JOB_FREIGHT] == 0)
        play(c.session, "wait 1");
    play(c.session, "wait 0.1");
    assert_contains(last_message(c.session, MESSAGE_WARNING), "Chamber pressure");
    assert_false(flight_has_failed(&c.vehicle->flight, FAILURE_ENGINE));
    play(c.session, "wait until down");
    assert_near(line_credits(c.career, "Flown through a failure: engine"), job.pay / 2, 0.5);
    assert_int_equal(c.vehicle->flight.failure.kind, FAILURE_NONE);
}

/* The Moon without its detail stands in for any other ground. */
TEST(sites_stand_on_ground_that_has_changed) {
    for (JobKind kind = JOB_FIELD_DROP; kind <= JOB_SURVEY; kind++) {
        JobCareer c = take(state, "Apprentice 2", kind);
        World *world = reloaded(&c, &(TerrainOptions){.detail = false});
        const Vehicle *vehicle = world->vehicles[0];
        const Lot *job = career_sortie(vehicle->career);
        assert_true(vec3_distance(job->job.marker, career_sortie(c.career)->job.marker) > 0.01);
        assert_near(physics_altitude_m(&vehicle->physics, job->job.marker),
                    world_ground_height_m(world, job->job.marker), 0.01);
        job_assert_ground(&vehicle->physics, &job->job);
        spawn_close_world(world);
    }
}

static void write_jobs(const char *text) {
    SCOPED char *path = paths_config("jobs.ini");
    Error error;
    assert_ok(files_make_parents(path, &error) && files_replace(path, text, strlen(text), &error), &error);
}

TEST(a_player_adds_jobs_and_changes_terms) {
    static const char *const bad[][2] = {
        {"[kind cave]\n", "jobs.ini:1: "},
        {"[kind survey]\n\ngates = 11\n", "jobs.ini:3: gates"},
        {"[kind survey]\nkg = 5, 4\n", "jobs.ini:2: kg: give the least first"},
        {"[job A]\nkind = survey\nfrom = Nowhere\n", "jobs.ini:3: from: no pad is called 'Nowhere'"},
        {"[job A]\nkind = freight\nfrom = Purbach\n", "a delivery must go to another pad"}};
    const World *world = afresh(state, "Apprentice 0").vehicle->world;
    for (int i = 0; i < COUNT_OF(bad); i++) {
        write_jobs(bad[i][0]);
        Error error;
        assert_null(catalogue_load(world->sites, world->economy, NULL, &error));
        assert_contains(error.message, bad[i][1]);
    }
    write_jobs("[kind field drop]\nradius_m = 80\n"
               "[job Picnic]\nkind = field drop\nfrom = Purbach\nat = -25.45, -2.03\npay = 1234\nnote = "
               "Sandwiches.\n");
    JobCareer c = job_career_of(open_session((GameStart){.career = "own"}));
    SCOPED char *path = paths_config("jobs.ini");
    assert_int_equal(remove(path), 0);
    const Lot job = c.career->offers[c.career->offer_count - 1];
    assert_string_equal(jobs_facts(c.vehicle, &job).note, "Sandwiches.");
    assert_true(job.pay == 1234 && job.job.radius_m == 80);
    assert_between(geo_distance_m(job.job.marker, geo_direction((LatLon){-25.45, -2.03}), MOON_RADIUS_M), 0,
                   200);
    c.career->offers[0] = job;
    play(c.session, "accept 1");
    assert_saves_whole(&c);
    appear(&c, job.job.spot, 0.505, (Vec3){0, 0, -1});
    play(c.session, "wait until down 5");
    drop_on(c.session, "Purbach", 0, 1);
    assert_near(line_credits(c.career, "Picnic"), 1234, 0);
    for (int i = 0; i < c.career->offer_count; i++) assert_string_equal(c.career->offers[i].job.title, "");
    close_session(c.session);
}

int main(void) {
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_drop_is_taught_and_paid),
        cmocka_unit_test(a_survey_is_taught_and_paid),
        cmocka_unit_test(a_rescue_is_taught_and_paid),
        cmocka_unit_test(salvage_is_taught_and_paid),
        cmocka_unit_test(construction_is_taught_and_paid),
        cmocka_unit_test(the_autopilot_flies_a_drop_and_the_slung_jobs_for_half),
        cmocka_unit_test(a_drop_must_be_near_its_marker_and_the_autopilot_takes_its_share_in_the_field),
        cmocka_unit_test(missed_gates_cost_their_share_and_too_many_fail_the_survey),
        cmocka_unit_test(a_beacon_is_hidden_until_sighted_and_the_air_runs_out),
        cmocka_unit_test(a_module_that_is_off_its_mark_waits_and_one_that_is_dropped_fails),
        cmocka_unit_test(a_sortie_is_handed_back_abandoned_or_lost_with_the_craft),
        cmocka_unit_test(a_failure_warns_first_pays_extra_and_is_repaired_at_the_pad),
        cmocka_unit_test(sites_stand_on_ground_that_has_changed),
        cmocka_unit_test(a_player_adds_jobs_and_changes_terms),
    };
    return cmocka_run_group_tests(tests, open_shared, close_shared);
}
