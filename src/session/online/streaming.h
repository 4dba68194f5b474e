/* How a session flies a visit. A player is never made to wait: while the server's word is awaited the craft
 * stands still where it is parked, and commands are held. A script does wait, so that each line sees the last
 * one done. */
#pragma once

#include "session/online/visit_state.h"

void streaming_begin(Visit *visit, VisitHooks hooks, bool interactive);

/* Takes each command of the flight. */
bool streaming_command(Visit *visit, Command command, Error *error);
/* Ask before each tick, and say when it has been flown. */
bool streaming_may_tick(Visit *visit);
void streaming_ticked(Visit *visit);
/* Sends, receives and acts on what has come. The craft's last tick was due `behind_s` ago. */
void streaming_poll(Visit *visit, double behind_s);

/* For a script, while the link is up: waits until the server has flown everything, and takes its news. */
bool streaming_catch_up(Visit *visit, Error *error);
/* For a script: waits until the count changes. */
bool streaming_await(Visit *visit, const unsigned *count, Error *error);
/* Waits until everything that has been flown is in the ledger. A player waits only a moment for a server that
 * is away. */
bool streaming_confirm(Visit *visit, Error *error);
/* Fails if the link is lost or, with `up`, is down. */
bool streaming_check_link(const Visit *visit, bool up, Error *error);
