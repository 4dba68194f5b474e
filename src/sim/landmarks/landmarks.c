#include "sim/landmarks/landmarks.h"

#include "math/exact.h"
#include "math/scalar.h"

enum { DISH_BANDS = 3 };
static const double BARREL_S = 1.5, SHOT_SEEN_S = 6; /* from the moment of firing */
static const double FOUNDATION_M = 0.25;             /* level ground is this uneven */

/* A closed quadratic B-spline. */
Stance landmark_track_at(const RoverTrack *track, double turns) {
    const double along = (turns - floor(turns)) * track->count, t = along - floor(along);
    const Vec3 before = track->corners[(int)along % track->count],
               corner = track->corners[((int)along + 1) % track->count],
               after = track->corners[((int)along + 2) % track->count];
    const Vec3 from = vec3_lerp(before, corner, (1 + t) / 2), to = vec3_lerp(corner, after, t / 2);
    const double heading_rad = exact_atan2(to.x - from.x, to.y - from.y);
    return (Stance){vec3_lerp(from, to, t), quat_from_rotation((Vec3){0, 0, -heading_rad})};
}

/* In barrels: it gathers speed evenly along one, and coasts. Then the next shot waits at the breech. */
static double shot_travel(double since_s) {
    const double t = since_s / BARREL_S;
    return since_s > SHOT_SEEN_S ? 0 : t < 1 ? t * t : 2 * t - 1;
}

Stance landmark_part_at(const LandmarkPart *part, double time_s) {
    const Movement *movement = &part->movement;
    if (movement->kind == MOVEMENT_NONE) return part->rest;
    const double periods = time_s / movement->period_s + movement->phase, share = periods - floor(periods);
    double turned = 0, moved = 0;
    switch (movement->kind) {
    case MOVEMENT_DRIVE: return landmark_track_at(movement->track, share);
    case MOVEMENT_SPIN: turned = share; break;
    case MOVEMENT_SWING: turned = exact_sin(2 * PI * share); break;
    case MOVEMENT_SHUTTLE: moved = smoothstep(0.05, 0.45, fmin(share, 1 - share)); break;
    case MOVEMENT_FIRE: moved = shot_travel(share * movement->period_s); break;
    case MOVEMENT_NONE: break;
    }
    return (Stance){vec3_add_scaled(part->rest.position, movement->by, moved),
                    quat_multiply(part->rest.attitude, quat_from_rotation(vec3_scale(movement->by, turned)))};
}

Stance landmark_part_placed(const Landmark *landmark, const Sites *sites, const LandmarkPart *part,
                            double time_s) {
    Stance own = landmark_part_at(part, time_s);
    own.position.z -= FOUNDATION_M;
    return (Stance){stance_point((Stance){sites->pads[landmark->pad].position, landmark->lane}, own.position),
                    quat_multiply(landmark->lane, own.attitude)};
}

Obstacle stance_shape(Stance stance, Obstacle shape) {
    shape.centre = stance_point(stance, shape.centre);
    shape.attitude = quat_multiply(stance.attitude, shape.attitude);
    return shape;
}

static int obstacles_in(const LandmarkPart *part, const Solid *solid) {
    if (!solid_is_matter(solid) || part->movement.kind == MOVEMENT_FIRE) return 0;
    return solid->kind == SOLID_DISH ? DISH_BANDS : 1;
}

/* A hollow cone between two rings of the paraboloid. */
static Obstacle dish_band(Obstacle dish, int band) {
    const double inner = (double)band / DISH_BANDS, outer = (band + 1.0) / DISH_BANDS;
    const double radius_m = dish.half_size.y, half_depth_m = dish.half_size.z;
    dish.centre = vec3_add_scaled(dish.centre, quat_up(dish.attitude),
                                  half_depth_m * (inner * inner + outer * outer - 1));
    dish.half_size =
        (Vec3){radius_m * inner, radius_m * outer, half_depth_m * (outer * outer - inner * inner)};
    dish.wall_m = band ? 0.08 * radius_m : 0;
    return dish;
}

int landmark_part_obstacles(const LandmarkPart *part, Stance stance, Obstacle *obstacles) {
    int count = 0;
    for (const Solid *solid = part->solids; solid < part->solids + part->solid_count; solid++)
        for (int i = 0; i < obstacles_in(part, solid); i++)
            obstacles[count++] =
                stance_shape(stance, solid->kind == SOLID_DISH ? dish_band(solid->shape, i) : solid->shape);
    return count;
}

int landmark_part_obstacle_count(const LandmarkPart *part) {
    int count = 0;
    for (int i = 0; i < part->solid_count; i++) count += obstacles_in(part, &part->solids[i]);
    return count;
}
