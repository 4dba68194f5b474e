/* The ground that a game is played on, with its pads levelled and its bases standing on it. */
#pragma once

#include "flight/world.h"
#include "game/sites.h"
#include "terrain/terrain.h"

typedef struct {
    Terrain *terrain;
    Ground *ground; /* for the thread that runs the game */
    Sites *sites;
    Obstacle *obstacles; /* one for each structure */
    bool detail;
} Stage;

/* Takes `sites` over, even if it fails. The spec's levellings are replaced by the pads'. */
bool stage_open(Stage *stage, TerrainSpec spec, Sites *sites, Error *error);
void stage_close(Stage *stage); /* a zeroed one is fine */
