#include "view/scene.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "os/memory.h"
#include "view/gl/prop_painter.h"
#include "view/hall/contents.h"
#include "view/hall/layout.h"
#include "view/scene/effects.h"
#include "view/scene/landmarks.h"
#include "view/scene/pads.h"
#include "view/scene/sortie_marks.h"
#include "view/scene/wireframes.h"
#include "view/ui/projection.h"

/* Effects lag behind a high time warp, and the slow test for sunlight runs a few times a second. */
static const double LONGEST_STEP_S = 0.25, SUN_TEST_S = 0.3, LAMP_REACH_M = 70, LAMP_CEILING_M = 900;
static const double DECK_SHADOW_REACH_M = 100;

/* The terrain's depth, for views of one size. */
typedef struct {
    GLuint texture;
    int width, height;
} DepthTexture;

struct Scene {
    SceneState state;
    unsigned cues_seen[CUE_COUNT];
    bool started; /* it has been updated since the game changed */
    bool shapes_shown;
    Effects effects;
    double unlit, unlit_goal, unlit_at_s; /* the share of the Sun that the ground under the craft lacks */
    double shaded;                        /* 0..1: a building shades the ground below, or the target */
    Tint dust;                            /* as the ground under the last blast was drawn */

    /* The view that was planned last. */
    Frustum frustum;
    bool indoors;
    Lamp lamp;
    Props props;
    Layers layers;
    CaveView *caves;
    CaveSight sight;

    DepthTexture depth;
    QuadPainter quads;
    PropPainter models;
};

Scene *scene_create(Error *error) {
    Scene *scene = NEW(Scene, 1);
    scene->dust = (Tint){0.5f, 0.5f, 0.5f, 1};
    scene->depth.texture = gl_texture(GL_NEAREST);
    scene->caves = cave_view_create(error);
    if (scene->caves && quad_painter_open(&scene->quads, error) && prop_painter_open(&scene->models, error))
        return scene;
    scene_destroy(scene);
    return NULL;
}

void scene_destroy(Scene *scene) {
    if (!scene) return;
    cave_view_destroy(scene->caves);
    prop_painter_close(&scene->models);
    quad_painter_close(&scene->quads);
    glDeleteTextures(1, &scene->depth.texture);
    free(scene);
}

void scene_reset(Scene *scene) {
    prop_painter_forget(&scene->models);
    cave_view_forget(scene->caves);
    scene->started = false;
}

void scene_show_shapes(Scene *scene, bool shown) { scene->shapes_shown = shown; }

bool scene_is_indoors(const Scene *scene) { return scene->indoors; }

CaveView *scene_caves(Scene *scene) { return scene->caves; }

const CaveSight *scene_cave_sight(const Scene *scene) { return &scene->sight; }

static void update_unlit(Scene *scene, bool fresh, double elapsed_s) {
    SceneState *state = &scene->state;
    if (fresh || state->wall_s - scene->unlit_at_s > SUN_TEST_S) {
        const Vec3 low = raised(state->centre, 3 - state->clearance_m);
        const bool in_reach = state->clearance_m < LAMP_CEILING_M;
        scene->unlit_goal = in_reach ? 1 - space_sunlight(state->ground, low, state->ephemeris.sun) : 0;
        scene->unlit_at_s = state->wall_s;
    }
    scene->unlit = fresh ? scene->unlit_goal : lerp(scene->unlit_goal, scene->unlit, exp(-elapsed_s / 0.5));
    state->lamp = fmax(scene->unlit, state->cover);
}

/* 0..1: the craft is low and near, and a building's shadow lies on this place. */
static double shade_on(const SceneState *state, Vec3 place) {
    const double near = smoothstep(2 * LAMP_REACH_M, LAMP_REACH_M, vec3_distance(state->centre, place));
    if (near <= 0) return 0;
    const double sunlit =
        sunlight_past_buildings(state->sites, place, state->radius_m, state->ephemeris.sun) *
        landmarks_sunlight(state, place, state->radius_m);
    return near * fmin(1, 2 - 2 * sunlit);
}

