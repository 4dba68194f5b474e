#include "render/renderer.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "os/memory.h"
#include "render/cast/prefetch.h"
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

    /* The frame being drawn. */
    const View *view;
    Cast cast;
    Bands bands;
    Strides strides;
    double clearance_m;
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
    free(renderer);
}

/* The drawn ground under the eye: each level's height says whether a finer one is needed. Its grey is the
 * mean of the coarsest levels', which stands for the region around. */
static TileSample ground_under(const Renderer *renderer, CubePoint under, double eye_height_m, int per_level,
                               int *level) {
    enum { REGION_LEVELS = 5 };
    double grey = 0;
    for (*level = 0;; ++*level) {
        const TileSample sample = tile_sample(
            tile_cache_heights(renderer->tiles, tile_at(under, *level), renderer->requests[0]), under);
        if (*level < REGION_LEVELS) grey += (sample.grey - grey) / (*level + 1);
        const double clearance_m = fmax(eye_height_m - sample.height_m, LEAST_CLEARANCE_M);
        if (strides_first_level(renderer->terrain, under, clearance_m, per_level) <= *level)
            return (TileSample){sample.height_m, grey};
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

static void plan_cast(Renderer *renderer, const View *view, const Lighting *lighting, const Frame *frame) {
    const Body *body = terrain_body(renderer->terrain);
    const Camera *camera = &view->camera;
    const LocalFrame local = geo_frame(camera->eye);
    const CubePoint under = cube_point(camera->eye);
    const double focal_px = camera_focal_px(camera, frame->width),
                 true_height_m = vec3_length(camera->eye) - body->radius_m;
    const int per_level = strides_per_level(focal_px);
    int first_level;
    const TileSample ground = ground_under(renderer, under, true_height_m, per_level, &first_level);
    /* Until its fine tiles arrive, coarse ground may lie above an eye that is really clear of it. */
    renderer->clearance_m = fmax(true_height_m - ground.height_m, LEAST_CLEARANCE_M);
    const double eye_height_m = ground.height_m + renderer->clearance_m;

    strides_plan(&renderer->strides, under, first_level, per_level, last_reach(renderer, view, eye_height_m));
    bands_plan(&renderer->bands, camera, &local, frame->width, frame->height);
    renderer->view = view;
    renderer->cast = (Cast){
        .tiles = renderer->tiles,
        .frame = frame,
        .bands = &renderer->bands,
        .strides = &renderer->strides,
        .params = shade_params_for(view, lighting, body, &local, renderer->clearance_m, ground.grey),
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

/* Threads start on strips far apart, since neighbours share the cache lines along their border. One job past
 * the strips looks ahead. */
static void run_job(void *context, int index, int worker) {
    Renderer *renderer = context;
    const Cast *cast = &renderer->cast;
    CastScratch *scratch = renderer->scratch[worker];
    const int strips = renderer->bands.strips;
    if (index == strips) {
        prefetch_tiles(cast, renderer->view, renderer->clearance_m, renderer->prefetch_turn++,
                       &scratch->requests);
        return;
    }
    cast_scratch_reserve(scratch, renderer->strides.count, max_int(cast->frame->width, cast->frame->height));
    renderer->cast_strip(cast, index / 2 + index % 2 * ((strips + 1) / 2), scratch);
}

static FrameReport draw(Renderer *renderer, const View *view, const Frame *frame, bool exact) {
    const Lighting lighting = {view->shading, view->ephemeris.sun, vec3_unit(view->ephemeris.earth)};
    const int threads = pool_threads(renderer->pool);
    tile_cache_begin(renderer->tiles, &lighting, (int64_t)frame->width * frame->height, exact);
    plan_cast(renderer, view, &lighting, frame);
    pool_for(renderer->pool, renderer->bands.strips + !exact, run_job, renderer);
    const ShadeParams *params = &renderer->cast.params;
    if (view->shading == SHADING_LIT)
        sky_draw(renderer->sky, view, frame, params->exposure, params->sky_brightness);

    double ground = 0, sharp = 0;
    for (int i = 0; i < threads; i++) {
        ground += renderer->scratch[i]->ground_pixels;
        sharp += renderer->scratch[i]->sharp_pixels;
        renderer->scratch[i]->ground_pixels = renderer->scratch[i]->sharp_pixels = 0;
    }
    return (FrameReport){ground > 0 ? sharp / ground : 1,
                         tile_cache_end(renderer->tiles, renderer->requests, threads), params->exposure};
}

FrameReport renderer_draw(Renderer *renderer, const View *view, const Frame *frame) {
    return draw(renderer, view, frame, false);
}

FrameReport renderer_finish(Renderer *renderer, const View *view, const Frame *frame) {
    for (;;) {
        const FrameReport report = draw(renderer, view, frame, true);
        if (report.complete) return report;
    }
}
