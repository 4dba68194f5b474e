/* The Skiff's hull: a one-seat glass nose and a rack for one small crate, on a deck between two tanks. */
#include "view/models/materials.h"
#include "view/models/model.h"
#include "view/models/solids.h"

static void deck(Mesh *mesh, Material paint, bool loaded) {
    const Section body[] = {{-0.7, 0.4, 0.7, 0.2}, {-0.42, 0.85, 1.15, 0.3}, {-0.2, 0.85, 1.15, 0.3}};
    const Section tail[] = {{-0.2, 0.46, 0.62, 0.1}, {0.15, 0.46, 0.62, 0.1}};
    const Vec3 rack = {0, -0.72, 0};
    solid_loft(mesh, BLACK_FOIL, ORIGIN, body, COUNT_OF(body));
    solid_loft(mesh, paint, rack, tail, COUNT_OF(tail));
    solid_patch(mesh, WHITE_PAINT, rack, tail, FACE_BACK, (Patch){0.1, 0.9, 0.15, 0.4});
    solid_patch(mesh, RED_LAMP, rack, tail, FACE_BACK, (Patch){0.35, 0.65, 0.6, 0.85});
    for (int side = -1; side <= 1; side += 2) {
        const Vec3 back = {0.44 * side, -1.3, 0.42};
        solid_rod(mesh, YELLOW_PAINT, XYZ(back.x, back.y, 0.15), back, 0.02);
        solid_rod(mesh, YELLOW_PAINT, back, XYZ(back.x, 0.05, 0.42), 0.02);
    }
    if (!loaded) return;
    const Section box[] = {{0.15, 0.36, 0.45, 0.04}, {0.6, 0.36, 0.45, 0.04}, {0.66, 0.3, 0.39, 0.04}};
    solid_loft(mesh, ORANGE_PAINT, rack, box, COUNT_OF(box));
    solid_patch(mesh, WHITE_PAINT, rack, box, FACE_BACK, (Patch){0.12, 0.5, 0.5, 0.82});
}

static void tank(Mesh *mesh, const Livery *livery, int side) {
    const double x = 0.78 * side;
    solid_capsule(mesh, livery_body(livery, SILVER_FOIL), XYZ(x, -0.62, 0.08), XYZ(x, 0.3, 0.08), 0.31);
    solid_rod(mesh, livery_trim(livery, TEAL_PAINT), XYZ(x, -0.5, 0.08), XYZ(x, -0.3, 0.08),
              0.32 + mesh->tolerance_m / 2);
}

static void cab(Mesh *mesh, Material paint) {
    const Vec3 base = {0, 0.68, 0};
    const Section shell[] = {{-0.25, 0.4, 0.58, 0.2},
                             {0.25, 0.52, 0.72, 0.3},
                             {0.85, 0.46, 0.56, 0.26, -0.12},
                             {1.1, 0.26, 0.3, 0.14, -0.26}};
    solid_loft(mesh, WHITE_PANELS, base, shell, COUNT_OF(shell));
    for (LoftFace face = FACE_RIGHT; face <= FACE_LEFT; face++) {
        solid_patch(mesh, GLASS, base, shell + 1, face, (Patch){0.07, 0.93, 0.06, 0.95});
        solid_patch(mesh, face == FACE_FRONT ? GLASS : paint, base, shell, face,
                    (Patch){0.05, 0.95, 0.3, 0.92});
    }
    solid_patch(mesh, GLASS, base, shell + 2, FACE_FRONT, (Patch){0.07, 0.93, 0.08, 0.9});
    solid_patch(mesh, paint, base, shell + 2, FACE_BACK, (Patch){0, 1, 0, 1});
    solid_patch(mesh, GLASS, base, shell + 1, FACE_BACK, (Patch){0.1, 0.9, 0.6, 0.92});
    solid_rod(mesh, ALLOY, XYZ(-0.3, 0.15, 0.85), XYZ(-0.42, -0.25, 1.75), 0.01);
}

void model_skiff(Mesh *mesh, int crates, const Livery *livery) {
    const Material paint = livery_body(livery, TEAL_PAINT);
    deck(mesh, paint, crates > 0);
    for (int side = -1; side <= 1; side += 2) {
        mesh->piece++;
        tank(mesh, livery, side);
    }
    mesh->piece++;
    cab(mesh, paint);
}
