/* One frame's column cast, as the kernels see it.
 *
 * The unit of work is a strip of columns, which goes through four stages while it stays in a core's cache:
 *   march    every eighth column, a guide, samples heights and finds the row that each sample appears in;
 *   trace    packets of 16 columns walk the horizon between guides, and read lit ground for each row;
 *   develop  light that depends on the eye turns those values into colours;
 *   remap    each row is stretched onto the screen. */
#pragma once

#include "render/cast/bands.h"
#include "render/cast/look.h"
#include "render/cast/strides.h"
#include "render/tiles/cache.h"
#include "render/view.h"

enum {
    GUIDE_SPACING = 8,
    STRIP_GUIDES = STRIP_COLUMNS / GUIDE_SPACING + 1,
    PACKET = 16,
    STRIP_PITCH = STRIP_COLUMNS + PACKET, /* not a power of two, to spread rows over the cache */
    FIRST_ROW = 2, /* a strip's rows are numbered from this, leaving room to look below them */
    SPARE_ROWS = FIRST_ROW + PACKET + 2,
};

/* Read-only while the frame is cast. */
typedef struct {
    const TileCache *tiles;
    const Frame *frame;
    const Bands *bands;
    const Strides *strides;
    Look look;
    LocalFrame local;
    Vec3 forward; /* in the local frame, like the faces */
    CubeFace faces[CUBE_FACES];
    int face_under;
    double radius_m, eye_height_m;
    /* Ground at a depth of `z` in front of the camera wants the first level whose cells, times 2^level, are
     * no wider than z * texel_per_depth. */
    double texel_per_depth;
    int finest_level;
    bool blocky, tile_borders;
} Cast;

/* One thread's working memory. */
typedef struct {
    TileWishes wishes;
    double ground_pixels, sharp_pixels;
    int stride_capacity, row_capacity;
    void *memory;

    /* By stride marched: its reaches, and for each guide its row and its depth in front of the camera. */
    float *stride_from, *stride_to;
    float *guide_row[STRIP_GUIDES], *guide_depth_m[STRIP_GUIDES];
    float *packet_low, *packet_high; /* bounds on the packet's rows */

    /* By row, for each column of the packet. `brightness` is zero between packets. */
    float *reach, *brightness;

    /* By row, STRIP_PITCH each. */
    int32_t *colour, *distance_m; /* the distances are floats */
    PixelRun *runs;               /* the pixels that the strip owns */
} CastScratch;

typedef void CastStrip(const Cast *cast, int strip, CastScratch *scratch);
CastStrip KERNEL_NAMES(cast_strip);

/* Makes the scratch large enough. A zeroed one is empty; release `memory` with free(). */
void cast_scratch_reserve(CastScratch *scratch, int strides, int rows);
