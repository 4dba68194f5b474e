#include "sim/sites/sites.h"

#include <stdio.h>

#include "base/spelling.h"

#define PAVED_MARGIN_M 2.0
#define UNPAVED_M 0.1            /* paving next to nothing leaves a clearing its pits and pebbles */
#define LEAST_SPARE_M 2.5        /* between the feet and the edge of a ledge or a roof */
#define CAVE_PAD_HEADROOM_M 30.0 /* the ground over a hall is higher than this */
#define PAD_MARGIN_M 8.0         /* of level ground around a lone pad of full size */

int sites_add_pad(Sites *sites, const char *name, Vec3 direction, double radius_m) {
    Pad *pad = &sites->pads[sites->pad_count];
    *pad = (Pad){.base = NONE,
                 .direction = direction,
                 .clearing = direction,
                 .radius_m = radius_m,
                 .levelled_m = radius_m + (radius_m < PAD_RADIUS_M ? 0 : PAD_MARGIN_M)};
    snprintf(pad->name, sizeof pad->name, "%s", name);
    return sites->pad_count++;
}

int sites_levellings(const Sites *sites, Levelling levellings[PAD_MAX]) {
    int count = 0;
    for (const Pad *pad = sites->pads; pad < sites->pads + sites->pad_count; pad++) {
        if (pad->kind == PAD_FIELD && pad->base != NONE)
            levellings[count++] = (Levelling){pad->clearing, CLEARING_RADIUS_M, UNPAVED_M};
        if (pad->kind == PAD_FIELD || sites_pad_is_underground(pad)) continue;
        const double paved_m = pad->radius_m + PAVED_MARGIN_M;
        levellings[count++] =
            (Levelling){pad->direction, pad->levelled_m, paved_m < pad->levelled_m ? paved_m : 0};
    }
    return count;
}

void sites_remove_structures(Sites *sites) {
    sites->structure_count = 0;
    for (Pad *pad = sites->pads; pad < sites->pads + sites->pad_count; pad++) {
        pad->first_structure = pad->structure_count = 0;
        pad->has_apron = false;
    }
}

const char *sites_kind_name(PadKind kind) {
    static const char *const names[PAD_KINDS] = {
        [PAD_PAVED] = "pad", [PAD_FIELD] = "field", [PAD_LEDGE] = "ledge",
        [PAD_ROOF] = "roof", [PAD_PIT] = "pit",     [PAD_CAVE] = "cave"};
    return names[kind];
}

bool sites_pad_fits(const Pad *pad, const Craft *craft) {
    return pad->kind == PAD_PAVED || pad->kind == PAD_FIELD ||
           craft_footprint_m(craft) + LEAST_SPARE_M <= pad->radius_m;
}

bool sites_check_fit(const Pad *pad, const Craft *craft, Error *error) {
    return sites_pad_fits(pad, craft) ||
           error_set(error, "%s is a %s %.0f m across, and the %s needs %.0f", pad->name,
                     sites_kind_name(pad->kind), 2 * pad->radius_m, craft->name,
                     ceil(2 * (craft_footprint_m(craft) + LEAST_SPARE_M)));
}

bool sites_pad_suits(const Pad *pad, int rank, const Craft *craft) {
    return pad->base != NONE && rank >= pad->least_rank && sites_pad_fits(pad, craft);
}

const char *sites_new_name(const Sites *sites, const char *name) {
    const int former = name ? names_find(NAME_TABLE(sites->former, sites->former_count), name) : NONE;
    return former == NONE ? NULL : sites->pads[sites->former[former].pad].name;
}

int sites_find_pad(const Sites *sites, const char *name, Error *error) {
    const int pad =
        names_find(NAME_TABLE(sites->pads, sites->pad_count), name); /* a scenario's own come first */
    if (pad != NONE) return pad;
    if (sites_new_name(sites, name)) return sites_find_pad(sites, sites_new_name(sites, name), error);
    Spelling spelling = {.word = name};
    for (int i = 0; i < sites->pad_count; i++) spelling_offer(&spelling, sites->pads[i].name);
    if (spelling.nearest)
        error_set(error, "no pad is called '%s'; the nearest name is '%s'", name, spelling.nearest);
    else
        error_set(error, "no pad is called '%s'", name);
    return NONE;
}

int sites_nearest_pad(const Sites *sites, Vec3 position) {
    int nearest = NONE;
    double best = -INFINITY;
    for (int i = 0; i < sites->pad_count; i++) {
        const double closeness = vec3_dot(position, sites->pads[i].direction);
        if (closeness > best) {
            best = closeness;
            nearest = i;
        }
    }
    return nearest;
}

int sites_pad_under(const Sites *sites, Vec3 position) {
    const int nearest = sites_nearest_pad(sites, position);
    if (nearest == NONE) return NONE;
    const Pad *pad = &sites->pads[nearest];
    const double offset_m = geo_distance_m(position, pad->direction, vec3_length(pad->position));
    const bool overhead =
        pad->kind == PAD_CAVE && vec3_length(position) > vec3_length(pad->position) + CAVE_PAD_HEADROOM_M;
    return offset_m <= pad->radius_m && !overhead ? nearest : NONE;
}

bool sites_apron_under(const Sites *sites, Vec3 position) {
    const int nearest = sites_nearest_pad(sites, position);
    return nearest != NONE && sites->pads[nearest].has_apron &&
           geo_distance_m(position, sites->pads[nearest].apron, vec3_length(position)) <= APRON_RADIUS_M;
}

bool sites_by_field(const Sites *sites, Vec3 position) {
    const int nearest = sites_nearest_pad(sites, position);
    return nearest != NONE && sites->pads[nearest].kind == PAD_FIELD;
}
