/* Terrains for tests. */
#pragma once

#include "planet/geo.h"
#include "terrain/height/terrain.h"

#define MOON_RADIUS_M 1737400.0

#ifdef MOONHAUL_SANITIZED
#define FEWER_IF_SANITIZED(count) (((count) + 4) / 5)
#else
#define FEWER_IF_SANITIZED(count) (count)
#endif

/* The built-in Moon with its detail. */
TerrainSpec test_moon_spec(void);
/* Opens it, or fails the test. */
Terrain *test_terrain_open(const TerrainSpec *spec);
/* One pack on a smooth sphere, with no detail; with NULL, the sphere alone. */
Terrain *test_terrain_of(const char *pack);

static inline Vec3 at_lat_lon(double lat_deg, double lon_deg) {
    return geo_direction((LatLon){lat_deg, lon_deg});
}
