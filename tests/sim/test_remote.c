/* Ledges, roofs and fields: how they are built, and that they can be flown to on any ground. An argument is
 * the number of flights to each, from different sides and in every craft in turn. */
#include "flight/guidance/autopilot.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "sim/career/jobs.h"
#include "sim/perform.h"
#include "sim/spawn.h"
#include "sim/step.h"
#include "support/check.h"
#include "support/terrains.h"
#include "support/test_pack.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const CRAFT[] = {"hauler", "skiff", "crane", "freighter"};

typedef struct {
    World *world;
    int rounds;
} RemoteFixture;

static World *open_world(const TerrainOptions *terrain) {
    WorldSetup setup = {.relief = 1, .isolated = true};
    Error error;
    assert_ok(scenario_source_read(&setup.source, "career", &error), &error);
    World *world = world_open(&setup, terrain, &error);
    assert_ok(world, &error);
    return world;
}

static World *world_of(void **state) { return ((RemoteFixture *)*state)->world; }

static const Pad *pad_named(const World *world, const char *name) {
    Error error;
    const int index = sites_find_pad(world->sites, name, &error);
    assert_ok(index != NONE, &error);
    return &world->sites->pads[index];
}

static Craft craft_named(const char *name) {
    Craft craft;
    Error error;
    assert_ok(craft_load(&craft, name, &error), &error);
    return craft;
}

static Vehicle *add(World *world, const char *career, const char *craft_name) {
    const Craft craft = craft_named(craft_name);
    const Tuning tuning = tuning_default();
    Error error;
    Vehicle *vehicle = spawn_vehicle(world, &(VehicleSetup){career, &craft, &tuning}, &error);
    assert_ok(vehicle, &error);
    return vehicle;
}

static bool order(World *world, Vehicle *vehicle, ActionId action, const char *name, Error *error) {
    Command command = {action, name != NULL, .tick = vehicle->ticks, .vehicle = vehicle->id};
    if (name) snprintf(command.name, sizeof command.name, "%s", name);
    return perform(world, &command, error);
}

static void run(Vehicle *vehicle, double seconds) {
    for (int i = 0; i < seconds * FLIGHT_TICKS_PER_S; i++) vehicle_tick(vehicle);
}

static void fly(World *world, Vehicle *vehicle, ActionId task, const char *pad) {
    Error error;
    assert_ok(order(world, vehicle, task, pad, &error), &error);
    for (int i = 0; i < 1000 * FLIGHT_TICKS_PER_S && vehicle->flight.autopilot.task != AUTOPILOT_OFF; i++)
        vehicle_tick(vehicle);
}

static Vec3 beside(const Pad *pad, double bearing_rad, double distance_m) {
    return geo_offset(pad->direction, bearing_rad, distance_m / MOON_RADIUS_M);
}

static void assert_landed_on(const Vehicle *vehicle, const Pad *pad) {
    const Touchdown *touchdown = &vehicle->flight.touchdown;
    if (touchdown->outcome != OUTCOME_LANDED || vehicle_pad(vehicle) != pad - vehicle->world->sites->pads)
        fail_msg("the %s ended %.0f m from %s, with outcome %d", vehicle->physics.craft.name,
                 vec3_distance(vehicle->flight.position, pad->position), pad->name, touchdown->outcome);
}

/* The flight's number chooses the craft, the side and the range. Every third is handed over first. */
static void fly_in(World *world, const Pad *pad, int number) {
    static const ActionId HAND_OVERS[] = {ACTION_AUTOPILOT_CRUISE, ACTION_AUTOPILOT_APPROACH};
    const char *name = CRAFT[number % COUNT_OF(CRAFT)];
    const Craft craft = craft_named(name);
    Vehicle *vehicle = add(world, NULL, sites_pad_fits(pad, &craft) ? name : "skiff");
    flight_place(&vehicle->physics, &vehicle->flight,
                 &(Placement){beside(pad, 2.4 * number, 400 + 370 * (number % 7)), .height_m = 15,
                              .above_ground = true});
    if (number % 3 == 0) {
        fly(world, vehicle, HAND_OVERS[number / 3 % 2], pad->name);
        assert_int_equal(vehicle->flight.status, FLIGHT_FLYING);
        assert_int_not_equal(vehicle->flight.handed_over, AUTOPILOT_OFF);
    }
    fly(world, vehicle, ACTION_AUTOPILOT_TO, pad->name);
    assert_landed_on(vehicle, pad);
    spawn_remove(world, vehicle->id);
}

