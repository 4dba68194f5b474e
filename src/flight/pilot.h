/* Private to the module: the two sources of controls. Each is called once a tick. */
#pragma once

#include "flight/flight.h"

/* Held keys and pulses. */
Controls pilot_controls(const Craft *craft, Pilot *pilot);
/* The autopilot, which must be on. It adds its FlightEvent bits to `events`. */
Controls autopilot_controls(const Physics *physics, Flight *flight, unsigned *events);
/* Makes it forget what it knew of the ground. */
void autopilot_replan(const Physics *physics, Flight *flight);
/* After a landing short of its goal, takes the errand up again. Returns false if that is over or impossible.
 */
bool autopilot_resume(const Physics *physics, Flight *flight, const Autopilot *errand);
