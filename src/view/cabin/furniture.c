#include "view/cabin/furniture.h"

#include "view/models/materials.h"

static const double BEND = 3; /* the radius of a bend, in radii of the tube */

/* Its rings lie across the way between their neighbours, and are turned no more than that needs. */
static void sweep(Mesh *mesh, Material material, double radius_m, const Vec3 *path, int count) {
    const uint32_t spokes = radius_m > 0.015 ? 10 : 8, first = (uint32_t)mesh->vertex_count;
    if (!mesh_open(mesh, material, radius_m, 1)) return;
    Vec3 x = {0.36, 0.48, 0.8};
    for (int i = 0; i < count; i++) {
        const Vec3 in = i ? vec3_unit(vec3_sub(path[i], path[i - 1])) : ORIGIN,
                   out = i + 1 < count ? vec3_unit(vec3_sub(path[i + 1], path[i])) : ORIGIN;
        const Vec3 axis = vec3_unit(vec3_add(in, out));
        x = vec3_unit(vec3_reject(x, axis));
        for (uint32_t spoke = 0; spoke < spokes; spoke++) {
            const double angle = 2 * PI * spoke / spokes;
            const Vec3 normal = vec3_add_scaled(vec3_scale(x, cos(angle)), vec3_cross(axis, x), sin(angle));
            mesh_vertex(mesh, vec3_add_scaled(path[i], normal, radius_m), normal, 0, 0);
        }
    }
    for (uint32_t at = first; at + spokes < (uint32_t)mesh->vertex_count; at++) {
        const uint32_t next = (at - first + 1) % spokes ? at + 1 : at + 1 - spokes;
        mesh_triangle(mesh, at, next, next + spokes);
        mesh_triangle(mesh, at, next + spokes, at + spokes);
    }
    mesh_close(mesh);
}

static Vec3 toward(Vec3 from, Vec3 to, double most_m) {
    return vec3_lerp(from, to, fmin(0.45, most_m / vec3_distance(from, to)));
}

void furniture_tube(Cabin *cabin, Material material, double radius_m, const Vec3 *points, int count) {
    enum { STEPS = 3 };
    SCOPED Vec3 *path = NEW(Vec3, (STEPS + 1) * count);
    int length = 0;
    path[length++] = points[0];
    for (int i = 1; i + 1 < count; i++) {
        const Vec3 from = toward(points[i], points[i - 1], BEND * radius_m),
                   to = toward(points[i], points[i + 1], BEND * radius_m);
        for (int step = 0; step <= STEPS; step++) {
            const double t = (double)step / STEPS;
            path[length++] = vec3_lerp(vec3_lerp(from, points[i], t), vec3_lerp(points[i], to, t), t);
        }
    }
    path[length++] = points[count - 1];
    sweep(&cabin->mesh, material, radius_m, path, length);
}

void furniture_handle(Cabin *cabin, Material material, Vec3 from, Vec3 to) {
    const Vec3 along = vec3_unit(vec3_sub(to, from));
    const Vec3 out = vec3_scale(vec3_unit(vec3_reject(XYZ(1.6 * from.x, from.y, from.z), along)), -0.06);
    TUBE(cabin, material, 0.009, from, vec3_add(from, out), vec3_add(to, out), to);
}

void furniture_light(Cabin *cabin, Vec3 from, Vec3 to, Vec3 light) {
    const double most = fmax(light.x, fmax(light.y, light.z));
    const Material glass = {(uint8_t)(255 * sqrt(light.x / most)), (uint8_t)(255 * sqrt(light.y / most)),
                            (uint8_t)(255 * sqrt(light.z / most)), .glow = 255};
    TUBE(cabin, glass, 0.011, from, to);
    solid_drum(&cabin->mesh, RUBBER, from, vec3_lerp(from, to, -0.12), 0.016);
    solid_drum(&cabin->mesh, RUBBER, to, vec3_lerp(from, to, 1.12), 0.016);
    cabin_lamp(cabin, vec3_scale(vec3_lerp(from, to, 0.5), 0.88), light);
}

void furniture_stick(Cabin *cabin, Material armrest, Vec3 grip, double floor_m) {
    Mesh *mesh = &cabin->mesh;
    TUBE(cabin, NIOBIUM, 0.016, {grip.x, grip.y - 0.26, grip.z - 0.08}, {grip.x, grip.y - 0.26, floor_m});
    LOFT(mesh, armrest, grip, {-0.09, 0.04, 0.2, 0.02, -0.16}, {-0.02, 0.055, 0.24, 0.025, -0.16},
         {0, 0.042, 0.225, 0.025, -0.16});
    LATHE(mesh, RUBBER, grip, XYZ(0, 0.25, 1), {0.036, 0}, {0.012, 0.03}, {0.017, 0.05}, {0.02, 0.1},
          {0.024, 0.13}, {0, 0.14});
    solid_drum(mesh, RED_PAINT, vec3_add(grip, XYZ(0, 0.028, 0.125)), vec3_add(grip, XYZ(0, 0.026, 0.142)),
               0.008);
}

void furniture_seat(Cabin *cabin, Material cloth, double floor_m) {
    LOFT(&cabin->mesh, cloth, XYZ(0, -0.36, 0), {floor_m, 0.2, 0.05, 0.03, 0.06},
         {-0.8, 0.24, 0.14, 0.06, 0.1}, {-0.72, 0.24, 0.07, 0.04, 0.03}, {-0.34, 0.22, 0.06, 0.04},
         {-0.28, 0.16, 0.03, 0.02});
    for (int side = -1; side <= 1; side += 2)
        furniture_stick(cabin, cloth, XYZ(0.31 * side, 0.1, -0.62), floor_m);
}
