#include "view/ui/sprite.h"

#include <math.h>
#include <stdlib.h>

#include <stb_truetype.h>

#include "math/scalar.h"
#include "os/files.h"
#include "os/memory.h"
#include "os/paths.h"

typedef struct {
    char *file;
    stbtt_fontinfo info;
    double cap_height;      /* in the font's units */
    double advances[0x100]; /* of the commonest letters, in heights of a capital */
} Font;

struct Fonts {
    Font faces[FACE_COUNT];
};

static const char *const FONT_FILES[FACE_COUNT] = {
    [FACE_BODY] = "fonts/B612-Regular.otf",
    [FACE_LABEL] = "fonts/routed-gothic.ttf",
    [FACE_HEADING] = "fonts/routed-gothic-wide.ttf",
    [FACE_WIRE] = "fonts/Quicksand-Light.ttf",
};

/* The font in which a letter is drawn: one that the face lacks comes from whichever face has it. */
static const Font *font_with(const Fonts *fonts, Face face, uint32_t letter) {
    if (letter == '1' && face != FACE_WIRE) face = FACE_BODY; /* the engraver's 1 reads as an I */
    for (int i = 0; i < FACE_COUNT; i++) {
        const Font *font = &fonts->faces[((int)face + FACE_COUNT - i) % FACE_COUNT];
        if (stbtt_FindGlyphIndex(&font->info, (int)letter)) return font;
    }
    return &fonts->faces[face];
}

static double measure_advance(const Font *font, uint32_t letter) {
    int advance = 0;
    stbtt_GetCodepointHMetrics(&font->info, (int)letter, &advance, NULL);
    return advance / font->cap_height;
}

static bool font_load(Font *font, const char *name, Error *error) {
    SCOPED char *path = paths_shipped(name);
    font->file = files_read(path, 1 << 20, NULL, error);
    int top = 0;
    const bool ok = font->file && ((stbtt_InitFont(&font->info, (const unsigned char *)font->file, 0) &&
                                    stbtt_GetCodepointBox(&font->info, 'H', NULL, NULL, NULL, &top)) ||
                                   error_set(error, "%s: not a font", path));
    font->cap_height = top;
    return ok;
}

Fonts *fonts_load(Error *error) {
    Fonts *fonts = NEW(Fonts, 1);
    for (int i = 0; i < FACE_COUNT; i++) {
        if (font_load(&fonts->faces[i], FONT_FILES[i], error)) continue;
        fonts_destroy(fonts);
        return NULL;
    }
    for (Face face = 0; face < FACE_COUNT; face++)
        for (uint32_t letter = 0; letter < 0x100; letter++)
            fonts->faces[face].advances[letter] = measure_advance(font_with(fonts, face, letter), letter);
    return fonts;
}

void fonts_destroy(Fonts *fonts) {
    if (!fonts) return;
    for (int i = 0; i < FACE_COUNT; i++) free(fonts->faces[i].file);
    free(fonts);
}

double fonts_advance(const Fonts *fonts, Face face, uint32_t letter) {
    return letter < 0x100 ? fonts->faces[face].advances[letter]
                          : measure_advance(font_with(fonts, face, letter), letter);
}

/* Averages each of `count` values, `step` apart, with its `radius` neighbours on either side. */
static void blur_line(uint8_t *values, int count, int step, int radius) {
    SCOPED int *sums = NEW(int, count + 1);
    for (int i = 0; i < count; i++) sums[i + 1] = sums[i] + values[i * step];
    for (int i = 0; i < count; i++) {
        const int sum = sums[min_int(i + radius + 1, count)] - sums[max_int(i - radius, 0)];
        values[i * step] = (uint8_t)((sum + radius) / (2 * radius + 1));
    }
}

enum { BLUR_PASSES = 2 };

static void blur(Sprite *sprite, int radius) {
    for (int pass = 0; pass < BLUR_PASSES; pass++) {
        for (int y = 0; y < sprite->height; y++)
            blur_line(sprite->coverage + y * sprite->width, sprite->width, 1, radius);
        for (int x = 0; x < sprite->width; x++)
            blur_line(sprite->coverage + x, sprite->height, sprite->width, radius);
    }
}

Sprite sprite_letter(const Fonts *fonts, Face face, uint32_t letter, int height_px, double shift_px,
                     int blur_px) {
    const Font *font = font_with(fonts, face, letter);
    const float scale = (float)(height_px / font->cap_height), shift = (float)shift_px;
    int left = 0, top = 0, right = 0, bottom = 0;
    stbtt_GetCodepointBitmapBoxSubpixel(&font->info, (int)letter, scale, scale, shift, 0, &left, &top, &right,
                                        &bottom);
    const int margin = BLUR_PASSES * blur_px;
    Sprite sprite = {right - left + 2 * margin, bottom - top + 2 * margin, left - margin, top - margin};
    sprite.coverage = NEW(uint8_t, sprite.width * sprite.height + 1);
    stbtt_MakeCodepointBitmapSubpixel(&font->info, sprite.coverage + margin * sprite.width + margin,
                                      right - left, bottom - top, sprite.width, scale, scale, shift, 0,
                                      (int)letter);
    if (blur_px) blur(&sprite, blur_px);
    /* Blending is not in linear light, which would leave thin light strokes too dim. */
    for (int i = 0; i < sprite.width * sprite.height; i++) {
        const int value = sprite.coverage[i];
        sprite.coverage[i] = (uint8_t)(value + value * (255 - value) / 512);
    }
    return sprite;
}

static double inside(double depth_px, double softness_px) {
    return softness_px > 1 ? smoothstep(-softness_px / 2, softness_px / 2, depth_px)
                           : clamp(depth_px + 0.5, 0, 1);
}

Sprite sprite_round(double radius_px, double stroke_px, double softness_px) {
    const int reach = (int)ceil(radius_px + softness_px / 2) + 1, side = 2 * reach + 2;
    const Sprite sprite = {side, side, -reach, -reach, NEW(uint8_t, side * side)};
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            const double dx = fmax(fabs(x - reach - 0.5) - 1, 0), dy = fmax(fabs(y - reach - 0.5) - 1, 0);
            const double depth = radius_px - hypot(dx, dy);
            const double hole = stroke_px > 0 ? inside(depth - stroke_px, softness_px) : 0;
            sprite.coverage[y * side + x] = (uint8_t)lround(255 * (inside(depth, softness_px) - hole));
        }
    return sprite;
}

Sprite sprite_stripe(double width_px) {
    const int reach = (int)ceil(width_px / 2 + 0.5);
    const Sprite sprite = {1, 2 * reach + 1, 0, -reach, NEW(uint8_t, 2 * reach + 1)};
    for (int y = 0; y < sprite.height; y++)
        sprite.coverage[y] = (uint8_t)lround(255 * inside(width_px / 2 - abs(y - reach), 0));
    return sprite;
}
