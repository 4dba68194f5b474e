/* Divides the screen into families of columns.
 *
 * A column is a vertical plane through the eye. On screen it is a straight line through the point where the
 * vertical vanishes, so along any row of pixels, columns are evenly spaced. The cast therefore works on the
 * screen's own rows, and only has to stretch each one. Where columns lie flatter than 45 degrees, the
 * screen's x and y swap roles: that makes up to four sectors around the vanishing point. A sector is cut into
 * bands, so that columns are thinned out as they converge. Looking straight down, with that point at V:
 *
 *     +-------------------+
 *     | \  \  \ | /  /  / |   band 0 of the top sector: columns a pixel or so apart on its outer row
 *     |---\--\--|--/--/---|
 *     |      \  |  /      |   band 1: fewer columns, as far apart again
 *     | left    V   right |   the left and right sectors are transposed
 *     |      /     \      |
 *     |   /   bottom  \   |
 *     +-------------------+
 *
 * In a level view V is far below the screen, and one band of one sector covers it all. */
#pragma once

#include "planet/geo.h"
#include "render/view.h"

enum {
    /* Each band ends 0.6 as far from V as it starts, down to 48 pixels. Over FRAME_MAX_SIDE pixels that makes
     * at most 2 + log(8192 / 48) / log(1 / 0.6) < 13 to a sector. */
    MAX_BANDS = 64,
};

/* The pixels of one row that belong to a sector: first <= pixel < end. */
typedef struct {
    int16_t first, end;
} PixelRun;

/* Rows count upward in elevation. Vectors are (east, north, up) at the eye, in pixels. */
typedef struct {
    bool transposed; /* its rows are the screen's columns of pixels */
    int rows;
    int line, line_step;  /* row r is the screen's line `line + r * line_step` */
    const PixelRun *runs; /* by line */
    int columns;
    /* Column c crosses row r at pixel start + r * start_per_row + c * (spacing + r * spacing_per_row). */
    double start, start_per_row, spacing, spacing_per_row;
    /* The ray there is ray + c * ray_per_column + r * (rise + c * rise_per_column). */
    Vec3 ray, ray_per_column, rise, rise_per_column;
    int widest_row;
} Band;

typedef struct {
    Band bands[MAX_BANDS];
    int count;
    PixelRun runs[4][FRAME_MAX_SIDE];
} Bands;

void bands_plan(Bands *bands, const Camera *camera, const LocalFrame *local, int width, int height);
