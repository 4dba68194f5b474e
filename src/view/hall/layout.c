#include "view/hall/layout.h"

HallFrame hall_frame(const SceneState *state) {
    const Vec3 up = vec3_unit(state->centre), ahead = pose_heading(&state->pose);
    return (HallFrame){raised(state->centre, -state->clearance_m - LIFT_DEPTH_M),
                       quat_from_axes(vec3_cross(ahead, up), ahead, up)};
}

bool hall_holds(const SceneState *state, Vec3 place) {
    if (state->lift_depth_m == 0) return false;
    const HallFrame frame = hall_frame(state);
    const Vec3 at = hall_from_body(&frame, place);
    return at.z < LIFT_DEPTH_M && fabs(at.x) < HALL_SIDE_M && at.y > HALL_FRONT_M && at.y < HALL_BACK_M;
}
