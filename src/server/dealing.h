/* A seat's dealings with what is shared: the updates that it is sent, the commands that wait for the server's
 * word, and what its flying does to the markets and the large contracts. */
#pragma once

#include "server/seat_state.h"

/* Notes how the vehicle stands, so that only what follows counts. */
void dealing_begin(Seat *seat);
/* Passes on to the Moon what the vehicle has done since then. */
void dealing_follow(Seat *seat, SharedMoon *moon);

/* Sends news of the large contracts and, on a pad, an update if one is needed. */
void dealing_update(Seat *seat, SharedMoon *moon);
/* It fails unless the update is this server's, for this pilot, and later than the last. */
bool dealing_apply(Seat *seat, SharedMoon *moon, const SignedUpdate *update, Error *error);
/* Decides on a command that update_precedes(), carries it out and answers. */
void dealing_answer(Seat *seat, SharedMoon *moon, const Command *command);
/* After any other command: a job that has been handed back is on offer to all again. */
void dealing_take_back(Seat *seat, SharedMoon *moon, ActionId action, int offers_before);
