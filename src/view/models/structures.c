/* The buildings of a base. Each fills its box as sites.h describes, and reaches a little below the ground. */
#include "math/scalar.h"
#include "view/models/mast.h"
#include "view/models/materials.h"
#include "view/models/model.h"
#include "view/models/solids.h"

static const double FOUNDATION_M = -0.3;

/* A short tunnel along y that ends in a lit door. */
static void airlock(Mesh *mesh, double from_m, double to_m, double height_m) {
    const double h = height_m;
    const Vec3 base = {0, (from_m + to_m) / 2, 0};
    const double half_m = (to_m - from_m) / 2;
    const Section walls[] = {
        {FOUNDATION_M, 0.5 * h, half_m}, {0.75 * h, 0.5 * h, half_m}, {h, 0.3 * h, half_m}};
    solid_loft(mesh, GREY_PANELS, base, walls, COUNT_OF(walls));
    solid_patch(mesh, ORANGE_PAINT, base, walls, FACE_FRONT, (Patch){0.25, 0.75, 0.15, 0.95});
    solid_patch(mesh, WHITE_LAMP, base, walls + 1, FACE_FRONT, (Patch){0.3, 0.7, 0.2, 0.55});
}

static void dome(Mesh *mesh, Vec3 size) {
    const double r = size.x / 2, wall_m = fmin(0.3 * size.z, 2.8), shell_m = 0.93 * r;
    solid_dome(mesh, WHITE_CLOTH, XYZ(0, 0, wall_m), shell_m, 0.97 * size.z - wall_m);
    LATHE(mesh, GREY_PANELS, ORIGIN, UP, {0.95 * r, 0}, {0.95 * r, wall_m}, {0.9 * r, wall_m});
    LATHE(mesh, SINTERED_SOIL, ORIGIN, UP, {1.08 * r, FOUNDATION_M}, {0.94 * r, 0.36 * wall_m});
    LATHE(mesh, DARK_PANELS, ORIGIN, UP, {0.17 * r, 0.93 * size.z}, {0.15 * r, size.z}, {0, 1.01 * size.z});
    for (int rib = 0; rib < 12; rib++) {
        mesh_place(mesh, ORIGIN, XYZ(0, 0, 30 * rib));
        Vec3 last = {shell_m, 0, wall_m};
        for (int step = 1; step <= 6; step++) {
            const double angle = 0.235 * step;
            const Vec3 next = {1.012 * shell_m * cos(angle), 0,
                               wall_m + 1.012 * (0.97 * size.z - wall_m) * sin(angle)};
            solid_rod(mesh, ALLOY, last, next, 0.011 * r);
            last = next;
        }
        mesh_place(mesh, ORIGIN, XYZ(0, 0, 30 * rib + 15));
        solid_box(mesh, rib % 3 == 1 ? GLASS : LIT_WINDOW, XYZ(0.94 * r, 0, 0.68 * wall_m),
                  XYZ(0.04 * r, 0.2 * r, 0.26 * wall_m));
    }
    mesh_place(mesh, ORIGIN, ORIGIN);
    airlock(mesh, 0.8 * r, 1.12 * r, wall_m);
}

static void tank(Mesh *mesh, Vec3 size) {
    const double r = size.x / 2, girdle_m = size.z - r;
    const Vec3 centre = {0, 0, girdle_m};
    solid_capsule(mesh, (int)(size.x * 7) % 2 ? WHITE_CLOTH : SILVER_FOIL, centre, centre, r);
    solid_rod(mesh, ORANGE_PAINT, XYZ(0, 0, girdle_m - 0.09 * r), XYZ(0, 0, girdle_m + 0.09 * r), 1.012 * r);
    solid_rod(mesh, NIOBIUM, XYZ(0, 0, FOUNDATION_M), centre, 0.08 * r);
    solid_drum(mesh, ALLOY, XYZ(0, 0, size.z - 0.05 * r), XYZ(0, 0, size.z + 0.06 * r), 0.14 * r);
    for (int leg = 0; leg < 6; leg++) {
        mesh_place(mesh, ORIGIN, XYZ(0, 0, 60 * leg));
        solid_rod(mesh, WHITE_PAINT, XYZ(r, 0, FOUNDATION_M), XYZ(0.98 * r, 0, girdle_m), 0.045 * r);
        solid_rod(mesh, ALLOY, XYZ(r, 0, 0), XYZ(0.5 * r, 0.866 * r, 0.8 * girdle_m), 0.016 * r);
        solid_box(mesh, SINTERED_SOIL, XYZ(r, 0, 0), XYZ(0.22 * r, 0.22 * r, 0.12 * r));
    }
}

