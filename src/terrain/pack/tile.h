/* One tile of a sheet, and its compressed form. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "math/scalar.h"
#include "planet/cube.h"

enum { PACK_TILE_SIDE = TILE_CELLS + 1, PACK_TILE_SAMPLES = PACK_TILE_SIDE * PACK_TILE_SIDE };

/* A sample's cover says how firmly it holds. At COVER_FULL it replaces the ground beneath and at 0 it is no
 * sample. In between, albedo is mixed by that weight. Heights are COVER_EDGE where a level that is not the
 * finest has data, but too near its edge or a gap to replace the ground. */
enum { COVER_FULL = 255, COVER_EDGE = 254 };

/* For heights. Release 1.0.0 wrote a cover that falls with the distance from the data, more slowly where
 * cells are narrow. This is its value half a cell outside. */
static inline bool cover_is_edge(int cover, CubePoint point) {
    return cover >= COVER_FULL * 6 / (6 + 0.956 / (1 + point.u * point.u + point.v * point.v));
}

typedef struct {
    int32_t values[PACK_TILE_SAMPLES]; /* Height or Albedo */
    uint8_t cover[PACK_TILE_SAMPLES];
} PackTile;

/* What the catalogue says of a tile. */
typedef struct {
    uint64_t key;      /* pack_key_code() */
    int64_t blob;      /* where its data is stored */
    uint64_t checksum; /* of its data before compression */
    int32_t low, high; /* bound its values and those of all finer tiles within it */
    uint8_t shift;     /* its values are multiples of 2^shift */
    bool whole;        /* every sample has full cover */
} PackEntry;

/* Orders one level's tiles by face, row and column. */
static inline uint64_t pack_key_code(TileKey key) {
    return (uint64_t)key.face << 48 | (uint64_t)key.y << 24 | (uint64_t)key.x;
}
static inline TileKey pack_key_of(uint64_t code, int level) {
    return (TileKey){(int32_t)(code >> 48), level, (int32_t)(code & 0xffffff),
                     (int32_t)(code >> 24 & 0xffffff)};
}

static inline TileKey pack_key_parent(TileKey key) {
    return (TileKey){key.face, key.level - 1, key.x / 2, key.y / 2};
}

/* A tile's rank along a Z curve through each face in turn, on which near tiles mostly follow each other. */
static inline uint64_t tile_curve_rank(TileKey key) {
    uint64_t rank = (uint64_t)key.face;
    for (int bit = key.level - 1; bit >= 0; bit--)
        rank = 4 * rank + (uint64_t)(2 * (key.y >> bit & 1) + (key.x >> bit & 1));
    return rank;
}

/* The tile of the point's face that is nearest to it. */
static inline TileKey pack_key_at(CubePoint point, int level) {
    const double last = (1 << level) - 1;
    return (TileKey){point.face, level, (int32_t)clamp(cube_sample(level, point.u) / TILE_CELLS, 0, last),
                     (int32_t)clamp(cube_sample(level, point.v) / TILE_CELLS, 0, last)};
}

/* A tile's samples, and `margin` more on every side. */
static inline GridRect pack_key_rect(TileKey key, int margin) {
    return grid_rect_of(key, TILE_CELLS, margin, PACK_TILE_SIDE + 2 * margin);
}

enum { TILE_DATA_LIMIT = 6 * PACK_TILE_SAMPLES }; /* no compressed tile is larger */

/* Working memory for one thread at a time. */
typedef struct TileCodec TileCodec;

TileCodec *tile_codec_create(void);
void tile_codec_destroy(TileCodec *codec);

/* Rounds the values to `entry->shift`, fills in the entry's checksum, range and wholeness, and returns new
 * data. Returns NULL for a tile with no cover at all. */
void *tile_encode(TileCodec *codec, const PackTile *tile, PackEntry *entry, size_t *size);
/* False if the data is not what the entry describes. A whole tile's cover is not written. */
bool tile_decode(TileCodec *codec, const void *data, size_t size, const PackEntry *entry, PackTile *tile);
