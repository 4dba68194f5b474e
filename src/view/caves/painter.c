#include "view/caves/painter.h"

#include "os/memory.h"
#include "view/gl/pass.h"

/* Rock is mostly seen at a slant, where the mipmap that GL would choose is too blurred. */
static const float SHARPENING = -0.6f;

bool rock_painter_open(RockPainter *painter, Error *error) {
    painter->program = gl_program("rock.vert", "rock.frag", error);
    painter->mask_program = painter->program ? gl_program("rock_mask.vert", "rock_mask.frag", error) : 0;
    if (!painter->mask_program) return false;
    painter->buffers = gl_array(NULL, 0);
    for (GLuint i = 0; i < sizeof(RockVertex) / sizeof(float[4]); i++)
        gl_attribute(i, 4, GL_FLOAT, sizeof(RockVertex), i * sizeof(float[4]));
    glBindVertexArray(0);
    return true;
}

void rock_painter_close(RockPainter *painter) {
    glDeleteProgram(painter->program);
    glDeleteProgram(painter->mask_program);
    glDeleteTextures(ROCK_TEXTURES, painter->textures);
    gl_array_free(&painter->buffers);
}

void rock_target_destroy(RockTarget *target) {
    glDeleteFramebuffers(2, (const GLuint[]){target->framebuffer, target->mask_framebuffer});
    glDeleteRenderbuffers(1, &target->depth);
    *target = (RockTarget){0};
}

void rock_painter_load(RockPainter *painter, const RockTextures *textures) {
    for (int i = 0; i < ROCK_TEXTURES && !painter->textures[i]; i++) {
        const uint8_t(*texels)[4] = textures->bytes[i];
        painter->textures[i] = gl_tiled_texture(ROCK_TEXTURE_SIDE, ROCK_TEXTURE_SIDE, texels);
        for (int level = 1, side = ROCK_TEXTURE_SIDE / 2; side > 0; level++, side /= 2) {
            texels += 4 * side * side;
            glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
        }
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, SHARPENING);
    }
}

static GLuint framebuffer_with(GLuint depth) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return framebuffer;
}

static void fit_target(RockTarget *target, int width, int height) {
    if (target->width == width && target->height == height) return;
    rock_target_destroy(target);
    target->width = width, target->height = height;
    glGenRenderbuffers(1, &target->depth);
    glBindRenderbuffer(GL_RENDERBUFFER, target->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT32F, width, height);
    target->framebuffer = framebuffer_with(target->depth);
    target->mask_framebuffer = framebuffer_with(target->depth);
}

/* Leaves the depth nearest, which nothing passes, but for farthest in the holes. */
static void draw_mask(const RockPainter *painter, const RockTarget *target, const RockPass *pass,
                      GLuint distances) {
    const GLuint program = painter->mask_program;
    const Frustum *frustum = &pass->frustum;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->mask_framebuffer);
    glClearBufferfv(GL_DEPTH, 0, (const float[]){0});
    glUseProgram(program);
    gl_bind(UNIT_GROUND_DEPTH, distances);
    pass_vector(program, "forward", vec3_scale(frustum->camera.forward, frustum->focal_px));
    pass_vector(program, "right", vec3_scale(frustum->camera.right, frustum->width / 2.0));
    pass_vector(program, "down", vec3_scale(frustum->camera.up, -frustum->height / 2.0));
    glDepthFunc(GL_ALWAYS);
    glEnable(GL_SCISSOR_TEST);
    for (const RockHole *hole = pass->holes; hole < pass->holes + pass->hole_count; hole++) {
        glScissor(hole->pixels.x, hole->pixels.y, hole->pixels.width, hole->pixels.height);
        pass_four(program, "hole", vec3_sub(frustum->camera.eye, hole->top), hole->radius_m);
        pass_float(program, "fray", hole->fray_m);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    glDisable(GL_SCISSOR_TEST);
    glDepthFunc(GL_LESS);
}

