/* The numbers here are chosen by eye, beside photographs of lava tubes in Hawaii and of the Moon's pits. */
#include "view/caves/finish.h"

#include "terrain/caves/noise.h"

/* A mean of the nodes, in which the nearest count for nearly all. The pit's layers are level, however its
 * tubes fall away. */
static void find_section(const RockSolid *solid, RockPoint *point) {
    const Cave *cave = solid->cave;
    double weights = 0, floor_z = 0, height_m = 0;
    for (int i = 0; i < cave->node_count; i++) {
        const Vec3 offset =
            vec3_sub(point->at, vec3_add(solid->floors[i], (Vec3){0, 0, cave->nodes[i].height_m / 2}));
        const double nearness = 1 / (vec3_dot(offset, offset) + 100), square = nearness * nearness;
        weights += square * square;
        floor_z += square * square * solid->floors[i].z;
        height_m += square * square * cave->nodes[i].height_m;
    }
    const double beyond = smoothstep(12, 70, hypot(point->at.x, point->at.y) - solid->openings[0].hole_m);
    point->floor_z = lerp(solid->floors[0].z, floor_z / weights, beyond);
    point->height_m = height_m / weights;
}

RockPoint finish_corner(const RockSolid *solid, const Glow *glow, Vec3 at) {
    RockPoint point = {at, rock_face(solid, at)};
    find_section(solid, &point);
    point.reaching = glow_reaching(glow, solid, at, point.face.normal);
    return point;
}

RockPoint finish_between(const RockSolid *solid, const RockPoint *a, const RockPoint *b, Vec3 at) {
    return (RockPoint){at, rock_face(solid, at), (a->floor_z + b->floor_z) / 2,
                       (a->height_m + b->height_m) / 2, (a->reaching + b->reaching) / 2};
}

typedef struct {
    double rough, flowed, glazed, albedo, rust;
} RockFinish;

static RockFinish finish_lerp(RockFinish a, RockFinish b, double t) {
    return (RockFinish){lerp(a.rough, b.rough, t), lerp(a.flowed, b.flowed, t), lerp(a.glazed, b.glazed, t),
                        lerp(a.albedo, b.albedo, t), lerp(a.rust, b.rust, t)};
}

/* Cliffs of layered basalt, with rubble at their foot and soil above. */
static RockFinish shaft_finish(const RockOpening *opening, const RockPoint *point) {
    const Vec3 at = point->at;
    const double sunk = smoothstep(12, 25, opening->top.z - at.z), mottle = 0.2 * noise_at(at, 15, 11);
    const double rubble = sunk * smoothstep(0.5 * PIT_CLEARING_M, 1.3 * PIT_CLEARING_M, hypot(at.x, at.y));
    return finish_lerp(
        (RockFinish){lerp(0.4, 1, rubble), .albedo = 0.85 + mottle},
        (RockFinish){1, .albedo = 0.72 + mottle, .rust = 0.06 + 0.14 * noise_at((Vec3){0, 0, at.z}, 9, 18)},
        smoothstep(0.75, 0.45, point->face.normal.z));
}

/* The last flow left a glassy lining, ruled with the marks of its falling level, and a ropy floor. Where the
 * lining has flaked off, as over most of the roof, broken rock shows, and what fell lies on the floor. */
static RockFinish tube_finish(const RockPoint *point) {
    const Vec3 at = point->at;
    const double up = (at.z - point->floor_z) / point->height_m, level = point->face.normal.z;
    const double flaking = noise_at((Vec3){at.x, at.y, 2 * at.z}, 26, 12) + 0.45 * noise_at(at, 8, 13);
    const double lined =
        smoothstep(0.2, -0.15, flaking + 1.7 * (up - 0.46)) * smoothstep(0.85, 0.65, fabs(level));
    const double fallen = smoothstep(-0.6, 0, noise_at(at, 23, 14) + 0.4 * noise_at(at, 7, 15));
    const double mottle = 0.22 * noise_at(at, 11, 11),
                 rust = 0.85 * smoothstep(-0.4, 0.9, noise_at(at, 37, 16));
    const RockFinish wall = finish_lerp((RockFinish){1, 0, 0.1, 0.95 + mottle, rust},
                                        (RockFinish){0.38, 1, 1, 0.55 + mottle / 2, 0.15 * rust}, lined);
    const RockFinish floor = finish_lerp((RockFinish){0.22, 0.9, 0.4, 0.55 + mottle / 2, 0},
                                         (RockFinish){1, 0.15, 0, 0.85 + mottle, 0.3 * rust}, fallen);
    return finish_lerp(wall, floor, smoothstep(0.6, 0.85, level) * smoothstep(0.4, 0.25, up));
}

double finish_shaft_share(const RockSolid *solid, Vec3 at) {
    const int index = glow_opening_for(solid, at);
    if (index < 0) return 0;
    const RockOpening *opening = &solid->openings[index];
    const CaveNode *node = &solid->cave->nodes[solid->cave->openings[index].node];
    const double beyond_m = hypot(at.x - opening->top.x, at.y - opening->top.y) - opening->hole_m;
    const double over_m = at.z - solid->floors[node - solid->cave->nodes].z - node->height_m;
    if (index == 0)
        return fmax(smoothstep(45, 12, beyond_m), smoothstep(-25, -15, at.z - opening->top.z) *
                                                      (beyond_m < opening->reach_m - opening->hole_m + 10));
    return smoothstep(30, 20, beyond_m) * smoothstep(-6, 4, over_m);
}

static RockFinish finish_at(const RockSolid *solid, const RockPoint *point) {
    const double share = finish_shaft_share(solid, point->at);
    if (share == 0) return tube_finish(point);
    const RockFinish shaft = shaft_finish(&solid->openings[glow_opening_for(solid, point->at)], point);
    return share == 1 ? shaft : finish_lerp(tube_finish(point), shaft, share);
}

/* Hollows get less of any light. */
static double openness(const RockSolid *solid, const RockPoint *point) {
    const double out_m = 2.5;
    if (point->face.is_ground) return 1;
    return smoothstep(-0.1, 1.1,
                      rock_clearance_m(solid, vec3_add_scaled(point->at, point->face.normal, out_m)) / out_m);
}

RockVertex finish_vertex(const RockSolid *solid, const Glow *glow, const RockPoint *point) {
    const Vec3 at = point->at, normal = point->face.normal;
    const RockFinish finish = finish_at(solid, point);
    const Bounce bounce = point->reaching > 0 ? glow_bounce(glow, solid, at, normal) : (Bounce){0};
    RockVertex vertex = {.stratum_m = (float)(at.z - point->floor_z + 1.1 * noise_at(at, 31, 17)),
                         .sun_margin_rad = (float)glow_sun_margin_rad(glow, solid, at, normal),
                         .bounce = (float)(bounce.light * point->reaching),
                         .rough = (float)finish.rough,
                         .flowed = (float)finish.flowed,
                         .glazed = (float)finish.glazed,
                         .albedo = (float)(finish.albedo * openness(solid, point)),
                         .rust = (float)finish.rust};
    vec3_to_floats(vertex.position, at);
    vec3_to_floats(vertex.normal, normal);
    vec3_to_floats(vertex.toward, vec3_scale(bounce.toward, point->reaching));
    return vertex;
}
