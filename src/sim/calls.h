/* A crew's calls in a scenario that has a callsign: height and rates, the angle of the site on the window's
 * marks, dust, fuel and contact, and the ground's answer to how it ended. They change nothing in a flight. */
#pragma once

#include "sim/vehicle.h"

/* Call it after each step of the flight, with its FlightEvent bits. */
void calls_follow(Vehicle *vehicle, unsigned events);
