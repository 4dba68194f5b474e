/* Opens a seat from the ledger, flies its stream, and writes it back. */
#pragma once

#include "server/seat_state.h"

/* The pilot has a row in the ledger. If that has no career, one begins. */
Seat *seat_open(SharedMoon *moon, const char *name, Error *error);
void seat_close(Seat *seat);
/* For each new connection. It goes on with the client's stream if it can, and otherwise sends its own state.
 */
bool seat_welcome(Seat *seat, SharedMoon *moon, Resumption resumption, Error *error);
/* It fails on what no true client would send. Where the two have merely come to differ, it sends its own
 * state. */
bool seat_fly(Seat *seat, SharedMoon *moon, const StreamEntry *entry, Error *error);
/* Into the ledger's transaction. */
bool seat_write(Seat *seat, SharedMoon *moon, Error *error);
