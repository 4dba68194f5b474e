/* Flies a career's sortie: it is begun at a pad, followed tick by tick, and paid by pay.h or given up. There
 * is at most one, in `career->work`. */
#pragma once

#include "sim/vehicle.h"

#define BEACON_SIGHTED_M 200.0

/* On a pad. It fails, changing nothing, if the craft cannot take the job. */
bool sortie_check(const Vehicle *vehicle, const Lot *job, Error *error);
bool sortie_begin(Vehicle *vehicle, const Lot *job, Error *error);
/* Before lift-off the job goes back on the board. Afterwards it costs its forfeit. */
bool sortie_abandon(Vehicle *vehicle, Error *error);
/* The forfeit is charged in the next debrief. A check ride has none. */
void sortie_fail(Vehicle *vehicle, const char *reason);

void sortie_follow(Vehicle *vehicle);
/* After a landing away from any pad: says so if it is near the site, but not near enough. */
void sortie_remark_on_landing(Vehicle *vehicle);
/* Takes it off the books, and out of the hold. */
Lot sortie_close(Vehicle *vehicle);
/* After the ground has changed; the board's sorties too. */
void sortie_refit(Vehicle *vehicle);
/* The controller says what a job's terms give for the start of a stage. */
void sortie_say(Vehicle *vehicle, const Lot *job, SortieStage stage);
