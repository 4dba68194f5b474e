#include "view/cabin/layer.h"

#include "math/scalar.h"
#include "os/memory.h"

enum { TILE = 12 };

void layer_destroy(CabinLayer *layer) {
    picture_destroy(&layer->shown);
    picture_destroy(&layer->next);
    glDeleteRenderbuffers(1, &layer->depth);
    gl_array_free(&layer->tiles);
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
    layer->tiles = gl_array(NULL, 0);
    gl_attribute(0, 2, GL_FLOAT, 2 * sizeof(float), 0);
}

void layer_bind_next(CabinLayer *layer, int width, int height) {
    if (layer->next.width != width || layer->next.height != height) resize(layer, width, height);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, layer->next.framebuffer);
}

static bool is_clear(const Picture *picture, const uint32_t *pixels, int left, int bottom) {
    for (int y = bottom; y < min_int(bottom + TILE, picture->height); y++)
        for (int x = left; x < min_int(left + TILE, picture->width); x++)
            if (pixels[y * picture->width + x]) return false;
    return true;
}

/* One rectangle for each run of tiles along a row. */
static void find_tiles(CabinLayer *layer) {
    const Picture *picture = &layer->shown;
    SCOPED uint32_t *pixels = NEW(uint32_t, picture->width * picture->height);
    SCOPED float *corners = NEW(float, 12 * (picture->width / TILE + 1) * (picture->height / TILE + 1));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->framebuffer);
    glReadPixels(0, 0, picture->width, picture->height, GL_BGRA, GL_UNSIGNED_BYTE, pixels);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    int count = 0;
    for (int y = 0; y < picture->height; y += TILE)
        for (int x = 0; x < picture->width; x += TILE) {
            const int left = x;
            while (x < picture->width && !is_clear(picture, pixels, x, y)) x += TILE;
            for (int i = 0; i < 6 && x > left; i++) {
                const int corner = i % 3 + i / 3;
                corners[count++] = 2.0f * (float)(corner % 2 ? x : left) / (float)picture->width - 1;
                corners[count++] = 2.0f * (float)(corner / 2 ? y + TILE : y) / (float)picture->height - 1;
            }
        }
    layer->tile_vertices = count / 2;
    glBindBuffer(GL_ARRAY_BUFFER, layer->tiles.vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof *corners * count, corners, GL_STATIC_DRAW);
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
    glBindVertexArray(layer->tiles.array);
    glDrawArrays(GL_TRIANGLES, 0, layer->tile_vertices);
    glDisable(GL_BLEND);
}
