/* A whole game inside a document, for saves and for the start of a recording. */
#pragma once

#include "base/archive.h"
#include "sim/game.h"

void snapshot_save(const Game *game, cJSON *document);
/* On the same terrain and the same version of the simulation, the game goes on bit for bit. Otherwise the
 * craft keeps its clearance above the ground. */
Game *snapshot_load(cJSON *document, const TerrainOptions *terrain, Error *error);
/* Fails, saying what differs, unless a game that was loaded from it will go on bit for bit. */
bool snapshot_check_exact(cJSON *document, const Game *game, Error *error);

/* Of everything that decides how the game goes on. */
uint64_t snapshot_hash(const Game *game);

void snapshot_career(Archive archive, Career *career, const Sites *sites);
