/* Where a picture is taken from. Pixels are square and the optical axis passes through the image's centre. */
#pragma once

#include "planet/geo.h"

typedef struct {
    Vec3 eye;                /* body-fixed, metres */
    Vec3 forward, right, up; /* unit vectors; right = forward x up */
    double fov_rad;          /* horizontal */
} Camera;

static inline double camera_focal_px(const Camera *camera, int width) {
    return width / (2 * tan(camera->fov_rad / 2));
}

/* From a vector along the camera's right, up and forward to the body-fixed axes. */
static inline Vec3 camera_to_body(const Camera *camera, Vec3 v) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(camera->forward, v.z), camera->right, v.x), camera->up,
                           v.y);
}

/* The unit ray through a point of the image, where (0, 0) is the top left corner of the first pixel. */
static inline Vec3 camera_ray(const Camera *camera, int width, int height, double x, double y) {
    return vec3_unit(
        camera_to_body(camera, (Vec3){x - width / 2.0, height / 2.0 - y, camera_focal_px(camera, width)}));
}

/* A camera at `radius_m` from the centre, over a direction. */
static inline Camera camera_over(Vec3 direction, double radius_m, Angles angles, double fov_rad) {
    const Quat attitude = geo_attitude(direction, angles);
    return (Camera){vec3_scale(vec3_unit(direction), radius_m), quat_forward(attitude), quat_right(attitude),
                    quat_up(attitude), fov_rad};
}
