/* Who may found a base, where, and under what name. Each check fails with the cause, and changes nothing. */
#pragma once

#include "planet/features.h"
#include "sim/vehicle.h"

enum { BASE_NAME_LIMIT = 24 }; /* letters, which is what its sign holds */

bool claim_is_own(const Career *career, const Base *base);
/* The pilot's latest base, or NONE. */
int claim_latest(const Vehicle *vehicle);

/* A Master may, and so may a pilot with the charter. */
bool claim_is_entitled(const Career *career);
/* All but the name: the right, the limits, the place where the craft stands, and the price. */
bool claim_check(const Vehicle *vehicle, Error *error);
bool claim_check_name(const Sites *sites, const char *name, Error *error);

/* A name that will do: after `stem` if that is not NULL and can be used, and else after the nearest feature.
 */
void claim_suggest_name(const Vehicle *vehicle, const Features *features, const char *stem,
                        char name[NAME_SIZE]);
