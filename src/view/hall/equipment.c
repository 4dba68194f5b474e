#include "view/hall/equipment.h"

#include "math/random.h"
#include "view/hall/layout.h"
#include "view/models/lettering.h"
#include "view/models/materials.h"
#include "view/models/solids.h"

static const Material IRON = {70, 76, 86}, SHADE = {104, 106, 110}, SKIN = {206, 160, 128},
                      LEAVES = {70, 140, 58}, GREEN_LAMP = {90, 255, 130, .glow = 255},
                      OFFICE_LIGHT = {255, 222, 160, .glow = 255};
static const double GALLERY_M = 4.6;

static void stand_at(Mesh *mesh, double x, double y, double turn_deg) {
    mesh_place(mesh, XYZ(x, y, 0), XYZ(0, 0, turn_deg));
}

/* The floor is darker under a thing, and a little way round it. */
static void shade_floor(Mesh *mesh, double half_x_m, double half_y_m) {
    const double x = half_x_m + 0.2, y = half_y_m + 0.2;
    FACE(mesh, SHADE, {-x, -y, 0}, {x, -y, 0}, {x, y, 0}, {-x, y, 0});
}

static void gantry(Mesh *mesh) {
    const double y = 11.5, z = 9.3, x = HALL_SIDE_M - 1.2;
    const Vec3 trolley = {-8.2, y, z - 0.8};
    for (int side = -1; side <= 1; side += 2) {
        solid_box(mesh, IRON, XYZ(x * side, 0, z - 0.8), XYZ(0.5, HALL_BACK_M - HALL_FRONT_M, 0.5));
        solid_box(mesh, YELLOW_PAINT, XYZ(x * side, y, z), XYZ(0.9, 3, 1.1));
    }
    solid_truss(mesh, YELLOW_PAINT, XYZ(-x, y, z), XYZ(x, y, z), 0.5, 30);
    solid_box(mesh, RED_PAINT, trolley, XYZ(1.8, 1.4, 0.7));
    for (int side = -1; side <= 1; side += 2)
        solid_rod(mesh, IRON, vec3_add(trolley, XYZ(0.3 * side, 0, 0)), XYZ(trolley.x + 0.1 * side, y, 6.4),
                  0.03);
    LOFT(mesh, YELLOW_PAINT, XYZ(trolley.x, y, 5.8), {0, 0.1, 0.1}, {0.3, 0.3, 0.16}, {0.7, 0.3, 0.16});
    solid_capsule(mesh, IRON, XYZ(trolley.x, y, 5.8), XYZ(trolley.x + 0.1, y, 5.45), 0.09);
}

/* About the middle of its sill, facing -y. */
static void door(Mesh *mesh, double width_m, double height_m, const char *sign) {
    solid_box(mesh, YELLOW_PAINT, XYZ(0, -0.08, height_m / 2 + 0.1),
              XYZ(width_m + 0.5, 0.16, height_m + 0.25));
    for (int side = -1; side <= 1; side += 2) {
        solid_box(mesh, GREY_PANELS, XYZ(side * width_m / 4, -0.16, height_m / 2),
                  XYZ(width_m / 2 - 0.08, 0.16, height_m));
        solid_box(mesh, OFFICE_LIGHT, XYZ(side * width_m / 6, -0.25, 1.6), XYZ(0.4, 0.04, 0.5));
    }
    solid_box(mesh, GREEN_LAMP, XYZ(width_m / 2 + 0.6, -0.1, 2), XYZ(0.24, 0.2, 0.24));
    mesh->shift = vec3_add(mesh->shift, quat_rotate(mesh->turn, XYZ(0, -0.28, height_m - 0.6)));
    lettering_add(mesh, BLACK_PAINT, sign, 0.5, 0.8 * width_m);
}

static void crew(Mesh *mesh, Material overalls, Vec3 at, double turn_deg) {
    mesh_place(mesh, at, XYZ(0, 0, turn_deg));
    LOFT(mesh, overalls, ORIGIN, {0.85, 0.18, 0.12, 0.05}, {1.4, 0.23, 0.14, 0.06}, {1.5, 0.12, 0.08, 0.04});
    for (int side = -1; side <= 1; side += 2) {
        solid_rod(mesh, overalls, XYZ(0.13 * side, 0.05 * side, 0.08), XYZ(0.09 * side, 0, 0.9), 0.085);
        solid_box(mesh, IRON, XYZ(0.13 * side, 0.05 * side + 0.05, 0.05), XYZ(0.15, 0.3, 0.12));
        solid_rod(mesh, overalls, XYZ(0.24 * side, 0, 1.42), XYZ(0.31 * side, 0.03, 1.1), 0.055);
        solid_rod(mesh, overalls, XYZ(0.31 * side, 0.03, 1.1), XYZ(0.22 * side, 0.22, 0.98 + 0.14 * side),
                  0.05);
    }
    solid_capsule(mesh, SKIN, XYZ(0, 0.01, 1.6), XYZ(0, 0.01, 1.65), 0.1);
    solid_dome(mesh, WHITE_PAINT, XYZ(0, 0.01, 1.68), 0.13, 0.12);
}

