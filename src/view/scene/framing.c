#include "view/scene/framing.h"

#include "flight/forecast.h"
#include "math/scalar.h"

/* These were chosen by eye. The gap lies between the craft and what is below it, and the margin inside the
 * clear area, for the camera to lag in. */
static const double GAP_RAD = 2.5 * PI / 180, MARGIN_RAD = 2 * PI / 180;
static const double WIDEST_RAD = 105 * PI / 180, LONGEST_BOOM = 4, FURTHEST_SWING_RAD = 35 * PI / 180;
static const double FASTEST_TURN_RAD_S = 50 * PI / 180, FASTEST_WIDENING_PER_S = 0.35;
static const double CRAFT_FILLS = 0.85; /* of the ball around it, as seen from behind or above */

/* A place on the ground that should be seen. */
typedef struct {
    Vec3 at; /* right, ahead and up from the craft, as the camera faces */
    double radius_m;
} Subject;

typedef struct {
    Shot cruise;
    ClearArea clear;
    double craft_m, height_m; /* its radius, and its height above the ground */
    Subject target, touchdown;
    double cover; /* see space_cover() */
} Scenery;

/* A shot, and the angles by which it fails to show each subject; they are negative if it has room to spare.
 */
typedef struct {
    Shot shot;
    double target_miss_rad, touchdown_miss_rad;
} Attempt;

/* Angles in the picture of one lens and boom. */
typedef struct {
    double length_m;
    double above_rad, below_rad, aside_rad; /* of the clear area */
    double craft_rad;                       /* half the craft */
} Lens;

/* Below level, fore and aft: more than a right angle is behind. */
static double depression_rad(Vec3 at) { return PI / 2 - atan2(at.y, -at.z); }

/* Half its depth in the picture. A pad that is too near to be seen whole counts as its centre. */
static double half_depth_rad(const Subject *subject) {
    const double distance_m = vec3_length(subject->at) + 1;
    return fmin(subject->radius_m * fabs(subject->at.z) / (distance_m * distance_m), radians(4)) *
           smoothstep(0.7, 3, distance_m / (subject->radius_m + 1));
}

/* The boom's angle at which a place appears `apart_rad` below the craft: the law of sines, in the triangle of
 * the eye, the craft and the place. */
static double boom_rad(const Lens *lens, Vec3 at, double apart_rad) {
    const double sine = lens->length_m * sin(apart_rad) / fmax(hypot(at.y, at.z), 0.1);
    return depression_rad(at) - apart_rad - asin(clamp(sine, -1, 1));
}

/* The angle nearest to `down_rad` that shows the subject; failing that, one that keeps the craft off it. */
static double boom_showing(const Lens *lens, const Subject *subject, double down_rad) {
    const double room_rad = lens->above_rad + lens->below_rad - lens->craft_rad - MARGIN_RAD;
    const double half_rad = half_depth_rad(subject);
    return fmin(fmax(down_rad, boom_rad(lens, subject->at, room_rad - half_rad)),
                boom_rad(lens, subject->at, lens->craft_rad + GAP_RAD + half_rad));
}

static Vec3 from_eye(const Shot *shot, Vec3 at) {
    return vec3_add_scaled(at, (Vec3){0, cos(shot->down_rad), -sin(shot->down_rad)}, shot->length_m);
}

static double below_craft_rad(const Shot *shot, const Subject *subject) {
    return depression_rad(from_eye(shot, subject->at)) - shot->down_rad;
}

static double miss_rad(const Lens *lens, const Shot *shot, const Subject *subject) {
    const Vec3 ray = from_eye(shot, subject->at);
    const double below_rad = below_craft_rad(shot, subject), off_axis_rad = below_rad - shot->tilt_rad;
    const double aside_rad = atan2(fabs(ray.x), hypot(ray.y, ray.z) * cos(off_axis_rad));
    return fmax(fmax(off_axis_rad - lens->below_rad, lens->craft_rad + GAP_RAD / 2 - below_rad),
                aside_rad - lens->aside_rad) +
           MARGIN_RAD / 4;
}

