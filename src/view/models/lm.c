/* The hull of the Apollo Lunar Module. */
#include "view/models/materials.h"
#include "view/models/model.h"
#include "view/models/solids.h"

static void descent_stage(Mesh *mesh) {
    const Section stage[] = {{-1.8, 2.1, 2.1, 1.15}, {-0.15, 2.1, 2.1, 1.15}};
    solid_loft(mesh, GOLD_FOIL, ORIGIN, stage, COUNT_OF(stage));
    LOFT(mesh, BLACK_FOIL, ORIGIN, {-2.05, 1, 1, 0.4}, {-1.8, 1.3, 1.3, 0.5});
    LOFT(mesh, AMBER_FOIL, ORIGIN, {-0.15, 2, 2, 1.1}, {-0.1, 1.95, 1.95, 1.1});
    solid_patch(mesh, BLACK_FOIL, ORIGIN, stage, FACE_RIGHT, (Patch){0, 1, 0.04, 0.97});
    solid_patch(mesh, BLACK_FOIL, ORIGIN, stage, FACE_BACK, (Patch){0.45, 1, 0.3, 0.97});
    solid_patch(mesh, AMBER_FOIL, ORIGIN, stage, FACE_BACK, (Patch){0, 0.42, 0.04, 0.7});
    solid_patch(mesh, AMBER_FOIL, ORIGIN, stage, FACE_LEFT, (Patch){0.1, 0.9, 0.04, 0.55});
    solid_patch(mesh, BLACK_FOIL, ORIGIN, stage, FACE_FRONT, (Patch){0.5, 1, 0.2, 0.97});

    const Vec3 over_foil = {0.015, 0, 0}; /* the flag and the placard */
    solid_patch(mesh, WHITE_PAINT, over_foil, stage, FACE_RIGHT, (Patch){0.25, 0.75, 0.25, 0.42});
    for (int stripe = 0; stripe < 5; stripe++)
        solid_patch(mesh, stripe % 2 ? WHITE_PAINT : RED_PAINT, over_foil, stage, FACE_RIGHT,
                    (Patch){stripe < 2 ? 0.32 : 0.47, 0.68, 0.55 + 0.05 * stripe, 0.6 + 0.05 * stripe});
    solid_patch(mesh, BLUE_PAINT, over_foil, stage, FACE_RIGHT, (Patch){0.32, 0.47, 0.65, 0.8});

    for (int corner = 0; corner < 4; corner++) { /* chutes turn the thrusters' plumes aside */
        const Vec3 top = craft_corner(XYZ(1.6, 1.6, 1), corner),
                   bottom = craft_corner(XYZ(1.85, 1.85, -0.05), corner);
        LATHE(mesh, BLACK_FOIL, bottom, vec3_sub(top, bottom), {0.22, 0}, {0.1, 1.1});
        solid_rod(mesh, ALLOY, top, craft_corner(XYZ(1.7, 0.9, -0.1), corner), 0.025);
        solid_rod(mesh, ALLOY, top, craft_corner(XYZ(0.9, 1.7, -0.1), corner), 0.025);
    }
    solid_box(mesh, GREY_PANELS, XYZ(0.2, 1.95, -0.02), XYZ(1.2, 0.8, 0.06));
}

static void cabin(Mesh *mesh) {
    mesh_place(mesh, XYZ(0, 0, 1.35), XYZ(-90, 0, 0)); /* z now runs forward, and y down */
    const Section drum[] = {{0.3, 1.17, 1.17, 0.66}, {1.35, 1.17, 1.17, 0.66}, {1.5, 1.05, 1.05, 0.6}};
    solid_loft(mesh, GREY_PANELS, ORIGIN, drum, COUNT_OF(drum));
    solid_patch(mesh, BLACK_FOIL, ORIGIN, drum, FACE_BACK_LEFT, (Patch){0, 1, 0.3, 1});
    solid_patch(mesh, BLACK_FOIL, ORIGIN, drum, FACE_BACK_RIGHT, (Patch){0, 1, 0.3, 1});
    mesh_place(mesh, ORIGIN, ORIGIN);

    const Section nose[] = {
        {0.2, 0.52, 0.3, 0.06}, {1.2, 0.52, 0.34, 0.08}, {1.5, 0.2, 0.36, 0.08}, {2.5, 0.26, 0.42, 0.1}};
    solid_loft(mesh, GREY_PANELS, XYZ(0, 1.55, 0), nose, COUNT_OF(nose));
    solid_patch(mesh, DARK_PANELS, XYZ(0, 1.55, 0), nose, FACE_FRONT, (Patch){0.06, 0.94, 0.08, 0.92});
    FACE(mesh, BLACK_PAINT, {0.22, 1.52, 1.35}, {0.22, 1.62, 2.25}, {1.05, 1.52, 2.1});
    FACE(mesh, BLACK_PAINT, {-0.22, 1.52, 1.35}, {-1.05, 1.52, 2.1}, {-0.22, 1.62, 2.25});
    FACE(mesh, GLASS, {0.32, 1.56, 1.56}, {0.32, 1.62, 2.13}, {0.86, 1.56, 2.05});
    FACE(mesh, GLASS, {-0.32, 1.56, 1.56}, {-0.86, 1.56, 2.05}, {-0.32, 1.62, 2.13});
}

