/* Random hills along the equator that repeat from east to west, with a flat place for one pad. */
#pragma once

#include "base/pool.h"
#include "planet/body.h"
#include "planet/geo.h"

typedef struct {
    uint64_t seed;
    double period_m, pad_width_m;
} HillsRecipe;

/* Builds their pack around latitude 0 and longitude 0, and says where the pad goes. */
bool hills_build(const char *path, const HillsRecipe *recipe, const Body *body, Pool *pool, LatLon *pad,
                 Error *error);
