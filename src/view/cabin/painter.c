#include "view/cabin/painter.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "view/cabin/layer.h"
#include "view/cabin/selection.h"
#include "view/gl/pass.h"

static const double NEAR_M = 0.05, FAINTEST_SUN = 0.005;
static const double FRINGE_PULL = 0.996; /* toward the eye, to lie in front of the face beyond a crease */
static const double SAME_VIEW_RAD = 1e-5;

/* Each sunlit program follows its shaded one, as the runs of a CabinSelection do. */
// clang-format off
typedef enum {
    PROGRAM_GLASS, PROGRAM_BOARD, PROGRAM_SUNLIT_BOARD, PROGRAM_WALL, PROGRAM_SUNLIT_WALL, PROGRAM_DEPTH, PROGRAM_LAYER,
    PROGRAM_COUNT
} CabinProgram;
// clang-format on
enum { UNIT_PANEL, UNIT_CABIN_SHADOW };

/* A picture is drawn in stages of about equal cost. Each is a piece of some runs of a CabinSelection. */
static const struct {
    int first_run, last_run, piece, pieces;
} STAGES[] = {{0, 1, 0, 1}, {2, 3, 0, 1}, {4, 5, 0, 2}, {4, 5, 1, 2}, {6, 9, 0, 1}};

/* A CabinPass in the craft's frame. */
typedef struct {
    Frustum frustum;
    Vec3 sun, up; /* the first is zero at night */
    Sunlight light;
} CabinLook;

typedef struct {
    GLuint texture, framebuffer;
    int side;
} CabinShadows;

struct CabinPainter {
    const Cabin *cabin;
    CabinSurfaces surfaces;
    GLuint programs[PROGRAM_COUNT];
    VertexArray buffers, casters;

    CabinLook look; /* of the picture that was begun last, which the next two belong to */
    CabinSelection selection;
    CabinShadows shadows;

    mat4s to_clip; /* for what is being drawn into */

    CabinLayer layer;
    bool multisampled; /* the window is, because the driver was told to force that */
    bool layered;      /* the layer shows that view */
    int stage;         /* that its next picture has reached */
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
    static const char *const SHADERS[PROGRAM_COUNT][2] = {
        {"cabin.vert", "cabin_glass.frag"},        {"cabin.vert", "cabin_board.frag"},
        {"cabin.vert", "cabin_sunlit_board.frag"}, {"cabin.vert", "cabin_wall.frag"},
        {"cabin.vert", "cabin_sunlit_wall.frag"},  {"cabin_depth.vert", "depth.frag"},
        {"cabin_layer.vert", "cabin_layer.frag"}};
    CabinPainter *painter = NEW(CabinPainter, 1);
    painter->cabin = cabin;
    for (CabinProgram i = 0; i < PROGRAM_COUNT; i++) {
        painter->programs[i] = gl_program(SHADERS[i][0], SHADERS[i][1], error);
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
    GLint sample_buffers = 0;
    glGetIntegerv(GL_SAMPLE_BUFFERS, &sample_buffers);
    painter->multisampled = sample_buffers > 0;
    return painter;
}

void cabin_painter_destroy(CabinPainter *painter) {
    if (!painter) return;
    for (int i = 0; i < PROGRAM_COUNT; i++) glDeleteProgram(painter->programs[i]);
    gl_array_free(&painter->buffers);
    gl_array_free(&painter->casters);
    glDeleteFramebuffers(1, &painter->shadows.framebuffer);
    glDeleteTextures(1, &painter->shadows.texture);
    layer_destroy(&painter->layer);
    surfaces_free(&painter->surfaces);
    free(painter->selection.indices);
    free(painter);
}

static void use_depth(const CabinPainter *painter, mat4s to_clip) {
    glUseProgram(painter->programs[PROGRAM_DEPTH]);
    pass_matrix(painter->programs[PROGRAM_DEPTH], "to_clip", to_clip);
}

/* Only faces that look away from the Sun are drawn. They are never lit, so none can shadow itself. */
static void draw_shadow_map(CabinPainter *painter) {
    CabinShadows *shadows = &painter->shadows;
    const Frustum *frustum = &painter->look.frustum;
    const int side = clamp_int(min_int(frustum->width, 2 * frustum->height) / 128 * 88, 256, 4096);
    if (side != shadows->side) {
        shadows->side = side;
        glBindTexture(GL_TEXTURE_2D, shadows->texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, side, side, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                     NULL);
        glBindTexture(GL_TEXTURE_2D, 0);
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, shadows->framebuffer);
    glViewport(0, 0, side, side);
    glClear(GL_DEPTH_BUFFER_BIT);
    use_depth(painter, painter->selection.to_shadow);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    glBindVertexArray(painter->casters.array);
    glDrawElements(GL_TRIANGLES, painter->cabin->mesh.index_count, GL_UNSIGNED_INT, NULL);
    glCullFace(GL_BACK);
    glDisable(GL_CULL_FACE);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glViewport(0, 0, frustum->width, frustum->height);
}

static void begin_picture(CabinPainter *painter, const CabinLook *look) {
    CabinSelection *selection = &painter->selection;
    painter->look = *look;
    selection_make(selection, &painter->surfaces, &look->frustum, look->sun);
    if (selection->sunlit) draw_shadow_map(painter);
    glBindVertexArray(painter->buffers.array);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)sizeof(uint32_t) * selection->starts[2 * BATCH_COUNT],
                 selection->indices, GL_STREAM_DRAW);
}

