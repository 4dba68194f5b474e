/* Jettisoned cargo: it falls, lies where it fell, and can be picked up again. */
#pragma once

#include "sim/game.h"

/* `index` is a load in the hold, or NONE for all. */
bool crates_jettison(Game *game, int index, Error *error);
/* Takes aboard whatever lies within reach and fits. */
bool crates_collect(Game *game, Error *error);
bool crates_within_reach(const Game *game);
void crates_tick(Game *game);
