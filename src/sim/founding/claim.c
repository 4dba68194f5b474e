#include "sim/founding/claim.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "math/exact.h"

enum { RIM_PROBES = 12 };

bool claim_is_own(const Career *career, const Base *base) {
    return base->founded && !strcasecmp(base->founder, career->name);
}

int claim_latest(const Vehicle *vehicle) {
    const Sites *sites = vehicle->world->sites;
    int base = sites->base_count - 1;
    while (base != NONE && !claim_is_own(vehicle->career, &sites->bases[base])) base--;
    return base;
}

bool claim_is_entitled(const Career *career) {
    return !career_next_rank(career) || career_has_charter(career);
}

static bool check_limits(const Vehicle *vehicle, Error *error) {
    const World *world = vehicle->world;
    int own = 0;
    for (int i = 0; i < world->sites->base_count; i++)
        own += claim_is_own(vehicle->career, &world->sites->bases[i]);
    if (own >= world->modules->terms.most)
        return error_set(error, "the Guild allows a pilot %d bases, and you have them", own);
    return world->setup.founded.count < FOUNDED_MAX ||
           error_set(error, "there is room for %d founded bases, and all are taken", FOUNDED_MAX);
}

/* Of the smoothed ground, from the craft to the rim of what would be levelled. */
static double steepest_rad(const Physics *physics, Vec3 up, double level_m) {
    const double spacing_m = level_m / 4, centre_m = physics_smooth_ground_m(physics, up, spacing_m);
    double most_m = 0;
    for (int i = 0; i < RIM_PROBES; i++) {
        const Vec3 rim = geo_offset(up, 2 * PI * i / RIM_PROBES, level_m / physics->body.radius_m);
        most_m = fmax(most_m, fabs(physics_smooth_ground_m(physics, rim, spacing_m) - centre_m));
    }
    return exact_atan2(most_m, level_m);
}

static bool check_ground(const Vehicle *vehicle, Error *error) {
    const FoundingTerms *terms = &vehicle->world->modules->terms;
    const Sites *sites = vehicle->world->sites;
    const Vec3 up = vec3_unit(vehicle->flight.position);
    const Pad *nearest = &sites->pads[sites_nearest_pad(sites, up)];
    const double apart_m = geo_distance_m(up, nearest->direction, vehicle->physics.body.radius_m);
    if (apart_m < terms->apart_m)
        return error_set(error, "%s is %.0f m away, and a new base must be %g km from any pad", nearest->name,
                         floor(apart_m), terms->apart_m / 1000);
    const double slope_rad = steepest_rad(&vehicle->physics, up, terms->level_m);
    return slope_rad <= terms->steepest_rad ||
           error_set(error, "the ground within %g m slopes %.0f degrees, and the crew can level %.0f",
                     terms->level_m, ceil(degrees(slope_rad)), degrees(terms->steepest_rad));
}

bool claim_check(const Vehicle *vehicle, Error *error) {
    const Career *career = vehicle->career;
    const double price = vehicle->world->modules->terms.price;
    if (!claim_is_entitled(career))
        return error_set(error, "only a Master, or a pilot with the Guild's charter, may found a base");
    if (!check_limits(vehicle, error)) return false;
    if (vehicle->flight.status != FLIGHT_LANDED || !vehicle_is_down(vehicle))
        return error_set(error, "land where the pad is to be");
    if (!career_check_no_sortie(career, error)) return false;
    return check_ground(vehicle, error) &&
           (career->credits >= price ||
            error_set(error, "founding a base costs %.0f credits, and you have %.0f", price,
                      career->credits));
}

static bool is_letter(char c) { return (unsigned char)c < 128 && isalpha((unsigned char)c); }

bool claim_check_name(const Sites *sites, const char *name, Error *error) {
    const size_t length = strlen(name);
    bool plain =
        is_letter(*name) && length <= BASE_NAME_LIMIT && name[length - 1] != ' ' && !strstr(name, "  ");
    for (const char *c = name; plain && *c; c++) plain = is_letter(*c) || strchr("0123456789 -'.", *c);
    if (!plain)
        return error_set(
            error, "a base's name starts with a letter, and has up to %d of A to Z, digits, spaces and - ' .",
            BASE_NAME_LIMIT);
    const int pad = sites_find_pad(sites, name, &(Error){0});
    return pad == NONE || error_set(error, "the name '%s' is taken", name);
}

/* Its centre is the nearest, so a small crater close by wins over the sea around it. */
static const char *nearest_feature(const Features *features, Vec3 position) {
    const Feature *nearest = NULL;
    for (const Feature *it = features->items; it < features->items + features->count; it++)
        if (!nearest || vec3_dot(it->direction, position) > vec3_dot(nearest->direction, position))
            nearest = it;
    return nearest ? nearest->key : "";
}

/* "tycho_a" gives "Tycho A Camp", or "Tycho A Station" if that is taken. */
static bool name_after(const Sites *sites, const char *stem, char name[NAME_SIZE]) {
    static const char *const ENDINGS[] = {"Base", "Camp", "Field", "Landing", "Station"};
    char words[NAME_SIZE];
    snprintf(words, sizeof words, "%.*s", BASE_NAME_LIMIT - (int)sizeof "Station", stem);
    for (char *c = words; *c; c++) {
        if (*c == '_' || *c == '-') *c = ' ';
        if (c == words || c[-1] == ' ') *c = (char)toupper((unsigned char)*c);
    }
    for (int i = 0; i < COUNT_OF(ENDINGS); i++) {
        snprintf(name, NAME_SIZE, "%.24s %s", text_trim(words), ENDINGS[i]);
        if (claim_check_name(sites, name, &(Error){0})) return true;
    }
    return false;
}

void claim_suggest_name(const Vehicle *vehicle, const Features *features, const char *stem,
                        char name[NAME_SIZE]) {
    const Sites *sites = vehicle->world->sites;
    if ((stem && name_after(sites, stem, name)) ||
        name_after(sites, nearest_feature(features, vehicle->flight.position), name))
        return;
    snprintf(name, NAME_SIZE, "Base %d", sites->base_count + 1);
}
