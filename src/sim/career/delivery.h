/* What a landing does to the cargo, and what it earns. */
#pragma once

#include "sim/vehicle.h"

/* A firm touchdown damages fragile loads. */
void delivery_jolt(Vehicle *vehicle);
/* Unloads what belongs at a pad, and adds its pay to the open debrief. */
void delivery_settle(Vehicle *vehicle, int pad);
/* The tonnage that carrying part of a lot to a pad counts for, if flown by hand on a fresh route. Only a job
 * counts beyond the rank's reach. It uses up that much of what the rank counts of one flight. */
double delivery_hauled_kg(Vehicle *vehicle, const Lot *lot, double kg, int pad);
