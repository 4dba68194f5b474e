/* The boards: the best landings, and the quickest runs between two pads that were flown with no autopilot.
 * Each flight there keeps the server's own recording of it. A pilot has one place on a board. */
#pragma once

#include "server/moon.h"
#include "session/recording.h"

/* Follows one pilot's flights. It starts zeroed. */
typedef struct {
    Recording *recording; /* since lift-off, or since the autopilot let go; or NULL */
    bool on_pad;          /* a tick ago */
    bool whole;           /* it began at lift-off */
    unsigned debriefs;
} FlightWatch;

void records_begin(FlightWatch *watch, const Vehicle *vehicle); /* for each new vehicle */
void records_end(FlightWatch *watch);
void records_after_tick(FlightWatch *watch, const Vehicle *vehicle, SharedMoon *moon);
void records_after_command(FlightWatch *watch, const Vehicle *vehicle, const Command *command);

/* These add packets. The runs are those from or to a pad or, with "", the latest. */
void records_list(SharedMoon *moon, const char *pad, ByteQueue *packets);
void records_replay(SharedMoon *moon, int number, ByteQueue *packets);
