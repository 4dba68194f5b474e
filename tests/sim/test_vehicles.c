/* Several craft in one world. */
#include <string.h>

#include "os/memory.h"
#include "sim/perform.h"
#include "sim/save/fingerprint.h"
#include "sim/save/state.h"
#include "sim/snapshot.h"
#include "sim/spawn.h"
#include "sim/step.h"
#include "support/check.h"

enum { STEPS = 6 };

typedef struct {
    const char *career, *craft;
    Command commands[STEPS];
} Plan;

/* A career's delivery, and a lander flown by hand that starts again. They leave from the same pad. */
static const Plan PLANS[] = {
    {"Ada",
     "hauler",
     {{ACTION_ACCEPT, true, .number = 1},
      {ACTION_AUTOPILOT_TO, .tick = 150},
      {ACTION_JETTISON, .tick = 1800},
      {ACTION_AUTOPILOT_TO, true, .name = "Purbach Garden", .tick = 1900},
      {ACTION_NONE, .tick = 9000},
      {ACTION_LOAD, true, .number = 80, .tick = 12000}}},
    {NULL,
     "lm",
     {{ACTION_HOLD, true, BOOSTER_LIFT, 1, .tick = 70},
      {ACTION_PITCH_DOWN, .tick = 400},
      {ACTION_RELEASE_ALL, .tick = 900},
      {ACTION_RESTART, .tick = 3000},
      {ACTION_AUTOPILOT_TO, true, .name = "Purbach Quarry", .tick = 3001},
      {ACTION_NONE, .tick = 7000}}},
};

static World *open_world(void) {
    WorldSetup setup = {.relief = 1, .isolated = true};
    Error error;
    assert_ok(scenario_source_read(&setup.source, "career", &error), &error);
    World *world = world_open(&setup, &(TerrainOptions){.detail = true}, &error);
    assert_ok(world, &error);
    return world;
}

static Vehicle *add(World *world, const Plan *plan) {
    const Tuning tuning = tuning_default();
    Craft craft;
    Error error;
    assert_ok(craft_load(&craft, plan->craft, &error), &error);
    Vehicle *vehicle = spawn_vehicle(world, &(VehicleSetup){plan->career, &craft, &tuning}, &error);
    assert_ok(vehicle, &error);
    return vehicle;
}

static void give(World *world, const Vehicle *vehicle, Command command) {
    Error error;
    command.vehicle = vehicle->id;
    assert_ok(perform(world, &command, &error), &error);
}

static uint64_t hash_alone(const Plan *plan) {
    World *world = open_world();
    const Vehicle *vehicle = add(world, plan);
    for (int step = 0; step < STEPS; step++) give(world, vehicle, plan->commands[step]);
    const uint64_t hash = state_hash(vehicle);
    spawn_close_world(world);
    return hash;
}

TEST(two_craft_in_one_world_each_have_the_hash_that_they_have_alone) {
    World *world = open_world();
    Vehicle *const vehicles[] = {add(world, &PLANS[0]), add(world, &PLANS[1])};
    int steps[] = {0, 0};
    while (steps[0] < STEPS || steps[1] < STEPS)
        for (int i = 0; i < 2; i++)
            if (steps[i] < STEPS && vehicles[i]->ticks == PLANS[i].commands[steps[i]].tick)
                give(world, vehicles[i], PLANS[i].commands[steps[i]++]);
            else if (steps[i] < STEPS)
                vehicle_tick(vehicles[i]);
    assert_string_equal(world->sites->pads[vehicles[0]->career->pad].name, "Purbach Garden");
    assert_int_equal(vehicles[1]->flight.status, FLIGHT_FLYING);
    for (int i = 0; i < 2; i++) assert_int_equal(state_hash(vehicles[i]), hash_alone(&PLANS[i]));
    spawn_close_world(world);
}

