/* Where the Sun, the Earth and the stars stand in the Moon's body-fixed frame. The results are the
 * same on every machine, bit for bit.
 *
 * Dates are those of base/date.h. UTC stands in for dynamical time: the minute or so between them
 * moves the Sun by 0.01 degree. */
#pragma once

#include <stdbool.h>

#include "math/vec3.h"

#define SUN_RADIUS_RAD 0.00465 /* 695,700 km at one astronomical unit */

typedef struct {
    Vec3 sun;              /* unit vector */
    Vec3 earth;            /* position in metres, or zero where there is none */
    Vec3 sky_axes[3];      /* the J2000 equatorial x, y and z axes */
    double earth_turn_rad; /* the right ascension of the Greenwich meridian */
} Ephemeris;

/* The Moon's sky at a date. */
Ephemeris sun_ephemeris(double date_s);

/* A sky to go with a Sun in any direction (of any length). The stars turn with the Sun's longitude, and the
 * Earth, if wanted, hangs at its mean place over latitude 0 and longitude 0. */
Ephemeris sun_ephemeris_under(Vec3 sun, bool with_earth);
