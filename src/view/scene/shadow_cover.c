#include "view/scene/shadow_cover.h"

#include <string.h>

#include "math/scalar.h"

/* The point that lies z ahead of the eye, on the ray through (x, y) from the frame's centre, is at
 * eye + z (ahead + x across + y down) in the map. */
typedef struct {
    vec3s eye, ahead, across, down;
    vec2s centre_px;
    float pixel_slope;
    const ShadowMask *mask;
} MapView;

typedef struct {
    float from, to;
} Interval;

/* To where start + slope z is not negative. */
static void narrow(Interval *z, float start, float slope) {
    if (slope > 0)
        z->from = glm_max(z->from, -start / slope);
    else
        z->to = glm_min(z->to, slope < 0 ? -start / slope : start < 0 ? -1 : z->to);
}

/* Cuts the square's rays down to the stretch that is both at the ground's depth and behind the map, and looks
 * under the box around that. The square is widened by a pixel, over which the shader spreads its samples. */
static MaskShade shade_of(const MapView *view, int column, int row, int side_px, DepthRange ground) {
    if (ground.far_m == 0) return SHADE_NONE;
    const float half = 0.5f * (float)side_px + 1,
                x = ((float)column + 0.5f) * (float)side_px - view->centre_px.x,
                y = ((float)row + 0.5f) * (float)side_px - view->centre_px.y;
    /* A ray is as many times longer than its z as the middle one is, give or take its slope from that. */
    const float length = sqrtf(1 + (x * x + y * y) * view->pixel_slope * view->pixel_slope),
                stray = 1.42f * half * view->pixel_slope;
    Interval z = {ground.near_m / (length + stray), ground.far_m / glm_max(length - stray, 1)}, slopes[3];
    for (int i = 0; i < 3; i++) {
        const float middle = view->ahead.raw[i] + x * view->across.raw[i] + y * view->down.raw[i],
                    spread = half * (fabsf(view->across.raw[i]) + fabsf(view->down.raw[i]));
        slopes[i] = (Interval){middle - spread, middle + spread};
        narrow(&z, view->eye.raw[i], slopes[i].to);
        if (i < 2) narrow(&z, 1 - view->eye.raw[i], -slopes[i].from);
        if (z.from > z.to) return SHADE_NONE;
    }
    vec3s low, high;
    for (int i = 0; i < 3; i++) {
        low.raw[i] = view->eye.raw[i] + glm_min(slopes[i].from * z.from, slopes[i].from * z.to);
        high.raw[i] = view->eye.raw[i] + glm_max(slopes[i].to * z.from, slopes[i].to * z.to);
    }
    return shadow_mask_under(view->mask, low, high); /* rays that were cut reach the map's clear border */
}

typedef uint8_t TileShades[DEPTH_TILES][DEPTH_TILES]; /* each a MaskShade */

static void shade_tiles(TileShades shades, const MapView *view, const DepthRanges *ground, PixelRect area) {
    const int block_px = DEPTH_BLOCK_SIDE * ground->tile_px;
    const PixelRect blocks = squares_under(area, block_px);
    for (int y = blocks.y; y < blocks.y + blocks.height; y++)
        for (int x = blocks.x; x < blocks.x + blocks.width; x++) {
            const MaskShade block = shade_of(view, x, y, block_px, ground->blocks[y][x]);
            for (int row = DEPTH_BLOCK_SIDE * y; block != SHADE_NONE && row < DEPTH_BLOCK_SIDE * (y + 1);
                 row++)
                for (int column = DEPTH_BLOCK_SIDE * x; column < DEPTH_BLOCK_SIDE * (x + 1); column++)
                    shades[row][column] =
                        (uint8_t)(block == SHADE_ALL ? block
                                                     : shade_of(view, column, row, ground->tile_px,
                                                                ground->tiles[row][column]));
        }
}

/* Clears and returns the run of like tiles that starts at one, with the rows below that have the same. */
static PixelRect take_rect(TileShades shades, int column, int row, PixelRect tiles) {
    const uint8_t *first = &shades[row][column];
    PixelRect rect = {column, row, 1, 1};
    while (column + rect.width < tiles.x + tiles.width && first[rect.width] == *first) rect.width++;
    const size_t width = (size_t)rect.width;
    while (row + rect.height < tiles.y + tiles.height &&
           !memcmp(&shades[row + rect.height][column], first, width))
        rect.height++;
    for (int i = 0; i < rect.height; i++) memset(&shades[row + i][column], SHADE_NONE, width);
    return rect;
}

static PixelRect pixels_within(PixelRect tiles, int tile_px, PixelRect area) {
    const int x = max_int(tiles.x * tile_px, area.x), y = max_int(tiles.y * tile_px, area.y);
    return (PixelRect){x, y, min_int((tiles.x + tiles.width) * tile_px, area.x + area.width) - x,
                       min_int((tiles.y + tiles.height) * tile_px, area.y + area.height) - y};
}

void shadow_cover_find(ShadowCover *cover, const ShadowMask *mask, mat4s to_map, const Frustum *frustum,
                       const DepthRanges *ground, PixelRect area) {
    const Camera *camera = &frustum->camera;
    const double pixel_slope = 1 / frustum->focal_px;
    const MapView view = {glms_vec3(to_map.col[3]),
                          glms_mat4_mulv3(to_map, floats_of(camera->forward), 0),
                          glms_mat4_mulv3(to_map, floats_of(vec3_scale(camera->right, pixel_slope)), 0),
                          glms_mat4_mulv3(to_map, floats_of(vec3_scale(camera->up, -pixel_slope)), 0),
                          {{0.5f * (float)frustum->width, 0.5f * (float)frustum->height}},
                          (float)pixel_slope,
                          mask};
    TileShades shades = {0};
    shade_tiles(shades, &view, ground, area);
    const PixelRect tiles = squares_under(area, ground->tile_px);
    cover->partial.count = cover->full.count = 0;
    for (int row = tiles.y; row < tiles.y + tiles.height; row++)
        for (int column = tiles.x; column < tiles.x + tiles.width; column++) {
            if (shades[row][column] == SHADE_NONE) continue;
            PixelRects *list = shades[row][column] == SHADE_ALL ? &cover->full : &cover->partial;
            if (list->count == SHADOW_RECTS_MAX) { /* so scattered that one rectangle costs less */
                *cover = (ShadowCover){.partial = {1, {area}}};
                return;
            }
            list->rects[list->count++] =
                pixels_within(take_rect(shades, column, row, tiles), ground->tile_px, area);
        }
}
