#include "terrain/height/terrain.h"

#include <stdlib.h>

#include "base/pool.h"
#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "terrain/caves/fit.h"
#include "terrain/height/ground.h"
#include "terrain/height/internal.h"
#include "terrain/height/named_craters.h"
#include "terrain/height/patch_maker.h"
#include "terrain/height/scatter.h"

/* Raise this with any change to the synthetic ground, so that recordings can tell. */
enum { DETAIL_VERSION = 2 };
enum { MOST_OPENING_THREADS = 8 }; /* more would mostly repeat each other's coarse levels */
/* The widest cells that physics and the renderer may stop at, and that tiles are lit at with no detail. */
static const double PHYSICAL_CELL_M = 0.03, FINEST_CELL_M = 0.008, SHADOW_EDGE_M = 30;

uint64_t terrain_fingerprint(const Terrain *terrain) {
    const Body *body = &terrain->body;
    uint64_t hash = random_mix_doubles(survey_fingerprint(terrain->survey),
                                       (double[]){body->radius_m, terrain->relief}, 2);
    if (survey_has_edges(terrain->survey)) hash = random_mix(hash + BEND_VERSION);
    if (!terrain->detail) return hash;
    hash = random_mix_doubles(hash,
                              (double[]){DETAIL_VERSION, body->craters, body->roughness, body->boulders,
                                         body->rock_size, body->dunes, body->smallest_crater_m},
                              7);
    for (int i = 0; i < terrain->discs.count; i++) {
        const LevelledDisc *disc = &terrain->discs.items[i];
        const double shape[] = {disc->centre.x, disc->centre.y, disc->centre.z,
                                disc->flat_rad + disc->paved_rad};
        hash = random_mix_doubles(hash, shape, COUNT_OF(shape));
    }
    for (int i = 0; i < terrain->caves->count; i++)
        hash = pits_fingerprint(&terrain->caves->items[i].pit, hash);
    return hash;
}

static GridRect whole_face(int face) { return (GridRect){face, 0, 0, 0, TILE_CELLS + 1, TILE_CELLS + 1}; }

static void find_measured_levels(Terrain *terrain) {
    terrain->finest_height_level = terrain->finest_albedo_level = -1;
    for (int face = 0; face < CUBE_FACES; face++) {
        terrain->finest_height_level =
            max_int(terrain->finest_height_level, survey_height_level(terrain->survey, whole_face(face)));
        terrain->finest_albedo_level =
            max_int(terrain->finest_albedo_level, survey_albedo_level(terrain->survey, whole_face(face)));
    }
}

/* Without detail the ground is smooth between its samples, and four texels to each show all of its shape. */
static int finest_seen_level(const Terrain *terrain) {
    if (terrain->detail) return terrain->finest_level;
    const int measured = max_int(terrain->finest_height_level, terrain->finest_albedo_level);
    return min_int(max_int(terrain_level_for(terrain, SHADOW_EDGE_M), measured + 2), terrain->finest_level);
}

static void measure_range(Terrain *terrain) {
    survey_whole_range(terrain->survey, &terrain->lowest_m, &terrain->highest_m);
    const double overshoot_m = 0.05 * (terrain->highest_m - terrain->lowest_m);
    terrain->lowest_m -= overshoot_m + scatter_bound_m(terrain, 0);
    terrain->highest_m += overshoot_m + scatter_bound_m(terrain, 0);
    for (const Cave *cave = terrain->caves->items; cave < terrain->caves->items + terrain->caves->count;
         cave++)
        terrain->lowest_m =
            fmin(terrain->lowest_m, vec3_length(cave->floor) - terrain->body.radius_m - CAVE_FAR_M);
}

static LevelledDisc disc_at(const Terrain *terrain, const Levelling *pad, double height_m) {
    enum { CELLS_PER_RADIUS = 12 };
    LevelledDisc disc = {pad->direction, .level = level_for_cell(terrain, pad->radius_m / CELLS_PER_RADIUS),
                         .grain_level = level_for_cell(terrain, GRAIN_M),
                         .height = (Height)(height_m * HEIGHT_STEPS_PER_M)};
    levelling_size(&disc, pad->radius_m, pad->paved_m, terrain->body.radius_m);
    return disc;
}

/* What is measured on the natural ground, before any of it is levelled. */
typedef struct {
    const Levelling *pads;
    const Pits *pits;
    LevelledDisc *discs;
    Caves *caves;
} DiscPlan;

/* A disc lies at the mean height of a ring. */
static void measure_pad(void *context, int index, Ground *ground) {
    enum { PROBES = 6 };
    const DiscPlan *plan = context;
    const Terrain *terrain = ground_terrain(ground);
    const Levelling *pad = &plan->pads[index];
    const double ring_rad = 0.7 * (pad->radius_m / terrain->body.radius_m);
    double sum_m = 0;
    for (int probe = 0; probe < PROBES; probe++)
        sum_m += ground_smooth_height_m(ground, geo_offset(pad->direction, 2 * PI * probe / PROBES, ring_rad),
                                        pad->radius_m);
    plan->discs[index] = disc_at(terrain, pad, sum_m / PROBES);
}

