/* What a job earns beyond its fee, line by line in the open debrief, and the record of work done. */
#pragma once

#include "sim/career/ledger.h"

/* For the career's sortie, whose work is done. */
void pay_sortie(Vehicle *vehicle, Earnings *earnings);
/* For a failure that was flown through. */
void pay_mishap(Career *career, const Lot *job, Earnings *earnings);
/* Charges for sorties that have failed since the last debrief, as far as the credits go. */
void pay_forfeits(Career *career);
void pay_record(Vehicle *vehicle, const Lot *lot, int pad);
