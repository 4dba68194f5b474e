/* Builds a pack from functions that give samples on the grid. It needs a fixed amount of memory, and the file
 * is the same for any number of threads. Until it is finished, nothing is at its path but what was there. */
#pragma once

#include "base/pool.h"
#include "terrain/build/sheet_spec.h"

/* The coarsest level that is nowhere coarser than `resolution_m`, up to PACK_MAX_LEVEL. */
int pack_level_for(double resolution_m, double radius_m);

/* Makes or replaces the pack at `path`. A sheet with no data is an error. `progress` may be NULL. */
bool pack_build(const char *path, const PackWorld *world, const SheetSpec *sheets, int sheet_count,
                Pool *pool, Progress *progress, Error *error);

PackWorld pack_world_of(const Body *body);
