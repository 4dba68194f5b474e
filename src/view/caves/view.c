#include "view/caves/view.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "os/clock.h"
#include "os/memory.h"
#include "sim/sites/daylight.h"
#include "view/caves/painter.h"

/* The rock is made from this far outside a cave, and an opening drawn once it looks this wide. */
static const double READY_M = 3500, LEAST_HOLE_PX = 2.5;
/* The eye gets no more used to the dark than to this brightness, since the lamps are on. */
static const double DARKEST = 17;

struct CaveView {
    Pool *pool;
    bool wait;
    const Cave *cave;
    RockStore *store;
    const RockStock *stock;
    RockFocus focus;
    Adaptation adaptation;

    CaveSight sight;
    Sightlines lines;
    RockPass pass;
    RockSurface surface, aside;
    RockPainter painter;
    RockTarget target, aside_target;
};

CaveView *cave_view_create(Error *error) {
    CaveView *view = NEW(CaveView, 1);
    if (rock_painter_open(&view->painter, error)) return view;
    cave_view_destroy(view);
    return NULL;
}

void cave_view_forget(CaveView *view) {
    rock_store_destroy(view->store);
    rock_surface_free(&view->surface);
    rock_surface_free(&view->aside);
    view->store = NULL, view->stock = NULL, view->cave = NULL;
    view->adaptation = (Adaptation){0};
    view->sight = (CaveSight){0};
}

void cave_view_destroy(CaveView *view) {
    if (!view) return;
    cave_view_forget(view);
    rock_target_destroy(&view->target);
    rock_target_destroy(&view->aside_target);
    rock_painter_close(&view->painter);
    free(view);
}

void cave_view_stream(CaveView *view, Pool *pool, bool wait) { view->pool = pool, view->wait = wait; }

/* Caves' spheres may overlap, though their tubes do not. */
static const Cave *cave_for(const CaveView *view, const Ground *ground, Vec3 eye) {
    const Caves *caves = terrain_caves(ground_terrain(ground));
    const Cave *nearest = NULL;
    double nearest_m = READY_M;
    for (const Cave *cave = caves->items; cave < caves->items + caves->count; cave++) {
        if (vec3_distance(eye, cave->centre) > cave->radius_m + READY_M) continue;
        if (cave_is_close(cave, eye)) return cave;
        const double hysteresis = cave == view->cave ? 0.8 : 1;
        for (int i = 0; i < cave->opening_count; i++) {
            const double away_m = hysteresis * vec3_distance(eye, cave->openings[i].top);
            if (away_m < nearest_m) nearest = cave, nearest_m = away_m;
        }
    }
    return nearest;
}

/* How far the eye is under the ground round about; 0 unless it counts as inside. */
static double inside_depth_m(const Cave *cave, Ground *ground, Vec3 eye) {
    if (!cave_is_close(cave, eye)) return 0;
    const CaveOpening *pit = &cave->openings[0];
    const double sunk_m = vec3_length(pit->top) - vec3_length(eye);
    if (sunk_m > 0.45 * cave->pit.depth_m && vec3_distance(eye, pit->centre) < pit->radius_m) return sunk_m;
    if (cave_tube_distance_m(cave, eye) > 1) return 0;
    return fmax(-daylight_clearance_m(ground, eye, 0.5), 0);
}

static Camera local_camera(const RockFrame *frame, const Camera *camera) {
    const LocalFrame *axes = &frame->axes;
    return (Camera){rock_local(frame, camera->eye), geo_to_local(axes, camera->forward),
                    geo_to_local(axes, camera->right), geo_to_local(axes, camera->up), camera->fov_rad};
}

/* A pit is rock from just above its lip, where the soil ends. A skylight has a collar of it. */
static RockHole hole_of(const Cave *cave, const RockFrame *frame, int index) {
    const CaveOpening *opening = &cave->openings[index];
    const Vec3 top = rock_local(frame, opening->top);
    if (index > 0) return (RockHole){vec3_add(top, (Vec3){0, 0, 8}), opening->hole_m + 3.2, 0.8};
    const double lip_m = 0.34 * (cave->pit.funnel_m - opening->hole_m);
    return (RockHole){vec3_add(top, (Vec3){0, 0, -lip_m}), cave->pit.funnel_m, 0.25};
}

