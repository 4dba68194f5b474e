#include <stdio.h>
#include <string.h>

#include "flight/readout.h"
#include "os/files.h"
#include "os/paths.h"
#include "session/pilots.h"
#include "session/sessions.h"
#include "sim/fleet/fuel.h"
#include "sim/fleet/hangar.h"
#include "sim/save/saves.h"
#include "sim/save/state.h"
#include "sim/spawn.h"

#define MASTER_KG 400000.0
#define JOURNEYMAN_KG 15000.0

typedef struct {
    Session *session;
    Vehicle *vehicle;
    Career *career;
} Owner;

static Owner reopen(const char *name, const char *record) {
    Session *session = open_session_with((SessionOptions){.record = record}, (GameStart){.career = name});
    Vehicle *vehicle = (Vehicle *)session_vehicle(session);
    return (Owner){session, vehicle, vehicle->career};
}

static Owner endow(const char *name, double hauled_kg, double credits) {
    const Owner owner = reopen(name, NULL);
    owner.career->hauled_kg = hauled_kg;
    owner.career->credits = credits;
    return owner;
}

static int find(const Career *career, WareKind kind, const char *name) {
    Error error;
    const int index = hangar_find(career->economy, kind, name, &error);
    assert_ok(index != NONE, &error);
    return index;
}

static const DebriefLine *line_of(const Career *career, const char *start) {
    const Debrief *debrief = &career->debrief;
    for (const DebriefLine *line = debrief->lines; line < debrief->lines + debrief->line_count; line++)
        if (!strncmp(line->text, start, strlen(start))) return line;
    fail_msg("the debrief has no line '%s'", start);
    return debrief->lines;
}

static void assert_adds_up(const Career *career, double credits_before) {
    double sum = 0;
    for (int i = 0; i < career->debrief.line_count; i++) sum += career->debrief.lines[i].credits;
    assert_true(sum == career->debrief.entry.credits && career->credits == credits_before + sum);
}

TEST(craft_are_bought_by_rank_and_cargo_moves_across_if_it_fits) {
    const Owner p = endow("buyer", 0, 5999);
    assert_refused(p.session, "craft skiff", "you have no Skiff yet");
    assert_refused(p.session, "buy craft skiff", "the Skiff is for Apprentice II and above");
    assert_refused(p.session, "buy craft skif2", "the nearest name is 'Skiff'");
    p.career->hauled_kg = 3000;
    assert_refused(p.session, "buy craft skiff", "costs 6000 credits, and you have 5999");
    p.career->credits = 6001;
    play(p.session, "buy craft skiff; load 250; load 100");
    assert_near(p.career->credits, 1, 0);
    assert_refused(p.session, "buy craft skiff", "you have the Skiff already");
    assert_refused(p.session, "craft skiff", "the Skiff carries 300 kg, and you have 350 kg aboard");
    const Lot offer = p.career->offers[0];
    play(p.session, "unload 2; craft skiff; wait 2");
    assert_true(offer.kg == 500 && p.career->offers[0].kg == 300);
    assert_near(p.career->offers[0].pay, 0.6 * offer.pay, 1e-9);
    assert_near(flight_mass_kg(&p.vehicle->physics, &p.vehicle->flight), 900 + 1000 + 250, 0);
    assert_near(flight_agl_m(&p.vehicle->physics, &p.vehicle->flight), 0, 0.01);
    assert_refused(p.session, "load 51", "the Skiff may carry 300 kg");

    p.career->credits = 2e6;
    p.career->hauled_kg = JOURNEYMAN_KG;
    play(p.session, "unload; buy craft crane; craft crane; load 4000");
    assert_refused(p.session, "buy craft freighter", "Journeyman II");
    fleet_lend(p.career, find(p.career, WARE_CRAFT, "Freighter"));
    play(p.session, "craft freighter");
    assert_refused(p.session, "load 1", "Journeyman may carry 4000 kg");
    assert_refused(p.session, "upgrade sprung", "only lent");
    Error error;
    assert_ok(hangar_take_back(p.vehicle, p.career->fleet.flown, &error), &error);
    assert_string_equal(p.vehicle->physics.craft.name, "Crane");
    p.career->hauled_kg = 110000;
    play(p.session, "buy craft freighter; craft freighter; load 6000; hold accelerate; wait 12");
    assert_refused(p.session, "craft hauler", "land on a pad first");
    close_session(p.session);
}

