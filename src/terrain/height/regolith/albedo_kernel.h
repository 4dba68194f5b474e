/* The synthetic albedo between landforms. A level gathers tints as it does heights: they start on the
 * parent's grid, are interpolated, take that level's stamps, and are then applied to the albedo all at once.
 * Exact: every instruction set gives the same bits. */
#pragma once

#include "terrain/height/regolith/shape_kernel.h"

/* What one level adds to the logarithm of the albedo. */
typedef struct {
    float mottling;
    float fraying;        /* of whatever edges the albedo already has */
    float speckle;        /* stones and pits that are too small to be stamped */
    float steep;          /* on steep slopes, which shed their weathered soil */
    float slope_per_step; /* of one height step across the parent's cell */
    float bias;           /* makes up for the landforms, so that the mean stays what was measured */
} Weathering;

typedef struct {
    /* Sets the tints of `parent`, whose samples are those of `rect`, from its heights and its albedo. */
    void (*weather)(const Weathering *weathering, GridRect rect, const Albedo *albedo, StampTarget parent);
    void (*tint)(const Weathering *weathering, const LogAlbedo *tints, const HeightPatch *patch);
    /* At level 0: makes about this share of the globe dark. */
    void (*darken_regions)(const HeightPatch *patch, float share);
} AlbedoKernels;

extern const AlbedoKernels KERNEL_NAMES(albedo_kernels);
