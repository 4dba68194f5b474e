/* The synthetic ground's statistics: where its craters and boulders lie, and how rough it is between them.
 * They are drawn from a lattice that fills space, not from the cube's grid, so they show no seam. */
#pragma once

#include "terrain/height/landform.h"

/* Appends every landform that is stamped at `area`'s level and may touch it. */
void scatter_landforms(const Terrain *terrain, GridRect area, LandformList *list);

Roughness scatter_roughness(const Terrain *terrain, int level);

/* Bounds what all synthetic detail, named craters included, adds at the levels finer than this one. */
double scatter_bound_m(const Terrain *terrain, int level);
