/* The pilot's orders to the winch, and what is said of the load. */
#pragma once

#include "sim/vehicle.h"

/* A load is hooked, or near enough for the pilot to be thinking of it. */
bool winch_has_work(const Vehicle *vehicle);

bool winch_hook(Vehicle *vehicle, Error *error);
bool winch_release(Vehicle *vehicle, Error *error);
bool winch_cut(Vehicle *vehicle, Error *error);
/* For one key: hooks a loose load, or releases one that is down. One that hangs is cut by a second press. */
bool winch_work(Vehicle *vehicle, Error *error);

/* Reports a tick's FlightEvent bits. */
void winch_announce(Vehicle *vehicle, unsigned events);
