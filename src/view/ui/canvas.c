#include "view/ui/canvas.h"

#include <stddef.h>
#include <stdlib.h>

#include "math/scalar.h"
#include "os/memory.h"
#include "view/ui/atlas.h"

enum { BATCH_QUADS = 2048, LETTER_SHIFTS = 3, SHAPE_STEPS_PER_PX = 4 };

typedef struct {
    float x, y, u, v;
    uint8_t colour[4];
} Vertex;

struct Canvas {
    Fonts *fonts;
    Atlas *atlas;
    GLuint program, vertex_array, buffers[2];
    GLint pixel_size_uniform;

    int width_px, height_px;
    double scale;
    PixelRect target; /* the part of the window that is being drawn */
    bool into_picture;
    bool multisampled; /* the window is, because the driver was told to force that */

    GLuint texture; /* of the waiting quads */
    int quad_count;
    Vertex vertices[4 * BATCH_QUADS];
};

double canvas_scale_for(int width_px, int height_px) {
    return fmin((double)width_px / CANVAS_WIDTH, (double)height_px / CANVAS_HEIGHT);
}

static void create_buffers(Canvas *canvas) {
    glGenVertexArrays(1, &canvas->vertex_array);
    glBindVertexArray(canvas->vertex_array);
    glGenBuffers(2, canvas->buffers);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffers[0]);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), NULL);
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), gl_offset(offsetof(Vertex, u)));
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex),
                          gl_offset(offsetof(Vertex, colour)));
    for (GLuint i = 0; i < 3; i++) glEnableVertexAttribArray(i);

    uint16_t indices[6 * BATCH_QUADS];
    static const int TWO_TRIANGLES[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < COUNT_OF(indices); i++) indices[i] = (uint16_t)(i / 6 * 4 + TWO_TRIANGLES[i % 6]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, canvas->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    glBindVertexArray(0);
}

Canvas *canvas_create(Error *error) {
    Fonts *fonts = fonts_load(error);
    const GLuint program = fonts ? gl_program("canvas.vert", "canvas.frag", error) : 0;
    if (!program) {
        fonts_destroy(fonts);
        return NULL;
    }
    Canvas *canvas = NEW(Canvas, 1);
    canvas->fonts = fonts;
    canvas->program = program;
    canvas->pixel_size_uniform = glGetUniformLocation(program, "pixel_size");
    canvas->atlas = atlas_create();
    create_buffers(canvas);
    GLint sample_buffers = 0;
    glGetIntegerv(GL_SAMPLE_BUFFERS, &sample_buffers);
    canvas->multisampled = sample_buffers > 0;
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    if (!canvas) return;
    glDeleteBuffers(2, canvas->buffers);
    glDeleteVertexArrays(1, &canvas->vertex_array);
    glDeleteProgram(canvas->program);
    atlas_destroy(canvas->atlas);
    fonts_destroy(canvas->fonts);
    free(canvas);
}

static void flush(Canvas *canvas) {
    if (!canvas->quad_count) return;
    glBindTexture(GL_TEXTURE_2D, canvas->texture);
    glBufferData(GL_ARRAY_BUFFER, 4 * canvas->quad_count * (GLsizeiptr)sizeof(Vertex), canvas->vertices,
                 GL_STREAM_DRAW);
    glDrawElements(GL_TRIANGLES, 6 * canvas->quad_count, GL_UNSIGNED_SHORT, NULL);
    canvas->quad_count = 0;
}

/* Draws into the window if `framebuffer` is 0. A picture is stored top row first, and the window is not. */
static void aim(Canvas *canvas, GLuint framebuffer, PixelRect target) {
    canvas->target = target;
    canvas->into_picture = framebuffer != 0;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, target.width, target.height);
    glUniform2f(canvas->pixel_size_uniform, 2 / (float)target.width,
                (framebuffer ? 2.0f : -2.0f) / (float)target.height);
}

