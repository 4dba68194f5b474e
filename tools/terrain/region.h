/* The ground over a region, as a grid of values: what `export` writes and `info --preview` draws. */
#pragma once

#include "base/pool.h"
#include "projection.h"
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

bool readers_open(Readers *readers, TerrainSpec spec, int threads, Error *error);
void readers_close(Readers *readers);

typedef struct {
    OGRSpatialReferenceH system;
    GeoBounds edges; /* the outer ones, in the system's units */
    int width, height;
    bool exact; /* the height at each pixel's centre; otherwise features narrower than a pixel are left out */
} Region;

void region_close(Region *region);
bool region_is_projected(const Region *region);
void region_geotransform(const Region *region, double to_map[6]);
MapProjection *region_projection(const Region *region);       /* a new one, or NULL */
double region_pixel_m(const Region *region, double radius_m); /* on the ground, from one row to the next */

typedef enum { MAP_HEIGHT, MAP_SLOPE, MAP_SUNLIGHT, MAP_ALBEDO } MapQuantity;

/* Metres, degrees, the share of the Sun's disc that is in view, or grey. */
typedef struct {
    MapQuantity quantity;
    Vec3 sun; /* a unit vector */
} RegionLayer;

/* Fills `rows` rows, starting at row `first`. A pixel that lies off the globe is NAN. */
bool region_read(Readers *readers, const Region *region, RegionLayer layer, int first, int rows,
                 float *values, Error *error);
