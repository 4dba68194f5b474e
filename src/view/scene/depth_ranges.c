#include "view/scene/depth_ranges.h"

#include "math/scalar.h"

/* A tile is sampled at its corners, its middle and the middles of its sides. Ground has no overhangs, so what
 * lies between the samples is within a small share of their range. */
static const float SLACK = 0.004f, BEYOND_M = 1e9f;
static const DepthRange SKY = {BEYOND_M, 0}, ANY = {0, BEYOND_M};

static DepthRange joined(DepthRange a, DepthRange b) {
    return (DepthRange){glm_min(a.near_m, b.near_m), glm_max(a.far_m, b.far_m)};
}

/* Sky counts as very far here, because the ground just under a skyline may be. */
static DepthRange sample_column(const float *const rows[3], int x) {
    DepthRange range = SKY;
    for (int i = 0; i < 3; i++) {
        const float depth_m = rows[i][x] > 0 ? rows[i][x] : BEYOND_M;
        range = joined(range, (DepthRange){depth_m, depth_m});
    }
    return range;
}

static void measure_row(DepthRanges *ranges, const Frame *frame, PixelRect area, int row, int first,
                        int end) {
    const int half_px = ranges->tile_px / 2, right = area.x + area.width - 1;
    const float *rows[3];
    for (int i = 0; i < 3; i++) {
        const int y = clamp_int((2 * row + i) * half_px, area.y, area.y + area.height - 1);
        rows[i] = frame->depth_m + (size_t)y * (size_t)frame->width;
    }
    DepthRange side = sample_column(rows, area.x);
    for (int column = first; column < end; column++) {
        DepthRange range =
            joined(side, sample_column(rows, clamp_int((2 * column + 1) * half_px, area.x, right)));
        side = sample_column(rows, clamp_int((2 * column + 2) * half_px, area.x, right));
        range = joined(range, side);
        ranges->tiles[row][column] = range.near_m < BEYOND_M
                                         ? (DepthRange){range.near_m * (1 - SLACK), range.far_m * (1 + SLACK)}
                                         : SKY;
    }
}

void depth_ranges_measure(DepthRanges *ranges, const Frame *frame, PixelRect area) {
    if (pixel_rect_is_empty(area)) return;
    /* Software GL shades four pixels square at a time. */
    ranges->tile_px = 4 * ((max_int(frame->width, frame->height) - 1) / (4 * DEPTH_TILES) + 1);
    const PixelRect blocks = squares_under(area, DEPTH_BLOCK_SIDE * ranges->tile_px);
    const int first = DEPTH_BLOCK_SIDE * blocks.x, end = first + DEPTH_BLOCK_SIDE * blocks.width;
    for (int row = DEPTH_BLOCK_SIDE * blocks.y; row < DEPTH_BLOCK_SIDE * (blocks.y + blocks.height); row++) {
        if (frame->depth_m) measure_row(ranges, frame, area, row, first, end);
        for (int column = first; column < end; column++) {
            DepthRange *tile = &ranges->tiles[row][column],
                       *block = &ranges->blocks[row / DEPTH_BLOCK_SIDE][column / DEPTH_BLOCK_SIDE];
            if (!frame->depth_m) *tile = ANY;
            *block = row % DEPTH_BLOCK_SIDE || column % DEPTH_BLOCK_SIDE ? joined(*block, *tile) : *tile;
        }
    }
}
