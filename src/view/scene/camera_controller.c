#include "view/scene/camera_controller.h"

#include "math/scalar.h"
#include "sim/sites/daylight.h"

static const double LOWEST_EYE_M = 0.4, STEEPEST_RAD = 1.5, NARROWEST_RAD = 0.04, PAD_RANGE_M = 2500;

static const double STANDARD_FOV_RAD = 80 * PI / 180;

CameraController camera_controller_default(void) {
    return (CameraController){.mode = CAMERA_CHASE, .fov_rad = STANDARD_FOV_RAD};
}

const char *camera_mode_name(CameraMode mode) {
    static const char *const NAMES[CAMERA_MODES] = {"Cockpit",  "Chase", "Straight down",
                                                    "Pad-side", "Side",  "Photo"};
    return NAMES[mode];
}

void camera_select(CameraController *control, CameraMode mode) {
    control->mode = mode;
    control->zoom = control->yaw_rad = control->pitch_rad = 0;
    control->started = mode == CAMERA_PHOTO && control->started;
    if (!control->started) return;
    const Camera *camera = &control->current;
    const Angles angles = geo_angles(camera->eye, quat_from_axes(camera->right, camera->forward, camera->up));
    control->station = camera->eye;
    control->yaw_rad = angles.heading_rad;
    control->pitch_rad = angles.pitch_rad;
    control->zoom = log2(tan(control->fov_rad / 2) / tan(camera->fov_rad / 2));
}

void camera_zoom(CameraController *control, double notches) {
    const bool dollies = control->mode == CAMERA_CHASE || control->mode == CAMERA_SIDE;
    control->zoom = clamp(control->zoom + notches / 5, dollies ? -6 : -0.6, dollies ? 1.2 : 4.5);
}

void camera_drag(CameraController *control, double right, double down) {
    const double turn_rad = control->mode == CAMERA_CHASE ? 2 * PI : 1.5 * control->current.fov_rad;
    control->yaw_rad = remainder(control->yaw_rad + right * turn_rad, 2 * PI);
    control->pitch_rad = clamp(control->pitch_rad - down * turn_rad, -STEEPEST_RAD, STEEPEST_RAD);
}

void camera_fly(CameraController *control, Vec3 stick, double elapsed_s) {
    if (control->mode != CAMERA_PHOTO || !control->started) return;
    const Camera *camera = &control->current;
    const Vec3 way =
        vec3_add_scaled(vec3_add_scaled(vec3_scale(camera->right, stick.x), camera->forward, stick.y),
                        vec3_unit(camera->eye), stick.z);
    control->station =
        vec3_add_scaled(control->station, way, (6 + fmin(control->height_m, 2e6)) * fmin(elapsed_s, 0.2));
}

static Camera camera_turned(Vec3 eye, Quat attitude, double fov_rad) {
    return (Camera){eye, quat_forward(attitude), quat_right(attitude), quat_up(attitude), fov_rad};
}

/* Level, with `heading` at the top of the picture should it look straight up or down. */
static Camera camera_aimed(Vec3 eye, Vec3 target, Vec3 heading, double fov_rad) {
    const Vec3 forward = vec3_unit(vec3_sub(target, eye));
    const Vec3 right = vec3_unit(vec3_cross(vec3_add_scaled(forward, heading, 1e-6), vec3_unit(eye)));
    const Vec3 up = vec3_unit(vec3_cross(right, forward));
    return (Camera){eye, forward, vec3_cross(forward, up), up, fov_rad};
}

static double zoomed(double fov_rad, double doublings) {
    return fmax(NARROWEST_RAD, 2 * atan(tan(fov_rad / 2) / exp2(doublings)));
}

/* The share of the way to a goal that is covered in this step. */
static double easing(const CameraController *control, double elapsed_s, double time_constant_s) {
    return control->started ? 1 - exp(-elapsed_s / time_constant_s) : 1;
}

/* The nose tells the heading until it points up or down, and the right side until the craft rolls over. */
static Vec3 craft_heading(const Pose *pose) {
    const Vec3 up = vec3_unit(pose->position), by_nose = vec3_reject(quat_forward(pose->attitude), up);
    const Vec3 by_side = vec3_cross(up, quat_right(pose->attitude)),
               both = vec3_add_scaled(by_side, by_nose, 0.5);
    return vec3_unit(vec3_length(both) > 1e-6 ? both : by_side);
}

