/* Private to the module: what the craft and its load do to each other. */
#pragma once

#include "flight/state.h"

/* The unit vector from the load to the winch. */
Vec3 cable_direction(const Physics *physics, const Flight *flight);
/* Moves the load for the tick through which the craft has just moved. `direction` is the cable's before that.
 * Returns FlightEvent bits. */
unsigned cable_step(const Physics *physics, Flight *flight, Vec3 direction);
