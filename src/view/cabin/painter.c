#include "view/cabin/painter.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "view/cabin/surfaces.h"
#include "view/gl/pass.h"

static const double NEAR_M = 0.05, SUN_STEP_RAD = 0.001, FAINTEST_SUN = 0.005;
static const double FRINGE_PULL = 0.996; /* toward the eye, to lie in front of the face beyond a crease */

typedef enum { PROGRAM_BOARDS, PROGRAM_WALLS, PROGRAM_SHADOW, PROGRAM_COUNT } CabinProgram;

/* In the order in which they are drawn. */
static const struct {
    CabinProgram program;
    bool fringes;
} BATCHES[] = {{PROGRAM_BOARDS}, {PROGRAM_WALLS}, {PROGRAM_WALLS, true}, {PROGRAM_BOARDS, true}};

enum { UNIT_PANEL, UNIT_CABIN_SHADOW };

struct CabinPainter {
    const Cabin *cabin;
    GLuint programs[PROGRAM_COUNT];
    VertexArray surfaces, casters;
    int starts[COUNT_OF(BATCHES) + 1]; /* of each batch, in `surfaces` */

    GLuint shadow_map, framebuffer;
    int shadow_side;
    Vec3 shadow_sun; /* that the map shows, in the craft's frame */
    mat4s to_shadow; /* to the map's cube, as -1..1 */
};

static void upload_surfaces(CabinPainter *painter) {
    SCOPED CabinLighting *lighting = lighting_create(painter->cabin);
    CabinSurfaces surfaces = {0};
    for (int part = 0; part < COUNT_OF(BATCHES); part++) {
        const Mesh *mesh =
            BATCHES[part].program == PROGRAM_BOARDS ? &painter->cabin->faces : &painter->cabin->mesh;
        (BATCHES[part].fringes ? surfaces_add_fringes : surfaces_add_faces)(&surfaces, mesh, lighting);
        painter->starts[part + 1] = surfaces.count;
    }

    const size_t stride = sizeof(CabinVertex);
    painter->surfaces = gl_array(NULL, 0);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)stride * surfaces.count, surfaces.vertices, GL_STATIC_DRAW);
    free(surfaces.vertices);
    gl_attribute(0, 3, GL_FLOAT, stride, offsetof(CabinVertex, position));
    gl_attribute(1, 3, GL_FLOAT, stride, offsetof(CabinVertex, normal));
    gl_attribute(2, 3, GL_FLOAT, stride, offsetof(CabinVertex, fringe));
    gl_attribute(3, 2, GL_FLOAT, stride, offsetof(CabinVertex, texture));
    gl_attribute(4, 4, GL_FLOAT, stride, offsetof(CabinVertex, light.outside));
    gl_attribute(5, 4, GL_FLOAT, stride, offsetof(CabinVertex, light.inside));
    gl_attribute(6, 4, GL_UNSIGNED_BYTE, stride, offsetof(CabinVertex, material.r));
    gl_attribute(7, 1, GL_UNSIGNED_BYTE, stride, offsetof(CabinVertex, material.metal));
}

static void upload_casters(CabinPainter *painter) {
    const Mesh *mesh = &painter->cabin->mesh;
    painter->casters = gl_array(mesh->indices, sizeof *mesh->indices * (size_t)mesh->index_count);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(MeshVertex) * mesh->vertex_count, mesh->vertices,
                 GL_STATIC_DRAW);
    gl_attribute(0, 3, GL_FLOAT, sizeof(MeshVertex), offsetof(MeshVertex, position));
}

CabinPainter *cabin_painter_create(const Cabin *cabin, Error *error) {
    static const char *const SHADERS[PROGRAM_COUNT][2] = {{"cabin.vert", "cabin_board.frag"},
                                                          {"cabin.vert", "cabin_wall.frag"},
                                                          {"cabin_shadow.vert", "depth.frag"}};
    CabinPainter *painter = NEW(CabinPainter, 1);
    painter->cabin = cabin;
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        painter->programs[i] = gl_program(SHADERS[i][0], SHADERS[i][1], error);
        if (painter->programs[i]) continue;
        cabin_painter_destroy(painter);
        return NULL;
    }
    upload_surfaces(painter);
    upload_casters(painter);
    glBindVertexArray(0);
    painter->shadow_map = gl_texture(GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &painter->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, painter->framebuffer);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, painter->shadow_map, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return painter;
}

void cabin_painter_destroy(CabinPainter *painter) {
    if (!painter) return;
    for (int i = 0; i < PROGRAM_COUNT; i++) glDeleteProgram(painter->programs[i]);
    gl_array_free(&painter->surfaces);
    gl_array_free(&painter->casters);
    glDeleteFramebuffers(1, &painter->framebuffer);
    glDeleteTextures(1, &painter->shadow_map);
    free(painter);
}

