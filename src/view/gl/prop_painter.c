#include "view/gl/prop_painter.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "os/memory.h"
#include "view/models/pattern.h"

/* How far a mesh may stray from its shape, and the least that is worth drawing. */
static const double TOLERANCE_PX = 0.75, LEAST_CREASE_PX = 5, LEAST_SHADOW_PX = 1.5, FAINTEST_SHADOW = 0.03;
/* A prelit mesh has one level of detail for all distances, as baking its light is slow. */
static const double PRELIT_TOLERANCE_M = 0.009, PRELIT_CREASE_M = 0.8;
static const double DEPTH_ERROR = 0.008; /* of the terrain's depth, as a share of it */

bool prop_painter_open(PropPainter *painter, Error *error) {
    painter->program = gl_program("model.vert", "model.frag", error);
    painter->depth_program = painter->program ? gl_program("model.vert", "depth.frag", error) : 0;
    painter->scar_program = painter->depth_program ? gl_program("model.vert", "scar.frag", error) : 0;
    painter->prelit_program = painter->scar_program ? gl_program("model.vert", "prelit.frag", error) : 0;
    painter->floor_program =
        painter->prelit_program ? gl_program("floor_shadow.vert", "floor_shadow.frag", error) : 0;
    if (!painter->floor_program) return false;
    glGenFramebuffers(1, &painter->shadow_framebuffer);
    /* With only depth attached, it is complete only if it neither draws nor reads colour. */
    glBindFramebuffer(GL_FRAMEBUFFER, painter->shadow_framebuffer);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glGenBuffers(1, &painter->chosen);

    SCOPED uint8_t *pattern = pattern_make();
    painter->pattern = gl_tiled_texture(PATTERN_SIDE, PATTERN_SIDE, pattern);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    return true;
}

void prop_painter_forget(PropPainter *painter) {
    model_store_clear(&painter->store);
    prop_light_clear(&painter->lights);
    painter->count = 0;
}

void prop_painter_close(PropPainter *painter) {
    prop_painter_forget(painter);
    glDeleteProgram(painter->program);
    glDeleteProgram(painter->depth_program);
    glDeleteProgram(painter->scar_program);
    glDeleteProgram(painter->prelit_program);
    glDeleteProgram(painter->floor_program);
    glDeleteTextures(1, &painter->pattern);
    glDeleteFramebuffers(1, &painter->shadow_framebuffer);
    glDeleteBuffers(1, &painter->chosen);
}

/* The mesh to draw it with, or NULL if it is out of sight. */
static const Model *visible_model(PropPainter *painter, const Prop *prop, Frustum *frustum) {
    if (prop->shadow_only || !frustum_sees(frustum, prop->centre, prop->radius_m)) return NULL;
    const double distance_m = vec3_distance(prop->centre, frustum->camera.eye);
    const double pixel_m = fmax(distance_m - 0.4 * prop->radius_m, 0.5 * prop->radius_m) / frustum->focal_px;
    const double tolerance_m =
        prop->prelit ? PRELIT_TOLERANCE_M : fmin(TOLERANCE_PX * pixel_m, prop->radius_m / 25);
    const Model *model = model_store_get(&painter->store, &prop->shape, tolerance_m);
    const Mesh *mesh = &model->mesh;
    if (mesh->index_count == 0) return NULL;
    Vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] =
            vec3_add(prop->position, quat_rotate(prop->attitude, box_corner(mesh->low, mesh->high, i)));
    if (!frustum_cover(frustum, corners, 8)) return NULL;
    painter->nearest_m = fmin(painter->nearest_m, distance_m - prop->radius_m);
    return model;
}

