/* The ray of a row, and how far it goes. For shade_kernel.c only. */
#pragma once

#include "render/cast/strip.h"

/* A row's ray in its column's plane, and the ground that it meets. */
typedef struct {
    F32 out, up; /* unit vector */
    F32 reach;
} Ray;

INLINE Ray ray_at(const float *reaches, const ColumnRays *columns, int row) {
    const F32 out = mad(splat((float)row), columns->out_per_row, columns->out),
              up = mad(splat((float)row), columns->up_per_row, columns->up);
    const F32 unit = inverse_sqrt(mad(out, out, up * up));
    return (Ray){out * unit, up * unit, load(reaches + row * PACKET)};
}

/* The ray meets the vertical through the ground at that reach: with the eye at radius E, t out = reach (E
 * + t up), so t = E reach / (out - reach up). Straight down, the two are one line and that is 0 / 0;
 * `blend` makes it tend to the clearance there. */
INLINE F32 distance_m(const ShadeParams *params, Ray ray) {
    const float blend = 3e-4f;
    return mad(ray.reach, splat(params->eye_radius_m), splat(blend * params->clearance_m)) /
           max_f(mad(-ray.reach, ray.up, ray.out + blend), splat(1e-9f));
}
