/* The board of jobs at a pad. */
#pragma once

#include "sim/vehicle.h"

/* Posts new jobs at the pad where the craft is parked. Each can be flown on one tank: a delivery with a full
 * hold, and a sortie with its own load. */
void jobs_post(Vehicle *vehicle);

/* What a board shows beside a job. */
typedef struct {
    Vec3 place; /* where it goes first: a sortie's site, or the pad */
    double distance_m, bearing_rad;
    double pay;       /* after the cut for a repeated route, flown by hand and before the landing bonus */
    double hauled_kg; /* with the distance bonus and that cut */
    double fuel_kg;   /* the autopilot's estimate */
    bool repeated, sunlit;
    bool first_visit; /* the pilot has never been to that base */
    const char *note; /* a sentence or two from the shipper; may be "" */
} JobFacts;

JobFacts jobs_facts(const Vehicle *vehicle, const Lot *job);
