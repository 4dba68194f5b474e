/* Failures that come with a warning and can be flown through. A flight has at most one, in `flight->failure`.
 * It lasts until it is repaired, or the craft is placed or parked anew. The autopilot flies through each. */
#pragma once

#include "flight/state.h"

#define FAILURE_WARNING_S 10.0 /* the usual time from the warning to the failure */

/* Gives the warning at the next tick, with EVENT_FAILURE_WARNED. EVENT_FAILED follows `warning_s` later. */
bool failure_begin(const Physics *physics, Flight *flight, FailureKind kind, double warning_s, Error *error);
static inline void failure_repair(Flight *flight) { flight->failure = (Failure){0}; }
/* Whether it is in flight, and would still have the room and the fuel to stop and land if this began now. */
bool failure_is_fair(const Physics *physics, const Flight *flight, FailureKind kind);

extern const char *const FAILURE_NAMES[FAILURE_KINDS]; /* as files have them */

/* The rest take any kind but FAILURE_NONE. */
const char *failure_name(FailureKind kind); /* "engine", "thruster", "leak", "computer", "radar" */
bool failure_find(const char *name, FailureKind *kind, Error *error);
const char *failure_label(FailureKind kind);   /* for a lamp: "ENGINE WEAK" */
const char *failure_warning(FailureKind kind); /* what is about to happen */
const char *failure_advice(FailureKind kind);  /* what has happened, and what to do */

/* One tick of it, for flight_step(). Returns FlightEvent bits. */
unsigned failure_step(Flight *flight);
