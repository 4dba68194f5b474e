/* A base grows with the deliveries that a pilot makes to it. It builds only while the craft is down a lift or
 * far away, so nothing appears around or under it. */
#pragma once

#include "sim/vehicle.h"

/* A part stands if its `deliveries` are no more than this. Outside a career, all do. */
int growth_built(const Vehicle *vehicle, const Landmark *landmark);
/* Builds what is due and can be, and has the controller say so. Call it now and then in a career. */
void growth_watch(Vehicle *vehicle);
void growth_describe(Archive archive, Career *career, const Sites *sites);
