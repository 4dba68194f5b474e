/* Failures on the way. A job may be posted with one in store. It comes on the last leg, near the pad, and
 * only at a moment when it can be flown through. */
#pragma once

#include "sim/vehicle.h"

/* For a job that is being posted: mostly FAILURE_NONE. */
FailureKind mishap_draw(Career *career);
void mishap_watch(Vehicle *vehicle);
