#include "terrain/build/plan.h"

#include <stdlib.h>

#include "math/exact.h"
#include "os/memory.h"

static void plan_add(TilePlan *plan, TileKey key, double rank) {
    if (plan->count == plan->capacity) {
        plan->capacity = 2 * plan->capacity + 64;
        plan->tiles = memory_resize(plan->tiles, (size_t)plan->capacity, sizeof *plan->tiles);
    }
    plan->tiles[plan->count++] = (PlannedTile){key, rank};
}

static int compare_tiles(const void *a, const void *b) {
    const PlannedTile *first = a, *second = b;
    if (first->rank != second->rank) return first->rank < second->rank ? -1 : 1;
    return (pack_key_code(first->key) > pack_key_code(second->key)) -
           (pack_key_code(first->key) < pack_key_code(second->key));
}

/* Also drops repeats. */
static void plan_sort(TilePlan *plan) {
    if (plan->count == 0) return;
    qsort(plan->tiles, (size_t)plan->count, sizeof *plan->tiles, compare_tiles);
    int kept = 1;
    for (int i = 1; i < plan->count; i++)
        if (compare_tiles(&plan->tiles[i], &plan->tiles[kept - 1])) plan->tiles[kept++] = plan->tiles[i];
    plan->count = kept;
}

/* (0, 0) is a tile's first corner and (1, 1) its last. */
static Vec3 direction_in(TileKey key, double x, double y) {
    return cube_sample_direction(key.face, key.level, (key.x + x) * TILE_CELLS, (key.y + y) * TILE_CELLS);
}

/* Tests the circle around the tile. */
static bool may_reach(TileKey key, Vec3 centre, GeoBounds bounds) {
    double radius_rad = 0;
    for (int i = 0; i < 4; i++)
        radius_rad = fmax(radius_rad, geo_arc_rad(centre, direction_in(key, i & 1, i >> 1)));
    const LatLon place = geo_lat_lon(centre);
    const double radius_deg = degrees(radius_rad) * 1.001;
    if (place.lat_deg - radius_deg > bounds.north || place.lat_deg + radius_deg < bounds.south) return false;
    if (fabs(place.lat_deg) + radius_deg >= 90) return true;
    const double spread_deg =
        degrees(exact_asin(exact_sin(radians(radius_deg)) / exact_cos(radians(place.lat_deg))));
    return fabs(remainder(place.lon_deg - (bounds.west + bounds.east) / 2, 360)) <=
           (bounds.east - bounds.west) / 2 + spread_deg;
}

static bool descend(TilePlan *plan, const SheetSpec *spec, TileKey key, int limit) {
    const Vec3 centre = direction_in(key, 0.5, 0.5);
    if (!may_reach(key, centre, spec->info.bounds)) return true;
    if (key.level == spec->info.level) {
        const double rank = spec->rank ? spec->rank(spec->context, centre) : 0;
        plan_add(plan, key, isnan(rank) ? 0 : rank);
        return plan->count <= limit;
    }
    for (int i = 0; i < 4; i++)
        if (!descend(plan, spec,
                     (TileKey){key.face, key.level + 1, 2 * key.x + (i & 1), 2 * key.y + (i >> 1)}, limit))
            return false;
    return true;
}

bool plan_sampling(TilePlan *plan, const SheetSpec *spec, int limit) {
    /* An absurd plan is refused by its area, without listing it. A tile is at most 4 / 4^level steradians. */
    const GeoBounds bounds = spec->info.bounds;
    const double area_sr = radians(bounds.east - bounds.west) *
                           (exact_sin(radians(bounds.north)) - exact_sin(radians(bounds.south)));
    if (ldexp(area_sr / 4, 2 * spec->info.level) > limit) return false;
    for (int face = 0; face < CUBE_FACES; face++)
        if (!descend(plan, spec, (TileKey){face, 0, 0, 0}, limit)) return false;
    plan_sort(plan);
    return true;
}

TilePlan plan_around(const SheetLevel *drafts, int drafts_level, int level) {
    /* These points lie far enough out to find the tiles across an edge of the cube, where the grid is
     * sheared. */
    static const double PROBES[] = {-0.3, 0.5, 1.3};
    const int reach = level_is_complete(drafts, drafts_level) ? 0 : 1;
    TilePlan plan = {0};
    for (int i = 0; i < drafts->all.count; i++) {
        const TileKey draft = pack_key_of(drafts->entries[i].key, drafts_level);
        for (int y = 1 - reach; y <= 1 + reach; y++)
            for (int x = 1 - reach; x <= 1 + reach; x++) {
                const TileKey key = pack_key_at(cube_point(direction_in(draft, PROBES[x], PROBES[y])), level);
                plan_add(&plan, key, (double)tile_curve_rank(key));
            }
    }
    plan_sort(&plan);
    return plan;
}