/* How large its shadow looks; 0 if that cannot be in view. */
static double shadow_radius_px(const PropLight *light, const Prop *prop, Vec3 sun, const Frustum *frustum) {
    const Vec3 middle = vec3_add_scaled(prop->centre, sun, -light->fall.distance_m);
    const double reach_m = prop->radius_m * (1 + 1 / fmax(vec3_dot(vec3_unit(middle), sun), 0.02));
    if (prop_shadow_strength(light, prop) < FAINTEST_SHADOW || !frustum_sees(frustum, middle, reach_m))
        return 0;
    /* A wide penumbra needs no fine map. */
    return prop->radius_m / fmax(frustum_pixel_m(frustum, middle),
                                 fmax(prop->radius_m / 400, 0.0015 * light->fall.distance_m));
}

/* Under shelter the Sun fades out, and then the lamps fade in from where they are. */
static Vec3 key_direction(const Prop *prop, Vec3 sun) { return prop->shelter > 0.5 ? prop->lamps : sun; }

static Vec3 key_light(const Prop *prop, Vec3 sunlight) {
    const Vec3 lamplight = {1.3, 1.24, 1.14};
    return vec3_scale(prop->shelter > 0.5 ? lamplight : sunlight, fabs(2 * prop->shelter - 1));
}

static bool casts(const VisibleProp *item) { return !pixel_rect_is_empty(item->shadow_area); }

static int nearer_first(const void *a, const void *b) {
    const double first = ((const VisibleProp *)a)->distance_m, second = ((const VisibleProp *)b)->distance_m;
    return (first > second) - (first < second);
}

void prop_painter_plan(PropPainter *painter, const Props *props, SceneState *state, const CaveLamps *lamps,
                       Frustum *frustum) {
    const Vec3 sun = state->ephemeris.sun;
    int tests_left = 1;

    painter->count = 0;
    painter->shadow_area = (PixelRect){0};
    painter->nearest_m = props->cover.id ? 0 : INFINITY;
    painter->cover = (VisibleProp){&props->cover};
    if (props->cover.id) painter->cover.model = model_store_get(&painter->store, &props->cover.shape, 0.004);
    for (const Prop *prop = props->items; prop < props->items + props->count; prop++) {
        VisibleProp item = {prop, prop_light_find(&painter->lights, prop->id),
                            visible_model(painter, prop, frustum),
                            .distance_m = vec3_distance(prop->centre, frustum->camera.eye)};
        if (prop->prelit) {
            /* It goes after all that stands on it, unless it is to blend with the ground alone. */
            item.distance_m = prop->faded > 0 ? 0 : 1e3 + prop->radius_m;
            if (item.model) painter->visible[painter->count++] = item;
            continue;
        }
        if (prop->shelter < 1) prop_light_update(item.light, prop, state, lamps, &tests_left);
        const Vec3 key = prop_light_key(item.light, sun);
        const double shadow_px = shadow_radius_px(item.light, prop, key, frustum);
        if (!item.model && shadow_px < LEAST_SHADOW_PX) continue;
        const double own_px = item.model ? prop->radius_m / frustum_pixel_m(frustum, prop->centre) : 0;
        prop_light_fit_map(item.light, prop, key_direction(prop, key), fmax(own_px, shadow_px),
                           &painter->store);
        if (shadow_px >= LEAST_SHADOW_PX && item.light->model->mesh.index_count > 0) {
            Vec3 box[8];
            prop_shadow_box(item.light, prop, box);
            item.shadow_area = frustum_area(frustum, box, 8);
            painter->shadow_area = pixel_rect_union(painter->shadow_area, item.shadow_area);
        }
        if (item.model || casts(&item)) painter->visible[painter->count++] = item;
    }
    frustum->covered = pixel_rect_union(frustum->covered, painter->shadow_area);
    qsort(painter->visible, (size_t)painter->count, sizeof *painter->visible, nearer_first);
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
    glBindVertexArray(model->buffers.array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, model->buffers.indices);
    glDrawElements(GL_TRIANGLES, model->mesh.index_count, GL_UNSIGNED_INT, NULL);
}

