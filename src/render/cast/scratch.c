#include "render/cast/scratch.h"

#include <string.h>

#include "math/scalar.h"
#include "os/memory.h"

/* Hands out consecutive arrays; with no memory, it only adds up their size. */
static void *next_array(char *memory, size_t *used, int words) {
    void *array = memory ? memory + *used : NULL;
    *used += ((size_t)words / PACKET + 3) * PACKET * sizeof(float);
    return array;
}

static size_t lay_out(CastScratch *scratch, char *memory) {
    const int strides = scratch->stride_capacity, rows = scratch->row_capacity + SPARE_ROWS;
    size_t used = 0;
    scratch->stride_from = next_array(memory, &used, strides);
    scratch->stride_to = next_array(memory, &used, strides);
    for (int guide = 0; guide < STRIP_GUIDES; guide++) {
        scratch->guide_row[guide] = next_array(memory, &used, strides);
        scratch->guide_depth_m[guide] = next_array(memory, &used, strides);
        scratch->guide_gain[guide] = next_array(memory, &used, strides);
    }
    scratch->first_row = next_array(memory, &used, strides);
    scratch->last_row = next_array(memory, &used, strides);
    scratch->reach = next_array(memory, &used, rows * PACKET);
    scratch->gain = next_array(memory, &used, rows * PACKET);
    scratch->brightness = next_array(memory, &used, rows * PACKET);
    scratch->runs = next_array(memory, &used, rows);
    scratch->first_column = next_array(memory, &used, rows);
    scratch->columns_per_pixel = next_array(memory, &used, rows);
    scratch->colour = next_array(memory, &used, rows * STRIP_PITCH);
    scratch->distance_m = next_array(memory, &used, rows * STRIP_PITCH);
    return used;
}

void cast_scratch_reserve(CastScratch *scratch, int strides, int rows) {
    if (strides <= scratch->stride_capacity && rows <= scratch->row_capacity) return;
    scratch->stride_capacity = max_int(scratch->stride_capacity, 2 * strides);
    scratch->row_capacity = max_int(scratch->row_capacity, rows);
    memory_free_aligned(scratch->memory);
    const size_t bytes = lay_out(scratch, NULL);
    scratch->memory = memset(memory_aligned(bytes), 0, bytes);
    lay_out(scratch, scratch->memory);
}
