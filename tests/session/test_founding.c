/* Founding a base, and flying in its modules. */
#include "session/job_careers.h"
#include "session/sessions.h"
#include "sim/career/fleet.h"
#include "sim/career/market.h"
#include "sim/founding/building.h"
#include "sim/founding/claim.h"
#include "sim/founding/move.h"
#include "sim/jobs/make.h"
#include "sim/save/state.h"
#include "sim/spawn.h"
#include "sim/step.h"
#include "support/terrains.h"

#include <stdio.h>
#include <string.h>

#include "flight/sling.h"
#include "os/paths.h"

#define RICH 1e7

static Vehicle *vehicle_of(Session *session) { return (Vehicle *)session_vehicle(session); }

static const Base *base_named(Session *session, const char *name) {
    const Sites *sites = vehicle_of(session)->world->sites;
    return &sites->bases[sites->pads[pad_named(session, name)].base];
}

static Session *open_master(const char *name) {
    JobCareer c = job_career_of(open_session((GameStart){.career = name}));
    job_career_promote(&c, "Master");
    c.career->credits = RICH;
    return c.session;
}

/* Lifts off, and is found standing there. */
static void stand_at(Session *session, Vec3 direction) {
    play(session, "launch; wait 4; hold accelerate; wait 3; release all");
    Vehicle *vehicle = vehicle_of(session);
    flight_park(&vehicle->physics, &vehicle->flight, direction, 1);
}

/* On Purbach's floor. */
static Vec3 out_of_town(Session *session, double distance_m) {
    const World *world = vehicle_of(session)->world;
    return geo_offset(world->sites->pads[0].direction, radians(255),
                      distance_m / world->scenario.body.radius_m);
}

static Session *open_founder(const char *name) {
    Session *session = open_master(name);
    stand_at(session, out_of_town(session, 3000));
    play(session, "found Last Chance");
    return session;
}

/* Orders it at Purbach, and is found with it on its foundation. Then it lands at the base. */
static void deliver(Session *session, const char *module) {
    drop_on(session, "Purbach", 0, 1);
    SCOPED char *order =
        memory_format("wait 8; build %s; launch; wait 4; hold accelerate; wait 3; release all", module);
    play(session, order);
    Vehicle *vehicle = vehicle_of(session);
    const World *world = vehicle->world;
    const Pad *pad = &world->sites->pads[pad_named(session, "Last Chance")];
    const double *foundation_m = world->modules->items[modules_find(world->modules, module)].foundation_m;
    const Vec3 marker = vehicle->career->work.sortie.job.marker, offset = vec3_sub(marker, pad->position);
    const Quat lane = geo_attitude(pad->direction, (Angles){.heading_rad = pad->heading_rad});
    assert_near(vec3_dot(offset, quat_right(lane)), foundation_m[0], 0.5);
    assert_near(vec3_dot(offset, quat_forward(lane)), foundation_m[1], 0.5);
    flight_place(&vehicle->physics, &vehicle->flight, &(Placement){pad->direction, 40, true});
    sling_lay(&vehicle->physics, &vehicle->flight, vehicle->flight.sling.load, marker, 0);
    play(session, "wait 2");
    drop_on(session, "Last Chance", 0, 1);
    play(session, "wait 8");
}

TEST(a_claim_is_refused_with_its_cause) {
    Session *session = open_session((GameStart){.career = "novice"});
    assert_refused(session, "found Home", "only a Master");
    assert_refused(session, "build Depot", "no base yet");
    close_session(session);

    session = open_master("refused");
    Vehicle *vehicle = vehicle_of(session);
    assert_refused(session, "found Home", "Purbach is 0 m away");
    play(session, "hold accelerate; wait 3; release all");
    assert_refused(session, "found Home", "land where");
    flight_park(&vehicle->physics, &vehicle->flight, out_of_town(session, 3000), 0);
    assert_refused(session, "found purbach garden", "is taken");
    assert_refused(session, "found 12,5", "starts with a letter");
    assert_refused(session, "found Home %s", "starts with a letter");
    assert_refused(session, "found Llanfairpwllgwyngyllgogery", "up to 24");
    vehicle->career->credits = 5;
    assert_refused(session, "found Home", "you have 5");

    int steep = 0; /* across Tycho's wall */
    for (int km = 28; km < 44; km++) {
        const Vec3 wall =
            geo_offset(geo_direction((LatLon){-43.3, -11.2}), 0, km * 1000 / vehicle->physics.body.radius_m);
        flight_park(&vehicle->physics, &vehicle->flight, wall, 0);
        Error error;
        steep += !claim_check(vehicle, &error) && strstr(error.message, "the crew can level 12");
    }
    assert_between(steep, 2, 16);
    close_session(session);
}

