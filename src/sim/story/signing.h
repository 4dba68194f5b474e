/* Taking a job from the board, with what a fixed one adds to that: a craft on loan, or an examiner. */
#pragma once

#include "sim/vehicle.h"

/* The craft that accepting the job would put the pilot in, or NONE if it changes nothing. */
int signing_craft(const Career *career, const Lot *job);
/* Fails, saying why, if a fixed job cannot be flown in the present craft, or the pilot cannot change to the
 * one that it lends. */
bool signing_check(const Vehicle *vehicle, const Lot *job, Error *error);
/* As depot_accept(). */
bool signing_accept(Vehicle *vehicle, int offer, Error *error);
/* On a pad: takes back each craft whose job is over, if the pilot can leave it there. */
void signing_end_loans(Vehicle *vehicle);
/* Whether the craft being flown is one of those. */
bool signing_is_overdue(const Career *career);