static Vec3 above_ground(const Moment *moment, Vec3 eye) {
    const double lack_m = LOWEST_EYE_M - daylight_clearance_m(moment->vehicle->ground, eye, 0);
    return lack_m > 0 ? vec3_add_scaled(eye, vec3_unit(eye), lack_m) : eye;
}

/* An eye at the end of a boom from `target`, raised at once to see over the ground and lowered gently. */
static Vec3 boom_end(CameraController *control, const Moment *moment, Vec3 target, Vec3 boom,
                     double elapsed_s) {
    enum { PROBES = 5 };
    const double length_m = vec3_length(boom);
    double lack_m = 0;
    for (int i = 1; i <= PROBES; i++) {
        const double share = 0.25 + 0.75 * i / PROBES;
        const double clearance_m =
            daylight_clearance_m(moment->vehicle->ground, vec3_add_scaled(target, boom, share),
                                 fmin(length_m / 8, DAYLIGHT_NEAR_SPACING_M));
        lack_m = fmax(lack_m, LOWEST_EYE_M + 0.03 * length_m - clearance_m / share);
    }
    control->raised_m =
        lerp(control->raised_m, lack_m, easing(control, elapsed_s, lack_m > control->raised_m ? 0.08 : 0.6));
    return above_ground(moment,
                        vec3_add_scaled(vec3_add(target, boom), vec3_unit(target), control->raised_m));
}

/* 0 on the ground and 1 in flight, which the chase view watches from further back. */
static double aloft(const CameraController *control, const Craft *craft) {
    return smoothstep(0.7, 5, control->height_m / craft_radius_m(craft));
}

/* 0..1: the target has come steeply below or, less so, the craft is sinking with little way on. */
static double settling_now(const Moment *moment) {
    const Pose *pose = &moment->pose;
    if (moment->vehicle->flight.parachute == PARACHUTE_OPEN || moment->clearance_m > PAD_RANGE_M) return 0;
    const Target target = vehicle_target(moment->vehicle);
    const double drift_m_s = vec3_length(vec3_reject(pose->velocity, vec3_unit(pose->position)));
    const double slow =
        vec3_dot(pose->velocity, pose->position) < 0 ? 0.6 * (1 - smoothstep(6, 20, drift_m_s)) : 0;
    return fmax(slow, target.name ? smoothstep(radians(15), radians(55),
                                               atan2(moment->clearance_m, target.distance_m + 30))
                                  : 0);
}

/* In a cruise the horizon stays in the picture. It looks further down at ground that the craft is about to
 * land on, at a horizon that dips, and into the lift. */
static double chase_pitch_rad(CameraController *control, const Moment *moment, double elapsed_s) {
    const Physics *physics = &moment->vehicle->physics;
    control->settling = lerp(control->settling, settling_now(moment), easing(control, elapsed_s, 1.5));
    /* It rises later than the target sinks, so that the target stays below the craft and not behind it. */
    const double framing_deg = 12 + aloft(control, &physics->craft) * (7 + 25 * pow(control->settling, 3));
    const double dip_rad = acos(physics->body.radius_m / (physics->body.radius_m + control->height_m));
    const double lift_rad = radians(62) * smoothstep(0, LIFT_DEPTH_M, moment->lift_depth_m);
    return radians(framing_deg) * control->fov_rad / STANDARD_FOV_RAD + dip_rad + lift_rad;
}

