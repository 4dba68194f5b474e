#include <string.h>

#include "os/memory.h"
#include "session/sessions.h"
#include "sim/career/jobs.h"
#include "sim/career/market.h"
#include "sim/sites/daylight.h"
#include "support/terrains.h"

/* A new career for each test. The tests reach into it to skip ahead. */
typedef struct {
    Session *session;
    Vehicle *vehicle;
    Career *career;
} Hauler;

static Hauler enlist(const char *name) {
    Session *session = open_session((GameStart){.career = name});
    Vehicle *vehicle = (Vehicle *)session_vehicle(session);
    return (Hauler){session, vehicle, vehicle->career};
}

static double line_credits(const Career *career, const char *start) {
    for (int i = 0; i < career->debrief.line_count; i++)
        if (!strncmp(career->debrief.lines[i].text, start, strlen(start)))
            return career->debrief.lines[i].credits;
    return 0;
}

static int good_named(const Career *career, const char *name) {
    int good = 0;
    while (strcmp(career->economy->goods[good].name, name) != 0) good++;
    return good;
}

TEST(tonnage_counts_by_distance_and_never_at_the_origin) {
    const Hauler p = enlist("tonnage");
    assert_refused(p.session, "load 501", "Apprentice may carry 500 kg");
    assert_refused(p.session, "place agl=10", "not work in a career");
    play(p.session, "load 300; load 200");
    assert_near(p.vehicle->flight.cargo_kg, 500, 0);
    drop_on(p.session, "Purbach", 0, 1);
    assert_true(p.career->hauled_kg == 0 && p.career->flight_count == 0);
    play(p.session, "load 500");
    drop_on(p.session, "Purbach Garden", 30, 1);
    assert_near(p.career->hauled_kg, 0, 0);
    assert_refused(p.session, "load 1", "land on a pad first");
    drop_on(p.session, "Purbach", 0, 1);
    drop_on(p.session, "Copernicus Works", 0, 1); /* 1,180 km */
    assert_true(p.career->hauled_kg == 0 && p.vehicle->flight.cargo_kg == 0 &&
                line_credits(p.career, "General") > 0);
    assert_contains(p.career->debrief.lines[0].text, "beyond your reach");
    p.career->hauled_kg = 9000;
    play(p.session, "load 500");
    drop_on(p.session, "Purbach", 0, 1);
    assert_true(p.career->hauled_kg == 10000 && p.career->debrief.promoted);
    assert_string_equal(career_rank(p.career)->name, "Apprentice 4");
    play(p.session, "load 400");
    drop_on(p.session, "Malapert", 0, 1);
    assert_near(p.career->hauled_kg, 11200, 0);
    p.career->hauled_kg = 15000;
    assert_refused(p.session, "load 2001", "may carry 2000 kg");
    play(p.session, "load 2000");
    close_session(p.session);
}

TEST(flying_well_pays_best) {
    const Hauler p = enlist("well");
    play(p.session, "load 500");
    drop_on(p.session, "Purbach Garden", 0, 0.4);
    const double pay = line_credits(p.career, "General"), best_bonus = p.career->debrief.lines[1].credits;
    assert_near(best_bonus / pay, 0.99, 0.01);
    play(p.session, "load 500");
    drop_on(p.session, "Purbach", 17, 3.2);
    assert_between(p.career->debrief.lines[1].credits, 0, best_bonus / 2);
    play(p.session, "load 500");
    drop_on(p.session, "Purbach Garden", 0, 0.4);
    assert_near(line_credits(p.career, "You have flown this route"), -0.2 * pay, 1);
    assert_near(p.career->debrief.entry.hauled_kg, 400, 0);
    assert_true(p.career->best_count == 3 && p.career->best[2].descent_m_s > 3 && p.career->log_count == 3);

    play(p.session, "load 500; autopilot to Purbach Quarry; wait until down");
    const Debrief *debrief = &p.career->debrief;
    assert_near(debrief->entry.hauled_kg, 250, 0);
    assert_near(line_credits(p.career, "The autopilot"),
                -(debrief->lines[0].credits + debrief->lines[1].credits + line_credits(p.career, "Aids")) / 2,
                1);
    assert_true(debrief->entry.credits > 0 && line_credits(p.career, "Fuel") < 0 &&
                p.career->best_count == 3);
    assert_near(p.vehicle->flight.fuel_kg, p.vehicle->physics.craft.fuel_kg, 0);

    play(p.session, "load 500; autopilot cruise Purbach; wait for autopilot; wait 20");
    drop_on(p.session, "Purbach", 0, 1);
    assert_near(debrief->entry.hauled_kg, 500, 0);
    close_session(p.session);
}

