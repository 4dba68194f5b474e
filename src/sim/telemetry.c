#include "sim/telemetry.h"

#define FINEST_GROUND_M 16.0

void telemetry_start(Telemetry *telemetry, const Flight *flight) {
    telemetry->count = 0;
    telemetry->first_tick = flight->tick + 1;
    telemetry->spacing_ticks = FLIGHT_TICKS_PER_S / 2;
}

static void thin(Telemetry *telemetry) {
    telemetry->count /= 2;
    telemetry->spacing_ticks *= 2;
    for (int i = 0; i < telemetry->count; i++) telemetry->samples[i] = telemetry->samples[2 * i];
}

/* Fine ground is slow to read, and a plot cannot show it. */
static double rough_agl_m(const Physics *physics, const Flight *flight, double before_m) {
    if (before_m < FINEST_GROUND_M) return flight_agl_m(physics, flight);
    const double ground_m =
        physics->surface.height_m(physics->surface.context, flight->position, before_m / 2);
    return fmax(0, physics_altitude_m(physics, flight->position) + physics->craft.foot.z - ground_m);
}

void telemetry_follow(Telemetry *telemetry, const Physics *physics, const Flight *flight, bool last) {
    const int64_t ticks = flight->tick - telemetry->first_tick;
    if (!last && ticks < telemetry->count * telemetry->spacing_ticks) return;
    if (telemetry->count == TELEMETRY_SAMPLES) thin(telemetry);
    const double before_m = telemetry->count && !last ? telemetry->samples[telemetry->count - 1].agl_m : 0;
    const Vec3 velocity = last ? flight->touchdown.velocity : flight->velocity;
    telemetry->samples[telemetry->count++] = (TelemetrySample){
        (double)ticks * FLIGHT_TICK_S, rough_agl_m(physics, flight, before_m), vec3_length(velocity),
        vec3_dot(velocity, vec3_unit(flight->position)), flight->fuel_kg};
}
