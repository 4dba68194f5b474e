#include "view/scene/camera_controller.h"

#include "math/scalar.h"
#include "view/crane/rigging.h"

/* The pitch stops short of the vertical, where a level camera has no right side. The other numbers in this
 * file frame the picture, and were chosen by eye. */
static const double LOWEST_EYE_M = 0.4, STEEPEST_RAD = 1.5, NARROWEST_RAD = 0.04, PAD_RANGE_M = 2500;

static const double STANDARD_FOV_RAD = 80 * PI / 180, STANDING_EYE_M = 2.2;

CameraController camera_controller_default(void) {
    return (CameraController){.mode = CAMERA_CHASE, .fov_rad = STANDARD_FOV_RAD, .clear = {0.35, 0.32, 0.6}};
}

const char *camera_mode_name(CameraMode mode) {
    static const char *const NAMES[CAMERA_MODES] = {"Cockpit",  "Chase", "Straight down",
                                                    "Pad-side", "Side",  "Photo"};
    return NAMES[mode];
}

void camera_select(CameraController *self, CameraMode mode) {
    self->mode = mode;
    self->zoom = self->yaw_rad = self->pitch_rad = 0;
    self->started = mode == CAMERA_PHOTO && self->started;
    if (!self->started) return;
    const Camera *camera = &self->current;
    const Angles angles = geo_angles(camera->eye, quat_from_axes(camera->right, camera->forward, camera->up));
    self->fixed_eye = camera->eye;
    self->yaw_rad = angles.heading_rad;
    self->pitch_rad = angles.pitch_rad;
    self->zoom = log2(tan(self->fov_rad / 2) / tan(camera->fov_rad / 2));
}

void camera_zoom(CameraController *self, double notches) {
    const bool dollies = self->mode == CAMERA_CHASE || self->mode == CAMERA_SIDE;
    self->zoom = clamp(self->zoom + notches / 5, dollies ? -6 : -0.6, dollies ? 1.2 : 4.5);
}

void camera_drag(CameraController *self, double right, double down) {
    const double turn_rad = self->mode == CAMERA_CHASE ? 2 * PI : 1.5 * self->current.fov_rad;
    self->yaw_rad = remainder(self->yaw_rad + right * turn_rad, 2 * PI);
    self->pitch_rad = clamp(self->pitch_rad - down * turn_rad, -STEEPEST_RAD, STEEPEST_RAD);
}

void camera_fly(CameraController *self, Vec3 stick, double elapsed_s) {
    if (self->mode != CAMERA_PHOTO || !self->started) return;
    const Camera *camera = &self->current;
    const Vec3 way =
        vec3_add_scaled(vec3_add_scaled(vec3_scale(camera->right, stick.x), camera->forward, stick.y),
                        vec3_unit(camera->eye), stick.z);
    self->fixed_eye =
        vec3_add_scaled(self->fixed_eye, way, (6 + fmin(self->height_m, 2e6)) * fmin(elapsed_s, 0.2));
}

static double zoomed(double fov_rad, double doublings) {
    return fmax(NARROWEST_RAD, 2 * atan(tan(fov_rad / 2) / exp2(doublings)));
}

/* Looks along an attitude, through the player's zoom. */
static Camera camera_turned(const CameraController *self, Vec3 eye, Quat attitude) {
    const double fov_rad = zoomed(self->fov_rad, self->zoom);
    return (Camera){eye, quat_forward(attitude), quat_right(attitude), quat_up(attitude), fov_rad};
}

/* Level, with `heading` at the top of the picture should it look straight up or down. */
static Camera camera_aimed(Vec3 eye, Vec3 target, Vec3 heading, double fov_rad) {
    const Vec3 forward = vec3_unit(vec3_sub(target, eye));
    const Vec3 right = vec3_unit(vec3_cross(vec3_add_scaled(forward, heading, 1e-6), vec3_unit(eye)));
    const Vec3 up = vec3_unit(vec3_cross(right, forward));
    return (Camera){eye, forward, vec3_cross(forward, up), up, fov_rad};
}

