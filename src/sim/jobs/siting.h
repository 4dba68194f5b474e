/* Finds the ground for a sortie: level spots, and walls and valleys to survey. */
#pragma once

#include "sim/vehicle.h"

typedef struct {
    const Physics *physics; /* of the craft that will fly it */
    const Sites *sites;
    const JobTerms *terms;
    Random *random;
    Vec3 from, pad; /* where the job begins and ends */
    Vec3 at;        /* the site that was asked for, or zero */
} Siting;

/* Fills in the places of a job whose kind, radius and number of gates are set. False if this try found no
 * ground that will do. */
bool siting_choose(const Siting *siting, Job *job);
/* After the ground or the craft has changed: stands the places on it, and moves them if they are no longer
 * level. Otherwise it changes nothing. */
void siting_refit(const Physics *physics, Job *job);

/* In daylight, and clear of the ground's shadows. It is slow. */
bool siting_is_sunlit(const Vehicle *vehicle, Vec3 position);
