#include "terrain/height/named_craters.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "terrain/height/internal.h"
#include "terrain/height/relief/crater_fit.h"

static const double LARGEST_M = 160e3;
enum { LAST_CELLS = 150 };

typedef enum { AGE_UNKNOWN, AGE_YOUNG, AGE_OLD } CraterAge;

typedef struct {
    Vec3 centre;
    double diameter_m;
    int last_level;
    /* These are found when first needed; every thread would find the same. */
    CraterFit *_Atomic fit;
    _Atomic CraterAge age;
} NamedCrater;

struct NamedCraters {
    int count, last_level;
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
    if (features->count > 0)
        qsort(features->items, (size_t)features->count, sizeof *features->items, south_first);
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

void named_craters_destroy(NamedCraters *craters) {
    for (int i = 0; craters && i < craters->count; i++) free(craters->items[i].fit);
    free(craters);
}

/* A sum, since qsort() may order craters with one centre either way. */
uint64_t named_craters_fingerprint(const NamedCraters *craters) {
    uint64_t sum = 0;
    for (const NamedCrater *crater = craters->items; crater < craters->items + craters->count; crater++)
        sum += random_mix_doubles(
            0, (double[]){crater->centre.x, crater->centre.y, crater->centre.z, crater->diameter_m}, 4);
    return sum;
}

static const CraterFit *fit_of(const Terrain *terrain, NamedCrater *crater) {
    CraterFit *fit = atomic_load(&crater->fit);
    if (fit) return fit;
    CraterFit *found = crater_fit(terrain, crater->centre, crater->diameter_m, crater->last_level);
    if (atomic_compare_exchange_strong(&crater->fit, &fit, found)) return found;
    free(found);
    return fit;
}

static bool is_young(const Terrain *terrain, NamedCrater *crater) {
    if (atomic_load(&crater->age) == AGE_UNKNOWN)
        atomic_store(&crater->age,
                     crater_fit_is_young(terrain, crater->centre, crater->diameter_m) ? AGE_YOUNG : AGE_OLD);
    return atomic_load(&crater->age) == AGE_YOUNG;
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
    if (area.level > craters->last_level || area.level <= crater_fit_data_level(terrain)) return;
    const Cap cap = landform_cap_around(area);
    const double radius_m = terrain->body.radius_m, cell_m = cube_cell_m(area.level, radius_m);
    const double widest = cap.chord + fmin(LARGEST_M, 2 * LAST_CELLS * cell_m) / radius_m;
    const NamedCrater *end = first_north_of(craters, cap.centre.z + widest);
    for (NamedCrater *crater = first_north_of(craters, cap.centre.z - widest); crater < end; crater++) {
        if (crater->last_level < area.level || crater->diameter_m < CRATER_FIRST_CELLS * cell_m ||
            vec3_distance(crater->centre, cap.centre) > cap.chord + crater->diameter_m / radius_m)
            continue;
        const CraterFit *fit = fit_of(terrain, crater);
        for (const Landform *form = fit->forms; form < fit->forms + fit->form_count; form++)
            if (form->first_level <= area.level && form->last_level >= area.level)
                landform_append(list, form);
    }
}

bool named_craters_cover(const Terrain *terrain, Vec3 direction) {
    const double per_diameter = 0.62 / terrain->body.radius_m, widest = LARGEST_M * per_diameter;
    const NamedCrater *end = first_north_of(terrain->named, direction.z + widest);
    for (NamedCrater *crater = first_north_of(terrain->named, direction.z - widest); crater < end; crater++) {
        const double reach = crater->diameter_m * per_diameter;
        if (fabs(crater->centre.x - direction.x) > reach || vec3_distance(crater->centre, direction) > reach)
            continue;
        if (is_young(terrain, crater)) return true;
    }
    return false;
}

double named_craters_bound_m(const Terrain *terrain, int level) {
    if (terrain->named->count == 0 || level >= terrain->named->last_level) return 0;
    return fmin(0.5 * cube_cell_m(level, terrain->body.radius_m), 3000) * terrain->relief;
}
