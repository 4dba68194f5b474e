/* The JSON inside a recording, as if its checksum were right. Whatever loads can be shown and checked. */
#include <stdlib.h>
#include <string.h>

#include "fuzz/json_mutator.h"
#include "fuzz/sampling.h"
#include "session/language/parse.h"
#include "session/replay.h"
#include "sim/spawn.h"

enum { TICKS_WORTH_FLYING = 1000 };

static void show(Replay replay) {
    replay_seek(&replay, 0);
    for (int step = 0; step < 7; step++) replay_advance(&replay, replay_length_s(&replay) / 7);
}

/* Building a world takes far longer than the rest, and fuzz_save.c covers it, so most are shown in this one.
 */
static Vehicle *kept_vehicle(void) {
    static World *world;
    if (!world) {
        WorldSetup setup = {.relief = 1, .isolated = true};
        Error error;
        if (!scenario_source_read(&setup.source, "hop", &error)) abort();
        world = world_open(&setup, &(TerrainOptions){0}, &error);
        spawn_vehicle(world, &(VehicleSetup){0}, &error);
    }
    return world->vehicles[0];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (memchr(data, '/', size)) return 0; /* it stays among the shipped files */
    const TerrainOptions terrain = {0};
    cJSON *document = cJSON_ParseWithLength((const char *)data, size);
    Error error;
    Replay replay = {document ? recording_from_document(document, &error) : NULL, kept_vehicle()};
    if (!replay.recording) return 0;
    for (int i = 0; i < replay.recording->command_count; i++)
        command_parse(replay.recording->commands[i].line, &(Command){ACTION_NONE}, &error);
    show(replay);
    World *world = fuzz_one_in(data, size, 64) ? replay_open(&replay, &terrain, &error) : NULL;
    if (world) show(replay);
    if (world && replay.recording->ticks <= TICKS_WORTH_FLYING)
        replay_check(replay.recording, &terrain, &error);
    spawn_close_world(world);
    recording_free(replay.recording);
    return 0;
}
