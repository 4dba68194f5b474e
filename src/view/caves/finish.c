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
    double rough, bedded, flowed, glazed, albedo, rust;
} RockFinish;

/* Cliffs of layered basalt, with rubble at their foot and soil above. */
static RockFinish ground_finish(const RockSolid *solid, const RockPoint *point) {
    const Vec3 at = point->at;
    const int opening = glow_opening_for(solid, at);
    const double depth_m = opening < 0 ? 0 : solid->openings[opening].top.z - at.z;
    const double cliff = smoothstep(0.75, 0.45, point->face.normal.z), sunk = smoothstep(12, 25, depth_m);
    const double rubble = sunk * smoothstep(0.6 * PIT_CLEARING_M, 1.4 * PIT_CLEARING_M, hypot(at.x, at.y));
    return (RockFinish){.rough = lerp(lerp(0.3, 1, rubble), 0.8, cliff),
                        .bedded = lerp(0.5, 1, cliff),
                        .albedo = lerp(0.8, 1, cliff) + 0.14 * noise_at(at, 17, 11),
                        .rust = 0.2 * cliff};
}

/* The last flow left a glassy lining, ruled with the marks of its falling level. Where that has flaked off,
 * and over most of the roof, older layers show, and what fell lies on the floor. */
static RockFinish tube_finish(const RockPoint *point) {
    const Vec3 at = point->at;
    const double up = (at.z - point->floor_z) / point->height_m, level = point->face.normal.z;
    const double flaking = noise_at((Vec3){at.x, at.y, 2 * at.z}, 26, 12) + 0.45 * noise_at(at, 8, 13);
    const double lined = smoothstep(0.25, -0.15, flaking + 1.7 * (up - 0.58));
    const double floor = smoothstep(0.6, 0.85, level) * smoothstep(0.4, 0.25, up);
    const double fallen = smoothstep(-0.4, 0.3, noise_at(at, 23, 14) + 0.4 * noise_at(at, 7, 15));
    const double upright = smoothstep(0.95, 0.6, fabs(level));
    return (RockFinish){lerp(lerp(1, 0.35, lined), lerp(0.3, 1, fallen), floor),
                        lerp(0.8 * upright * (1 - lined), 0.8, floor),
                        upright * lined * (1 - floor),
                        lined * (1 - floor) + 0.25 * floor * (1 - fallen),
                        lerp(lerp(0.95, 0.62, lined), lerp(0.55, 0.9, fallen), floor) +
                            0.16 * noise_at(at, 13, 11),
                        (1 - 0.7 * floor) * (1 - 0.8 * lined) * smoothstep(-0.5, 0.7, noise_at(at, 37, 16))};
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
    const RockFinish finish = point->face.is_ground ? ground_finish(solid, point) : tube_finish(point);
    const Bounce bounce = point->reaching > 0 ? glow_bounce(glow, solid, at, normal) : (Bounce){0};
    RockVertex vertex = {.stratum_m = (float)(at.z - point->floor_z + 1.1 * noise_at(at, 31, 17)),
                         .sun_margin_rad = (float)glow_sun_margin_rad(glow, solid, at, normal),
                         .bounce = (float)(bounce.light * point->reaching),
                         .rough = (float)finish.rough,
                         .bedded = (float)finish.bedded,
                         .flowed = (float)finish.flowed,
                         .glazed = (float)finish.glazed,
                         .albedo = (float)(finish.albedo * openness(solid, point)),
                         .rust = (float)finish.rust};
    vec3_to_floats(vertex.position, at);
    vec3_to_floats(vertex.normal, normal);
    vec3_to_floats(vertex.toward, vec3_scale(bounce.toward, point->reaching));
    return vertex;
}