TEST(parts_and_paint_stay_with_a_craft_and_papers_with_the_pilot) {
    const Owner p = endow("fitter", MASTER_KG, 1e5);
    play(p.session, "upgrade uprated; upgrade guild bond; paint post; buy craft skiff; craft skiff");
    assert_near(p.career->credits, 1e5 - 5000 - 7500 - 40000 - 6000, 0);
    assert_near(p.vehicle->physics.craft.thrust_n, 10700, 0);
    assert_int_equal(fleet_own_livery(p.vehicle).parts, 1u << FITTING_CREST);
    assert_false(fleet_own_livery(p.vehicle).painted);
    assert_refused(p.session, "upgrade guild bond", "already");
    const double credits = p.career->credits;
    play(p.session, "upgrade uprated; paint post red; paint factory; craft hauler");
    assert_near(p.career->credits, credits - 0.4 * 5000, 0);
    assert_near(p.vehicle->physics.craft.thrust_n, 1.2 * 80400, 1e-6);
    assert_near(fleet_own_livery(p.vehicle).body.r, 0xb5 / 255.0, 1e-6);
    assert_refused(p.session, "paint master", "costs 14000000 credits");
    close_session(p.session);
}

TEST(hard_landings_wear_the_legs_until_they_break_or_are_repaired) {
    const Owner p = endow("rough", 0, 1000);
    const double *limit_m_s = &p.vehicle->physics.rules.limits[CRITERION_DESCENT];
    drop_on(p.session, "Purbach Garden", 0, 1.9);
    assert_refused(p.session, "repair", "as good as new");
    const double credits = p.career->credits;
    drop_on(p.session, "Purbach", 0, 3.48);
    assert_string_equal(line_of(p.career, "The legs")->text,
                        "The legs are 40% worn, and take 3.1 m/s. A repair costs 600 cr");
    assert_adds_up(p.career, credits);
    p.career->credits = 160;
    play(p.session, "repair");
    assert_true(p.career->credits == 10 && fleet_own_livery(p.vehicle).wear == 0.3);
    assert_near(*limit_m_s, 3.2, 1e-9);
    assert_refused(p.session, "repair", "costs 450 credits, and you have 10");
    drop_on(p.session, "Purbach Garden", 0, 3.3);
    assert_int_equal(vehicle_state(p.vehicle), VEHICLE_CRASHED);
    play(p.session, "restart");
    assert_true(*limit_m_s == 3.5 && fleet_own_livery(p.vehicle).wear == 0);
    play(p.session, "autopilot to Thebit; wait until down");
    assert_true(p.career->pad == pad_named(p.session, "Thebit") && p.career->credits == 0);
    assert_adds_up(p.career, 0);
    close_session(p.session);
}

TEST(the_tank_follows_the_order_and_is_full_when_bound_for_nowhere) {
    const Owner p = endow("tanker", MASTER_KG, 0);
    const Flight *flight = &p.vehicle->flight;
    play(p.session, "load 500");
    assert_near(flight->fuel_kg, 11800, 0);
    play(p.session, "target Purbach Garden");
    assert_between(flight->fuel_kg, 500, 1500);
    play(p.session, "fuel 700");
    assert_refused(p.session, "autopilot to Thebit", "not enough fuel");
    assert_refused(p.session, "fuel 11801", "the tank holds 11800 kg");
    play(p.session, "autopilot to; wait until down; target Malapert");
    assert_between(flight->fuel_kg, 6000, 11000);
    play(p.session, "fuel full; target Purbach");
    assert_near(flight->fuel_kg, 11800, 0);

    play(p.session, "fuel auto; wait 5; hold accelerate; wait 2; release all; hover on; target Birt");
    assert_contains(last_message(p.session, MESSAGE_WARNING), "Land at a depot, and choose it there");
    assert_refused(p.session, "autopilot to", "not enough fuel");
    play(p.session, "autopilot to Purbach Garden; wait until down; load 500; wait 5");
    play(p.session, "hold accelerate; wait 3; release all; autopilot to Malapert");
    close_session(p.session);
}

/* It starts from Purbach, and comes back there. */
static double fuel_cost_to_thebit(const Owner *p, const char *order) {
    const double credits = p->career->credits;
    play(p->session, order);
    play(p->session, "load 500; autopilot to Thebit; wait until down");
    assert_adds_up(p->career, credits);
    const double cost = -line_of(p->career, "Fuel")->credits - line_of(p->career, "Unburnt")->credits;
    printf("To Thebit on %s: %s, for %.0f credits\n", order, line_of(p->career, "Fuel")->text, cost);
    drop_on(p->session, "Purbach", 0, 1);
    return cost;
}

