/* The renderer against the textbook caster, on the same generated map and the same full turn. */
#pragma once

#include "app/bench/measure.h"

/* The textbook, then the renderer on one thread, then on the setup's. */
enum { RACE_TIMINGS = 3 };

/* The setup's terrain is not used. `frames` is 0 for the usual number. */
bool race_time(const Body *body, BenchSetup setup, int frames, Timing timings[RACE_TIMINGS], Error *error);
