/* A recording: a game's starting state, the commands given to it, and poses sampled along the way. The poses
 * can be shown by any later release; the commands can be flown again by this one. Ticks count from its start.
 */
#pragma once

#include <cJSON.h>

#include "sim/command.h"
#include "sim/fleet/refit.h"
#include "sim/snapshot.h"

typedef struct {
    int64_t tick; /* it was given after this many */
    char *line;   /* as it is in the file: a command or, if it starts with a brace, a server's update */
} TimedCommand;

typedef struct {
    int64_t tick;
    bool jump; /* the craft was put here: it did not fly from the frame before */
    Pose pose;
    FlightStatus status;
    Parachute parachute;
    double fuel_kg, cargo_kg;
    int target;  /* an index of the recording's pads, or NONE */
    Sling sling; /* a file keeps only what is drawn */
    Failure failure;
} RecordedFrame;

typedef struct {
    int64_t tick; /* from which it holds */
    Refit refit;
} TimedRefit;

/* The flight's hash, just after a tick. */
typedef struct {
    int64_t tick;
    uint64_t hash;
} Checkpoint;

typedef struct {
    Snapshot *start; /* the starting state, until recording_detach() */
    cJSON *document; /* the same from then on, and in one that was read */
    TimedCommand *commands;
    RecordedFrame *frames;
    Checkpoint *checkpoints;
    TimedRefit *refits;      /* only in a career */
    char (*pads)[NAME_SIZE]; /* their names; version 1 has none, and counts them as the world does */
    int command_count, frame_count, checkpoint_count, refit_count, pad_count;
    int64_t ticks;
    uint64_t final_hash; /* of the whole game */

    /* While it is being made. */
    int64_t sparseness; /* multiplies the time between frames; it doubles to keep their number bounded */
    unsigned jumps;
    bool flew;
} Recording;

Recording *recording_begin(const Vehicle *vehicle);
void recording_free(Recording *recording);

/* Call these after each command that succeeded, after each tick, and before writing. */
void recording_command(Recording *recording, const Vehicle *vehicle, const Command *command);
void recording_update(Recording *recording, const char *text, size_t length); /* see sim/shared/update.h */
void recording_tick(Recording *recording, const Vehicle *vehicle);
void recording_finish(Recording *recording, const Vehicle *vehicle);

/* Turns the starting state into a document, after which the recording can outlive its world. */
void recording_detach(Recording *recording);

/* Where the last flight is kept, as a new string. */
char *recording_last_path(void);
