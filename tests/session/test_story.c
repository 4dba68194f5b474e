/* The story, the check rides and the ladder. The craft is put where it must be: app/careers.py flies there.
 */
#include <stdio.h>
#include <string.h>

#include "flight/sling.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"
#include "session/job_careers.h"
#include "session/sessions.h"
#include "sim/career/fleet.h"
#include "sim/career/jobs.h"
#include "sim/jobs/make.h"
#include "sim/save/saves.h"
#include "sim/save/state.h"
#include "sim/spawn.h"
#include "sim/story/story.h"
#include "support/terrains.h"

static JobCareer enlist(const char *name) { return job_career_of(open_session((GameStart){.career = name})); }

static const FixedJob *titled(const JobCareer *c, const char *title) {
    const int index = catalogue_find(c->career->catalogue, title);
    assert_int_not_equal(index, NONE);
    return &c->career->catalogue->fixed[index];
}

static int offer_of(const JobCareer *c, const FixedJob *job) {
    for (int i = 0; i < c->career->offer_count; i++)
        if (story_source(c->career, &c->career->offers[i]) == job) return i;
    return NONE;
}

static Lot accept(const JobCareer *c, const FixedJob *job) {
    const int offer = offer_of(c, job);
    if (offer == NONE) fail_msg("%s: %s", job->order.title, last_message(c->session, MESSAGE_WARNING));
    const Lot lot = c->career->offers[offer];
    Error error;
    assert_ok(session_run(c->session, command_number(ACTION_ACCEPT, offer + 1), &error), &error);
    return lot;
}

/* As drop_on(), but on a roof too, and with a sortie's work done. */
static void arrive(const JobCareer *c, int pad, double descent_m_s) {
    const Physics *physics = &c->vehicle->physics;
    const Pad *place = &c->vehicle->world->sites->pads[pad];
    if (career_sortie(c->career)) c->career->work.progress.stage = STAGE_RETURN;
    sling_remove(&c->vehicle->flight);
    play(c->session, "wait 2; hold accelerate; wait 1.5; release accelerate");
    const double altitude_m = physics_altitude_m(physics, place->position) - physics->craft.foot.z + 0.505;
    flight_place(physics, &c->vehicle->flight,
                 &(Placement){place->direction, altitude_m, false, {0, 0, -descent_m_s}});
    play(c->session, "wait until down 5");
    assert_int_equal(c->career->pad, pad);
}

static void assert_points(const JobCareer *c, const char *part) {
    char pointer[SENTENCE_SIZE];
    story_point(c->vehicle, pointer, sizeof pointer);
    assert_contains(pointer, part);
}

static void fly_contract(JobCareer *c, const FixedJob *contract) {
    const JobOrder *order = &contract->order;
    const Pad *pads = c->vehicle->world->sites->pads;
    if (contract->rank > career_promotions(c->career)) {
        assert_points(c, c->career->economy->ranks[contract->rank].title);
        assert_int_equal(offer_of(c, contract), NONE);
        job_career_promote(c, c->career->economy->ranks[contract->rank].name);
        jobs_post(c->vehicle);
    }
    if (c->career->pad != order->from) {
        assert_points(c, pads[order->from].name);
        arrive(c, order->from, 1);
    }
    assert_points(c, "on the board here");
    const Lot job = accept(c, contract);
    if (job_is_sortie(order->kind)) job_assert_ground(&c->vehicle->physics, &job.job);
    assert_true(job.job.lesson == (order->kind != JOB_FREIGHT && !c->career->work.done[order->kind]));
    assert_true(isfinite(job_plan(c->vehicle, &job).fuel_kg));
    assert_int_equal(c->career->fleet.flown, contract->lends == NONE ? 0 : contract->lends);
    arrive(c, order->to, 1);
    assert_string_equal(c->career->debrief.finished, order->title);
    if (contract->lends == NONE) return;
    play(c->session, "wait 10");
    assert_true(c->career->fleet.flown == 0 && !fleet_has(c->career, contract->lends));
}

