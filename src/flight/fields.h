/* Every member of a Flight by name, for saving and hashing. Each is one or more numbers, and a double holds
 * any of them exactly. Names are never reused, so a save that names its fields opens in later releases: start
 * from flight_start(), set the fields that are there, and skip those that are unknown. */
#pragma once

#include "flight/state.h"

enum { FLIGHT_FIELD_MAX_LENGTH = 16 };

int flight_field_count(void);
const char *flight_field_name(int field);
int flight_field_length(int field);

void flight_field_get(const Flight *flight, int field, double *values);
/* Refuses values that the field cannot hold, so a damaged save cannot make an impossible state. */
bool flight_field_set(Flight *flight, int field, const double *values, Error *error);

uint64_t flight_hash(const Flight *flight);
