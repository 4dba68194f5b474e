/* Where and how a craft is set down in flight, in the units that people write: the keys of the `place`
 * command and of a scenario's [start]. */
#pragma once

#include "flight/flight.h"

typedef struct {
    LatLon place;
    double alt_m, agl_m; /* one is given; the other is NAN */
    double north_m_s, east_m_s, up_m_s;
    double forward_m_s; /* more velocity, along the heading */
    double heading_deg, pitch_deg, roll_deg;
    double fuel_kg, cargo_kg; /* NAN leaves them to the scenario */
} Start;

typedef struct {
    const char *name;
    double *value;
    double min, max;
} StartKey;

enum { START_KEYS = 13 };

Start start_default(void);
/* The keys that fill `start`. */
void start_keys(Start *start, StartKey keys[START_KEYS]);
/* The key that is at fault, with the cause in `error`; NULL if the craft can start so. */
const char *start_fault(const Start *start, const Craft *craft, Error *error);
Placement start_placement(const Start *start);
