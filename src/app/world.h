/* The world that the options describe, for subcommands that need the ground but no game. */
#pragma once

#include "sim/sites/landscape.h"
#include "sim/sites/places.h"

typedef struct {
    Body body;
    Landscape landscape;
} World;

/* The Moon, or the body of the first --terrain pack, with its pads levelled as in the game. Without
 * `installed`, the player's installed packs are left out. */
bool world_open(World *world, const TerrainOptions *options, bool installed, Error *error);
void world_close(World *world);

/* Resolves --at. A name that is not known is wrong usage. */
bool world_find(const World *world, const TerrainOptions *options, const char *at, Place *place,
                Error *error);
