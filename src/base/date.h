/* Dates of the Gregorian calendar, as seconds since 2000-01-01 12:00 UTC. Some C libraries refuse those
 * before 1970, such as the first landings', so the arithmetic is here. */
#pragma once

#include "os/error.h"

enum { DATE_TEXT_SIZE = 64 };

/* Reads YYYY-MM-DD, then optionally a space or T and HH:MM or HH:MM:SS, then optionally Z or UTC. Years run
 * from 1600 to 2400. */
bool date_parse(const char *text, double *date_s, Error *error);
/* Writes YYYY-MM-DD HH:MM:SS. */
void date_format(double date_s, char text[DATE_TEXT_SIZE]);