static void hall(Mesh *mesh, Vec3 size) {
    enum { STEPS = 6 };
    const double x = size.x / 2, y = 0.46 * size.y, wall_m = 0.38 * size.z;
    Section vault[STEPS + 1] = {{FOUNDATION_M, 0.94 * x, y}};
    for (int i = 0; i < STEPS; i++) {
        const double angle = 1.38 * i / (STEPS - 1);
        vault[i + 1] = (Section){wall_m + (0.96 * size.z - wall_m) * sin(angle), 0.94 * x * cos(angle), y};
    }
    solid_loft(mesh, WHITE_PANELS, ORIGIN, vault, COUNT_OF(vault));
    LOFT(mesh, SINTERED_SOIL, ORIGIN, {FOUNDATION_M, 1.15 * x, 0.98 * y}, {0.4 * wall_m, 0.94 * x, 0.98 * y});
    solid_patch(mesh, DARK_PANELS, ORIGIN, vault, FACE_BACK, (Patch){0.25, 0.75, 0, 1});
    solid_patch(mesh, BLUE_PAINT, ORIGIN, vault + 1, FACE_BACK, (Patch){0.25, 0.75, 0.1, 0.7});
    airlock(mesh, y, 0.53 * size.y, fmin(3, 0.6 * size.z));

    const int bays = clamp_int((int)(size.y / 5), 2, 7);
    for (int i = 0; i <= STEPS; i++)
        vault[i] = (Section){vault[i].z_m + 0.03 * size.z, vault[i].half_x_m + 0.03 * x, 0.18};
    vault[0].z_m = FOUNDATION_M;
    for (int bay = 0; bay <= bays; bay++) {
        const double rib_m = lerp(0.3 - y, y - 0.3, (double)bay / bays);
        solid_loft(mesh, GREY_PANELS, XYZ(0, rib_m, 0), vault, COUNT_OF(vault));
        if (bay < bays)
            solid_box(mesh, bay % 3 == 1 ? GLASS : LIT_WINDOW, XYZ(0, rib_m + y / bays, 0.76 * wall_m),
                      XYZ(1.9 * x, y / bays, 0.24 * wall_m));
    }
}

static void solar(Mesh *mesh, Vec3 size) {
    const int panels = clamp_int((int)(size.y / 4), 1, 10);
    const double pitch_m = size.y / panels, rise_m = 0.8 * size.z, axle_m = size.z - rise_m / 2;
    solid_rod(mesh, ALLOY, XYZ(0, -size.y / 2, axle_m - 0.15), XYZ(0, size.y / 2, axle_m - 0.15), 0.07);
    for (int i = 0; i < panels; i++) {
        const double y = (i + 0.5) * pitch_m - size.y / 2, width_m = hypot(size.x, rise_m);
        mesh_place(mesh, ORIGIN, ORIGIN);
        solid_rod(mesh, WHITE_PAINT, XYZ(0, y, FOUNDATION_M), XYZ(0, y, axle_m - 0.1), 0.1);
        mesh_place(mesh, XYZ(0, y, axle_m), XYZ(0, degrees(atan2(rise_m, size.x)), 0));
        solid_box(mesh, GREY_PANELS, ORIGIN, XYZ(width_m, 0.92 * pitch_m, 0.06));
        const double a = width_m / 2 - 0.08, b = 0.46 * pitch_m - 0.08, z = 0.05 + mesh->tolerance_m / 2;
        FACE(mesh, SOLAR_CELLS, {-a, -b, z}, {a, -b, z}, {a, b, z}, {-a, b, z});
        FACE(mesh, SOLAR_CELLS, {-a, b, -z}, {a, b, -z}, {a, -b, -z}, {-a, -b, -z});
    }
}

static void rail(Mesh *mesh, Vec3 size) {
    const double bore_m = 0.36 * size.x;
    const Vec3 breech = {0, -size.y / 2, bore_m}, muzzle = {0, size.y / 2, size.z - bore_m};
    const Vec3 along = vec3_unit(vec3_sub(muzzle, breech));
    solid_drum(mesh, GREY_PANELS, breech, muzzle, 0.55 * bore_m);
    solid_box(mesh, WHITE_PANELS, XYZ(0, size.x - size.y / 2, bore_m),
              XYZ(size.x, 2 * size.x, 2 * bore_m + 0.6));
    const int piers = clamp_int((int)(size.y / 10), 2, 16);
    for (int pier = 1; pier <= piers; pier++) {
        const Vec3 coil = vec3_lerp(breech, muzzle, (pier - 0.1) / piers);
        solid_drum(mesh, AMBER_FOIL, vec3_add_scaled(coil, along, -0.6), vec3_add_scaled(coil, along, 0.6),
                   bore_m);
        for (int side = -1; side <= 1; side += 2)
            solid_rod(mesh, WHITE_PAINT, XYZ(side * size.x / 2, coil.y, FOUNDATION_M), coil, 0.14 * bore_m);
        solid_rod(mesh, ALLOY, XYZ(0, coil.y - size.y / piers, FOUNDATION_M), coil, 0.08 * bore_m);
    }
}

void model_structure(Mesh *mesh, StructureKind kind, Vec3 size_m) {
    void (*const builders[STRUCTURE_KINDS])(Mesh *, Vec3) = {
        [STRUCTURE_DOME] = dome,          [STRUCTURE_TANK] = tank,       [STRUCTURE_MAST] = model_mast,
        [STRUCTURE_HALL] = hall,          [STRUCTURE_SOLAR] = solar,     [STRUCTURE_RAIL] = rail,
        [STRUCTURE_TOWER] = model_tower,  [STRUCTURE_WALL] = model_wall, [STRUCTURE_BOULDER] = model_boulder,
        [STRUCTURE_MARKER] = model_marker};
    builders[kind](mesh, size_m);
}
