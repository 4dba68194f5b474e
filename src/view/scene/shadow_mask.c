#include "view/scene/shadow_mask.h"

#include <stdlib.h>

#include "os/memory.h"

enum { ROUGH_SIDE = 64 };

/* Texels from `first` up to `end`, along one axis. */
typedef struct {
    int first, end;
} TexelSpan;

/* Those whose centres lie between two places, which are in texels. */
static TexelSpan centres_between(const ShadowMask *mask, float from, float to) {
    const float side = (float)mask->side;
    return (TexelSpan){(int)glm_clamp(from + 0.5f, 0, side), (int)glm_clamp(to + 0.5f, 0, side)};
}

/* The bits of one word of a row that a span, which is not empty, takes in. */
static uint64_t bits_in(TexelSpan span, int word) {
    const int first = span.first - 64 * word, end = span.end - 64 * word;
    return (first > 0 ? UINT64_MAX << first : UINT64_MAX) &
           (end < 64 ? UINT64_MAX >> (64 - end) : UINT64_MAX);
}

static void fill(ShadowMask *mask, int row, TexelSpan span, float depth) {
    for (int i = span.first / 64; span.first < span.end && 64 * i < span.end; i++) {
        MaskWord *word = &mask->words[i * mask->side + row];
        *word = (MaskWord){word->bits | bits_in(span, i), glm_max(word->deepest, depth)};
    }
}

/* The corners run anticlockwise, so sides that go down bound a row on the left. */
static void draw_triangle(ShadowMask *mask, const vec3s corners[3]) {
    vec3s sides[3];
    for (int i = 0; i < 3; i++) sides[i] = glms_vec3_sub(corners[(i + 1) % 3], corners[i]);
    const vec3s normal = glms_vec3_cross(sides[0], sides[1]);
    if (normal.z <= 0) return;
    const vec3s low = glms_vec3_minv(corners[0], glms_vec3_minv(corners[1], corners[2])),
                high = glms_vec3_maxv(corners[0], glms_vec3_maxv(corners[1], corners[2]));
    if (mask->rough) {
        const TexelSpan rows = centres_between(mask, low.y - 0.5f, high.y + 0.5f),
                        span = centres_between(mask, low.x - 0.5f, high.x + 0.5f);
        for (int row = rows.first; row < rows.end; row++) fill(mask, row, span, INFINITY);
        return;
    }
    const TexelSpan rows = centres_between(mask, low.y, high.y);
    const vec2s deepening = {{-normal.x / normal.z, -normal.y / normal.z}};
    float slopes[3];
    for (int i = 0; i < 3; i++) slopes[i] = sides[i].y == 0 ? 0 : sides[i].x / sides[i].y;
    for (int row = rows.first; row < rows.end; row++) {
        const float y = (float)row + 0.5f;
        float left = low.x, right = high.x;
        for (int i = 0; i < 3; i++) {
            const float x = corners[i].x + slopes[i] * (y - corners[i].y);
            if (sides[i].y < 0) left = glm_max(left, x);
            if (sides[i].y > 0) right = glm_min(right, x);
        }
        const float depth = corners[0].z + deepening.y * (y - corners[0].y) +
                            deepening.x * ((deepening.x > 0 ? right : left) - corners[0].x);
        fill(mask, row, centres_between(mask, left, right), glm_min(depth, high.z));
    }
}

void shadow_mask_draw(ShadowMask *mask, const Mesh *mesh, const ShadowMapLayout *map, bool rough) {
    const int side = rough ? ROUGH_SIDE : map->side;
    const vec2s margin = glms_vec2_adds(map->stray, 1 / (float)map->side); /* a texel, for the filter */
    free(mask->words);
    *mask = (ShadowMask){side, NEW(MaskWord, (side + 63) / 64 * side), rough,
                         glms_vec2_scale(margin, (float)side)};
    if (rough) mask->margin = glms_vec2_adds(mask->margin, 0.5f);
    const mat4s to_texels =
        glms_mat4_mul(glms_scale_make((vec3s){{(float)side, (float)side, 1}}), map->to_map);
    for (int first = 0; first < mesh->index_count; first += 3) {
        vec3s corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = glms_mat4_mulv3(to_texels, mesh->vertices[mesh->indices[first + i]].position, 1);
        draw_triangle(mask, corners);
    }
}

void shadow_mask_free(ShadowMask *mask) {
    free(mask->words);
    *mask = (ShadowMask){0};
}

MaskShade shadow_mask_under(const ShadowMask *mask, vec3s low, vec3s high) {
    const float side = (float)mask->side;
    const TexelSpan span =
                        centres_between(mask, low.x * side - mask->margin.x, high.x * side + mask->margin.x),
                    rows =
                        centres_between(mask, low.y * side - mask->margin.y, high.y * side + mask->margin.y);
    bool dark = false, unsure = false;
    for (int i = span.first / 64; span.first < span.end && 64 * i < span.end; i++) {
        const uint64_t wanted = bits_in(span, i);
        for (int row = rows.first; row < rows.end; row++) {
            const MaskWord *word = &mask->words[i * mask->side + row];
            dark |= (word->bits & wanted) != 0;
            unsure |= (~word->bits & wanted) != 0 || low.z <= word->deepest;
            if (dark && unsure) return SHADE_SOME;
        }
    }
    return dark ? SHADE_ALL : SHADE_NONE;
}
