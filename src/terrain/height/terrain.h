/* The ground of one world: measured data, synthetic detail finer than that data, and levelled pads. It is
 * immutable once open, and any thread may use it. ground.h reads it at points; the renderer reads tiles. */
#pragma once

#include "terrain/caves/pits.h"
#include "terrain/height/types.h"

/* A level disc that the ground blends into. */
typedef struct {
    Vec3 direction; /* unit vector to its centre */
    double radius_m;
    double paved_m; /* if not 0, pits and pebbles of a few centimetres remain beyond this radius */
} Levelling;

typedef struct {
    Body body;
    SurveyChoice choice;
    const char *const *packs;
    int pack_count;
    bool detail;                 /* false: measured data alone, with no craters, roughness or levelling */
    bool measured_albedo;        /* detail changes only the heights */
    double relief;               /* multiplies heights; 1 is true scale */
    const Levelling *levellings; /* copied. Discs that overlap share one height. */
    int levelling_count;
    CaveRecipe caves; /* besides the surveyed ones, which any but SURVEY_BARE has. All need detail. */
    int threads;      /* for opening it; 0 means one per core */
} TerrainSpec;

Terrain *terrain_open(const TerrainSpec *spec, Error *error);
void terrain_close(Terrain *terrain);

const Body *terrain_body(const Terrain *terrain);
const struct Caves *terrain_caves(const Terrain *terrain); /* see terrain/caves/caves.h; never NULL */
/* The ground is the same where both of these are. The first covers the packs, the body, the relief, the caves
 * and the pads, and recordings store it. The second covers the places and sizes of the named craters, and is
 * 0 with no detail. */
uint64_t terrain_fingerprint(const Terrain *terrain);
uint64_t terrain_gazetteer_fingerprint(const Terrain *terrain);
/* No ground lies outside this range of heights. */
void terrain_height_range(const Terrain *terrain, double *lowest_m, double *highest_m);
/* The coarsest level of the grid whose cells are no wider than this, or else the finest there is. */
int terrain_level_for(const Terrain *terrain, double cell_m);
/* Tiles finer than this would show nothing new. */
int terrain_finest_seen_level(const Terrain *terrain);
/* The ground goes on without an installed pack that cannot be opened, and without any tile that proves to be
 * damaged. This fails from then on, and says what was left out. Ask before trusting a result. */
bool terrain_check(const Terrain *terrain, Error *error);
