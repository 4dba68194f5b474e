/* A pad's lift and turntable. The flight knows nothing of the lift: only the drawn craft rides it. */
#pragma once

#include "sim/vehicle.h"

void lift_lower(Career *career);
void lift_raise(Career *career);
void lift_tick(Vehicle *vehicle);
