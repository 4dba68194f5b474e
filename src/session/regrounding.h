/* Fits a recording's poses to ground that is not the one it was flown on. The craft starts as high above the
 * ground as it did, stands on it wherever it stood, and passes over any hill that has risen in between. */
#pragma once

#include "session/recording.h"

/* The vehicle is the one that was loaded from its start. Poses move only up or down. */
void regrounding_fit(Recording *recording, const Vehicle *vehicle);
