#include "view/hall/models.h"

#include "math/random.h"
#include "view/hall/equipment.h"
#include "view/hall/lamplight.h"
#include "view/hall/layout.h"
#include "view/models/lettering.h"
#include "view/models/materials.h"
#include "view/models/solids.h"

static const Material FLOOR = {164, 166, 166}, CLADDING = {220, 218, 210}, ROOF = {214, 214, 212},
                      STEEL = {124, 134, 148}, SIGN_LIGHT = {255, 246, 224, .glow = 255};
static const double PAINT_M = -0.02, FLOOR_M = -0.04; /* both lie just under the deck */
static const double COARSER = 5;                      /* than the lift's circles, all else may be */
static const double DADO_M = 3;

/* Panels of slightly different shades, small enough to carry the light. It faces along u x v. */
static void panels(Mesh *mesh, Material material, Vec3 corner, Vec3 u, Vec3 v, double size_m) {
    const int columns = (int)ceil(vec3_length(u) / size_m), rows = (int)ceil(vec3_length(v) / size_m);
    const Vec3 normal = vec3_unit(vec3_cross(u, v));
    if (!mesh_open(mesh, material, size_m, size_m)) return;
    Random random = {(uint64_t)mesh->vertex_count};
    for (int panel = 0; panel < columns * rows; panel++) {
        const double shade = random_between(&random, 0.955, 1);
        mesh->material = (Material){(uint8_t)(shade * material.r), (uint8_t)(shade * material.g),
                                    (uint8_t)(shade * material.b)};
        const uint32_t first = (uint32_t)mesh->vertex_count;
        const int column = panel % columns, row = panel / columns;
        for (int i = 0; i < 4; i++) {
            const double across = (double)(column + (i == 1 || i == 2)) / columns,
                         along = (double)(row + (i >= 2)) / rows;
            mesh_vertex(mesh, vec3_add_scaled(vec3_add_scaled(corner, u, across), v, along), normal, 0, 0);
        }
        mesh_triangle(mesh, first, first + 1, first + 2);
        mesh_triangle(mesh, first, first + 2, first + 3);
    }
    mesh_close(mesh);
}

static void floor_line(Mesh *mesh, Material paint, Vec3 from, Vec3 to, double width_m) {
    const Vec3 way = vec3_sub(to, from), left = vec3_scale(vec3_unit(vec3_cross(UP, way)), width_m);
    panels(mesh, paint, vec3_add_scaled(XYZ(from.x, from.y, PAINT_M), left, -0.5), way, left, 5);
}

/* Slanting stripes between two circles. */
static void hazard_ring(Mesh *mesh, Ring outer, Ring inner) {
    enum { STRIPES = 72 };
    const double step_rad = 2 * PI / STRIPES;
    for (int stripe = 0; stripe < STRIPES; stripe += 2) {
        Vec3 corners[4];
        for (int i = 0; i < 4; i++) {
            const Ring ring = i < 2 ? outer : inner;
            const double angle = step_rad * (stripe + (i == 1 || i == 2) + (i >= 2));
            corners[i] = XYZ(ring.radius_m * cos(angle), ring.radius_m * sin(angle), ring.along_m);
        }
        solid_face(mesh, YELLOW_PAINT, corners, 4);
    }
    LATHE(mesh, BLACK_PAINT, XYZ(0, 0, -0.01), UP, outer, inner);
}

static void floor_markings(Mesh *mesh, Material accent) {
    for (int bay = 0; bay < HALL_BAYS; bay++)
        for (int corner = 0; corner < 4; corner++) {
            const Vec3 out =
                           craft_corner(XYZ(HALL_BAY_LIST[bay].half_m, HALL_BAY_LIST[bay].half_m, 0), corner),
                       at = vec3_add(HALL_BAY_LIST[bay].middle, out);
            floor_line(mesh, YELLOW_PAINT, at, XYZ(at.x - 0.6 * out.x, at.y, 0), 0.3);
            floor_line(mesh, YELLOW_PAINT, at, XYZ(at.x, at.y - 0.6 * out.y, 0), 0.22);
        }
    for (int side = -1; side <= 1; side += 2) {
        floor_line(mesh, accent, XYZ(19.2 * side, HALL_FRONT_M, 0), XYZ(19.2 * side, HALL_BACK_M, 0), 1.4);
        floor_line(mesh, WHITE_PAINT, XYZ(4.5 * side, HALL_FRONT_M, 0), XYZ(4.5 * side, -9.2, 0), 0.16);
    }
    for (int dash = 0; dash < 3; dash++)
        floor_line(mesh, WHITE_PAINT, XYZ(0, 10.5 + 2.6 * dash, 0), XYZ(0, 12 + 2.6 * dash, 0), 0.25);
}

