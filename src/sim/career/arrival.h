/* What happens to a career without being asked: departures, arrivals and their pay, crashes and rescues. */
#pragma once

#include "sim/vehicle.h"

/* Begins a career on the pad where the craft stands. */
bool arrival_open_career(Vehicle *vehicle, const char *name, Error *error);
/* Takes FlightEvent bits. */
void arrival_react(Vehicle *vehicle, unsigned events);
void arrival_tick(Vehicle *vehicle);
/* Back to the last pad: a wreck is replaced, and a whole craft is rescued at a price. */
void arrival_recover(Vehicle *vehicle);
/* Parks the career at the pad under the craft, with a new board and no debrief: for a pad that has changed.
 */
void arrival_settle(Vehicle *vehicle, int pad);