/* A walkway along the far wall, with the controller's office at one end and a greenhouse rack at the other.
 */
static void gallery(Mesh *mesh) {
    const double x = HALL_SIDE_M, z = GALLERY_M;
    mesh_place(mesh, XYZ(0, HALL_BACK_M, 0), ORIGIN);
    solid_box(mesh, IRON, XYZ(0, -1.2, z - 0.15), XYZ(2 * x, 2.4, 0.3));
    for (int rail = 1; rail <= 2; rail++)
        solid_rod(mesh, YELLOW_PAINT, XYZ(-x, -2.3, z + 0.5 * rail), XYZ(x, -2.3, z + 0.5 * rail), 0.04);
    for (int post = -10; post <= 10; post++)
        solid_rod(mesh, YELLOW_PAINT, XYZ(2 * post, -2.3, z), XYZ(2 * post, -2.3, z + 1), 0.04);

    const Vec3 base = {13.5, -1.1, z};
    const Section office[] = {
        {0, 4.6, 1, 0.3}, {1.1, 4.6, 1, 0.3}, {2.9, 4.8, 1.5, 0.4}, {3.3, 4.8, 1.5, 0.4}};
    solid_loft(mesh, WHITE_PANELS, base, office, COUNT_OF(office));
    for (int pane = 0; pane < 5; pane++)
        solid_patch(mesh, OFFICE_LIGHT, base, office + 1, FACE_BACK,
                    (Patch){0.2 * pane + 0.012, 0.2 * pane + 0.188, 0.08, 0.94});
    for (int shelf = 0; shelf < 2; shelf++) {
        const double shelf_m = z + 0.9 + 1.4 * shelf;
        solid_box(mesh, WHITE_PAINT, XYZ(-13.5, -0.4, shelf_m), XYZ(9, 0.7, 0.25));
        solid_box(mesh, (Material){255, 170, 235, .glow = 255}, XYZ(-13.5, -0.4, shelf_m + 1.1),
                  XYZ(8.6, 0.2, 0.08));
        for (int plant = 0; plant < 9; plant++)
            solid_dome(mesh, LEAVES, XYZ(plant - 17.5, -0.45, shelf_m + 0.1), 0.44,
                       0.45 + 0.13 * ((plant + shelf) % 3));
    }
}

static void stores(Mesh *mesh, Random *random, int columns, int tiers) {
    const Material paints[] = {ORANGE_PAINT, WHITE_PANELS, BLUE_PAINT, YELLOW_PAINT, GREEN_PAINT, RUST_PAINT};
    shade_floor(mesh, 0.8 * columns, 0.8);
    for (int column = 0; column < columns; column++) {
        const int height = 1 + (int)(tiers * random_unit(random));
        for (int tier = 0; tier < height; tier++) {
            const Vec3 floor = {1.6 * column - 0.8 * (columns - 1) + random_between(random, -0.06, 0.06), 0,
                                1.06 * tier};
            const Section box[] = {{0.12, 0.72, 0.75, 0.07}, {1.06, 0.72, 0.75, 0.07}};
            solid_box(mesh, IRON, vec3_add(floor, XYZ(0, 0, 0.06)), XYZ(1.3, 1.3, 0.12));
            solid_loft(mesh, paints[(int)(COUNT_OF(paints) * random_unit(random))], floor, box,
                       COUNT_OF(box));
            solid_patch(mesh, WHITE_PAINT, floor, box, FACE_BACK, (Patch){0.12, 0.5, 0.55, 0.82});
        }
    }
}