static void update_shaded(Scene *scene, bool fresh, double elapsed_s) {
    const SceneState *state = &scene->state;
    const double goal = fmax(shade_on(state, raised(state->centre, -state->clearance_m)),
                             shade_on(state, vehicle_target(state->vehicle).position));
    scene->shaded = fresh ? goal : lerp(goal, scene->shaded, exp(-elapsed_s / 0.5));
}

void scene_update(Scene *scene, Snapshot *snapshot, double elapsed_s) {
    const Vehicle *vehicle = &snapshot->vehicle;
    const Wreck *wreck = &scene->effects.wreck;
    SceneState *state = &scene->state;
    Pose pose = snapshot->pose;
    const double flown_s = pose.time_s - state->pose.time_s;
    const bool mended = wreck->started && vehicle->flight.status != FLIGHT_CRASHED;
    const bool fresh =
        vehicle_take_cue(vehicle, scene->cues_seen, CUE_RESET) || !scene->started || flown_s < -1 || mended;
    if (fresh) {
        scene->started = true;
        scene->effects = (Effects){0};
        state->resets++;
        prop_light_clear(&scene->models.lights);
    }
    if (wreck->started) /* for the cameras to follow */
        pose.position = wreck->scar.building ? vec3_lerp(wreck->scar.point, wreck_middle(wreck), 0.3)
                                             : wreck_middle(wreck);
    state_update(state, snapshot, pose);
    state->wall_s += elapsed_s;
    effects_advance(&scene->effects, state, fresh ? 0 : clamp(flown_s, 0, LONGEST_STEP_S));
    update_unlit(scene, fresh, elapsed_s);
    update_shaded(scene, fresh, elapsed_s);
}

static Lamp landing_light(const Scene *scene) {
    const SceneState *state = &scene->state;
    /* Beside sunlit ground the lamp has only a shadow to fill. */
    const double need = fmax(scene->unlit, 0.4 * scene->shaded);
    if (need < 0.02 || state->crashed) return (Lamp){0};
    /* It is taken to shine from a little above the craft, so that its pool stays wide on the ground. */
    const Vec3 up = vec3_unit(state->centre);
    const Vec3 direction = vec3_add_scaled(vec3_scale(up, -1), quat_forward(state->pose.attitude), 0.5);
    return (Lamp){need * (LAMP_REACH_M + 0.5 * state->clearance_m), raised(state->centre, 10),
                  vec3_unit(direction)};
}

View scene_view(Scene *scene, CameraController *control, double elapsed_s) {
    /* Here, because no time passes for scene_update() while a screen is open. */
    scene->state.astern =
        lerp(scene->state.showcase.astern, scene->state.astern, exp(-elapsed_s / RIDE_EASING_S));
    camera_follow(control, &scene->state, elapsed_s);
    return (View){.camera = control->current,
                  .velocity = control->velocity,
                  .ephemeris = scene->state.ephemeris,
                  .lamp = landing_light(scene),
                  .meshed_pits = true};
}

/* 0 by day and 1 at night, or where the ground below the craft lies in a mountain's shadow. */
static double darkness(const Scene *scene) {
    const double rise = vec3_dot(vec3_unit(scene->frustum.camera.eye), scene->state.ephemeris.sun);
    return fmax(scene->unlit, 1 - smoothstep(-0.01, 0.03, rise));
}

/* Dust is the ground itself, a little paler for catching the Sun full on. Taking its colour from the frame
 * suits it to any soil, exposure and lamp. */