static void measure_pit(void *context, int index, Ground *ground) {
    const DiscPlan *plan = context;
    plan->caves->items[index] = fit_pit(&plan->pits->items[index], ground, plan->caves->sphere_m);
}

/* Each pit that is to be dug has a disc too, which leaves its floor its pebbles. */
static LevelledDiscs plan_discs(const Terrain *terrain, const Levelling *pads, int count, const Pits *pits) {
    const double unpaved_m = 0.1;
    Caves *caves = terrain->caves;
    DiscPlan plan = {pads, pits, NEW(LevelledDisc, count + pits->count), caves};
    ground_for_each(terrain, count, measure_pad, &plan);
    ground_for_each(terrain, pits->count, measure_pit, &plan);
    caves->count = pits->count;
    for (const Cave *cave = caves->items; cave < caves->items + caves->count; cave++)
        if (cave->dug)
            plan.discs[count++] =
                disc_at(terrain, &(Levelling){cave->pit.direction, cave->pit.shaft_m, unpaved_m},
                        vec3_length(cave->openings[0].top) - caves->sphere_m);
    levelling_share_heights(plan.discs, count);
    return (LevelledDiscs){plan.discs, count};
}

static void fit_cave(void *context, int index, Ground *ground) {
    Caves *caves = context;
    fit_tubes(&caves->items[index], ground, caves->sphere_m);
}

/* The tubes are fitted under the levelled ground, and only then is the depth of their pits known. */
static void dig_caves(Terrain *terrain) {
    Caves *caves = terrain->caves;
    ground_for_each(terrain, caves->count, fit_cave, caves);
    for (const Cave *cave = caves->items; cave < caves->items + caves->count; cave++)
        if (cave->dug) terrain->digs.items[terrain->digs.count++] = dig_plan(&cave->pit, caves->sphere_m);
}

static bool plan_detail(Terrain *terrain, const TerrainSpec *spec, Error *error) {
    Features features;
    Pits pits;
    if (!pits_list(&pits, &terrain->body, spec->choice != SURVEY_BARE, &spec->caves, error) ||
        !features_load(&features, &terrain->body, error))
        return false;
    terrain->named = named_craters_create(&features);
    features_free(&features);
    terrain->highlands = highlands_create(terrain->survey);
    terrain->blur = survey_blur_create(terrain->survey);
    terrain->sharpening = sharpening_create(terrain->survey);
    terrain->discs = plan_discs(terrain, spec->levellings, spec->levelling_count, &pits);
    dig_caves(terrain);
    return true;
}

Terrain *terrain_open(const TerrainSpec *spec, Error *error) {
    Survey *survey =
        survey_open(&spec->body, spec->choice, spec->packs, spec->pack_count, spec->relief, error);
    if (!survey) return NULL;
    Terrain *terrain = NEW(Terrain, 1);
    *terrain = (Terrain){.body = spec->body,
                         .survey = survey,
                         .detail = spec->detail,
                         .synthetic_albedo = spec->detail && !spec->measured_albedo,
                         .relief = spec->relief,
                         .opening_threads = min_int(pool_threads_for(spec->threads), MOST_OPENING_THREADS)};
    terrain->bends = bends_create(survey, (GroundBeneath){patch_make_beneath, terrain});
    terrain->blocks = memo_create();
    terrain->caves = NEW(Caves, 1);
    terrain->caves->sphere_m = spec->body.radius_m;
    while (cube_cell_m(terrain->finest_level, spec->body.radius_m) > FINEST_CELL_M) terrain->finest_level++;
    terrain->physical_level = terrain_level_for(terrain, PHYSICAL_CELL_M);
    find_measured_levels(terrain);
    terrain->finest_seen_level = finest_seen_level(terrain);
    if (spec->detail && !plan_detail(terrain, spec, error)) {
        terrain_close(terrain);
        return NULL;
    }
    measure_range(terrain);
    return terrain;
}

void terrain_close(Terrain *terrain) {
    if (!terrain) return;
    bends_destroy(terrain->bends);
    memo_destroy(terrain->blocks);
    survey_close(terrain->survey);
    free(terrain->highlands);
    free(terrain->blur);
    sharpening_destroy(terrain->sharpening);
    named_craters_destroy(terrain->named);
    free(terrain->discs.items);
    for (int i = 0; i < terrain->caves->count; i++) fit_release(&terrain->caves->items[i]);
    free(terrain->caves);
    free(terrain);
}

const Body *terrain_body(const Terrain *terrain) { return &terrain->body; }
const Caves *terrain_caves(const Terrain *terrain) { return terrain->caves; }
bool terrain_check(const Terrain *terrain, Error *error) { return survey_check(terrain->survey, error); }

uint64_t terrain_gazetteer_fingerprint(const Terrain *terrain) {
    return terrain->detail ? named_craters_fingerprint(terrain->named) : 0;
}

void terrain_height_range(const Terrain *terrain, double *lowest_m, double *highest_m) {
    *lowest_m = terrain->lowest_m;
    *highest_m = terrain->highest_m;
}

int terrain_level_for(const Terrain *terrain, double cell_m) { return level_for_cell(terrain, cell_m); }
int terrain_finest_seen_level(const Terrain *terrain) { return terrain->finest_seen_level; }
