/* The Crane's hull: two engine pods joined by open girders, with the winch between them under an A-frame, and
 * a glass cab hung out in front. */
#include "view/models/materials.h"
#include "view/models/model.h"
#include "view/models/solids.h"

static const double POD_M = 2.7, DECK_M = 0.92;

static void hazard_stripes(Mesh *mesh, Material trim, Vec3 base, const Section *section, LoftFace face) {
    for (int stripe = 0; stripe < 3; stripe++)
        solid_patch(mesh, trim, base, section, face,
                    (Patch){(1 + 2 * stripe) / 7.0, (2 + 2 * stripe) / 7.0, 0.04, 0.96});
}

static void pod(Mesh *mesh, Material paint, Material trim, int side) {
    const Vec3 base = {POD_M * side, 0, 0};
    const Section cowl[] = {
        {-1, 0.6, 1.9, 0.2}, {-0.55, 0.86, 2.7, 0.22}, {0.1, 0.86, 2.7, 0.22}, {0.45, 0.74, 2.5, 0.22}};
    solid_loft(mesh, paint, base, cowl, COUNT_OF(cowl));
    hazard_stripes(mesh, trim, base, cowl + 1, FACE_BACK);
    hazard_stripes(mesh, trim, base, cowl + 1, FACE_FRONT);
    solid_patch(mesh, DARK_PANELS, base, cowl + 1, side > 0 ? FACE_RIGHT : FACE_LEFT,
                (Patch){0.3, 0.7, 0.15, 0.85});
    solid_patch(mesh, RED_LAMP, base, cowl + 2, FACE_BACK, (Patch){0.3, 0.7, 0.25, 0.75});
    solid_patch(mesh, WHITE_LAMP, base, cowl, FACE_FRONT, (Patch){0.25, 0.75, 0.4, 0.8});
    mesh->piece++;
    solid_capsule(mesh, WHITE_CLOTH, XYZ(base.x, -1.5, 0.82), XYZ(base.x, 1.5, 0.82), 0.76);
    for (int end = -1; end <= 1; end += 2)
        solid_rod(mesh, paint, XYZ(base.x, 1.1 * end - 0.16, 0.82), XYZ(base.x, 1.1 * end + 0.16, 0.82),
                  0.78 + mesh->tolerance_m / 2);
    mesh->piece++;
}

static void girders(Mesh *mesh, Material paint, int crates) {
    for (int end = -1; end <= 1; end += 2)
        solid_truss(mesh, paint, XYZ(-1.9, 1.3 * end, 0.4), XYZ(1.9, 1.3 * end, 0.4), 0.4, 5);
    solid_box(mesh, DECK_PLATES, XYZ(0, -1.75, DECK_M - 0.04), XYZ(3.3, 1.8, 0.08));
    for (int i = 0; 2 * i < crates; i++) model_crate(mesh, XYZ(1.6 * i - 0.8, -1.75, DECK_M), 2 * i);
}

/* The cable runs up from the drum, over the sheave, and down through the fairlead. */
static void winch(Mesh *mesh, Material paint) {
    const Vec3 sheave = {0, 0, 2.45};
    solid_drum(mesh, NIOBIUM, XYZ(-0.75, 0, -0.3), XYZ(0.75, 0, -0.3), 0.5);
    LATHE(mesh, RED_PAINT, ORIGIN, UP, {0, -1.1}, {0.16, -1.1}, {0.3, -0.75});
    solid_drum(mesh, RED_PAINT, vec3_add(sheave, XYZ(0, -0.1, 0)), vec3_add(sheave, XYZ(0, 0.1, 0)), 0.42);
    solid_drum(mesh, ALLOY, vec3_add(sheave, XYZ(0, -0.22, 0)), vec3_add(sheave, XYZ(0, 0.22, 0)), 0.12);
    for (int side = -1; side <= 1; side += 2) {
        solid_drum(mesh, RED_PAINT, XYZ(0.75 * side, 0, -0.3), XYZ(0.87 * side, 0, -0.3), 0.7);
        solid_rod(mesh, DARK_PANELS, XYZ(0.87 * side, 0, -0.3), XYZ(1.9 * side, 0, -0.3), 0.2);
        solid_rod(mesh, BLACK_PAINT, XYZ(0.4 * side, 0, 0), XYZ(0.4 * side, 0, sheave.z), 0.035);
        for (int end = -1; end <= 1; end += 2)
            solid_rod(mesh, paint, XYZ(1.85 * side, 0.9 * end, 0.8), XYZ(0, 0.2 * end, sheave.z), 0.1);
    }
}

static void cab(Mesh *mesh, Material paint) {
    const Vec3 base = {0, 2.4, 0};
    const Section shell[] = {{-1, 0.5, 0.42, 0.22, -0.05},
                             {-0.3, 0.92, 0.74, 0.38, 0.08},
                             {0.55, 0.86, 0.7, 0.36, 0.02},
                             {0.85, 0.6, 0.48, 0.26, -0.14}};
    solid_loft(mesh, paint, base, shell, COUNT_OF(shell));
    for (LoftFace face = FACE_RIGHT; face <= FACE_LEFT; face++)
        for (int level = 0; level < 2; level++)
            solid_patch(mesh, GLASS, base, shell + level, face, (Patch){0.07, 0.93, 0.07, 0.93});
    solid_drum(mesh, (Material){255, 150, 30, .glow = 220}, XYZ(0, 2.2, 0.85), XYZ(0, 2.2, 1.08), 0.12);
}

void model_crane(Mesh *mesh, int crates, const Livery *livery) {
    const Material paint = livery_body(livery, YELLOW_PAINT);
    girders(mesh, paint, crates);
    mesh->piece++;
    winch(mesh, paint);
    mesh->piece++;
    for (int side = -1; side <= 1; side += 2) pod(mesh, paint, livery_trim(livery, BLACK_PAINT), side);
    cab(mesh, paint);
}
