#include "view/cabin/head.h"

#include "math/scalar.h"
#include "view/cabin/designs.h"

static const double GLANCE_RIGHT_DEG = 80, GLANCE_UP_DEG = 55, WIDEST_DEG = 150, STEEPEST_DEG = 100;
/* The head starts to follow the horizon between these heights, and keeps it this far above the view's middle.
 */
static const double RIGID_M = 2000, FOLLOWING_M = 6000, HORIZON_DEG = 10;
static const double NOD_STEP_DEG = 4, AT_REST_RAD = 0.003;

/* High up, or with the nose raised to brake, the resting view would hold nothing but sky. */
static double nod_rad(const SceneState *state, const CabinDesign *design) {
    const Vec3 up = quat_unrotate(state->pose.attitude, vec3_unit(state->pose.position));
    const double body_m = state->vehicle->physics.body.radius_m;
    const double dip_rad = acos(body_m / (body_m + fmax(0, state->clearance_m)));
    const double below_rad = asin(clamp(up.y, -1, 1)) + dip_rad - radians(design->rest_deg - HORIZON_DEG);
    return clamp(below_rad, 0, radians(design->nod_deg)) *
           smoothstep(RIGID_M, FOLLOWING_M, state->clearance_m) * smoothstep(-0.5, 0, up.z);
}

/* Over a loose load, or with a hooked one over the target or close to the ground. */
static double load_nod_rad(const SceneState *state, const CabinDesign *design) {
    const Sling *sling = &state->flight->sling;
    if (sling->state == SLING_EMPTY || state->flight->status != FLIGHT_FLYING) return 0;
    const bool hooked = sling->state == SLING_HOOKED;
    const Vec3 place = hooked ? vehicle_target(state->vehicle).position : sling->position;
    const double cable_m = state->craft->cable_m, height = state->clearance_m / cable_m,
                 apart = vec3_distance(raised(state->centre, -state->clearance_m), place) / cable_m;
    const double over = smoothstep(2.5, 1, apart) * smoothstep(6, 4, height);
    return radians(design->load_deg) * fmax(over, hooked ? smoothstep(1.7, 1.3, height) : 0);
}

/* It comes fully to rest, which lets a picture of the cabin be kept. */
static double eased(double from_rad, double to_rad, double easing) {
    return fabs(to_rad - from_rad) < AT_REST_RAD ? to_rad : lerp(from_rad, to_rad, easing);
}

Camera head_camera(Head *head, const SceneState *state, HeadAim aim) {
    const CabinDesign *design = cabin_design(state->craft->model);
    const double wanted_rad = fmax(nod_rad(state, design), load_nod_rad(state, design));
    if (aim.easing == 1 || wanted_rad == 0 || fabs(wanted_rad - head->nod_rad) > radians(NOD_STEP_DEG))
        head->nod_rad = wanted_rad;
    const double glance_rad = radians(GLANCE_UP_DEG) * head->glance_up;
    head->yaw_rad = eased(head->yaw_rad, radians(GLANCE_RIGHT_DEG) * head->glance_right, aim.easing);
    head->pitch_rad =
        eased(head->pitch_rad, glance_rad - (1 - fabs(head->glance_up)) * head->nod_rad, aim.easing);
    Angles angles = geo_angles(aim.eye, state->pose.attitude);
    angles.roll_rad = 0;
    const Quat seat = aim.level ? geo_attitude(aim.eye, angles) : state->pose.attitude;
    const double pitch_rad =
        fmax(aim.pitch_rad + head->pitch_rad - radians(design->rest_deg), -radians(STEEPEST_DEG));
    const Quat turn = quat_multiply(quat_from_rotation((Vec3){0, 0, -aim.yaw_rad - head->yaw_rad}),
                                    quat_from_rotation((Vec3){pitch_rad, 0, 0}));
    const Quat look = quat_multiply(seat, turn);
    const double fov_rad = fmin(2 * atan(CABIN_VIEW_SPREAD * tan(aim.fov_rad / 2)), radians(WIDEST_DEG));
    return (Camera){aim.eye, quat_forward(look), quat_right(look), quat_up(look), fov_rad};
}
