/* Bilinear reads of light tiles, queued and then done in tight loops. Texels are fetched with plain loads:
 * with their addresses at hand, many can wait on memory at once, and gather instructions measure slower. For
 * trace_kernel.c only. */
#pragma once

#include "raycast/strip.h"

/* A position holds x in its low half and y in its high, in these fractions of a texel. */
enum { TEXEL_BITS = 7, TEXEL_UNIT = 1 << TEXEL_BITS };
enum { TAPS_PER_BATCH = 48, TAPS_CAPACITY = TAPS_PER_BATCH + 8 };
/* A weight of this makes a tap add its texel's value. */
static const float TAP_SCALE = 1.f / (255 * 255);

typedef struct {
    uint32_t offset[TAPS_CAPACITY][LANES]; /* in bytes */
    uint32_t block[TAPS_CAPACITY][LANES];  /* the 2x2 texels there */
    I32 position[TAPS_CAPACITY];
    F32 weight[TAPS_CAPACITY];
    const char *texels[TAPS_CAPACITY];
    int row[TAPS_CAPACITY];
    int count;
} Taps;

INLINE U32 taps_position(F32 x, F32 y) { return (U32)to_int(x) + ((U32)to_int(y) << 16); }

INLINE void taps_set(Taps *taps, int index, const LightTile *tile, int row, U32 position, F32 weight) {
    /* The apron is wide enough for any packet in an ordinary view. This keeps the others inside the tile. */
    const uint32_t last = (TILE_SIDE - 2) * TEXEL_UNIT;
    const I32 inside = min_halves((I32)position, splat_i((int32_t)(last << 16 | last)));
    store_i(taps->offset[index],
            dot_halves((I32)((U16x2)inside >> TEXEL_BITS), splat_i(2 * TILE_SIDE << 16 | 2)));
    taps->position[index] = inside;
    taps->weight[index] = weight;
    taps->texels[index] = (const char *)tile->texels;
    taps->row[index] = row;
}

static void taps_flush(Taps *taps, const Strip *strip) {
    const int count = taps->count;
    for (int i = 0; i < count; i++)
#pragma GCC unroll 4
        for (int lane = 1; lane < LANES; lane += 4)
            __builtin_prefetch(taps->texels[i] + taps->offset[i][lane]);
    for (int i = 0; i < count; i++) {
        const char *texels = taps->texels[i];
#pragma GCC unroll 8
        for (int lane = 0; lane < LANES; lane += 2) {
            uint64_t two;
            memcpy(&two, &taps->offset[i][lane], sizeof two);
            memcpy(&taps->block[i][lane], texels + (uint32_t)two, sizeof(uint32_t));
            memcpy(&taps->block[i][lane + 1], texels + (two >> 32), sizeof(uint32_t));
        }
    }
    float *brightness = strip->scratch->brightness;
    const I32 kept = splat_i(strip->cast->blocky ? 0 : -1);
    for (int i = 0; i < count; i++) {
        const I32 fractions = (I32)((U16x2)taps->position[i] << (8 - TEXEL_BITS)) & kept;
        const I32 pair = dot_bytes(spread_third_byte(fractions) ^ 0x00ff00ff, load_i(taps->block[i]));
        const I32 value = dot_halves(pair, spread_first_byte(fractions) ^ 0xff) + 128 * 255 * 255;
        float *to = brightness + taps->row[i] * LANES;
        store(to, mad(to_float(value), taps->weight[i], load(to)));
    }
    taps->count = 0;
}
