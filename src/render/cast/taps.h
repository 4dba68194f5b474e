/* Bilinear reads of light tiles, queued and then done in tight loops. Texels are fetched with plain loads:
 * with their addresses at hand, many can wait on memory at once, and gather instructions measure slower. For
 * trace_kernel.c only. */
#pragma once

#include "render/cast/strip.h"

/* A position holds x in its low half and y in its high, in these fractions of a texel. */
enum { TEXEL_BITS = 7, TEXEL_UNIT = 1 << TEXEL_BITS };
/* The queue is a ring. A batch is prefetched when it is full, and read when the next is. */
enum { TAPS_PER_BATCH = 24, TAPS_CAPACITY = 64 };
/* A weight of this makes a tap add its texel's value. */
static const float TAP_SCALE = 1.f / (255 * 255);

typedef struct {
    uint32_t offset[TAPS_CAPACITY][LANES]; /* in bytes */
    uint32_t block[TAPS_CAPACITY][LANES];  /* the 2x2 texels there */
    I32 position[TAPS_CAPACITY];
    F32 weight[TAPS_CAPACITY];
    const char *texels[TAPS_CAPACITY];
    int target[TAPS_CAPACITY]; /* in the scratch's brightness */
    unsigned added, prefetched, done;
} Taps;

INLINE U32 taps_position(F32 x, F32 y) { return (U32)to_int(x) + ((U32)to_int(y) << 16); }

INLINE void taps_set(Taps *taps, unsigned number, const LightTile *tile, int target, U32 position,
                     F32 weight) {
    const unsigned index = number % TAPS_CAPACITY;
    /* The apron is wide enough for any packet in an ordinary view. This keeps the others inside the tile. */
    const uint32_t last = (TILE_SIDE - 2) * TEXEL_UNIT;
    const I32 inside = min_halves((I32)position, splat_i((int32_t)(last << 16 | last)));
    store_i(taps->offset[index],
            dot_halves((I32)((U16x2)inside >> TEXEL_BITS), splat_i(2 * TILE_SIDE << 16 | 2)));
    taps->position[index] = inside;
    taps->weight[index] = weight;
    taps->texels[index] = (const char *)tile->texels;
    taps->target[index] = target;
}

INLINE void taps_read(Taps *taps, const ColumnStrip *strip, unsigned end) {
    for (unsigned number = taps->done; number != end; number++) {
        const unsigned i = number % TAPS_CAPACITY;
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
    for (unsigned number = taps->done; number != end; number++) {
        const unsigned i = number % TAPS_CAPACITY;
        const I32 fractions = (I32)((U16x2)taps->position[i] << (8 - TEXEL_BITS)) & kept;
        /* Bilinear interpolation in two dot products, with weights (255 - f, f) made by inverting one
         * byte: first down the columns, then across. Texels are stored less 128, which the constant puts
         * back. */
        const I32 pair = dot_bytes(spread_third_byte(fractions) ^ 0x00ff00ff, load_i(taps->block[i]));
        const I32 value = dot_halves(pair, spread_first_byte(fractions) ^ 0xff) + 128 * 255 * 255;
        float *to = brightness + taps->target[i];
        store(to, mad(to_float(value), taps->weight[i], load(to)));
    }
    taps->done = end;
}

/* Calling it twice empties the queue. */
static void taps_advance(Taps *taps, const ColumnStrip *strip) {
    /* Neighbouring taps read much the same lines, so each asks for only some of its lanes. */
    enum { LANES_APART = 2 };
    for (unsigned number = taps->prefetched; number != taps->added; number++) {
        const unsigned i = number % TAPS_CAPACITY;
        const uint32_t *offsets = taps->offset[i] + number % LANES_APART;
#pragma GCC unroll 16
        for (int lane = 0; lane < LANES; lane += LANES_APART)
            __builtin_prefetch(taps->texels[i] + offsets[lane]);
    }
    taps_read(taps, strip, taps->prefetched);
    taps->prefetched = taps->added;
}
