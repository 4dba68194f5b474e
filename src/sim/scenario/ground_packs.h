/* The packs that a scenario's ground is made of, built first where they have to be. */
#pragma once

#include "sim/scenario/scenario.h"
#include "terrain/options.h"

typedef struct {
    TerrainSpec spec; /* it points into this struct */
    const char *packs[STRING_LIST_MAX + 2];
    char *made; /* the path of a pack built for the occasion, or NULL */
} GroundPacks;

/* Hills add their pad to the scenario, and a generated world becomes its body. */
bool ground_packs_prepare(GroundPacks *ground, Scenario *scenario, int seed, const TerrainOptions *terrain,
                          Error *error);
/* Call it once the terrain is open. */
void ground_packs_release(GroundPacks *ground);
