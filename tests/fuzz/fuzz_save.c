/* The JSON inside a save, as if its checksum were right. Whatever loads can be played on and saved again. */
#include <string.h>

#include "session/language/status.h"
#include "sim/perform.h"
#include "sim/save/snapshot.h"

static void play_on(Game *game) {
    static const char *const lines[] = {"jobs",       "cargo",      "logbook",      "sell medicine",
                                        "accelerate", "jettison 1", "autopilot to", "restart"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        Command command;
        Error error;
        if (command_parse(lines[i], &command, &error)) perform(game, &command, &error);
        for (int tick = 0; tick < 4; tick++) game_tick(game);
    }
    cJSON *status = status_json(game);
    snapshot_save(game, status);
    cJSON_Delete(status);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (memchr(data, '/', size)) return 0; /* it stays among the shipped files */
    cJSON *document = cJSON_ParseWithLength((const char *)data, size);
    Error error;
    Game *game = document ? snapshot_load(document, &(TerrainOptions){0}, &error) : NULL;
    if (game) play_on(game);
    game_close(game);
    cJSON_Delete(document);
    return 0;
}
