#include "view/hall/ride.h"

#include "math/scalar.h"
#include "view/hall/layout.h"

/* The eye goes through the opening this far from its middle, clear of the wall and of any craft. The other
 * numbers frame the picture, and were chosen by eye. */
static const double THROUGH_M = HALL_LIFT_RADIUS_M - 1, ABOVE_M = LIFT_DEPTH_M + 2.5, FOV_RAD = 74 * PI / 180;

/* `outside` is where it starts. Both are in the hall's frame. */
static Vec3 eye_at(double descent, Vec3 outside, double radius_m) {
    const double closing = smoothstep(0, 0.45, descent), sinking = smoothstep(0.35, 0.9, descent),
                 backing = smoothstep(0.67, 1, descent);
    const double back_m = clamp(3.9 * radius_m, 11, -HALL_FRONT_M - 3),
                 height_m = fmin(2.2 + 0.2 * back_m, 7.5);
    const double out_m = lerp(lerp(hypot(outside.x, outside.y), THROUGH_M, closing), back_m, backing);
    const double around_rad = atan2(outside.x, -outside.y) * (1 - smoothstep(0, 0.67, descent));
    return (Vec3){out_m * sin(around_rad), -out_m * cos(around_rad),
                  lerp(lerp(outside.z, ABOVE_M, closing), height_m, sinking)};
}

Camera ride_camera(Ride *ride, const SceneState *state, Camera outside, double easing) {
    const Craft *craft = state_shown_craft(state);
    ride->outside = outside;
    ride->radius_m = lerp(ride->radius_m, craft_radius_m(craft), ride->radius_m > 0 ? easing : 1);

    const HallFrame frame = hall_frame(state);
    const double descent = hall_descent(state), taken = smoothstep(0, 0.45, descent),
                 aside = smoothstep(0.6, 1, descent);
    const Vec3 eye =
        hall_to_body(&frame, eye_at(descent, hall_from_body(&frame, outside.eye), ride->radius_m));
    const Vec3 middle =
        hall_to_body(&frame, (Vec3){0, 0, LIFT_DEPTH_M - state->lift_depth_m + 0.45 * ride->radius_m});
    const Vec3 watched =
        vec3_add_scaled(outside.eye, outside.forward, vec3_distance(outside.eye, state->centre));
    const Vec3 way = vec3_unit(vec3_sub(vec3_lerp(watched, middle, taken), eye)), up = vec3_unit(eye);

    const double fov_rad = lerp(outside.fov_rad, FOV_RAD, taken), slope = aside * tan(fov_rad / 2);
    const Quat left = quat_from_rotation(vec3_scale(up, atan(slope * ride->right)));
    const Vec3 right = quat_rotate(left, vec3_unit(vec3_cross(way, up)));
    const double lifted_rad = atan(slope * ride->down / hypot(1, slope * ride->right));
    const Vec3 forward =
        quat_rotate(quat_from_rotation(vec3_scale(right, lifted_rad)), quat_rotate(left, way));
    return (Camera){eye, forward, right, vec3_cross(right, forward), fov_rad};
}
