/* Where and how a craft is set down in flight, in the units that people write: the keys of the `place`
 * command and of a scenario's [start]. */
#pragma once

#include "base/field.h"
#include "flight/flight.h"

#define GRAVITY_MIN 0.01 /* m/s2 */
#define GRAVITY_MAX 30.0

typedef struct {
    LatLon place;
    double alt_m, agl_m; /* one is given; the other is NAN */
    double north_m_s, east_m_s, up_m_s;
    double forward_m_s; /* more velocity, along the heading */
    double heading_deg, pitch_deg, roll_deg;
    double fuel_kg, cargo_kg; /* NAN leaves them to the scenario */
} Start;

enum { START_KEYS = 13 };

Start start_default(void);
/* The keys that fill `start`, and a zeroed row. */
void start_fields(Start *start, Field fields[START_KEYS + 1]);
/* The key that is at fault, with the cause in `error`; NULL if the craft can start so. */
const char *start_fault(const Start *start, const Craft *craft, Error *error);
Placement start_placement(const Start *start);
