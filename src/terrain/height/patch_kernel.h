/* The inner loops of patch_make(). All are exact: every instruction set gives the same bits. */
#pragma once

#include "math/isa.h"
#include "terrain/height/highlands.h"
#include "terrain/height/types.h"

typedef enum { STAMP_CRATER, STAMP_BOULDER, STAMP_PROFILE } StampKind;

enum { PROFILE_STEPS = 128 };

/* A round feature placed on one level's grid. At sample offset (i, j) from (x, y), its own coordinates are
 * (a . (1, i, j), b . (1, i, j)) / (w . (1, i, j)): the rim is at distance 1, and nothing reaches 2. */
typedef struct {
    StampKind kind;
    int x, y; /* the sample nearest its centre, counted from the patch's first */
    int reach_x, reach_y;
    float a[3], b[3], w[3];
    float size;           /* depth or height, in height steps */
    float sharpness;      /* 0 is worn smooth, 1 is fresh; of a profile, how ragged */
    float lobes[2];       /* how far it is out of round */
    const float *profile; /* STAMP_PROFILE: PROFILE_STEPS + 2 heights over distance 0..2 */
} Stamp;

/* The height of a level's noise, on mare and in the highlands. */
typedef struct {
    double mare_m, highland_m;
} Roughness;

typedef struct {
    /* `from` is the parent's sample under the first of `to`. */
    void (*upsample_heights)(const Height *from, int from_pitch, Height *to, int side);
    void (*upsample_albedo)(const Albedo *from, int from_pitch, Albedo *to, int side);
    void (*roughen)(const HeightPatch *patch, const Highlands *highlands, Roughness roughness);
    void (*mottle)(Albedo *albedo, GridRect rect, float contrast);
    void (*stamp_heights)(const Stamp *stamp, int sign, Height *heights, int side);
    void (*stamp_albedo)(const Stamp *stamp, float brightening, Albedo *albedo, int side);
} PatchKernels;

extern const PatchKernels KERNEL_NAMES(patch_kernels);
