/* The career's tables as text, posted as MESSAGE_REPLY lines. */
#pragma once

#include "sim/vehicle.h"

void listings_jobs(Vehicle *vehicle);
void listings_cargo(Vehicle *vehicle);
/* With no name, the market of the pad where the craft was last parked. */
bool listings_market(Vehicle *vehicle, const char *pad, Error *error);
void listings_logbook(Vehicle *vehicle);