/* The lens widens before the boom lengthens much, because that costs the craft less of its size. */
static Attempt attempt(const Scenery *scenery, double widening) {
    Shot shot = scenery->cruise;
    shot.fov_rad = lerp(shot.fov_rad, fmax(shot.fov_rad, WIDEST_RAD), fmin(1, 2 * widening));
    shot.length_m *= lerp(1, LONGEST_BOOM, widening * widening);
    const double spread = tan(shot.fov_rad / 2);
    const ClearArea clear = scenery->clear;
    const Lens lens = {shot.length_m, atan(spread * clear.above), atan(spread * clear.below) - MARGIN_RAD,
                       atan(spread * clear.aside) - MARGIN_RAD,
                       asin(fmin(CRAFT_FILLS * scenery->craft_m / shot.length_m, 1))};

    /* Near the ground, height cannot be judged from above. */
    const double steepest_rad =
        radians(lerp(35, 80, smoothstep(1, 14, scenery->height_m / scenery->craft_m)));
    const double lowest_rad = -asin(clamp((scenery->height_m - 2) / shot.length_m, 0, 0.4));
    const double down_rad = boom_showing(&lens, &scenery->touchdown, shot.down_rad);
    shot.down_rad = clamp(boom_showing(&lens, &scenery->target, down_rad), lowest_rad, steepest_rad);

    const double bottom_rad =
        fmax(below_craft_rad(&shot, &scenery->target) + half_depth_rad(&scenery->target),
             below_craft_rad(&shot, &scenery->touchdown));
    const double centred_rad = (bottom_rad - lens.below_rad + lens.above_rad - lens.craft_rad) / 2;
    shot.tilt_rad = fmin(centred_rad, lens.above_rad - lens.craft_rad);
    return (Attempt){shot, miss_rad(&lens, &shot, &scenery->target),
                     miss_rad(&lens, &shot, &scenery->touchdown)};
}

/* The least that shows the target and, if asked, the touchdown point too; 1 if none does. */
static double least_widening(const Scenery *scenery, bool both) {
    double enough = 1;
    for (int halving = 1; halving <= 9; halving++) {
        const double tried = enough - ldexp(1, -halving);
        const Attempt result = attempt(scenery, tried);
        if (result.target_miss_rad <= 0 && (!both || result.touchdown_miss_rad <= 0)) enough = tried;
    }
    return enough;
}

/* 0 if a subject is shown, and 1 if it is so far out that drawing back for it is pointless. */
static double hopelessness(double miss_rad) { return smoothstep(0, radians(10), miss_rad); }

/* `falling` is how much the touchdown point matters, 0..1. */
static double widening_for(const Scenery *scenery, double falling) {
    return lerp(least_widening(scenery, false), least_widening(scenery, true),
                falling * (1 - hopelessness(attempt(scenery, 1).touchdown_miss_rad)));
}

/* Toward a target that would otherwise be far to one side, unless it is behind. */
static double swing_for(Vec3 target, double length_m) {
    const double range_m = hypot(target.x, target.y), bearing_rad = atan2(target.x, target.y);
    const double free_m = tan(radians(16)) * (vec3_length(target) + length_m);
    const double excess_rad = fabs(bearing_rad) - asin(free_m / fmax(range_m, free_m));
    return copysign(clamp(excess_rad, 0, FURTHEST_SWING_RAD), bearing_rad) *
           smoothstep(1, 1.6, range_m / free_m) * smoothstep(radians(125), radians(80), fabs(bearing_rad));
}

static Vec3 as_facing(Vec3 way, Vec3 ahead, Vec3 up) {
    return (Vec3){vec3_dot(way, vec3_cross(ahead, up)), vec3_dot(way, ahead), vec3_dot(way, up)};
}

/* From the craft to where it would come down with its engines off. */
static Vec3 way_to_touchdown(const SceneState *state) {
    Forecast forecast;
    forecast_path(&state->vehicle->physics, state->flight, &forecast);
    const bool falls = forecast.hits && forecast.count > 1;
    return falls ? vec3_sub(forecast.points[forecast.count - 1], state->flight->position)
                 : vec3_scale(vec3_unit(state->centre), -state->clearance_m);
}

/* 0..1: low, slow and sinking, as before a landing anywhere. */
static double settling(const SceneState *state) {
    const Vec3 up = vec3_unit(state->centre), velocity = state->pose.velocity;
    return smoothstep(20, 6, vec3_length(vec3_reject(velocity, up))) *
           smoothstep(0, 1, -vec3_dot(velocity, up)) * smoothstep(300, 100, state->clearance_m);
}

/* 0..1: the touchdown point matters, because the craft is falling, or is all but over the target. */
static double coming_down(const SceneState *state, Vec3 target) {
    const double climb_m_s = vec3_dot(state->pose.velocity, vec3_unit(state->centre));
    return fmax(state->flight->pilot.modes.hover ? 0 : smoothstep(2, 0, climb_m_s),
                smoothstep(0.8, 0.4, hypot(target.x, target.y) / (fabs(target.z) + 20)));
}

