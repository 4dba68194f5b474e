/* What a pilot can do while parked on a pad in a career. An order that fails changes nothing. */
#pragma once

#include "sim/vehicle.h"

/* Fails unless the craft is on a pad. The rest count on that. */
bool depot_check(const Vehicle *vehicle, Error *error);

bool depot_accept(Vehicle *vehicle, int offer, Error *error);
bool depot_load(Vehicle *vehicle, double kg, Error *error);
/* `index` is a load in the hold, or NONE for all that came from this pad. */
bool depot_unload(Vehicle *vehicle, int index, Error *error);

/* A name may be cut short, while only one thing starts that way. `kind` is for the error, which goes with
 * NONE. */
int depot_find_name(const char *name, const char *kind, NameTable table, Error *error);

/* An infinite mass is as much as can be. */
bool depot_buy(Vehicle *vehicle, const char *good, double kg, Error *error);
bool depot_sell(Vehicle *vehicle, const char *good, double kg, Error *error);

bool depot_sleep(Vehicle *vehicle, Error *error);