TEST(a_new_base_is_a_level_pad_under_the_craft_and_a_pilot_has_three) {
    Session *session = open_master("founder");
    stand_at(session, out_of_town(session, 3000));
    const Vec3 before = vehicle_of(session)->flight.position;
    const int pads = vehicle_of(session)->world->sites->pad_count;
    play(session, "found Last Chance");
    Vehicle *vehicle = vehicle_of(session);
    assert_int_equal(vehicle->career->pad, pads);
    assert_int_equal(vehicle_pad(vehicle), pads);
    assert_near(geo_distance_m(before, vehicle->flight.position, vehicle->physics.body.radius_m), 0, 0.01);
    assert_near(vehicle->career->credits, RICH - vehicle->world->modules->terms.price, 50);
    assert_near(physics_slope_rad(&vehicle->physics, before), 0, 1e-3);
    assert_int_equal(vehicle->career->offer_count, 0);
    assert_refused(session, "build Depot", "any other base");

    for (int i = 2; i <= 4; i++) {
        stand_at(session, out_of_town(session, 3000 + 6000 * i));
        char line[2 * NAME_SIZE], name[NAME_SIZE];
        claim_suggest_name(vehicle_of(session), &(Features){0}, "apollo_15-dtm", name);
        snprintf(line, sizeof line, "found %s", name);
        if (i < 4) play(session, line);
        if (i == 4) assert_refused(session, line, "3 bases");
    }
    assert_string_equal(base_named(session, "Apollo 15 Dtm Camp")->founder, "founder");
    close_session(session);
}

TEST(modules_are_flown_in_and_each_gives_what_it_says) {
    Session *session = open_founder("builder");
    const int base = vehicle_of(session)->world->sites->base_count - 1;
    const double dear = market_fuel_per_kg(vehicle_of(session), base);
    deliver(session, "Depot");
    const Career *career = vehicle_of(session)->career;
    assert_near(career->lift_depth_m, LIFT_DEPTH_M, 0);
    assert_false(fleet_has(career, job_craft(career, JOB_CONSTRUCTION)));
    deliver(session, "Fuel plant");
    assert_near(market_fuel_per_kg(vehicle_of(session), base) / dear, 0.8 / 3, 0.02);
    deliver(session, "Control tower");
    assert_true(vehicle_of(session)->career->offer_count > 2);
    deliver(session, "Mine");
    play(session, "buy 100 Metals");

    play(session, "load 100");
    drop_on(session, "Purbach", 0, 1);
    const Debrief *debrief = &vehicle_of(session)->career->debrief;
    double income = 0;
    for (int i = 0; i < debrief->line_count; i++)
        if (strstr(debrief->lines[i].text, "Income from Last Chance")) income += debrief->lines[i].credits;
    assert_true(income > 0 && income == base_named(session, "Last Chance")->income);
    assert_refused(session, "build Kilns", "taken by the Mine");
    assert_refused(session, "build Depot", "already");
    assert_refused(session, "build Exchange", "Freight yard first");
    assert_refused(session, "build Hospital at Thebit", "not a base of yours");
    close_session(session);
}

TEST(a_module_that_is_lost_is_paid_for_once) {
    Session *session = open_founder("clumsy");
    drop_on(session, "Purbach", 0, 1);
    const Career *career = vehicle_of(session)->career;
    const double before = career->credits;
    const int offers = career->offer_count, own_craft = career->fleet.flown;
    play(session, "wait 10; build Fuel plant; wait 1");
    const int crane = career->fleet.flown;
    assert_int_equal(career->fleet.craft[crane].tenure, TENURE_LENT);
    play(session, "abandon; build Depot; abandon; wait 1");
    assert_true(career->offer_count == offers && career->fleet.flown == own_craft &&
                !fleet_has(career, crane));
    play(session, "build depot at last chance");
    assert_near(before - career->credits, vehicle_of(session)->world->modules->items[0].price, 0);
    close_session(session);
}

TEST(open_ground_can_be_marked_flown_to_and_founded_on) {
    Session *session = open_master("explorer");
    const LatLon site = geo_lat_lon(out_of_town(session, 3000));
    assert_refused(session, "target 95,0", "latitude");
    SCOPED char *order = memory_format("target %.6f,%.6f; launch", site.lat_deg, site.lon_deg);
    play(session, order);
    close_session(session);

    session = open_session((GameStart){.career = "explorer"});
    play(session, "pause off; autopilot to Purbach Garden; wait until down; wait 3");
    assert_string_equal(vehicle_target(vehicle_of(session)).name, "Your mark");
    play(session, "autopilot to; wait until down; wait 3");
    assert_between(geo_distance_m(vehicle_of(session)->flight.position, geo_direction(site), MOON_RADIUS_M),
                   0, 300);
    assert_null(vehicle_target(vehicle_of(session)).name);
    play(session, "found Last Chance");
    assert_int_equal(vehicle_pad(vehicle_of(session)), pad_named(session, "Last Chance"));
    close_session(session);
}

