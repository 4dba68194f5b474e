/* `bench --window`: times the whole game, cockpit included, as the autopilot flies. */
#pragma once

#include "app/bench/measure.h"
#include "sim/sites/sites.h"
#include "terrain/options.h"

enum { WINDOW_TIMINGS = 8 };

typedef struct {
    char name[32];    /* "window" for the whole frame, which comes first; then each stage, as "window-cast" */
    double *frame_ms; /* in order; release with free() */
    int frames;
} WindowTiming;

/* With neither, it is the first hop. */
typedef struct {
    const char *scenario; /* to its goal */
    const Pad *pad;       /* away from it and back */
} WindowRoute;

/* Frames are paced at 60 Hz, with default settings at full resolution. `frames` is 0 for the usual number. */
bool window_bench(const TerrainOptions *terrain, WindowRoute route, const BenchSetup *setup, int frames,
                  WindowTiming timings[WINDOW_TIMINGS], Error *error);
