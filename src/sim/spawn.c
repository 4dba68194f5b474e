#include "sim/spawn.h"

#include <stdlib.h>

#include "os/memory.h"
#include "sim/career/arrival.h"
#include "sim/career/fleet.h"
#include "sim/freighter.h"
#include "sim/landmarks/surroundings.h"
#include "sim/orders.h"
#include "sim/radio.h"

static bool open_economy(World *world, Error *error) {
    Additions *additions = &world->setup.source.additions;
    if (!world->economy) world->economy = economy_load(world->sites, additions, error);
    if (world->economy && !world->catalogue)
        world->catalogue = catalogue_load(world->sites, world->economy, additions, error);
    return world->catalogue;
}

Vehicle *spawn_vehicle(World *world, const VehicleSetup *setup, Error *error) {
    const Scenario *scenario = &world->scenario;
    const Craft *craft = setup->craft ? setup->craft : &scenario->craft;
    Tuning tuning = setup->tuning ? *setup->tuning : tuning_default();
    if (!setup->tuning && !tuning_load_user(&tuning, craft->name, error)) return NULL;

    Vehicle *vehicle = NEW(Vehicle, 1);
    vehicle->world = world;
    vehicle->id = world->vehicle_count++;
    vehicle->ground = ground_create(world->terrain);
    vehicle->stock = *craft;
    vehicle->physics = (Physics){.body = scenario->body,
                                 .craft = *craft,
                                 .rules = scenario->rules,
                                 .tuning = tuning,
                                 .surface = physics_surface(vehicle->ground),
                                 .obstacles = world->obstacles,
                                 .obstacle_count = world->sites->structure_count,
                                 .decks = world->sites->decks,
                                 .deck_count = world->sites->deck_count,
                                 .aprons = world->aprons,
                                 .apron_count = world->apron_count};
    world->vehicles = memory_resize(world->vehicles, (size_t)world->vehicle_count, sizeof(Vehicle *));
    world->vehicles[vehicle->id] = vehicle;
    freighter_prepare(vehicle);
    vehicle->surroundings = surroundings_create(world);
    orders_begin(vehicle);
    vehicle->radio = radio_load(error);
    if (vehicle->radio &&
        (!setup->career || !*setup->career ||
         (open_economy(world, error) && arrival_open_career(vehicle, setup->career, error) &&
          (setup->tuning || fleet_load_tunings(vehicle, error)))))
        return vehicle;
    spawn_remove(world, vehicle->id);
    return NULL;
}

void spawn_remove(World *world, VehicleId id) {
    Vehicle *vehicle = world->vehicles[id];
    if (!vehicle) return;
    ground_destroy(vehicle->ground);
    free(vehicle->surroundings);
    free(vehicle->career);
    free(vehicle->radio);
    free(vehicle);
    world->vehicles[id] = NULL;
}

void spawn_close_world(World *world) {
    for (VehicleId id = 0; world && id < world->vehicle_count; id++) spawn_remove(world, id);
    world_close(world);
}
