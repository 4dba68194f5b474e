/* A session's flight: its commands, ticks and waits, and what must be saved, recorded or sent after each. */
#pragma once

#include "session/state.h"

void flying_begin(Session *session); /* for each game but a replay */
/* Carries out and records a command of the flight. */
bool flying_command(Session *session, Command command, Error *error);
void flying_wait(Session *session, const Command *command); /* one of the three waits */
void flying_advance(Session *session, double wall_s);

/* Posts the error unless all is well, and returns `ok`. */
bool flying_report(bool ok, Session *session, const Error *error);
