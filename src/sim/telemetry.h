/* The present flight as evenly spaced samples, for the debrief's plots. The spacing doubles as it grows long.
 */
#pragma once

#include "base/archive.h"
#include "flight/flight.h"

enum { TELEMETRY_SAMPLES = 512 };

typedef struct {
    double time_s; /* since the first */
    double agl_m, speed_m_s, up_m_s, fuel_kg;
} TelemetrySample;

typedef struct {
    TelemetrySample samples[TELEMETRY_SAMPLES];
    int count;
    int64_t first_tick, spacing_ticks;
} Telemetry;

void telemetry_start(Telemetry *telemetry, const Flight *flight);
/* Call it after each tick in flight. `last` takes a sample even if none is due. */
void telemetry_follow(Telemetry *telemetry, const Physics *physics, const Flight *flight, bool last);
/* For saving and loading, to two decimals. */
void telemetry_describe(Archive archive, Telemetry *telemetry);
