/* The renderer against the textbook caster, on the same generated map and the same full turn. */
#pragma once

#include "app/bench/measure.h"

/* The textbook, then the renderer on one thread, then on the setup's. */
enum { RACE_TIMINGS = 3 };

/* Of the setup's terrain, only the body is used. `frames` is 0 for the usual number. */
bool race_time(BenchSetup setup, bool detail, int frames, Timing timings[RACE_TIMINGS], Error *error);
