/* The two uses of a recording that was read from a file: to fly it again, and to show its poses. */
#pragma once

#include "session/recording_file.h"

/* Flies its commands again. It fails, naming the first mismatch, unless that gives the same flight. */
bool replay_check(const Recording *recording, const TerrainOptions *terrain, Error *error);

/* Between the recorded poses on either side of a tick. */
Pose replay_pose(const Recording *recording, double tick);

/* A vehicle that is never stepped, but is put in the recorded poses. */
typedef struct {
    Recording *recording;
    Vehicle *vehicle;
    double tick;
} Replay;

/* Gives a world whose first vehicle shows the replay's recording. If the ground has changed since, the
 * recording's poses are fitted to it. */
World *replay_open(Replay *replay, const TerrainOptions *terrain, Error *error);
/* Moves on, and gives the cues of whatever has changed. */
void replay_advance(Replay *replay, double seconds);
/* Jumps: its only cue is CUE_RESET. */
void replay_seek(Replay *replay, double position_s);

static inline double replay_position_s(const Replay *replay) { return replay->tick * FLIGHT_TICK_S; }
static inline double replay_length_s(const Replay *replay) {
    return (double)replay->recording->ticks * FLIGHT_TICK_S;
}
