/* A camera fitted to a frame: what is in view, how large it looks, and the bounds of the pixels that will be
 * drawn on. No GL. */
#pragma once

#include "render/view.h"
#include "view/models/floats.h"

typedef struct {
    Camera camera;
    int width, height;
    double focal_px;

    PixelRect covered; /* by all that is to be drawn */
} Frustum;

Frustum frustum_make(const Camera *camera, int width, int height);

/* From the eye to the point a metre ahead of it that shows at a place in the frame. */
Vec3 frustum_ray(const Frustum *frustum, double x, double y);
/* The width of one pixel at a place. */
double frustum_pixel_m(const Frustum *frustum, Vec3 position);
bool frustum_sees(const Frustum *frustum, Vec3 centre, double radius_m);
/* The pixels that the convex hull of the points may cover; all zero if there are none. */
PixelRect frustum_area(const Frustum *frustum, const Vec3 *points, int count);
/* Adds those to `covered`. Returns false if there are none. */
bool frustum_cover(Frustum *frustum, const Vec3 *points, int count);

/* From positions relative to the eye, along the body-fixed axes, to GL's clip space, with no far limit. */
mat4s frustum_to_clip(const Frustum *frustum, double near_m);
