/* The size, proportions and brightness of each small landform, drawn from its point of a lattice. Sizes
 * follow N(diameter >= D) = k / D^2 over one doubling, from a given number of the first level's cells. */
#pragma once

#include "terrain/height/regolith/lattice.h"

enum {
    CRATER_CELLS = 3,
    CRATER_SHARPENED_LEVELS = 3,
    /* Ejecta shows this many levels before its crater does. */
    EJECTA_LEAD_LEVELS = 2,
    EJECTA_SHARPENED_LEVELS = 4,
    LONGEST_RAY_RADII = 11,
    ROCK_CELLS = 2,
    ROCK_SHARPENED_LEVELS = 6,
    DUNE_FIELD_CELLS = 5,
    DUNE_SHARPENED_LEVELS = 6,
};

/* The share of craters that are fresh enough to have rays and blocks. */
#define FRESH_SHARE 0.08

/* A crater's age is the share of craters that are fresher. It is drawn from the range given. */
Landform form_crater(const Terrain *terrain, int level, const LatticePoint *point, double least_age,
                     double most_age);
Landform form_ejecta(const Terrain *terrain, const Landform *crater, const LatticePoint *point);
Landform form_rock(const Terrain *terrain, int level, const LatticePoint *point);
/* A patch of sand with some fifteen crests, square to a wind that blows over the whole region. */
Landform form_dunes(const Terrain *terrain, int level, const LatticePoint *point, double brightening);

/* A factor on a crater's brightness. Centimetre pits turn over only soil that is already weathered. */
double form_unweathered_share(double diameter_m);

/* The ground that a fresh crater has strewn with blocks. */
typedef struct {
    Vec3 centre;
    double rim_rad, largest_m;
    double most_k; /* on the rim */
} BlockField;

enum { BLOCK_FIELD_RADII = 4 };

BlockField form_block_field(const Terrain *terrain, const Landform *crater, const LatticePoint *point);
/* Its k for blocks of a size: on the rim, and the share of that at a point. */
double block_field_k(const BlockField *field, double size_m);
double block_field_share(const BlockField *field, Vec3 direction);