TEST(a_pilot_with_only_a_hauler_is_taught_every_kind_and_granted_the_charter) {
    JobCareer c = enlist("story");
    int contracts = 0;
    for (const FixedJob *next; !career_has_charter(c.career) && (next = story_next(c.career)); contracts++) {
        c.career->hauled_kg = career_rank(c.career)->hauled_kg;
        fly_contract(&c, next);
    }
    assert_true(contracts >= 12 && career_has_charter(c.career));
    for (JobKind kind = 0; kind <= JOB_CONSTRUCTION; kind++) assert_true(c.career->work.done[kind] > 0);
    assert_points(&c, "found a base");
    c.career->credits = 1e6;
    c.career->hauled_kg = career_rank(c.career)->hauled_kg;
    play(c.session, "wait 2; hold accelerate; wait 1.5; release accelerate");
    flight_place(&c.vehicle->physics, &c.vehicle->flight,
                 &(Placement){geo_direction((LatLon){30, -20}), 30, true});
    play(c.session, "autopilot land; wait until down; found Ferrier; wait 1");
    c.vehicle = (Vehicle *)session_vehicle(c.session);
    assert_true(career_next_rank(c.vehicle->career) && !story_next(c.vehicle->career));
    const uint64_t hash = state_hash(c.vehicle);
    close_session(c.session);
    Session *again = open_session((GameStart){.career = "story"});
    assert_true(state_hash(session_vehicle(again)) == hash &&
                career_has_charter(session_vehicle(again)->career));
    close_session(again);
}

TEST(a_contract_that_is_lost_broken_or_dropped_is_offered_again) {
    JobCareer c = enlist("clumsy");
    fly_contract(&c, story_next(c.career));
    const FixedJob *fragile = story_next(c.career);
    accept(&c, fragile);
    play(c.session, "explode; restart");
    accept(&c, fragile);
    arrive(&c, fragile->order.to, 3);
    assert_true(story_next(c.career) == fragile && !*c.career->debrief.finished);
    arrive(&c, fragile->order.from, 1);
    accept(&c, fragile);
    play(c.session, "jettison; wait 5");
    arrive(&c, fragile->order.from, 1);
    assert_int_equal(c.career->crate_count, 0);
    fly_contract(&c, fragile);
    close_session(c.session);
}

TEST(a_check_ride_holds_the_rank_until_it_is_flown_unaided_and_landed_well) {
    JobCareer c = enlist("examined");
    const FixedJob *ride = titled(&c, "First check ride");
    const int garden = pad_named(c.session, "Purbach Garden");
    c.career->hauled_kg = 14800;
    assert_int_equal(offer_of(&c, ride), NONE);
    play(c.session, "load 500");
    arrive(&c, garden, 1);
    assert_true(career_check_ride(c.career) == ride && career_capacity_kg(c.career) == 500);
    play(c.session, "explode; restart");
    assert_true(career_check_ride(c.career) == ride && c.career->hauled_kg == 15000);

    static const char *const aids[][2] = {
        {"hover", "hover"}, {"sink", "sink"}, {"kill drift", "kill drift"}, {"autopilot land", "autopilot"}};
    for (int i = 0; i < COUNT_OF(aids); i++) {
        accept(&c, ride);
        play(c.session, "wait 2; hold accelerate; wait 3; release all");
        assert_non_null(career_sortie(c.career));
        play(c.session, aids[i][0]);
        play(c.session, "wait 0.5; autopilot off; hover off; kill drift off");
        assert_contains(c.career->work.failed, aids[i][1]);
        assert_near(c.career->work.forfeit, 0, 0);
        arrive(&c, garden, 1);
    }
    accept(&c, ride);
    play(c.session, "wait 2; hold accelerate; wait 3; release all; abandon");
    assert_near(c.career->work.forfeit, 0, 0);
    arrive(&c, garden, 1);
    accept(&c, ride);
    c.career->work.progress.gates_missed = 1;
    play(c.session, "wait 0.1");
    assert_contains(c.career->work.failed, "missed a gate");
    arrive(&c, garden, 1);
    accept(&c, ride);
    arrive(&c, garden, 3.3);
    assert_string_equal(career_rank(c.career)->name, "Apprentice 4");
    play(c.session, "repair; hover on");
    accept(&c, ride);
    arrive(&c, garden, 1);
    assert_true(c.career->debrief.promoted && !career_check_ride(c.career) && offer_of(&c, ride) == NONE);
    assert_string_equal(career_rank(c.career)->name, "Journeyman 0");
    close_session(c.session);
}

TEST(one_load_a_flight_counts_and_a_crash_takes_ten_at_most) {
    JobCareer c = enlist("bulk");
    job_career_promote(&c, "Journeyman 2");
    job_career_fly(&c, job_craft(c.career, JOB_SALVAGE));
    const double before_kg = c.career->hauled_kg;
    play(c.session, "load 1500; load 1500; buy 1000 machine");
    drop_on(c.session, "Thebit", 0, 1);
    play(c.session, "sell machine");
    assert_near(c.career->hauled_kg - before_kg, 2000, 0);
    c.career->hauled_kg = before_kg + 50000;
    c.career->credits = 5e6;
    play(c.session, "explode");
    assert_true(c.career->hauled_kg == before_kg + 30000 && c.career->credits == 5e6 - 500 - 120000);
    close_session(c.session);
}

