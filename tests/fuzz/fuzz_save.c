/* The JSON inside a save, as if its checksum were right. Whatever loads can be played on and saved again. */
#include <string.h>

#include "session/language/parse.h"
#include "session/language/status.h"
#include "sim/perform.h"
#include "sim/save/state.h"
#include "sim/save/upgrade.h"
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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (memchr(data, '/', size)) return 0; /* it stays among the shipped files */
    cJSON *document = cJSON_ParseWithLength((const char *)data, size);
    Error error;
    upgrade_document(document);
    World *world = document ? state_load(document, &(TerrainOptions){0}, &error) : NULL;
    if (world) play_on(world);
    spawn_close_world(world);
    cJSON_Delete(document);
    return 0;
}
