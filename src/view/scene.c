#include "view/scene.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "os/memory.h"
#include "view/gl/prop_painter.h"
#include "view/scene/pads.h"
#include "view/scene/shapes.h"

static const double LONGEST_STEP_S = 0.25, LAMP_REACH_M = 70, LAMP_CEILING_M = 900, GLOOM_INTERVAL_S = 0.3;

/* The terrain's depth, for views of one size. */
typedef struct {
    GLuint texture;
    int width, height;
} DepthTexture;

struct Scene {
    Moment moment;
    unsigned resets, game_resets; /* of its own, and of those the game has cued */
    bool shapes_shown;
    Traffic traffic;
    Effects effects;
    double gloom, gloom_goal, gloom_at_s; /* how dark the ground under the craft is, 0..1 */

    /* The view that was planned last. */
    Lens lens;
    Props props;
    Layers layers;

    DepthTexture depth;
    QuadPainter quads;
    PropPainter models;
};

Scene *scene_create(Error *error) {
    Scene *scene = NEW(Scene, 1);
    scene->depth.texture = gl_texture(GL_NEAREST);
    if (craft_load(&scene->traffic.craft, "hauler", error) && quad_painter_open(&scene->quads, error) &&
        prop_painter_open(&scene->models, error))
        return scene;
    scene_destroy(scene);
    return NULL;
}

void scene_destroy(Scene *scene) {
    if (!scene) return;
    prop_painter_close(&scene->models);
    quad_painter_close(&scene->quads);
    glDeleteTextures(1, &scene->depth.texture);
    free(scene);
}

void scene_reset(Scene *scene) {
    prop_painter_forget(&scene->models);
    scene->moment.vehicle = NULL;
    scene->resets++;
}

void scene_show_shapes(Scene *scene, bool shown) { scene->shapes_shown = shown; }

static void follow_gloom(Scene *scene, bool fresh, double elapsed_s) {
    const Moment *moment = &scene->moment;
    if (fresh || moment->wall_s - scene->gloom_at_s > GLOOM_INTERVAL_S) {
        const Vec3 place = moment_surface_position(moment),
                   low = vec3_add_scaled(place, vec3_unit(place), 3 - moment->clearance_m);
        scene->gloom_goal = moment->clearance_m < LAMP_CEILING_M
                                ? 1 - daylight_share(moment->vehicle->ground, low, moment->heavens.sun)
                                : 0;
        scene->gloom_at_s = moment->wall_s;
    }
    scene->gloom = fresh ? scene->gloom_goal : lerp(scene->gloom_goal, scene->gloom, exp(-elapsed_s / 0.5));
}

void scene_update(Scene *scene, const Vehicle *vehicle, Pose pose, double elapsed_s) {
    Moment *moment = &scene->moment;
    const double flown_s = pose.time_s - moment->pose.time_s;
    const bool mended = scene->effects.wrecked && vehicle->flight.status != FLIGHT_CRASHED;
    const bool fresh =
        !moment->vehicle || vehicle->cues[CUE_RESET] != scene->game_resets || flown_s < -1 || mended;
    if (fresh) {
        scene->effects = (Effects){0};
        scene->resets++;
        scene->game_resets = vehicle->cues[CUE_RESET];
        shade_clear(&scene->models.shades);
    }
    if (scene->effects.wrecked) pose.position = wreck_middle(&scene->effects); /* for the cameras to follow */
    const double wall_s = moment->wall_s + elapsed_s;
    *moment = moment_of(vehicle, pose);
    moment->wall_s = wall_s;
    moment->resets = scene->resets;
    effects_advance(&scene->effects, moment, fresh ? 0 : clamp(flown_s, 0, LONGEST_STEP_S));
    scene->traffic.count =
        traffic_at(vehicle->world->sites, pose.time_s + vehicle->skipped_s, scene->traffic.items);
    follow_gloom(scene, fresh, elapsed_s);
}

static Lamp landing_light(const Scene *scene) {
    const Moment *moment = &scene->moment;
    if (scene->gloom < 0.02 || moment_wrecked(moment)) return (Lamp){0};
    /* It is taken to shine from a little above the craft, so that its pool stays wide on the ground. */
    const Vec3 place = moment_surface_position(moment), up = vec3_unit(place);
    const Vec3 direction = vec3_add_scaled(vec3_scale(up, -1), quat_forward(moment->pose.attitude), 0.5);
    return (Lamp){scene->gloom * (LAMP_REACH_M + 0.5 * moment->clearance_m), vec3_add_scaled(place, up, 10),
                  vec3_unit(direction)};
}

View scene_view(Scene *scene, CameraController *control, double elapsed_s) {
    camera_follow(control, &scene->moment, elapsed_s);
    return (View){.camera = control->current,
                  .velocity = control->velocity,
                  .heavens = scene->moment.heavens,
                  .lamp = landing_light(scene)};
}

