/* Every number here is part of the ground that recordings hold: to change one, raise DETAIL_VERSION. */
#include "terrain/height/relief/sharpening.h"

#include <stdlib.h>

#include "os/memory.h"
#include "terrain/height/memo.h"
#include "terrain/height/patch_kernel.h"
#include "terrain/height/relief/seam.h"
#include "terrain/height/stack.h"

/* Blocks are filtered one at a time, inside a margin that is wider than the filters' reach of 13 samples. */
enum {
    CELLS_BITS = 6,
    CELLS = 1 << CELLS_BITS,
    MARGIN = 16,
    SIDE = CELLS + 2 * MARGIN,
    SAMPLES = SIDE * SIDE,
    MOST_LIFT_M = 1200,
};

struct Sharpening {
    Survey *survey;
    int sheet, level; /* the level is -1 if the built-in heights do not show */
    double relief;
    Memo *blocks;
};

typedef struct {
    TileKey key;
    Height lifts[CELLS * CELLS];
} LiftBlock;

/* Heights are in metres at true scale. */
typedef struct {
    float height[SAMPLES], floor[SAMPLES], top[SAMPLES], grey[SAMPLES], darkest[SAMPLES];
    float crisp[SAMPLES], hills[SAMPLES], gathered[SAMPLES], mean[2][SAMPLES], scratch[SAMPLES];
} BlockFields;

Sharpening *sharpening_create(Survey *survey) {
    const int sheet = survey_global_sheet(survey);
    const Stacked *global = sheet < 0 ? NULL : &survey_heights(survey)->items[sheet];
    Sharpening *sharpening = NEW(Sharpening, 1);
    *sharpening = (Sharpening){survey, sheet, global && global->built_in ? global->level + 1 : -1,
                               survey_relief(survey), memo_create()};
    return sharpening;
}

void sharpening_destroy(Sharpening *sharpening) {
    if (!sharpening) return;
    memo_destroy(sharpening->blocks);
    free(sharpening);
}

typedef enum { FILTER_MEAN, FILTER_LEAST, FILTER_GREATEST } BoxFilter;

/* Rows run on into each other, which spoils only the margin. */
static inline __attribute__((always_inline)) void
filter_along(BoxFilter filter, int radius, int stride, const float *restrict from, float *restrict to) {
    for (int i = radius * stride; i < SAMPLES - radius * stride; i++) {
        float result = from[i - radius * stride];
        for (int k = 1 - radius; k <= radius; k++) {
            const float value = from[i + k * stride];
            result = filter == FILTER_MEAN    ? result + value
                     : filter == FILTER_LEAST ? (value < result ? value : result)
                                              : (value > result ? value : result);
        }
        to[i] = filter == FILTER_MEAN ? result * (1 / (float)(2 * radius + 1)) : result;
    }
}

/* Over a square. `from` and `to` may be the same. */
static inline __attribute__((always_inline)) void filter_box(BlockFields *fields, BoxFilter filter,
                                                             int radius, const float *from, float *to) {
    filter_along(filter, radius, 1, from, fields->scratch);
    filter_along(filter, radius, SIDE, fields->scratch, to);
}

static void mean_of_3(BlockFields *fields, const float *from, float *to) {
    filter_box(fields, FILTER_MEAN, 1, from, to);
}

/* Close to a Gaussian of 1.6 samples. */
static void gaussian_blur(BlockFields *fields, const float *from, float *to) {
    filter_box(fields, FILTER_MEAN, 2, from, to);
    mean_of_3(fields, to, to);
}

static void lower_envelope(BlockFields *fields, const float *from, float *to) {
    filter_box(fields, FILTER_LEAST, 4, from, to);
    gaussian_blur(fields, to, to);
}

static void upper_envelope(BlockFields *fields, const float *from, float *to) {
    filter_box(fields, FILTER_GREATEST, 4, from, to);
    gaussian_blur(fields, to, to);
}

static void read_fields(const Sharpening *sharpening, GridRect rect, BlockFields *fields) {
    enum { COARSE_SIDE = SIDE / 2 + 3 };
    SCOPED struct {
        Height coarse[COARSE_SIDE * COARSE_SIDE], fine[SAMPLES];
        uint8_t cover[COARSE_SIDE * COARSE_SIDE];
        Albedo albedo[SAMPLES];
    } *data = memory_resize(NULL, 1, sizeof *data);
    const GridRect coarse = {rect.face,      rect.level - 1, rect.x / 2 - 1,
                             rect.y / 2 - 1, COARSE_SIDE,    COARSE_SIDE};
    survey_gather_heights(sharpening->survey, sharpening->sheet, coarse, data->coarse, data->cover);
    KERNEL_FOR(ISA_BASE, patch_kernels)
        ->upsample_heights(data->coarse + COARSE_SIDE + 1, COARSE_SIDE, data->fine, SIDE);
    for (int i = 0; i < SAMPLES; i++) data->albedo[i] = DEFAULT_ALBEDO;
    survey_overlay_albedo(sharpening->survey, rect, data->albedo, SIDE);
    const float per_step = (float)(1 / (HEIGHT_STEPS_PER_M * sharpening->relief));
    for (int i = 0; i < SAMPLES; i++) {
        fields->height[i] = (float)data->fine[i] * per_step;
        fields->grey[i] = (float)data->albedo[i] / 256;
    }
}

static inline float positive_part(float x) { return (x + fabsf(x)) / 2; }

