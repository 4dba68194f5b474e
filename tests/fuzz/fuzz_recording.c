/* The JSON inside a recording, as if its checksum were right. Whatever loads can be shown and checked. */
#include <string.h>

#include "session/replay.h"

enum { TICKS_WORTH_FLYING = 1000 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (memchr(data, '/', size)) return 0; /* it stays among the shipped files */
    const TerrainOptions terrain = {0};
    cJSON *document = cJSON_ParseWithLength((const char *)data, size);
    Error error;
    Recording *recording = document ? recording_from_document(document, &error) : NULL;
    Game *game = recording ? replay_open(recording, &terrain, &error) : NULL;
    for (int step = 0; game && step <= 7; step++)
        replay_pose(recording, (double)recording->ticks * step / 7, game);
    if (game && recording->ticks <= TICKS_WORTH_FLYING) replay_check(recording, &terrain, &error);
    game_close(game);
    recording_free(recording);
    return 0;
}