static void match_dust(Scene *scene, const Frame *frame) {
    enum { SAMPLES = 96 };
    const Effects *effects = &scene->effects;
    if (scene->layers.dust.count == 0 && effects->particles.count == 0) return;
    const Vec3 site = effects->wreck.started ? effects->wreck.site : effects_main_blast(effects)->site;
    if (scene->sight.inside) { /* the frame does not have the floor */
        const double daylight = (1 - scene->unlit) * scene->sight.exposure *
                                vec3_dot(vec3_unit(site), scene->state.ephemeris.sun);
        const Vec3 light = vec3_add_scaled(lamps_light(&scene->sight.lamps, site), (Vec3){1, 1, 1}, daylight);
        const double scale = 0.3 / sqrt(1 + 0.15 * light.y);
        scene->dust = (Tint){(float)(scale * sqrt(light.x)), (float)(scale * sqrt(light.y)),
                             (float)(scale * sqrt(light.z)), 1};
        return;
    }
    const LocalFrame level = geo_frame(site);
    const Projection view = {scene->frustum.camera, {0, 0, frame->width, frame->height}};
    Vec3 sum = {0};
    int count = 0;
    for (int i = 0; i < SAMPLES; i++) { /* a spiral, by the golden angle */
        const double out_m = blast_radius_m(effects_main_blast(effects)) * (i + 1) / SAMPLES;
        const Vec3 place =
            vec3_add(site, geo_from_local(&level, (Vec3){out_m * cos(2.4 * i), out_m * sin(2.4 * i), 0}));
        Point at;
        if (!projection_point(&view, place, &at) || !rect_contains(view.area, at)) continue;
        const uint32_t pixel = frame->pixels[(size_t)at.y * (size_t)frame->width + (size_t)at.x];
        sum = vec3_add(sum, (Vec3){pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255});
        count++;
    }
    if (count == 0) return;
    const Vec3 colour = vec3_add(vec3_scale(sum, 1.08 / (255 * count)), (Vec3){0.05, 0.048, 0.044});
    scene->dust = (Tint){(float)colour.x, (float)colour.y, (float)colour.z, 1};
}

PixelRect scene_plan(Scene *scene, const View *view, const Frame *frame) {
    SceneState *state = &scene->state;
    Layers *layers = &scene->layers;
    scene->frustum = frustum_make(&view->camera, frame->width, frame->height);
    scene->sight = *cave_view_plan(scene->caves, state, view, &scene->frustum);
    scene->lamp = scene->sight.inside ? (Lamp){0} : view->lamp;
    layers_begin(layers, &scene->frustum);
    scene->indoors = hall_holds(state, view->camera.eye);
    landmarks_draw_ground(state, &layers->marks);
    pads_draw(state, darkness(scene), layers);
    sortie_marks_draw(state, layers);
    effects_draw(&scene->effects, state, scene->dust, layers);
    props_gather(&scene->props, state, &scene->effects.wreck, &layers->sprites);
    landmarks_gather(&scene->props, state);
    lamps_draw(&scene->sight.lamps, &layers->sprites);
    cave_view_draw_beams(scene->caves, &layers->sprites);
    if (scene->indoors) layers_begin(layers, &scene->frustum);
    hall_gather(&scene->props, state, scene->indoors);
    prop_painter_plan(&scene->models, &scene->props, state, &scene->sight.lamps, &scene->frustum);
    if (state->vehicle->world->scenario.arcade) wireframes_draw_profile(state, &layers->lines);
    if (scene->shapes_shown) wireframes_draw(state, &layers->lines);
    return scene->frustum.covered;
}

/* A frame that is `enlarged` has its depth interpolated, or shadows would fall on a staircase. */
static void use_depth(const DepthTexture *depth, bool enlarged) {
    gl_bind(UNIT_GROUND_DEPTH, depth->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, enlarged ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, enlarged ? GL_LINEAR : GL_NEAREST);
}

