#include "view/hall/lamplight.h"

#include "math/scalar.h"
#include "view/hall/layout.h"

/* Linear red, green and blue. */
static const Vec3 WARM = {1, 0.93, 0.8}, SCATTERED = {0.2, 0.22, 0.26};
static const double LAMP_POWER = 46, FLOOD_POWER = 62, WALL_WASH = 0.75;

/* The inner two of a row stand further apart beside the opening. */
Vec3 lamplight_place(int lamp) {
    const int row = lamp / HALL_LAMP_COLUMNS;
    const double y = HALL_LAMP_PITCH_M * (row - (HALL_LAMP_ROWS - 1) / 2.0),
                 inner_m = fabs(y) > 12 ? 5.8 : 10.5;
    const double across_m[HALL_LAMP_COLUMNS] = {-17, -inner_m, inner_m, 17};
    return XYZ(across_m[lamp % HALL_LAMP_COLUMNS], y, HALL_CEILING_M - 1.1);
}

/* A lamp shines downward, by the square of the cosine. */
static double from_lamp(Vec3 lamp, Vec3 at, Vec3 normal) {
    const Vec3 way = vec3_sub(lamp, at), unit = vec3_unit(way);
    const double beam = fmax(unit.z, 0);
    return fmax(0, vec3_dot(unit, normal)) * (0.06 + beam * beam) / (9 + vec3_dot(way, way));
}

/* Less of the scattered light reaches the foot of things, and the floor beside a wall. */
static double openness(Vec3 at, Vec3 normal) {
    const double to_wall_m = fmin(HALL_SIDE_M - fabs(at.x), fmin(HALL_BACK_M - at.y, at.y - HALL_FRONT_M));
    return fabs(normal.z) > 0.9 ? lerp(0.5, 1, smoothstep(0, 6, to_wall_m))
                                : lerp(0.55, 1, smoothstep(0, 1.6, at.z));
}

static Vec3 light_at(Vec3 at, Vec3 normal) {
    double direct = FLOOD_POWER * from_lamp(XYZ(0, 0, HALL_CEILING_M), at, normal);
    for (int lamp = 0; lamp < HALL_LAMPS; lamp++)
        direct += LAMP_POWER * from_lamp(lamplight_place(lamp), at, normal);
    /* What the floor and the nearer lamps throw on faces that look across the hall, or down. */
    direct += WALL_WASH * (0.36 * fmax(0, -normal.y) + 0.18 * fabs(normal.x)) * smoothstep(13, 3, at.z) +
              0.17 * fmax(0, -normal.z);
    return vec3_scale(vec3_add_scaled(SCATTERED, WARM, direct), openness(at, normal));
}

static uint8_t lit(uint8_t paint, double light) { return (uint8_t)fmin(255, paint * sqrt(light)); }

void lamplight_bake(Mesh *mesh) {
    for (MeshVertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++) {
        Material *material = &vertex->material;
        if (material->glow) continue;
        const vec3s at = vertex->position, normal = vertex->normal;
        const Vec3 light = light_at(XYZ(at.x, at.y, at.z), XYZ(normal.x, normal.y, normal.z));
        material->r = lit(material->r, light.x);
        material->g = lit(material->g, light.y);
        material->b = lit(material->b, light.z);
    }
}