static void draw_depth(const PropPainter *painter, const Prop *prop, const Model *model, mat4s to_clip) {
    glUseProgram(painter->depth_program);
    pass_matrix(painter->depth_program, "to_clip", to_clip);
    set_legs(painter->depth_program, prop);
    draw_surfaces(model);
}

static mat4s prop_to_clip(const Pass *pass, const Prop *prop) {
    const Vec3 from_eye = vec3_sub(prop->position, pass->frustum->camera.eye);
    return glms_mat4_mul(pass->to_clip, floats_transform(from_eye, prop->attitude));
}

/* The eye, in the prop's own frame. */
static Vec3 own_eye(const Pass *pass, const Prop *prop) {
    return quat_unrotate(prop->attitude, vec3_sub(pass->frustum->camera.eye, prop->position));
}

static void attach_map(PropLight *light) {
    if (light->allocated_side != light->side) {
        glDeleteTextures(1, &light->texture);
        light->texture = gl_texture(GL_LINEAR);
        light->allocated_side = light->side;
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, light->side, light->side, 0, GL_DEPTH_COMPONENT,
                     GL_FLOAT, NULL);
        glBindTexture(GL_TEXTURE_2D, 0);
    }
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, light->texture, 0);
    glViewport(0, 0, light->side, light->side);
}

void prop_painter_update_maps(PropPainter *painter) {
    for (const VisibleProp *item = painter->visible; item < painter->visible + painter->count; item++) {
        PropLight *light = item->light;
        if (!light->stale) continue;
        light->stale = false;
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, painter->shadow_framebuffer);
        attach_map(light);
        glClear(GL_DEPTH_BUFFER_BIT);
        draw_depth(painter, item->prop, light->model, light->to_clip);
    }
}

/* Binds its shadow map, and returns the way from the eye's frame into it. */
static mat4s use_map(const Pass *pass, const VisibleProp *item) {
    gl_bind(UNIT_SHADOW_MAP, item->light->texture);
    return glms_mat4_mul(item->light->to_texture,
                         floats_transform(own_eye(pass, item->prop), quat_inverse(item->prop->attitude)));
}

void prop_painter_draw_deck_shadows(const PropPainter *painter, const Pass *pass, const QuadPainter *quads,
                                    const Deck *deck) {
    for (const VisibleProp *item = painter->visible; item < painter->visible + painter->count; item++)
        if (item->prop->shape.kind != SHAPE_STRUCTURE && vec3_length(item->prop->centre) > deck->top_m)
            quad_painter_deck_shadow(quads, pass, deck, use_map(pass, item), item->light->share);
}

void prop_painter_draw_shadows(PropPainter *painter, const Pass *pass, const QuadPainter *quads,
                               const Frame *frame) {
    depth_ranges_measure(&painter->ground, frame, painter->shadow_area);
    for (const VisibleProp *item = painter->visible; item < painter->visible + painter->count; item++) {
        if (!casts(item)) continue;
        const mat4s to_shadow = use_map(pass, item);
        ShadowCover cover;
        shadow_cover_find(&cover, &item->light->mask, to_shadow, pass->frustum, &painter->ground,
                          item->shadow_area);
        quad_painter_shadow(quads, pass, &cover, to_shadow, prop_shadow_strength(item->light, item->prop));
    }
}

static void set_light(GLuint program, const Pass *pass, const Prop *prop, const PropLight *light) {
    const double sun_share = light->share, cover = light->cover;
    const Vec3 lamplight = {0.3, 0.27, 0.22}, up = vec3_unit(prop->centre);
    const double open = (1 - prop->shelter) * (1 - cover * (1 - sun_share)),
                 lamps = lerp(prop->floodlit * pass->darkness * (1 - cover), 1.2, prop->shelter);
    const Vec3 key = light->lamplit ? vec3_scale(light->lamps.key, cover)
                                    : key_light(prop, vec3_scale(pass->light.sun, sun_share));
    const Vec3 sky = vec3_lerp(pass->light.sky, (Vec3){0.17, 0.18, 0.2}, prop->shelter);
    const Vec3 ground = vec3_add_scaled(prop->underlight, pass->light.ground,
                                        open * lerp(0.3, 1, fmax(sun_share, pass->darkness)));
    pass_vector(program, "sun",
                quat_unrotate(prop->attitude, key_direction(prop, prop_light_key(light, pass->sun))));
    pass_vector(program, "up", quat_unrotate(prop->attitude, up));
    pass_vector(program, "sunlight", key);
    pass_vector(program, "groundlight",
                vec3_add_scaled(vec3_add_scaled(ground, lamplight, lamps), light->lamps.fill, cover));
    pass_vector(program, "skylight", vec3_lerp(sky, vec3_scale(light->lamps.fill, 0.2), cover));
    pass_float(program, "soot", prop->soot);
}

