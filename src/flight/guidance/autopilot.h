/* The autopilot. It is part of the flight's state, and flies through the same controls as a player. It turns
 * itself off once it has landed or handed over, and when the player takes the controls or calls
 * autopilot_off(). */
#pragma once

#include "flight/flight.h"
#include "flight/guidance/trip.h"

/* Lands on safe ground, wherever stopping is cheapest. On the ground already, it does nothing. */
bool autopilot_land(const Physics *physics, Flight *flight, Error *error);
/* The direction itself if the ground there is safe to land on, and otherwise that of safe ground nearby. */
Vec3 autopilot_safe_ground(const Physics *physics, Vec3 direction);
/* Flies to a direction, or a position in a cave, and lands there. If the fuel is too little it refuses, and
 * changes nothing. */
bool autopilot_to(const Physics *physics, Flight *flight, Vec3 direction, Error *error);
/* The same, but hands over in a hover 1 km short, facing the place. */
bool autopilot_cruise(const Physics *physics, Flight *flight, Vec3 direction, Error *error);
/* The same, but hands over 2 to 4 km out with the engine off: at 40 m/s or more, descending, and on a track
 * that misses the place. The seed, which is not negative, chooses just how. */
bool autopilot_approach(const Physics *physics, Flight *flight, Vec3 direction, int seed, Error *error);

/* For a place in a cave, both of those hand over in a hover above the pit. */

/* What it is doing, in a word or two for the cockpit: "off", "coasting", "braking"... */
const char *autopilot_activity(const Flight *flight);
