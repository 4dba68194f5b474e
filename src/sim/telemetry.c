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
    const double ground_m = physics_smooth_ground_m(physics, flight->position, before_m / 2);
    return fmax(0, physics_altitude_m(physics, flight->position) + physics->craft.foot.z - ground_m);
}

static int64_t next_due_ticks(const Telemetry *telemetry) {
    if (!telemetry->count) return 0;
    return llround(telemetry->samples[telemetry->count - 1].time_s * FLIGHT_TICKS_PER_S) +
           telemetry->spacing_ticks;
}

void telemetry_follow(Telemetry *telemetry, const Physics *physics, const Flight *flight, bool last) {
    const int64_t ticks = flight->tick - telemetry->first_tick;
    if (!last && ticks < next_due_ticks(telemetry)) return;
    if (telemetry->count == TELEMETRY_SAMPLES) thin(telemetry);
    const double before_m = telemetry->count && !last ? telemetry->samples[telemetry->count - 1].agl_m : 0;
    const Vec3 velocity =
        last && flight->status != FLIGHT_FLYING ? flight->touchdown.velocity : flight->velocity;
    telemetry->samples[telemetry->count++] = (TelemetrySample){
        (double)ticks * FLIGHT_TICK_S, rough_agl_m(physics, flight, before_m), vec3_length(velocity),
        vec3_dot(velocity, vec3_unit(flight->position)), flight->fuel_kg};
}

void telemetry_describe(Archive archive, Telemetry *telemetry) {
    archive_count(archive, "first_tick", &telemetry->first_tick);
    archive_count(archive, "spacing_ticks", &telemetry->spacing_ticks);
    Archive list = archive_list(archive, "samples", &telemetry->count, TELEMETRY_SAMPLES);
    for (int i = 0; i < telemetry->count; i++) {
        TelemetrySample *sample = &telemetry->samples[i];
        double values[] = {sample->time_s, sample->agl_m, sample->speed_m_s, sample->up_m_s, sample->fuel_kg};
        for (int j = 0; j < COUNT_OF(values); j++)
            values[j] = round(100 * values[j]) / 100; /* enough for a plot */
        archive_numbers(archive_item(&list), "values", values, COUNT_OF(values), 1e12);
        *sample = (TelemetrySample){values[0], values[1], values[2], values[3], values[4]};
    }
}
