/* A camera fitted to a frame: what is in view, how large it looks, and which pixels have been claimed. No GL.
 */
#pragma once

#include "math/quat.h"
#include "render/view.h"

typedef struct {
    Camera camera;
    int width, height;
    double focal_px;
    double left, top, right, bottom; /* around all that has been claimed */
} Lens;

/* An affine or projective map, as four rows that are each dotted with (x, y, z, 1). */
typedef struct {
    Vec3 rows[4];
    double offsets[4];
} Mapping;

Lens lens_make(const Camera *camera, int width, int height);

/* The width of one pixel at a place. */
double lens_pixel_m(const Lens *lens, Vec3 position);
bool lens_sees(const Lens *lens, Vec3 centre, double radius_m);
/* Claims the pixels that the convex hull of the points may cover. Returns false if there are none. */
bool lens_claim(Lens *lens, const Vec3 *points, int count);
PixelRect lens_claimed(const Lens *lens);

/* From body-fixed positions to GL's clip space, with no far limit. */
Mapping lens_mapping(const Lens *lens, double near_m);
/* The same map for points in a frame with this origin and attitude, as GL's column-major floats. Folding the
 * origin in while still in doubles is what keeps planet-sized positions out of floats. */
void mapping_matrix(const Mapping *mapping, Vec3 origin, Quat attitude, float matrix[16]);
