/* The craft of a career. A `craft` is an index of `economy->craft`, the craft for sale, and the one being
 * flown is `career->fleet.flown`. What each may carry is career_capacity_in(). Orders are in fleet/hangar.h.
 */
#pragma once

#include "sim/vehicle.h"

/* How a craft looks. A zeroed one is as it left the works. */
typedef struct {
    bool painted; /* otherwise it has its model's own colours */
    Colour body, trim;
    double wear;    /* of the legs: 0 is new, and 1 is worn out */
    unsigned parts; /* a bit for each Fitting */
} Livery;

/* The craft that a screen of the hangar has in focus, with the paint or part being looked at. */
typedef struct {
    bool shown; /* otherwise no such screen is open */
    int craft;
    Livery livery;
    bool astern; /* it is seen from behind, where upgrades show best */
} Showcase;

/* Gives a new career the first craft. */
void fleet_begin(Career *career);
/* Reads the player's tuning of each craft's autopilot. */
bool fleet_load_tunings(Vehicle *vehicle, Error *error);

/* Owned or lent. */
static inline bool fleet_has(const Career *career, int craft) {
    return career->fleet.craft[craft].tenure != TENURE_NONE;
}
/* The pilot has it, or has the rank to buy it. */
bool fleet_may_have(const Career *career, int craft);

/* For contracts. Neither changes the craft being flown; hangar_take_back() ends a loan. */
void fleet_give(Career *career, int craft);
void fleet_lend(Career *career, int craft); /* nothing happens if it is owned */

/* What the vehicle's physics would be in any craft, owned or not: with its upgrades and its wear. */
Physics fleet_physics(const Vehicle *vehicle, int craft);
/* With its upgrades, a full tank and a full hold. */
typedef struct {
    double hold_kg, tank_kg;
    double range_m;    /* of the autopilot's longest hop */
    double lift_ratio; /* full thrust over weight */
} CraftFacts;

CraftFacts fleet_facts(const Vehicle *vehicle, int craft);
/* The fastest descent that legs so worn can land at. It falls in steps of 0.1 m/s. */
double fleet_descent_limit_m_s(const Vehicle *vehicle, double wear);

Livery fleet_livery(const Career *career, int craft);
Livery fleet_livery_in(const Career *career, int craft, int paint); /* as it would be in that paint */
/* Of the craft being flown; outside a career, a zeroed one. */
Livery fleet_own_livery(const Vehicle *vehicle);
