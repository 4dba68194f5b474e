/* Day and night at a place on the Moon. Directions are unit vectors. */
#pragma once

#include <stdbool.h>

#include "planet/vec3.h"

/* The Sun is well clear of a level horizon, and stays so for long enough to fly there. */
bool daylight_at(double date_s, Vec3 direction);
/* The next date at which the climbing Sun is high enough to fly by and still casts long shadows. */
double daylight_next_morning_s(double date_s, Vec3 direction);
