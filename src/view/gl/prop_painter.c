#include "view/gl/prop_painter.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "os/memory.h"
#include "view/models/pattern.h"

static const double TOLERANCE_PX = 0.75, LEAST_CREASE_PX = 5, LEAST_SHADOW_PX = 1.5, LEAST_SHADE = 0.03;
static const double DEPTH_ERROR = 0.008; /* of the terrain's depth, as a share of it */

bool prop_painter_open(PropPainter *painter, Error *error) {
    painter->program = gl_program("model.vert", "model.frag", error);
    painter->depth_program = painter->program ? gl_program("model.vert", "depth.frag", error) : 0;
    if (!painter->depth_program) return false;
    glGenFramebuffers(1, &painter->shadow_framebuffer);
    glGenBuffers(1, &painter->outline);

    uint8_t *pattern = pattern_make();
    painter->pattern = gl_texture(GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, PATTERN_SIDE, PATTERN_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 pattern);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    free(pattern);
    return true;
}

void prop_painter_forget(PropPainter *painter) {
    model_store_clear(&painter->store);
    shade_clear(&painter->shades);
    painter->count = 0;
}

void prop_painter_close(PropPainter *painter) {
    prop_painter_forget(painter);
    glDeleteProgram(painter->program);
    glDeleteProgram(painter->depth_program);
    glDeleteTextures(1, &painter->pattern);
    glDeleteFramebuffers(1, &painter->shadow_framebuffer);
    glDeleteBuffers(1, &painter->outline);
}

/* The mesh to draw it with, or NULL if it is out of sight. */
static const Model *claim_model(PropPainter *painter, const Prop *prop, Lens *lens) {
    if (prop->shadow_only || !lens_sees(lens, prop->centre, prop->radius_m)) return NULL;
    const double distance_m = vec3_distance(prop->centre, lens->camera.eye);
    const double pixel_m = fmax(distance_m - 0.4 * prop->radius_m, 0.5 * prop->radius_m) / lens->focal_px;
    const Model *model =
        model_store_get(&painter->store, &prop->shape, fmin(TOLERANCE_PX * pixel_m, prop->radius_m / 25));
    const Mesh *mesh = &model->mesh;
    if (mesh->index_count == 0) return NULL;
    Vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] =
            vec3_add(prop->position, quat_rotate(prop->attitude, XYZ(i & 1 ? mesh->high.x : mesh->low.x,
                                                                     i & 2 ? mesh->high.y : mesh->low.y,
                                                                     i & 4 ? mesh->high.z : mesh->low.z)));
    if (!lens_claim(lens, corners, 8)) return NULL;
    painter->nearest_m = fmin(painter->nearest_m, distance_m - prop->radius_m);
    return model;
}

/* How large its shadow looks; 0 if that cannot be in view. */
static double shadow_radius_px(const Shade *shade, const Prop *prop, Vec3 sun, const Lens *lens) {
    const Vec3 middle = vec3_add_scaled(prop->centre, sun, -shade->fall.distance_m);
    const double reach_m = prop->radius_m * (1 + 1 / fmax(vec3_dot(vec3_unit(middle), sun), 0.02));
    if (shade_strength(shade, prop) < LEAST_SHADE || !lens_sees(lens, middle, reach_m)) return 0;
    /* A wide penumbra needs no fine map. */
    return prop->radius_m /
           fmax(lens_pixel_m(lens, middle), fmax(prop->radius_m / 400, 0.003 * shade->fall.distance_m));
}

static int nearer_first(const void *a, const void *b) {
    const double first = ((const Sighting *)a)->distance_m, second = ((const Sighting *)b)->distance_m;
    return (first > second) - (first < second);
}