/* No released career is past Apprentice, so this one is given the tonnage that each rank asked in 1.0.0. */
TEST(a_released_career_keeps_its_rank_and_takes_up_the_story) {
    static const double tonnes[] = {14.9, 15, 27.9, 28, 54.9, 55};
    static const int ranks[] = {4, 5, 6, 7, 9, 10};
    Error error;
    World *world = saves_read(RELEASED_FILES "/parked.save", sessions_terrain(), &error);
    assert_ok(world, &error);
    const Career *old = world->vehicles[0]->career;
    assert_true(career_promotions(old) == 2 && old->hauled_kg == 3750 && old->waived_kg == 0);
    cJSON *written = cJSON_CreateObject();
    state_save(world->vehicles[0], written);
    SCOPED char *text = cJSON_PrintUnformatted(written);
    cJSON *document = cJSON_Parse(text),
          *saved = cJSON_GetObjectItem(cJSON_GetObjectItem(document, "state"), "career");
    cJSON_DeleteItemFromObject(saved, "waived_kg");
    cJSON_DeleteItemFromObject(saved, "awaited_rank");
    for (int i = 0; i < FEWER_IF_SANITIZED(COUNT_OF(tonnes)); i++) {
        cJSON_ReplaceItemInObject(saved, "hauled_kg", cJSON_CreateNumber(1000 * tonnes[i]));
        World *opened = state_load(document, sessions_terrain(), &error);
        assert_ok(opened, &error);
        const Career *career = opened->vehicles[0]->career;
        assert_int_equal(career_promotions(career), ranks[i]);
        assert_true(career->hauled_kg == 1000 * tonnes[i] && career->credits == old->credits &&
                    career->hold_count == 1 && !career_check_ride(career));
        assert_string_equal(opened->sites->pads[story_next_pad(career)].name, "Purbach Garden");
        spawn_close_world(opened);
    }
    cJSON_Delete(document);
    cJSON_Delete(written);
    spawn_close_world(world);
}

static void write_story(const char *text) {
    SCOPED char *path = paths_config("story.ini");
    Error error;
    assert_ok(files_make_parents(path, &error) && files_replace(path, text, strlen(text), &error), &error);
}

TEST(a_player_adds_a_story) {
    static const char *const bad[][2] = {
        {"[contract A]\nkind = survey\n", "story.ini:1: from: name the pad"},
        {"[contract A]\nkind = survey\nfrom = Birt\nafter = B\n", "story.ini:4: after: no job above"},
        {"[contract A]\nkind = survey\nfrom = Tycho Peak\nlends = Crane\n", "only at a pad with a lift"},
        {"[check ride A]\nkind = survey\nrank = Master\n", "story.ini:3: rank: name a rank"},
        {"[check ride A]\nkind = freight\nrank = Apprentice 1\n",
         "story.ini:2: kind: a check ride is a sortie"},
        {"[check up]\n", "write [check ride TITLE]"}};
    write_story("[contract Out]\nkind = freight\nfrom = Purbach\nto = Purbach Well\npaid = Ta.\n"
                "[contract Back]\nkind = freight\nfrom = Purbach\nto = Purbach Relay\n");
    JobCareer c = enlist("author");
    const FixedJob *out = titled(&c, "Out"), *back = titled(&c, "Back");
    assert_int_equal(offer_of(&c, back), NONE);
    accept(&c, out);
    arrive(&c, out->order.to, 1);
    assert_string_equal(last_message(c.session, MESSAGE_RADIO), "Ta.");
    arrive(&c, back->order.from, 1);
    assert_true(offer_of(&c, back) != NONE && offer_of(&c, out) == NONE);
    for (int i = 0; i < COUNT_OF(bad); i++) {
        write_story(bad[i][0]);
        Error error;
        assert_null(catalogue_load(c.vehicle->world->sites, c.career->economy, NULL, &error));
        assert_contains(error.message, bad[i][1]);
    }
    write_story("");
    close_session(c.session);
}

int main(void) {
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pilot_with_only_a_hauler_is_taught_every_kind_and_granted_the_charter),
        cmocka_unit_test(a_contract_that_is_lost_broken_or_dropped_is_offered_again),
        cmocka_unit_test(a_check_ride_holds_the_rank_until_it_is_flown_unaided_and_landed_well),
        cmocka_unit_test(one_load_a_flight_counts_and_a_crash_takes_ten_at_most),
        cmocka_unit_test(a_released_career_keeps_its_rank_and_takes_up_the_story),
        cmocka_unit_test(a_player_adds_a_story),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
