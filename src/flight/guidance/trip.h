/* What the autopilot's hops cost, in closed form. */
#pragma once

#include "flight/physics.h"

/* A hop from rest to rest. In vacuum the figures err on the safe side. They need only the body, craft
 * and rules. It takes about a microsecond. */
typedef struct {
    double delta_v_m_s, duration_s;
    double fuel_kg; /* burned when starting with a full tank; INFINITY if that is too little, or too heavy */
} Trip;

Trip autopilot_trip(const Physics *physics, double distance_m, double cargo_kg);
/* The longest such hop on this much fuel, up to half the circumference. */
double autopilot_range_m(const Physics *physics, double fuel_kg, double cargo_kg);
