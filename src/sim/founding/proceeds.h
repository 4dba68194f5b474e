/* What a delivery means to the pilot's own bases. Both are called while its debrief is open. */
#pragma once

#include "sim/vehicle.h"

/* For each job that is paid: it may be the module that was ordered. */
void proceeds_note_job(Vehicle *vehicle, const Lot *job);
/* Once for a flight that has delivered anything. */
void proceeds_pay_income(Vehicle *vehicle);
