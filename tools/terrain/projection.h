/* Between a raster's pixels and places, through GDAL. One thread at a time may use each. */
#pragma once

#include "gdal_setup.h"
#include "terrain/build/raster.h"

typedef struct MapProjection MapProjection;

/* Reads --crs: a body's name, for its longitude and latitude, or anything that GDAL accepts. The east axis
 * comes first. Call gdal_setup() before, and OSRRelease() after. NULL after a usage error. */
OGRSpatialReferenceH projection_parse_crs(const char *text, Error *error);

/* Whether the system's longitudes grow to the west. */
bool projection_counts_west(OGRSpatialReferenceH system);

/* `to_map` is a GDAL geotransform. With no `system`, it gives longitude and latitude. NULL if GDAL cannot
 * do the projection. */
MapProjection *projection_create(OGRSpatialReferenceH system, const double to_map[6], int width, int height);
void projection_destroy(MapProjection *projection);

/* Both give NAN where the projection has no answer. */
PixelPoint projection_pixel(MapProjection *projection, LatLon place);
LatLon projection_place(MapProjection *projection, PixelPoint pixel);

/* The latitudes and longitudes that a raster spans, and the ground width of its pixels in degrees of arc.
 * False if none of it lies on the globe. */
bool projection_extent(MapProjection *projection, GeoBounds *bounds, double *pixel_deg);