static Camera chase(CameraController *control, const Moment *moment, double elapsed_s) {
    const Craft *craft = &moment->vehicle->physics.craft;
    const Vec3 centre = moment_surface_position(moment), up = vec3_unit(centre);
    const bool trailing = moment->vehicle->flight.parachute == PARACHUTE_OPEN;
    control->retreat = lerp(control->retreat,
                            moment_wrecked(moment) ? 0.6
                            : trailing             ? 2.6
                                                   : 0,
                            easing(control, elapsed_s, 0.7));
    const double size_m = craft_radius_m(craft) * (1 + control->retreat), flying = aloft(control, craft);
    const double length_m = lerp(3.6, 5.2, flying) * size_m / tan(control->fov_rad / 2) / exp2(control->zoom);

    const double down_rad =
        clamp(chase_pitch_rad(control, moment, elapsed_s) - control->pitch_rad, -STEEPEST_RAD, STEEPEST_RAD);
    const Vec3 ahead = quat_rotate(quat_from_rotation(vec3_scale(up, -control->yaw_rad)), control->heading);
    const Vec3 boom =
        vec3_add_scaled(vec3_scale(ahead, -length_m * cos(down_rad)), up, length_m * sin(down_rad));
    const Vec3 eye = boom_end(control, moment, centre, boom, elapsed_s);

    /* In a cruise the craft sits low in the picture, clear of the way ahead, unless the player has zoomed in.
     */
    const double over_m =
        lerp(0.05, 0.85 - 1.9 * control->settling, flying) * size_m * fmin(1, exp2(-2 * control->zoom));
    return camera_aimed(eye, vec3_add_scaled(centre, up, over_m - 0.6 * moment->lift_depth_m), ahead,
                        control->fov_rad);
}

static Camera cockpit(const CameraController *control, const Moment *moment) {
    const Pose *pose = &moment->pose;
    const Vec3 eye = above_ground(moment, pose_point(pose, moment->vehicle->physics.craft.eye));
    Angles angles = geo_angles(eye, pose->attitude);
    angles.roll_rad = 0;
    const Quat seat = control->level ? geo_attitude(eye, angles) : pose->attitude;
    const Quat head = quat_multiply(quat_from_rotation((Vec3){0, 0, -control->yaw_rad}),
                                    quat_from_rotation((Vec3){control->pitch_rad - radians(10), 0, 0}));
    return camera_turned(eye, quat_multiply(seat, head), zoomed(control->fov_rad, control->zoom));
}

static Camera straight_down(const CameraController *control, const Moment *moment) {
    const Pose pose = {.position = moment_surface_position(moment), .attitude = moment->pose.attitude};
    const Vec3 eye =
        above_ground(moment, pose_point(&pose, (Vec3){0, 0, moment->vehicle->physics.craft.hull_low.z}));
    const Vec3 down = vec3_scale(vec3_unit(eye), -1),
               top = vec3_unit(vec3_reject(craft_heading(&pose), down));
    return (Camera){eye, down, vec3_cross(down, top), top, zoomed(control->fov_rad, control->zoom)};
}

/* Beside the nearest pad, with the Sun over its shoulder; with none near, on the ground ahead of the craft.
 */
static Vec3 pick_station(const CameraController *control, const Moment *moment) {
    const Vehicle *vehicle = moment->vehicle;
    const Vec3 craft = moment->pose.position, up = vec3_unit(craft);
    const Vec3 sunward =
        vec3_unit(vec3_add_scaled(vec3_reject(moment->heavens.sun, up), geo_frame(up).north, 0.01));
    const Vec3 aside = quat_rotate(quat_from_rotation(vec3_scale(up, radians(50))), sunward);
    const int nearest = sites_nearest_pad(vehicle->world->sites, craft);
    const Pad *pad = nearest == NONE ? NULL : &vehicle->world->sites->pads[nearest];
    const double size_m = craft_radius_m(&vehicle->physics.craft);
    Vec3 place;
    if (pad && vec3_distance(pad->position, craft) < PAD_RANGE_M) {
        place = vec3_add_scaled(pad->position, aside, pad->radius_m + 2 * size_m);
    } else {
        const double range_m = 3 * moment->clearance_m + 60 * size_m;
        if (control->started && vec3_distance(control->station, craft) < range_m) return control->station;
        const Vec3 drift = vec3_reject(moment->pose.velocity, up);
        place = vec3_add_scaled(vec3_add_scaled(craft, aside, 6 * size_m), vec3_unit(drift),
                                fmin(8 * vec3_length(drift), 0.6 * range_m));
    }
    return vec3_add_scaled(place, vec3_unit(place), 2.2 - daylight_clearance_m(vehicle->ground, place, 0));
}

static Camera pad_side(CameraController *control, const Moment *moment) {
    control->station = pick_station(control, moment);
    const Vec3 craft = moment_surface_position(moment);
    const double framed_rad = 2 * atan(3.5 * craft_radius_m(&moment->vehicle->physics.craft) /
                                       vec3_distance(craft, control->station));
    return camera_aimed(control->station, craft, control->heading,
                        zoomed(clamp(framed_rad, radians(8), control->fov_rad), control->zoom));
}

