/* Ordering a founded base's modules, each of which is flown in as a construction job. A `module` is an index
 * of the world's modules, and a `base` is one of the pilot's own. */
#pragma once

#include "sim/vehicle.h"

/* The module that stands on this one's foundation, which may be itself; otherwise NONE. */
int building_occupant(const World *world, int base, int module);
/* Fails, saying why, unless the pilot could order it now. */
bool building_check(const Vehicle *vehicle, int base, int module, Error *error);
/* `order` is "MODULE" for the pilot's latest base, or "MODULE at BASE". It pays, changes to a craft with a
 * cable, which is lent if need be, and hooks the module on. If it fails, it changes nothing. */
bool building_order(Vehicle *vehicle, const char *order, Error *error);
/* Replies with the state of each module of each of the pilot's bases. */
bool building_list(Vehicle *vehicle, Error *error);
