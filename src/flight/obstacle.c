#include "flight/obstacle.h"

#include <stddef.h>

double obstacle_radius_m(const Obstacle *obstacle) {
    return obstacle->shape == OBSTACLE_SPHERE ? obstacle->half_size.x : vec3_length(obstacle->half_size);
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
    const double distance_m =
        box_distance_m(obstacle->half_size, quat_unrotate(obstacle->attitude, offset), normal);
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
