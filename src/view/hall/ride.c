#include "view/hall/ride.h"

#include "math/scalar.h"
#include "view/hall/layout.h"

/* The eye goes through the opening this far from its wall, which keeps it clear of any craft too. The other
 * numbers frame the picture, and were chosen by eye. */
static const double FROM_WALL_M = 0.8, ABOVE_M = LIFT_DEPTH_M + 2.5, FOV_RAD = 74 * PI / 180,
                    CLOSE_FOV_RAD = 102 * PI / 180;

/* Each goes from 0 to 1 as the lift goes down. */
typedef struct {
    double closing;  /* in from outside, to above the opening */
    double circling; /* round to behind the craft */
    double sinking;  /* through the opening */
    double backing;  /* away into the hall */
} RideStages;

static RideStages stages_at(double descent) {
    return (RideStages){smoothstep(0, 0.45, descent), smoothstep(0, 0.67, descent),
                        smoothstep(0.35, 0.9, descent), smoothstep(0.67, 1, descent)};
}

static Vec3 eye_at(const HallFrame *frame, RideStages stages, Vec3 outside, double radius_m) {
    const Vec3 start = hall_from_body(frame, outside);
    const double back_m = clamp(4 * radius_m, 12, -HALL_FRONT_M - 3), height_m = fmin(0.29 * back_m, 7.5);
    const double through_m = lerp(hypot(start.x, start.y), HALL_LIFT_RADIUS_M - FROM_WALL_M, stages.closing);
    const double out_m = lerp(through_m, back_m, stages.backing);
    const double around_rad = atan2(start.x, -start.y) * (1 - stages.circling);
    return hall_to_body(frame,
                        (Vec3){out_m * sin(around_rad), -out_m * cos(around_rad),
                               lerp(lerp(start.z, ABOVE_M, stages.closing), height_m, stages.sinking)});
}

Camera ride_camera(Ride *ride, const SceneState *state, Camera outside, double easing) {
    const Craft *craft = state_shown_craft(state);
    ride->outside = outside;
    ride->radius_m = lerp(ride->radius_m, craft_radius_m(craft), ride->radius_m > 0 ? easing : 1);

    const HallFrame frame = hall_frame(state);
    const RideStages stages = stages_at(hall_descent(state));
    const Vec3 eye = eye_at(&frame, stages, outside.eye, ride->radius_m);
    const Vec3 middle =
        hall_to_body(&frame, (Vec3){0, 0, LIFT_DEPTH_M - state->lift_depth_m + 0.45 * ride->radius_m});
    const Vec3 watched =
        vec3_add_scaled(outside.eye, outside.forward, vec3_distance(outside.eye, state->centre));
    const Vec3 way = vec3_unit(vec3_sub(vec3_lerp(watched, middle, stages.closing), eye)),
               up = vec3_unit(eye);

    const double inside_rad =
        2 * atan((1 + ride->wider) * tan(lerp(CLOSE_FOV_RAD, FOV_RAD, stages.backing) / 2));
    const double fov_rad = lerp(outside.fov_rad, inside_rad, stages.closing);
    const double slope = stages.backing * tan(fov_rad / 2);
    const Quat left = quat_from_rotation(vec3_scale(up, atan(slope * ride->right)));
    const Vec3 right = quat_rotate(left, vec3_unit(vec3_cross(way, up)));
    const double lifted_rad = atan(slope * ride->down / hypot(1, slope * ride->right));
    const Vec3 forward =
        quat_rotate(quat_from_rotation(vec3_scale(right, lifted_rad)), quat_rotate(left, way));
    return (Camera){eye, forward, right, vec3_cross(right, forward), fov_rad};
}
