#include "render/renderer.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "os/clock.h"
#include "os/memory.h"
#include "render/cast/prefetch.h"
#include "render/pit_walls.h"
#include "render/sky/sky.h"

/* Texels are between half this and this many pixels wide. */
static const double TEXEL_PX = 2.4, BLOCKY_TEXEL_PX = 8;
static const double LEAST_CLEARANCE_M = 0.1;

struct Renderer {
    const Terrain *terrain;
    Pool *pool;
    CastStrip *cast_strip;
    TileCache *tiles;
    Sky *sky;
    CastScratch *scratch[POOL_MAX_THREADS];
    TileRequests *requests[POOL_MAX_THREADS];
    uint32_t prefetch_turn;
    Adaptation adaptation;

    /* The frame being drawn. */
    const View *view;
    Cast cast;
    Bands bands;
    Schedule schedule;
    Strides strides;
    double clearance_m;
    Reading *readings; /* by strip, so that their sum does not depend on the threads */
    int reading_capacity;
};

Renderer *renderer_create(const Terrain *terrain, Pool *pool, Isa isa, Error *error) {
    Sky *sky = sky_create(error);
    if (!sky) return NULL;
    Renderer *renderer = NEW(Renderer, 1);
    *renderer =
        (Renderer){terrain, pool, KERNEL_FOR(isa, cast_strip), tile_cache_create(terrain, pool, isa), sky};
    for (int i = 0; i < pool_threads(pool); i++) {
        renderer->scratch[i] = NEW(CastScratch, 1);
        renderer->requests[i] = &renderer->scratch[i]->requests;
    }
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer) return;
    tile_cache_destroy(renderer->tiles);
    sky_destroy(renderer->sky);
    for (int i = 0; i < pool_threads(renderer->pool); i++) {
        memory_free_aligned(renderer->scratch[i]->memory);
        free(renderer->scratch[i]);
    }
    strides_free(&renderer->strides);
    free(renderer->schedule.strips);
    free(renderer->readings);
    free(renderer);
}

/* The drawn ground under the eye: each level's height says whether a finer one is needed. */
static double ground_under_m(const Renderer *renderer, CubePoint under, double eye_height_m, int per_level,
                             int *level) {
    for (*level = 0;; ++*level) {
        const HeightTile *tile =
            tile_cache_heights(renderer->tiles, tile_at(under, *level), renderer->requests[0]);
        const double height_m = tile_sample(tile, under).height_m;
        const double clearance_m = fmax(eye_height_m - height_m, LEAST_CLEARANCE_M);
        if (strides_first_level(renderer->terrain, under, clearance_m, per_level) <= *level) return height_m;
    }
}

/* No ground beyond this rises above the lowest ground's horizon. That is the sum of two arcs to the
 * horizon: the eye's and the highest peak's. The tangent has 2% to spare, and stops short of a right
 * angle. */
static double last_reach(const Renderer *renderer, const View *view, double eye_height_m) {
    const double radius_m = terrain_body(renderer->terrain)->radius_m;
    double lowest_m, highest_m;
    terrain_height_range(renderer->terrain, &lowest_m, &highest_m);
    const double floor_m = radius_m + fmin(lowest_m, eye_height_m);
    double arc = acos(floor_m / (radius_m + eye_height_m)) + acos(floor_m / (radius_m + highest_m));
    if (view->short_distance) arc = fmin(arc, (4000 + 10 * renderer->clearance_m) / radius_m);
    return tan(clamp(1.02 * arc, 1e-6, 1.53));
}

