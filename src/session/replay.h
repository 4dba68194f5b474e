/* The two uses of a recording that was read from a file. */
#pragma once

#include "session/recording.h"

/* Flies its commands again. It fails, naming the first mismatch, unless that gives the same game. */
bool replay_check(const Recording *recording, const TerrainOptions *terrain, Error *error);

/* A game to show it in. */
Game *replay_open(const Recording *recording, const TerrainOptions *terrain, Error *error);
/* Puts the craft as it was after so many ticks, and gives the cues of whatever has changed. */
void replay_pose(const Recording *recording, double tick, Game *game);
/* The same, but as a jump: its only cue is CUE_RESET. */
void replay_seek(const Recording *recording, double tick, Game *game);
