#include "game/scenery.h"

#include <stdlib.h>

bool scenery_prepare(Scenery *scenery, Scenario *scenario, int seed, const TerrainOptions *terrain,
                     Error *error) {
    (void)seed;
    (void)error;
    *scenery = (Scenery){.spec = terrain_options_spec(terrain, &scenario->body)};
    TerrainSpec *spec = &scenery->spec;
    if (scenario->ground != GROUND_MEASURED) {
        spec->choice = SURVEY_BARE;
        spec->pack_count = 0;
        spec->body.craters = spec->body.roughness = spec->body.boulders = 0;
    }
    return true;
}

void scenery_release(Scenery *scenery) { free(scenery->made); }
