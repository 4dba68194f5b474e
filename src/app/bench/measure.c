#include "app/bench/measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "os/clock.h"
#include "os/machine.h"
#include "os/memory.h"
#include "terrain/height/ground.h"

static const double SHARP_ENOUGH = 0.99, LEAST_CLEARANCE_M = 1;

/* The eye keeps its height, except to stay clear of the ground. */
static View *plan_views(const Terrain *terrain, const CameraPath *path) {
    View *views = NEW(View, path->frames);
    Ground *ground = ground_create(terrain);
    const double radius_m = terrain_body(terrain)->radius_m;
    Viewpoint at = path->start;
    for (int i = 0; i < path->frames; i++) {
        views[i] = viewpoint_view(&at);
        const Vec3 from = at.direction;
        at.direction = geo_offset(from, at.angles.heading_rad, path->step_m / at.radius_m);
        if (path->step_m > 0) at.angles.heading_rad = geo_bearing_rad(at.direction, from) + PI;
        at.angles.heading_rad += path->turn_rad;
        at.radius_m =
            fmax(path->start.radius_m, radius_m + ground_height_m(ground, at.direction) + LEAST_CLEARANCE_M);
        if (path->supply != TILES_LOADED)
            views[i].velocity = vec3_scale(vec3_sub(at.direction, from), at.radius_m / BENCH_FRAME_S);
    }
    ground_destroy(ground);
    return views;
}

static FrameReport timed_draw(Renderer *renderer, const View *view, const Frame *frame, double *ms) {
    const double start_s = clock_now_s();
    const FrameReport report = renderer_draw(renderer, view, frame);
    *ms = 1000 * (clock_now_s() - start_s);
    return report;
}

static void time_loaded(Renderer *renderer, const View *views, const Frame *frame, Timing *timing) {
    for (int i = 0; i < timing->frames; i++) {
        renderer_draw(renderer, &views[i], frame);
        renderer_finish(renderer, &views[i], frame);
    }
    for (int i = 0; i < timing->frames; i++) {
        FrameReport report = timed_draw(renderer, &views[i], frame, &timing->frame_ms[i]);
        /* A path can need more tiles than the cache holds. A coarse frame is quicker, so it does not count.
         */
        if (!report.loaded) {
            renderer_finish(renderer, &views[i], frame);
            report = timed_draw(renderer, &views[i], frame, &timing->frame_ms[i]);
        }
        timing->sharp_share += report.sharp_share / timing->frames;
    }
}

static void time_paced(Renderer *renderer, const View *views, const Frame *frame, bool cold, Timing *timing) {
    const double start_s = clock_now_s();
    if (cold)
        renderer_draw(renderer, views, frame);
    else
        renderer_finish(renderer, views, frame);
    double next_s = clock_now_s();
    for (int i = 0; i < timing->frames; i++) {
        next_s = fmax(next_s + BENCH_FRAME_S, clock_now_s());
        clock_sleep_s(next_s - clock_now_s());
        const FrameReport report = timed_draw(renderer, &views[i], frame, &timing->frame_ms[i]);
        timing->sharp_share += report.sharp_share / timing->frames;
        if (cold && isnan(timing->sharp_after_s) && report.sharp_share >= SHARP_ENOUGH)
            timing->sharp_after_s = clock_now_s() - start_s;
    }
}

/* Like the game's, which wants the ground's depth around its models: here, where a chase camera has the craft
 * and its shadow. */
static Frame game_frame(int width, int height) {
    const size_t bytes = (size_t)width * (size_t)height * sizeof(float);
    return (Frame){width, height, memory_aligned(bytes), memset(memory_aligned(bytes), 0, bytes),
                   .depth_rect = {width * 3 / 8, height * 3 / 8, width / 4, height / 2}};
}

static double depth_share(const Frame *frame) {
    int written = 0;
    for (int i = 0; i < frame->width * frame->height; i++) written += frame->depth_m[i] > 0;
    return written / ((double)frame->width * frame->height);
}

bool measure_views(const BenchSetup *setup, const View *views, int frames, TileSupply supply,
                   const char *scene, Timing *timing, Error *error) {
    const Terrain *terrain = setup->terrain;
    Pool *pool = pool_create(setup->threads);
    Renderer *renderer = renderer_create(terrain, pool, setup->isa, error);
    const bool ok = renderer != NULL;
    if (ok) {
        *timing = timing_create(scene, setup, NEW(double, frames), frames);
        timing->sharp_share = 0;
        const Frame frame = game_frame(setup->width, setup->height);
        if (supply == TILES_LOADED)
            time_loaded(renderer, views, &frame, timing);
        else
            time_paced(renderer, views, &frame, supply == TILES_COLD, timing);
        measure_summarise(timing);
        timing->depth_share = depth_share(&frame);
        timing->finest_cell_m =
            cube_cell_m(terrain_finest_seen_level(terrain), terrain_body(terrain)->radius_m);
        memory_free_aligned(frame.pixels);
        memory_free_aligned(frame.depth_m);
    }
    renderer_destroy(renderer);
    pool_destroy(pool);
    return ok && terrain_check(terrain, error);
}

bool measure_path(const BenchSetup *setup, const CameraPath *path, const char *scene, Timing *timing,
                  Error *error) {
    SCOPED View *views = plan_views(setup->terrain, path);
    return measure_views(setup, views, path->frames, path->supply, scene, timing, error);
}

Timing timing_create(const char *scene, const BenchSetup *setup, double *frame_ms, int frames) {
    Timing timing = {"", setup->width, setup->height, pool_threads_for(setup->threads), setup->isa, frames};
    timing.frame_ms = frame_ms;
    timing.sharp_share = timing.sharp_after_s = timing.ratio = NAN;
    timing.depth_share = timing.finest_cell_m = timing.frames_per_s = NAN;
    snprintf(timing.scene, sizeof timing.scene, "%s", scene);
    return timing;
}

void measure_summarise(Timing *timing) {
    const int count = timing->frames;
    SCOPED double *sorted = memcpy(NEW(double, count), timing->frame_ms, sizeof(double) * (size_t)count);
    number_sort(sorted, count);
    timing->median_ms = sorted[count / 2];
    timing->p99_ms = sorted[(int)ceil(0.99 * count) - 1];
    timing->max_ms = sorted[count - 1];
    timing->peak_rss_mb = machine_peak_memory_mb();
}
