/* The inner loops of light_make(). */
#pragma once

#include "base/pool.h"
#include "render/lighting.h"
#include "render/tiles/tile.h"

enum { LIGHT_REACH = 224, LIGHT_MAX_HEIGHTS = 4, LIGHT_MAX_PARENTS = 9 };

enum {
    AMBIENT_STEP = PATCH_ALIGN,
    AMBIENT_SIDE = TILE_SIDE / AMBIENT_STEP + 1,
    SWEEP_SIDE = TILE_SIDE + LIGHT_REACH,
    SWEEP_RAY_ZERO = SWEEP_SIDE + 2 * PATCH_ALIGN, /* the index of the ray that starts at position 0 */
    SWEEP_RAYS = SWEEP_SIDE + 2 * SWEEP_RAY_ZERO,
};

typedef struct {
    int parent_count;
    const HeightTile *heights[LIGHT_MAX_HEIGHTS];
    const LightTile *parents[LIGHT_MAX_PARENTS];
} LightSources;

/* A square of SWEEP_SIDE samples with the tile in its corner away from the Sun. The sweep takes it a line at
 * a time, in steps; at step t, ray i is at position i + drift * t along the line. */
typedef struct {
    int origin[2]; /* the square's first sample in x and y, counted from the tile's: 0 or -LIGHT_REACH */
    int axis;      /* the one that steps advance along: 0 is x */
    double drift;
} LightSweep;

/* A function of the offset (i, j) from the tile's middle: c + i (ci + i cii + j cij) + j (cj + j cjj). */
typedef struct {
    float c, ci, cj, cii, cij, cjj;
} Quadratic;

typedef struct {
    Pool *pool; /* whose loops it gives way to; the owner sets it, once */
    const LightSources *sources;
    Shading shading;
    float u, v, cell; /* the tile's middle, and a cell's width, in face coordinates */
    float sun[3];     /* along the face's u, v and normal, like the next */
    float fill[3];    /* toward the light that fills the shadows */
    float ambient[AMBIENT_SIDE][AMBIENT_SIDE]; /* light_in_shadow(), y first */
    float slope_per_step; /* turns a difference of heights over one cell, mid-face, into a slope */

    /* With c the cosine of the Sun's elevation, c^2 = cosine^2 + cosine_change / length2. */
    Quadratic cosine_change, length2;
    float cosine;
    Height base; /* the height at the middle */
    float base_radius_m;

    LightSweep sweep;
    float step_m, smoothing_m; /* a step's length; the depth of shadow over which a hard edge is smoothed */
    /* Each ray's Shadow, and its edge for the upper limb, so that bumps cast shadows within a penumbra. */
    float edge_m[SWEEP_RAYS], penumbra_m[SWEEP_RAYS], umbra_m[SWEEP_RAYS];

    /* The share of the Sun that each sample sees; then its brightness. */
    _Alignas(64) float light[TILE_SAMPLES];
} LightJob;

typedef struct {
    /* Either of these two fills `light` and the tile's shadows. The second knows only day and night. */
    void (*sweep)(LightJob *job, LightTile *tile);
    void (*terminator)(LightJob *job, LightTile *tile);
    void (*shade)(LightJob *job, LightTile *tile);
} LightKernels;

extern const LightKernels KERNEL_NAMES(light_kernels);

/* The tile's first position along a line. */
static inline int sweep_first_position(const LightSweep *sweep) { return -sweep->origin[!sweep->axis]; }

/* The sample of a step along the sweep's axis, counted from the tile's first. */
static inline int sweep_line(const LightSweep *sweep, int step) {
    return sweep->origin[sweep->axis] ? step - LIGHT_REACH : SWEEP_SIDE - 1 - step;
}

/* The rays that cross the tile at this step or later. */
static inline void sweep_rays(const LightSweep *sweep, int step, int *first, int *last) {
    const double now = sweep->drift * (step > LIGHT_REACH ? step : LIGHT_REACH),
                 end = sweep->drift * SWEEP_SIDE;
    *first = sweep_first_position(sweep) - (int)ceil(now > end ? now : end) - 2;
    *last = sweep_first_position(sweep) + TILE_SIDE - (int)floor(now < end ? now : end) + 1;
}