/* The share of the way to a goal that is covered in this step. */
static double easing(const CameraController *self, double time_constant_s) {
    return self->started ? 1 - exp(-self->step_s / time_constant_s) : 1;
}

static Vec3 above_ground(SceneState *state, Vec3 eye) {
    const double lack_m = LOWEST_EYE_M - space_height_m(state->ground, eye, 0);
    return lack_m > 0 ? raised(eye, lack_m) : eye;
}

/* For an eye on the craft, which may be pressed against a cave's wall. */
static Vec3 clear_of_rock(SceneState *state, Vec3 eye) {
    if (!state->confined) return above_ground(state, eye);
    const Cave *cave = space_cave(state->ground, eye);
    const bool clear = cave && cave_tube_distance_m(cave, eye) < -LOWEST_EYE_M;
    return clear ? eye : vec3_lerp(state->centre, eye, space_free_share(state->ground, state->centre, eye));
}

/* The boom slides along a tube's walls, and what is still in the way shortens it: at once, to lengthen
 * gently. */
static Vec3 confined_boom_end(CameraController *self, SceneState *state, Vec3 target, Vec3 boom) {
    const Vec3 slid = vec3_sub(space_slide(state->ground, target, boom), vec3_add(target, boom));
    self->slid = vec3_lerp(self->slid, slid, easing(self, 0.15));
    const Vec3 eye = vec3_add(vec3_add(target, boom), self->slid);
    const double blocked = 1 - space_free_share(state->ground, state->centre, eye);
    self->shortened = fmax(blocked, lerp(self->shortened, blocked, easing(self, 0.5)));
    return vec3_lerp(eye, state->centre, fmin(self->shortened, 0.999));
}

static const Pad *nearest_pad(const SceneState *state, Vec3 position) {
    const int nearest = sites_nearest_pad(state->sites, position);
    return nearest == NONE ? NULL : &state->sites->pads[nearest];
}

/* The height of a point above a ledge's wall that it is close to; otherwise INFINITY. */
static double over_wall_m(const Pad *pad, Vec3 point) {
    const double before_m = 8, margin_m = 4;
    if (!pad || pad->kind != PAD_LEDGE || !pad->structure_count) return INFINITY;
    const Vec3 offset = quat_unrotate(geo_attitude(pad->direction, (Angles){pad->heading_rad}),
                                      vec3_sub(point, pad->position));
    const double out_m = hypot(offset.x, offset.y);
    const bool walled =
        offset.y < 0.5 * out_m && out_m > pad->levelled_m - before_m && out_m < pad->levelled_m + margin_m;
    return walled ? offset.z - pad->wall_m : INFINITY;
}

/* An eye at the end of a boom from `target`, raised at once to see over the ground and lowered gently. */
static Vec3 boom_end(CameraController *self, SceneState *state, Vec3 target, Vec3 boom) {
    enum { PROBES = 5 };
    if (state->confined) {
        self->raised_m = lerp(self->raised_m, 0, easing(self, 0.6));
        return confined_boom_end(self, state, target,
                                 vec3_add_scaled(boom, vec3_unit(target), self->raised_m));
    }
    self->slid = vec3_scale(self->slid, 1 - easing(self, 0.3));
    self->shortened *= 1 - easing(self, 0.5);
    boom = vec3_scale(vec3_add(boom, self->slid), 1 - self->shortened);
    const double length_m = vec3_length(boom);
    const Pad *pad = nearest_pad(state, target);
    double lack_m = 0;
    for (int i = 1; i <= PROBES; i++) {
        const double share = 0.25 + 0.75 * i / PROBES;
        const Vec3 probe = vec3_add_scaled(target, boom, share);
        const double clearance_m =
            fmin(space_height_m(state->ground, probe, fmin(length_m / 8, DAYLIGHT_NEAR_SPACING_M)),
                 over_wall_m(pad, probe));
        lack_m = fmax(lack_m, LOWEST_EYE_M + 0.03 * length_m - clearance_m / share);
    }
    self->raised_m = lerp(self->raised_m, lack_m, easing(self, lack_m > self->raised_m ? 0.08 : 0.6));
    return above_ground(state, vec3_add_scaled(vec3_add(target, boom), vec3_unit(target), self->raised_m));
}