void canvas_begin(Canvas *canvas, int width_px, int height_px) {
    canvas->width_px = width_px;
    canvas->height_px = height_px;
    canvas->scale = canvas_scale_for(width_px, height_px);
    glUseProgram(canvas->program);
    glBindVertexArray(canvas->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffers[0]);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    aim(canvas, 0, (PixelRect){0, 0, width_px, height_px});
}

void canvas_end(Canvas *canvas) {
    flush(canvas);
    glDisable(GL_BLEND);
    glBindVertexArray(0);
}

Rect canvas_bounds(const Canvas *canvas) {
    return (Rect){0, 0, canvas->width_px / canvas->scale, canvas->height_px / canvas->scale};
}

double canvas_scale(const Canvas *canvas) { return canvas->scale; }
const Fonts *canvas_fonts(const Canvas *canvas) { return canvas->fonts; }

PixelRect canvas_pixels(const Canvas *canvas, Rect rect) {
    const int x = (int)lround(rect.x * canvas->scale), y = (int)lround(rect.y * canvas->scale);
    return (PixelRect){x, y, max_int((int)lround(rect_right(rect) * canvas->scale) - x, 1),
                       max_int((int)lround(rect_bottom(rect) * canvas->scale) - y, 1)};
}

static Rect snapped(const Canvas *canvas, Rect rect) {
    const PixelRect pixels = canvas_pixels(canvas, rect);
    return (Rect){pixels.x, pixels.y, pixels.width, pixels.height};
}

void canvas_begin_picture(Canvas *canvas, Picture *picture, Rect area) {
    flush(canvas);
    const PixelRect target = canvas_pixels(canvas, area);
    picture_resize(picture, target.width, target.height);
    aim(canvas, picture->framebuffer, target);
}

void canvas_end_picture(Canvas *canvas) {
    flush(canvas);
    aim(canvas, 0, (PixelRect){0, 0, canvas->width_px, canvas->height_px});
}

void canvas_show(Canvas *canvas, const Picture *picture, Rect area) {
    flush(canvas);
    if (canvas->multisampled && !canvas->into_picture) { /* GL refuses to scale a copy into it */
        glDisable(GL_BLEND);
        canvas_picture(canvas, picture, area, (Ink){1, 1, 1, 1});
        flush(canvas);
        glEnable(GL_BLEND);
        return;
    }
    PixelRect where = canvas_pixels(canvas, area);
    where.x -= canvas->target.x;
    where.y -= canvas->target.y;
    picture_copy(picture, canvas->into_picture ? where : picture_upturned(where, canvas->height_px));
}

void canvas_clip(Canvas *canvas, Rect area) {
    flush(canvas);
    const PixelRect clip = canvas_pixels(canvas, area);
    const int top = clip.y - canvas->target.y;
    glEnable(GL_SCISSOR_TEST);
    glScissor(clip.x - canvas->target.x, canvas->into_picture ? top : canvas->height_px - top - clip.height,
              clip.width, clip.height);
}

void canvas_unclip(Canvas *canvas) {
    flush(canvas);
    glDisable(GL_SCISSOR_TEST);
}

static uint8_t to_byte(double value) { return (uint8_t)(clamp(value, 0, 1) * 255 + 0.5); }

/* Corners are in pixels, clockwise from the one that shows the top left of `part`. */
static void add_quad(Canvas *canvas, GLuint texture, const Point corners[4], Rect part, const Ink inks[4]) {
    if (texture != canvas->texture || canvas->quad_count == BATCH_QUADS) flush(canvas);
    canvas->texture = texture;
    Vertex *vertices = &canvas->vertices[4 * canvas->quad_count++];
    for (int i = 0; i < 4; i++)
        vertices[i] =
            (Vertex){(float)(corners[i].x - canvas->target.x),
                     (float)(corners[i].y - canvas->target.y),
                     (float)(i == 1 || i == 2 ? rect_right(part) : part.x),
                     (float)(i >= 2 ? rect_bottom(part) : part.y),
                     {to_byte(inks[i].r), to_byte(inks[i].g), to_byte(inks[i].b), to_byte(inks[i].a)}};
}