static void the_autopilot_reaches_every_one(void **state) {
    const RemoteFixture *fixture = *state;
    const Sites *sites = fixture->world->sites;
    int kinds[PAD_KINDS] = {0};
    for (int i = 0; i < sites->pad_count; i++) {
        const Pad *pad = &sites->pads[i];
        if (pad->kind == PAD_PAVED || sites_pad_is_underground(pad) ||
            ++kinds[pad->kind] > FEWER_IF_SANITIZED(20))
            continue;
        for (int round = 0; round < fixture->rounds; round++) fly_in(fixture->world, pad, i + round);
    }
    for (PadKind kind = 0; kind <= PAD_ROOF; kind++) assert_true(kind == PAD_PAVED || kinds[kind] >= 7);
}

/* A hillside of 27 degrees with ridges of up to 17 more, and a kilometre and a half above the true ground. */
static double rugged_m(Vec3 direction, const void *context) {
    const Pad *pad = context;
    const LocalFrame frame = geo_frame(pad->direction);
    const Vec3 at = vec3_scale(geo_to_local(&frame, direction), MOON_RADIUS_M);
    return vec3_length(pad->position) - MOON_RADIUS_M + 1500 + 700 * sin(at.x / 1400) +
           24 * sin(at.y / 80 + 0.3);
}

static void they_stay_flyable_on_rugged_terrain(void **state) {
    static const char *const NAMES[] = {"Tycho Peak", "Tycho Blocks", "Copernicus Gallery"};
    const RemoteFixture *fixture = *state;
    TerrainOptions terrain = {
        .detail = true,
        .packs = {{"remote-ledge.pack", "remote-field.pack", "remote-roof.pack"}, COUNT_OF(NAMES)}};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        const Pad *pad = pad_named(fixture->world, NAMES[i]);
        test_pack_write(terrain.packs.items[i], &(TestPack){rugged_m, NULL, pad, 40, pad->direction, 3000});
    }
    World *world = open_world(&terrain);
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        const Pad *pad = pad_named(world, NAMES[i]);
        assert_near(vec3_distance(pad->position, pad_named(fixture->world, NAMES[i])->position), 1500, 60);
        for (int round = 0; round < fixture->rounds; round++) fly_in(world, pad, 1 + round);
        remove(terrain.packs.items[i]);
    }
    /* The ground falls most steeply to the west, and the ridges turn that by 30 degrees at most. */
    assert_between(degrees(pad_named(world, "Tycho Peak")->heading_rad), 235, 275);
    spawn_close_world(world);
}

/* Lets it fall from this height above the deck, this far to the right of the centre. */
static Vehicle *drop(World *world, const Pad *roof, double aside_m, double height_m, double toward_m_s) {
    Vehicle *vehicle = add(world, NULL, "skiff");
    const double bearing_rad = roof->heading_rad + PI / 2;
    const double altitude_m =
        vec3_length(roof->position) - MOON_RADIUS_M + height_m - vehicle->physics.craft.foot.z;
    flight_place(
        &vehicle->physics, &vehicle->flight,
        &(Placement){beside(roof, bearing_rad, aside_m), .height_m = altitude_m,
                     .velocity = {-toward_m_s * sin(bearing_rad), -toward_m_s * cos(bearing_rad), 0}});
    return vehicle;
}

static void a_roof_is_judged_from_its_deck(void **state) {
    World *world = world_of(state);
    const Pad *roof = pad_named(world, "Walther Control");
    assert_near(vec3_length(roof->position) - MOON_RADIUS_M - world_ground_height_m(world, roof->direction),
                54, 0.05);

    Vehicle *vehicle = drop(world, roof, 3, 2, 0);
    assert_near(flight_agl_m(&vehicle->physics, &vehicle->flight), 2, 0.01);
    run(vehicle, 8);
    assert_landed_on(vehicle, roof);
    assert_true(vehicle->flight.parked);
    const Touchdown *touchdown = &vehicle->flight.touchdown;
    const double fall_m = 2 - vehicle->physics.rules.limits[CRITERION_ALTITUDE];
    assert_near(touchdown->criteria.values[CRITERION_DESCENT], sqrt(2 * 1.62 * fall_m), 0.05);
    assert_near(touchdown->offset_m, 3, 0.01);

    vehicle = drop(world, roof, 0, 12, 0);
    run(vehicle, 8);
    assert_int_equal(vehicle->flight.touchdown.outcome, OUTCOME_TOO_FAST);
    vehicle = drop(world, roof, 14, -20, 6);
    assert_near(flight_agl_m(&vehicle->physics, &vehicle->flight), 34, 0.3);
    run(vehicle, 3);
    assert_int_equal(vehicle->flight.touchdown.outcome, OUTCOME_STRUCTURE);
    vehicle = drop(world, roof, roof->radius_m + 0.5, 1, 0); /* two feet over the edge */
    run(vehicle, 30);
    assert_int_equal(vehicle->flight.status, FLIGHT_CRASHED);
}