TEST(letting_go_of_the_autopilot_at_the_last_moment_fools_nobody) {
    const Hauler p = enlist("sly");
    play(p.session, "load 500; autopilot to Purbach Garden; wait 30");
    while (flight_agl_m(&p.vehicle->physics, &p.vehicle->flight) > 8) play(p.session, "wait 0.5");
    play(p.session, "autopilot off; hover on; kill drift on; wait 30; hold sink; wait until down 60");
    assert_near(p.career->hauled_kg, 250, 0);
    close_session(p.session);
}

TEST(the_lift_goes_down_and_the_pad_turns_the_craft_for_free) {
    const Hauler p = enlist("lift");
    play(p.session, "accept 1");
    drop_on(p.session, "Purbach Garden", 9, 1);
    const Vec3 centre = p.vehicle->world->sites->pads[1].direction;
    for (int step = 0; step < 100; step++) {
        play(p.session, "wait 0.1");
        if (p.career->lift_depth_m > 0)
            assert_near(geo_distance_m(p.vehicle->flight.position, centre, MOON_RADIUS_M), 0, 0.01);
    }
    assert_near(p.career->debrief.entry.offset_m, 9, 0.1);
    assert_int_equal(p.career->lift, LIFT_DOWN);
    assert_near(vec3_distance(vehicle_pose(p.vehicle, 1).position, p.vehicle->flight.position), LIFT_DEPTH_M,
                1e-6);
    const double credits = p.career->credits;
    play(p.session, "accept 1; launch; wait 4");
    assert_int_equal(p.career->lift, LIFT_UP);
    const Flight *flight = &p.vehicle->flight;
    const double fuel_kg = flight->fuel_kg;
    assert_near(geo_angles(flight->position, flight->attitude).heading_rad,
                vehicle_target(p.vehicle).bearing_rad, 1e-6);
    play(p.session, "turn 100; hold rotate right; wait 1; release all; wait 1");
    assert_near(degrees(geo_angles(flight->position, flight->attitude).heading_rad), 146, 1);
    assert_true(p.career->credits == credits && flight->fuel_kg == fuel_kg && p.career->pad == 1);
    close_session(p.session);
}

TEST(rescues_and_crashes_cost_but_never_ground_a_pilot) {
    const Hauler p = enlist("unlucky");
    p.career->hauled_kg = 5000;
    p.career->credits = 1000;
    play(p.session, "accept 1; hold accelerate; wait 5; release all; hover on; retry");
    assert_int_equal(vehicle_state(p.vehicle), VEHICLE_RUNNING);
    play(p.session, "retry");
    assert_true(vehicle_pad(p.vehicle) == 0 && p.career->credits == 765 && p.career->hauled_kg == 4800 &&
                !p.career->hold_count);
    play(p.session, "hold accelerate; wait 5; release all; wait until down");
    assert_true(vehicle_state(p.vehicle) == VEHICLE_CRASHED && p.career->hauled_kg == 3000 &&
                p.career->credits == 185);
    play(p.session, "restart; explode; restart");
    assert_true(vehicle_pad(p.vehicle) == 0 && p.career->hauled_kg == 3000 && p.career->credits == 0 &&
                p.career->offer_count > 0);

    p.vehicle->flight.fuel_kg = 3000;
    drop_on(p.session, "Thebit", 0, 1);
    assert_true(p.career->credits == 0 && p.vehicle->flight.fuel_kg == p.vehicle->physics.craft.fuel_kg);
    drop_on(p.session, "Thebit", 30, 1);
    p.vehicle->flight.fuel_kg = 0;
    play(p.session, "wait 15");
    assert_true(p.career->pad == pad_named(p.session, "Thebit") &&
                p.career->debrief.entry.ending == ENDING_RESCUED);
    close_session(p.session);
}

