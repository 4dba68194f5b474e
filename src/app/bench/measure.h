/* Times the renderer along a camera's path, through the same call that the game makes each frame. */
#pragma once

#include "app/view_options.h"
#include "render/renderer.h"

#define BENCH_FRAME_S (1.0 / 60)

typedef enum {
    TILES_LOADED,    /* every frame has all its tiles; frames follow each other at once */
    TILES_STREAMING, /* the first frame has its tiles; frames are paced at 60 Hz */
    TILES_COLD,      /* the cache starts empty; paced too */
} TileSupply;

typedef struct {
    Viewpoint start;
    double step_m;   /* forward, each frame */
    double turn_rad; /* likewise */
    int frames;
    TileSupply supply;
} CameraPath;

typedef struct {
    char scene[32];
    int width, height, threads;
    Isa isa;
    int frames;
    double *frame_ms; /* in order; release with free() */
    double median_ms, p99_ms, max_ms;
    double sharp_share;   /* the mean over the frames */
    double sharp_after_s; /* from a cold cache until 99% of the ground was sharp; otherwise NAN */
    double ratio;         /* the textbook's time over this; otherwise NAN */
    double depth_share;   /* of the last frame's pixels, those that got a distance */
    double finest_cell_m; /* of the ground that could be drawn */
    double frames_per_s;  /* if they followed each other at once; NAN but for the recorded flight */
    double peak_rss_mb;
} Timing;

typedef struct {
    const Terrain *terrain;
    int threads; /* 0 is all */
    Isa isa;
    int width, height;
} BenchSetup;

bool measure_path(const BenchSetup *setup, const CameraPath *path, const char *scene, Timing *timing,
                  Error *error);
bool measure_views(const BenchSetup *setup, const View *views, int frames, TileSupply supply,
                   const char *scene, Timing *timing, Error *error);
/* It takes over `frame_ms`. The figures that may be NAN start so. */
Timing timing_create(const char *scene, const BenchSetup *setup, double *frame_ms, int frames);
/* Fills in the figures that follow from `frame_ms`. */
void measure_summarise(Timing *timing);
