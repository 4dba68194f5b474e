#include "view/scene/wireframes.h"

#include "view/models/mesh.h"

static const Tint HULL = {0.2f, 0.9f, 1, 1}, OBSTACLE = {1, 0.35f, 0.9f, 1}, FREE = {1, 0.85f, 0.2f, 1},
                  PRESSED = {0.2f, 1, 0.3f, 1};
static const Tint PROFILE = {0.1f, 0.85f, 0.45f, 0.9f};
static const double OBSTACLE_RANGE_M = 600;

static void draw_box(Quads *lines, Vec3 centre, Quat attitude, Vec3 half, Tint tint) {
    Vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = vec3_add(centre, quat_rotate(attitude, box_corner(vec3_scale(half, -1), half, i)));
    for (int i = 0; i < 8; i++)
        for (int axis = 1; axis < 8; axis *= 2)
            if (!(i & axis)) quads_line(lines, corners[i], corners[i | axis], tint);
}

static Vec3 cone_rim(const Obstacle *cone, int end, double angle_rad) {
    const double radius_m = end > 0 ? cone->half_size.y : cone->half_size.x;
    const Vec3 own = {radius_m * cos(angle_rad), radius_m * sin(angle_rad), end * cone->half_size.z};
    return vec3_add(cone->centre, quat_rotate(cone->attitude, own));
}

static void draw_cone(Quads *lines, const Obstacle *cone) {
    enum { SIDES = 8 };
    for (int side = 0; side < SIDES; side++) {
        const double from_rad = 2 * PI * side / SIDES, to_rad = 2 * PI * (side + 1) / SIDES;
        quads_line(lines, cone_rim(cone, -1, from_rad), cone_rim(cone, 1, from_rad), OBSTACLE);
        for (int end = -1; end <= 1; end += 2)
            quads_line(lines, cone_rim(cone, end, from_rad), cone_rim(cone, end, to_rad), OBSTACLE);
    }
}

static void draw_sphere(Quads *lines, const Obstacle *sphere) {
    enum { CHORDS = 24 };
    const Vec3 axes[] = {quat_right(sphere->attitude), quat_forward(sphere->attitude),
                         quat_up(sphere->attitude)};
    for (int axis = 0; axis < 3; axis++) {
        const Quat step = quat_from_rotation(vec3_scale(axes[axis], 2 * PI / CHORDS));
        Vec3 spoke = vec3_scale(axes[(axis + 1) % 3], sphere->half_size.x);
        for (int i = 0; i < CHORDS; i++) {
            const Vec3 next = quat_rotate(step, spoke);
            quads_line(lines, vec3_add(sphere->centre, spoke), vec3_add(sphere->centre, next), OBSTACLE);
            spoke = next;
        }
    }
}

static void draw_foot(SceneState *state, int corner, Quads *lines) {
    const double pushed_m = state->flight->legs_m[corner], size_m = 0.03 * state->radius_m;
    const Vec3 sole = vec3_add(craft_corner(state->craft->foot, corner), XYZ(0, 0, pushed_m));
    const Vec3 foot = pose_point(&state->pose, sole), contact = over_ground(state->ground, foot, 0, 0);
    const Tint tint = pushed_m > 0 ? PRESSED : FREE;
    quads_line(lines, pose_point(&state->pose, craft_corner(state->craft->hip, corner)), foot, HULL);
    quads_line(lines, foot, contact, tint);
    draw_box(lines, contact, geo_attitude(contact, (Angles){0}), (Vec3){size_m, size_m, 0}, tint);
}

/* Where rays from the craft meet a tube's wall, the normal that the physics has there. */
static void draw_wall_normals(const SceneState *state, Quads *lines) {
    enum { RAYS = 160, STRIDES = 40 };
    const Cave *cave = space_cave(state->ground, state->centre);
    for (int i = 0; cave && i < RAYS; i++) { /* a spiral, by the golden angle */
        const double z = 1 - (2 * i + 1.0) / RAYS, out = sqrt(1 - z * z);
        const Vec3 ray = {out * cos(2.4 * i), out * sin(2.4 * i), z};
        Vec3 at = state->centre;
        for (int stride = 0; stride < STRIDES; stride++)
            at = vec3_add_scaled(at, ray, fmax(-cave_tube_distance_m(cave, at), 0) / 1.3);
        if (fabs(cave_tube_distance_m(cave, at)) > 0.2 || daylight_clearance_m(state->ground, at, 1) > 0)
            continue;
        const Vec3 normal = cave_tube_normal(cave, at);
        quads_line(lines, at, vec3_add_scaled(at, normal, 2), OBSTACLE);
        draw_box(lines, at, quat_between(XYZ(0, 0, 1), normal), (Vec3){0.4, 0.4, 0}, OBSTACLE);
    }
}

void wireframes_draw(SceneState *state, Quads *lines) {
    const Physics *physics = &state->vehicle->physics;
    const Vec3 middle = vec3_lerp(physics->craft.hull_low, physics->craft.hull_high, 0.5);
    draw_box(lines, pose_point(&state->pose, middle), state->pose.attitude,
             vec3_sub(physics->craft.hull_high, middle), HULL);
    for (int corner = 0; corner < CRAFT_LEGS; corner++) draw_foot(state, corner, lines);
    if (state->confined) draw_wall_normals(state, lines);
    for (int i = 0; i < physics->obstacle_count; i++) {
        const Obstacle *obstacle = &physics->obstacles[i];
        if (vec3_distance(obstacle->centre, lines->frustum->camera.eye) > OBSTACLE_RANGE_M) continue;
        if (obstacle->shape == OBSTACLE_BOX)
            draw_box(lines, obstacle->centre, obstacle->attitude, obstacle->half_size, OBSTACLE);
        else if (obstacle->shape == OBSTACLE_CONE)
            draw_cone(lines, obstacle);
        else
            draw_sphere(lines, obstacle);
    }
}

void wireframes_draw_profile(SceneState *state, Quads *lines) {
    enum { STEPS = 160 }; /* to each side */
    const double step_rad = 1.25 / state->vehicle->physics.body.radius_m;
    const Vec3 craft = state->pose.position;
    /* This keeps the points still as the craft moves. */
    const double offset = remainder(atan2(craft.y, craft.x), step_rad) / step_rad;
    Vec3 last = {0};
    for (int step = -STEPS; step <= STEPS; step++) {
        const Vec3 above = quat_rotate(quat_from_rotation((Vec3){0, 0, (step - offset) * step_rad}), craft);
        const Vec3 point = over_ground(state->ground, above, 0, 1);
        if (step > -STEPS) quads_line(lines, last, point, PROFILE);
        last = point;
    }
}
