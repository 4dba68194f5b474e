#include "render/tiles/tile.h"

#include <string.h>

#include "math/scalar.h"

static void find_peaks(HeightTile *tile) {
    enum { SPREAD = PEAK_REACH / PEAK_BLOCK };
    Height blocks[PEAK_SIDE][PEAK_SIDE], spread[PEAK_SIDE][PEAK_SIDE];
    for (int row = 0; row < PEAK_SIDE; row++) {
        const Height *heights = tile->heights + row * PEAK_BLOCK * TILE_SIDE;
        Height columns[TILE_SIDE];
        memcpy(columns, heights, sizeof columns);
        for (int y = 1; y < PEAK_BLOCK; y++)
            for (int x = 0; x < TILE_SIDE; x++) columns[x] = max_int(columns[x], heights[y * TILE_SIDE + x]);
        for (int column = 0; column < PEAK_SIDE; column++) {
            Height highest = INT32_MIN;
            for (int x = 0; x < PEAK_BLOCK; x++) highest = max_int(highest, columns[column * PEAK_BLOCK + x]);
            blocks[row][column] = highest;
        }
    }
    /* Each pass spreads down the rows and transposes. */
    for (int pass = 0; pass < 2; pass++) {
        Height(*from)[PEAK_SIDE] = pass ? spread : blocks, (*to)[PEAK_SIDE] = pass ? tile->peaks : spread;
        for (int row = 0; row < PEAK_SIDE; row++) {
            Height highest[PEAK_SIDE];
            memcpy(highest, from[row], sizeof highest);
            for (int y = max_int(row - SPREAD, 0); y <= min_int(row + SPREAD, PEAK_SIDE - 1); y++)
                for (int x = 0; x < PEAK_SIDE; x++) highest[x] = max_int(highest[x], from[y][x]);
            for (int x = 0; x < PEAK_SIDE; x++) to[x][row] = highest[x];
        }
    }
}

/* A tile off its face only casts shadows, and needs no albedo. */
static HeightPatch as_patch(HeightTile *tile) {
    const TileKey key = tile->key;
    const bool drawn = (uint32_t)(key.x | key.y) >> key.level == 0;
    return (HeightPatch){tile_rect(key), tile->heights, drawn ? tile->albedo : NULL};
}

void tile_make_heights(PatchMaker *maker, TileKey key, HeightTile *parent, HeightTile *tile) {
    tile->key = key;
    const HeightPatch patch = as_patch(tile), parent_patch = parent ? as_patch(parent) : patch;
    patch_make(maker, parent ? &parent_patch : NULL, &patch);
    find_peaks(tile);
}

TileSample tile_sample(const HeightTile *tile, CubePoint point) {
    const GridRect rect = tile_rect(tile->key);
    const double x = cube_sample(rect.level, point.u) - (double)rect.x,
                 y = cube_sample(rect.level, point.v) - (double)rect.y;
    TileSample sample = {0};
    for (int row = (int)y; row <= (int)y + 1; row++)
        for (int column = (int)x; column <= (int)x + 1; column++) {
            const double weight = (1 - fabs(x - column)) * (1 - fabs(y - row));
            sample.height_m += weight * tile->heights[row * TILE_SIDE + column] / HEIGHT_STEPS_PER_M;
            sample.grey += weight * tile->albedo[row * TILE_SIDE + column] / 256;
        }
    return sample;
}
