/* How near and how far the ground is in each square tile of a frame, and in each block of tiles. No GL. */
#pragma once

#include "view/scene/frustum.h"

enum { DEPTH_TILES = 160, DEPTH_BLOCK_SIDE = 4, DEPTH_BLOCKS = DEPTH_TILES / DEPTH_BLOCK_SIDE };

/* Metres along the rays. Where there is only sky, `far_m` is 0. */
typedef struct {
    float near_m, far_m;
} DepthRange;

typedef struct {
    int tile_px;
    DepthRange tiles[DEPTH_TILES][DEPTH_TILES], blocks[DEPTH_BLOCKS][DEPTH_BLOCKS];
} DepthRanges;

/* The squares of `side_px` that a rectangle touches, counted in squares. */
static inline PixelRect squares_under(PixelRect rect, int side_px) {
    const int x = rect.x / side_px, y = rect.y / side_px;
    return (PixelRect){x, y, (rect.x + rect.width + side_px - 1) / side_px - x,
                       (rect.y + rect.height + side_px - 1) / side_px - y};
}

/* Fills the blocks that `area` touches, from the depth within it. In a frame with no depth, the ground may be
 * at any distance. */
void depth_ranges_measure(DepthRanges *ranges, const Frame *frame, PixelRect area);
