#include "game/telemetry.h"

#include "flight/readout.h"

void telemetry_start(Telemetry *telemetry, const Flight *flight) {
    telemetry->count = 0;
    telemetry->first_tick = flight->tick + 1;
    telemetry->spacing_ticks = FLIGHT_TICKS_PER_S / 4;
}

static void thin(Telemetry *telemetry) {
    telemetry->count /= 2;
    telemetry->spacing_ticks *= 2;
    for (int i = 0; i < telemetry->count; i++) telemetry->samples[i] = telemetry->samples[2 * i];
}

void telemetry_follow(Telemetry *telemetry, const FlightWorld *world, const Flight *flight, bool last) {
    const int64_t ticks = flight->tick - telemetry->first_tick;
    if (!last && ticks < telemetry->count * telemetry->spacing_ticks) return;
    if (telemetry->count == TELEMETRY_SAMPLES) thin(telemetry);
    const Vec3 velocity = last ? flight->touchdown.velocity : flight->velocity;
    telemetry->samples[telemetry->count++] = (Sample){
        (double)ticks * FLIGHT_TICK_S, readout_glance(world, flight).criteria.values[CRITERION_ALTITUDE],
        vec3_length(velocity), vec3_dot(velocity, vec3_unit(flight->position)), flight->fuel_kg};
}
