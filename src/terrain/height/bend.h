/* Lays measured heights over a patch, and bends the ground beneath each tier of sheets to meet them.
 *
 * Each level measures what difference is left along a sheet's edges and gaps (anchors.h), and spreads it over
 * a few of its own cells. Finer levels inherit that, so a large difference makes a wide bank and a small one
 * a narrow bank. The spreading is a function of direction alone, so it has no seams. Any thread may call
 * these at once. */
#pragma once

#include "terrain/height/anchors.h"
#include "terrain/height/types.h"

/* Raise this with any change to the ground around surveys, so that recordings can tell. */
enum { BEND_VERSION = 2 };

typedef struct Bends Bends;

Bends *bends_create(Survey *survey, GroundBeneath beneath);
void bends_destroy(Bends *bends);

/* How much of the stack is laid. */
typedef struct {
    int count;        /* tiers, from the bottom */
    bool before_last; /* of the last, only what its coarser levels did to the ground is kept */
} TiersLaid;

void bends_lay(Bends *bends, TiersLaid laid, const HeightPatch *patch);

/* Bounds what bending adds within a rectangle's area, at the levels finer than its own. */
double bends_bound_m(const Bends *bends, GridRect rect);
