/* The INI reader, through craft files. A craft that is accepted must also fly: through a drop, keys and the
 * autopilot, its state has to stay one that a save can hold. */
#include <stdlib.h>

#include "flight/archive.h"
#include "flight/forecast.h"
#include "flight/guidance/autopilot.h"
#include "flight/readout.h"

static double level_ground_m(void *context, Vec3 direction, double extent_m) {
    (void)context, (void)direction, (void)extent_m;
    return 0;
}

static void fly(Physics *physics, Flight *flight, int ticks) {
    for (int i = 0; i < ticks; i++) flight_step(physics, flight);
    Forecast forecast;
    forecast_path(physics, flight, &forecast);
    if (isnan(readout_take(physics, flight).range_m + readout_safe_warp(physics, flight))) abort();
    cJSON *written = cJSON_CreateObject();
    flight_describe((Archive){&(ArchivePass){ARCHIVE_SAVE}, written}, flight);
    SCOPED char *text = cJSON_PrintUnformatted(written);
    cJSON *document = cJSON_Parse(text);
    ArchivePass pass = {ARCHIVE_LOAD};
    flight_describe((Archive){&pass, document}, flight);
    if (pass.fault || !isfinite(vec3_length(flight->position) + vec3_length(flight->velocity))) abort();
    cJSON_Delete(document);
    cJSON_Delete(written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Physics physics = {.body = {.radius_m = 3e6,
                                .gm_m3_s2 = 2e13,
                                .air_density_kg_m3 = 0.02,
                                .air_scale_height_m = 1e4,
                                .air_top_m = 1e5},
                       .rules = rules_default(),
                       .tuning = tuning_default(),
                       .surface = {NULL, level_ground_m, level_ground_m, 0}};
    Error error;
    if (!craft_parse(&physics.craft, "fuzz.ini", (const char *)data, size, &error)) return 0;
    Flight flight = flight_start(&physics);
    flight_place(&physics, &flight, &(Placement){{1, 2, 3}, 0.6, true, {1, 0, -3}, {1, 0.1, 0}});
    fly(&physics, &flight, 80);
    flight_pulse(&flight, BOOSTER_LIFT);
    flight_pulse(&flight, (Booster)(size % BOOSTER_COUNT));
    fly(&physics, &flight, 60);
    flight_place(&physics, &flight, &(Placement){{1, 2, 3}, 500, true, {50, 0, -50}});
    autopilot_land(&physics, &flight, &error);
    fly(&physics, &flight, 30);
    return 0;
}
