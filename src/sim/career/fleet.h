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
Livery fleet_livery(const Career *career, int craft);
/* Of the craft being flown; outside a career, a zeroed one. */
Livery fleet_own_livery(const Vehicle *vehicle);
