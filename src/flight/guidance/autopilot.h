/* The autopilot. It is part of the flight's state, and flies through the same controls as a player. It turns
 * itself off once it has landed or handed over, and when the player takes the controls. */
#pragma once

#include "flight/flight.h"

/* Lands on safe ground, wherever stopping is cheapest. On the ground already, it does nothing. */
bool autopilot_land(const Physics *physics, Flight *flight, Error *error);
/* Flies to a direction and lands there. If the fuel is too little it refuses, and changes nothing. */
bool autopilot_to(const Physics *physics, Flight *flight, Vec3 direction, Error *error);
/* The same, but hands over in a hover 1 km short, facing the place. */
bool autopilot_cruise(const Physics *physics, Flight *flight, Vec3 direction, Error *error);
void autopilot_off(Flight *flight);

/* What it is doing, in a word or two for the cockpit: "off", "coasting", "braking"... */
const char *autopilot_activity(const Flight *flight);

/* A hop from rest to rest. In vacuum the figures err on the safe side. They need only the world's body, craft
 * and rules. It takes about a microsecond. */
typedef struct {
    double delta_v_m_s, duration_s;
    double fuel_kg; /* burned when starting with a full tank; INFINITY if that is too little, or too heavy */
} Trip;

Trip autopilot_trip(const Physics *physics, double distance_m, double cargo_kg);
/* The longest such hop on this much fuel, up to half the circumference. */
double autopilot_range_m(const Physics *physics, double fuel_kg, double cargo_kg);
