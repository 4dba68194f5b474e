/* What pilots share: each other's craft, chat, jobs, markets, large contracts, boards, the night and bases.
 */
#include <string.h>

#include "os/clock.h"
#include "os/paths.h"
#include "server/moon.h"
#include "server/moons.h"
#include "session/pilots.h"
#include "sim/career/market.h"
#include "sim/save/state.h"
#include "sim/sites/daylight.h"

#define DELIVER "autopilot to; wait until down; wait 8"

static TestMoon moon;
static Session *ann, *bob;

static int start(void **state) {
    (void)state;
    moon = moons_start("shared");
    ann = moons_join(&moon, "Ann");
    bob = moons_join(&moon, "Bob");
    return 0;
}

static int stop(void **state) {
    (void)state;
    close_session(ann);
    close_session(bob);
    moons_stop(&moon);
    return 0;
}

static bool offers(const Session *session, const Lot *job) {
    const Career *career = career_of(session);
    for (const Lot *offer = career->offers; offer < career->offers + career->offer_count; offer++)
        if (offer->destination == job->destination && offer->pay == job->pay && offer->kg == job->kg)
            return true;
    return false;
}

TEST(of_two_who_take_one_job_one_gets_it) {
    play(ann, "jobs");
    play(bob, "jobs");
    const Lot job = career_of(ann)->offers[0];
    assert_true(offers(bob, &job));
    play(ann, "accept 1");
    Error error;
    assert_false(session_run_line(bob, "accept 1", &error));
    assert_contains(error.message, "has been taken");
    assert_true(career_of(ann)->hold_count == 1 && career_of(bob)->hold_count == 0);
    assert_false(offers(bob, &job));
    play(ann, "unload; jobs");
    play(bob, "jobs");
    assert_true(offers(bob, &job));
}

TEST(they_see_and_hear_each_other) {
    play(ann, "say 100%s #1; hold accelerate; wait 4; release all; status");
    play(bob, "status");
    const Community *community = visit_community(session_visit(bob));
    const ChatLine *line = community_chat(community, community->chat_count - 1);
    assert_string_equal(line->pilot, "Ann");
    assert_string_equal(line->text, "100%s #1");
    SCOPED_JSON cJSON *status = session_status(bob), *own = session_status(ann);
    const cJSON *pilots = cJSON_GetObjectItem(status, "pilots");
    assert_int_equal(cJSON_GetArraySize(pilots), 1);
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(pilots->child, "name")), "Ann");
    static const char *const fields[] = {"lat", "lon", "alt_m"};
    for (int i = 0; i < COUNT_OF(fields); i++)
        assert_near(cJSON_GetNumberValue(cJSON_GetObjectItem(pilots->child, fields[i])),
                    cJSON_GetNumberValue(cJSON_GetObjectItem(own, fields[i])), i < 2 ? 1e-6 : 0.02);

    Snapshot *snapshot = snapshot_create(session_vehicle(bob)->world);
    session_snapshot(bob, snapshot);
    assert_true(snapshot->other_count > 0 && snapshot->others[snapshot->other_count - 1].id >= TRAFFIC_MAX);
    snapshot_destroy(snapshot);
    play(ann, "autopilot to Purbach; wait until down; wait 8");
}

static int good_for_sale(const Session *session) {
    int good = 0;
    while (market_quote(session_vehicle(session), 0, good).available_kg < 400) good++;
    return good;
}

TEST(one_pilots_trade_moves_the_price_for_all) {
    play(bob, "market");
    const int good = good_for_sale(bob);
    const Quote before = market_quote(session_vehicle(bob), 0, good);
    const double stock = 100 / career_of(bob)->economy->terms.market_depth_kg;
    SCOPED char *buy = memory_format("buy 100 %s", career_of(ann)->economy->goods[good].name),
                *sell = memory_format("sell %s", career_of(ann)->economy->goods[good].name);
    play(ann, buy);
    play(bob, "market");
    const Quote scarce = market_quote(session_vehicle(bob), 0, good);
    assert_near(scarce.stock, before.stock - stock, 0.004);
    play(ann, sell);
    play(bob, "market");
    assert_true(market_quote(session_vehicle(bob), 0, good).sell_per_kg < scarce.sell_per_kg);
}

static void shuttle(Session *session, int runs) {
    for (int run = 0; run < runs; run++)
        play(session, career_of(session)->pad == 0 ? "load 500; target Purbach Garden; " DELIVER
                                                   : "load 500; target Purbach; " DELIVER);
}

TEST(a_large_contract_takes_two_pilots_and_pays_each_once) {
    const ContractNews *news = &visit_community(session_visit(ann))->contracts[0];
    shuttle(ann, 4);
    play(ann, "status");
    const ContractNews first = *news;
    assert_true(first.kg == 2500 && first.delivered_kg == 1500 && first.own_kg == 1500);
    const double credits = career_of(ann)->credits;
    shuttle(bob, 2);
    play(bob, "status");
    play(ann, "status; status");
    assert_near(career_of(ann)->credits, credits + 0.6 * first.pay, 0);
    assert_near(session_vehicle(bob)->shared.awarded, 0.4 * first.pay, 0);
    assert_string_not_equal(news->name, first.name);
    assert_true(news->delivered_kg == 0);
}

