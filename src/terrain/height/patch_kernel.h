/* The inner loops of patch_make(). All are exact: every instruction set gives the same bits. */
#pragma once

#include "base/pool.h"
#include "math/isa.h"
#include "terrain/height/highlands.h"
#include "terrain/height/regolith/stamp.h"
#include "terrain/height/types.h"

/* The height of a level's noise, on mare and in the highlands. */
typedef struct {
    double mare_m, highland_m;
} Roughness;

/* What slopes add to that. */
typedef struct {
    double cell_m; /* times the relief */
    double share;  /* of the height that a gentle slope gains over a cell */
} SlopeRoughness;

typedef struct {
    /* `from` is the parent's sample under the first of `to`. */
    void (*upsample_heights)(const Height *from, int from_pitch, Height *to, int side);
    void (*upsample_albedo)(const Albedo *from, int from_pitch, Albedo *to, int side);
    /* Gives the height of the noise that the parent's slopes add at each sample of `rect`. */
    void (*weigh_slopes)(const Height *from, int from_pitch, GridRect rect, SlopeRoughness roughness,
                         float *sizes);
    /* `slope_sizes` are those, or NULL. Each row gives way to the pool's loops. */
    void (*roughen)(const HeightPatch *patch, const Highlands *highlands, Roughness roughness,
                    const float *slope_sizes, Pool *pool);
    void (*stamp_profile)(const Stamp *stamp, int sign, Height *heights, int side);
} PatchKernels;

extern const PatchKernels KERNEL_NAMES(patch_kernels);
