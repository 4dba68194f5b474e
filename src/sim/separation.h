/* Keeps the freighters and a vehicle apart. The one that serves the nearest pad is a real flight while it is
 * near; see freighter.h. It waits on its apron while the vehicle is in the air nearby, waves off from an
 * apron that is taken, gives way in the air, and says so. Flying into it is a crash. */
#pragma once

#include "sim/vehicle.h"

/* Call it after each step of the flight. Returns FlightEvent bits. */
unsigned separation_tick(Vehicle *vehicle);