void prop_painter_plan(PropPainter *painter, const Props *props, const Moment *moment, Lens *lens) {
    const Vec3 sun = moment->heavens.sun;
    int looks_left = 1;

    painter->count = 0;
    painter->nearest_m = INFINITY;
    painter->cover = (Sighting){
        &props->cover,
        .model = props->cover.id ? model_store_get(&painter->store, &props->cover.shape, 0.004) : NULL};
    if (painter->cover.model) painter->nearest_m = 0;
    for (const Prop *prop = props->items; prop < props->items + props->count; prop++) {
        Sighting sighting = {prop, shade_find(&painter->shades, prop->id), claim_model(painter, prop, lens),
                             .distance_m = vec3_distance(prop->centre, lens->camera.eye)};
        shade_follow(sighting.shade, prop, moment, &looks_left);
        const double shadow_px = shadow_radius_px(sighting.shade, prop, sun, lens);
        if (!sighting.model && shadow_px < LEAST_SHADOW_PX) continue;
        const double own_px = sighting.model ? prop->radius_m / lens_pixel_m(lens, prop->centre) : 0;
        shade_fit(sighting.shade, prop, sun, fmax(own_px, shadow_px), &painter->store);
        if (shadow_px >= LEAST_SHADOW_PX && sighting.shade->model->mesh.index_count > 0) {
            shade_box(sighting.shade, prop, sighting.shadow_box);
            sighting.casts = lens_claim(lens, sighting.shadow_box, 8);
        }
        if (sighting.model || sighting.casts) painter->sightings[painter->count++] = sighting;
    }
    qsort(painter->sightings, (size_t)painter->count, sizeof *painter->sightings, nearer_first);
}

static void set_legs(GLuint program, const Prop *prop) {
    const Craft *craft = prop->shape.craft;
    pass_four(program, "legs", (Vec3){prop->legs_m[0], prop->legs_m[1], prop->legs_m[2]}, prop->legs_m[3]);
    if (craft)
        pass_vector(program, "leg_region",
                    (Vec3){craft->hull_low.z, 1 / fmax(craft->hull_low.z - craft->foot.z, 0.01),
                           0.6 * craft_footprint_m(craft)});
}

static void draw_surfaces(const Model *model) {
    glBindVertexArray(model->array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, model->indices);
    glDrawElements(GL_TRIANGLES, model->mesh.index_count, GL_UNSIGNED_INT, NULL);
}

static void attach_map(Shade *shade) {
    if (shade->allocated_side != shade->side) {
        glDeleteTextures(1, &shade->texture);
        shade->texture = gl_texture(GL_LINEAR);
        shade->allocated_side = shade->side;
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, shade->side, shade->side, 0, GL_DEPTH_COMPONENT,
                     GL_FLOAT, NULL);
        glBindTexture(GL_TEXTURE_2D, 0);
    }
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shade->texture, 0);
    glDrawBuffer(GL_NONE);
    glViewport(0, 0, shade->side, shade->side);
}

void prop_painter_update_maps(PropPainter *painter) {
    const GLuint program = painter->depth_program;
    for (const Sighting *sighting = painter->sightings; sighting < painter->sightings + painter->count;
         sighting++) {
        Shade *shade = sighting->shade;
        if (!shade->stale) continue;
        shade->stale = false;
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, painter->shadow_framebuffer);
        attach_map(shade);
        glClear(GL_DEPTH_BUFFER_BIT);

        Mapping to_clip = shade_mapping(shade, sighting->prop);
        for (int row = 0; row < 3; row++) {
            to_clip.rows[row] = vec3_scale(to_clip.rows[row], 2);
            to_clip.offsets[row] = 2 * to_clip.offsets[row] - 1;
        }
        glUseProgram(program);
        pass_matrix(program, "to_clip", &to_clip, sighting->prop->position, sighting->prop->attitude);
        set_legs(program, sighting->prop);
        draw_surfaces(shade->model);
    }
}

static void bind_map(const Shade *shade) {
    glActiveTexture(GL_TEXTURE0 + UNIT_SHADOW_MAP);
    glBindTexture(GL_TEXTURE_2D, shade->texture);
}

void prop_painter_draw_shadows(const PropPainter *painter, const Pass *pass, const QuadPainter *quads) {
    for (const Sighting *sighting = painter->sightings; sighting < painter->sightings + painter->count;
         sighting++) {
        if (!sighting->casts) continue;
        const Mapping to_shadow = shade_mapping(sighting->shade, sighting->prop);
        bind_map(sighting->shade);
        quad_painter_shadow(quads, pass, sighting->shadow_box, &to_shadow,
                            shade_strength(sighting->shade, sighting->prop));
    }
}

