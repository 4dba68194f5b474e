#include "game/telemetry.h"

#define COARSEST_M 8000.0
#define FINEST_M 10.0
#define SPACING_SHARE 0.25 /* of the height */

double telemetry_agl_m(const FlightWorld *world, const Flight *flight) {
    const Surface *surface = &world->surface;
    const double feet_m = world_altitude_m(world, flight->position) + world->craft.foot.z;
    for (double spacing_m = COARSEST_M; spacing_m >= FINEST_M;) {
        const double agl_m = feet_m - surface->height_m(surface->context, flight->position, spacing_m);
        if (agl_m * SPACING_SHARE >= spacing_m) return agl_m;
        spacing_m = fmin(spacing_m / 2, fmax(agl_m * SPACING_SHARE, spacing_m / 8));
    }
    return flight_agl_m(world, flight);
}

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
    telemetry->samples[telemetry->count++] =
        (Sample){(double)ticks * FLIGHT_TICK_S, telemetry_agl_m(world, flight), vec3_length(velocity),
                 vec3_dot(velocity, vec3_unit(flight->position)), flight->fuel_kg};
}
