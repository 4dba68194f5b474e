/* Picks the ground to land on. */
#include "flight/guidance/laws.h"
#include "flight/slung/load.h"
#include "math/scalar.h"

static const double SAFE_HAZARD = 0.75;
static const double PARKED_CRAFT_M = 8; /* the radius of the largest */

static bool is_crowded(const Physics *physics, Vec3 site) {
    if (obstacle_deck_at(physics->decks, physics->deck_count, site, 0)) return false;
    for (int i = 0; i < physics->apron_count; i++)
        if (vec3_distance(site, physics->aprons[i]) < PARKED_CRAFT_M + 2.5 * craft_radius_m(&physics->craft))
            return true;
    for (int i = 0; i < physics->obstacle_count; i++) {
        const Obstacle *obstacle = &physics->obstacles[i];
        const Vec3 beside = vec3_scale(vec3_unit(site), vec3_length(obstacle->centre));
        Vec3 normal;
        if (obstacle_distance_m(obstacle, beside, &normal) < 2.5 * craft_radius_m(&physics->craft))
            return true;
    }
    return false;
}

/* The steepest slope that it would meet on the mark or at five points around it, as far off as a landing may
 * be. It is a share of the limit. It gives up once that is above `worst`. */
static double hazard(const Physics *physics, Vec3 site, double worst) {
    const double off_target_rad = (0.7 + 0.15 * craft_footprint_m(&physics->craft)) / physics->body.radius_m;
    const double limit = physics->rules.limits[CRITERION_SLOPE];
    double most = physics_slope_rad(physics, site) / limit;
    for (int i = 0; i < 5 && most < worst; i++)
        most = fmax(most, physics_slope_rad(physics,
                                            physics_beside(physics, site, i * (2 * PI / 5), off_target_rad)) /
                              limit);
    return most < worst && is_crowded(physics, site) ? INFINITY : most;
}

/* Candidates spiral outward by the golden angle, which covers a disc evenly; the steps grow by 3%, to reach 5
 * km. Costs are in shares of the slope limit. Gentler ground is worth some distance (0.1 for 25 m, until that
 * makes 0.5) and climb (0.1 for 40 m), and ground that is too steep is worth any. */
Vec3 site_choose(const Physics *physics, Vec3 direction) {
    enum { CANDIDATES = 160 };
    const double gentle = 0.3, golden_angle_rad = PI * (3 - sqrt(5));
    Vec3 best = physics_ground_at(physics, direction);
    const double first_m = vec3_length(best);
    double best_cost = INFINITY, distance_m = 0;
    for (int i = 0; i < CANDIDATES; i++) {
        const double detour = fmin(distance_m / 250, 0.5 + distance_m / 1e4);
        if (gentle + detour >= best_cost) break;
        const Vec3 site = physics_ground_at(
            physics, geo_offset(direction, i * golden_angle_rad, distance_m / physics->body.radius_m));
        const double effort = detour + clamp((vec3_length(site) - first_m) / 400, 0, 0.5);
        const double slope = hazard(physics, site, best_cost - effort);
        const double cost = fmax(slope, gentle) + effort + (slope > SAFE_HAZARD ? 2 : 0);
        if (cost < best_cost) {
            best_cost = cost;
            best = site;
        }
        distance_m = 1.03 * distance_m + 1.5;
    }
    return best;
}

bool site_is_safe(const Physics *physics, Vec3 direction) {
    return hazard(physics, physics_ground_at(physics, direction), SAFE_HAZARD) < SAFE_HAZARD;
}

/* On two rings. Other things being equal, it is on the nearer ring, and on the side that the craft is on. */
Vec3 site_beside_load(const Physics *physics, const Flight *flight) {
    enum { BEARINGS = 12 };
    const Sling *sling = &flight->sling;
    const double berth_m = load_berth_m(&physics->craft, &sling->load);
    const double rings_m[] = {berth_m, fmax(berth_m, 0.8 * physics->craft.cable_m)};
    const double first_rad = geo_bearing_rad(sling->position, flight->position);
    Vec3 best = {0};
    double best_cost = INFINITY;
    for (int i = 0; i < 2 * BEARINGS; i++) {
        const Vec3 site = physics_ground_at(
            physics, physics_beside(physics, sling->position, first_rad + i * 2 * PI / BEARINGS,
                                    rings_m[i / BEARINGS] / physics->body.radius_m));
        const double cost = fmax(hazard(physics, site, INFINITY), 0.3) + 0.002 * i;
        if (i > 0 && cost >= best_cost) continue;
        best_cost = cost;
        best = site;
    }
    return best;
}

Vec3 site_short_of(const Physics *physics, Vec3 position, Vec3 goal) {
    enum { SAMPLES = 20 };
    const double radius_m = physics->body.radius_m, above_m = 80;
    const double short_rad = fmin(1000 / radius_m, geo_arc_rad(position, goal));
    const double bearing_rad = geo_bearing_rad(goal, position);
    double highest_m = -INFINITY;
    for (int i = 0; i <= SAMPLES; i++)
        highest_m = fmax(highest_m,
                         physics_ground_m(physics, geo_offset(goal, bearing_rad, short_rad * i / SAMPLES)));
    return vec3_scale(geo_offset(goal, bearing_rad, short_rad), radius_m + highest_m + above_m);
}