/* Those of the box round a hole, from `depth_m` under its top. */
static PixelRect hole_pixels(const Frustum *frustum, const RockFrame *frame, const RockHole *hole,
                             double depth_m) {
    const double half_m = hole->radius_m + 2 * hole->fray_m;
    Vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = rock_position(
            frame, vec3_add(hole->top, (Vec3){i & 1 ? half_m : -half_m, i & 2 ? half_m : -half_m,
                                              i & 4 ? 2 * hole->fray_m : -depth_m}));
    return frustum_area(frustum, corners, 8);
}

/* From above an opening, all that shows of it shows through its top. */
static void find_holes(CaveView *view, const RockFrame *frame, Frustum *frustum) {
    const double top_layer_m = 16;
    RockPass *pass = &view->pass;
    const Vec3 eye = view->focus.eye;
    for (int i = 0; i < view->cave->opening_count; i++) {
        RockHole hole = hole_of(view->cave, frame, i);
        const double away_m = vec3_distance(hole.top, eye);
        if (pass->inside ? !sightlines_reach(&view->lines, hole.top, hole.radius_m)
                         : hole.radius_m * frustum->focal_px < LEAST_HOLE_PX * away_m)
            continue;
        const bool sunk = !pass->inside && i == 0 && eye.z < 0;
        hole.pixels = hole_pixels(frustum, frame, &hole, sunk ? view->cave->pit.depth_m : top_layer_m);
        if (pixel_rect_is_empty(hole.pixels)) continue;
        if (!pass->inside) frustum->covered = pixel_rect_union(frustum->covered, hole.pixels);
        pass->holes[pass->hole_count++] = hole;
    }
}

static void adapt(CaveView *view) {
    const double level = fmax(1.35 * MIDDLE_BRIGHTNESS * view->surface.brightness, DARKEST);
    const Metering metering = {log(level)};
    view->sight.loading |=
        !(view->wait ? adaptation_set : adaptation_ease)(&view->adaptation, metering, clock_now_s()) &&
        !view->wait;
    view->sight.exposure = tone_metered(view->adaptation.metering).exposure;
}

static void light_pass(CaveView *view, const SceneState *state, const View *seen, const RockFrame *frame) {
    RockPass *pass = &view->pass;
    const Colour soil = state->vehicle->physics.body.ground_colour;
    pass->sun = view->focus.sun;
    pass->soil = (Vec3){soil.r * soil.r, soil.g * soil.g, soil.b * soil.b};
    pass->normals = seen->shading == SHADING_NORMALS;
    pass->cells = seen->tile_borders;
    pass->lamps = view->sight.lamps = lamps_gather(state, seen->camera.eye);
    for (CaveLamp *lamp = pass->lamps.items; lamp < pass->lamps.items + CAVE_LAMPS; lamp++) {
        lamp->position = rock_local(frame, lamp->position);
        lamp->aim = geo_to_local(&frame->axes, lamp->aim);
    }
}

