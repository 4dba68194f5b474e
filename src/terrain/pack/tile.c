/* Each value is stored as its difference from the plane through its left, upper and upper-left neighbours.
 * On smooth ground, the difference in the row above is subtracted too. The differences are split into byte
 * planes, the cover follows unless the tile is whole, and zstd does the rest. Arithmetic is unsigned, so it
 * may wrap. */
#include "terrain/pack/tile.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

#include "os/memory.h"

enum { MAX_PLANES = 4, ZSTD_LEVEL = 1 };

/* The uncompressed form. */
typedef struct {
    uint8_t first[4]; /* the first value, low byte first */
    uint8_t smooth;   /* 1 or 0 */
    uint8_t planes[(MAX_PLANES + 1) * PACK_TILE_SAMPLES];
} Planes;

struct TileCodec {
    ZSTD_CCtx *compressor;
    ZSTD_DCtx *decompressor;
    Planes raw;
    uint32_t differences[PACK_TILE_SAMPLES];
};

TileCodec *tile_codec_create(void) { return NEW(TileCodec, 1); }

void tile_codec_destroy(TileCodec *codec) {
    if (!codec) return;
    ZSTD_freeCCtx(codec->compressor);
    ZSTD_freeDCtx(codec->decompressor);
    free(codec);
}

static uint32_t zigzag(uint32_t x) { return x << 1 ^ (0u - (x >> 31)); }
static uint32_t unzigzag(uint32_t x) { return x >> 1 ^ (0u - (x & 1)); }

/* The same planes mean other values under another shift. */
static uint64_t checksum_of(const Planes *raw, size_t size, const PackEntry *entry) {
    return XXH3_64bits_withSeed(raw, size, entry->shift + (entry->whole ? 256u : 0));
}

/* Rounds to whole steps. A sample with no cover repeats the one before, which costs the fewest bits. */
static void quantise(const PackTile *tile, int first_covered, PackEntry *entry, int32_t *restrict steps) {
    const int shift = entry->shift, half = (1 << shift) / 2;
    for (int i = 0; i < PACK_TILE_SAMPLES; i++) steps[i] = (tile->values[i] + half) >> shift;
    steps[0] = steps[first_covered];
    if (!entry->whole)
        for (int i = 1; i < PACK_TILE_SAMPLES; i++)
            if (!tile->cover[i]) steps[i] = steps[i % PACK_TILE_SIDE ? i - 1 : i - PACK_TILE_SIDE];
    int low = steps[0], high = steps[0];
    for (int i = 0; i < PACK_TILE_SAMPLES; i++) {
        low = min_int(low, steps[i]);
        high = max_int(high, steps[i]);
    }
    entry->low = low * (1 << shift);
    entry->high = high * (1 << shift);
}

static void differentiate(uint32_t *values) {
    uint32_t above[PACK_TILE_SIDE], down[PACK_TILE_SIDE + 1] = {0};
    for (int x = 0; x < PACK_TILE_SIDE; x++) above[x] = values[0];
    for (uint32_t *row = values; row < values + PACK_TILE_SAMPLES; row += PACK_TILE_SIDE) {
        for (int x = 0; x < PACK_TILE_SIDE; x++) down[x + 1] = row[x] - above[x];
        memcpy(above, row, sizeof above);
        for (int x = 0; x < PACK_TILE_SIDE; x++) row[x] = down[x + 1] - down[x];
    }
}

/* Judged on a few rows. */
static bool is_smooth(const uint32_t *differences) {
    uint64_t plain = 0, bent = 0;
    for (int y = 8; y < PACK_TILE_SIDE; y += 16)
        for (int i = y * PACK_TILE_SIDE + 1; i < (y + 1) * PACK_TILE_SIDE; i++) {
            plain += zigzag(differences[i]);
            bent += zigzag(differences[i] - differences[i - PACK_TILE_SIDE]);
        }
    return bent < plain;
}

/* Makes the differences small and positive, and returns all their bits together. */
static uint32_t finish_differences(uint32_t *differences, bool smooth) {
    uint32_t above[PACK_TILE_SIDE] = {0}, bits = 0;
    const uint32_t kept = smooth ? UINT32_MAX : 0;
    for (uint32_t *row = differences; row < differences + PACK_TILE_SAMPLES; row += PACK_TILE_SIDE)
        for (int x = 0; x < PACK_TILE_SIDE; x++) {
            const uint32_t difference = row[x];
            bits |= row[x] = zigzag(difference - above[x]);
            above[x] = difference & kept;
        }
    return bits;
}