static void add_rect(Canvas *canvas, GLuint texture, Rect pixels, Rect part, const Ink inks[4]) {
    const double right = rect_right(pixels), bottom = rect_bottom(pixels);
    const Point corners[4] = {{pixels.x, pixels.y}, {right, pixels.y}, {right, bottom}, {pixels.x, bottom}};
    add_quad(canvas, texture, corners, part, inks);
}

static Rect atlas_part(double x, double y, double width, double height) {
    return (Rect){x / ATLAS_SIDE, y / ATLAS_SIDE, width / ATLAS_SIDE, height / ATLAS_SIDE};
}

static Rect solid_part(void) { return atlas_part(ATLAS_SOLID, ATLAS_SOLID, 0, 0); }

static void add_sprite(Canvas *canvas, Rect pixels, Rect part, Ink ink) {
    add_rect(canvas, canvas->atlas->texture, pixels, part, (const Ink[]){ink, ink, ink, ink});
}

void canvas_picture(Canvas *canvas, const Picture *picture, Rect area, Ink tint) {
    const Rect whole = {0, 0, 1, 1};
    add_rect(canvas, picture->texture, snapped(canvas, area), whole, (const Ink[]){tint, tint, tint, tint});
}

void canvas_fill(Canvas *canvas, Rect rect, Ink ink) { canvas_fade_down(canvas, rect, ink, ink); }

void canvas_fade_down(Canvas *canvas, Rect rect, Ink top, Ink bottom) {
    add_rect(canvas, canvas->atlas->texture, snapped(canvas, rect), solid_part(),
             (const Ink[]){top, top, bottom, bottom});
}

void canvas_fade_across(Canvas *canvas, Rect rect, Ink left, Ink right) {
    add_rect(canvas, canvas->atlas->texture, snapped(canvas, rect), solid_part(),
             (const Ink[]){left, right, right, left});
}

void canvas_quad(Canvas *canvas, const Point corners[4], const Ink inks[4]) {
    Point pixels[4];
    for (int i = 0; i < 4; i++)
        pixels[i] = (Point){corners[i].x * canvas->scale, corners[i].y * canvas->scale};
    add_quad(canvas, canvas->atlas->texture, pixels, solid_part(), inks);
}

/* Takes the sprite's memory. A full atlas starts afresh; a sprite larger than all of it gives NULL. */
static const AtlasEntry *keep(Canvas *canvas, uint64_t key, Sprite sprite) {
    const AtlasEntry *entry = atlas_add(canvas->atlas, key, &sprite);
    if (!entry) {
        flush(canvas);
        atlas_clear(canvas->atlas);
        entry = atlas_add(canvas->atlas, key, &sprite);
    }
    free(sprite.coverage);
    return entry;
}

static const AtlasEntry *round_sprite(Canvas *canvas, double radius_px, double stroke_px,
                                      double softness_px) {
    const double step = 1.0 / SHAPE_STEPS_PER_PX;
    const double radius = round(radius_px / step), stroke = round(stroke_px / step);
    const double softness = round(softness_px / step);
    const uint64_t key = 1ull << 63 | (uint64_t)radius << 40 | (uint64_t)stroke << 20 | (uint64_t)softness;
    const AtlasEntry *entry = atlas_find(canvas->atlas, key);
    return entry ? entry : keep(canvas, key, sprite_round(radius * step, stroke * step, softness * step));
}

void canvas_box(Canvas *canvas, Rect rect, BoxStyle style, Ink ink) {
    const Rect box = snapped(canvas, rect);
    const double softness = style.softness * canvas->scale;
    const double stroke = style.stroke > 0 ? fmax(round(style.stroke * canvas->scale), 1) : 0;
    /* The sprite's middle must be past both the outline and the fading edge. */
    const double wanted = fmax(round(style.radius * canvas->scale), ceil(stroke + softness / 2) + 1);
    const double radius = fmin(wanted, floor(fmin(box.width, box.height) / 2));
    const AtlasEntry *sprite = round_sprite(canvas, radius, stroke, softness);
    if (!sprite) return;
    const double reach = -sprite->left;
    const Rect core = rect_inset(box, radius);
    const double xs[4] = {core.x - reach, core.x, rect_right(core), rect_right(core) + reach};
    const double ys[4] = {core.y - reach, core.y, rect_bottom(core), rect_bottom(core) + reach};
    const double starts[3] = {0, reach + 1, reach + 2}, lengths[3] = {reach, 0, reach};
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++) {
            if (x == 1 && y == 1 && stroke > 0) continue;
            add_sprite(canvas, (Rect){xs[x], ys[y], xs[x + 1] - xs[x], ys[y + 1] - ys[y]},
                       atlas_part(sprite->x + starts[x], sprite->y + starts[y], lengths[x], lengths[y]), ink);
        }
}