const CaveSight *cave_view_plan(CaveView *view, const SceneState *state, const View *seen, Frustum *frustum) {
    const Vec3 eye = seen->camera.eye;
    const Cave *cave = cave_for(view, state->ground, eye);
    if (cave != view->cave) cave_view_forget(view);
    if (!cave) return &view->sight;
    if (!view->store)
        view->store = rock_store_create(ground_terrain(state->ground), view->cave = cave, view->pool);

    const RockFrame frame = rock_frame(cave);
    const Camera camera = local_camera(&frame, &seen->camera);
    const double depth_m = inside_depth_m(cave, state->ground, eye);
    view->focus = (RockFocus){camera.eye, rock_local(&frame, state->centre),
                              geo_to_local(&frame.axes, seen->ephemeris.sun), depth_m > 0};
    view->stock =
        (view->wait || !view->pool ? rock_store_finish : rock_store_update)(view->store, &view->focus);
    RockPass *pass = &view->pass;
    *pass = (RockPass){frustum_make(&camera, frustum->width, frustum->height), .inside = depth_m > 0};
    if (view->stock->solid) sightlines_find(&view->lines, view->stock->solid, camera.eye, pass->inside);
    find_holes(view, &frame, frustum);
    pass->blank = pass->inside && pass->hole_count == 0;
    /* The deeper the eye, the less it matters where the sky is seen from, and high up the cast costs least.
     */
    view->sight = (CaveSight){pass->inside || (pass->hole_count > 0 && view->stock->solid),
                              pass->inside,
                              pass->blank,
                              !view->stock->complete,
                              raised(eye, 0.2 + 6 * depth_m),
                              1};
    if (!view->sight.shows) return &view->sight;
    rock_surface_build(&view->surface, view->stock, &view->focus, &pass->frustum, &view->lines);
    if (view->surface.vertex_count > 0) adapt(view);
    light_pass(view, state, seen, &frame);
    return &view->sight;
}

void cave_view_draw(CaveView *view, const Picture *picture, GLuint distances, double exposure) {
    if (view->stock->textures) rock_painter_load(&view->painter, view->stock->textures);
    view->pass.exposure = fmin(view->sight.exposure, exposure);
    rock_painter_draw(&view->painter, &view->target, &view->pass, &view->surface, picture, distances);
}

bool cave_view_draw_aside(CaveView *view, const Camera *camera, const Picture *picture) {
    if (!view->sight.shows || !view->stock->solid) return false;
    RockPass pass = view->pass;
    const Camera local = local_camera(&view->stock->solid->frame, camera);
    pass.frustum = frustum_make(&local, picture->width, picture->height);
    pass.inside = pass.blank = true;
    /* The picture is small, and the coarsest levels do. */
    RockStock stock = *view->stock;
    stock.reach_m[ROCK_LEVELS - 1] = stock.reach_m[ROCK_LEVELS - 2] = 0;
    Sightlines lines;
    sightlines_find(&lines, stock.solid, local.eye, true);
    rock_surface_build(&view->aside, &stock, &(RockFocus){local.eye, local.eye, pass.sun, true},
                       &pass.frustum, &lines);
    rock_painter_draw(&view->painter, &view->aside_target, &pass, &view->aside, picture, 0);
    return true;
}

void cave_view_draw_beams(const CaveView *view, Quads *sprites) {
    if (!view->sight.inside || !view->stock->solid) return;
    const RockSolid *solid = view->stock->solid;
    for (int i = 1; i < solid->opening_count; i++) {
        const RockOpening *opening = &solid->openings[i];
        const OpeningGlow *glow = &view->stock->glow->openings[i];
        Vec3 foot = {0};
        int count = 0;
        for (const GlowSpot *spot = glow->spots; spot < glow->spots + glow->count; spot++)
            if (spot->at.z < glow->heart.z) foot = vec3_add(foot, spot->at), count++;
        if (count == 0) continue;
        foot = vec3_scale(foot, 1.0 / count);
        const double radius_m = 1.5 * sqrt(count * glow->spot_m2 / PI);
        const double apart =
            smoothstep(radius_m, 4 * radius_m, hypot(foot.x - view->focus.eye.x, foot.y - view->focus.eye.y));
        const Vec3 head =
            vec3_add_scaled(foot, view->focus.sun, (opening->top.z - foot.z) / view->focus.sun.z);
        quads_streak(sprites, rock_position(&solid->frame, head),
                     rock_position(&solid->frame, vec3_lerp(head, foot, 1.35)), radius_m,
                     tint_scale((Tint){1, 0.97f, 0.9f}, 0.06 * apart * sqrt(view->sight.exposure)));
    }
}