static void set_prop(GLuint program, const Pass *pass, const VisibleProp *item) {
    const Prop *prop = item->prop;
    const PropLight *light = item->light;
    const double pixel_rad = pass->frustum->width / (pass->frustum->focal_px * pass->viewport.width);

    pass_matrix(program, "to_clip", prop_to_clip(pass, prop));
    pass_matrix(program, "to_shadow", light->to_texture);
    pass_four(program, "eye", own_eye(pass, prop), pixel_rad);
    pass_float(program, "hidden_beyond", prop->in_lift ? 0 : 1 - DEPTH_ERROR);
    set_legs(program, prop);
    if (prop->prelit) return;
    /* The map's mesh may be the finer of the two, and then bulges through the one that is drawn. */
    const double texel_m = prop->radius_m / light->side;
    pass_float(program, "shadow_bias", fmax(3.2 * texel_m, 1.5 * texel_m + 2 * item->model->tolerance_m));
    set_light(program, pass, prop, light);
    gl_bind(UNIT_SHADOW_MAP, light->texture);
}

static void draw_chosen(const PropPainter *painter, const Model *model, GLenum mode, const uint32_t *indices,
                        int count) {
    glBindVertexArray(model->buffers.array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, painter->chosen);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)sizeof *indices * count, indices, GL_STREAM_DRAW);
    glDrawElements(mode, count, GL_UNSIGNED_INT, NULL);
}

static void draw_nearest_first(const PropPainter *painter, const Pass *pass, const VisibleProp *item) {
    const Mesh *mesh = &item->model->mesh;
    SCOPED uint32_t *indices = NEW(uint32_t, mesh->index_count);
    mesh_order(mesh, own_eye(pass, item->prop), indices);
    draw_chosen(painter, item->model, GL_TRIANGLES, indices, mesh->index_count);
}

static void draw_outline(const PropPainter *painter, const Pass *pass, const VisibleProp *item) {
    const Prop *prop = item->prop;
    const Vec3 forward = quat_unrotate(prop->attitude, pass->frustum->camera.forward);
    const Mesh *mesh = &item->model->mesh;
    SCOPED uint32_t *indices = NEW(uint32_t, 2 * mesh->edge_count + 1);
    const double least_m =
        prop->prelit ? PRELIT_CREASE_M : LEAST_CREASE_PX * frustum_pixel_m(pass->frustum, prop->centre);
    const int count = mesh_outline(mesh, own_eye(pass, prop), forward, least_m, indices);
    draw_chosen(painter, item->model, GL_LINES, indices, count);
}

/* A second coat on the one building, which costs the others nothing. */
static void draw_scar(const PropPainter *painter, const Pass *pass, const VisibleProp *item) {
    const GLuint program = painter->scar_program;
    const Wreck *wreck = item->prop->rammed_by;
    const Vec3 from_eye =
        quat_unrotate(item->prop->attitude, vec3_sub(wreck->scar.point, pass->frustum->camera.eye));
    pass_use(pass, program);
    set_prop(program, pass, item);
    pass_float(program, "hidden_beyond", 1);
    pass_four(program, "scar", from_eye, wreck->scar.radius_m);
    pass_float(program, "heat", exp(-wreck->age_s / 3));
    glDepthFunc(GL_EQUAL);
    draw_surfaces(item->model);
    glDepthFunc(GL_LESS);
}

