#include "view/models/model.h"

#include "view/models/materials.h"
#include "view/models/solids.h"

void model_crate(Mesh *mesh, Vec3 floor, int paint) {
    const Material paints[] = {ORANGE_PAINT, WHITE_PANELS, BLUE_PAINT, YELLOW_PAINT};
    const Section box[] = {{0, 0.72, 0.8, 0.08}, {0.95, 0.72, 0.8, 0.08}, {1.1, 0.6, 0.68, 0.08}};
    solid_loft(mesh, paints[paint % COUNT_OF(paints)], floor, box, COUNT_OF(box));
    solid_patch(mesh, WHITE_PAINT, floor, box, FACE_BACK, (Patch){0.12, 0.5, 0.55, 0.82});
    for (int side = -1; side <= 1; side += 2)
        solid_box(mesh, DARK_PANELS, vec3_add(floor, XYZ(0, 0.42 * side, 0.56)), XYZ(1.48, 0.09, 1.12));
}

/* A disc-gap-band canopy, as Mars landers have. */
static void parachute(Mesh *mesh, double radius_m) {
    const double r = radius_m, hem_m = 3.4 * r;
    const Ring rings[] = {
        {r, 0},        {r, 0.22 * r},       {0.99 * r, 0.32 * r}, {0.88 * r, 0.62 * r}, {0.68 * r, 0.86 * r},
        {0.42 * r, r}, {0.08 * r, 1.07 * r}};
    const Material cloths[] = {{232, 96, 36, .glow = 30, .crinkle = 50},
                               {236, 232, 222, .glow = 30, .crinkle = 50}};
    for (int band = 0; band < COUNT_OF(rings) - 1; band++) {
        if (band == 1) continue;
        const Material cloth = cloths[band > 0 && band % 2 == 0];
        LATHE(mesh, cloth, XYZ(0, 0, hem_m), UP, rings[band], rings[band + 1]);
        LATHE(mesh, cloth, XYZ(0, 0, hem_m - 0.01), UP, rings[band + 1], rings[band]);
    }
    const Vec3 swivel = {0, 0, 0.6 * r};
    solid_rod(mesh, WHITE_PAINT, ORIGIN, swivel, 0.02);
    for (int line = 0; line < 12; line++) {
        const Vec3 hem = {r * cos(line * PI / 6), r * sin(line * PI / 6), hem_m};
        solid_rod(mesh, WHITE_PAINT, swivel, hem, 0.008);
        solid_rod(mesh, WHITE_PAINT, hem, vec3_add(hem, XYZ(0, 0, 0.33 * r)), 0.02);
    }
}

static void deck(Mesh *mesh, double radius_m) {
    const double r = radius_m, paint_m = 0.015;
    LATHE(mesh, DECK_PLATES, ORIGIN, UP, {r, -0.6}, {r, 0}, {0, 0});
    LATHE(mesh, YELLOW_PAINT, ORIGIN, UP, {0.93 * r, paint_m}, {0.88 * r, paint_m});
    for (int arm = 0; arm < 4; arm++) {
        mesh_place(mesh, ORIGIN, XYZ(0, 0, 90 * arm));
        FACE(mesh, GREY_PANELS, {0.17 * r, -0.04 * r, paint_m}, {0.74 * r, -0.04 * r, paint_m},
             {0.74 * r, 0.04 * r, paint_m}, {0.17 * r, 0.04 * r, paint_m});
    }
}

static void shaft(Mesh *mesh, double radius_m, double depth_m) {
    const Vec3 down = {0, 0, -1};
    const double r = radius_m;
    LATHE(mesh, YELLOW_PAINT, ORIGIN, down, {r, 0.5}, {r, 0});
    LATHE(mesh, DARK_PANELS, ORIGIN, down, {r, depth_m + 1}, {r, 0.5});
    for (int rib = 0; rib < 12; rib++) {
        mesh_place(mesh, ORIGIN, XYZ(0, 0, 30 * rib));
        solid_box(mesh, GREY_PANELS, XYZ(r, 0, -depth_m / 2 - 0.5), XYZ(0.4, 0.45, depth_m));
        mesh_place(mesh, ORIGIN, XYZ(0, 0, 30 * rib + 15));
        for (int lamp = 0; 2 + 3 * lamp < depth_m; lamp++)
            solid_box(mesh, WHITE_LAMP, XYZ(r, 0, -2 - 3 * lamp), XYZ(0.25, 1.3, 0.22));
    }
}

/* Only the lip needs to be round. */
static void cover(Mesh *mesh, double radius_m) {
    LATHE(mesh, SINTERED_SOIL, ORIGIN, UP, {1.3 * radius_m, 0}, {radius_m, 0});
    mesh->tolerance_m = radius_m;
    LATHE(mesh, SINTERED_SOIL, ORIGIN, UP, {12 * radius_m, 0}, {1.25 * radius_m, 0});
}

Mesh model_build(const Shape *shape, double tolerance_m) {
    Mesh mesh = mesh_begin(tolerance_m, shape->kind == SHAPE_WRECKAGE ? shape->variant : MESH_WHOLE);
    const Vec3 size = shape->size_m;
    switch (shape->kind) {
    case SHAPE_CRAFT: model_craft(&mesh, shape->craft, shape->variant, shape->parts); break;
    case SHAPE_FREIGHTER: model_freighter(&mesh, shape->variant); break;
    case SHAPE_WRECKAGE: model_craft(&mesh, shape->craft, 0, 0); break;
    case SHAPE_PARACHUTE: parachute(&mesh, size.x); break;
    case SHAPE_SLUNG: model_slung(&mesh, (SlungKind)shape->variant, size); break;
    case SHAPE_HOOK: model_hook(&mesh); break;
    case SHAPE_CRATE: model_crate(&mesh, ORIGIN, shape->variant); break;
    case SHAPE_STRUCTURE: model_structure(&mesh, (StructureKind)shape->variant, size); break;
    case SHAPE_DECK: deck(&mesh, size.x); break;
    case SHAPE_COVER: cover(&mesh, size.x); break;
    case SHAPE_SHAFT: shaft(&mesh, size.x, size.z); break;
    }
    return mesh;
}
