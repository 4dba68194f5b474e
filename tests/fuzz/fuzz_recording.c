/* The JSON inside a recording, as if its checksum were right. Whatever loads can be shown and checked. */
#include <string.h>

#include "session/replay.h"
#include "sim/spawn.h"

enum { TICKS_WORTH_FLYING = 1000 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (memchr(data, '/', size)) return 0; /* it stays among the shipped files */
    const TerrainOptions terrain = {0};
    cJSON *document = cJSON_ParseWithLength((const char *)data, size);
    Error error;
    Recording *recording = document ? recording_from_document(document, &error) : NULL;
    Replay replay = {recording};
    World *world = recording ? replay_open(&replay, &terrain, &error) : NULL;
    for (int step = 0; world && step < 7; step++) replay_advance(&replay, replay_length_s(&replay) / 7);
    if (world && recording->ticks <= TICKS_WORTH_FLYING) replay_check(recording, &terrain, &error);
    spawn_close_world(world);
    recording_free(recording);
    return 0;
}
