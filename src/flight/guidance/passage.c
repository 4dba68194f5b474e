/* The autopilot in a cave. It chases a point a little way ahead on the route, no faster than it can take the
 * bends to come. The route is found afresh each time, so it remembers nothing. */
#include "flight/collision.h"
#include "flight/guidance/laws.h"
#include "math/scalar.h"
#include "terrain/caves/route.h"

static const double FASTEST_M_S = 16, SLOWEST_M_S = 3; /* on the centre line, and far off it */
static const double HOVER_M = 9;                       /* of its centre over the site, where the route ends */
static const double LOW_M = 3;                         /* with less under its feet, it only climbs */

/* What it can count on in every direction, by thrusters or by leaning. */
static double agility_m_s2(const NavState *now) {
    const double level = clamp(0.55 * now->thrusters, fmin(0.4 * now->gravity, 1.5 / now->turn_s), 2);
    return fmax(fmin(level, 0.7 * (now->thrust - now->gravity)), 0.05);
}

/* A bend through a chord of c between unit vectors has a radius of CAVE_STEP_M / c, and is taken at sqrt(a
 * r). A corner is taken as if it were tighter still. Upward, only gravity brakes it. */
static double speed_limit_m_s(const NavState *now, const CaveRoute *route, double response_s) {
    const double agility = agility_m_s2(now), braking = fmin(0.7 * agility, 0.5 * now->gravity);
    double limit = FASTEST_M_S, along_m = 0;
    for (int i = 1; i < route->count && along_m < FASTEST_M_S * FASTEST_M_S / braking; i++) {
        const Vec3 in = vec3_sub(route->points[i], route->points[i - 1]);
        along_m += vec3_length(in);
        if (i + 1 == route->count) {
            along_m += vec3_distance(now->flight->position, route->points[0]) * (i == 1);
            return fmin(limit, motion_stopping_speed(braking, 2 * response_s, along_m));
        }
        if (vec3_length(in) < 0.01) continue;
        const double chord =
            vec3_distance(vec3_unit(in), vec3_unit(vec3_sub(route->points[i + 1], route->points[i])));
        const double bend_squared = agility * CAVE_STEP_M / (chord + chord * chord + 0.01);
        limit =
            fmin(limit, sqrt(bend_squared + 2 * braking * fmax(along_m - FASTEST_M_S * response_s / 2, 0)));
    }
    return limit;
}

static bool is_over_site(const NavState *now) {
    return now->range_m < 4 && now->height_m > -2 && now->height_m < 1.5 * HOVER_M && now->speed < 2;
}

Push passage_push(const NavState *now, const Cave *cave, bool to_land) {
    const Vec3 position = now->flight->position, site = now->flight->autopilot.site;
    if (to_land && is_over_site(now)) return approach_close(now, agility_m_s2(now), true);

    CaveRoute route;
    route_find(&route, cave, position, to_land ? vec3_add_scaled(site, vec3_unit(site), HOVER_M) : site);
    /* Looking two response times ahead, it cuts a bend by as much as it runs wide. */
    const double response_s = fmax(0.7 * now->settle_s, 1) + 0.3 * now->lag_s;
    const double ahead_m = fmax(2 * response_s * vec3_length(now->flight->velocity), 8);
    const Vec3 way = vec3_sub(route_point_at(&route, ahead_m), position);
    const double astray_m = vec3_distance(position, route.points[0]);
    const double careful = lerp(FASTEST_M_S, SLOWEST_M_S, smoothstep(4, 12, astray_m));
    const double speed =
        fmin(fmin(speed_limit_m_s(now, &route, response_s), careful), vec3_length(way) / (1.5 * response_s));
    const Vec3 wanted = vec3_scale(vec3_unit(way), speed);
    const double clearance_m = collision_rough_clearance_m(now->physics, position);
    const Vec3 drift = vec3_scale(vec3_reject(wanted, now->up), smoothstep(0, LOW_M, clearance_m));
    const double climb = fmax(vec3_dot(wanted, now->up), 0.7 * (LOW_M + 1 - clearance_m));
    /* A craft that leans harder than this cannot hold its height. */
    const Vec3 change = vec3_sub(drift, now->drift);
    const double level =
        fmin(vec3_length(change) / response_s, fmax(1.6 * agility_m_s2(now), 0.9 * now->thrusters));
    return (Push){vec3_sub(vec3_scale(vec3_unit(change), level), now->disturbance),
                  now->net_g + (climb - now->climb) / (0.8 + 0.5 * now->lag_s)};
}

/* Along the way ahead, so that its lamps show that. */
Vec3 passage_facing(const Physics *physics, const Flight *flight) {
    const Cave *cave = caves_under(physics->surface.caves, flight->position);
    if (!cave) return (Vec3){0};
    CaveRoute route;
    route_find(&route, cave, flight->position, flight->autopilot.site);
    const double ahead_m =
        route_node_at(cave, flight->position) ? 2.5 * CAVE_STEP_M : cave->pit.depth_m + 100;
    return vec3_reject(vec3_sub(route_point_at(&route, ahead_m), flight->position),
                       vec3_unit(flight->position));
}

/* The floor under the centre line, as near as may be to where it would stop. */
Vec3 passage_site(const NavState *now, const Cave *cave) {
    const Flight *flight = now->flight;
    const int here = route_node_at(cave, flight->position);
    if (here == 0) return physics_ground_at(now->physics, cave->floor);
    const Vec3 stop = vec3_add_scaled(flight->position, now->drift, now->speed / agility_m_s2(now) / 2);
    Vec3 best = physics_ground_at(now->physics, cave->floor);
    double least_m = INFINITY;
    for (const CaveNode *node = cave->nodes + 1; node < cave->nodes + cave->node_count; node++) {
        const double distance_m =
            vec3_distance(node->centre, stop) + fabs(node->along_m - cave->nodes[here].along_m) / 2;
        if (distance_m >= fmin(least_m, 1000) || !site_is_safe(now->physics, node->centre)) continue;
        least_m = distance_m;
        best = physics_ground_at(now->physics, node->centre);
    }
    return best;
}
