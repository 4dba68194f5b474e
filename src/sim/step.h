/* Moves a vehicle on in time, and follows up what happens to it. */
#pragma once

#include "sim/vehicle.h"

/* Advances FLIGHT_TICK_S, paused or not. */
void vehicle_tick(Vehicle *vehicle);
/* For FlightEvent bits that a command brought about. */
void vehicle_react(Vehicle *vehicle, unsigned events);