/* 0 on the ground and 1 in flight, which the chase view watches from further back. */
static double aloft(const CameraController *self, const SceneState *state) {
    return smoothstep(0.7, 5, self->height_m / state->radius_m);
}

/* The horizon stays in the picture, with the craft low in it and clear of the way ahead. It looks further
 * down at a horizon that dips. */
static Shot cruise_shot(const CameraController *self, const SceneState *state) {
    const double body_m = state->vehicle->physics.body.radius_m;
    const double flying = aloft(self, state) * (1 - 0.6 * smoothstep(0, 15, vec3_length(self->reach)));
    const double dip_rad = acos(body_m / (body_m + self->height_m));
    const double down_rad =
        radians(12 + (7 - 10 * state->cover) * flying) * self->fov_rad / STANDARD_FOV_RAD + dip_rad;
    const double radii = lerp(3.6, 5.2 - state->cover, flying) / tan(self->fov_rad / 2);
    return (Shot){radii * state->radius_m * (1 + self->retreat), self->fov_rad, 0, down_rad,
                  -lerp(0.05, 0.85, flying) * cos(down_rad) / radii};
}

/* The craft and what hangs from it are framed as one ball. */
static SceneState with_rigging(CameraController *self, const SceneState *state) {
    self->reach = vec3_lerp(self->reach, rigging_reach(state), easing(self, 0.9));
    SceneState whole = *state;
    whole.centre = vec3_add_scaled(state->centre, self->reach, 0.45);
    whole.clearance_m += 0.45 * vec3_dot(self->reach, vec3_unit(state->centre));
    whole.radius_m += 0.4 * vec3_length(self->reach);
    return whole;
}

static Camera chase(CameraController *self, const SceneState *craft) {
    SceneState whole = with_rigging(self, craft), *state = &whole;
    const Vec3 centre = state->centre, up = vec3_unit(centre);
    const double retreat = state->crashed ? 0.6 : state->flight->parachute == PARACHUTE_OPEN ? 2.6 : 0;
    self->retreat = lerp(self->retreat, retreat, easing(self, 0.7));
    const Shot shot = framing_follow(&self->framing, state, self->heading, cruise_shot(self, state),
                                     self->clear, self->started ? self->step_s : INFINITY);

    const double length_m = shot.length_m / exp2(self->zoom);
    const double down_rad = clamp(shot.down_rad - self->pitch_rad, -STEEPEST_RAD, STEEPEST_RAD);
    const Vec3 ahead =
        quat_rotate(quat_from_rotation(vec3_scale(up, -self->yaw_rad - shot.swing_rad)), self->heading);
    const Vec3 boom =
        vec3_add_scaled(vec3_scale(ahead, -length_m * cos(down_rad)), up, length_m * sin(down_rad));
    Camera camera = camera_aimed(boom_end(self, state, centre, boom), centre, ahead, shot.fov_rad);

    /* A player who zooms in wants the craft in the middle. */
    const Quat tilt =
        quat_from_rotation(vec3_scale(camera.right, -shot.tilt_rad * fmin(1, exp2(-self->zoom))));
    camera.forward = quat_rotate(tilt, camera.forward);
    camera.up = quat_rotate(tilt, camera.up);
    return camera;
}

static Camera cockpit(CameraController *self, SceneState *state) {
    const Vec3 eye = clear_of_rock(state, pose_point(&state->pose, state->craft->eye));
    return head_camera(&self->head, state,
                       (HeadAim){eye, self->yaw_rad, self->pitch_rad, zoomed(self->fov_rad, self->zoom),
                                 self->level, easing(self, HEAD_EASING_S)});
}