/* About the middle of its foot, facing -y. */
static void wall(Mesh *mesh, Material accent, double length_m, int bays) {
    const Vec3 left = {-length_m / 2, 0, FLOOR_M}, along = {length_m, 0, 0};
    /* The two overlap, so that only one outline falls on the join. */
    panels(mesh, accent, XYZ(left.x, -0.06, FLOOR_M), along, XYZ(0, 0, DADO_M + 0.3), 2.6);
    panels(mesh, CLADDING, XYZ(left.x, 0, DADO_M), along, XYZ(0, 0, HALL_CEILING_M - DADO_M), 2.6);
    for (int post = 0; post <= bays; post++) {
        const double x = left.x + length_m * post / bays;
        LOFT(mesh, STEEL, XYZ(x, 0, 0), {FLOOR_M, 0.4, 0.5}, {DADO_M, 0.4, 0.5}, {7.5, 0.4, 0.5},
             {HALL_CEILING_M, 0.4, 1.6});
        solid_box(mesh, SIGN_LIGHT, XYZ(x, -0.52, 6), XYZ(0.2, 0.08, 1.8));
    }
    for (int bay = 0; bay < bays; bay++)
        for (int pipe = 0; pipe < 2; pipe++) {
            const Vec3 from = {left.x + length_m * bay / bays, -0.3, 9.2 + 0.5 * pipe};
            solid_rod(mesh, pipe ? ALLOY : RED_PAINT, from, vec3_add_scaled(from, along, 1.0 / bays), 0.16);
        }
}

static void walls(Mesh *mesh, Material accent) {
    for (int side = -1; side <= 1; side += 2) {
        mesh_place(mesh, XYZ(HALL_SIDE_M * side, 0, 0), XYZ(0, 0, -90 * side));
        wall(mesh, accent, HALL_BACK_M - HALL_FRONT_M, 6);
        mesh_place(mesh, XYZ(0, side > 0 ? HALL_BACK_M : HALL_FRONT_M, 0), XYZ(0, 0, 90 - 90 * side));
        wall(mesh, accent, 2 * HALL_SIDE_M, 3);
    }
    mesh_place(mesh, ORIGIN, ORIGIN);
}

static void ceiling(Mesh *mesh) {
    const double r = HALL_LIFT_RADIUS_M, z = HALL_CEILING_M;
    LATHE(mesh, ROOF, ORIGIN, UP, {r + 0.3, z}, {14, z}, {22, z}, {40, z});
    for (int row = 0; row < HALL_LAMP_ROWS - 1; row++) {
        const double y = lamplight_place(row * HALL_LAMP_COLUMNS).y + HALL_LAMP_PITCH_M / 2;
        if (fabs(y) > r) solid_box(mesh, STEEL, XYZ(0, y, z - 0.3), XYZ(2 * HALL_SIDE_M, 0.5, 0.6));
    }
    for (int lamp = 0; lamp < HALL_LAMPS; lamp++) {
        const Vec3 at = lamplight_place(lamp);
        solid_rod(mesh, STEEL, at, XYZ(at.x, at.y, z), 0.05);
        LOFT(mesh, STEEL, at, {0.14, 1.1, 0.5, 0.1}, {0.4, 0.7, 0.25, 0.1});
        LOFT(mesh, SIGN_LIGHT, at, {0, 0.9, 0.35, 0.1}, {0.14, 1.05, 0.45, 0.1});
    }
}

/* The well through the roof, ringed with lamps. */
static void opening(Mesh *mesh) {
    const double r = HALL_LIFT_RADIUS_M, z = HALL_CEILING_M;
    LATHE(mesh, YELLOW_PAINT, ORIGIN, UP, {r, LIFT_DEPTH_M}, {r, LIFT_DEPTH_M - 0.3});
    LATHE(mesh, STEEL, ORIGIN, UP, {r, LIFT_DEPTH_M - 0.3}, {r, z - 0.02}, {r + 0.6, z - 0.02});
    for (int lamp = 0; lamp < 16; lamp++) {
        mesh_place(mesh, ORIGIN, XYZ(0, 0, 22.5 * lamp));
        solid_box(mesh, SIGN_LIGHT, XYZ(r, 0, z + 0.04), XYZ(0.3, 0.19 * r, 0.24));
    }
    mesh_place(mesh, ORIGIN, ORIGIN);
}

