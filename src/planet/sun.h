/* Dates, and where the Sun, the Earth and the stars stand in the Moon's body-fixed frame. The results are the
 * same on every machine, bit for bit.
 *
 * A date is seconds since 2000-01-01 12:00. UTC stands in for dynamical time: the minute or so between them
 * moves the Sun by 0.01 degree. */
#pragma once

#include "math/vec3.h"
#include "os/error.h"

enum { DATE_TEXT_SIZE = 32 };

typedef struct {
    Vec3 sun;              /* unit vector */
    Vec3 earth;            /* position in metres, or zero where there is none */
    Vec3 sky_axes[3];      /* the J2000 equatorial x, y and z axes */
    double earth_turn_rad; /* the right ascension of the Greenwich meridian */
} Heavens;

/* Reads YYYY-MM-DD, then optionally a space or T and HH:MM or HH:MM:SS, then optionally Z or UTC. Years run
 * from 1600 to 2400. */
bool sun_parse_date(const char *text, double *date_s, Error *error);
/* Writes YYYY-MM-DD HH:MM:SS. */
void sun_format_date(double date_s, char text[DATE_TEXT_SIZE]);

/* The Moon's sky at a date. */
Heavens sun_heavens(double date_s);

/* A sky to go with a Sun in any direction (of any length). The stars turn with the Sun's longitude, and the
 * Earth, if wanted, hangs at its mean place over latitude 0 and longitude 0. */
Heavens sun_heavens_under(Vec3 sun, bool with_earth);
