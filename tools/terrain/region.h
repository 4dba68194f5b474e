/* The ground over a region, as a grid of heights: what `export` writes and `info --preview` draws. */
#pragma once

#include "base/pool.h"
#include "terrain/height/ground.h"
#include "terrain/height/terrain.h"
#include "terrain/pack/pack.h"

/* Reads "WEST,SOUTH,EAST,NORTH". An east that is less than west lies across the date line. */
bool region_parse_bounds(const char *text, GeoBounds *bounds, Error *error);

/* A terrain with the pool that reads it, and a Ground for each of the pool's threads. */
typedef struct {
    Terrain *terrain;
    Pool *pool;
    Ground *grounds[POOL_MAX_THREADS];
} Readers;

/* With detail on, the body's pads are levelled as they are in the game. */
bool readers_open(Readers *readers, TerrainSpec spec, int threads, Error *error);
void readers_close(Readers *readers);

typedef struct {
    GeoBounds bounds; /* outer edges */
    int width, height;
    bool polar; /* a square seen from above the pole that the bounds circle, instead of equirectangular */
    bool exact; /* the height at each pixel's centre; otherwise features narrower than a pixel are left out */
} Region;

Vec3 region_direction(const Region *region, double x, double y); /* (0, 0) is the top left corner */
double region_pixel_m(const Region *region, double radius_m);    /* from one row to the next */

/* Fills `rows` rows of heights, starting at row `first`. */
bool region_read(Readers *readers, const Region *region, int first, int rows, float *heights_m, Error *error);
