/* A vehicle, with what builds its world again, inside a document: for saves and for the start of a recording.
 */
#pragma once

#include <cJSON.h>

#include "sim/vehicle.h"

void state_save(const Vehicle *vehicle, cJSON *document);
/* A new world, which has the vehicle as its first. With the same fingerprint, the flight goes on bit for bit.
 * Otherwise the craft keeps its clearance above the ground. Pads in the document take their present names. */
World *state_load(cJSON *document, const TerrainOptions *terrain, Error *error);
/* The same, but the player's additions as they are now replace those that the document holds. */
World *state_resume(cJSON *document, const TerrainOptions *terrain, Error *error);
/* The second half of either: into a newly spawned vehicle of the right world. */
bool state_restore(World *world, VehicleId id, cJSON *document, Error *error);
/* Fails, saying what differs, unless a vehicle that was loaded from it will go on bit for bit. */
bool state_check_exact(cJSON *document, const Vehicle *vehicle, Error *error);
/* Whether the packs, named craters and pads that shape its ground are those of the document. */
bool state_has_same_ground(cJSON *document, const Vehicle *vehicle);

/* Of everything that decides how the vehicle goes on. */
uint64_t state_hash(const Vehicle *vehicle);
