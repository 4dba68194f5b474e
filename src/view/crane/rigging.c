#include "view/crane/rigging.h"

#include "math/scalar.h"

static const double HOOK_HEIGHT_M = 1.2, CABLE_RADIUS_M = 0.07;

/* The hook stands this far above the load's centre when the bridle is taut. */
static double bridle_m(const SlungLoad *load) {
    return load->size_m.z / 2 + 0.55 * hypot(load->size_m.x, load->size_m.y);
}

/* 0..1: how far an empty hook is let down. */
static double let_down(const SceneState *state) {
    if (state->flight->sling.state != SLING_LOOSE || state->crashed) return 0;
    return smoothstep(160, 90, vec3_distance(state->pose.position, state->pose.load_position));
}

Hook rigging_hook(const SceneState *state) {
    const Pose *pose = &state->pose;
    const Sling *sling = &state->flight->sling;
    const Vec3 winch = pose_point(pose, state->craft->winch);
    if (sling->state == SLING_HOOKED) {
        const Vec3 up = quat_up(pose->load_attitude);
        const Vec3 position = vec3_add_scaled(pose->load_position, up, bridle_m(&sling->load));
        const Vec3 along = vec3_unit(vec3_add_scaled(vec3_unit(vec3_sub(winch, position)), up, 1.1));
        return (Hook){position, quat_multiply(quat_between(up, along), pose->load_attitude)};
    }
    /* It stops short of the ground, and of the load's top. */
    const double free_m = state->craft->cable_m - bridle_m(&sling->load);
    const double room_m =
        state->clearance_m + state->craft->winch.z - bridle_m(&sling->load) - sling->load.size_m.z / 2;
    const double length_m = fmax(let_down(state) * fmin(free_m, room_m), 0);
    const Vec3 block = raised(vec3_add_scaled(winch, quat_up(pose->attitude), -HOOK_HEIGHT_M), -length_m);
    return (Hook){block, pose->attitude};
}

Vec3 rigging_reach(const SceneState *state) {
    const Sling *sling = &state->flight->sling;
    if (sling->state == SLING_HOOKED) return vec3_sub(state->pose.load_position, state->pose.position);
    const double length_m = let_down(state) * fmin(state->craft->cable_m, state->clearance_m);
    return vec3_scale(vec3_unit(state->pose.position), -length_m);
}

/* A shallow parabola of span d and sag s is longer than its span by 8 s^2 / (3 d). */
static void draw_cable(const SceneState *state, Vec3 from, Vec3 to, double slack_m, Quads *sprites,
                       Tint tint) {
    enum { LENGTHS = 16 };
    const Vec3 span = vec3_sub(to, from), along = vec3_unit(span);
    const Vec3 down = vec3_add_scaled(vec3_scale(vec3_unit(from), -1), quat_right(state->pose.attitude), 0.1);
    const Vec3 sag = vec3_scale(vec3_unit(vec3_reject(down, along)),
                                fmin(sqrt(3 * vec3_length(span) * slack_m / 8) / 3, 1.2));
    Vec3 last = from;
    for (int i = 1; i <= LENGTHS; i++) {
        const double share = (double)i / LENGTHS;
        const Vec3 next = vec3_add_scaled(vec3_lerp(from, to, share), sag, 4 * share * (1 - share));
        quads_cord(sprites, last, next, CABLE_RADIUS_M, tint);
        last = next;
    }
}

/* It is pale and a little luminous, so that it shows against the sky, in shadow and at night. */
void rigging_draw(const SceneState *state, const Hook *hook, Quads *sprites) {
    const Tint cable = {0.86f, 0.78f, 0.5f, 1}, bridle = {0.6f, 0.56f, 0.4f, 1};
    const Pose *pose = &state->pose;
    const Sling *sling = &state->flight->sling;
    const Vec3 winch = pose_point(pose, state->craft->winch);
    const Vec3 block = vec3_add_scaled(hook->position, quat_up(hook->attitude), HOOK_HEIGHT_M);
    const bool hooked = sling->state == SLING_HOOKED;
    const double slack_m =
        hooked ? fmax(state->craft->cable_m - vec3_distance(winch, pose->load_position) - 0.02, 0) : 0;
    if (vec3_distance(winch, block) > 0.1) draw_cable(state, winch, block, slack_m, sprites, cable);
    for (int i = 0; hooked && i < 4; i++) {
        const Vec3 corner =
            quat_rotate(pose->load_attitude, craft_corner(vec3_scale(sling->load.size_m, 0.48), i));
        quads_cord(sprites, hook->position, vec3_add(pose->load_position, corner), 0.7 * CABLE_RADIUS_M,
                   bridle);
    }
}