static void a_small_roof_takes_only_the_skiff(void **state) {
    World *world = world_of(state);
    const Pad *roof = pad_named(world, "Thebit Water Tower");
    for (int i = 0; i < COUNT_OF(CRAFT); i++) {
        const Craft craft = craft_named(CRAFT[i]);
        assert_int_equal(sites_pad_suits(roof, 2, &craft), !strcmp(CRAFT[i], "skiff"));
        assert_false(sites_pad_suits(roof, 1, &craft));
    }
    Error error;
    assert_false(order(world, add(world, NULL, "hauler"), ACTION_AUTOPILOT_TO, roof->name, &error));
    assert_string_equal(error.message, "Thebit Water Tower is a roof 11 m across, and the Hauler needs 15");
}

static void the_depot_serves_a_craft_where_it_stands(void **state) {
    static const char *const NAMES[] = {"Purbach Hospital", "Purbach Stones"};
    World *world = world_of(state);
    Vehicle *vehicle = add(world, "Ada", "hauler");
    const Career *career = vehicle->career;
    Error error;
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        fly(world, vehicle, ACTION_AUTOPILOT_TO, NAMES[i]);
        const Vec3 landed = vehicle->flight.position;
        run(vehicle, 10);
        assert_landed_on(vehicle, pad_named(world, NAMES[i]));
        assert_int_equal(career->lift, LIFT_DOWN);
        assert_between(vec3_distance(vehicle_pose_now(vehicle).position, landed), 0, 1);
        assert_true(career->offer_count > 0);
        assert_ok(order(world, vehicle, ACTION_LAUNCH, NULL, &error), &error);
        run(vehicle, 0.1);
        assert_int_equal(career->lift, LIFT_UP);
    }
    assert_ok(order(world, vehicle, ACTION_RESTART, NULL, &error), &error);
    assert_string_equal(world->sites->pads[vehicle_pad(vehicle)].name, "Purbach");
}

/* The board at Purbach, over many draws. */
static void boards_offer_each_once_the_pilot_has_its_rank(void **state) {
    World *world = world_of(state);
    Vehicle *vehicle = add(world, "Ada", "hauler");
    Career *career = vehicle->career;
    for (int rank = 0; rank < 3; rank++) {
        int offered[PAD_KINDS] = {0};
        career->hauled_kg = career->economy->ranks[rank].hauled_kg;
        for (int draw = 0; draw < 12; draw++) {
            jobs_post(vehicle);
            for (const Lot *job = career->offers; job < career->offers + career->offer_count; job++) {
                const Pad *pad = &world->sites->pads[job->destination];
                assert_true(pad->least_rank <= rank && pad->radius_m >= 7.5);
                offered[pad->kind]++;
            }
        }
        assert_int_equal(offered[PAD_ROOF] > 0, rank >= 1);
        assert_int_equal(offered[PAD_FIELD] > 0, rank >= 1);
        assert_int_equal(offered[PAD_LEDGE] > 0, rank >= 2);
    }
}

int main(int argc, char **argv) {
    RemoteFixture fixture = {open_world(&(TerrainOptions){.detail = true}),
                             argc > 1 ? (int)strtol(argv[1], NULL, 10) : 1};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(the_autopilot_reaches_every_one, &fixture),
        cmocka_unit_test_prestate(they_stay_flyable_on_rugged_terrain, &fixture),
        cmocka_unit_test_prestate(a_roof_is_judged_from_its_deck, &fixture),
        cmocka_unit_test_prestate(a_small_roof_takes_only_the_skiff, &fixture),
        cmocka_unit_test_prestate(boards_offer_each_once_the_pilot_has_its_rank, &fixture),
        cmocka_unit_test_prestate(the_depot_serves_a_craft_where_it_stands, &fixture),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    spawn_close_world(fixture.world);
    return failed;
}