/* The texture only grows, so that a small second view can share it. */
static void upload_depth(DepthTexture *depth, const Frame *frame, PixelRect rect) {
    gl_bind(UNIT_GROUND_DEPTH, depth->texture);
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

void scene_draw_rock(Scene *scene, const Frame *frame, double exposure, const Picture *picture) {
    if (!scene->sight.shows) return;
    const PixelRect covered = scene->sight.inside ? (PixelRect){0} : scene->frustum.covered;
    upload_depth(&scene->depth, frame, covered);
    cave_view_draw(scene->caves, picture, scene->depth.texture, exposure);
}

static void paint_ground(Scene *scene, const Pass *pass, Frame frame) {
    glEnable(GL_BLEND);
    quad_painter_draw(&scene->quads, pass, QUAD_SPRITE, &scene->layers.decals);
    quad_painter_draw(&scene->quads, pass, QUAD_PAVING, &scene->layers.paving);
    quad_painter_draw(&scene->quads, pass, QUAD_MARK, &scene->layers.marks);
    quad_painter_draw(&scene->quads, pass, QUAD_DUST, &scene->layers.dust);
    if (scene->sight.shows) frame.depth_m = NULL; /* it lacks the rock's */
    prop_painter_draw_shadows(&scene->models, pass, &scene->quads, &frame);
}

static void paint_models_and_sprites(const Scene *scene, Pass pass) {
    if (scene->models.nearest_m < INFINITY) {
        pass.to_clip = frustum_to_clip(&scene->frustum, fmax(0.1, 0.3 * scene->models.nearest_m));
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
        prop_painter_draw_models(&scene->models, &pass);
        const Sites *sites = scene->state.sites;
        const Deck *deck =
            obstacle_deck_at(sites->decks, sites->deck_count, scene->state.centre, DECK_SHADOW_REACH_M);
        if (deck) prop_painter_draw_deck_shadows(&scene->models, &pass, &scene->quads, deck);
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
    const PixelRect covered = scene->frustum.covered;
    if (pixel_rect_is_empty(covered)) return;
    if (!scene->indoors) match_dust(scene, frame);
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
    if (scene->indoors) {
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    } else {
        if (!scene->sight.shows) upload_depth(&scene->depth, frame, covered);
        use_depth(&scene->depth, viewport.width > frame->width);
    }
    if (scene->models.nearest_m < INFINITY) gl_clear_depth();

    const SceneState *state = &scene->state;
    Sunlight light =
        sunlight_at(&state->vehicle->physics.body, &state->ephemeris, scene->frustum.camera.eye, exposure);
    if (scene->sight.inside) light.shadow = (Vec3){0}, light.shadow_ratio = 0.4; /* no sky fills them */
    const mat4s to_clip = frustum_to_clip(&scene->frustum, 0.05);
    const Pass pass = {&scene->frustum, viewport,        to_clip,    state->ephemeris.sun,
                       light,           darkness(scene), scene->lamp};
    paint_ground(scene, &pass, *frame);
    glFlush(); /* software GL fills these while it sets up the models */
    paint_models_and_sprites(scene, pass);

    glBindVertexArray(0);
    glActiveTexture(GL_TEXTURE0);
    glViewport(old_viewport[0], old_viewport[1], old_viewport[2], old_viewport[3]);
}

Sunlight scene_craft_light(Scene *scene, double exposure) {
    const SceneState *state = &scene->state;
    const Prop *craft = &scene->props.items[0];
    Sunlight light = sunlight_at(&state->vehicle->physics.body, &state->ephemeris, state->centre, exposure);
    const PropLight *own = prop_light_find(&scene->models.lights, craft->id);
    const Vec3 ground = vec3_scale(light.ground, 1 - 0.7 * scene->unlit),
               fill = vec3_scale(own->lamps.fill, 0.4);
    light.sun = vec3_scale(light.sun, own->share);
    light.ground = vec3_add(vec3_lerp(ground, fill, own->cover), craft->underlight);
    light.sky = vec3_lerp(light.sky, vec3_scale(fill, 0.2), own->cover);
    return light;
}