/* 1 up to `from`, and 0 beyond `to`. */
static inline float fade(float from, float to, float x) {
    const float t = 1 - positive_part(1 - positive_part((to - x) * (1 / (to - from))));
    return t * t * (3 - 2 * t);
}

/* Takes height from the foot of each hill, and most from low ground that is as dark as a mare nearby. */
static void gather_hills(BlockFields *fields) {
    static const float FOOT = 0.5f, LEAST_RANGE_M = 20; /* the first as a share of the range */
    static const float MARE_GREY = 105, SHORE_GREYS = 35, FLOODING = 0.75f;
    for (int i = 0; i < SAMPLES; i++) {
        fields->hills[i] = positive_part(fields->height[i] - fields->floor[i]);
        const float hill = positive_part(fields->crisp[i] - fields->floor[i]);
        const float up = hill / (positive_part(fields->top[i] - fields->floor[i]) + LEAST_RANGE_M);
        const float mare = fade(MARE_GREY, MARE_GREY + 25, fields->darkest[i]) *
                           fade(0, SHORE_GREYS, fields->grey[i] - fields->darkest[i]) * fade(0.5f, 1.4f, up);
        fields->gathered[i] = hill * up * up / (up * up + FOOT * FOOT) * (1 - FLOODING * mare);
    }
}

static void filter_block(const Sharpening *sharpening, LiftBlock *block) {
    static const float UNSHARP = 1.3f, LEAST_HILL_M = 0.3f;
    SCOPED BlockFields *fields = NEW(BlockFields, 1);
    read_fields(sharpening, grid_rect_of(block->key, CELLS, MARGIN, SIDE), fields);
    mean_of_3(fields, fields->height, fields->crisp);
    mean_of_3(fields, fields->crisp, fields->crisp);
    for (int i = 0; i < SAMPLES; i++)
        fields->crisp[i] = fields->height[i] + UNSHARP * (fields->height[i] - fields->crisp[i]);
    lower_envelope(fields, fields->height, fields->floor);
    upper_envelope(fields, fields->height, fields->top);
    mean_of_3(fields, fields->grey, fields->grey);
    lower_envelope(fields, fields->grey, fields->darkest);
    gather_hills(fields);

    /* What is left is scaled to the volume that was there, as in a step of Richardson and Lucy's method. */
    gaussian_blur(fields, fields->hills, fields->mean[0]);
    gaussian_blur(fields, fields->gathered, fields->mean[1]);
    float *gains = fields->mean[0];
    for (int i = 0; i < SAMPLES; i++)
        gains[i] = (gains[i] + LEAST_HILL_M) / (fields->mean[1][i] + LEAST_HILL_M);
    gaussian_blur(fields, gains, gains);
    const float steps_per_m = (float)(HEIGHT_STEPS_PER_M * sharpening->relief);
    for (int y = 0; y < CELLS; y++)
        for (int x = 0; x < CELLS; x++) {
            const int i = (y + MARGIN) * SIDE + x + MARGIN;
            const float lift_m = fields->gathered[i] * gains[i] - fields->hills[i];
            const float share = lift_m / MOST_LIFT_M;
            block->lifts[y * CELLS + x] = (Height)(lift_m / sqrtf(1 + share * share) * steps_per_m);
        }
}

/* Leaves in `block` the one that holds the sample. */
static Height lift_at(const Sharpening *sharpening, FaceSample sample, LiftBlock *block) {
    const TileKey key = {sample.face, sharpening->level, (int32_t)(sample.x >> CELLS_BITS),
                         (int32_t)(sample.y >> CELLS_BITS)};
    const TileKey held = block->key;
    if (held.level != key.level || held.face != key.face || held.x != key.x || held.y != key.y) {
        block->key = key;
        if (!memo_get(sharpening->blocks, 0, key, block->lifts)) {
            filter_block(sharpening, block);
            memo_put(sharpening->blocks, 0, key, block->lifts, sizeof block->lifts);
        }
    }
    return block->lifts[(sample.y & (CELLS - 1)) * CELLS + (sample.x & (CELLS - 1))];
}

static int64_t next_block(int64_t sample) { return (sample | (CELLS - 1)) + 1; }

void sharpening_add(const Sharpening *sharpening, GridRect rect, Height *heights) {
    if (sharpening->level < 0 || rect.level != sharpening->level) return;
    SCOPED LiftBlock *own = memory_resize(NULL, 2, sizeof *own);
    LiftBlock *other = own + 1;
    own->key = other->key = (TileKey){.level = -1};
    const int64_t right = rect.x + rect.width, bottom = rect.y + rect.height;
    for (int64_t top = rect.y; top < bottom; top = next_block(top))
        for (int64_t left = rect.x; left < right; left = next_block(left))
            for (int64_t y = top; y < bottom && y < next_block(top); y++)
                for (int64_t x = left; x < right && x < next_block(left); x++) {
                    const FaceSample sample = {rect.face, x, y};
                    heights[(y - rect.y) * rect.width + x - rect.x] +=
                        seam_holds(rect.level, x, y)
                            ? lift_at(sharpening, seam_owner(rect.level, sample), other)
                            : lift_at(sharpening, sample, own);
                }
}

double sharpening_bound_m(const Sharpening *sharpening, int level) {
    return level < sharpening->level ? MOST_LIFT_M * sharpening->relief : 0;
}
