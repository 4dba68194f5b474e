#include "terrain/height/ground.h"

#include <stdlib.h>

#include "base/pool.h"
#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "terrain/height/internal.h"
#include "terrain/height/patch_maker.h"
#include "terrain/height/scatter.h"

/* Points are read from a quadtree of the smallest patches whose apron can feed their children. */
enum {
    CELLS = 8,
    APRON = 4,
    SIDE = CELLS + 2 * APRON,
    WAYS = 4,
    SETS = 512,
    SMOOTHING_LEVELS = 3, /* past its data, smooth ground is as good as its limit after this many */
};

typedef struct {
    HeightPatch patch;
    uint64_t used_at;
    Height heights[SIDE * SIDE];
    Albedo albedo[SIDE * SIDE];
} CachedPatch;

struct Ground {
    const Terrain *terrain;
    PatchMaker *maker;
    uint64_t clock;
    CachedPatch cache[SETS][WAYS];
};

Ground *ground_create(const Terrain *terrain) {
    Ground *ground = NEW(Ground, 1);
    ground->terrain = terrain;
    ground->maker = patch_maker_create(terrain, isa_best(), SIDE);
    return ground;
}

void ground_destroy(Ground *ground) {
    if (!ground) return;
    patch_maker_destroy(ground->maker);
    free(ground);
}

const Terrain *ground_terrain(const Ground *ground) { return ground->terrain; }

typedef struct {
    const Terrain *terrain;
    int count, slices;
    GroundJob *job;
    void *context;
} GroundLoop;

static void run_slice(void *context, int slice, int worker) {
    (void)worker;
    const GroundLoop *loop = context;
    Ground *ground = ground_create(loop->terrain);
    for (int i = loop->count * slice / loop->slices; i < loop->count * (slice + 1) / loop->slices; i++)
        loop->job(loop->context, i, ground);
    ground_destroy(ground);
}

void ground_for_each(const Terrain *terrain, int count, GroundJob *job, void *context) {
    enum { SLICES_PER_THREAD = 3 }; /* so that the threads finish together */
    if (count == 0) return;
    Pool *pool = pool_create(min_int(terrain->opening_threads, count));
    GroundLoop loop = {terrain, count, min_int(SLICES_PER_THREAD * pool_threads(pool), count), job, context};
    pool_for(pool, loop.slices, run_slice, &loop);
    pool_destroy(pool);
}

/* Patch (x, y) of a level. The result lasts until the next call. */
static const HeightPatch *patch_at(Ground *ground, int face, int level, int64_t x, int64_t y,
                                   bool with_albedo) {
    const GridRect rect = {face, level, x * CELLS - APRON, y * CELLS - APRON, SIDE, SIDE};
    CachedPatch *set = ground->cache[random_mix((uint64_t)(x << 33 ^ y << 5 ^ level)) % SETS];
    for (CachedPatch *way = set; way < set + WAYS; way++) {
        const GridRect held = way->patch.rect;
        if (held.x != rect.x || held.y != rect.y || held.level != level || held.face != face) continue;
        if (with_albedo && !way->patch.albedo) continue;
        way->used_at = ++ground->clock;
        return &way->patch;
    }
    const bool inherits = with_albedo ? level > 0 : patch_needs_parent(ground->terrain, rect);
    const HeightPatch *parent =
        inherits ? patch_at(ground, face, level - 1, x / 2, y / 2, with_albedo) : NULL;
    CachedPatch *oldest = set;
    for (CachedPatch *way = set; way < set + WAYS; way++)
        if (way->used_at < oldest->used_at) oldest = way;
    oldest->patch = (HeightPatch){rect, oldest->heights, with_albedo ? oldest->albedo : NULL};
    oldest->used_at = ++ground->clock;
    patch_make(ground->maker, parent, &oldest->patch);
    return &oldest->patch;
}

/* The cell of a patch that holds a point. */
typedef struct {
    const HeightPatch *patch;
    int index; /* of its first corner */
    double across, down;
} Cell;

static Cell cell_at(Ground *ground, CubePoint point, int level, bool with_albedo) {
    const double x = cube_sample(level, point.u), y = cube_sample(level, point.v);
    const double last = (double)(cube_cells(level) - 1);
    const int64_t column = (int64_t)fmax(fmin(x, last), 0), row = (int64_t)fmax(fmin(y, last), 0);
    const HeightPatch *patch = patch_at(ground, point.face, level, column / CELLS, row / CELLS, with_albedo);
    return (Cell){patch, (int)((row - patch->rect.y) * SIDE + column - patch->rect.x), x - (double)column,
                  y - (double)row};
}

