/* A source of heights or grey values on a grid of its own, and its pixels made ready for interpolation. Pixel
 * coordinates start at the first pixel's outer corner. */
#pragma once

#include "planet/geo.h"

typedef struct {
    int x, y, width, height;
} PixelWindow;

typedef struct {
    double x, y;
} PixelPoint;

typedef struct {
    int width, height;
    /* Without `locate`, rows follow parallels and columns meridians. Rows run south, or north if negative. */
    double west_deg, north_deg, column_deg, row_deg;
    /* Any other projection. It gives NAN for a place that it cannot map. */
    PixelPoint (*locate)(void *context, int worker, LatLon place);
    /* Fills in those pixels of a window that have data; the rest hold NAN already. The window lies within the
     * raster. Several threads call it at once. */
    bool (*read)(void *context, PixelWindow window, float *values, int pitch, Error *error);
    void *context;
    /* If values come in coarse steps, their height: smoothing may move a value by half of it. */
    float terrace;
} Raster;

/* Columns in 360 degrees if the raster goes all the way round, and otherwise 0. */
int raster_period(const Raster *raster);

/* Reads any window, going on round the globe and over a pole, and smooths it for cells `cell_deg` wide.
 * Returns new values, `pitch` apart from row to row; `*block` is what to free. NULL after an error. */
const float *raster_fetch(const Raster *raster, PixelWindow window, double cell_deg, float **block,
                          int *pitch, Error *error);
