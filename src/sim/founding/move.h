/* Takes a vehicle into a world that differs from its own only in its founded bases; see world_reopen(). */
#pragma once

#include "sim/vehicle.h"

/* Adds a copy of the vehicle to that world, and leaves the vehicle as it is. The copy is what saving and
 * loading would give, so the same move at the same tick gives the same bits anywhere: pads are matched by
 * name, the craft keeps its clearance above the ground, and the autopilot plans again. It also keeps `ticks`
 * and its cues, and gets CUE_RESET. Its messages start afresh. */
Vehicle *move_vehicle(const Vehicle *vehicle, World *to, Error *error);
