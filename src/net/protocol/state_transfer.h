/* A career's state as a server keeps it and sends it. It is a save without its `setup`, which can name files:
 * each side builds the world from its own data, and takes only the founded bases from the other. */
#pragma once

#include "base/document.h"
#include "net/transport/bytes.h"
#include "sim/vehicle.h"

/* The world of a shared Moon: the shipped career's, with nobody's additions and only the listed packs. */
World *transfer_open_world(int seed, const TerrainOptions *terrain, Error *error);
/* A new career in it, with the standard autopilot. */
Vehicle *transfer_spawn(World *world, const char *pilot, Error *error);

bool transfer_pack(const Vehicle *vehicle, ByteQueue *state, Error *error);
/* Also gives the bases of the world that it belongs in. */
cJSON *transfer_unpack(ByteSpan state, FoundedBases *founded, Error *error);
/* Adds the vehicle to that world. */
Vehicle *transfer_restore(World *world, const char *pilot, cJSON *document, Error *error);
bool transfer_same_bases(const FoundedBases *a, const FoundedBases *b);

/* A recording's document loses its setup for the journey, and takes that of a vehicle on the same Moon. */
void transfer_strip_replay(cJSON *recording);
bool transfer_complete_replay(cJSON *recording, const Vehicle *vehicle, Error *error);