TEST(emergencies_are_timed_and_fragile_loads_break) {
    const Hauler p = enlist("careful");
    const Lot emergency = {LOT_CONTRACT,  good_named(p.career, "Medicine"), 100, 0, 1, 1000, .allowed_s = 60,
                           .condition = 1};
    const Lot glass = {LOT_CONTRACT, good_named(p.career, "Glass"), 100, 0, 1, 400, .condition = 1};
    p.career->offers[0] = emergency;
    p.career->offers[1] = glass;
    play(p.session, "wait 100; accept 1; accept 1");
    drop_on(p.session, "Purbach Garden", 0, 1.3);
    assert_true(line_credits(p.career, "Too late") == 0 && line_credits(p.career, "Breakages") == 0);
    drop_on(p.session, "Purbach", 0, 1);
    p.career->offers[0] = emergency;
    p.career->offers[1] = glass;
    play(p.session, "accept 1; accept 1; wait 60");
    drop_on(p.session, "Purbach Garden", 0, 2.5);
    assert_near(line_credits(p.career, "Too late"), -750, 0);
    assert_near(line_credits(p.career, "Breakages"), -200, 6);
    close_session(p.session);
}

TEST(prices_follow_stock_and_trade_pays_only_across_a_distance) {
    const Hauler p = enlist("trader");
    const int parts = good_named(p.career, "Machine parts");
    assert_refused(p.session, "buy 10 water", "Purbach has 0 kg of Water");
    assert_refused(p.session, "buy 400 machine", "and you have 500");
    assert_refused(p.session, "buy metls", "the nearest name is 'Metals'");
    assert_refused(p.session, "sell food", "you own 0 kg");
    p.career->credits = 5000;
    const double price = market_quote(p.vehicle, 0, parts).buy_per_kg;
    play(p.session, "buy 250 machine parts; buy machine parts");
    assert_true(p.career->hold_count == 1 && career_cargo_kg(p.career) == 500 &&
                market_quote(p.vehicle, 0, parts).buy_per_kg > price * 1.05);
    play(p.session, "sell 100 machine; sell machine");
    assert_true(p.career->credits < 5000 && p.career->credits > 4800 && p.career->hauled_kg == 0 &&
                !p.career->hold_count);
    play(p.session, "buy machine");
    drop_on(p.session, "Regiomontanus", 0, 1);
    const double wanted = market_quote(p.vehicle, 1, parts).sell_per_kg;
    play(p.session, "sell machine");
    assert_true(p.career->credits > 6000 && p.career->hauled_kg == 500 &&
                market_quote(p.vehicle, 1, parts).sell_per_kg < wanted);
    assert_true(market_fuel_per_kg(p.vehicle,
                                   p.vehicle->world->sites->pads[pad_named(p.session, "Shackleton")].base) <
                market_fuel_per_kg(p.vehicle, 0) / 1.5);

    drop_on(p.session, "Purbach", 0, 1);
    play(p.session, "buy machine");
    drop_on(p.session, "Regiomontanus", 0, 1);
    play(p.session, "sell 200 machine; sell machine");
    assert_near(p.career->hauled_kg, 900, 1e-9);

    assert_refused(p.session, "upgrade saddle", "is for Journeyman and above");
    p.career->hauled_kg = 15000;
    assert_refused(p.session, "upgrade saddle", "costs 9000 credits");
    p.career->credits = 9001;
    play(p.session, "upgrade saddle tanks");
    assert_near(p.vehicle->flight.fuel_kg, 1.2 * p.vehicle->world->scenario.craft.fuel_kg, 1e-6);
    assert_refused(p.session, "upgrade saddle", "already");
    close_session(p.session);
}

TEST(jettisoned_cargo_stays_where_it_fell_and_can_be_delivered_later) {
    Hauler p = enlist("dropper");
    play(p.session, "accept 1; hold accelerate; wait 4; release all; hover on; wait 8; jettison");
    assert_true(p.vehicle->flight.cargo_kg == 0 && p.career->crates[0].falling);
    assert_refused(p.session, "jettison", "the hold is empty");
    play(p.session, "wait 20");
    const Vec3 fell = p.career->crates[0].position;
    assert_near(vec3_length(fell) - MOON_RADIUS_M, ground_height_m(p.vehicle->ground, fell), 1e-6);
    assert_string_equal(vehicle_target(p.vehicle).name, "Dropped cargo");
    assert_refused(p.session, "collect", "land within 40 m");
    close_session(p.session);

    p = enlist("dropper");
    assert_near(vec3_distance(p.career->crates[0].position, fell), 0, 0);
    play(p.session, "autopilot to; wait until down; collect");
    assert_true(p.career->crate_count == 0 && p.vehicle->target == 1);
    drop_on(p.session, "Purbach Garden", 0, 1);
    assert_near(p.career->hauled_kg, 500, 0);
    close_session(p.session);
}

