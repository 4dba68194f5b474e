#include "view/cabin/head.h"

#include "math/scalar.h"

Camera head_camera(Head *head, const SceneState *state, HeadAim aim) {
    head->yaw_rad = lerp(head->yaw_rad, radians(80) * head->glance_right, aim.easing);
    head->pitch_rad = lerp(head->pitch_rad, radians(55) * head->glance_up, aim.easing);
    Angles angles = geo_angles(aim.eye, state->pose.attitude);
    angles.roll_rad = 0;
    const Quat seat = aim.level ? geo_attitude(aim.eye, angles) : state->pose.attitude;
    const Quat turn =
        quat_multiply(quat_from_rotation((Vec3){0, 0, -aim.yaw_rad - head->yaw_rad}),
                      quat_from_rotation((Vec3){aim.pitch_rad + head->pitch_rad - radians(10), 0, 0}));
    const Quat look = quat_multiply(seat, turn);
    return (Camera){aim.eye, quat_forward(look), quat_right(look), quat_up(look), aim.fov_rad};
}
