/* Chooses a map's projection, edges and pixels from what the user asked for. */
#pragma once

#include "region.h"
#include "terrain/options.h"

enum { FRAME_MAX_PIXELS = 65536 }; /* a side */

/* The options of `export`; NULL or 0 where one was not given. */
typedef struct {
    const char *crs, *bounds, *around, *size;
    double radius_km, resolution_m;
} FrameRequest;

/* Both start from a region with no system, which needs region_close() even if they fail. */
bool frame_choose(Region *region, const FrameRequest *request, const TerrainOptions *terrain,
                  const Body *body, Error *error);
/* The projection and edges that show all of a pack, with no size yet. */
bool frame_pack(Region *region, const PackInfo *info, const Body *body, Error *error);
