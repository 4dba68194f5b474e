#include "view/scene/lens.h"

#include "math/scalar.h"

static const double NEAREST_M = 0.05, MARGIN_PX = 3;

Lens lens_make(const Camera *camera, int width, int height) {
    return (Lens){*camera,  width,    height,    camera_focal_px(camera, width),
                  INFINITY, INFINITY, -INFINITY, -INFINITY};
}

/* Right, up and ahead of the eye. */
static Vec3 in_camera(const Lens *lens, Vec3 position) {
    const Camera *camera = &lens->camera;
    const Vec3 v = vec3_sub(position, camera->eye);
    return (Vec3){vec3_dot(v, camera->right), vec3_dot(v, camera->up), vec3_dot(v, camera->forward)};
}

double lens_pixel_m(const Lens *lens, Vec3 position) {
    return fmax(NEAREST_M, vec3_distance(position, lens->camera.eye)) / lens->focal_px;
}

bool lens_sees(const Lens *lens, Vec3 centre, double radius_m) {
    const Vec3 v = in_camera(lens, centre);
    const double across = lens->width / (2 * lens->focal_px), upward = lens->height / (2 * lens->focal_px);
    return fabs(v.x) - across * v.z < radius_m * sqrt(1 + across * across) &&
           fabs(v.y) - upward * v.z < radius_m * sqrt(1 + upward * upward);
}

static void claim_point(Lens *lens, Vec3 v) {
    const double x = lens->width / 2.0 + lens->focal_px * v.x / v.z,
                 y = lens->height / 2.0 - lens->focal_px * v.y / v.z;
    if (x < lens->left) lens->left = x;
    if (x > lens->right) lens->right = x;
    if (y < lens->top) lens->top = y;
    if (y > lens->bottom) lens->bottom = y;
}

bool lens_claim(Lens *lens, const Vec3 *points, int count) {
    Lens own = *lens;
    own.left = own.top = INFINITY;
    own.right = own.bottom = -INFINITY;
    for (int i = 0; i < count; i++) {
        const Vec3 a = in_camera(lens, points[i]);
        if (a.z >= NEAREST_M) {
            claim_point(&own, a);
            continue;
        }
        for (int j = 0; j < count; j++) { /* where the hull comes through the near plane */
            const Vec3 b = in_camera(lens, points[j]);
            if (b.z >= NEAREST_M) claim_point(&own, vec3_lerp(a, b, (NEAREST_M - a.z) / (b.z - a.z)));
        }
    }
    if (own.right < -MARGIN_PX || own.bottom < -MARGIN_PX || own.left > lens->width + MARGIN_PX ||
        own.top > lens->height + MARGIN_PX)
        return false;
    lens->left = fmin(lens->left, own.left), lens->right = fmax(lens->right, own.right);
    lens->top = fmin(lens->top, own.top), lens->bottom = fmax(lens->bottom, own.bottom);
    return true;
}

PixelRect lens_claimed(const Lens *lens) {
    if (lens->left > lens->right) return (PixelRect){0};
    const int x = (int)clamp(lens->left - MARGIN_PX, 0, lens->width),
              y = (int)clamp(lens->top - MARGIN_PX, 0, lens->height);
    return (PixelRect){x, y, (int)clamp(lens->right + MARGIN_PX + 1, 0, lens->width) - x,
                       (int)clamp(lens->bottom + MARGIN_PX + 1, 0, lens->height) - y};
}

Mapping lens_mapping(const Lens *lens, double near_m) {
    const Camera *camera = &lens->camera;
    Mapping mapping = {{vec3_scale(camera->right, 2 * lens->focal_px / lens->width),
                        vec3_scale(camera->up, 2 * lens->focal_px / lens->height), camera->forward,
                        camera->forward}};
    for (int row = 0; row < 4; row++) mapping.offsets[row] = -vec3_dot(mapping.rows[row], camera->eye);
    mapping.offsets[2] -= 2 * near_m;
    return mapping;
}

void mapping_matrix(const Mapping *mapping, Vec3 origin, Quat attitude, float matrix[16]) {
    for (int row = 0; row < 4; row++) {
        const Vec3 turned = quat_unrotate(attitude, mapping->rows[row]);
        matrix[row] = (float)turned.x;
        matrix[4 + row] = (float)turned.y;
        matrix[8 + row] = (float)turned.z;
        matrix[12 + row] = (float)(vec3_dot(mapping->rows[row], origin) + mapping->offsets[row]);
    }
}