static void use(const CabinPainter *painter, const Picture *panel, CabinProgram which, double pull) {
    const GLuint program = painter->programs[which];
    const CabinLook *look = &painter->look;
    const Rect sheet = painter->cabin->layout.panel;
    glUseProgram(program);
    pass_matrix(program, "to_clip", painter->to_clip);
    pass_matrix(program, "to_shadow", painter->selection.to_shadow);
    pass_vector(program, "sizes", XYZ(sheet.width, sheet.height, look->frustum.focal_px));
    pass_vector(program, "sun", look->sun);
    pass_vector(program, "up", look->up);
    pass_vector(program, "sunlight", look->light.sun);
    pass_vector(program, "groundlight", look->light.ground);
    pass_vector(program, "skylight", look->light.sky);
    pass_float(program, "pull", pull);
    glUniform1i(glGetUniformLocation(program, "panel"), UNIT_PANEL);
    glUniform1i(glGetUniformLocation(program, "shadow_map"), UNIT_CABIN_SHADOW);
    gl_bind(UNIT_CABIN_SHADOW, painter->shadows.texture);
    gl_bind(UNIT_PANEL, panel->texture);
}

static void draw_triangles(const CabinPainter *painter, int run, int piece, int pieces) {
    const int *start = &painter->selection.starts[run], count = (start[1] - start[0]) / 3;
    const int first = count * piece / pieces, end = count * (piece + 1) / pieces;
    glBindVertexArray(painter->buffers.array);
    glDrawElements(GL_TRIANGLES, 3 * (end - first), GL_UNSIGNED_INT,
                   gl_offset(sizeof(uint32_t) * (size_t)(start[0] + 3 * first)));
}

static void draw_stage(const CabinPainter *painter, const Picture *panel, int stage) {
    static const CabinProgram SHADED[BATCH_COUNT] = {PROGRAM_GLASS, PROGRAM_BOARD, PROGRAM_WALL, PROGRAM_WALL,
                                                     PROGRAM_BOARD};
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    for (int run = STAGES[stage].first_run; run <= STAGES[stage].last_run; run++) {
        if (painter->selection.starts[run] == painter->selection.starts[run + 1]) continue;
        const bool fringes = run / 2 >= BATCH_WALL_FRINGES;
        use(painter, panel, SHADED[run / 2] + (unsigned)run % 2, fringes ? FRINGE_PULL : 1);
        glDepthMask(!fringes);
        if (fringes) glEnable(GL_BLEND);
        draw_triangles(painter, run, STAGES[stage].piece, STAGES[stage].pieces);
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

/* The instruments are left as holes in the layer, and show through them live. */
static void advance_layer(CabinPainter *painter, const CabinLook *look, const Picture *panel) {
    const int stage = painter->stage;
    if (stage == 0) begin_picture(painter, look);
    layer_bind_next(&painter->layer, look->frustum.width, look->frustum.height);
    /* A picture is stored top row first, and the window is not. */
    painter->to_clip =
        glms_mat4_mul(glms_scale_make((vec3s){{1, -1, 1}}), frustum_to_clip(&painter->look.frustum, NEAR_M));
    if (stage == 0) {
        glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
        glClear(GL_DEPTH_BUFFER_BIT);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        use_depth(painter, painter->to_clip);
        draw_triangles(painter, 2 * BATCH_GLASS, 0, 1);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    } else {
        draw_stage(painter, panel, stage);
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    painter->stage = (stage + 1) % COUNT_OF(STAGES);
    if (painter->stage) return;
    layer_swap(&painter->layer, !painter->layered);
    painter->layered = true;
}

static CabinLook look_of(const CabinPass *pass) {
    const Camera *camera = &pass->frustum.camera;
    const Quat turn = pass->attitude;
    const Camera own = {ORIGIN, quat_unrotate(turn, camera->forward), quat_unrotate(turn, camera->right),
                        quat_unrotate(turn, camera->up), camera->fov_rad};
    return (CabinLook){frustum_make(&own, pass->frustum.width, pass->frustum.height),
                       pass->light.sun.y > FAINTEST_SUN ? quat_unrotate(turn, pass->sun) : ORIGIN,
                       quat_unrotate(turn, vec3_unit(camera->eye)), pass->light};
}

static bool is_same_view(const Frustum *a, const Frustum *b) {
    return a->width == b->width && a->height == b->height &&
           vec3_distance(a->camera.forward, b->camera.forward) + vec3_distance(a->camera.up, b->camera.up) +
                   fabs(a->camera.fov_rad - b->camera.fov_rad) <
               SAME_VIEW_RAD;
}

void cabin_painter_draw(CabinPainter *painter, const CabinPass *pass, const Picture *panel) {
    const CabinLook look = look_of(pass);
    glViewport(0, 0, look.frustum.width, look.frustum.height);
    glEnable(GL_DEPTH_TEST);
    if (pass->sparing && !painter->multisampled && is_same_view(&look.frustum, &painter->look.frustum)) {
        do advance_layer(painter, &look, panel);
        while (!painter->layered);
        glDisable(GL_DEPTH_TEST);
        painter->to_clip = frustum_to_clip(&look.frustum, NEAR_M);
        draw_stage(painter, panel, 0);
        layer_draw(&painter->layer, painter->programs[PROGRAM_LAYER]);
    } else {
        painter->layered = false;
        painter->stage = 0;
        begin_picture(painter, &look);
        painter->to_clip = frustum_to_clip(&look.frustum, NEAR_M);
        gl_clear_depth();
        for (int stage = 0; stage < COUNT_OF(STAGES); stage++) draw_stage(painter, panel, stage);
        glDisable(GL_DEPTH_TEST);
    }
    glBindVertexArray(0);
}
