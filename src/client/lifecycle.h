/* Opens and closes a Play, changes its game, and follows what happens in that. */
#pragma once

#include "client/play.h"

/* `start` may be NULL: the title screen then opens over the latest career. With `defaults_only` it starts
 * from the default settings and keys, and saves none. */
Play *play_open(const SessionOptions *options, const GameStart *start, bool defaults_only, Error *error);
bool play_close(Play *play, Error *error);
/* Saves all that closing would, but touches no GL and frees little: the program must then end. */
bool play_abandon(Play *play, Error *error);

/* Renews the snapshot, and follows up whatever the session has just done. */
void play_sync(Play *play);
/* Changes to the game that was requested, which may take a second. */
void play_open_requested(Play *play);
/* Differs from one second to the next, for random hills. */
int play_fresh_seed(void);
