#include "view/gl/quad_painter.h"

#include "os/memory.h"
#include "view/models/pattern.h"

bool quad_painter_open(QuadPainter *painter, Error *error) {
    static const char *const SHADERS[QUAD_STYLES] = {"sprite.frag", "mark.frag",       "plain.frag",
                                                     "dust.frag",   "shadow.frag",     "plain.frag",
                                                     "shadow.frag", "deck_shadow.frag"};
    for (int style = 0; style < QUAD_STYLES; style++) {
        painter->programs[style] = gl_program_variant(
            "quad.vert", SHADERS[style], style == QUAD_FULL_SHADOW_BY_LAMP ? "FULL" : "PLAIN", error);
        if (!painter->programs[style]) return false;
    }
    SCOPED uint8_t *rays = pattern_make_rays();
    painter->rays = gl_tiled_texture(RAYS_WIDTH, RAYS_HEIGHT, rays);
    static const int CORNERS[6] = {0, 1, 2, 0, 2, 3};
    SCOPED uint16_t *indices = NEW(uint16_t, 6 * QUADS_MAX);
    for (int i = 0; i < 6 * QUADS_MAX; i++) indices[i] = (uint16_t)(i / 6 * 4 + CORNERS[i % 6]);
    painter->buffers = gl_array(indices, sizeof *indices * 6 * QUADS_MAX);
    gl_attribute(0, 3, GL_FLOAT, sizeof(QuadVertex), offsetof(QuadVertex, position));
    gl_attribute(1, 2, GL_FLOAT, sizeof(QuadVertex), offsetof(QuadVertex, place));
    gl_attribute(2, 3, GL_FLOAT, sizeof(QuadVertex), offsetof(QuadVertex, half_size)); /* and the slack */
    gl_attribute(3, 4, GL_FLOAT, sizeof(QuadVertex), offsetof(QuadVertex, tint));
    glBindVertexArray(0);
    return true;
}

void quad_painter_close(QuadPainter *painter) {
    for (int style = 0; style < QUAD_STYLES; style++) glDeleteProgram(painter->programs[style]);
    glDeleteTextures(1, &painter->rays);
    gl_array_free(&painter->buffers);
}

static GLuint use(const QuadPainter *painter, const Pass *pass, QuadStyle style) {
    const GLuint program = painter->programs[style];
    pass_use(pass, program);
    pass_matrix(program, "to_clip", pass->to_clip);
    if (style == QUAD_DUST) gl_bind(UNIT_RAYS, painter->rays);
    if (style == QUAD_MARK || style == QUAD_PAVING)
        glBlendFunc(GL_DST_COLOR, GL_SRC_COLOR);
    else
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return program;
}

static void draw(const QuadPainter *painter, const QuadVertex *vertices, int quad_count) {
    glBindVertexArray(painter->buffers.array);
    glBindBuffer(GL_ARRAY_BUFFER, painter->buffers.vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof *vertices * 4 * quad_count, vertices, GL_STREAM_DRAW);
    glDrawElements(GL_TRIANGLES, 6 * quad_count, GL_UNSIGNED_SHORT, NULL);
}

void quad_painter_draw(const QuadPainter *painter, const Pass *pass, QuadStyle style, const Quads *quads) {
    if (quads->count == 0) return;
    use(painter, pass, style);
    draw(painter, quads->vertices, quads->count);
}

/* Part scaling, which keeps the ground's grain, and part covering, so that overlapping shadows agree. */
static Tint shadow_tint(const Pass *pass, double strength) {
    const double covering = 0.45;
    const Vec3 colour = vec3_scale(pass->light.shadow, covering);
    return tint_scale((Tint){(float)colour.x, (float)colour.y, (float)colour.z,
                             (float)(1 - (1 - covering) * pass->light.shadow_ratio)},
                      strength);
}

void quad_painter_deck_shadow(const QuadPainter *painter, const Pass *pass, const Deck *deck, mat4s to_shadow,
                              double strength) {
    const double above_paint_m = 0.04;
    const Vec3 centre =
        vec3_sub(vec3_scale(deck->up, deck->top_m + above_paint_m), pass->frustum->camera.eye);
    QuadVertex vertices[4];
    for (int i = 0; i < COUNT_OF(vertices); i++) {
        const Vec3 corner = craft_corner((Vec3){deck->half_width_m, deck->half_width_m, 0}, i);
        vertices[i] = (QuadVertex){floats_of(vec3_add_scaled(vec3_add_scaled(centre, deck->right, corner.x),
                                                             deck->forward, corner.y)),
                                   .tint = shadow_tint(pass, strength)};
    }
    pass_matrix(use(painter, pass, QUAD_DECK_SHADOW), "to_shadow", to_shadow);
    draw(painter, vertices, 1);
}

static void draw_shadow(const QuadPainter *painter, const Pass *pass, QuadStyle style, const PixelRects *list,
                        mat4s to_shadow, Tint tint) {
    if (list->count == 0) return;
    const Vec3 eye = pass->frustum->camera.eye;
    const GLuint program = use(painter, pass, style);
    const Lamp *lamp = &pass->lamp;
    pass_matrix(program, "to_shadow", to_shadow);
    pass_four(program, "lamp_place", vec3_sub(lamp->position, eye), 0.5 * lamp->reach_m * lamp->reach_m);
    pass_four(program, "lamp_aim", lamp->direction, fmax(vec3_dot(vec3_unit(eye), pass->sun), 0.01));
    SCOPED QuadVertex *vertices = NEW(QuadVertex, 4 * list->count);
    for (int i = 0; i < 4 * list->count; i++) {
        const PixelRect rect = list->rects[i / 4];
        const int x = rect.x + (i % 4 == 1 || i % 4 == 2) * rect.width,
                  y = rect.y + (i % 4 >= 2) * rect.height;
        vertices[i] = (QuadVertex){floats_of(frustum_ray(pass->frustum, x, y)), .tint = tint};
    }
    draw(painter, vertices, list->count);
}

void quad_painter_shadow(const QuadPainter *painter, const Pass *pass, const ShadowCover *cover,
                         mat4s to_shadow, double strength) {
    const Tint tint = shadow_tint(pass, strength);
    draw_shadow(painter, pass, QUAD_SHADOW, &cover->partial, to_shadow, tint);
    draw_shadow(painter, pass, pass->lamp.reach_m > 0 ? QUAD_FULL_SHADOW_BY_LAMP : QUAD_FULL_SHADOW,
                &cover->full, to_shadow, tint);
}