TEST(a_light_tank_costs_less_than_half_as_much) {
    const Owner p = endow("light", JOURNEYMAN_KG, 1000);
    const double light = fuel_cost_to_thebit(&p, "fuel auto");
    assert_between(light / fuel_cost_to_thebit(&p, "fuel full"), 0.1, 0.5);
    close_session(p.session);
}

TEST(the_usual_load_leaves_each_craft_its_reserve) {
    static const char *const ROUTES[][2] = {
        {"buy craft skiff; craft skiff; load 300", "Purbach Well"},
        {"buy craft crane; craft crane; load 4000", "Purbach"},
        {"buy craft freighter; craft freighter; load 10000", "Purbach Relay"},
        {"craft hauler; load 2000", "Purbach"}};
    const Owner p = endow("reserved", MASTER_KG, 2e7);
    for (int i = 0; i < COUNT_OF(ROUTES); i++) {
        play(p.session, ROUTES[i][0]);
        Error error;
        assert_ok(session_run(p.session, command_named(ACTION_AUTOPILOT_TO, ROUTES[i][1]), &error), &error);
        assert_true(p.vehicle->flight.fuel_kg < p.vehicle->physics.craft.fuel_kg);
        const int flights = p.career->flight_count;
        double hover_s = 0;
        while (p.career->flight_count == flights) {
            if (p.vehicle->flight.thrust.main > 0)
                hover_s = readout_glance(&p.vehicle->physics, &p.vehicle->flight).hover_s;
            play(p.session, "wait until down 5");
        }
        assert_int_equal(p.career->pad, pad_named(p.session, ROUTES[i][1]));
        assert_between(hover_s, 240, 600);
    }
    play(p.session, "load 2000; autopilot approach Thebit");
    assert_true(pilot_land(p.session, PILOT_SKILLED, 1));
    close_session(p.session);
}

TEST(freight_beyond_the_ranks_reach_is_still_shared_with_the_autopilot) {
    const Owner p = endow("far", 0, 500);
    play(p.session, "load 500; autopilot to Birt; wait until down");
    assert_true(p.career->debrief.delivered && p.career->hauled_kg == 0);
    assert_true(line_of(p.career, "The autopilot's share")->credits <
                -line_of(p.career, "General")->credits / 2);
    assert_adds_up(p.career, 500);
    close_session(p.session);
}

TEST(saves_and_recordings_follow_a_change_of_craft) {
    SCOPED char *path = paths_user_data("fleet.recording");
    close_session(endow("changer", MASTER_KG, 1e5).session);
    Owner p = reopen("changer", path);
    play(p.session,
         "wait 2; buy craft skiff; craft skiff; paint earthshine; load 300; autopilot to Thebit; wait 20");
    const uint64_t hash = state_hash(p.vehicle);
    const double thrust_n = p.vehicle->physics.craft.thrust_n;
    close_session(p.session);
    p = reopen("changer", NULL);
    assert_true(state_hash(p.vehicle) == hash && p.vehicle->physics.craft.thrust_n == thrust_n);
    close_session(p.session);

    Session *session = open_session((GameStart){.replay = path});
    Replay *replay = session_replay(session);
    Error error;
    assert_ok(replay_check(replay->recording, sessions_terrain(), &error), &error);
    replay_seek(replay, 10);
    assert_true(replay->vehicle->physics.craft.model == MODEL_SKIFF &&
                fleet_own_livery(replay->vehicle).painted);
    replay_seek(replay, 1);
    assert_true(replay->vehicle->physics.craft.model == MODEL_HAULER &&
                !fleet_own_livery(replay->vehicle).painted);
    close_session(session);
}

static void assert_is_the_released_career(const Vehicle *vehicle) {
    const Career *career = vehicle->career;
    assert_string_equal(vehicle->physics.craft.name, "Hauler");
    assert_string_equal(career_rank(career)->name, "Apprentice 2");
    assert_true(career->credits == 434 && career->hauled_kg == 3750 && vehicle->flight.cargo_kg == 500);
    assert_int_equal(fleet_own_livery(vehicle).parts, 1u << FITTING_CRADLE | 1u << FITTING_INJECTORS);
    assert_int_equal(fleet_livery(career, find(career, WARE_CRAFT, "Skiff")).parts, 0);
}

