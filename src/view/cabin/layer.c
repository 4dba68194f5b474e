#include "view/cabin/layer.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "os/memory.h"

enum { TILE = 8 };

void layer_destroy(CabinLayer *layer) {
    picture_destroy(&layer->shown);
    picture_destroy(&layer->next);
    glDeleteRenderbuffers(1, &layer->depth);
    gl_array_free(&layer->mixed);
    free(layer->solid);
    *layer = (CabinLayer){0};
}

static void resize(CabinLayer *layer, int width, int height) {
    layer_destroy(layer);
    glGenRenderbuffers(1, &layer->depth);
    glBindRenderbuffer(GL_RENDERBUFFER, layer->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT32F, width, height);
    for (int i = 0; i < 2; i++) {
        Picture *picture = i ? &layer->next : &layer->shown;
        picture_resize(picture, width, height);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, picture->framebuffer);
        glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, layer->depth);
    }
    layer->mixed = gl_array(NULL, 0);
    gl_attribute(0, 2, GL_FLOAT, 2 * sizeof(float), 0);
}

void layer_bind_next(CabinLayer *layer, int width, int height) {
    if (layer->next.width != width || layer->next.height != height) resize(layer, width, height);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, layer->next.framebuffer);
}

typedef enum { TILE_CLEAR, TILE_MIXED, TILE_SOLID } TileCover;

static TileCover cover_of(const Picture *picture, const uint32_t *pixels, int left, int top) {
    uint32_t some = 0, all = UINT32_MAX;
    for (int y = top; y < min_int(top + TILE, picture->height); y++)
        for (int x = left; x < min_int(left + TILE, picture->width); x++) {
            some |= pixels[y * picture->width + x];
            all &= pixels[y * picture->width + x];
        }
    return !some ? TILE_CLEAR : all >> 24 == 255 ? TILE_SOLID : TILE_MIXED;
}

/* Two triangles in clip space. */
static void write_corners(float corners[12], const Picture *picture, PixelRect run) {
    for (int i = 0; i < 6; i++) {
        const int corner = i % 3 + i / 3, x = run.x + corner % 2 * run.width,
                  y = run.y + corner / 2 * run.height;
        corners[2 * i] = 2.0f * (float)x / (float)picture->width - 1;
        corners[2 * i + 1] = 1 - 2.0f * (float)y / (float)picture->height;
    }
}

/* One rectangle for each run of like tiles along a row. */
static void find_tiles(CabinLayer *layer) {
    const Picture *picture = &layer->shown;
    const int most = (picture->width / TILE + 1) * (picture->height / TILE + 1);
    SCOPED uint32_t *pixels = NEW(uint32_t, picture->width * picture->height);
    SCOPED float *corners = NEW(float, 12 * most);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->framebuffer);
    glReadPixels(0, 0, picture->width, picture->height, GL_BGRA, GL_UNSIGNED_BYTE, pixels);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    layer->solid = memory_resize(layer->solid, (size_t)most, sizeof *layer->solid);
    layer->solid_count = layer->mixed_count = 0;
    for (int y = 0; y < picture->height; y += TILE)
        for (int x = 0; x < picture->width;) {
            const TileCover cover = cover_of(picture, pixels, x, y);
            const int left = x;
            do x += TILE;
            while (x < picture->width && cover_of(picture, pixels, x, y) == cover);
            const PixelRect run = {left, y, min_int(x, picture->width) - left,
                                   min_int(TILE, picture->height - y)};
            if (cover == TILE_SOLID) layer->solid[layer->solid_count++] = run;
            if (cover == TILE_MIXED) write_corners(corners + 12 * layer->mixed_count++, picture, run);
        }
    glBindBuffer(GL_ARRAY_BUFFER, layer->mixed.vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof *corners * 12 * layer->mixed_count, corners,
                 GL_STATIC_DRAW);
}

void layer_swap(CabinLayer *layer, bool reshaped) {
    const Picture old = layer->shown;
    layer->shown = layer->next;
    layer->next = old;
    if (reshaped) find_tiles(layer);
}

void layer_draw(const CabinLayer *layer, GLuint program) {
    glUseProgram(program);
    gl_bind(0, layer->shown.texture);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glBindVertexArray(layer->mixed.array);
    glDrawArrays(GL_TRIANGLES, 0, 6 * layer->mixed_count);
    glDisable(GL_BLEND);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, layer->shown.framebuffer);
    for (const PixelRect *run = layer->solid; run < layer->solid + layer->solid_count; run++) {
        const PixelRect to = picture_upturned(*run, layer->shown.height);
        glBlitFramebuffer(run->x, run->y, run->x + run->width, run->y + run->height, to.x, to.y,
                          to.x + to.width, to.y + to.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}
