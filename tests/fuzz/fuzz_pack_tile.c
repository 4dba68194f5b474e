/* Any bytes as a tile's planes, under a checksum that is right. Values must stay within the entry's range. */
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

#include "os/memory.h"
#include "terrain/pack/tile.h"

enum { CHOICES = 3, HEADER_BYTES = 5 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size <= CHOICES) return 0;
    const size_t length = HEADER_BYTES + (size_t)(data[0] % 7) * PACK_TILE_SAMPLES + data[0] / 250;
    uint8_t *planes = NEW(uint8_t, length), *packed = NEW(uint8_t, ZSTD_compressBound(length));
    for (size_t done = 0, count = size - CHOICES; done < length; done += PACK_TILE_SAMPLES)
        memcpy(planes + done, data + CHOICES, count < length - done ? count : length - done);
    PackEntry entry = {.low = -1000000, .high = 2000000, .shift = data[1] % 17, .whole = data[2] & 1};
    entry.checksum = XXH3_64bits_withSeed(planes, length, entry.shift + 256u * entry.whole);
    TileCodec *codec = tile_codec_create();
    PackTile *tile = NEW(PackTile, 1);
    const size_t packed_size = ZSTD_compress(packed, ZSTD_compressBound(length), planes, length, 1);
    if (tile_decode(codec, packed, packed_size, &entry, tile))
        for (int i = 0; i < PACK_TILE_SAMPLES; i++)
            if (tile->values[i] < entry.low || tile->values[i] > entry.high) abort();
    tile_decode(codec, data, size, &entry, tile);
    tile_codec_destroy(codec);
    free(tile);
    free(packed);
    free(planes);
    return 0;
}
