#include "terrain/caves/route.h"

#include "math/scalar.h"

static const double GATE_M = 35; /* above the rim */
static const double STRAY_M = 5; /* how far a short cut may leave the centre line */
static const double LEAVING_M =
    40; /* it leaves the centre line for its end when that is this near, on the map */

Vec3 route_gate(const Cave *cave) {
    return vec3_add_scaled(cave->openings[0].top, cave->pit.direction, GATE_M);
}

static double level_distance_m(const Cave *cave, Vec3 a, Vec3 b) {
    return vec3_length(vec3_reject(vec3_sub(a, b), cave->pit.direction));
}

bool route_is_over_shaft(const Cave *cave, Vec3 point) {
    return vec3_dot(point, cave->pit.direction) > 0 &&
           level_distance_m(cave, point, cave->floor) < 0.5 * cave->pit.shaft_m;
}

/* The gate counts as node -1, the parent of node 0. */
static Vec3 centre_of(const Cave *cave, int node) {
    return node < 0 ? route_gate(cave) : cave->nodes[node].centre;
}

static Vec3 nearest_between(Vec3 from, Vec3 to, Vec3 point) {
    const Vec3 way = vec3_sub(to, from);
    return vec3_lerp(from, to,
                     clamp(vec3_dot(vec3_sub(point, from), way) / (vec3_dot(way, way) + 1e-9), 0, 1));
}

static Vec3 nearest_on(const Cave *cave, int node, Vec3 point) {
    return nearest_between(centre_of(cave, cave->nodes[node].parent), centre_of(cave, node), point);
}

/* Height beyond a tube's own counts for much, since another may pass under or over it. */
int route_node_at(const Cave *cave, Vec3 point) {
    const Vec3 up = vec3_unit(point);
    int nearest = 0;
    double least_m = vec3_distance(point, nearest_on(cave, 0, point));
    for (int i = 1; i < cave->node_count; i++) {
        const Vec3 apart = vec3_sub(point, cave->nodes[i].centre);
        if (vec3_dot(apart, apart) > (least_m + 2 * CAVE_STEP_M) * (least_m + 2 * CAVE_STEP_M)) continue;
        const Vec3 offset = vec3_sub(point, nearest_on(cave, i, point));
        const double beyond_m = fmax(fabs(vec3_dot(offset, up)) - cave->nodes[i].height_m / 2 - 3, 0);
        const double distance_m = vec3_length(offset) + 5 * beyond_m;
        if (distance_m < least_m) {
            least_m = distance_m;
            nearest = i;
        }
    }
    return nearest;
}

void route_find(CaveRoute *route, const Cave *cave, Vec3 from, Vec3 to) {
    const int first = route_node_at(cave, from), last = route_node_at(cave, to);
    int inward[CAVE_NODES_MAX], inward_count = 0, fork = first;
    route->points[0] = nearest_on(cave, first, from);
    route->count = 1;
    /* Both ends climb the tree until they meet. A parent always has the lower number. */
    for (int other = last; fork != other;)
        if (fork > other) {
            fork = cave->nodes[fork].parent;
            route->points[route->count++] = centre_of(cave, fork);
        } else {
            other = inward[inward_count++] = cave->nodes[other].parent;
        }
    if (inward_count && fork != first) inward_count--; /* the fork is there already */
    while (inward_count) route->points[route->count++] = centre_of(cave, inward[--inward_count]);
    const double leaving_m = last ? fmin(LEAVING_M, 0.7 * cave->nodes[last].half_width_m) : 0;
    while (route->count > 1 && level_distance_m(cave, route->points[route->count - 1], to) < leaving_m)
        route->count--;
    if (route->count == 1) route->points[0] = from;
    route->points[route->count++] = to;
}

double route_length_m(const CaveRoute *route) {
    double length_m = 0;
    for (int i = 1; i < route->count; i++) length_m += vec3_distance(route->points[i - 1], route->points[i]);
    return length_m;
}

Vec3 route_point_at(const CaveRoute *route, double along_m) {
    for (int i = 1; i < route->count; i++) {
        const double length_m = vec3_distance(route->points[i - 1], route->points[i]);
        if (along_m < length_m) return vec3_lerp(route->points[i - 1], route->points[i], along_m / length_m);
        along_m -= length_m;
    }
    return route->points[route->count - 1];
}

int route_lead(const CaveRoute *route, double reach_m) {
    const Vec3 *points = route->points;
    for (int next = 2; next < route->count; next++) {
        bool straight = vec3_distance(points[0], points[next]) < reach_m;
        for (int i = 1; i < next && straight; i++)
            straight =
                vec3_distance(points[i], nearest_between(points[0], points[next], points[i])) < STRAY_M;
        if (!straight) return next - 1;
    }
    return route->count - 1;
}
