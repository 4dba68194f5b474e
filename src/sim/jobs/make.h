/* Makes one job, for the board, a contract or a founding, and reckons what it takes to fly. */
#pragma once

#include "sim/vehicle.h"

/* It draws on the career's random numbers. It fails if there is no ground for a sortie, or no craft that can
 * fly it on one tank. Put the job in `offers`, or give it to sortie_begin() if it is a sortie. */
bool job_make(Vehicle *vehicle, const JobOrder *order, Lot *job, Error *error);

typedef struct {
    double distance_m, duration_s; /* by way of the site, and with the work there */
    double fuel_kg;                /* burned from a full tank; INFINITY if that is too little */
} JobPlan;

/* The craft that is flown or, for a slung load, one that has a cable; NONE if none has. */
int job_craft(const Career *career, JobKind kind);
/* In that craft. */
JobPlan job_plan(const Vehicle *vehicle, const Lot *job);
double job_distance_m(const Vehicle *vehicle, const Lot *job);
/* What it counts toward the rank, with the bonus for distance. */
double job_hauled_kg(const Vehicle *vehicle, const Lot *job);
/* Its own title, or its kind's. */
const char *job_title(const Career *career, const Lot *job);
/* What carrying so much so far pays, before any share or bonus. */
double job_standard_pay(const Terms *terms, double kg, double distance_m);

#define JOB_FUEL_RESERVE 0.06 /* of the tank, for landing by hand */
