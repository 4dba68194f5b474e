#include "terrain/height/named_craters.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "math/exact.h"
#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "terrain/height/crater_profile.h"
#include "terrain/height/internal.h"

/* Diameters in samples of the measured data. Above the first, the data holds the crater well enough; below
 * the second, too little of it to measure. */
static const double RESOLVED_SAMPLES = 14, MEASURABLE_SAMPLES = 2.5;
static const double LARGEST_M = 160e3, LARGEST_BOWL_M = 15e3, SMALLEST_PEAKED_M = 35e3;
static const double STEEPEST_WALL = 0.68; /* loose rock rests at about 34 degrees */
enum { FIRST_CELLS = 2, LAST_CELLS = 150, FIRST_LEVEL = 2 };

/* What the measured data says of a crater. */
typedef struct {
    float depth_m; /* 0: the data holds it */
    uint8_t form, blur, first_level;
    bool known;
} CraterFit;

typedef struct {
    Vec3 centre;
    double diameter_m;
    int last_level;
    _Alignas(8) _Atomic CraterFit fit; /* found when first needed; every thread would find the same */
} NamedCrater;

struct NamedCraters {
    int count, last_level;
    CraterProfiles profiles;
    NamedCrater items[]; /* from south to north */
};

static int south_first(const void *left, const void *right) {
    const Feature *a = left, *b = right;
    const double order =
        a->direction.z != b->direction.z ? a->direction.z - b->direction.z : a->direction.x - b->direction.x;
    return (order > 0) - (order < 0);
}

NamedCraters *named_craters_create(Features *features) {
    NamedCraters *craters = memory_zeroed(1, sizeof *craters + (size_t)features->count * sizeof(NamedCrater));
    if (features->count > 0) {
        qsort(features->items, (size_t)features->count, sizeof *features->items, south_first);
        crater_profiles_make(&craters->profiles);
    }
    for (int i = 0; i < features->count; i++) {
        const Feature *feature = &features->items[i];
        if (feature->kind > FEATURE_SATELLITE || feature->diameter_m < 1000 ||
            feature->diameter_m > LARGEST_M)
            continue;
        NamedCrater *crater = &craters->items[craters->count++];
        crater->centre = feature->direction;
        crater->diameter_m = feature->diameter_m;
        while (cube_cell_m(crater->last_level, features->radius_m) * LAST_CELLS > feature->diameter_m)
            crater->last_level++;
        craters->last_level = max_int(craters->last_level, crater->last_level);
    }
    return craters;
}

/* A sum, since qsort() may order craters with one centre either way. */
uint64_t named_craters_fingerprint(const NamedCraters *craters) {
    uint64_t sum = 0;
    for (const NamedCrater *crater = craters->items; crater < craters->items + craters->count; crater++)
        sum += random_mix_doubles(
            0, (double[]){crater->centre.x, crater->centre.y, crater->centre.z, crater->diameter_m}, 4);
    return sum;
}

/* Rim to floor, for a fresh lunar crater (Pike 1977). */
static double fresh_depth_m(double diameter_m) {
    return fmin(0.196 * diameter_m, 1044 * exact_pow(diameter_m / 1000, 0.301));
}

static double measured_m(Survey *survey, int level, Vec3 direction) {
    const CubePoint point = cube_point(direction);
    const double x = cube_sample(level, point.u), y = cube_sample(level, point.v);
    const GridRect rect = grid_rect_at(point, level, 2);
    Height at[4] = {0};
    if (!survey_replaces_heights(survey, rect)) return NAN;
    survey_overlay_heights(survey, rect, at, 2);
    return lerp(lerp(at[0], at[1], x - floor(x)), lerp(at[2], at[3], x - floor(x)), y - floor(y)) /
           HEIGHT_STEPS_PER_M;
}

/* The mean height of a ring, given in crater radii. */
static double ring_m(const Terrain *terrain, const NamedCrater *crater, int level, double radii, int points) {
    const double arc_rad = radii * crater->diameter_m / 2 / terrain->body.radius_m;
    double sum_m = 0;
    for (int i = 0; i < points; i++)
        sum_m += measured_m(terrain->survey, level, geo_offset(crater->centre, 2 * PI * i / points, arc_rad));
    return sum_m / points;
}

static CraterForm form_of(double diameter_m, double freshness, double highland) {
    if (diameter_m < LARGEST_BOWL_M) return freshness < 0.6 ? CRATER_WORN : CRATER_BOWL;
    if (highland < 0.5 && freshness < 0.55) return CRATER_FLOODED;
    if (freshness < 0.45) return CRATER_WORN;
    return diameter_m >= SMALLEST_PEAKED_M && freshness > 0.62 ? CRATER_PEAKED : CRATER_FLAT_FLOORED;
}

static uint64_t crater_hash(const NamedCrater *crater) {
    return random_mix((uint64_t)(int64_t)(crater->centre.x * 1e9) ^ (uint64_t)crater->diameter_m << 40);
}

