#include "render/cast/strides.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "os/memory.h"

/* A stride, seen side on, is between half this and this long. */
static const double STRIDE_PX = 12;
/* So that a small picture's ground has much the same shape as a large one's. */
enum { FEWEST_PER_LEVEL = 96 };

int strides_per_level(double focal_px) {
    return max_int((int)(focal_px / STRIDE_PX / STRIDE_CHUNK + 0.5) * STRIDE_CHUNK, FEWEST_PER_LEVEL);
}

int strides_first_level(const Terrain *terrain, CubePoint under, double clearance_m, int per_level) {
    return terrain_level_for(terrain, clearance_m / per_level / cell_shrink(under));
}

static void add_chunk(Strides *strides, double reach, double stride) {
    if (strides->count == strides->capacity) {
        strides->capacity += 64 * STRIDE_CHUNK;
        float **arrays[] = {&strides->reach, &strides->sine, &strides->versine};
        for (int i = 0; i < COUNT_OF(arrays); i++)
            *arrays[i] = memory_resize(*arrays[i], (size_t)strides->capacity + 1, sizeof(float));
    }
    float *restrict reaches = strides->reach + strides->count;
    float *restrict sine = strides->sine + strides->count;
    float *restrict versine = strides->versine + strides->count;
    for (int i = 0; i <= STRIDE_CHUNK; i++) {
        const float tangent = (float)reach + (float)i * (float)stride, secant = sqrtf(1 + tangent * tangent);
        reaches[i] = tangent;
        sine[i] = tangent / secant;
        versine[i] = sine[i] * tangent / (1 + secant); /* 1 - cos, without the cancellation */
    }
    strides->count += STRIDE_CHUNK;
}

void strides_plan(Strides *strides, CubePoint under, int first_level, int per_level, double last_reach) {
    strides->count = 0;
    strides->per_level = per_level;
    strides->first_level = first_level;
    const double shrink = cell_shrink(under);
    for (double reach = 0; reach < last_reach;) {
        /* Far round the sphere, a step of reach covers less and less ground: d(arc) = d(reach) / (1 +
         * reach^2). Past 45 degrees, strides grow to make up for it. */
        const double stride = cube_cell_m(strides_level(strides, strides->count), shrink) *
                              (reach > 1 ? (1 + reach * reach) / 2 : 1);
        add_chunk(strides, reach, stride);
        reach += STRIDE_CHUNK * stride;
    }
}

void strides_free(Strides *strides) {
    free(strides->reach);
    free(strides->sine);
    free(strides->versine);
}
