#include "flight/obstacle.h"

#include <stddef.h>

#include "math/scalar.h"

double obstacle_radius_m(const Obstacle *obstacle) {
    return obstacle->shape == OBSTACLE_SPHERE ? obstacle->half_size.x : vec3_length(obstacle->half_size);
}

double obstacle_reach_m(const Obstacle *obstacle, Vec3 way) {
    const Vec3 own = quat_unrotate(obstacle->attitude, way), half = obstacle->half_size;
    if (obstacle->shape == OBSTACLE_SPHERE) return half.x;
    if (obstacle->shape == OBSTACLE_BOX)
        return fabs(own.x) * half.x + fabs(own.y) * half.y + fabs(own.z) * half.z;
    const double across = vec3_length((Vec3){own.x, own.y, 0});
    return fmax(across * half.x - own.z * half.z, across * half.y + own.z * half.z);
}

/* In the plane through the axis and the point, the cone or its wall is a convex quadrilateral. */
static double cone_distance_m(const Obstacle *cone, Vec3 point, Vec3 *normal) {
    const Vec3 half = cone->half_size, at = {vec3_length((Vec3){point.x, point.y, 0}), 0, point.z};
    const bool hollow = cone->wall_m > 0;
    const Vec3 corners[] = {{half.x, 0, -half.z},
                            {half.y, 0, half.z},
                            {hollow ? half.y - cone->wall_m : -half.y, 0, half.z},
                            {hollow ? half.x - cone->wall_m : -half.x, 0, -half.z}};
    bool inside = true;
    double least_m = INFINITY;
    Vec3 away = {0}, face = {0};
    for (int i = 0; i < 4; i++) {
        const Vec3 side = vec3_sub(corners[(i + 1) % 4], corners[i]), offset = vec3_sub(at, corners[i]);
        if (vec3_dot(side, side) == 0) continue;
        const Vec3 outward = {side.z, 0, -side.x};
        const Vec3 gap =
            vec3_add_scaled(offset, side, -clamp(vec3_dot(offset, side) / vec3_dot(side, side), 0, 1));
        inside &= vec3_dot(offset, outward) <= 0;
        if (vec3_length(gap) < least_m) least_m = vec3_length(gap), away = gap, face = outward;
    }
    const Vec3 out = vec3_unit(inside || least_m == 0 ? face : away);
    const Vec3 radial = at.x > 0 ? (Vec3){point.x / at.x, point.y / at.x, 0} : (Vec3){1, 0, 0};
    *normal = (Vec3){out.x * radial.x, out.x * radial.y, out.z};
    return inside ? -least_m : least_m;
}

static double box_distance_m(Vec3 half_size, Vec3 point, Vec3 *normal) {
    const Vec3 over = {fabs(point.x) - half_size.x, fabs(point.y) - half_size.y, fabs(point.z) - half_size.z};
    const double most = fmax(over.x, fmax(over.y, over.z));
    Vec3 out = {fmax(over.x, 0), fmax(over.y, 0), fmax(over.z, 0)};
    const double distance_m = most > 0 ? vec3_length(out) : most;
    if (most <= 0) out = (Vec3){over.x == most, over.y == most, over.z == most};
    *normal = vec3_unit((Vec3){copysign(out.x, point.x), copysign(out.y, point.y), copysign(out.z, point.z)});
    return distance_m;
}

double obstacle_distance_m(const Obstacle *obstacle, Vec3 point, Vec3 *normal) {
    const Vec3 offset = vec3_sub(point, obstacle->centre);
    if (obstacle->shape == OBSTACLE_SPHERE) {
        *normal = vec3_unit(offset);
        return vec3_length(offset) - obstacle->half_size.x;
    }
    const Vec3 own = quat_unrotate(obstacle->attitude, offset);
    const double distance_m = obstacle->shape == OBSTACLE_CONE
                                  ? cone_distance_m(obstacle, own, normal)
                                  : box_distance_m(obstacle->half_size, own, normal);
    *normal = quat_rotate(obstacle->attitude, *normal);
    return distance_m;
}

const Deck *obstacle_deck_at(const Deck *decks, int count, Vec3 direction, double margin_m) {
    for (int i = 0; i < count; i++) {
        const Deck *deck = &decks[i];
        const double reach = (deck->half_width_m + margin_m) * vec3_dot(direction, deck->up);
        if (fabs(vec3_dot(direction, deck->right)) * deck->top_m < reach &&
            fabs(vec3_dot(direction, deck->forward)) * deck->top_m < reach)
            return deck;
    }
    return NULL;
}
