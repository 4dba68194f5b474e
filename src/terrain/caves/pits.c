#include "terrain/caves/pits.h"

#include <limits.h>
#include <stdio.h>

#include "base/ini.h"
#include "math/exact.h"
#include "math/random.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"

/* Raise this with any change to the shape of pits or tubes, so that saves and recordings can tell. */
enum { CAVES_VERSION = 1 };

static const double FIRST_PIT_M = 700;
static const double BEYOND_TUBES_M = 200; /* more than the widest hall reaches past its centre line */
static const double LENGTH_SPREAD = 0.25;

static bool parse_direction(const char *value, void *direction, Error *error) {
    LatLon place;
    if (!geo_parse(value, &place, error)) return false;
    *(Vec3 *)direction = geo_direction(place);
    return true;
}

static bool read_pit(const IniSection *section, void *context, Error *error) {
    Pits *pits = context;
    if (pits->count == PITS_MAX - INVENTED_PITS_MAX) return ini_refuse(section, NULL, error, "too many pits");
    Pit *pit = &pits->items[pits->count++];
    double funnel_m, shaft_m[2];
    int seed = 0;
    const Field fields[] = {
        {"at", .required = true, .parse = parse_direction, .target = &pit->direction},
        {"funnel_m", .required = true, .number = &funnel_m, .min = 60, .max = 300},
        {"shaft_m", .required = true, .number = shaft_m, .count = 2, .min = 48, .max = 200},
        {"depth_m", .required = true, .number = &pit->depth_m, .min = 40, .max = 200},
        {"tube_m", .required = true, .number = &pit->length_m, .min = CAVE_SHORTEST_M, .max = CAVE_LONGEST_M},
        {"bearing", .number = &pit->bearing_rad, .degrees = true, .min = 0, .max = 360},
        {"seed", .integer = &seed, .min = 0, .max = INT_MAX},
        {0}};
    if (!ini_fill(section, fields, error)) return false;
    snprintf(pit->name, sizeof pit->name, "%s", section->label);
    pit->funnel_m = funnel_m / 2;
    pit->shaft_m = sqrt(shaft_m[0] * shaft_m[1]) / 2;
    pit->squash = shaft_m[0] / shaft_m[1];
    pit->seed = random_mix((uint64_t)seed);
    if (pit->squash < 1 || pit->squash > 1.3)
        return ini_refuse(section, "shaft_m", error,
                          "give the longer width first, at most 1.3 times the other");
    return pit->funnel_m >= 1.25 * pit->shaft_m ||
           ini_refuse(section, "funnel_m", error, "it must be a quarter wider than the shaft");
}

static bool has_room(const Pits *pits, const Pit *pit, double radius_m) {
    for (const Pit *other = pits->items; other < pits->items + pits->count; other++)
        if (geo_distance_m(pit->direction, other->direction, radius_m) <
            pit->length_m + other->length_m + 2 * BEYOND_TUBES_M)
            return false;
    return true;
}

/* They lie on a sunflower's spiral, which covers the sphere evenly. Its points are 1.1 of its unit apart or
 * more, out to a chord of 1.2 radii. Lengths go in pairs, as far above the mean as below it. */
static void invent(Pits *pits, const CaveRecipe *recipe, double radius_m) {
    const double golden_angle_rad = PI * (3 - sqrt(5)), apart = 1.1;
    const double room_m = apart * 1.2 * radius_m / sqrt(recipe->count + 1) / 2 - BEYOND_TUBES_M;
    const double mean_m = fmin(recipe->mean_length_m, fmin(room_m, 0.3 * radius_m) / (1 + LENGTH_SPREAD));
    const double unit_m = 2 * ((1 + LENGTH_SPREAD) * mean_m + BEYOND_TUBES_M) / apart;
    const Vec3 centre = geo_offset(recipe->around, 0, FIRST_PIT_M / radius_m);
    Random random = {random_mix((uint64_t)recipe->seed + 1)};
    double spread = 0;
    for (int i = 0, made = 0; made < recipe->count && i < 2 * recipe->count + 8; i++) {
        const double chord = i ? unit_m * sqrt(i + 1) / radius_m : 0;
        if (made % 2)
            spread = -spread;
        else
            spread = made + 1 < recipe->count ? random_between(&random, 0, LENGTH_SPREAD) : 0;
        Pit pit = {.direction = geo_offset(centre, i * golden_angle_rad, 2 * exact_asin(chord / 2)),
                   .length_m = mean_m + spread * fmin(mean_m, (CAVE_LONGEST_M - mean_m) / LENGTH_SPREAD),
                   .invented = true};
        pit.shaft_m = random_between(&random, 32, 55);
        pit.funnel_m = pit.shaft_m * random_between(&random, 1.35, 1.6);
        pit.squash = random_between(&random, 1, 1.2);
        pit.depth_m = random_between(&random, 55, 100);
        pit.bearing_rad = random_between(&random, 0, 2 * PI);
        pit.seed = random_next(&random);
        if (!has_room(pits, &pit, radius_m)) continue;
        snprintf(pit.name, sizeof pit.name, "Pit %d", ++made);
        pits->items[pits->count++] = pit;
    }
}

bool pits_list(Pits *pits, const Body *body, bool surveyed, const CaveRecipe *recipe, Error *error) {
    static const IniRule rules[] = {{"pit", .repeats = true, .read = read_pit}, {0}};
    SCOPED char *name = memory_format("pits/%s.ini", body->name);
    SCOPED char *path = paths_shipped(name);
    *pits = (Pits){0};
    if (surveyed && files_exist(path) && !ini_read(path, rules, pits, error)) return false;
    if (recipe->count > 0) invent(pits, recipe, body->radius_m);
    return true;
}

uint64_t pits_fingerprint(const Pit *pit, uint64_t hash) {
    const double figures[] = {CAVES_VERSION, pit->direction.x, pit->direction.y, pit->direction.z,
                              pit->funnel_m, pit->shaft_m,     pit->squash,      pit->depth_m,
                              pit->length_m, pit->bearing_rad};
    return random_mix_doubles(hash ^ pit->seed, figures, COUNT_OF(figures));
}
