/* Puts a pilot's fixed jobs on the board, after the ordinary ones. */
#pragma once

#include "sim/vehicle.h"

/* Adds those that are open at the pad where the craft is parked, unless they are on the board or aboard. */
void posting_add_fixed(Vehicle *vehicle);
