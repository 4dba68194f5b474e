/* Private to the module: the flight computer, which turns controls into thrust. */
#pragma once

#include "flight/motion.h"

Thrust computer_thrust(const Physics *physics, Flight *flight, const Controls *controls);

/* The spin, about the craft's own axes, that brings its roof to a body-fixed unit vector without overshoot.
 */
Vec3 computer_spin_to_roof(const Physics *physics, const Flight *flight, Vec3 roof);
/* The rate of turn to the right that brings its nose round to a direction, seen along its roof. */
double computer_yaw_to(const Physics *physics, const Flight *flight, Vec3 direction);
/* About how long it takes to turn through 45 degrees. */
double computer_turn_s(const Physics *physics, const Flight *flight);
/* The deceleration that the brake key gives. */
double computer_braking_m_s2(const Physics *physics, const Flight *flight);