static void set_lamps(GLuint program, const CaveLamps *lamps) {
    static const char *const NAMES[] = {"lamp_places", "lamp_aims", "lamp_colours"};
    vec4s rows[COUNT_OF(NAMES)][CAVE_LAMPS];
    for (int i = 0; i < CAVE_LAMPS; i++) {
        const CaveLamp *lamp = &lamps->items[i];
        rows[0][i] = glms_vec4(floats_of(lamp->position), (float)(lamp->reach_m * lamp->reach_m));
        rows[1][i] = glms_vec4(floats_of(lamp->aim), (float)lamp->edge);
        rows[2][i] = glms_vec4(floats_of(lamp->colour), 0);
    }
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        glUniform4fv(glGetUniformLocation(program, NAMES[i]), CAVE_LAMPS, rows[i][0].raw);
}

static void set_pass(GLuint program, const RockPass *pass, double nearest_m) {
    const mat4s upturn = glms_scale_make((vec3s){{1, -1, 1}}); /* a picture has its top row first */
    glUseProgram(program);
    pass_matrix(program, "to_clip",
                glms_mat4_mul(upturn, frustum_to_clip(&pass->frustum, fmax(0.1, 0.2 * nearest_m))));
    pass_vector(program, "eye", pass->frustum.camera.eye);
    pass_vector(program, "sun", pass->sun);
    pass_vector(program, "soil", pass->soil);
    pass_float(program, "exposure", pass->exposure);
    glUniform2f(glGetUniformLocation(program, "debug"), pass->normals, 0);
    glUniform1i(glGetUniformLocation(program, "pattern"), UNIT_PATTERN);
    set_lamps(program, &pass->lamps);
}

static void draw_parts(const RockPainter *painter, const RockSurface *surface) {
    for (int i = 0; i < ROCK_TEXTURES; i++) {
        const RockIndices *indices = &surface->triangles[i];
        if (indices->count == 0) continue;
        gl_bind(UNIT_PATTERN, painter->textures[i]);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)sizeof *indices->items * indices->count,
                     indices->items, GL_STREAM_DRAW);
        glDrawElements(GL_TRIANGLES, indices->count, GL_UNSIGNED_INT, NULL);
    }
}

static void draw_rock(const RockPainter *painter, const RockPass *pass, const RockSurface *surface) {
    set_pass(painter->program, pass, surface->nearest_m);
    glBindBuffer(GL_ARRAY_BUFFER, painter->buffers.vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(RockVertex) * surface->vertex_count, surface->vertices,
                 GL_STREAM_DRAW);
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CW);
    if (pass->cells) glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 1);
    draw_parts(painter, surface);
    glDisable(GL_POLYGON_OFFSET_FILL);
    if (pass->cells) {
        glUniform2f(glGetUniformLocation(painter->program, "debug"), 0, 1);
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        draw_parts(painter, surface);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
    glFrontFace(GL_CCW);
    glDisable(GL_CULL_FACE);
}

void rock_painter_draw(const RockPainter *painter, RockTarget *target, const RockPass *pass,
                       const RockSurface *surface, const Picture *picture, GLuint distances) {
    static const float NOTHING[4] = {0, 0, 0, 1};
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    fit_target(target, picture->width, picture->height);
    glViewport(0, 0, picture->width, picture->height);
    glBindVertexArray(painter->buffers.array);
    glEnable(GL_DEPTH_TEST);
    if (!pass->inside) draw_mask(painter, target, pass, distances);

    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture->texture, 0);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D, distances, 0);
    glDrawBuffers(distances ? 2 : 1, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    if (pass->blank) glClearBufferfv(GL_COLOR, 0, NOTHING);
    if (pass->inside && distances) glClearBufferfv(GL_COLOR, 1, NOTHING);
    if (pass->inside) glClear(GL_DEPTH_BUFFER_BIT);
    if (surface->vertex_count > 0) draw_rock(painter, pass, surface);

    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(0);
    glActiveTexture(GL_TEXTURE0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
}
