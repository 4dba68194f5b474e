/* One frame's column cast, as the kernels see it.
 *
 * The unit of work is a strip of columns, which goes through four stages while it stays in a core's cache:
 *   march    every eighth column, a guide, samples heights, and finds each sample's row and reflectance;
 *   trace    packets of 16 columns walk the horizon between guides, and read lit ground for each row;
 *   shade    those values are metered, and turned into colours;
 *   remap    each row is stretched onto the screen. */
#pragma once

#include "render/cast/scratch.h"
#include "render/cast/shade_params.h"
#include "render/cast/strides.h"

/* What a cast writes: the frame's pixels and depth, or one plane of its light. */
typedef enum { OUTPUT_PIXELS, OUTPUT_RED, OUTPUT_GREEN, OUTPUT_BLUE } CastOutput;

/* Read-only while the frame is cast. */
typedef struct {
    const TileCache *tiles;
    const Frame *frame;
    CastOutput output;
    const Strides *strides;
    ShadeParams params;
    LocalFrame local;
    Vec3 forward; /* in the local frame, like the faces */
    CubeFace faces[CUBE_FACES];
    int face_under;
    double radius_m, eye_height_m;
    /* Ground at a depth of `z` in front of the camera wants the first level whose cells, times 2^level, are
     * no wider than z * texel_per_depth. */
    double texel_per_depth;
    int finest_level;
    bool blocky, tile_borders;
} Cast;

typedef Reading CastStrip(const Cast *cast, const StripPlan *plan, CastScratch *scratch);
CastStrip KERNEL_NAMES(cast_strip);
