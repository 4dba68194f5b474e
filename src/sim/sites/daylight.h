/* Day, night and shadow at a place. Directions are unit vectors. */
#pragma once

#include "terrain/height/ground.h"
#include "terrain/height/terrain.h"

/* Ground any smoother than this lacks the cuttings and banks of levelled pads. */
#define DAYLIGHT_NEAR_SPACING_M 4.0

/* Height above the ground, leaving out features narrower than `spacing_m`; 0 takes all of them. */
double daylight_clearance_m(Ground *ground, Vec3 position, double spacing_m);
/* The share of the Sun's disc that shows above the terrain from a position, 0..1. */
double daylight_share(Ground *ground, Vec3 position, Vec3 sun);

/* On the Moon, the Sun is well clear of a level horizon, and stays so for long enough to fly there. */
bool daylight_at(double date_s, Vec3 direction);
/* The next date at which the climbing Sun is high enough to fly by and still casts long shadows. */
double daylight_next_morning_s(double date_s, Vec3 direction);
/* The first date from this one on at which a place on the ground has the whole Sun, high enough to fly by,
 * for some hours; INFINITY if that is more than a year off. */
double daylight_next_sunlit_s(Ground *ground, Vec3 position, double date_s);