TEST(a_career_from_before_the_fleet_keeps_everything_on_a_hauler) {
    Error error;
    World *world = saves_read(RELEASED_FILES "/parked.save", sessions_terrain(), &error);
    assert_ok(world, &error);
    assert_is_the_released_career(world->vehicles[0]);

    /* Version 2 had no fleet at first, and listed parts among the pilot's upgrades. */
    cJSON *written = cJSON_CreateObject();
    state_save(world->vehicles[0], written);
    char *text = cJSON_PrintUnformatted(written);
    cJSON *document = cJSON_Parse(text),
          *career = cJSON_GetObjectItem(cJSON_GetObjectItem(document, "state"), "career");
    cJSON *fleet = cJSON_DetachItemFromObject(career, "fleet"), *part = NULL;
    cJSON_ArrayForEach(part, cJSON_GetObjectItem(cJSON_GetObjectItem(fleet, "craft")->child, "parts")) {
        if (cJSON_IsTrue(part))
            cJSON_ReplaceItemInObject(cJSON_GetObjectItem(career, "upgrades"), part->string,
                                      cJSON_CreateTrue());
    }
    World *second = state_load(document, sessions_terrain(), &error);
    assert_ok(second, &error);
    assert_is_the_released_career(second->vehicles[0]);
    spawn_close_world(second);
    spawn_close_world(world);
    cJSON_Delete(fleet);
    cJSON_Delete(document);
    cJSON_Delete(written);
    cJSON_free(text);
}

static void write_setting(const char *name, const char *text) {
    SCOPED char *path = paths_config(name);
    Error error;
    assert_ok(files_make_parents(path, &error) && files_replace(path, text, strlen(text), &error), &error);
}

static void remove_setting(const char *name) {
    SCOPED char *path = paths_config(name);
    assert_int_equal(remove(path), 0);
}

static void assert_addition_refused(const char *text, const char *part) {
    write_setting("economy.ini", text);
    Error error;
    assert_null(
        session_open(&(SessionOptions){{sessions_terrain()}}, &(GameStart){.career = "maker"}, &error));
    assert_contains(error.message, part);
}

TEST(a_players_own_craft_joins_a_career_and_is_held_by_its_saves) {
    close_session(reopen("maker", NULL).session);
    assert_addition_refused("[craft Flea]\nprice = 9\nfile = flea.ini\n",
                            "moonhaul/economy.ini:3: file: there is no");
    assert_addition_refused("\n[paint Puce]\nbody = puce\n", "economy.ini:3: body: takes a colour");
    SCOPED char *shipped = paths_shipped("craft/skiff.ini"),
                *skiff = files_read(shipped, INI_FILE_LIMIT, NULL, &(Error){0});
    write_setting("flea.ini", skiff);
    write_setting("economy.ini", "[craft Flea]\nprice = 9\nfile = flea.ini\n[terms]\nfuel_per_kg = 1\n");
    SCOPED char *path = paths_user_data("flea.recording");
    Owner p = reopen("maker", path);
    play(p.session, "buy craft flea; craft flea; autopilot to Purbach Garden; wait 10");
    const uint64_t hash = state_hash(p.vehicle);
    close_session(p.session);

    write_setting("economy.ini", "not even INI");
    Error error;
    Recording *recording = recording_read(path, &error);
    assert_ok(recording && replay_check(recording, sessions_terrain(), &error), &error);
    recording_free(recording);
    remove_setting("economy.ini");
    remove_setting("flea.ini");
    p = reopen("maker", NULL);
    assert_true(state_hash(p.vehicle) == hash && p.career->credits == 491 &&
                p.career->economy->terms.fuel_per_kg == 1);
    assert_string_equal(p.vehicle->physics.craft.name, "Flea");
    close_session(p.session);
}

int main(void) {
    sessions_make_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(craft_are_bought_by_rank_and_cargo_moves_across_if_it_fits),
        cmocka_unit_test(parts_and_paint_stay_with_a_craft_and_papers_with_the_pilot),
        cmocka_unit_test(hard_landings_wear_the_legs_until_they_break_or_are_repaired),
        cmocka_unit_test(the_tank_follows_the_order_and_is_full_when_bound_for_nowhere),
        cmocka_unit_test(a_light_tank_costs_less_than_half_as_much),
        cmocka_unit_test(the_usual_load_leaves_each_craft_its_reserve),
        cmocka_unit_test(freight_beyond_the_ranks_reach_is_still_shared_with_the_autopilot),
        cmocka_unit_test(saves_and_recordings_follow_a_change_of_craft),
        cmocka_unit_test(a_career_from_before_the_fleet_keeps_everything_on_a_hauler),
        cmocka_unit_test(a_players_own_craft_joins_a_career_and_is_held_by_its_saves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
