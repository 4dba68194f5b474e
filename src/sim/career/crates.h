/* Jettisoned cargo: it falls, lies where it fell, and can be picked up again. */
#pragma once

#include "sim/vehicle.h"

/* `index` is a load in the hold, or NONE for all. */
bool crates_jettison(Vehicle *vehicle, int index, Error *error);
/* Takes aboard whatever lies within reach and fits. */
bool crates_collect(Vehicle *vehicle, Error *error);
bool crates_within_reach(const Vehicle *vehicle);
void crates_tick(Vehicle *vehicle);
