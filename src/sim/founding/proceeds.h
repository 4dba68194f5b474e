/* What a delivery means to the pilot's own bases. */
#pragma once

#include "sim/vehicle.h"

/* Whether a job carries the module that the pilot has ordered. */
bool proceeds_is_module(const Career *career, const Lot *job);
/* From that order until the module stands, or is lost. */
bool proceeds_is_building(const Career *career);

/* These two are called while a debrief is open. For each job that is paid: it may be the module that was
 * ordered. */
void proceeds_note_job(Vehicle *vehicle, const Lot *job);
/* Once for a flight that has delivered anything. */
void proceeds_pay_income(Vehicle *vehicle);
