#include "view/caves/space.h"

#include "math/scalar.h"
#include "os/memory.h"

static const double CAMERA_ROOM_M = 0.7; /* holds the near plane, and what the drawn wall strays by */
static const double SLIDING_ROOM_M = 3;

const Cave *space_cave(const Ground *ground, Vec3 point) {
    return caves_under(terrain_caves(ground_terrain(ground)), point);
}

static bool is_open(const Cave *cave, Ground *ground, Vec3 point, double spacing_m) {
    return (cave && cave_tube_distance_m(cave, point) < 0) ||
           daylight_clearance_m(ground, point, spacing_m) >= 0;
}

bool space_is_open(Ground *ground, Vec3 point) {
    return is_open(space_cave(ground, point), ground, point, 0.5);
}

double space_height_m(Ground *ground, Vec3 point, double spacing_m) {
    const double above_m = daylight_clearance_m(ground, point, spacing_m);
    const Cave *cave = space_cave(ground, point);
    if (!cave) return above_m;
    const double radius_m = vec3_length(point);
    return radius_m - cave_floor_m(cave, point, radius_m - above_m);
}

double space_headroom_m(Ground *ground, Vec3 point) {
    const Cave *cave = space_cave(ground, point);
    if (!cave || cave_tube_distance_m(cave, point) >= 0) return INFINITY;
    return cave_ceiling_m(cave, point, vec3_length(point) - daylight_clearance_m(ground, point, 1));
}

double space_cover(Ground *ground, Vec3 point) {
    const Cave *cave = space_cave(ground, point);
    if (!cave || !cave_is_close(cave, point)) return 0;
    const CaveOpening *pit = &cave->openings[0];
    const double depth_m = vec3_length(pit->top) - vec3_length(point);
    const double in_pit = vec3_distance(point, pit->centre) < pit->radius_m
                              ? 0.85 * smoothstep(0, 1.2 * pit->hole_m, depth_m)
                              : 0;
    return fmax(in_pit, smoothstep(0, 15, -daylight_clearance_m(ground, point, 2)));
}

bool space_is_confined(Ground *ground, Vec3 point) {
    const Cave *cave = space_cave(ground, point);
    if (!cave || !cave_is_close(cave, point)) return false;
    const CaveOpening *pit = &cave->openings[0];
    return cave_tube_distance_m(cave, point) < CAVE_FAR_M || vec3_length(point) < vec3_length(pit->top);
}

double space_sunlight(Ground *ground, Vec3 point, Vec3 sun) {
    const double stride_m = 2;
    if (!space_is_confined(ground, point)) return daylight_share(ground, point, sun);
    const Cave *cave = space_cave(ground, point);
    do {
        point = vec3_add_scaled(point, sun, stride_m);
        if (!is_open(cave, ground, point, stride_m)) return 0;
    } while (space_is_confined(ground, point));
    return daylight_share(ground, point, sun);
}

Vec3 space_wall_at(Ground *ground, Vec3 point) {
    const double floor_cosine = 0.6;
    const Cave *cave = space_cave(ground, point);
    if (!cave || is_open(cave, ground, point, 0.5)) return (Vec3){0};
    const Vec3 normal = cave_tube_normal(cave, point);
    return vec3_dot(normal, vec3_unit(point)) < floor_cosine ? normal : (Vec3){0};
}

/* The height field's clearance is measured straight up, so a pit's wall has to be felt for on each side. */
static bool has_room(const Cave *cave, Ground *ground, Vec3 point, double room_m) {
    if (cave_tube_distance_m(cave, point) < -room_m) return true;
    const LocalFrame frame = geo_frame(point);
    const Vec3 ways[] = {{0, 0, 0}, {0, 0, -0.5}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}};
    for (const Vec3 *way = ways; way < ways + COUNT_OF(ways); way++) {
        const Vec3 probe = vec3_add_scaled(point, geo_from_local(&frame, *way), room_m);
        if (!is_open(cave, ground, probe, 0)) return false;
    }
    return true;
}

/* The room that is asked for grows along the way, which may start close to the rock. */
double space_free_share(Ground *ground, Vec3 from, Vec3 to) {
    enum { HALVINGS = 6 };
    const Cave *cave = space_cave(ground, from);
    if (!cave) return 1;
    const double length_m = vec3_distance(from, to), stride_m = CAMERA_ROOM_M;
    double free_m = 0, blocked_m = INFINITY;
    for (int halvings = 0; free_m < length_m && halvings < HALVINGS;) {
        const double next_m =
            isfinite(blocked_m) ? (free_m + blocked_m) / 2 : fmin(free_m + stride_m, length_m);
        const double room_m = CAMERA_ROOM_M * fmin(1, 0.3 + next_m / 4);
        *(has_room(cave, ground, vec3_lerp(from, to, next_m / length_m), room_m) ? &free_m : &blocked_m) =
            next_m;
        halvings += isfinite(blocked_m);
    }
    return length_m > 0 ? free_m / length_m : 1;
}

Vec3 space_move(Ground *ground, Vec3 from, Vec3 way) {
    const Cave *cave = space_cave(ground, from);
    const Vec3 up = vec3_unit(from);
    const Vec3 ways[] = {way, vec3_reject(way, cave ? cave_tube_normal(cave, from) : up),
                         vec3_reject(way, up), vec3_scale(up, vec3_dot(way, up))};
    for (int i = 0; i < COUNT_OF(ways); i++) {
        const Vec3 to = vec3_add(from, ways[i]);
        if (space_free_share(ground, from, to) == 1) return to;
    }
    return from;
}

Vec3 space_slide(Ground *ground, Vec3 from, Vec3 way) {
    enum { STEPS = 16 };
    const Cave *cave = space_cave(ground, from);
    if (!cave) return vec3_add(from, way);
    Vec3 point = from;
    for (int step = 1; step <= STEPS; step++) {
        point = vec3_add_scaled(point, way, 1.0 / STEPS);
        const double distance_m = cave_tube_distance_m(cave, point);
        const double lack_m = distance_m + SLIDING_ROOM_M * step / STEPS;
        if (lack_m > 0 && distance_m < CAVE_FAR_M && daylight_clearance_m(ground, point, 1) < 0)
            point = vec3_add_scaled(point, cave_tube_normal(cave, point), lack_m);
    }
    return point;
}