static CraterFit fit_crater(const Terrain *terrain, const NamedCrater *crater) {
    static const double RIM = 1.05, FLOOR = 0.35;
    const double resolution_m = survey_resolution_m(terrain->survey, crater->centre),
                 samples = crater->diameter_m / resolution_m;
    if (isinf(resolution_m) || samples > RESOLVED_SAMPLES) return (CraterFit){.known = true};
    const int measured_level = level_for_cell(terrain, resolution_m), blur = crater_profile_blur(samples);
    const double fresh_m = fresh_depth_m(crater->diameter_m) * terrain->relief;
    const double highland = highlands_at(terrain->highlands, cube_point(crater->centre));

    /* The maria are young, and so are their craters. */
    double freshness = lerp(lerp(0.8, 0.35, highland), 0.95, (double)(crater_hash(crater) & 255) / 255);
    if (samples > MEASURABLE_SAMPLES) {
        const float *blurred = terrain->named->profiles.blurred[CRATER_FLAT_FLOORED][blur];
        const double seen_m = ring_m(terrain, crater, measured_level, RIM, 8) -
                              ring_m(terrain, crater, measured_level, FLOOR, 4);
        const double shown =
            blurred[(int)(RIM * PROFILE_STEPS / 2)] - blurred[(int)(FLOOR * PROFILE_STEPS / 2)];
        if (!isnan(seen_m)) freshness = clamp(seen_m / shown / fresh_m, 0.12, 1.15);
    }
    const int first_level = max_int(
        measured_level + 1, max_int(level_for_cell(terrain, crater->diameter_m / FIRST_CELLS), FIRST_LEVEL));
    const CraterForm form = form_of(crater->diameter_m, freshness, highland);
    const double deepest_m =
        STEEPEST_WALL * terrain->relief * crater->diameter_m / 2 / terrain->named->profiles.steepest[form];
    return (CraterFit){(float)fmin(freshness * fresh_m, deepest_m), (uint8_t)form, (uint8_t)blur,
                       (uint8_t)first_level, true};
}

static Landform as_landform(const Terrain *terrain, const NamedCrater *crater, CraterFit fit) {
    const CraterProfiles *profiles = &terrain->named->profiles;
    Random random = {crater_hash(crater)};
    Landform landform = {.kind = STAMP_PROFILE,
                         .first_level = fit.first_level,
                         .last_level = crater->last_level,
                         .centre = crater->centre,
                         .across = {0.31, 0.57, 0.76},
                         .radius_rad = crater->diameter_m / 2 / terrain->body.radius_m,
                         .squash = 1,
                         .size_m = fit.depth_m,
                         .sharpness = fit.form == CRATER_BOWL ? 0.3f : 1,
                         .profile = profiles->sharp[fit.form],
                         .measured_profile = fit.blur ? profiles->blurred[fit.form][fit.blur] : NULL};
    for (int i = 0; i < 2; i++) landform.lobes[i] = (float)random_between(&random, -0.06, 0.06);
    return landform;
}

static CraterFit fit_of(const Terrain *terrain, NamedCrater *crater) {
    CraterFit fit = atomic_load_explicit(&crater->fit, memory_order_relaxed);
    if (fit.known) return fit;
    fit = fit_crater(terrain, crater);
    atomic_store_explicit(&crater->fit, fit, memory_order_relaxed);
    return fit;
}

static NamedCrater *first_north_of(NamedCraters *craters, double z) {
    int first = 0;
    for (int end = craters->count; first < end;) {
        const int middle = (first + end) / 2;
        if (craters->items[middle].centre.z < z)
            first = middle + 1;
        else
            end = middle;
    }
    return craters->items + first;
}

void named_craters_landforms(const Terrain *terrain, GridRect area, LandformList *list) {
    NamedCraters *craters = terrain->named;
    if (area.level > craters->last_level) return;
    const Cap cap = landform_cap_around(area);
    const double radius_m = terrain->body.radius_m;
    const double widest =
        cap.chord + fmin(LARGEST_M, 2 * LAST_CELLS * cube_cell_m(area.level, radius_m)) / radius_m;
    const NamedCrater *end = first_north_of(craters, cap.centre.z + widest);
    for (NamedCrater *crater = first_north_of(craters, cap.centre.z - widest); crater < end; crater++) {
        if (crater->last_level < area.level ||
            vec3_distance(crater->centre, cap.centre) > cap.chord + crater->diameter_m / radius_m)
            continue;
        const CraterFit fit = fit_of(terrain, crater);
        if (fit.depth_m == 0 || fit.first_level > area.level) continue;
        const Landform landform = as_landform(terrain, crater, fit);
        landform_append(list, &landform);
    }
}

bool named_craters_cover(const Terrain *terrain, Vec3 direction) {
    const double per_diameter = 0.62 / terrain->body.radius_m, widest = LARGEST_M * per_diameter;
    const NamedCrater *end = first_north_of(terrain->named, direction.z + widest);
    for (NamedCrater *crater = first_north_of(terrain->named, direction.z - widest); crater < end; crater++) {
        const double reach = crater->diameter_m * per_diameter;
        if (fabs(crater->centre.x - direction.x) > reach || vec3_distance(crater->centre, direction) > reach)
            continue;
        const CraterFit fit = fit_of(terrain, crater);
        if (fit.depth_m > 0 && fit.form != CRATER_WORN) return true;
    }
    return false;
}

double named_craters_bound_m(const Terrain *terrain, int level) {
    if (terrain->named->count == 0 || level >= terrain->named->last_level) return 0;
    return fmin(0.5 * cube_cell_m(level, terrain->body.radius_m), 3000) * terrain->relief;
}
