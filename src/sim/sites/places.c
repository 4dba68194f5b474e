#include "sim/sites/places.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/spelling.h"
#include "os/memory.h"
#include "os/paths.h"
#include "planet/features.h"
#include "terrain/pack/installed.h"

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

/* A pack that --terrain names goes by its file's name too. */
static Pack *open_pack(const char *text, const TerrainOptions *terrain) {
    const char *path = text;
    for (int i = 0; i < terrain->packs.count; i++) {
        SCOPED char *stem = paths_stem(terrain->packs.items[i]);
        if (!strcasecmp(stem, text)) path = terrain->packs.items[i];
    }
    Error none;
    return installed_open(path, &none);
}

static bool find_pack(const char *text, const Body *body, const TerrainOptions *terrain, Place *place) {
    Pack *pack = open_pack(text, terrain);
    const bool ours = pack && !strcmp(pack_info(pack)->world.name, body->name);
    if (ours) {
        const GeoBounds bounds = pack_main_sheet(pack_info(pack))->bounds;
        found(place, paths_name(text), bounds_centre(bounds),
              radians(bounds.north - bounds.south) * body->radius_m, NONE);
    }
    pack_close(pack);
    return ours;
}

bool places_find(const char *text, const Body *body, const Sites *sites, const TerrainOptions *terrain,
                 Place *place, Error *error) {
    if (!text[strspn(text, "+-.0123456789eE, ")] && strpbrk(text, "0123456789")) {
        LatLon where;
        if (geo_parse(text, &where, error)) return found(place, text, where, 0, NONE);
        error->kind = ERROR_USAGE;
        return false;
    }
    if (find_pack(text, body, terrain, place)) return true;
    const int pad = sites_find_pad(sites, text, error);
    if (pad != NONE)
        return found(place, sites->pads[pad].name, geo_lat_lon(sites->pads[pad].direction), 0, pad);
    return find_feature(text, body, sites, place, error);
}