bool camera_is_in_cockpit(const CameraController *self, const Vehicle *vehicle) {
    const bool lowered = vehicle->career && vehicle->career->lift_depth_m > 0;
    return self->mode == CAMERA_COCKPIT && vehicle->flight.status != FLIGHT_CRASHED && !lowered;
}

static Camera straight_down(const CameraController *self, SceneState *state) {
    const Pose pose = {.position = state->centre, .attitude = state->pose.attitude};
    const Vec3 eye = clear_of_rock(state, pose_point(&pose, (Vec3){0, 0, state->craft->hull_low.z}));
    const Vec3 down = vec3_scale(vec3_unit(eye), -1), top = vec3_unit(vec3_reject(pose_heading(&pose), down));
    return (Camera){eye, down, vec3_cross(down, top), top, zoomed(self->fov_rad, self->zoom)};
}

/* Beside the nearest pad, with the Sun over its shoulder; with none near, on the ground ahead of the craft.
 * The craft is in the open, so the eye never stands under a cave's roof. */
static Vec3 pad_side_eye(const CameraController *self, SceneState *state) {
    const Vec3 craft = state->pose.position, up = vec3_unit(craft);
    const Vec3 sunward =
        vec3_unit(vec3_add_scaled(vec3_reject(state->ephemeris.sun, up), geo_frame(up).north, 0.01));
    const Vec3 aside = quat_rotate(quat_from_rotation(vec3_scale(up, radians(50))), sunward);
    const Pad *pad = nearest_pad(state, craft);
    Vec3 place;
    if (pad && !sites_pad_is_underground(pad) && vec3_distance(pad->position, craft) < PAD_RANGE_M) {
        place = vec3_add_scaled(pad->position, aside, pad->radius_m + 2 * state->radius_m);
    } else {
        const double range_m = 3 * state->clearance_m + 60 * state->radius_m;
        if (self->started && vec3_distance(self->fixed_eye, craft) < range_m &&
            !isfinite(space_headroom_m(state->ground, self->fixed_eye)))
            return self->fixed_eye;
        const Vec3 drift = vec3_reject(state->pose.velocity, up);
        place = vec3_add_scaled(vec3_add_scaled(craft, aside, 6 * state->radius_m), vec3_unit(drift),
                                fmin(8 * vec3_length(drift), 0.6 * range_m));
    }
    return over_ground(state->ground, place, STANDING_EYE_M, 0);
}

/* Among rock it stands wherever it can see the craft from, and moves on when it no longer can. */
static Vec3 confined_eye(const CameraController *self, SceneState *state) {
    const double range_m = 110;
    const Vec3 centre = state->centre, up = vec3_unit(centre);
    if (self->started && vec3_distance(self->fixed_eye, centre) < range_m &&
        space_free_share(state->ground, centre, self->fixed_eye) == 1)
        return self->fixed_eye;
    const Vec3 ahead = vec3_unit(vec3_add_scaled(self->heading, vec3_reject(state->pose.velocity, up), 1));
    const Vec3 way = vec3_add_scaled(vec3_add_scaled(vec3_scale(ahead, 55), vec3_cross(ahead, up), 16), up,
                                     -state->clearance_m);
    const Vec3 place = space_slide(state->ground, centre, way);
    return vec3_lerp(centre, place, fmax(0.9 * space_free_share(state->ground, centre, place), 1e-3));
}

static Camera pad_side(CameraController *self, SceneState *state) {
    const Vec3 eye = self->fixed_eye =
        state->confined ? confined_eye(self, state) : pad_side_eye(self, state);
    const double framed_rad = 2 * atan(3.5 * state->radius_m / vec3_distance(state->centre, eye));
    const double fov_rad = zoomed(clamp(framed_rad, radians(8), self->fov_rad), self->zoom);
    return camera_aimed(eye, state->centre, self->heading, fov_rad);
}

