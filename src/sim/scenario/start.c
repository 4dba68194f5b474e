#include "sim/scenario/start.h"

#include <string.h>

#include "math/exact.h"

#define HIGHEST_M 1e8
#define FASTEST_M_S 5e4

Start start_default(void) { return (Start){.alt_m = NAN, .agl_m = NAN, .fuel_kg = NAN, .cargo_kg = NAN}; }

void start_fields(Start *start, Field fields[START_KEYS + 1]) {
    const Field table[START_KEYS + 1] = {
        {"lat", .number = &start->place.lat_deg, .min = -90, .max = 90},
        {"lon", .number = &start->place.lon_deg, .min = -180, .max = 360},
        {"alt", .number = &start->alt_m, .min = -1e5, .max = HIGHEST_M},
        {"agl", .number = &start->agl_m, .min = 0, .max = HIGHEST_M},
        {"north", .number = &start->north_m_s, .min = -FASTEST_M_S, .max = FASTEST_M_S},
        {"east", .number = &start->east_m_s, .min = -FASTEST_M_S, .max = FASTEST_M_S},
        {"up", .number = &start->up_m_s, .min = -FASTEST_M_S, .max = FASTEST_M_S},
        {"forward", .number = &start->forward_m_s, .min = -FASTEST_M_S, .max = FASTEST_M_S},
        {"heading", .number = &start->heading_deg, .min = -360, .max = 360},
        {"pitch", .number = &start->pitch_deg, .min = -180, .max = 180},
        {"roll", .number = &start->roll_deg, .min = -180, .max = 180},
        {"fuel", .number = &start->fuel_kg, .min = 0, .max = 1e9},
        {"cargo", .number = &start->cargo_kg, .min = 0, .max = 1e9},
    };
    memcpy(fields, table, sizeof table);
}

const char *start_fault(const Start *start, const Craft *craft, Error *error) {
    if (!isnan(start->alt_m) && !isnan(start->agl_m)) {
        error_set(error, "give alt or agl, not both");
        return "agl";
    }
    if (start->fuel_kg > craft->fuel_kg) {
        error_set(error, "the tank holds %g kg of fuel", craft->fuel_kg);
        return "fuel";
    }
    if (start->cargo_kg > craft->cargo_kg) {
        error_set(error, "the hold takes %g kg of cargo", craft->cargo_kg);
        return "cargo";
    }
    return NULL;
}

Placement start_placement(const Start *start) {
    const double heading_rad = radians(start->heading_deg);
    const bool above_ground = isnan(start->alt_m);
    return (Placement){
        .direction = geo_direction(start->place),
        .height_m = above_ground ? fmax(start->agl_m, 0) : start->alt_m,
        .above_ground = above_ground,
        .velocity = {start->east_m_s + start->forward_m_s * exact_sin(heading_rad),
                     start->north_m_s + start->forward_m_s * exact_cos(heading_rad), start->up_m_s},
        .angles = {heading_rad, radians(start->pitch_deg), radians(start->roll_deg)},
    };
}