/* The lift and the hall are not in the terrain's depth, on which other shadows fall. */
static void draw_floor_shadow(const PropPainter *painter, const Pass *pass, const VisibleProp *item) {
    const GLuint program = painter->floor_program;
    const Prop *prop = item->prop;
    const double strength = fabs(2 * prop->shelter - 1) * (prop->shelter > 0.5 ? 1 : item->light->share);
    pass_use(pass, program);
    pass_matrix(program, "to_clip", prop_to_clip(pass, prop));
    pass_matrix(program, "to_shadow", item->light->to_texture);
    pass_vector(program, "area", (Vec3){prop->radius_m, 0.04 - prop->floor_m, strength});
    gl_bind(UNIT_SHADOW_MAP, item->light->texture);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

/* Changes the program only if `*current` is not the one that this prop needs. */
static void begin_prop(const PropPainter *painter, const Pass *pass, const VisibleProp *item,
                       GLuint *current) {
    const GLuint program = item->prop->prelit ? painter->prelit_program : painter->program;
    if (program != *current) {
        const PixelRect area = pass->viewport;
        const double half_x = area.width / 2.0, half_y = area.height / 2.0;
        pass_use(pass, program);
        pass_four(program, "viewport", XYZ(area.x + half_x, area.y + half_y, half_x), half_y);
    }
    set_prop(*current = program, pass, item);
}

static void draw_faded(const VisibleProp *item) {
    glEnable(GL_BLEND);
    glBlendColor(0, 0, 0, (float)item->prop->faded);
    glBlendFunc(GL_ONE_MINUS_CONSTANT_ALPHA, GL_CONSTANT_ALPHA);
    draw_surfaces(item->model);
    glDisable(GL_BLEND);
}

/* Those that are in the lift, or those that are not. */
static void draw_group(const PropPainter *painter, const Pass *pass, bool in_lift) {
    const VisibleProp *items[PROP_MAX];
    int count = 0;
    for (const VisibleProp *item = painter->visible; item < painter->visible + painter->count; item++)
        if (item->model && item->prop->in_lift == in_lift) items[count++] = item;

    GLuint program = 0;
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    for (int i = 0; i < count; i++) {
        begin_prop(painter, pass, items[i], &program);
        if (items[i]->prop->faded > 0)
            draw_faded(items[i]);
        else if (items[i]->prop->shape.kind == SHAPE_LANDMARK) /* others hide too little of themselves */
            draw_nearest_first(painter, pass, items[i]);
        else
            draw_surfaces(items[i]->model);
    }
    if (count > 0) glFlush(); /* software GL fills these while it sets up the outlines */
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    for (int i = count - 1; i >= 0; i--) {
        if (items[i]->prop->faded > 0) continue;
        begin_prop(painter, pass, items[i], &program);
        draw_outline(painter, pass, items[i]);
    }
    for (int i = 0; i < count; i++) {
        if (items[i]->prop->rammed_by) draw_scar(painter, pass, items[i]);
        if (items[i]->prop->floor_m > 0) draw_floor_shadow(painter, pass, items[i]);
    }
}

/* The opening goes through whatever the pad stands on, so the cover takes the place of the depth so far. */
static void draw_cover(const PropPainter *painter, const Pass *pass) {
    const VisibleProp *cover = &painter->cover;
    glDepthMask(GL_TRUE);
    gl_clear_depth();
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_depth(painter, cover->prop, cover->model, prop_to_clip(pass, cover->prop));
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void prop_painter_draw_models(const PropPainter *painter, const Pass *pass) {
    gl_bind(UNIT_PATTERN, painter->pattern);
    draw_group(painter, pass, false);
    if (painter->cover.model) draw_cover(painter, pass);
    draw_group(painter, pass, true);
}