/* East, north and up from the craft to the nearest pad; zero if that is far off. */
static Vec3 way_to_pad(const SceneState *state, const LocalFrame *frame) {
    const Pad *nearest = nearest_pad(state, state->pose.position);
    if (!nearest) return (Vec3){0};
    const Vec3 pad = state_nearest_copy(state, nearest->position);
    const Vec3 way = geo_to_local(frame, vec3_sub(pad, state->pose.position));
    return vec3_scale(way, 1 - smoothstep(125, 150, hypot(way.x, way.y)));
}

/* From the south through a long lens, far enough back to hold the craft, the ground under it and the pad. */
static Camera from_the_side(CameraController *self, SceneState *state) {
    const LocalFrame frame = geo_frame(state->centre);
    const Vec3 pad = way_to_pad(state, &frame);
    const Vec3 span = {pad.x, 0, -fmin(fmax(self->height_m, -pad.z), 300)};
    self->framed = vec3_lerp(self->framed, span, easing(self, 0.6));

    const double fov_rad = radians(45), size_m = state->radius_m;
    const double width_m = 11 * size_m + fmax(-2.7 * self->framed.z, fabs(self->framed.x));
    const Vec3 middle = {self->framed.x / 2, 0, self->framed.z / 2 - 0.5 * size_m};
    const Vec3 target =
        vec3_add_scaled(state->centre, geo_from_local(&frame, middle), fmin(1, exp2(-2 * self->zoom)));
    const Vec3 boom = vec3_scale(geo_from_local(&frame, (Vec3){0, -0.995, 0.1}),
                                 width_m / exp2(self->zoom) / (2 * tan(fov_rad / 2)));
    return camera_aimed(boom_end(self, state, target, boom), target, frame.north, fov_rad);
}

static Camera photo(CameraController *self, SceneState *state) {
    if (!self->started) {
        camera_select(self, CAMERA_PHOTO); /* clears the look and the zoom */
        self->current = chase(self, state);
        self->started = true;
        camera_select(self, CAMERA_PHOTO);
    }
    const Vec3 last = self->current.eye, move = vec3_sub(self->fixed_eye, last);
    const bool confined = space_is_confined(state->ground, last);
    const Vec3 eye = self->fixed_eye =
        confined ? space_move(state->ground, last, move) : above_ground(state, self->fixed_eye);
    self->height_m = space_height_m(state->ground, eye, 0);
    return camera_turned(self, eye, geo_attitude(eye, (Angles){self->yaw_rad, self->pitch_rad}));
}

/* The chase view stands in for one that has nothing to show. */
static Camera camera_now(CameraController *self, SceneState *state) {
    const CameraMode mode = self->mode;
    if (camera_is_in_cockpit(self, state->vehicle)) return cockpit(self, state);
    if (mode == CAMERA_PAD && state->clearance_m <= PAD_RANGE_M) return pad_side(self, state);
    if (mode == CAMERA_DOWN && state->lift_depth_m == 0) return straight_down(self, state);
    if (mode == CAMERA_SIDE) return from_the_side(self, state);
    if (mode == CAMERA_PHOTO) return photo(self, state);
    return chase(self, state);
}

void camera_follow(CameraController *self, SceneState *state, double elapsed_s) {
    const Vec3 up = vec3_unit(state->pose.position), last_eye = self->current.eye;

    self->started &= state->resets == self->resets;
    self->resets = state->resets;
    self->step_s = elapsed_s;

    const Vec3 heading =
        vec3_reject(vec3_lerp(self->heading, pose_heading(&state->pose), easing(self, 0.35)), up);
    self->heading = vec3_length(heading) > 1e-3 ? vec3_unit(heading) : pose_heading(&state->pose);
    self->height_m = lerp(self->height_m, fmax(0, state->clearance_m), easing(self, 0.8));

    const bool moving = self->started && elapsed_s > 0;
    self->current = camera_now(self, state);
    if (state->lift_depth_m > 0 && self->mode != CAMERA_PHOTO)
        self->current = ride_camera(&self->ride, state, self->current, easing(self, RIDE_EASING_S));
    self->velocity = moving ? vec3_scale(vec3_sub(self->current.eye, last_eye), 1 / elapsed_s) : (Vec3){0};
    self->started = true;
}
