/* Any scenario that is accepted can be opened and flown. */
#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "sim/game.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (memchr(data, '/', size)) return 0; /* it stays among the shipped files */
    GameSetup setup = {"fuzzed.ini", memcpy(NEW(char, size + 1), data, size), .relief = 1, .isolated = true};
    Scenario scenario;
    Error error;
    /* Ground that has to be built takes too long. */
    if (scenario_parse(&scenario, setup.scenario_file, setup.scenario_text, &error) &&
        scenario.ground < GROUND_HILLS) {
        Game *game = game_open(&setup, &(TerrainOptions){0}, &error);
        for (int tick = 0; game && tick < 20; tick++) game_tick(game);
        if (game && !isfinite(vec3_length(game->flight.position))) abort();
        game_close(game);
    }
    free(setup.scenario_text);
    return 0;
}
