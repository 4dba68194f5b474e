/* The synthetic ground's statistics: where its craters, rocks and dunes lie, and how rough and how mottled it
 * is between them. regolith/ draws each one's form and stamps it. */
#pragma once

#include "terrain/height/landform.h"
#include "terrain/height/regolith/albedo_kernel.h"

/* Appends every landform that is stamped at `area`'s level and may touch it. Unless `tinted`, they carry no
 * brightening. */
void scatter_landforms(const Terrain *terrain, GridRect area, bool tinted, LandformList *list);

Weathering scatter_weathering(const Terrain *terrain, int level);

Roughness scatter_roughness(const Terrain *terrain, int level);

/* Bounds what all synthetic detail, named craters included, adds at the levels finer than this one. */
double scatter_bound_m(const Terrain *terrain, int level);
