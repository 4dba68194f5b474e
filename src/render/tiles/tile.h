/* The renderer's two kinds of tile. Each covers 256 cells and an apron, so that a packet of rays that is near
 * a tile can read it without looking at its neighbours. A key's x or y may be one step off its face. */
#pragma once

#include "terrain/height/patch_maker.h"

enum {
    TILE_APRON = 16,
    TILE_SIDE = TILE_CELLS + 2 * TILE_APRON,
    TILE_SAMPLES = TILE_SIDE * TILE_SIDE,
    PEAK_BLOCK = 8,
    PEAK_SIDE = TILE_SIDE / PEAK_BLOCK,
    PEAK_REACH = 24,
    SHADOW_STEP = 4,
    SHADOW_SIDE = TILE_SIDE / SHADOW_STEP,
    TEXEL_BAND_ROWS = 5,
    TEXEL_BAND_BYTES = TEXEL_BAND_ROWS + 1,
    TEXEL_BANDS = (TILE_SIDE + TEXEL_BAND_ROWS - 1) / TEXEL_BAND_ROWS,
};

typedef struct {
    _Alignas(64) Height heights[TILE_SAMPLES];
    Albedo albedo[TILE_SAMPLES];
    Height peaks[PEAK_SIDE][PEAK_SIDE]; /* the tile's highest sample within PEAK_REACH of each block */
    TileKey key;
} HeightTile;

/* Sunlight is parallel, so a ray keeps its distance from the line through the body's centre and the Sun.
 * Ground is in shadow when it is nearer that line than some ground on its sunward side. `edge_m` is that
 * ground's distance less the tile's `shadow_base_m`, taken for the Sun's lower limb. The light fades to
 * nothing over `penumbra_m` beneath it. */
typedef struct {
    float edge_m, penumbra_m;
} Shadow;

typedef struct {
    /* Brightness as signed bytes, in bands of rows that are stored column by column. Each band ends with the
     * next one's first row, so any 2x2 block lies at the ends of eight bytes, and a cache line is a patch of
     * ground that serves rays in any direction. */
    _Alignas(64) uint8_t texels[TEXEL_BANDS][TILE_SIDE][TEXEL_BAND_BYTES];
    /* The cast reads these two together, from one cache line. */
    TileKey key;
    float scale; /* (byte + 128) * scale is the grey value times the square root of the light on it */
    Shadow shadows[SHADOW_SIDE][SHADOW_SIDE];
    double shadow_base_m;
} LightTile;

static inline GridRect tile_rect(TileKey key) { return grid_rect_of(key, TILE_CELLS, TILE_APRON, TILE_SIDE); }

static inline TileKey tile_parent(TileKey key) {
    return (TileKey){key.face, key.level - 1, key.x >> 1, key.y >> 1};
}

static inline bool tile_same(TileKey a, TileKey b) {
    return a.x == b.x && a.y == b.y && a.level == b.level && a.face == b.face;
}

/* The tile of a level that holds a point of a face. */
static inline TileKey tile_at(CubePoint point, int level) {
    const int32_t last = (int32_t)((1u << level) - 1);
    const double half = ((double)last + 1) / 2;
    const int32_t x = (int32_t)((point.u + 1) * half), y = (int32_t)((point.v + 1) * half);
    return (TileKey){point.face, level, x < last ? x : last, y < last ? y : last};
}

/* `parent` is NULL at level 0. */
void tile_make_heights(PatchMaker *maker, TileKey key, HeightTile *parent, HeightTile *tile);

typedef struct {
    double height_m, grey;
} TileSample;

/* A point within the tile or its apron, as the renderer interpolates it. */
TileSample tile_sample(const HeightTile *tile, CubePoint point);
