#include "view/cabin/painter.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "view/cabin/selection.h"
#include "view/gl/pass.h"

static const double NEAR_M = 0.05, FAINTEST_SUN = 0.005;
static const double FRINGE_PULL = 0.996; /* toward the eye, to lie in front of the face beyond a crease */
/* The shadow map is drawn again when the view or the Sun turns by this much, but for the Sun alone only in
 * every other frame. */
static const double VIEW_STEP_RAD = 0.01, SUN_STEP_RAD = 0.001;

typedef enum {
    PROGRAM_GLASS,
    PROGRAM_BOARD,
    PROGRAM_SUNLIT_BOARD,
    PROGRAM_WALL,
    PROGRAM_SUNLIT_WALL,
    PROGRAM_SHADOW,
    PROGRAM_COUNT
} CabinProgram;
enum { UNIT_PANEL, UNIT_CABIN_SHADOW };

typedef struct {
    GLuint texture, framebuffer;
    int side;
    Frustum frustum; /* these two are what it was drawn for, in the craft's frame */
    Vec3 sun;
    mat4s to_shadow;
    bool fresh; /* it was drawn in the last frame */
} CabinShadows;

struct CabinPainter {
    const Cabin *cabin;
    CabinSurfaces surfaces;
    CabinSelection selection;
    GLuint programs[PROGRAM_COUNT];
    VertexArray buffers, casters;
    CabinShadows shadows;
};

static void upload_surfaces(CabinPainter *painter) {
    const size_t stride = sizeof(CabinVertex);
    painter->buffers = gl_array(NULL, 0);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)stride * 3 * painter->surfaces.count,
                 painter->surfaces.vertices, GL_STATIC_DRAW);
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

