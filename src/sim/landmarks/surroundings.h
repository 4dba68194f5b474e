/* Makes landmarks solid. A vehicle's obstacles are the world's and those of the nearest landmark alone, as
 * far as that has been built and as it stands at the moment. All of it follows from the vehicle's present
 * state, so only the time for which machines have stood still is saved. */
#pragma once

#include "sim/vehicle.h"

typedef struct Surroundings Surroundings;

/* For one vehicle or snapshot, and NULL if the world has no landmarks. Release it with free(). */
Surroundings *surroundings_create(const World *world);
/* Points the vehicle's physics at its obstacles. Call it before a tick or a command. */
void surroundings_update(Vehicle *vehicle);
/* Call it once a tick. A base's machines all stop while one of them is about to run into the landed craft. */
void surroundings_tick(Vehicle *vehicle);
/* The clock that they move by, so long after the vehicle's last tick. */
double surroundings_clock_s(const Vehicle *vehicle, double ahead_s);
/* As of the last update; NULL if there is none. */
const Landmark *surroundings_landmark(const Vehicle *vehicle);
/* The altitude of the highest of that landmark's solids that a craft would pass over, or within `margin_m`
 * of, on its way to a direction; -INFINITY if there is none. */
double surroundings_top_m(const Vehicle *vehicle, Vec3 to, double margin_m);
