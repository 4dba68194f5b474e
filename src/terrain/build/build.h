/* Builds a pack from functions that give samples on the grid. It needs a fixed amount of memory, and the file
 * is the same for any number of threads. Until it is finished, nothing is at its path but what was there. */
#pragma once

#include "base/pool.h"
#include "planet/cube.h"
#include "terrain/pack/pack.h"

/* Fills `values`, row by row, with metres or with grey values of 0..255, and with NAN where there is no data.
 * `rect` lies within a face. The pool's threads call it at once. */
typedef bool PackSampler(void *context, int worker, GridRect rect, float *values, Error *error);

typedef struct {
    SheetInfo info; /* only tiles that reach into the bounds are sampled */
    double step;    /* values are rounded to this or finer; 0 suits the level */
    PackSampler *sample;
    /* Optional: tiles are sampled in rising order of this, so that a source can be read from end to end. */
    double (*rank)(void *context, Vec3 direction);
    void *context;
} SheetSpec;

/* The coarsest level that is nowhere coarser than `resolution_m`, up to PACK_MAX_LEVEL. */
int pack_level_for(double resolution_m, double radius_m);

/* Makes or replaces the pack at `path`. A sheet with no data is an error. `progress` may be NULL. */
bool pack_build(const char *path, const PackWorld *world, const SheetSpec *sheets, int sheet_count,
                Pool *pool, Progress *progress, Error *error);

PackWorld pack_world_of(const Body *body);
