/* The JSON inside a save, as if its checksum were right. Whatever loads can be played on and saved again. */
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "fuzz/json_mutator.h"
#include "fuzz/sampling.h"
#include "session/language/parse.h"
#include "session/language/status.h"
#include "sim/perform.h"
#include "sim/save/state.h"
#include "sim/save/upgrade.h"
#include "sim/snapshot.h"
#include "sim/spawn.h"
#include "sim/step.h"

static void play_on(World *world) {
    Vehicle *vehicle = world->vehicles[0];
    static const char *const lines[] = {"jobs",       "cargo",      "logbook",      "sell medicine",
                                        "accelerate", "jettison 1", "autopilot to", "restart"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        Command command;
        Error error;
        command_parse(lines[i], &command, &error);
        command.tick = vehicle->ticks;
        perform(world, &command, &error);
        for (int tick = 0; tick < 4; tick++) vehicle_tick(vehicle);
    }
    cJSON *status = status_json(vehicle);
    state_save(vehicle, status);
    cJSON_Delete(status);
}

/* Building a world takes far longer than the rest, so most inputs are loaded into one of two that are kept.
 */
static void restore(cJSON *document, bool career) {
    static World *worlds[2];
    static Snapshot *fresh[2];
    Error error;
    if (!worlds[career]) {
        WorldSetup setup = {.relief = 1, .isolated = true};
        if (!scenario_source_read(&setup.source, career ? "career" : "hop", &error)) abort();
        worlds[career] = world_open(&setup, &(TerrainOptions){0}, &error);
        fresh[career] =
            snapshot_of(spawn_vehicle(worlds[career], &(VehicleSetup){career ? "x" : NULL}, &error));
    }
    Vehicle *vehicle = worlds[career]->vehicles[0];
    vehicle->flight = fresh[career]->vehicle.flight;
    vehicle->target = NONE;
    vehicle->skipped_s = 0;
    vehicle->physics.clear = (ClearSpace){0};
    if (career) *vehicle->career = fresh[career]->career;
    if (state_restore(worlds[career], 0, document, &error)) play_on(worlds[career]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (memchr(data, '/', size)) return 0; /* it stays among the shipped files */
    SCOPED_JSON cJSON *document = cJSON_ParseWithLength((const char *)data, size);
    if (!document) return 0;
    upgrade_document(document);
    if (!fuzz_one_in(data, size, 32)) {
        restore(document, cJSON_HasObjectItem(cJSON_GetObjectItem(document, "state"), "career"));
        return 0;
    }
    World *world = state_load(document, &(TerrainOptions){0}, &(Error){0});
    if (world) play_on(world);
    spawn_close_world(world);
    return 0;
}