TEST(a_command_for_the_past_or_for_no_craft_is_refused) {
    World *world = open_world();
    const Vehicle *gone = add(world, &PLANS[1]), *vehicle = add(world, &PLANS[1]);
    spawn_remove(world, gone->id);
    give(world, vehicle, (Command){ACTION_NONE, .tick = 10});
    const Command commands[] = {{ACTION_EXPLODE, .vehicle = 1, .tick = 9},
                                {ACTION_EXPLODE, .vehicle = 0, .tick = 10},
                                {ACTION_EXPLODE, .vehicle = 2, .tick = 10}};
    for (int i = 0; i < COUNT_OF(commands); i++) assert_false(perform(world, &commands[i], &(Error){0}));
    assert_true(vehicle->flight.status == FLIGHT_LANDED && vehicle->ticks == 10);
    spawn_close_world(world);
}

TEST(a_snapshot_outlasts_its_vehicle) {
    World *world = open_world();
    Vehicle *vehicle = add(world, &PLANS[0]);
    for (int step = 0; step < 3; step++) give(world, vehicle, PLANS[0].commands[step]);
    const uint64_t hash = state_hash(vehicle);
    const double agl_m = flight_agl_m(&vehicle->physics, &vehicle->flight);
    Snapshot *snapshot = snapshot_create(world);
    snapshot_take(snapshot, vehicle, vehicle_pose_now(vehicle));
    give(world, vehicle, (Command){ACTION_EXPLODE, .tick = 2000});
    spawn_remove(world, vehicle->id);
    assert_int_equal(state_hash(&snapshot->vehicle), hash);
    assert_near(flight_agl_m(&snapshot->vehicle.physics, &snapshot->vehicle.flight), agl_m, 0);
    snapshot_destroy(snapshot);
    spawn_close_world(world);
}

/* Counts the figures from `first` up to `end` that can change without changing that part of the fingerprint.
 */
static int unseen(const Vehicle *vehicle, FingerprintPart part, void *first, const void *end) {
    const uint64_t before = fingerprint_of(vehicle).parts[part];
    int count = 0;
    for (unsigned char *figure = first; figure < (const unsigned char *)end; figure += sizeof(double)) {
        *figure ^= 1;
        count += fingerprint_of(vehicle).parts[part] == before;
        *figure ^= 1;
    }
    return count;
}

TEST(the_fingerprint_covers_every_figure_that_a_flight_reads) {
    World *world = open_world();
    Vehicle *vehicle = add(world, &PLANS[0]);
    Craft *craft = &vehicle->stock;
    Body *body = &world->scenario.body;
    Economy *economy = world->economy;
    Structure *structure = &world->sites->structures[5];
    /* The nozzles and the pilot's eye are only drawn, and the range of heights only checks imports. */
    assert_int_equal(unseen(vehicle, PART_CRAFT, &craft->dry_kg, &craft->engine), 0);
    assert_int_equal(unseen(vehicle, PART_CRAFT, &craft->drag_m2, craft + 1), 0);
    assert_int_equal(unseen(vehicle, PART_BODY, &body->radius_m, &body->lowest_m), 0);
    assert_int_equal(unseen(vehicle, PART_BODY, &body->air_density_kg_m3, &body->craters), 0);
    assert_int_equal(unseen(vehicle, PART_BASES, &structure->position, structure + 1), 0);
    assert_int_equal(unseen(vehicle, PART_ECONOMY, &economy->terms, &economy->terms + 1), 0);
    assert_int_equal(unseen(vehicle, PART_ECONOMY, &economy->upgrades[2].price, &economy->upgrades[3]), 0);
    assert_int_equal(unseen(vehicle, PART_ECONOMY, &economy->ranks[2].hauled_kg, &economy->ranks[3]), 0);
    spawn_close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_craft_in_one_world_each_have_the_hash_that_they_have_alone),
        cmocka_unit_test(a_command_for_the_past_or_for_no_craft_is_refused),
        cmocka_unit_test(a_snapshot_outlasts_its_vehicle),
        cmocka_unit_test(the_fingerprint_covers_every_figure_that_a_flight_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
