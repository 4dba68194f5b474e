#include "flight/rock.h"

static const double FLOOR_COSINE = 0.7; /* rock that is steeper than this is a wall */

static double top_radius_m(const Physics *physics, Vec3 point, double spacing_m) {
    const Cave *cave = caves_near(physics->surface.caves, point, 0);
    if (cave && cave_is_roofed(cave, point)) return INFINITY;
    return physics->body.radius_m + physics_top_m(physics, point, spacing_m);
}

bool rock_is_close(const Physics *physics, Vec3 point) {
    const Cave *cave = caves_near(physics->surface.caves, point, 0);
    return cave && cave_is_close(cave, point);
}

bool rock_is_clear(const Physics *physics, Vec3 centre, double radius_m) {
    const double core_share = 0.6,
                 rubble_m = 6; /* of a shaft's radius that no ledge reaches; and over its floor */
    const Cave *cave = caves_near(physics->surface.caves, centre, 0);
    const Vec3 offset = vec3_sub(centre, cave->floor), up = cave->pit.direction;
    return cave_tube_distance_m(cave, centre) < -CAVE_LIPSCHITZ * radius_m ||
           (cave->dug && vec3_dot(offset, up) > radius_m + rubble_m &&
            vec3_length(vec3_reject(offset, up)) + radius_m < core_share * cave->pit.shaft_m);
}

const Cave *rock_cave_at(const Physics *physics, Vec3 point) {
    const Cave *cave = caves_near(physics->surface.caves, point, 0);
    if (!cave || !cave_is_close(cave, point)) return NULL;
    const Vec3 offset = vec3_sub(point, cave->openings[0].top);
    const bool in_pit = vec3_dot(offset, cave->pit.direction) < 0 &&
                        vec3_length(vec3_reject(offset, cave->pit.direction)) < 1.15 * cave->pit.shaft_m;
    return in_pit || cave_holds(cave, point, top_radius_m(physics, point, 1)) ? cave : NULL;
}

/* Open space is the union of two, so the distance is the greater of theirs. */
double rock_distance_m(const Physics *physics, Vec3 point, double reach_m, Vec3 *normal) {
    const Cave *cave = caves_near(physics->surface.caves, point, 0);
    const double in_tube_m = cave ? -cave_tube_distance_m(cave, point) : -CAVE_FAR_M;
    if (in_tube_m > reach_m) return in_tube_m;
    const double above_m = vec3_length(point) - top_radius_m(physics, point, 0);
    if (above_m > 0 && reach_m == 0) return above_m;
    *normal = isinf(above_m) ? vec3_unit(point) : physics_top_normal(physics, point);
    const double over_ground_m = above_m * vec3_dot(*normal, vec3_unit(point));
    if (in_tube_m <= over_ground_m || in_tube_m <= -CAVE_FAR_M) return over_ground_m;
    *normal = cave_tube_normal(cave, point);
    return in_tube_m;
}

double rock_sweep(const Physics *physics, Vec3 from, Vec3 to) {
    const double length_m = vec3_distance(from, to), least_stride_m = 0.25;
    const Cave *cave = caves_near(physics->surface.caves, to, length_m);
    for (double along_m = 0, stride_m = least_stride_m; cave && along_m < length_m;) {
        along_m = fmin(along_m + stride_m, length_m);
        const Vec3 point = vec3_lerp(from, to, along_m / length_m);
        const double in_tube_m = -cave_tube_distance_m(cave, point);
        const bool close = cave_is_close(cave, point);
        if (close && in_tube_m <= 0 && vec3_length(point) < top_radius_m(physics, point, 0))
            return along_m / length_m;
        stride_m = fmax((close ? in_tube_m : CAVE_FAR_M / 2) / CAVE_LIPSCHITZ, least_stride_m);
    }
    return INFINITY;
}

double rock_ceiling_m(const Physics *physics, Vec3 point) {
    const Cave *cave = rock_cave_at(physics, point);
    return cave ? cave_ceiling_m(cave, point, top_radius_m(physics, point, 0)) : INFINITY;
}

Vec3 rock_make_room(const Physics *physics, Vec3 point, double radius_m) {
    enum { TRIES = 8 };
    for (int i = 0; i < TRIES && rock_cave_at(physics, point); i++) {
        Vec3 normal = {0};
        const double lack_m = radius_m - rock_distance_m(physics, point, radius_m, &normal);
        if (lack_m <= 0 || vec3_dot(normal, vec3_unit(point)) > FLOOR_COSINE) break;
        point = vec3_add_scaled(point, normal, lack_m + 0.1);
    }
    return point;
}
