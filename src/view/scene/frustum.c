#include "view/scene/frustum.h"

#include "math/scalar.h"

static const double NEAREST_M = 0.05, MARGIN_PX = 3; /* the margin holds outlines and smoothing */

Frustum frustum_make(const Camera *camera, int width, int height) {
    return (Frustum){*camera, width, height, camera_focal_px(camera, width)};
}

/* The tangent of half the angle that a side of the frame spans. */
static double slope(const Frustum *frustum, int side_px) { return side_px / (2 * frustum->focal_px); }

/* Right, up and ahead of the eye. */
static Vec3 in_camera(const Frustum *frustum, Vec3 position) {
    const Camera *camera = &frustum->camera;
    const Vec3 v = vec3_sub(position, camera->eye);
    return (Vec3){vec3_dot(v, camera->right), vec3_dot(v, camera->up), vec3_dot(v, camera->forward)};
}

Vec3 frustum_ray(const Frustum *frustum, double x, double y) {
    return camera_to_body(&frustum->camera, (Vec3){(x - frustum->width / 2.0) / frustum->focal_px,
                                                   (frustum->height / 2.0 - y) / frustum->focal_px, 1});
}

double frustum_pixel_m(const Frustum *frustum, Vec3 position) {
    return fmax(NEAREST_M, vec3_distance(position, frustum->camera.eye)) / frustum->focal_px;
}

bool frustum_sees(const Frustum *frustum, Vec3 centre, double radius_m) {
    const Vec3 v = in_camera(frustum, centre);
    const double across = slope(frustum, frustum->width), upward = slope(frustum, frustum->height);
    return fabs(v.x) - across * v.z < radius_m * sqrt(1 + across * across) &&
           fabs(v.y) - upward * v.z < radius_m * sqrt(1 + upward * upward);
}

static void widen(vec2s *low, vec2s *high, const Frustum *frustum, Vec3 v) {
    const vec2s point = {{(float)(frustum->width / 2.0 + frustum->focal_px * v.x / v.z),
                          (float)(frustum->height / 2.0 - frustum->focal_px * v.y / v.z)}};
    *low = glms_vec2_minv(*low, point), *high = glms_vec2_maxv(*high, point);
}

PixelRect frustum_area(const Frustum *frustum, const Vec3 *points, int count) {
    vec2s low = {{INFINITY, INFINITY}}, high = {{-INFINITY, -INFINITY}};
    for (int i = 0; i < count; i++) {
        const Vec3 a = in_camera(frustum, points[i]);
        if (a.z >= NEAREST_M) widen(&low, &high, frustum, a);
        for (int j = 0; j < count && a.z < NEAREST_M; j++) { /* where the hull comes through the near plane */
            const Vec3 b = in_camera(frustum, points[j]);
            if (b.z >= NEAREST_M)
                widen(&low, &high, frustum, vec3_lerp(a, b, (NEAREST_M - a.z) / (b.z - a.z)));
        }
    }
    const PixelRect area = pixel_rect_touched(frustum->width, frustum->height, low.x - MARGIN_PX,
                                              low.y - MARGIN_PX, high.x + MARGIN_PX, high.y + MARGIN_PX);
    return pixel_rect_is_empty(area) ? (PixelRect){0} : area;
}

bool frustum_cover(Frustum *frustum, const Vec3 *points, int count) {
    const PixelRect area = frustum_area(frustum, points, count);
    frustum->covered = pixel_rect_union(frustum->covered, area);
    return !pixel_rect_is_empty(area);
}

mat4s frustum_to_clip(const Frustum *frustum, double near_m) {
    const float z = (float)near_m, endless = 0x1p60f; /* a power of two, which cancels out exactly */
    const float x = z * (float)slope(frustum, frustum->width), y = z * (float)slope(frustum, frustum->height);
    const Camera *camera = &frustum->camera;
    return glms_mat4_mul(glms_frustum(-x, x, -y, y, z, endless),
                         glms_look(GLMS_VEC3_ZERO, floats_of(camera->forward), floats_of(camera->up)));
}
