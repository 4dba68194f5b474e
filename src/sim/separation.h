/* Keeps the timetabled freighters and a vehicle apart. The one that serves the nearest pad waits on its apron
 * while the vehicle is in the air nearby, and hovers short of an apron that is taken. Flying into it is a
 * crash. Its delay belongs to the vehicle, so no vehicle changes another's flight. */
#pragma once

#include "sim/sites/traffic.h"
#include "sim/vehicle.h"

/* Call it after each step of the flight. Returns FlightEvent bits. */
unsigned separation_tick(Vehicle *vehicle);
/* Every freighter as this vehicle finds it, at a moment of its flight's clock. Returns their number. */
int separation_traffic(const Vehicle *vehicle, double flight_s, TrafficCraft craft[TRAFFIC_MAX]);
