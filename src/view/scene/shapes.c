#include "view/scene/shapes.h"

#include "sim/sites/daylight.h"

static const Tint HULL = {0.2f, 0.9f, 1, 1}, OBSTACLE = {1, 0.35f, 0.9f, 1}, FREE = {1, 0.85f, 0.2f, 1},
                  PRESSED = {0.2f, 1, 0.3f, 1};
static const Tint PROFILE = {0.1f, 0.85f, 0.45f, 0.9f};
static const double OBSTACLE_RANGE_M = 600;

static Vec3 box_corner(Vec3 centre, Quat attitude, Vec3 half, int corner) {
    const Vec3 own = {corner & 1 ? half.x : -half.x, corner & 2 ? half.y : -half.y,
                      corner & 4 ? half.z : -half.z};
    return vec3_add(centre, quat_rotate(attitude, own));
}

static void draw_box(Quads *lines, Vec3 centre, Quat attitude, Vec3 half, Tint tint) {
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 1; axis < 8; axis *= 2)
            if (!(corner & axis))
                quads_line(lines, box_corner(centre, attitude, half, corner),
                           box_corner(centre, attitude, half, corner | axis), tint);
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

static void draw_foot(const Moment *moment, int corner, Quads *lines) {
    const Vehicle *vehicle = moment->vehicle;
    const double pushed_m = vehicle->flight.legs_m[corner],
                 size_m = 0.03 * craft_radius_m(&vehicle->physics.craft);
    const Vec3 foot = pose_point(
        &moment->pose, vec3_add(craft_corner(vehicle->physics.craft.foot, corner), (Vec3){0, 0, pushed_m}));
    const Vec3 contact =
        vec3_add_scaled(foot, vec3_unit(foot), -daylight_clearance_m(vehicle->ground, foot, 0));
    const Tint tint = pushed_m > 0 ? PRESSED : FREE;
    quads_line(lines, pose_point(&moment->pose, craft_corner(vehicle->physics.craft.hip, corner)), foot,
               HULL);
    quads_line(lines, foot, contact, tint);
    draw_box(lines, contact, geo_attitude(contact, (Angles){0}), (Vec3){size_m, size_m, 0}, tint);
}

void shapes_draw(const Moment *moment, Quads *lines) {
    const Physics *physics = &moment->vehicle->physics;
    const Vec3 middle = vec3_lerp(physics->craft.hull_low, physics->craft.hull_high, 0.5);
    draw_box(lines, pose_point(&moment->pose, middle), moment->pose.attitude,
             vec3_sub(physics->craft.hull_high, middle), HULL);
    for (int corner = 0; corner < CRAFT_LEGS; corner++) draw_foot(moment, corner, lines);
    for (const Obstacle *obstacle = physics->obstacles;
         obstacle < physics->obstacles + physics->obstacle_count; obstacle++) {
        if (vec3_distance(obstacle->centre, lines->lens->camera.eye) > OBSTACLE_RANGE_M) continue;
        if (obstacle->shape == OBSTACLE_BOX)
            draw_box(lines, obstacle->centre, obstacle->attitude, obstacle->half_size, OBSTACLE);
        else
            draw_sphere(lines, obstacle);
    }
}

void shapes_draw_profile(const Moment *moment, Quads *lines) {
    enum { STEPS = 160 }; /* to each side */
    const double step_rad = 1.25 / moment->vehicle->physics.body.radius_m;
    const Vec3 craft = moment->pose.position;
    const double offset =
        remainder(atan2(craft.y, craft.x), step_rad) / step_rad; /* keeps the points still */
    Vec3 last = {0};
    for (int step = -STEPS; step <= STEPS; step++) {
        const Vec3 above = quat_rotate(quat_from_rotation((Vec3){0, 0, (step - offset) * step_rad}), craft);
        const Vec3 point = vec3_add_scaled(above, vec3_unit(above),
                                           -daylight_clearance_m(moment->vehicle->ground, above, 1));
        if (step > -STEPS) quads_line(lines, last, point, PROFILE);
        last = point;
    }
}
