#include "view/hud/marker.h"

/* Beyond the horizon, the way there is along the ground and not through it. */
static Vec3 aim_point(const Target *target, Vec3 craft, double agl_m) {
    const double horizon_rad = sqrt(2 * (agl_m + 1000) / vec3_length(craft));
    if (geo_arc_rad(craft, target->position) < horizon_rad) return target->position;
    return vec3_scale(geo_offset(craft, target->bearing_rad, horizon_rad), vec3_length(craft) - agl_m);
}

Marker marker_place(const Projection *view, Rect ring, const Target *target, Vec3 craft, double agl_m) {
    const Vec3 aim = aim_point(target, craft, agl_m);
    Marker marker = {0};
    marker.seen =
        projection_point(view, aim, &marker.at) && rect_contains(rect_inset(view->area, 20), marker.at);
    if (marker.seen) return marker;

    const Camera *camera = &view->camera;
    const Vec3 ray = vec3_sub(aim, camera->eye);
    const double right = vec3_dot(ray, camera->right),
                 up = vec3_dot(ray, camera->up) + fmin(vec3_dot(ray, camera->forward), 0);
    const double over = fmax(hypot(2 * right / ring.width, 2 * up / ring.height), 1e-9);
    const Point centre = rect_centre(ring);
    return (Marker){false, {centre.x + right / over, centre.y - up / over}, atan2(right, up)};
}