static void plan_cast(Renderer *renderer, const View *view, const Lighting *lighting, const Tone *tone,
                      const Frame *frame) {
    const Body *body = terrain_body(renderer->terrain);
    const Camera *camera = &view->camera;
    const LocalFrame local = geo_frame(camera->eye);
    const CubePoint under = cube_point(camera->eye);
    const double focal_px = camera_focal_px(camera, frame->width),
                 true_height_m = vec3_length(camera->eye) - body->radius_m;
    const int per_level = strides_per_level(focal_px);
    int first_level;
    const double ground_m = ground_under_m(renderer, under, true_height_m, per_level, &first_level);
    /* Until its fine tiles arrive, coarse ground may lie above an eye that is really clear of it. */
    renderer->clearance_m = fmax(true_height_m - ground_m, LEAST_CLEARANCE_M);
    const double eye_height_m = ground_m + renderer->clearance_m;

    strides_plan(&renderer->strides, under, first_level, per_level, last_reach(renderer, view, eye_height_m));
    bands_plan(&renderer->bands, camera, &local, frame->width, frame->height);
    renderer->view = view;
    renderer->cast = (Cast){
        .tiles = renderer->tiles,
        .frame = frame,
        .strides = &renderer->strides,
        .params = shade_params_for(view, lighting, body, &local, renderer->clearance_m, tone),
        .local = local,
        .face_under = under.face,
        .forward = geo_to_local(&local, camera->forward),
        .radius_m = body->radius_m,
        .eye_height_m = eye_height_m,
        .texel_per_depth =
            (view->blocky ? BLOCKY_TEXEL_PX : TEXEL_PX) / focal_px / cube_cell_m(0, body->radius_m),
        .finest_level = terrain_finest_seen_level(renderer->terrain),
        .blocky = view->blocky,
        .tile_borders = view->tile_borders,
    };
    for (int i = 0; i < CUBE_FACES; i++) {
        const CubeFace *face = &CUBE_FACE[i];
        renderer->cast.faces[i] =
            (CubeFace){geo_to_local(&local, face->normal), geo_to_local(&local, face->u_axis),
                       geo_to_local(&local, face->v_axis)};
    }
}

/* An exact picture is cut the same way whatever the pool, so that its bits are too. */
static void plan_strips(Renderer *renderer, bool exact) {
    enum { USUAL_THREADS = 2 };
    Schedule *schedule = &renderer->schedule;
    schedule_plan(schedule, &renderer->bands,
                  exact ? USUAL_THREADS : max_int(pool_threads(renderer->pool), USUAL_THREADS));
    if (schedule->capacity <= renderer->reading_capacity) return;
    renderer->reading_capacity = schedule->capacity;
    renderer->readings = memory_resize(renderer->readings, (size_t)schedule->capacity, sizeof(Reading));
}

/* One job past the strips looks ahead. */
static void run_job(void *context, int index, int worker) {
    Renderer *renderer = context;
    const Cast *cast = &renderer->cast;
    CastScratch *scratch = renderer->scratch[worker];
    if (index == renderer->schedule.count) {
        prefetch_tiles(cast, renderer->view, renderer->clearance_m, renderer->prefetch_turn++,
                       &scratch->requests);
        return;
    }
    cast_scratch_reserve(scratch, renderer->strides.count, max_int(cast->frame->width, cast->frame->height));
    renderer->readings[index] = renderer->cast_strip(cast, &renderer->schedule.strips[index], scratch);
}

/* For a view of the sky alone: that of grey ground under the eye. */
static double expected_brightness(const Renderer *renderer, const Lighting *lighting) {
    const Vec3 up = renderer->cast.local.up;
    return MIDDLE_BRIGHTNESS * sqrt(light_in_shadow(lighting, terrain_body(renderer->terrain), up) +
                                    fmax(vec3_dot(lighting->sun, up), 0));
}

static Reading read_frame(const Renderer *renderer) {
    Reading sum = {0};
    for (int i = 0; i < renderer->schedule.count; i++) reading_add(&sum, &renderer->readings[i]);
    return sum;
}

/* The sky is painted as it is to be shown, at an exposure of 1 and with no stars. Its square is taken for its
 * light. */
static void add_sky_light(const Renderer *renderer, const Frame *frame) {
    const size_t count = (size_t)frame->width * (size_t)frame->height;
    SCOPED uint32_t *pixels = NEW(uint32_t, count);
    for (size_t i = 0; i < count; i++) pixels[i] = frame->pixels[i] & 0xff000000;
    const ShadeParams *params = &renderer->cast.params;
    sky_draw(renderer->sky, renderer->view, &(Frame){frame->width, frame->height, pixels}, 1,
             params->sky_brightness, 1);
    for (size_t channel = 0; channel < 3; channel++)
        for (size_t i = 0; i < count; i++) {
            const float shown = (float)(pixels[i] >> (16 - 8 * channel) & 255) / MIDDLE_BRIGHTNESS;
            frame->light[channel * count + i] += shown * shown * params->exposure;
        }
}

