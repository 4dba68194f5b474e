/* The scene by which machines are compared: a recorded flight, seen from behind the craft. */
#pragma once

#include "app/bench/measure.h"

/* `frames` cover the whole flight; 0 is the usual number. */
bool flight_scene_time(const BenchSetup *setup, int frames, Timing *timing, Error *error);
