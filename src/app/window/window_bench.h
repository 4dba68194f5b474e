/* `bench --window`: times the whole game, cockpit included, as the autopilot flies to a scenario's goal. */
#pragma once

#include "app/bench/measure.h"
#include "terrain/options.h"

enum { WINDOW_TIMINGS = 8 };

typedef struct {
    char name[32];    /* "window" for the whole frame, which comes first; then each stage, as "window-cast" */
    double *frame_ms; /* in order; release with free() */
    int frames;
} WindowTiming;

/* Frames are paced at 60 Hz, with default settings at full resolution. `scenario` is NULL for the
 * first hop, and `frames` 0 for the usual number. */
bool window_bench(const TerrainOptions *terrain, const char *scenario, const BenchSetup *setup, int frames,
                  WindowTiming timings[WINDOW_TIMINGS], Error *error);
