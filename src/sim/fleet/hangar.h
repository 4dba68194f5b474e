/* The orders of the hangar, which every depot has. They count on depot_check(). One that fails changes
 * nothing. */
#pragma once

#include "sim/vehicle.h"

/* Fails, saying why, unless the pilot could change to this craft now. */
bool hangar_check_change(const Vehicle *vehicle, int craft, Error *error);
/* The cargo is moved across. */
bool hangar_change(Vehicle *vehicle, int craft, Error *error);
/* Ends a loan. If that craft is being flown, the pilot changes to the first that will do. */
bool hangar_take_back(Vehicle *vehicle, int craft, Error *error);
