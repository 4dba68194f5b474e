/* Bilinear reads of light tiles, prefetched as they are queued and then done in one tight loop. For
 * trace_kernel.c only. */
#pragma once

#include "render/cast/strip.h"

/* A position holds x in its low half and y in its high, in these fractions of a texel. */
enum { TEXEL_BITS = 7, TEXEL_UNIT = 1 << TEXEL_BITS };
/* A batch is read when it is full. There is room past that for one more row's taps. */
enum { TAPS_PER_BATCH = 72, TAPS_CAPACITY = TAPS_PER_BATCH + 8 };
/* Queuing a tap prefetches for the one this far before it. Its own offsets would have to be waited for. */
enum { PREFETCH_LAG = 4 };
/* A weight of this makes a tap add its texel's value. */
static const float TAP_SCALE = 1.f / (255 * 255);

typedef struct {
    uint32_t offset[LANES]; /* in bytes, of each lane's 2x2 block */
    I32 position;
    F32 weight;
    const char *texels;
    float *target; /* in the scratch's brightness */
} Tap;

typedef struct {
    Tap slots[PREFETCH_LAG + TAPS_CAPACITY];
    Tap *end;
    bool blocky;
} Taps;

INLINE Tap *taps_first(Taps *queue) { return queue->slots + PREFETCH_LAG; }

INLINE void taps_begin(Taps *queue, bool blocky) {
    for (int i = 0; i < PREFETCH_LAG; i++) queue->slots[i] = (Tap){.texels = (const char *)queue};
    queue->end = taps_first(queue);
    queue->blocky = blocky;
}

/* Of (x, y) times `scale`. Adding 1.5 * 2^23, whose bits are 0x4b400000, rounds a float and leaves it in the
 * low ones. What x's high bits add to y is taken off it beforehand. */
INLINE U32 taps_position(F32 x, F32 y, F32 scale) {
    return (U32)mad(x, scale, splat(0x1.8p23f)) + ((U32)mad(y, scale, splat(0x1.8p23f - 0x4b40)) << 16);
}

/* Neighbouring lanes read much the same lines, so only the outer two of each eight prefetch. */
INLINE void tap_set(Tap *tap, const LightTile *tile, float *target, U32 position, F32 weight) {
    enum { GROUP = LANES == 4 ? 4 : 8 };
    /* The apron is wide enough for any packet in an ordinary view. This keeps the others inside the tile. */
    const uint32_t last = (TILE_SIDE - 2) * TEXEL_UNIT;
    const I32 inside = min_halves((I32)position, splat_i((int32_t)(last << 16 | last)));
    /* The product's high half divides y by TEXEL_BAND_ROWS, exactly for any y in a tile. */
    const U16x2 texel = (U16x2)inside >> TEXEL_BITS,
                band = product_high(texel, (U16x2)splat_i((65536 / TEXEL_BAND_ROWS + 1) << 16));
    store_i(tap->offset,
            dot_halves((I32)texel, splat_i(1 << 16 | TEXEL_BAND_BYTES)) +
                dot_halves((I32)band, splat_i((TEXEL_BAND_BYTES * TILE_SIDE - TEXEL_BAND_ROWS) << 16)));
    tap->position = inside;
    tap->weight = weight;
    tap->texels = (const char *)tile->texels;
    tap->target = target;
    const Tap *earlier = tap - PREFETCH_LAG;
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane += GROUP) {
        __builtin_prefetch(earlier->texels + earlier->offset[lane]);
        __builtin_prefetch(earlier->texels + earlier->offset[lane + GROUP - 1]);
    }
}

/* Empties the queue. */
static void taps_read(Taps *queue) {
    const U16x2 to_bytes = (U16x2)splat_i(queue->blocky ? 0 : 0x10001 << (8 - TEXEL_BITS));
    for (const Tap *tap = taps_first(queue), *end = queue->end; tap < end; tap++) {
        I32 left, right;
        load_eights(tap->texels, tap->offset, &left, &right);
        const I32 fractions = (I32)((U16x2)tap->position * to_bytes);
        /* Bilinear interpolation in two dot products, with weights (255 - f, f) made by inverting one
         * byte: first down the columns, then across. Texels are stored less 128, which the constant puts
         * back. */
        const I32 pair = dot_bytes(spread_third_byte(fractions) ^ 0x00ff00ff, join_halves(left, right));
        const I32 value = dot_halves(pair, spread_first_byte(fractions) ^ 0xff) + 128 * 255 * 255;
        store(tap->target, mad(to_float(value), tap->weight, load(tap->target)));
    }
    queue->end = taps_first(queue);
}
