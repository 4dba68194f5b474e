/* One thread's working memory for the cast. */
#pragma once

#include "render/cast/schedule.h"
#include "render/tiles/cache.h"

enum {
    GUIDE_SPACING = 8,
    STRIP_GUIDES = STRIP_COLUMNS / GUIDE_SPACING + 1,
    STRIP_PITCH = STRIP_COLUMNS + PACKET, /* not a power of two, to spread rows over the cache */
    FIRST_ROW = 2,   /* a strip's rows are numbered from this, leaving room to look below them */
    HIDDEN_ROW = -1, /* the last row of a stride that no column sees */
    SPARE_ROWS = FIRST_ROW + PACKET + 2,
};

typedef struct {
    TileRequests requests;
    double ground_pixels, sharp_pixels;
    int stride_capacity, row_capacity;
    void *memory;

    /* By stride marched: its reaches, and for each guide its row, its depth in front of the camera and
     * the gain that the law of reflection gives there. */
    float *stride_from, *stride_to;
    float *guide_row[STRIP_GUIDES], *guide_depth_m[STRIP_GUIDES], *guide_gain[STRIP_GUIDES];
    int32_t *first_row, *last_row; /* bounds on the rows that it uncovers in the packet */

    /* By row, for each column of the packet. `brightness` is zero between packets. */
    float *reach, *gain, *brightness;

    /* By row, STRIP_PITCH each. */
    int32_t *colour, *distance_m; /* the distances are floats */

    /* By row: the pixels that the strip owns, the column at the first of them, and the step to the next. */
    PixelRun *runs;
    int32_t *first_column, *columns_per_pixel;
} CastScratch;

/* Makes the scratch large enough. A zeroed one is empty; release `memory` with free(). */
void cast_scratch_reserve(CastScratch *scratch, int strides, int rows);
