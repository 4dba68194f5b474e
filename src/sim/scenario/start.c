#include "sim/scenario/start.h"

#include <string.h>

#include "math/exact.h"

#define HIGHEST_M 1e8
#define FASTEST_M_S 5e4

Start start_default(void) { return (Start){.alt_m = NAN, .agl_m = NAN, .fuel_kg = NAN, .cargo_kg = NAN}; }

void start_keys(Start *start, StartKey keys[START_KEYS]) {
    const StartKey table[START_KEYS] = {
        {"lat", &start->place.lat_deg, -90, 90},
        {"lon", &start->place.lon_deg, -180, 360},
        {"alt", &start->alt_m, -1e5, HIGHEST_M},
        {"agl", &start->agl_m, 0, HIGHEST_M},
        {"north", &start->north_m_s, -FASTEST_M_S, FASTEST_M_S},
        {"east", &start->east_m_s, -FASTEST_M_S, FASTEST_M_S},
        {"up", &start->up_m_s, -FASTEST_M_S, FASTEST_M_S},
        {"forward", &start->forward_m_s, -FASTEST_M_S, FASTEST_M_S},
        {"heading", &start->heading_deg, -360, 360},
        {"pitch", &start->pitch_deg, -180, 180},
        {"roll", &start->roll_deg, -180, 180},
        {"fuel", &start->fuel_kg, 0, 1e9},
        {"cargo", &start->cargo_kg, 0, 1e9},
    };
    memcpy(keys, table, sizeof table);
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
