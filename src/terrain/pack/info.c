#include "terrain/pack/info.h"

#include <string.h>

bool pack_body(const PackWorld *world, Body *body, Error *error) {
    if (!world->generated) return body_load(body, world->name, error);
    *body = (Body){
        .radius_m = world->radius_m,
        .gm_m3_s2 = world->gravity_m_s2 * world->radius_m * world->radius_m,
        .lowest_m = -world->radius_m / 4,
        .highest_m = world->radius_m / 4,
        .craters = world->craters,
        .roughness = world->roughness,
        .boulders = world->roughness,
        .rock_size = 1,
        .ejecta = 1,
        .rock_brightness = 1,
        .mottling = 1,
        .ground_colour = colour_from_rgb(world->ground_colour),
        .haze_colour = colour_from_rgb(world->sky_colour),
    };
    memcpy(body->name, world->name, sizeof body->name);
    if (world->sky_colour) {
        /* The air is only seen: with no density, it does not drag. */
        body->air_scale_height_m = world->radius_m / 100;
        body->air_top_m = 10 * body->air_scale_height_m;
        body->visibility_m = 30 * body->air_scale_height_m;
    }
    return true;
}

const SheetInfo *pack_main_sheet(const PackInfo *info) {
    const SheetInfo *best = info->sheets;
    for (const SheetInfo *sheet = best; sheet < info->sheets + info->sheet_count; sheet++)
        if (sheet->layer == best->layer ? sheet->resolution_m < best->resolution_m
                                        : sheet->layer == LAYER_HEIGHTS)
            best = sheet;
    return best;
}

static const double BOUNDS_TOLERANCE_DEG = 1e-3;

static bool bounds_circle_the_axis(GeoBounds bounds) {
    return bounds.east - bounds.west > 360 - BOUNDS_TOLERANCE_DEG;
}

bool bounds_are_whole(GeoBounds bounds) {
    return bounds_circle_the_axis(bounds) && bounds.north - bounds.south > 180 - BOUNDS_TOLERANCE_DEG;
}

LatLon bounds_centre(GeoBounds bounds) {
    const double lat_deg = (bounds.south + bounds.north) / 2;
    if (!bounds_circle_the_axis(bounds))
        return (LatLon){lat_deg, remainder((bounds.west + bounds.east) / 2, 360)};
    const bool north = bounds.north > 90 - BOUNDS_TOLERANCE_DEG,
               south = bounds.south < BOUNDS_TOLERANCE_DEG - 90;
    return (LatLon){north == south ? lat_deg : north ? 90 : -90, 0};
}
