#include "view/ui/projection.h"

#include "planet/geo.h"

#define FAR_AWAY_M 1e10

Projection projection_down(Vec3 eye, double bearing_rad, double fov_rad, Rect area) {
    const LocalFrame frame = geo_frame(eye);
    const Vec3 up = geo_from_local(&frame, (Vec3){sin(bearing_rad), cos(bearing_rad), 0});
    const Vec3 forward = vec3_scale(frame.up, -1);
    return (Projection){{eye, forward, vec3_cross(forward, up), up, fov_rad}, area};
}

Projection projection_map(Vec3 centre, double span_m, Rect area) {
    return projection_down(vec3_add_scaled(centre, vec3_unit(centre), FAR_AWAY_M), 0,
                           span_m * area.width / area.height / FAR_AWAY_M, area);
}

static double focal_length(const Projection *projection) {
    return projection->area.width * camera_focal_px(&projection->camera, 1);
}

bool projection_point(const Projection *projection, Vec3 position, Point *point) {
    const Camera *camera = &projection->camera;
    const Vec3 ray = vec3_unit(vec3_sub(position, camera->eye));
    const double depth = vec3_dot(ray, camera->forward), k = focal_length(projection) / fmax(depth, 0.01);
    const Point centre = rect_centre(projection->area);
    *point = (Point){centre.x + k * vec3_dot(ray, camera->right), centre.y - k * vec3_dot(ray, camera->up)};
    return depth > 0.01;
}

bool projection_sees(const Projection *projection, Vec3 position, Point *point) {
    return vec3_dot(vec3_sub(projection->camera.eye, position), position) > 0 &&
           projection_point(projection, position, point) && rect_contains(projection->area, *point);
}

double projection_units_per_m(const Projection *projection, Vec3 position) {
    return focal_length(projection) / fmax(vec3_distance(position, projection->camera.eye), 1);
}
