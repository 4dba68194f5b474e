/* The play loop: events, time, a frame, and round again. */
#pragma once

#include "client/display.h"
#include "client/lifecycle.h"

/* Reads --size, which may be NULL for the default. */
bool loop_options(DisplayOptions *options, const char *size, int threads, Error *error);

/* Opens the window and plays until the player quits. With a `screenshot` path, it saves one finished frame
 * instead. `start` is as for play_open(). */
bool loop_run(const SessionOptions *session, const GameStart *start, DisplayOptions display,
              const char *screenshot, Error *error);