/* A tug, with a tank of fuel behind it. */
static void bowser(Mesh *mesh) {
    const Vec3 base = {0, 1.5, 0};
    const Section cab[] = {{0.5, 0.85, 0.7, 0.12}, {1.2, 0.85, 0.7, 0.12}, {2, 0.75, 0.5, 0.12, -0.15}};
    shade_floor(mesh, 0.9, 2.1);
    solid_box(mesh, IRON, XYZ(0, 0, 0.5), XYZ(1.5, 4.2, 0.25));
    solid_loft(mesh, RED_PAINT, base, cab, COUNT_OF(cab));
    for (LoftFace face = FACE_RIGHT; face <= FACE_LEFT; face += 2)
        solid_patch(mesh, GLASS, base, cab + 1, face, (Patch){0.08, 0.92, 0.1, 0.88});
    solid_capsule(mesh, WHITE_PAINT, XYZ(0, -1.4, 1.35), XYZ(0, 0, 1.35), 0.75);
    solid_rod(mesh, RED_PAINT, XYZ(0, -0.9, 1.35), XYZ(0, -0.5, 1.35), 0.77);
    solid_drum(mesh, (Material){255, 160, 30, .glow = 255}, XYZ(0, 1.35, 2), XYZ(0, 1.35, 2.2), 0.12);
    for (int wheel = 0; wheel < 4; wheel++)
        solid_drum(mesh, BLACK_PAINT, craft_corner(XYZ(0.7, 1.35, 0.4), wheel),
                   craft_corner(XYZ(1, 1.35, 0.4), wheel), 0.4);
}

static void tool_chest(Mesh *mesh) {
    const Section chest[] = {{0.12, 0.6, 0.3}, {1, 0.6, 0.3}};
    shade_floor(mesh, 0.5, 0.2);
    solid_loft(mesh, RED_PAINT, ORIGIN, chest, COUNT_OF(chest));
    solid_box(mesh, IRON, XYZ(0, 0, 1.02), XYZ(1.26, 0.66, 0.05));
    for (int drawer = 0; drawer < 4; drawer++)
        solid_patch(mesh, ALLOY, ORIGIN, chest, FACE_BACK,
                    (Patch){0.1, 0.9, 0.16 + 0.22 * drawer, 0.2 + 0.22 * drawer});
    solid_drum(mesh, WHITE_PAINT, XYZ(0.35, 0, 1.04), XYZ(0.35, 0, 1.18), 0.06);
}

static void drums(Mesh *mesh, int count) {
    for (int i = 0; i < count; i++) {
        const Vec3 foot = {0.42 * i, 0.6 * (i % 2), 0};
        LATHE(mesh, i % 3 ? BLUE_PAINT : YELLOW_PAINT, foot, UP, {0.32, 0}, {0.32, 0.95}, {0, 0.95});
        LATHE(mesh, SHADE, foot, UP, {0.46, 0.002 * i}, {0, 0.002 * i});
    }
}

void equipment_add(Mesh *mesh, uint64_t seed) {
    Random random = {seed};
    gantry(mesh);
    gallery(mesh);
    stand_at(mesh, 0, HALL_BACK_M, 0), door(mesh, 7, 3.8, "STORES");
    stand_at(mesh, -11, HALL_BACK_M, 0), door(mesh, 2.4, 2.8, "MESS");
    stand_at(mesh, HALL_SIDE_M, 26.6, -90), door(mesh, 4, 3.4, "AIRLOCK");
    stand_at(mesh, -HALL_SIDE_M, 5.3, 90), door(mesh, 7, 6, "WORKSHOP");
    stand_at(mesh, 13, 30.2, 0), stores(mesh, &random, 7, 3);
    stand_at(mesh, -17, 30.2, 0), stores(mesh, &random, 4, 3);
    stand_at(mesh, -19.3, -6, 90), stores(mesh, &random, 6, 3);
    stand_at(mesh, 12, 6.5, -25), stores(mesh, &random, 2, 2);
    stand_at(mesh, -14.5, 9, 215), bowser(mesh);
    stand_at(mesh, 6.9, 9.4, -10), tool_chest(mesh);
    stand_at(mesh, -6.2, 30.2, 0), drums(mesh, 6);
    stand_at(mesh, 15, 0, 60), drums(mesh, 5);
    crew(mesh, ORANGE_PAINT, XYZ(8.2, 8.2, 0), 130);
    crew(mesh, BLUE_PAINT, XYZ(-9, 5.2, 0), -70);
    crew(mesh, ORANGE_PAINT, XYZ(4.2, 13.5, 0), -160);
    crew(mesh, GREEN_PAINT, XYZ(-8.2, HALL_BACK_M - 1.6, GALLERY_M), 170);
    crew(mesh, WHITE_PAINT, XYZ(7.4, HALL_BACK_M - 1.8, GALLERY_M), 190);
    mesh_place(mesh, ORIGIN, ORIGIN);
}