/* Looks along the Sun's rays at the ball that holds the cabin. */
static mat4s shadow_projection(const Mesh *mesh, Vec3 sun) {
    const Vec3 middle = vec3_lerp(mesh->low, mesh->high, 0.5);
    float radius_m = 0;
    for (int i = 0; i < mesh->vertex_count; i++)
        radius_m = fmaxf(radius_m, glms_vec3_distance2(mesh->vertices[i].position, floats_of(middle)));
    radius_m = sqrtf(radius_m);
    const Vec3 up = fabs(sun.z) < 0.99 ? UP : XYZ(0, 1, 0);
    return glms_mat4_mul(glms_ortho(-radius_m, radius_m, -radius_m, radius_m, -radius_m, radius_m),
                         glms_look(floats_of(middle), floats_of(vec3_scale(sun, -1)), floats_of(up)));
}

/* Only faces that look away from the Sun are drawn. They are never lit, so none can shadow itself. */
static void update_shadow_map(CabinPainter *painter, Vec3 sun, int side) {
    if (side == painter->shadow_side && vec3_distance(sun, painter->shadow_sun) < SUN_STEP_RAD) return;
    if (side != painter->shadow_side) {
        glBindTexture(GL_TEXTURE_2D, painter->shadow_map);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, side, side, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                     NULL);
        glBindTexture(GL_TEXTURE_2D, 0);
    }
    painter->shadow_side = side;
    painter->shadow_sun = sun;
    painter->to_shadow = shadow_projection(&painter->cabin->mesh, sun);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, painter->framebuffer);
    glViewport(0, 0, side, side);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(painter->programs[PROGRAM_SHADOW]);
    pass_matrix(painter->programs[PROGRAM_SHADOW], "to_shadow", painter->to_shadow);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    glBindVertexArray(painter->casters.array);
    glDrawElements(GL_TRIANGLES, painter->cabin->mesh.index_count, GL_UNSIGNED_INT, NULL);
    glCullFace(GL_BACK);
    glDisable(GL_CULL_FACE);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
}

static void draw_batch(const CabinPainter *painter, const CabinPass *pass, int batch) {
    const GLuint program = painter->programs[BATCHES[batch].program];
    const bool fringes = BATCHES[batch].fringes;
    const Frustum *frustum = &pass->frustum;
    const Rect sheet = painter->cabin->layout.panel;
    glUseProgram(program);
    pass_matrix(program, "to_clip",
                glms_mat4_mul(frustum_to_clip(frustum, NEAR_M), floats_transform(ORIGIN, pass->attitude)));
    pass_matrix(program, "to_shadow", painter->to_shadow);
    pass_vector(program, "sizes", XYZ(sheet.width, sheet.height, frustum->focal_px));
    pass_vector(program, "sun", quat_unrotate(pass->attitude, pass->sun));
    pass_vector(program, "up", quat_unrotate(pass->attitude, vec3_unit(frustum->camera.eye)));
    pass_vector(program, "sunlight", pass->light.sun);
    pass_vector(program, "groundlight", pass->light.ground);
    pass_vector(program, "skylight", pass->light.sky);
    pass_float(program, "pull", fringes ? FRINGE_PULL : 1);
    glUniform1i(glGetUniformLocation(program, "panel"), UNIT_PANEL);
    glUniform1i(glGetUniformLocation(program, "shadow_map"), UNIT_CABIN_SHADOW);
    glDepthMask(!fringes);
    if (fringes) glEnable(GL_BLEND);
    glDrawArrays(GL_TRIANGLES, painter->starts[batch], painter->starts[batch + 1] - painter->starts[batch]);
}

void cabin_painter_draw(CabinPainter *painter, const CabinPass *pass, const Picture *panel) {
    const Frustum *frustum = &pass->frustum;
    glEnable(GL_DEPTH_TEST);
    if (pass->light.sun.y > FAINTEST_SUN || !painter->shadow_side)
        update_shadow_map(painter, quat_unrotate(pass->attitude, pass->sun),
                          clamp_int(min_int(frustum->width, 2 * frustum->height) / 256 * 192, 512, 4096));
    glViewport(0, 0, frustum->width, frustum->height);
    glClear(GL_DEPTH_BUFFER_BIT);
    gl_bind(UNIT_CABIN_SHADOW, painter->shadow_map);
    gl_bind(UNIT_PANEL, panel->texture);
    glBindVertexArray(painter->surfaces.array);

    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for (int batch = 0; batch < COUNT_OF(BATCHES); batch++) draw_batch(painter, pass, batch);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(0);
}