/* Ends a zstd block after each plane, so that each gets a code of its own. */
static size_t compress_planes(TileCodec *codec, int plane_count, void *data) {
    if (!codec->compressor) codec->compressor = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(codec->compressor, ZSTD_c_compressionLevel, ZSTD_LEVEL);
    ZSTD_CCtx_setPledgedSrcSize(codec->compressor,
                                offsetof(Planes, planes) + (size_t)plane_count * PACK_TILE_SAMPLES);
    ZSTD_outBuffer out = {data, TILE_DATA_LIMIT, 0};
    ZSTD_inBuffer in = {&codec->raw, offsetof(Planes, planes), 0};
    for (int plane = 1; plane <= plane_count; plane++) {
        in.size += PACK_TILE_SAMPLES;
        const ZSTD_EndDirective end = plane < plane_count ? ZSTD_e_flush : ZSTD_e_end;
        if (ZSTD_compressStream2(codec->compressor, &out, &in, end) != 0) abort(); /* out of memory */
    }
    return out.pos;
}

void *tile_encode(TileCodec *codec, const PackTile *tile, PackEntry *entry, size_t *size) {
    int first_covered = 0;
    while (first_covered < PACK_TILE_SAMPLES && !tile->cover[first_covered]) first_covered++;
    if (first_covered == PACK_TILE_SAMPLES) return NULL;
    uint8_t common = COVER_FULL;
    for (int i = 0; i < PACK_TILE_SAMPLES; i++) common &= tile->cover[i];
    entry->whole = common == COVER_FULL;

    uint32_t *restrict differences = codec->differences;
    quantise(tile, first_covered, entry, (int32_t *)differences);
    for (int i = 0; i < 4; i++) codec->raw.first[i] = (uint8_t)(differences[0] >> 8 * i);
    differentiate(differences);
    codec->raw.smooth = is_smooth(differences);
    const uint32_t bits = finish_differences(differences, codec->raw.smooth);
    int plane_count = 0;
    do {
        uint8_t *restrict plane = codec->raw.planes + plane_count * PACK_TILE_SAMPLES;
        for (int i = 0; i < PACK_TILE_SAMPLES; i++) plane[i] = (uint8_t)(differences[i] >> 8 * plane_count);
    } while (++plane_count < MAX_PLANES && bits >> 8 * plane_count);
    if (!entry->whole)
        memcpy(codec->raw.planes + plane_count++ * PACK_TILE_SAMPLES, tile->cover, PACK_TILE_SAMPLES);

    entry->checksum =
        checksum_of(&codec->raw, offsetof(Planes, planes) + (size_t)plane_count * PACK_TILE_SAMPLES, entry);
    void *data = memory_resize(NULL, TILE_DATA_LIMIT, 1);
    *size = compress_planes(codec, plane_count, data);
    return memory_resize(data, *size, 1);
}

static void integrate(const Planes *raw, int plane_count, const PackEntry *entry, int32_t *restrict values) {
    uint32_t first = 0, steps[PACK_TILE_SIDE], row[PACK_TILE_SIDE], above[PACK_TILE_SIDE] = {0};
    const uint32_t kept = raw->smooth ? UINT32_MAX : 0;
    for (int i = 0; i < 4; i++) first |= (uint32_t)raw->first[i] << 8 * i;
    for (int x = 0; x < PACK_TILE_SIDE; x++) steps[x] = first;
    const int shift = entry->shift, low = entry->low, high = entry->high;
    for (int start = 0; start < PACK_TILE_SAMPLES; start += PACK_TILE_SIDE) {
        for (int x = 0; x < PACK_TILE_SIDE; x++) row[x] = raw->planes[start + x];
        for (int plane = 1; plane < plane_count; plane++) {
            const uint8_t *bytes = raw->planes + plane * PACK_TILE_SAMPLES + start;
            for (int x = 0; x < PACK_TILE_SIDE; x++) row[x] |= (uint32_t)bytes[x] << 8 * plane;
        }
        for (int x = 0; x < PACK_TILE_SIDE; x++) above[x] = row[x] = unzigzag(row[x]) + (above[x] & kept);
        uint32_t sum = 0;
#pragma GCC unroll 8
        for (int x = 0; x < PACK_TILE_SIDE; x++) row[x] = sum += row[x];
        for (int x = 0; x < PACK_TILE_SIDE; x++) {
            steps[x] += row[x];
            values[start + x] = clamp_int((int32_t)(steps[x] << shift), low, high);
        }
    }
}

bool tile_decode(TileCodec *codec, const void *data, size_t size, const PackEntry *entry, PackTile *tile) {
    if (!codec->decompressor) codec->decompressor = ZSTD_createDCtx();
    const size_t length =
        ZSTD_decompressDCtx(codec->decompressor, &codec->raw, sizeof codec->raw, data, size);
    if (ZSTD_isError(length) || length % PACK_TILE_SAMPLES != offsetof(Planes, planes)) return false;
    const int plane_count = (int)(length / PACK_TILE_SAMPLES) - !entry->whole;
    if (plane_count < 1 || plane_count > MAX_PLANES) return false;
    if (checksum_of(&codec->raw, length, entry) != entry->checksum) return false;
    integrate(&codec->raw, plane_count, entry, tile->values);
    if (!entry->whole)
        memcpy(tile->cover, codec->raw.planes + plane_count * PACK_TILE_SAMPLES, PACK_TILE_SAMPLES);
    return true;
}