/* Casts the frame again for each colour, which spares the game's frames any room for them. */
static void draw_light(Renderer *renderer, const Frame *frame) {
    for (CastOutput output = OUTPUT_RED; output <= OUTPUT_BLUE; output++) {
        renderer->cast.output = output;
        pool_for(renderer->pool, renderer->schedule.count, run_job, renderer);
    }
    add_sky_light(renderer, frame);
}

static Adaptation *adaptation_for(Renderer *renderer, const Frame *frame) {
    return frame->adaptation ? frame->adaptation : &renderer->adaptation;
}

static bool is_metered(const View *view) { return view->shading == SHADING_LIT && view->exposure == 0; }

typedef enum { PASS_EASED, PASS_EXACT, PASS_LAST } CastPass;

static FrameReport draw(Renderer *renderer, const View *view, const Frame *frame, CastPass pass) {
    const bool exact = pass != PASS_EASED;
    const Lighting lighting = {view->shading, view->ephemeris.sun, vec3_unit(view->ephemeris.earth)};
    const int threads = pool_threads(renderer->pool);
    Adaptation *adaptation = adaptation_for(renderer, frame);
    const Tone tone = is_metered(view) ? tone_metered(adaptation->metering) : tone_fixed(view->exposure);
    tile_cache_begin(renderer->tiles, &lighting, (int64_t)frame->width * frame->height, exact);
    plan_cast(renderer, view, &lighting, &tone, frame);
    plan_strips(renderer, exact);
    pool_for(renderer->pool, renderer->schedule.count + !exact, run_job, renderer);
    const ShadeParams *params = &renderer->cast.params;
    const Reading reading = read_frame(renderer);
    const double pixels = (double)frame->width * frame->height;
    if (view->shading == SHADING_LIT)
        sky_draw(renderer->sky, view, frame, params->exposure, params->sky_brightness,
                 reading.pixels / pixels);
    const Metering metering = metering_of(&reading, pixels, expected_brightness(renderer, &lighting));
    const bool adapted =
        !is_metered(view) ||
        (exact || !frame->adaptation ? adaptation_set : adaptation_ease)(adaptation, metering, clock_now_s());
    if (pass == PASS_LAST && frame->light) draw_light(renderer, frame);

    double ground = 0, sharp = 0;
    for (int i = 0; i < threads; i++) {
        ground += renderer->scratch[i]->ground_pixels;
        sharp += renderer->scratch[i]->sharp_pixels;
        renderer->scratch[i]->ground_pixels = renderer->scratch[i]->sharp_pixels = 0;
    }
    const bool loaded = tile_cache_end(renderer->tiles, renderer->requests, threads);
    return (FrameReport){ground > 0 ? sharp / ground : 1, loaded, loaded && adapted, params->exposure};
}

/* A camera's first frame is cast once more, to meter it. */
FrameReport renderer_draw(Renderer *renderer, const View *view, const Frame *frame) {
    if (is_metered(view) && !adaptation_for(renderer, frame)->started)
        draw(renderer, view, frame, PASS_EASED);
    return draw(renderer, view, frame, PASS_EASED);
}

/* A view that wants more tiles than the cache holds may never meter the same twice, so the first frame after
 * a loaded one is the last. */
static FrameReport finish(Renderer *renderer, const View *view, const Frame *frame) {
    FrameReport report;
    do report = draw(renderer, view, frame, PASS_EXACT);
    while (!report.loaded);
    if (!report.complete || frame->light) report = draw(renderer, view, frame, PASS_LAST);
    report.loaded = report.complete = true;
    return report;
}

FrameReport renderer_finish(Renderer *renderer, const View *view, const Frame *frame) {
    const bool layered = view->shading == SHADING_LIT && !view->meshed_pits;
    const Cave *cave =
        layered ? pit_walls_in_view(terrain_caves(renderer->terrain), &view->camera, frame->width) : NULL;
    if (!cave) return finish(renderer, view, frame);
    SCOPED float *spare = frame->depth_m ? NULL : NEW(float, frame->width * frame->height);
    Frame deep = *frame;
    deep.depth_m = spare ? spare : frame->depth_m;
    deep.depth_rect = (PixelRect){0, 0, frame->width, frame->height};
    const FrameReport report = finish(renderer, view, &deep);
    pit_walls_shade(cave, &view->camera, &deep);
    return report;
}