TEST(a_run_by_hand_is_on_the_boards_with_a_replay_that_repeats) {
    const Community *community = visit_community(session_visit(bob));
    play(bob, "boards");
    assert_int_equal(community->row_count, 0); /* the autopilot flew all those */
    play(ann, "target Purbach Garden; fuel full; launch; wait 4");
    assert_true(pilot_land(ann, PILOT_AIDED, 1));
    play(ann, "status");
    play(bob, "boards Purbach");
    const LogEntry *entry = &career_of(ann)->debrief.entry;
    assert_int_equal(community->row_count, 2);
    assert_string_equal(community->rows[0].pilot, "Ann");
    assert_near(community->rows[0].value, entry->score, 0.006);
    assert_true(community->rows[1].timed);
    assert_near(community->rows[1].value, entry->duration_s, 0.006);

    SCOPED char *watch = memory_format("watch %d", community->rows[1].number),
                *path = paths_user_data("server-flight.recording");
    play(bob, watch);
    Error error;
    Recording *recording = recording_read(path, &error);
    assert_ok(recording && replay_check(recording, moons_terrain(), &error), &error);
    assert_near(recording ? (double)recording->ticks * FLIGHT_TICK_S : 0, entry->duration_s, 0.011);
    recording_free(recording);
    assert_refused(bob, "watch 999", "no flight on the boards");
}

static void advance_until(Session *session, bool (*done)(const Session *session)) {
    for (int frame = 0; !done(session); frame++) {
        assert_between(frame, 0, 20000);
        session_advance(session, 0.01);
        clock_sleep_s(0.002);
    }
}

static bool is_loaded(const Session *session) { return career_has_load(career_of(session)); }
static bool has_servers_board(const Session *session) {
    return session_vehicle(session)->shared.clock_offset_s != 0;
}

TEST(a_player_never_waits_and_what_was_ordered_meanwhile_follows_the_answer) {
    const VisitTicket ticket = moons_ticket(&moon, "Cy");
    Session *cy = moons_join_with(&ticket, true);
    advance_until(cy, has_servers_board);
    play(cy, "accept 1; gear 2");
    assert_true(visit_status(session_visit(cy)).asking && !is_loaded(cy));
    advance_until(cy, is_loaded);
    assert_int_equal(session_vehicle(cy)->flight.pilot.modes.gear, 2);

    assert_string_equal(last_message(cy, MESSAGE_ERROR), "");
    close_session(cy);
}

static void make_founder(Vehicle *vehicle) {
    Career *career = vehicle->career;
    career->hauled_kg = 1e6;
    career->credits = 1e7;
    career->pad = NONE;
    flight_park(&vehicle->physics, &vehicle->flight,
                geo_offset(vehicle->world->sites->pads[0].direction, radians(255),
                           3000 / vehicle->physics.body.radius_m),
                1);
}

TEST(a_founded_base_is_seen_by_all_and_outlives_the_server) {
    close_session(ann);
    moons_stop(&moon);
    moons_edit(&moon, "Ann", make_founder);
    moons_resume(&moon);
    ann = moons_join(&moon, "Ann");
    play(ann, "found Last Chance");
    assert_int_equal(career_of(ann)->pad, pad_named(ann, "Last Chance"));
    assert_true(career_of(ann)->credits < 1e7);

    play(bob, "save; status; load 50; target Last Chance; " DELIVER);
    assert_int_equal(career_of(bob)->pad, pad_named(bob, "Last Chance"));
    play(bob, "save");
    moons_stop(&moon);
    moons_resume(&moon);
    Session *late = moons_join(&moon, "Dee");
    assert_int_equal(pad_named(late, "Last Chance"), career_of(bob)->pad);
    close_session(late);
}

static void set_night(const TestMoon *stopped) {
    Error error;
    SharedMoon *shared = moon_open(stopped->folder, 0, moons_terrain(), true, &error);
    assert_ok(shared, &error);
    moon_set_clock(shared, 18 * 86400);
    assert_ok(moon_commit(shared, &error), &error);
    moon_close(shared);
}

static bool is_day(const Session *session) {
    const Vehicle *vehicle = session_vehicle(session);
    return daylight_at(vehicle_date_s(vehicle), vec3_unit(vehicle->flight.position));
}

TEST(the_night_has_jobs_and_passes_when_all_sleep) {
    TestMoon night = moons_start("night");
    close_session(moons_join(&night, "Eve"));
    moons_stop(&night);
    set_night(&night);
    moons_resume(&night);
    Session *eve = moons_join(&night, "Eve"), *fay = moons_join(&night, "Fay");
    play(fay, "wait 4000; jobs");
    play(eve, "sleep");
    assert_false(is_day(eve));
    assert_between(career_of(fay)->offer_count, 3, OFFER_MAX);
    assert_near(vehicle_date_s(session_vehicle(fay)), vehicle_date_s(session_vehicle(eve)), 300);
    play(fay, "sleep");
    play(eve, "status");
    assert_true(is_day(eve) && is_day(fay));
    close_session(eve);
    close_session(fay);
    moons_stop(&night);
}

int main(void) {
    sessions_make_home();
    /* Each goes on from the last. */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(of_two_who_take_one_job_one_gets_it),
        cmocka_unit_test(they_see_and_hear_each_other),
        cmocka_unit_test(one_pilots_trade_moves_the_price_for_all),
        cmocka_unit_test(a_large_contract_takes_two_pilots_and_pays_each_once),
        cmocka_unit_test(a_run_by_hand_is_on_the_boards_with_a_replay_that_repeats),
        cmocka_unit_test(a_player_never_waits_and_what_was_ordered_meanwhile_follows_the_answer),
        cmocka_unit_test(a_founded_base_is_seen_by_all_and_outlives_the_server),
        cmocka_unit_test(the_night_has_jobs_and_passes_when_all_sleep),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
