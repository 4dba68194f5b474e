/* The examiner of a check ride: a sortie that is flown with no aid, through every gate, to a landing of a
 * least score. career_check_ride() says which is due. One that fails costs nothing, and is offered again. */
#pragma once

#include "sim/vehicle.h"

/* What it asks, in a sentence. */
void check_ride_explain(const FixedJob *ride, char *text, size_t size);
/* Each does nothing unless a check ride is under way: once it is accepted, at every tick, and on landing at a
 * pad. */
void check_ride_begin(Vehicle *vehicle);
void check_ride_watch(Vehicle *vehicle);
void check_ride_judge(Vehicle *vehicle);
