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

static void fill(ShadowMask *mask, int row, TexelSpan span) {
    for (int word = span.first / 64; span.first < span.end && 64 * word < span.end; word++)
        mask->bits[row * mask->row_words + word] |= bits_in(span, word);
}

/* The corners run anticlockwise, so sides that go down bound a row on the left. */
static void draw_triangle(ShadowMask *mask, const vec2s corners[3]) {
    vec2s sides[3];
    for (int i = 0; i < 3; i++) sides[i] = glms_vec2_sub(corners[(i + 1) % 3], corners[i]);
    if (glms_vec2_cross(sides[0], sides[1]) <= 0) return;
    const float reach = mask->rough ? 0.5f : 0;
    const vec2s low =
                    glms_vec2_subs(glms_vec2_minv(corners[0], glms_vec2_minv(corners[1], corners[2])), reach),
                high =
                    glms_vec2_adds(glms_vec2_maxv(corners[0], glms_vec2_maxv(corners[1], corners[2])), reach);
    const TexelSpan rows = centres_between(mask, low.y, high.y);
    if (mask->rough) {
        const TexelSpan span = centres_between(mask, low.x, high.x);
        for (int row = rows.first; row < rows.end; row++) fill(mask, row, span);
        return;
    }
    float slopes[3];
    for (int i = 0; i < 3; i++) slopes[i] = sides[i].y == 0 ? 0 : sides[i].x / sides[i].y;
    for (int row = rows.first; row < rows.end; row++) {
        float left = low.x, right = high.x;
        for (int i = 0; i < 3; i++) {
            const float x = corners[i].x + slopes[i] * ((float)row + 0.5f - corners[i].y);
            if (sides[i].y < 0) left = glm_max(left, x);
            if (sides[i].y > 0) right = glm_min(right, x);
        }
        fill(mask, row, centres_between(mask, left, right));
    }
}

void shadow_mask_draw(ShadowMask *mask, const Mesh *mesh, const ShadowMapLayout *map, bool rough) {
    const int side = rough ? ROUGH_SIDE : map->side, row_words = (side + 63) / 64;
    const vec2s margin = glms_vec2_adds(map->stray, 1 / (float)map->side); /* a texel, for the filter */
    free(mask->bits);
    *mask = (ShadowMask){side, row_words, NEW(uint64_t, side * row_words), rough,
                         glms_vec2_scale(margin, (float)side)};
    if (rough) mask->margin = glms_vec2_adds(mask->margin, 0.5f);
    for (const uint32_t *index = mesh->indices; index < mesh->indices + mesh->index_count; index += 3) {
        vec2s corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = glms_vec2_scale(
                glms_vec2(glms_mat4_mulv3(map->to_map, mesh->vertices[index[i]].position, 1)), (float)side);
        draw_triangle(mask, corners);
    }
}

void shadow_mask_free(ShadowMask *mask) {
    free(mask->bits);
    *mask = (ShadowMask){0};
}

MaskShade shadow_mask_under(const ShadowMask *mask, vec2s low, vec2s high) {
    const float side = (float)mask->side;
    const TexelSpan span =
                        centres_between(mask, low.x * side - mask->margin.x, high.x * side + mask->margin.x),
                    rows =
                        centres_between(mask, low.y * side - mask->margin.y, high.y * side + mask->margin.y);
    uint64_t set = 0, clear = 0;
    for (int word = span.first / 64; span.first < span.end && 64 * word < span.end; word++) {
        const uint64_t wanted = bits_in(span, word);
        for (int row = rows.first; row < rows.end; row++) {
            const uint64_t bits = mask->bits[row * mask->row_words + word];
            set |= bits & wanted, clear |= ~bits & wanted;
            if (set && (clear || mask->rough)) return SHADE_SOME;
        }
    }
    return set ? SHADE_ALL : SHADE_NONE;
}