/* East, north and up from the craft to the nearest pad; zero if that is far off. */
static Vec3 way_to_pad(const Moment *moment, const LocalFrame *frame) {
    const Sites *sites = moment->vehicle->world->sites;
    const int nearest = sites_nearest_pad(sites, moment->pose.position);
    if (nearest == NONE) return (Vec3){0};
    const Vec3 way = geo_to_local(
        frame, vec3_sub(moment_nearest_copy(moment, sites->pads[nearest].position), moment->pose.position));
    return vec3_scale(way, 1 - smoothstep(125, 150, hypot(way.x, way.y)));
}

/* From the south through a long lens, far enough back to hold the craft, the ground under it and the pad. */
static Camera from_the_side(CameraController *control, const Moment *moment, double elapsed_s) {
    const Vec3 craft = moment_surface_position(moment);
    const LocalFrame frame = geo_frame(craft);
    const Vec3 pad = way_to_pad(moment, &frame);
    const Vec3 span = {pad.x, 0, -fmin(fmax(control->height_m, -pad.z), 300)};
    control->framed = vec3_lerp(control->framed, span, easing(control, elapsed_s, 0.6));

    const double fov_rad = radians(45), size_m = craft_radius_m(&moment->vehicle->physics.craft);
    const double width_m = 11 * size_m + fmax(-2.7 * control->framed.z, fabs(control->framed.x));
    const Vec3 middle = {control->framed.x / 2, 0, control->framed.z / 2 - 0.5 * size_m};
    const Vec3 target =
        vec3_add_scaled(craft, geo_from_local(&frame, middle), fmin(1, exp2(-2 * control->zoom)));
    const Vec3 boom = vec3_scale(geo_from_local(&frame, (Vec3){0, -0.995, 0.1}),
                                 width_m / exp2(control->zoom) / (2 * tan(fov_rad / 2)));
    return camera_aimed(boom_end(control, moment, target, boom, elapsed_s), target, frame.north, fov_rad);
}

static Camera photo(CameraController *control, const Moment *moment, double elapsed_s) {
    if (!control->started) {
        camera_select(control, CAMERA_PHOTO); /* clears the look and the zoom */
        control->current = chase(control, moment, elapsed_s);
        control->started = true;
        camera_select(control, CAMERA_PHOTO);
    }
    control->station = above_ground(moment, control->station);
    control->height_m = daylight_clearance_m(moment->vehicle->ground, control->station, 0);
    return camera_turned(control->station,
                         geo_attitude(control->station, (Angles){control->yaw_rad, control->pitch_rad}),
                         zoomed(control->fov_rad, control->zoom));
}

static Camera camera_now(CameraController *control, const Moment *moment, double elapsed_s) {
    switch (control->mode) {
    case CAMERA_COCKPIT:
        if (moment_wrecked(moment) || moment->lift_depth_m > 0) break;
        return cockpit(control, moment);
    case CAMERA_PAD:
        if (moment->clearance_m > PAD_RANGE_M) break;
        return pad_side(control, moment);
    case CAMERA_DOWN: return straight_down(control, moment);
    case CAMERA_SIDE: return from_the_side(control, moment, elapsed_s);
    case CAMERA_PHOTO: return photo(control, moment, elapsed_s);
    default: break;
    }
    return chase(control, moment, elapsed_s);
}

void camera_follow(CameraController *control, const Moment *moment, double elapsed_s) {
    const Vec3 up = vec3_unit(moment->pose.position), last_eye = control->current.eye;

    control->started &= moment->resets == control->resets;
    control->resets = moment->resets;

    const Vec3 heading = vec3_reject(
        vec3_lerp(control->heading, craft_heading(&moment->pose), easing(control, elapsed_s, 0.35)), up);
    control->heading = vec3_length(heading) > 1e-3 ? vec3_unit(heading) : craft_heading(&moment->pose);
    control->height_m =
        lerp(control->height_m, fmax(0, moment->clearance_m), easing(control, elapsed_s, 0.8));

    const bool moving = control->started && elapsed_s > 0;
    control->current = camera_now(control, moment, elapsed_s);
    control->velocity =
        moving ? vec3_scale(vec3_sub(control->current.eye, last_eye), 1 / elapsed_s) : (Vec3){0};
    control->started = true;
}
