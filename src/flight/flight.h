/* Steps a flight, and judges its landing. A step is a pure function of the Physics and the Flight, and gives
 * the same bits on every machine. Pausing and time warp are only a matter of how often the caller steps.
 * placement.h starts a flight, and pilot.h works its controls. */
#pragma once

#include "flight/pilot.h"
#include "flight/placement.h"

/* Advances one tick, and returns FlightEvent bits. */
unsigned flight_step(Physics *physics, Flight *flight);

/* A crash from a cause that the flight does not know of. */
void flight_wreck(const Physics *physics, Flight *flight, Outcome outcome);
/* Opens the parachute, or lets an open one go. Fails if there is none. */
bool flight_parachute(const Physics *physics, Flight *flight, Error *error);
/* Whether it would land or crash in that time if every key were let go. The throttle, the aids and the
 * autopilot go on as they are. */
bool flight_comes_down_within(const Physics *physics, const Flight *flight, double seconds);

double flight_agl_m(const Physics *physics, const Flight *flight); /* of its lowest point; never negative */
double flight_ceiling_m(const Physics *physics,
                        const Flight *flight); /* over its roof; INFINITY under open sky */
Criteria flight_criteria(const Physics *physics, const Flight *flight); /* as they stand now */