static void set_light(GLuint program, const Pass *pass, const Prop *prop, double sun_share) {
    const Vec3 lamplight = {0.3, 0.27, 0.22}, up = vec3_unit(prop->centre);
    const double open = 1 - prop->shelter;
    const Vec3 ground = vec3_add_scaled(prop->underlight, pass->light.ground,
                                        open * lerp(0.3, 1, fmax(sun_share, pass->darkness)));
    pass_vector(program, "sun", quat_unrotate(prop->attitude, pass->sun));
    pass_vector(program, "up", quat_unrotate(prop->attitude, up));
    pass_vector(program, "sunlight", vec3_scale(pass->light.sun, sun_share * open));
    pass_vector(
        program, "groundlight",
        vec3_add_scaled(ground, lamplight, fmax(1.2 * prop->shelter, prop->floodlit * pass->darkness)));
    pass_vector(program, "skylight", vec3_add_scaled(pass->light.sky, lamplight, 1.1 * prop->shelter));
    pass_float(program, "soot", prop->soot);
}

static void set_prop(const PropPainter *painter, const Pass *pass, const Sighting *sighting) {
    const GLuint program = painter->program;
    const Prop *prop = sighting->prop;
    const Shade *shade = sighting->shade;
    const Vec3 eye = pass->lens->camera.eye;
    const Mapping to_shadow = shade_mapping(shade, prop);
    const double pixel_rad = pass->lens->width / (pass->lens->focal_px * pass->viewport.width);

    pass_matrix(program, "to_clip", &pass->to_clip, prop->position, prop->attitude);
    pass_matrix(program, "to_shadow", &to_shadow, prop->position, prop->attitude);
    pass_four(program, "eye", quat_unrotate(prop->attitude, vec3_sub(eye, prop->position)), pixel_rad);
    pass_float(program, "hidden_beyond", prop->in_lift ? 0 : 1 - DEPTH_ERROR);
    pass_float(program, "shadow_bias", 3.2 * prop->radius_m / shade->side);
    set_legs(program, prop);
    set_light(program, pass, prop, shade->share);
    bind_map(shade);
}

static void draw_outline(const PropPainter *painter, const Pass *pass, const Sighting *sighting) {
    const Prop *prop = sighting->prop;
    const Camera *camera = &pass->lens->camera;
    const Mesh *mesh = &sighting->model->mesh;
    uint32_t *indices = NEW(uint32_t, 2 * mesh->edge_count + 1);
    const int count = mesh_outline(mesh, quat_unrotate(prop->attitude, vec3_sub(camera->eye, prop->position)),
                                   quat_unrotate(prop->attitude, camera->forward),
                                   LEAST_CREASE_PX * lens_pixel_m(pass->lens, prop->centre), indices);
    glBindVertexArray(sighting->model->array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, painter->outline);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)sizeof *indices * count, indices, GL_STREAM_DRAW);
    glDrawElements(GL_LINES, count, GL_UNSIGNED_INT, NULL);
    free(indices);
}

/* A prop that only hides others: it is drawn into the depth buffer alone. */
static void draw_cover(const PropPainter *painter, const Pass *pass, const Sighting *sighting) {
    glUseProgram(painter->depth_program);
    pass_matrix(painter->depth_program, "to_clip", &pass->to_clip, sighting->prop->position,
                sighting->prop->attitude);
    set_legs(painter->depth_program, sighting->prop);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_surfaces(sighting->model);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void prop_painter_draw_models(const PropPainter *painter, const Pass *pass) {
    glDisable(GL_BLEND);
    if (painter->cover.model) draw_cover(painter, pass, &painter->cover);

    const PixelRect *viewport = &pass->viewport;
    const Vec3 middle = {viewport->x + viewport->width / 2.0, viewport->y + viewport->height / 2.0,
                         viewport->width / 2.0};
    pass_use(pass, painter->program);
    pass_four(painter->program, "viewport", middle, viewport->height / 2.0);
    glActiveTexture(GL_TEXTURE0 + UNIT_PATTERN);
    glBindTexture(GL_TEXTURE_2D, painter->pattern);

    for (int i = 0; i < painter->count; i++) {
        if (!painter->sightings[i].model) continue;
        set_prop(painter, pass, &painter->sightings[i]);
        draw_surfaces(painter->sightings[i].model);
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    for (int i = painter->count - 1; i >= 0; i--) {
        if (!painter->sightings[i].model) continue;
        set_prop(painter, pass, &painter->sightings[i]);
        draw_outline(painter, pass, &painter->sightings[i]);
    }
}
