#include "game/places.h"

#include <stdio.h>
#include <string.h>

#include "base/spelling.h"
#include "planet/features.h"

static bool found(Place *place, const char *name, LatLon where, double size_m, int pad) {
    *place = (Place){.place = where, .size_m = size_m, .pad = pad};
    snprintf(place->name, sizeof place->name, "%s", name);
    return true;
}

static bool find_feature(const char *text, const Body *body, const Sites *sites, Place *place, Error *error) {
    Features features;
    if (!features_load(&features, body, error)) return false;
    const Feature *feature = features_find(&features, text);
    if (feature) {
        found(place, feature->name, feature->place, feature->diameter_m, NONE);
    } else {
        Spelling spelling = {.word = text};
        for (int i = 0; i < sites->pad_count; i++) spelling_offer(&spelling, sites->pads[i].name);
        for (int i = 0; i < features.count; i++) spelling_offer(&spelling, features.items[i].name);
        if (spelling.nearest)
            error_usage(error, "no place is called '%s'; the nearest name is '%s'", text, spelling.nearest);
        else
            error_usage(error, "no place is called '%s'; give LAT,LON", text);
    }
    features_free(&features);
    return feature;
}

bool places_find(const char *text, const Body *body, const Sites *sites, const TerrainOptions *terrain,
                 Place *place, Error *error) {
    if (!text[strspn(text, "+-.0123456789eE, ")] && strpbrk(text, "0123456789")) {
        LatLon where;
        if (geo_parse(text, &where, error)) return found(place, text, where, 0, NONE);
        error->kind = ERROR_USAGE;
        return false;
    }
    (void)terrain;
    const int pad = sites_find_pad(sites, text, error);
    if (pad != NONE)
        return found(place, sites->pads[pad].name, geo_lat_lon(sites->pads[pad].direction), 0, pad);
    return find_feature(text, body, sites, place, error);
}
