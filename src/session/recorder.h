/* Keeps a session's recordings: the last flight, and everything that was flown if that is asked for. */
#pragma once

#include "session/saver.h"

typedef struct {
    Saver *saver;
    const char *whole_path; /* or NULL */
    bool keeps_last;
    bool writes_at_once; /* a script may fly thousands, so otherwise only the very last goes to the disk */

    Recording *whole;
    Recording *current; /* the flight in progress */
    bool flight_over;   /* it has come down, and ends when the craft is still */
    Recording *last;    /* the one before it, unless that is on the disk already */
} Recorder;

/* For each game that is flown. */
void recorder_start(Recorder *recorder, const Vehicle *vehicle);
void recorder_stop(Recorder *recorder, const Vehicle *vehicle);
/* Ends the flight in progress, so that the saver has it, and begins another. */
void recorder_flush(Recorder *recorder, const Vehicle *vehicle);
/* The game goes on with another vehicle, in another world. The old world may be closed once the saver is
 * done. */
void recorder_move(Recorder *recorder, const Vehicle *from, const Vehicle *to);
/* After the last recorder_stop(). */
bool recorder_close(Recorder *recorder, Error *error);

void recorder_before_command(Recorder *recorder, const Vehicle *vehicle, const Command *command);
void recorder_after_command(Recorder *recorder, const Vehicle *vehicle, const Command *command);
void recorder_after_tick(Recorder *recorder, const Vehicle *vehicle);
/* After either: `judged` if that brought a debrief or a result. */
void recorder_follow(Recorder *recorder, const Vehicle *vehicle, bool judged);
void recorder_after_update(Recorder *recorder, const char *text, size_t length); /* a server's */
