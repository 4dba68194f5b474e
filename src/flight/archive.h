/* A Flight in saves and hashes. A key or a name here is never given another meaning, so that a save opens in
 * later releases: start from flight_start(), and load what is there. A damaged one cannot make an impossible
 * state. */
#pragma once

#include "base/archive.h"
#include "flight/state.h"

void flight_describe(Archive archive, Flight *flight);
uint64_t flight_hash(const Flight *flight);

/* For those who store a part of a flight. */
void flight_describe_status(Archive archive, FlightStatus *status, Parachute *parachute);
void flight_describe_load(Archive archive, SlungLoad *load);
void flight_describe_failure(Archive parent, Failure *failure);
