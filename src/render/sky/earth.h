/* The Earth as it hangs in the sky: a clouded globe, lit by the Sun. */
#pragma once

#include "base/image.h"
#include "render/view.h"

enum { EARTH_MAP_LEVELS = 6 };

typedef struct {
    Image levels[EARTH_MAP_LEVELS]; /* equirectangular RGB from longitude -180, each half the one before */
} EarthMap;

/* Where the Earth is, seen from the eye. */
typedef struct {
    Vec3 direction;
    double radius_rad; /* 0 where there is no Earth */
} EarthDisc;

bool sky_earth_load(EarthMap *map, Error *error);
void sky_earth_free(EarthMap *map);

EarthDisc sky_earth_disc(const View *view);
void sky_earth_draw(const EarthMap *map, const View *view, const Frame *frame, double exposure);
