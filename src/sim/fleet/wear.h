/* Hard landings wear the legs, and worn legs have a lower limit on the rate of descent. */
#pragma once

#include "sim/vehicle.h"

/* Adds the wear of the last touchdown. */
void wear_take_landing(Vehicle *vehicle);
/* At lift-off. Until then the last landing is judged by the limit that it was made under. */
void wear_take_effect(Vehicle *vehicle);
/* Notes any wear in the open debrief. */
void wear_report(Vehicle *vehicle);
/* Makes the legs of the craft being flown as new, for nothing. */
void wear_renew(Vehicle *vehicle);

double wear_repair_price(const Career *career, int craft);
/* Repairs the craft being flown as far as the pilot's credits go. */
bool wear_repair(Vehicle *vehicle, Error *error);