/* 0 by day and 1 at night, or where the ground below the craft lies in a mountain's shadow. */
static double darkness(const Scene *scene) {
    const double rise = vec3_dot(vec3_unit(scene->lens.camera.eye), scene->moment.heavens.sun);
    return fmax(scene->gloom, 1 - smoothstep(-0.01, 0.03, rise));
}

/* Lofted dust catches the Sun full on, so it is paler than the ground that it leaves. */
static Tint dust_tint(const Scene *scene) {
    const Colour ground = scene->moment.vehicle->physics.body.ground_colour;
    const float light = (float)lerp(0.86, 0.5, scene->gloom), cover = 0.75f;
    return (Tint){ground.r * light * cover, ground.g * light * cover, ground.b * light * cover, cover};
}

PixelRect scene_plan(Scene *scene, const View *view, const Frame *frame) {
    const Moment *moment = &scene->moment;
    Layers *layers = &scene->layers;
    scene->lens = lens_make(&view->camera, frame->width, frame->height);
    layers_begin(layers, &scene->lens);
    pads_draw(moment, darkness(scene), layers);
    effects_draw(&scene->effects, moment, dust_tint(scene), layers);
    props_gather(&scene->props, moment, &scene->traffic, &scene->effects, layers);
    prop_painter_plan(&scene->models, &scene->props, moment, &scene->lens);
    if (moment->vehicle->world->scenario.arcade) shapes_draw_profile(moment, &layers->lines);
    if (scene->shapes_shown) shapes_draw(moment, &layers->lines);
    return lens_claimed(&scene->lens);
}

/* The texture only grows, so that a small second view can share it. */
static void upload_depth(DepthTexture *depth, const Frame *frame, PixelRect rect) {
    glActiveTexture(GL_TEXTURE0 + UNIT_GROUND_DEPTH);
    glBindTexture(GL_TEXTURE_2D, depth->texture);
    if (frame->width > depth->width || frame->height > depth->height) {
        depth->width = max_int(depth->width, frame->width);
        depth->height = max_int(depth->height, frame->height);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, depth->width, depth->height, 0, GL_RED, GL_FLOAT, NULL);
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, frame->width);
    glTexSubImage2D(GL_TEXTURE_2D, 0, rect.x, rect.y, rect.width, rect.height, GL_RED, GL_FLOAT,
                    frame->depth_m + (size_t)rect.y * (size_t)frame->width + rect.x);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

static void paint_ground(const Scene *scene, const Pass *pass) {
    glEnable(GL_BLEND);
    quad_painter_draw(&scene->quads, pass, QUAD_SPRITE, &scene->layers.pools);
    quad_painter_draw(&scene->quads, pass, QUAD_PAVING, &scene->layers.paving);
    quad_painter_draw(&scene->quads, pass, QUAD_MARK, &scene->layers.marks);
    glEnable(GL_CULL_FACE);
    prop_painter_draw_shadows(&scene->models, pass, &scene->quads);
}

static void paint_things(const Scene *scene, Pass pass) {
    const bool solid = scene->models.nearest_m < INFINITY;
    if (solid) {
        pass.to_clip = lens_mapping(&scene->lens, fmax(0.1, 0.3 * scene->models.nearest_m));
        glEnable(GL_DEPTH_TEST);
        prop_painter_draw_models(&scene->models, &pass);
        glEnable(GL_DEPTH_CLAMP); /* sprites may be nearer than any model */
    }
    glDisable(GL_CULL_FACE);
    quad_painter_draw(&scene->quads, &pass, QUAD_SPRITE, &scene->layers.sprites);
    glDisable(GL_DEPTH_TEST);
    quad_painter_draw(&scene->quads, &pass, QUAD_SPRITE, &scene->layers.lines);
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

void scene_draw(Scene *scene, const Frame *frame, double exposure, PixelRect viewport) {
    const PixelRect claimed = lens_claimed(&scene->lens);
    if (claimed.width <= 0 || claimed.height <= 0) return;
    GLint target, old_viewport[4];
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    glGetIntegerv(GL_VIEWPORT, old_viewport);

    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    prop_painter_update_maps(&scene->models);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)target);
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    upload_depth(&scene->depth, frame, claimed);
    if (scene->models.nearest_m < INFINITY) glClear(GL_DEPTH_BUFFER_BIT);

    const Moment *moment = &scene->moment;
    const Pass pass = {
        &scene->lens,
        viewport,
        lens_mapping(&scene->lens, 0.05),
        moment->heavens.sun,
        sunlight_at(&moment->vehicle->physics.body, &moment->heavens, scene->lens.camera.eye, exposure),
        darkness(scene)};
    paint_ground(scene, &pass);
    paint_things(scene, pass);

    glBindVertexArray(0);
    glActiveTexture(GL_TEXTURE0);
    glViewport(old_viewport[0], old_viewport[1], old_viewport[2], old_viewport[3]);
}
