/* Gazetteer craters that the measured data is too coarse to hold, shaped at their true place and size.
 *
 * Coarse data holds a blurred crater already. That gives its outline, depth and age (relief/crater_fit.h),
 * and is taken out as the sharp one is put in, so only what the data cannot resolve is added. */
#pragma once

#include "planet/features.h"
#include "terrain/height/landform.h"

typedef struct NamedCraters NamedCraters;

NamedCraters *named_craters_create(Features *features); /* reorders them */
void named_craters_destroy(NamedCraters *craters);
uint64_t named_craters_fingerprint(const NamedCraters *craters);

/* Appends those that are stamped at `area`'s level and may touch it. Any thread may call it. */
void named_craters_landforms(const Terrain *terrain, GridRect area, LandformList *list);

/* Whether a point lies in or on the rim of one that is young, and so has few large craters of its own. */
bool named_craters_cover(const Terrain *terrain, Vec3 direction);

/* Bounds what they add at all levels finer than this one. */
double named_craters_bound_m(const Terrain *terrain, int level);