static void midsection(Mesh *mesh) {
    const Section core[] = {
        {-0.1, 0.9, 0.8, 0.3}, {0.5, 1.3, 0.95, 0.3}, {2.1, 1.3, 0.95, 0.3}, {2.65, 0.8, 0.8, 0.3}};
    const Vec3 base = {0, -0.3, 0};
    solid_loft(mesh, GREY_PANELS, base, core, COUNT_OF(core));
    solid_patch(mesh, BLACK_FOIL, base, core + 2, FACE_RIGHT, (Patch){0, 1, 0, 1});
    solid_patch(mesh, BLACK_FOIL, base, core + 2, FACE_BACK, (Patch){0.3, 1, 0, 1});
    solid_patch(mesh, SILVER_FOIL, base, core + 1, FACE_LEFT, (Patch){0, 1, 0.6, 1});
    LATHE(mesh, SILVER_FOIL, base, XYZ(0, 0, 1), {0.5, 2.6}, {0.48, 3}, {0.4, 3}, {0, 2.7});

    mesh->piece++;
    const Section bay[] = {
        {0.75, 1.05, 0.3, 0.05}, {1.05, 1.25, 0.42, 0.1}, {2.15, 1.25, 0.42, 0.1}, {2.3, 1.1, 0.3, 0.05}};
    solid_loft(mesh, GREY_PANELS, XYZ(0, -1.6, 0), bay, COUNT_OF(bay));
    solid_patch(mesh, BLACK_FOIL, XYZ(0, -1.6, 0), bay, FACE_BACK, (Patch){0, 1, 0, 1});
    solid_patch(mesh, SILVER_FOIL, XYZ(0, -1.6, 0), bay + 1, FACE_BACK, (Patch){0.02, 0.4, 0.03, 0.97});
    solid_patch(mesh, DARK_PANELS, XYZ(0, -1.6, 0), bay + 1, FACE_BACK, (Patch){0.72, 0.94, 0.45, 0.9});
}

/* The fuel is lighter than the oxidiser, so its tank stands further out. */
static void ascent_tanks(Mesh *mesh) {
    const double offsets_m[] = {1.3, -1.62};
    for (int i = 0; i < COUNT_OF(offsets_m); i++) {
        const Section cover[] = {{0.05, 0.35, 0.35, 0.2},
                                 {0.45, 0.72, 0.72, 0.42},
                                 {1.05, 0.72, 0.72, 0.42},
                                 {1.55, 0.3, 0.4, 0.17}};
        const Vec3 base = {offsets_m[i], -0.2, 0};
        mesh->piece++;
        solid_loft(mesh, GREY_PANELS, base, cover, COUNT_OF(cover));
        for (LoftFace face = FACE_RIGHT; face <= FACE_BACK_RIGHT; face++)
            solid_patch(mesh, BLACK_FOIL, base, cover, face, (Patch){0, 1, 0, 1});
    }
}

static void aerials(Mesh *mesh) {
    mesh->piece++;
    solid_rod(mesh, GOLD_FOIL, XYZ(0, 1.5, 2.45), XYZ(0, 1.75, 2.9), 0.12);
    solid_dish(mesh, WHITE_PAINT, XYZ(0, 1.82, 2.95), XYZ(0, 1, 0.25), 0.34);
    solid_rod(mesh, ALLOY, XYZ(1, -0.1, 2.3), XYZ(1.65, -0.2, 3), 0.035);
    solid_rod(mesh, ALLOY, XYZ(1.25, -0.8, 2), XYZ(1.65, -0.2, 3), 0.035);
    solid_dish(mesh, DARK_PANELS, XYZ(1.65, -0.2, 3.05), XYZ(0.4, -0.3, 1), 0.38);
    solid_rod(mesh, WHITE_PAINT, XYZ(-0.6, 0.5, 2.4), XYZ(-1.05, 0.9, 3.3), 0.02);
    solid_rod(mesh, WHITE_PAINT, XYZ(0.5, -1.2, 2.3), XYZ(0.8, -1.8, 3.2), 0.02);
}

void model_lm(Mesh *mesh) {
    descent_stage(mesh);
    mesh->piece++;
    cabin(mesh);
    mesh->piece++;
    midsection(mesh);
    ascent_tanks(mesh);
    aerials(mesh);
}
