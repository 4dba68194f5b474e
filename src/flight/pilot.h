/* The player's side of the controls: held keys, sticks and pulses. */
#pragma once

#include "flight/state.h"

/* A press is 1, a release 0, and a stick anything between. A firm press or a pulse stops the autopilot. */
void flight_hold(Flight *flight, Booster booster, double amount);
void flight_release_all(Flight *flight);
/* Fires for a second, with power falling linearly to zero. A repeat starts it again. */
void flight_pulse(Flight *flight, Booster booster);
/* 0..1. Moving it to anything but 0 stops the autopilot and the hover. */
void flight_set_throttle(Flight *flight, double share);
/* From where it is set or, in a hover, from what the engine is giving. */
void flight_move_throttle(Flight *flight, double change);

/* What they ask for during this tick. It uses up a tick of each pulse, and moves the throttle. */
Controls pilot_controls(const Craft *craft, Flight *flight);