/* The model pilot flies by commands alone, from a saved career. */
TEST(a_recording_is_flown_again_across_a_founding_and_a_module) {
    Session *session = open_master("recorded");
    stand_at(session, out_of_town(session, 3000));
    close_session(session);
    SCOPED char *path = paths_user_data("founding.recording");
    session = open_session_with((SessionOptions){.record = path}, (GameStart){.career = "recorded"});
    play(session, "found Last Chance; autopilot to Purbach; wait for autopilot; wait 8; build Depot; launch");
    SortiePilot pilot = {session};
    sortie_pilot_fly(&pilot);
    play(session, "wait 10");
    assert_true(base_has_module(base_named(session, "Last Chance"), 0));
    const uint64_t hash = state_hash(vehicle_of(session));
    close_session(session);

    Error error;
    Recording *recording = recording_read(path, &error);
    assert_ok(recording && replay_check(recording, sessions_terrain(), &error), &error);
    recording_free(recording);
    session = open_session((GameStart){.career = "recorded"});
    assert_true(state_hash(vehicle_of(session)) == hash);
    close_session(session);

    TerrainOptions other; /* as if other terrain had been installed */
    terrain_options_init(&other, false);
    session = session_open(&(SessionOptions){{&other}}, &(GameStart){.career = "recorded"}, &error);
    assert_ok(session, &error);
    assert_int_equal(vehicle_pad(vehicle_of(session)), pad_named(session, "Last Chance"));
    close_session(session);
}

/* Every module with each trade, at as many bases as a world holds. */
static void found_all(const World *world, FoundedBases *founded) {
    const Modules *modules = world->modules;
    int trade = 0;
    for (founded->count = 0; founded->count < FOUNDED_MAX; founded->count++) {
        FoundedBase *base = &founded->items[founded->count];
        *base = (FoundedBase){.founder = "others", .place = {founded->count - 30, 150}};
        snprintf(base->name, sizeof base->name, "Town %d", founded->count);
        do trade = (trade + 1) % modules->count;
        while (!*modules->items[trade].trade);
        for (int i = 0; i < modules->count; i++)
            if (i == trade || !*modules->items[i].trade)
                memcpy(base->modules[base->module_count++], modules->items[i].name, NAME_SIZE);
    }
}

TEST(a_craft_in_flight_moves_into_a_world_full_of_finished_bases) {
    Session *session = open_master("traveller");
    play(session, "accept 1; autopilot to; wait 20");
    const Vehicle *vehicle = vehicle_of(session);
    SCOPED FoundedBases *founded = NEW(FoundedBases, 1);
    found_all(vehicle->world, founded);
    Error error;
    World *world = world_reopen(vehicle->world, founded, sessions_terrain(), &error);
    assert_ok(world, &error);
    Vehicle *moved = move_vehicle(vehicle, world, &error);
    assert_ok(moved, &error);
    for (const Base *base = world->sites->bases; base < world->sites->bases + world->sites->base_count;
         base++) {
        if (!base->founded) continue;
        assert_near(world->sites->pads[base->pad].levelled_m, world->modules->terms.level_m, 0);
        assert_int_not_equal(world->economy->base_roles[base - world->sites->bases], NONE);
    }
    assert_near(vec3_distance(moved->flight.position, vehicle->flight.position), 0, 1e-3);
    while (moved->flight.autopilot.task != AUTOPILOT_OFF) vehicle_tick(moved);
    assert_int_equal(moved->career->pad, vehicle->target);
    assert_true(moved->career->debrief.delivered);
    spawn_close_world(world);
    close_session(session);
}

int main(void) {
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_claim_is_refused_with_its_cause),
        cmocka_unit_test(a_new_base_is_a_level_pad_under_the_craft_and_a_pilot_has_three),
        cmocka_unit_test(modules_are_flown_in_and_each_gives_what_it_says),
        cmocka_unit_test(a_module_that_is_lost_is_paid_for_once),
        cmocka_unit_test(open_ground_can_be_marked_flown_to_and_founded_on),
        cmocka_unit_test(a_recording_is_flown_again_across_a_founding_and_a_module),
        cmocka_unit_test(a_craft_in_flight_moves_into_a_world_full_of_finished_bases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
