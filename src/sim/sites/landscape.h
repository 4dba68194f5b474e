/* The ground that a game is played on, with its pads levelled and its bases standing on it. */
#pragma once

#include "flight/physics.h"
#include "sim/sites/sites.h"
#include "terrain/height/terrain.h"

typedef struct {
    Terrain *terrain;
    Ground *ground; /* for the thread that runs the game */
    Sites *sites;
    Obstacle *obstacles; /* one for each structure */
    bool detail;
} Landscape;

/* Takes `sites` over, even if it fails. The spec's levellings are replaced by the pads'. */
bool landscape_open(Landscape *stage, TerrainSpec spec, Sites *sites, Error *error);
void landscape_close(Landscape *stage); /* a zeroed one is fine */
