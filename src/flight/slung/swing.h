/* Private to the module: how the flight computer and the autopilot master a load that hangs. Only the cable
 * can move the load, so both steer it by moving the craft around it. Pushes are accelerations of the craft
 * and the load together, body-fixed. */
#pragma once

#include "flight/state.h"

/* About how long the craft takes to carry the cable round through 45 degrees. */
#define SWING_TURN_S 5.0

/* Level: follows the load, and stops no drift. */
Vec3 swing_damping(const Physics *physics, const Flight *flight);
/* Level: brings the load to a stop, hanging straight down. `most_m_s2` is how hard it brakes at speed. */
Vec3 swing_stopping(const Physics *physics, const Flight *flight, double most_m_s2);
Vec3 swing_way_to_stop(const Physics *physics, const Flight *flight); /* that the load then goes, if slow */
/* Level: brings the craft over a load that is on the ground, once its feet are above that. */
Vec3 swing_centring(const Physics *physics, const Flight *flight);
/* Brings the cable, taut, into line with a unit vector, at no more than this speed around the load. */
Vec3 swing_aligning(const Physics *physics, const Flight *flight, Vec3 direction, double fastest_m_s);
