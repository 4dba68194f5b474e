/* Makes landmarks solid. A vehicle's obstacles are the world's and those of the nearest landmark alone, as
 * far as that has been built and as it stands at the moment. */
#pragma once

#include "sim/vehicle.h"

/* Takes over from the obstacles that its physics has, and copies them. */
void surroundings_open(Vehicle *vehicle);
void surroundings_close(Vehicle *vehicle);
/* Before a tick or a command. The outcome depends only on the vehicle's present state. */
void surroundings_update(Vehicle *vehicle);