static void name_board(Mesh *mesh, Material accent, const char *name) {
    mesh_place(mesh, XYZ(0, HALL_BACK_M - 0.2, 7.3), ORIGIN);
    solid_box(mesh, accent, XYZ(0, 0.12, 0), XYZ(12.4, 0.16, 2.5));
    lettering_add(mesh, SIGN_LIGHT, name, 1.3, 11);
    mesh_place(mesh, ORIGIN, ORIGIN);
}

static uint64_t hash_of(const char *text) {
    uint64_t hash = 0;
    while (*text) hash = random_mix(hash + (unsigned char)*text++);
    return hash;
}

void hall_model(Mesh *mesh, const char *name) {
    const Material accents[] = {{38, 104, 132}, {44, 112, 88}, {168, 78, 44},
                                {58, 76, 140},  {132, 50, 58}, {30, 124, 128}};
    const uint64_t seed = hash_of(name);
    const Material accent = accents[seed % COUNT_OF(accents)];
    mesh->keep_all = true;
    /* What hides most comes first, which spares the rest from being shaded. */
    opening(mesh);
    hazard_ring(mesh, (Ring){HALL_LIFT_RADIUS_M + 0.7, PAINT_M}, (Ring){HALL_LIFT_RADIUS_M, PAINT_M});
    mesh->tolerance_m *= COARSER;
    equipment_add(mesh, seed);
    name_board(mesh, accent, name);
    ceiling(mesh);
    walls(mesh, accent);
    floor_markings(mesh, accent);
    panels(mesh, FLOOR, XYZ(-HALL_SIDE_M, HALL_FRONT_M, FLOOR_M), XYZ(2 * HALL_SIDE_M, 0, 0),
           XYZ(0, HALL_BACK_M - HALL_FRONT_M, 0), 3);
    lamplight_bake(mesh);
}

void hall_deck_model(Mesh *mesh) {
    const Material plates = {138, 142, 148}, seam = {108, 112, 118};
    const double r = HALL_LIFT_RADIUS_M, paint_m = 0.015;
    mesh->keep_all = true;
    LATHE(mesh, WHITE_PAINT, ORIGIN, UP, {0.95 * r, paint_m}, {0.925 * r, paint_m});
    LATHE(mesh, YELLOW_PAINT, ORIGIN, UP, {0.2 * r, paint_m}, {0.18 * r, paint_m});
    for (int spoke = 0; spoke < 12; spoke++) {
        const double half_m = spoke % 3 ? 0.03 : 0.16, inner_m = (spoke % 3 ? 0.2 : 0.7) * r,
                     outer_m = 0.925 * r;
        mesh_place(mesh, ORIGIN, XYZ(0, 0, 30 * spoke));
        FACE(mesh, spoke % 3 ? seam : WHITE_PAINT, {inner_m, -half_m, paint_m}, {outer_m, -half_m, paint_m},
             {outer_m, half_m, paint_m}, {inner_m, half_m, paint_m});
    }
    mesh_place(mesh, ORIGIN, ORIGIN);
    LATHE(mesh, plates, ORIGIN, UP, {r, -0.6}, {r, 0}, {0.6 * r, 0}, {0, 0});
    lamplight_bake(mesh);
}

void hall_hatch_model(Mesh *mesh) {
    const double r = HALL_LIFT_RADIUS_M, z = LIFT_DEPTH_M - 0.4;
    solid_box(mesh, YELLOW_PAINT, XYZ(0.2, 0, z - 0.1), XYZ(0.4, 2 * r, 0.5));
    for (int rib = -2; rib <= 2; rib++)
        solid_box(mesh, STEEL, XYZ(r / 2 + 0.2, 0.36 * r * rib, z - 0.25), XYZ(r - 0.4, 0.3, 0.2));
    solid_box(mesh, ROOF, XYZ(r / 2 + 0.2, 0, z), XYZ(r - 0.4, 2 * r, 0.3));
    lamplight_bake(mesh);
}

/* Only the lip needs to be round. */
void hall_cover_model(Mesh *mesh) {
    const double r = HALL_LIFT_RADIUS_M, z = LIFT_DEPTH_M - 0.04;
    LATHE(mesh, FLOOR, ORIGIN, UP, {1.5 * r, z}, {r, z});
    mesh->tolerance_m = r / 20;
    LATHE(mesh, FLOOR, ORIGIN, UP, {40 * r, z}, {1.25 * r, z});
}