static void open_shadows(CabinShadows *shadows) {
    shadows->texture = gl_texture(GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &shadows->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadows->texture, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

CabinPainter *cabin_painter_create(const Cabin *cabin, Error *error) {
    static const char *const FRAGMENTS[PROGRAM_COUNT] = {"cabin_glass.frag",        "cabin_board.frag",
                                                         "cabin_sunlit_board.frag", "cabin_wall.frag",
                                                         "cabin_sunlit_wall.frag",  "depth.frag"};
    CabinPainter *painter = NEW(CabinPainter, 1);
    painter->cabin = cabin;
    for (CabinProgram i = 0; i < PROGRAM_COUNT; i++) {
        painter->programs[i] =
            gl_program(i == PROGRAM_SHADOW ? "cabin_shadow.vert" : "cabin.vert", FRAGMENTS[i], error);
        if (painter->programs[i]) continue;
        cabin_painter_destroy(painter);
        return NULL;
    }
    painter->surfaces = surfaces_build(cabin);
    painter->selection.indices = NEW(uint32_t, 3 * painter->surfaces.count);
    upload_surfaces(painter);
    upload_casters(painter);
    glBindVertexArray(0);
    open_shadows(&painter->shadows);
    return painter;
}

void cabin_painter_destroy(CabinPainter *painter) {
    if (!painter) return;
    for (int i = 0; i < PROGRAM_COUNT; i++) glDeleteProgram(painter->programs[i]);
    gl_array_free(&painter->buffers);
    gl_array_free(&painter->casters);
    glDeleteFramebuffers(1, &painter->shadows.framebuffer);
    glDeleteTextures(1, &painter->shadows.texture);
    surfaces_free(&painter->surfaces);
    free(painter->selection.indices);
    free(painter);
}

static bool is_stale(const CabinShadows *shadows, const Frustum *frustum, Vec3 sun) {
    const Frustum *old = &shadows->frustum;
    const double view_rad = vec3_distance(frustum->camera.forward, old->camera.forward) +
                            vec3_distance(frustum->camera.up, old->camera.up) +
                            fabs(frustum->camera.fov_rad - old->camera.fov_rad);
    return frustum->width != old->width || frustum->height != old->height || view_rad > VIEW_STEP_RAD ||
           vec3_distance(sun, shadows->sun) > (shadows->fresh ? 2 * VIEW_STEP_RAD : SUN_STEP_RAD);
}

/* Only faces that look away from the Sun are drawn. They are never lit, so none can shadow itself. */
static void draw_shadow_map(CabinPainter *painter, const Frustum *frustum, Vec3 sun) {
    CabinShadows *shadows = &painter->shadows;
    const int side = clamp_int(min_int(frustum->width, 2 * frustum->height) / 128 * 64, 256, 4096);
    if (side != shadows->side) {
        glBindTexture(GL_TEXTURE_2D, shadows->texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, side, side, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                     NULL);
        glBindTexture(GL_TEXTURE_2D, 0);
    }
    *shadows = (CabinShadows){
        shadows->texture, shadows->framebuffer, side, *frustum, sun, painter->selection.to_shadow, true};
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, shadows->framebuffer);
    glViewport(0, 0, side, side);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(painter->programs[PROGRAM_SHADOW]);
    pass_matrix(painter->programs[PROGRAM_SHADOW], "to_shadow", shadows->to_shadow);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    glBindVertexArray(painter->casters.array);
    glDrawElements(GL_TRIANGLES, painter->cabin->mesh.index_count, GL_UNSIGNED_INT, NULL);
    glCullFace(GL_BACK);
    glDisable(GL_CULL_FACE);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
}

/* `run` counts as CabinSelection's starts do. */
static void draw_run(const CabinPainter *painter, const CabinPass *pass, const Frustum *frustum, int run) {
    static const CabinProgram SHADED[BATCH_COUNT] = {PROGRAM_GLASS, PROGRAM_BOARD, PROGRAM_WALL, PROGRAM_WALL,
                                                     PROGRAM_BOARD};
    const int *start = &painter->selection.starts[run];
    if (start[0] == start[1]) return;
    const GLuint program = painter->programs[(int)SHADED[run / 2] + run % 2];
    const bool fringes = run / 2 >= BATCH_WALL_FRINGES;
    const Rect sheet = painter->cabin->layout.panel;
    glUseProgram(program);
    pass_matrix(program, "to_clip", frustum_to_clip(frustum, NEAR_M));
    pass_matrix(program, "to_shadow", painter->shadows.to_shadow);
    pass_vector(program, "sizes", XYZ(sheet.width, sheet.height, frustum->focal_px));
    pass_vector(program, "sun", quat_unrotate(pass->attitude, pass->sun));
    pass_vector(program, "up", quat_unrotate(pass->attitude, vec3_unit(pass->frustum.camera.eye)));
    pass_vector(program, "sunlight", pass->light.sun);
    pass_vector(program, "groundlight", pass->light.ground);
    pass_vector(program, "skylight", pass->light.sky);
    pass_float(program, "pull", fringes ? FRINGE_PULL : 1);
    glUniform1i(glGetUniformLocation(program, "panel"), UNIT_PANEL);
    glUniform1i(glGetUniformLocation(program, "shadow_map"), UNIT_CABIN_SHADOW);
    glDepthMask(!fringes);
    if (fringes) glEnable(GL_BLEND);
    glDrawElements(GL_TRIANGLES, start[1] - start[0], GL_UNSIGNED_INT,
                   gl_offset(sizeof(uint32_t) * (size_t)start[0]));
}

static Frustum in_cabin(const Frustum *frustum, Quat attitude) {
    const Camera *camera = &frustum->camera;
    const Camera own = {ORIGIN, quat_unrotate(attitude, camera->forward),
                        quat_unrotate(attitude, camera->right), quat_unrotate(attitude, camera->up),
                        camera->fov_rad};
    return frustum_make(&own, frustum->width, frustum->height);
}

void cabin_painter_draw(CabinPainter *painter, const CabinPass *pass, const Picture *panel) {
    const Frustum frustum = in_cabin(&pass->frustum, pass->attitude);
    const Vec3 sun = pass->light.sun.y > FAINTEST_SUN ? quat_unrotate(pass->attitude, pass->sun) : ORIGIN;
    CabinSelection *selection = &painter->selection;
    selection_make(selection, &painter->surfaces, &frustum, sun);
    glEnable(GL_DEPTH_TEST);
    if (selection->sunlit && is_stale(&painter->shadows, &frustum, sun))
        draw_shadow_map(painter, &frustum, sun);
    else
        painter->shadows.fresh = false;

    glViewport(0, 0, frustum.width, frustum.height);
    glClear(GL_DEPTH_BUFFER_BIT);
    gl_bind(UNIT_CABIN_SHADOW, painter->shadows.texture);
    gl_bind(UNIT_PANEL, panel->texture);
    glBindVertexArray(painter->buffers.array);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)sizeof(uint32_t) * selection->starts[2 * BATCH_COUNT],
                 selection->indices, GL_STREAM_DRAW);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for (int run = 0; run < 2 * BATCH_COUNT; run++) draw_run(painter, pass, &frustum, run);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(0);
}
