#include <stdlib.h>
#include <string.h>

#include "math/scalar.h"
#include "os/memory.h"
#include "render/cast/cast.h"

/* Hands out consecutive arrays; with no memory, it only adds up their size. */
static void *carve(char *memory, size_t *used, int words) {
    void *array = memory ? memory + *used : NULL;
    *used += ((size_t)words / PACKET + 3) * PACKET * sizeof(float);
    return array;
}

static size_t lay_out(CastScratch *scratch, char *memory) {
    const int strides = scratch->stride_capacity, rows = scratch->row_capacity + SPARE_ROWS;
    size_t used = 0;
    scratch->stride_from = carve(memory, &used, strides);
    scratch->stride_to = carve(memory, &used, strides);
    for (int guide = 0; guide < STRIP_GUIDES; guide++) {
        scratch->guide_row[guide] = carve(memory, &used, strides);
        scratch->guide_depth_m[guide] = carve(memory, &used, strides);
    }
    scratch->packet_low = carve(memory, &used, strides);
    scratch->packet_high = carve(memory, &used, strides);
    scratch->reach = carve(memory, &used, rows * PACKET);
    scratch->brightness = carve(memory, &used, rows * PACKET);
    scratch->runs = carve(memory, &used, rows);
    scratch->colour = carve(memory, &used, rows * STRIP_PITCH);
    scratch->distance_m = carve(memory, &used, rows * STRIP_PITCH);
    return used;
}

void cast_scratch_reserve(CastScratch *scratch, int strides, int rows) {
    if (strides <= scratch->stride_capacity && rows <= scratch->row_capacity) return;
    scratch->stride_capacity = max_int(scratch->stride_capacity, 2 * strides);
    scratch->row_capacity = max_int(scratch->row_capacity, rows);
    free(scratch->memory);
    const size_t bytes = lay_out(scratch, NULL);
    scratch->memory = memset(memory_aligned(bytes), 0, bytes);
    lay_out(scratch, scratch->memory);
}
