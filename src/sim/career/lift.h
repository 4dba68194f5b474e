/* A pad's lift, the tow to its centre, and its turntable. The flight knows nothing of the lift's depth: only
 * the drawn craft goes down. Where there is no lift, the depot opens and closes by the same states, at no
 * depth. */
#pragma once

#include "sim/vehicle.h"

void lift_lower(Career *career);
void lift_raise(Career *career);
void lift_tick(Vehicle *vehicle);