static double eased(double value, double goal, double step_s, double time_constant_s) {
    return lerp(goal, value, exp(-step_s / time_constant_s));
}

static double limited(double value, double next, double most) {
    return clamp(next, value - most, value + most);
}

static double turned(double angle_rad, double goal_rad, double step_s, double time_constant_s) {
    return limited(angle_rad, eased(angle_rad, goal_rad, step_s, time_constant_s),
                   FASTEST_TURN_RAD_S * step_s);
}

static Shot shot_between(Shot from, Shot to, double share) {
    return (Shot){lerp(from.length_m, to.length_m, share), lerp(from.fov_rad, to.fov_rad, share),
                  lerp(from.swing_rad, to.swing_rad, share), lerp(from.down_rad, to.down_rad, share),
                  lerp(from.tilt_rad, to.tilt_rad, share)};
}

/* A target that cannot be shown is framed as if it were ahead, where the pilot is about to turn it to. */
static Shot approach_shot(Framing *framing, const Scenery *scenery, double falling, double step_s) {
    Scenery turned_to = *scenery;
    const Vec3 target = scenery->target.at;
    turned_to.target.at = (Vec3){0, hypot(target.x, target.y), target.z};
    const double lost = hopelessness(attempt(scenery, 1).target_miss_rad);
    framing->lost = eased(framing->lost, lost, step_s, 0.6);

    /* It draws back promptly and returns slowly, so that pulses of thrust do not pump it. Just off the
     * ground it can get no lower than the craft, and drawing back would not help. */
    const double widening =
        lerp(widening_for(scenery, falling), widening_for(&turned_to, 0.4 * falling), lost) *
        smoothstep(1.4, 2.1, scenery->height_m / scenery->craft_m) * (1 - 0.6 * scenery->cover);
    const double next = eased(framing->widening, widening, step_s, widening > framing->widening ? 0.7 : 2);
    framing->widening = limited(framing->widening, next, FASTEST_WIDENING_PER_S * step_s);
    return shot_between(attempt(scenery, framing->widening).shot, attempt(&turned_to, framing->widening).shot,
                        framing->lost);
}

Shot framing_follow(Framing *framing, const SceneState *state, Vec3 heading, Shot cruise, ClearArea clear,
                    double step_s) {
    const Flight *flight = state->flight;
    const Vec3 up = vec3_unit(state->centre);
    const Target target = vehicle_target(state->vehicle);
    const Vec3 to_target = vec3_sub(target.position, state->centre);
    /* Under a roof there is no room to draw back, and only a target that is close can be seen. */
    const double range_m = lerp(6500, 130, sqrt(state->cover)), freedom = 1 - 0.65 * state->cover;
    const double near = target.name ? smoothstep(range_m, range_m * 9 / 13, vec3_length(to_target)) : 0;
    const bool able = !state->crashed && flight->parachute != PARACHUTE_OPEN;
    const bool was_framing = framing->approach > 1e-3;
    framing->approach = eased(framing->approach, able ? fmax(near, settling(state)) : 0, step_s, 0.8);

    Shot shot = cruise;
    if (framing->approach > 1e-3) {
        const double inner_s = was_framing ? step_s : INFINITY;
        framing->touchdown = vec3_lerp(way_to_touchdown(state), framing->touchdown, exp(-inner_s / 0.3));
        const Vec3 way = vec3_lerp(framing->touchdown, to_target, near);
        framing->swing_rad =
            turned(framing->swing_rad, swing_for(as_facing(way, heading, up), cruise.length_m), inner_s, 0.5);
        const Vec3 ahead = quat_rotate(quat_from_rotation(vec3_scale(up, -framing->swing_rad)), heading);
        Scenery scenery = {cruise,
                           clear,
                           state->radius_m,
                           state->clearance_m,
                           {as_facing(way, ahead, up), near * target.radius_m},
                           {as_facing(framing->touchdown, ahead, up)},
                           state->cover};
        scenery.cruise.swing_rad = framing->swing_rad;
        const double airborne =
            smoothstep(0, 1.6, (state->clearance_m + state->craft->foot.z) / state->radius_m);
        shot = shot_between(cruise,
                            approach_shot(framing, &scenery, coming_down(state, scenery.target.at), inner_s),
                            framing->approach * airborne * freedom);
    }
    shot.down_rad = framing->down_rad = turned(framing->down_rad, shot.down_rad, step_s, 0.15);
    shot.tilt_rad = framing->tilt_rad = turned(framing->tilt_rad, shot.tilt_rad, step_s, 0.15);
    return shot;
}
