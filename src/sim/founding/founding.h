/* Founding a base, and standing a module on it. A command or a landing only makes the change due. Whoever
 * steps the vehicle then carries it out, after that command or tick and before the next, in a new world. */
#pragma once

#include "sim/vehicle.h"

/* The `found` command; see claim.h. Nothing is paid until the change has been made. */
bool founding_claim(Vehicle *vehicle, const char *name, Error *error);

/* Ask after each tick, and after ACTION_FOUND. A module waits until the craft is still, and down its lift. */
static inline bool founding_is_due(const Vehicle *vehicle) {
    const Career *career = vehicle->career;
    return career && (career->estate.stage == ESTATE_CLAIMED ||
                      (career->estate.stage == ESTATE_DELIVERED && vehicle->flight.parked &&
                       career->lift != LIFT_LOWERING));
}

/* Gives a new world with the change made, whose one vehicle takes this one's place. If it fails, the change
 * is no longer due, and nothing is lost. */
World *founding_carry_out(Vehicle *vehicle, const TerrainOptions *terrain, Error *error);

/* Its two ends, for a world of many pilots: write the change into the list, open that world and move each
 * vehicle there (move.h), and conclude it for the one whose change it was. */
bool founding_amend(const Vehicle *vehicle, FoundedBases *founded, Error *error);
void founding_conclude(Vehicle *moved);
void founding_cancel(Vehicle *vehicle);