static double height_m(Cell cell) {
    double rows[4];
    for (int i = 0; i < 4; i++) {
        const Height *row = cell.patch->heights + cell.index + (i - 1) * SIDE;
        rows[i] = catmull_rom(row[-1], row[0], row[1], row[2], cell.across);
    }
    return catmull_rom(rows[0], rows[1], rows[2], rows[3], cell.down) / HEIGHT_STEPS_PER_M;
}

static int deepest_level(const Terrain *terrain, CubePoint point) {
    if (terrain->detail) return terrain->physical_level;
    const int measured =
        survey_height_level(terrain->survey, grid_rect_at(point, terrain->physical_level, 2));
    return measured < 0 ? 0 : min_int(measured + SMOOTHING_LEVELS, terrain->physical_level);
}

double ground_height_m(Ground *ground, Vec3 direction) {
    const CubePoint point = cube_point(direction);
    return height_m(cell_at(ground, point, deepest_level(ground->terrain, point), false));
}

double ground_smooth_height_m(Ground *ground, Vec3 direction, double spacing_m) {
    const CubePoint point = cube_point(direction);
    const int level =
        min_int(level_for_cell(ground->terrain, spacing_m), deepest_level(ground->terrain, point));
    return height_m(cell_at(ground, point, level, false));
}

double ground_albedo(Ground *ground, Vec3 direction, double spacing_m) {
    const Cell cell =
        cell_at(ground, cube_point(direction), level_for_cell(ground->terrain, spacing_m), true);
    const Albedo *at = cell.patch->albedo + cell.index;
    return lerp(lerp(at[0], at[1], cell.across), lerp(at[SIDE], at[SIDE + 1], cell.across), cell.down) / 256;
}

/* A pad's bank can stand above the coarser ground around it. */
static double highest_pad_m(const Terrain *terrain, Vec3 direction, double radius_m) {
    const Cap cap = {vec3_unit(direction), radius_m / terrain->body.radius_m};
    double highest_m = -INFINITY;
    for (int i = 0; i < terrain->discs.count; i++)
        if (levelling_touches(&terrain->discs.items[i], terrain->physical_level, cap))
            highest_m = fmax(highest_m, (double)terrain->discs.items[i].height / HEIGHT_STEPS_PER_M);
    return highest_m;
}

double ground_upper_bound_m(Ground *ground, Vec3 direction, double radius_m) {
    /* At a cube's corner one cell may span only 0.4 of its nominal width, and interpolation reads two more.
     */
    enum { REACH = APRON - 1 };
    const Terrain *terrain = ground->terrain;
    const int coarse_enough = level_for_cell(terrain, radius_m / 0.4) - 1;
    if (coarse_enough < 0) return terrain->highest_m;
    const CubePoint point = cube_point(direction);
    int level = min_int(coarse_enough, terrain->physical_level);
    const GridRect around = grid_rect_grown(grid_rect_at(point, level, 2), REACH);
    const int measured = survey_height_level(terrain->survey, around);

    double lowest_m = INFINITY, highest_m = -INFINITY;
    if (measured > level) survey_height_range(terrain->survey, around, &lowest_m, &highest_m);
    const Cell cell = cell_at(ground, point, level, false);
    Height lowest = INT32_MAX, highest = INT32_MIN;
    for (int y = -REACH; y <= REACH + 1; y++)
        for (int x = -REACH; x <= REACH + 1; x++) {
            lowest = min_int(lowest, cell.patch->heights[cell.index + y * SIDE + x]);
            highest = max_int(highest, cell.patch->heights[cell.index + y * SIDE + x]);
        }
    /* Catmull-Rom in two dimensions passes its samples by at most (1.25^2 - 1) / 2 = 0.28 of their range. */
    const double overshoot = 0.3 * ((double)highest - lowest);
    highest_m = fmax(highest_m, (highest + overshoot) / HEIGHT_STEPS_PER_M);
    highest_m = fmax(highest_m, highest_pad_m(terrain, direction, radius_m));
    if (measured > level) highest_m += bends_bound_m(terrain->bends, around);
    return fmin(highest_m + scatter_bound_m(terrain, level), terrain->highest_m);
}
