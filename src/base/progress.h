/* How far long work has come, on stderr: a bar with the time left on a terminal, and otherwise a line
 * "LABEL: 42% (1:05 left)" now and then, which process.h reads. Work that is over at once prints nothing. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *label;
    double start_s, next_s;
    bool terminal, shown;
} Progress;

Progress progress_begin(const char *label);
/* `share` is 0..1. One thread at a time may call it; with a NULL `progress` it does nothing. */
void progress_update(Progress *progress, double share);
/* Clears the bar. Call it whether the work succeeded or not. */
void progress_end(Progress *progress);
