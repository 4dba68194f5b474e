/* How far a pilot has come with the fixed jobs: the story's contracts, the check rides, and the player's own.
 * All of it is one pilot's, and a job on the board is one of them if it has a title. */
#pragma once

#include "sim/vehicle.h"

/* What a job was made from; NULL for an ordinary one. */
const FixedJob *story_source(const Career *career, const Lot *job);
bool story_is_done(const Career *career, const FixedJob *job);
bool story_is_aboard(const Career *career, const FixedJob *job);
/* It is not done, and the pilot has the rank and has done what it follows. */
bool story_is_open(const Career *career, const FixedJob *job);

/* The contract to fly next, even if the rank for it is wanting; NULL once the story is over. */
const FixedJob *story_next(const Career *career);
/* The pad at which that contract is waiting now, or NONE. */
int story_next_pad(const Career *career);
/* Says where it is, or what it waits for, in a sentence; "" once the story is over. */
void story_point(const Vehicle *vehicle, char *text, size_t size);
/* Whether a contract that the pilot has not outgrown is yet to teach this kind of job. */
bool story_will_teach(const Career *career, JobKind kind);

/* A contract that ends in a founding is done at any pad of the pilot's own. */
void story_note_arrival(Vehicle *vehicle, int pad);
/* For a job that has been delivered, in the open debrief. A contract that is late or mostly broken is not
 * done, and is offered again. */
void story_settle(Vehicle *vehicle, const Lot *job, int pad);