TEST(every_board_has_jobs_that_fit_the_tank_and_apprentices_fly_into_daylight) {
    const Hauler p = enlist("boards");
    const Sites *sites = p.vehicle->world->sites;
    int emergencies = 0;
    p.career->flight_count = 10;
    for (int trial = 0; trial < FEWER_IF_SANITIZED(150); trial++) {
        p.career->pad = trial % sites->pad_count;
        const Rank *rank = &p.career->economy->ranks[trial % p.career->economy->rank_count];
        p.career->hauled_kg = rank->hauled_kg;
        p.vehicle->skipped_s = trial * 160000.0;
        jobs_post(p.vehicle);
        assert_true(p.career->offer_count > 0);
        for (const Lot *job = p.career->offers; job < p.career->offers + p.career->offer_count; job++) {
            assert_between(jobs_facts(p.vehicle, job).fuel_kg, 1, p.vehicle->physics.craft.fuel_kg);
            assert_true(job->kg <= rank->capacity_kg && job->pay > 0 &&
                        (job->destination != job->origin || job_is_sortie(job->job.kind)));
            if (rank->hauled_kg < 15000)
                assert_between(degrees(geo_arc_rad(sites->pads[job->destination].direction,
                                                   vehicle_ephemeris(p.vehicle).sun)),
                               0, 85);
            emergencies += job->allowed_s > 0;
        }
    }
    assert_true(emergencies > 2);
    p.career->pad = 0;
    p.vehicle->skipped_s = 0;
    assert_refused(p.session, "sleep", "the Sun is up");
    p.vehicle->skipped_s = 18 * 86400;
    play(p.session, "sleep");
    assert_near(p.vehicle->skipped_s / 86400, 29.5, 0.5);
    close_session(p.session);
}

TEST(sleep_at_a_pole_lasts_until_that_pad_is_lit) {
    const Hauler p = enlist("polar");
    static const char *const pads[] = {"Shackleton", "Peary", "Malapert"};
    for (int i = 0; i < COUNT_OF(pads); i++) {
        p.career->pad = pad_named(p.session, pads[i]);
        const Vec3 pad = p.vehicle->world->sites->pads[p.career->pad].position,
                   eye = vec3_add(pad, vec3_unit(pad));
        for (int night = 0; night < 3; night++) {
            p.vehicle->skipped_s += 11 * 86400;
            Error error;
            if (!session_run_line(p.session, "sleep", &error) && strstr(error.message, "will not shine"))
                break;
            assert_near(daylight_share(p.vehicle->ground, eye, vehicle_ephemeris(p.vehicle).sun), 1, 0);
            assert_refused(p.session, "sleep", "the Sun is up");
        }
    }
    close_session(p.session);
}

TEST(the_farthest_job_can_be_flown_with_a_full_hold) {
    const Hauler p = enlist("far");
    p.career->hauled_kg = 400000;
    Lot farthest = p.career->offers[0];
    for (int board = 0; board < 40; board++) {
        jobs_post(p.vehicle);
        for (const Lot *job = p.career->offers; job < p.career->offers + p.career->offer_count; job++)
            if (world_distance_m(p.vehicle->world, 0, job->destination) >
                world_distance_m(p.vehicle->world, 0, farthest.destination))
                farthest = *job;
    }
    assert_between(world_distance_m(p.vehicle->world, 0, farthest.destination), 2.5e6, 5.5e6);
    farthest.kg = 2000;
    p.career->offers[0] = farthest;
    play(p.session, "accept 1; autopilot to; wait until down");
    assert_near(p.career->hauled_kg, 403000, 0);
    close_session(p.session);
}

int main(void) {
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tonnage_counts_by_distance_and_never_at_the_origin),
        cmocka_unit_test(flying_well_pays_best),
        cmocka_unit_test(letting_go_of_the_autopilot_at_the_last_moment_fools_nobody),
        cmocka_unit_test(the_lift_goes_down_and_the_pad_turns_the_craft_for_free),
        cmocka_unit_test(rescues_and_crashes_cost_but_never_ground_a_pilot),
        cmocka_unit_test(emergencies_are_timed_and_fragile_loads_break),
        cmocka_unit_test(prices_follow_stock_and_trade_pays_only_across_a_distance),
        cmocka_unit_test(jettisoned_cargo_stays_where_it_fell_and_can_be_delivered_later),
        cmocka_unit_test(every_board_has_jobs_that_fit_the_tank_and_apprentices_fly_into_daylight),
        cmocka_unit_test(sleep_at_a_pole_lasts_until_that_pad_is_lit),
        cmocka_unit_test(the_farthest_job_can_be_flown_with_a_full_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
