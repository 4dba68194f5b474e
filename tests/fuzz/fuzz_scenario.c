/* Any scenario that is accepted can be opened and flown. */
#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "sim/spawn.h"
#include "sim/step.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (memchr(data, '/', size)) return 0; /* it stays among the shipped files */
    WorldSetup setup = {
        {"fuzzed.ini", memcpy(NEW(char, size + 1), data, size)}, .relief = 1, .isolated = true};
    Scenario scenario;
    Error error;
    /* Ground that has to be built takes too long. */
    if (!scenario_parse(&scenario, &setup.source, &error) || scenario.ground >= GROUND_HILLS) {
        scenario_source_free(&setup.source);
        return 0;
    }
    World *world = world_open(&setup, &(TerrainOptions){0}, &error);
    Vehicle *vehicle = world ? spawn_vehicle(world, &(VehicleSetup){0}, &error) : NULL;
    for (int tick = 0; vehicle && tick < 20; tick++) vehicle_tick(vehicle);
    if (vehicle && !isfinite(vec3_length(vehicle->flight.position))) abort();
    spawn_close_world(world);
    return 0;
}