void canvas_disc(Canvas *canvas, Point centre, BoxStyle style, Ink ink) {
    const double k = canvas->scale;
    const AtlasEntry *sprite = round_sprite(canvas, style.radius * k, style.stroke * k, style.softness * k);
    if (!sprite) return;
    const double reach = -sprite->left - 0.5; /* half a texel in, so that no neighbour bleeds */
    for (int y = 0; y < 2; y++)
        for (int x = 0; x < 2; x++)
            add_sprite(canvas,
                       (Rect){centre.x * k + (x - 1) * reach, centre.y * k + (y - 1) * reach, reach, reach},
                       atlas_part(sprite->x + 0.5 + x * (reach + 2), sprite->y + 0.5 + y * (reach + 2), reach,
                                  reach),
                       ink);
}

void canvas_line(Canvas *canvas, Point from, Point to, double width, Ink ink) {
    const double k = canvas->scale, length = hypot(to.x - from.x, to.y - from.y);
    const double steps = round(fmax(width * k, 1) * SHAPE_STEPS_PER_PX);
    const uint64_t key = 1ull << 62 | (uint64_t)steps;
    const AtlasEntry *sprite = atlas_find(canvas->atlas, key);
    if (!sprite) sprite = keep(canvas, key, sprite_stripe(steps / SHAPE_STEPS_PER_PX));
    if (!sprite || !(length > 0)) return;
    const double reach = -sprite->top;
    const Point side = {(to.y - from.y) / length * reach, (from.x - to.x) / length * reach};
    const Point a = {from.x * k, from.y * k}, b = {to.x * k, to.y * k};
    const Point corners[4] = {{a.x + side.x, a.y + side.y},
                              {b.x + side.x, b.y + side.y},
                              {b.x - side.x, b.y - side.y},
                              {a.x - side.x, a.y - side.y}};
    const Rect part = atlas_part(sprite->x + 0.5, sprite->y + 0.5, 0, sprite->height - 1);
    add_quad(canvas, canvas->atlas->texture, corners, part, (const Ink[]){ink, ink, ink, ink});
}

void canvas_path(Canvas *canvas, const Point *points, int count, double width, Ink ink) {
    for (int i = 1; i < count; i++) canvas_line(canvas, points[i - 1], points[i], width, ink);
}

void canvas_letter(Canvas *canvas, Face face, uint32_t letter, double height, double blur, Point origin,
                   Ink ink) {
    const int height_px = max_int((int)lround(height * canvas->scale), 1);
    const int blur_px = (int)ceil(blur * canvas->scale);
    const double x = origin.x * canvas->scale;
    const int shift = blur_px ? 0 : (int)((x - floor(x)) * LETTER_SHIFTS);
    const uint64_t key = (uint64_t)height_px << 40 | (uint64_t)blur_px << 32 | (uint64_t)shift << 28 |
                         (uint64_t)face << 24 | letter;
    const AtlasEntry *sprite = atlas_find(canvas->atlas, key);
    if (!sprite)
        sprite = keep(
            canvas, key,
            sprite_letter(canvas->fonts, face, letter, height_px, (double)shift / LETTER_SHIFTS, blur_px));
    if (!sprite) return;
    add_sprite(canvas,
               (Rect){floor(x) + sprite->left, round(origin.y * canvas->scale) + sprite->top, sprite->width,
                      sprite->height},
               atlas_part(sprite->x, sprite->y, sprite->width, sprite->height), ink);
}
