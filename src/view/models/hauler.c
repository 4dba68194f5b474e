/* The hauler's hull: a cab and a flat bed on a foil-wrapped frame, with four tanks slung in its waist. */
#include "view/models/materials.h"
#include "view/models/model.h"
#include "view/models/solids.h"

static const double BED_M = 0.62;

static void frame(Mesh *mesh, const Livery *livery) {
    LOFT(mesh, BLACK_FOIL, ORIGIN, {-1.35, 0.75, 2, 0.1}, {0.4, 0.75, 2, 0.1});
    for (int end = -1; end <= 1; end += 2) {
        const Vec3 base = {0, 2.4 * end, 0};
        const Section beam[] = {{-1.4, 1.55, 0.42, 0.25},
                                {-0.95, 2.1, 0.56, 0.3},
                                {0.15, 2.1, 0.56, 0.3},
                                {0.45, 1.75, 0.5, 0.3}};
        const LoftFace outer = end > 0 ? FACE_FRONT : FACE_BACK;
        mesh->piece = PIECE_HULL + (end > 0);
        solid_loft(mesh, livery_body(livery, GOLD_FOIL), base, beam, COUNT_OF(beam));
        solid_patch(mesh, BLACK_FOIL, base, beam + 1, outer, (Patch){0.33, 0.67, 0.02, 0.98});
        solid_patch(mesh, livery_trim(livery, AMBER_FOIL), base, beam, outer, (Patch){0.02, 0.6, 0.05, 0.95});
        solid_patch(mesh, SILVER_FOIL, base, beam + 1, outer, (Patch){0.72, 0.9, 0.2, 0.75});
        for (int side = -1; side <= 1; side += 2)
            solid_box(mesh, end > 0 ? WHITE_LAMP : RED_LAMP, XYZ(1.5 * side, 2.93 * end, 0.24),
                      XYZ(0.3, 0.1, 0.1));
    }
}

static void tail(Mesh *mesh) {
    mesh->piece = PIECE_HULL;
    for (int side = -1; side <= 1; side += 2) {
        solid_capsule(mesh, WHITE_PAINT, XYZ(0.3 * side, -3, -0.62), XYZ(0.3 * side, -3, -0.14), 0.22);
        solid_rod(mesh, ALLOY, XYZ(0.3 * side, -3, 0), XYZ(0.3 * side, -2.9, 0.5), 0.03);
    }
    solid_box(mesh, NIOBIUM, XYZ(0, -3.02, -0.38), XYZ(1.12, 0.44, 0.07));
}

static void tanks(Mesh *mesh) {
    for (int corner = 0; corner < 4; corner++) {
        const Vec3 centre = craft_corner(XYZ(1.3, 0.93, -0.45), corner);
        mesh->piece = PIECE_HULL + 2 + corner;
        solid_capsule(mesh, corner < 2 ? WHITE_CLOTH : SILVER_FOIL, centre, centre, 0.9);
        solid_rod(mesh, NIOBIUM, vec3_add(centre, XYZ(0, -0.05, 0)), vec3_add(centre, XYZ(0, 0.05, 0)),
                  0.915);
        solid_rod(mesh, ALLOY, craft_corner(XYZ(2.05, 2, -0.9), corner),
                  craft_corner(XYZ(1.75, 0, 0.5), corner), 0.045);
    }
}

static void bed(Mesh *mesh, int crates, const Livery *livery) {
    mesh->piece = PIECE_HULL;
    LOFT(mesh, GREY_PANELS, XYZ(0, -0.95, 0), {0.45, 1.7, 2, 0.15}, {BED_M, 1.76, 2.02, 0.15});
    for (int side = -1; side <= 1; side += 2) {
        const double x = 1.68 * side, rail_m = BED_M + 0.45;
        solid_rod(mesh, livery_trim(livery, ORANGE_PAINT), XYZ(x, -2.8, rail_m), XYZ(x, 1, rail_m), 0.04);
        for (int post = 0; post < 4; post++)
            solid_rod(mesh, livery_trim(livery, ORANGE_PAINT), XYZ(x, -2.8 + 1.15 * post, BED_M),
                      XYZ(x, -2.8 + 1.15 * post, rail_m), 0.035);
        solid_box(mesh, DARK_PANELS, XYZ(0.79 * side, -1, BED_M + 0.03), XYZ(0.22, 3.6, 0.06));
    }
    const Vec3 places[CRAFT_CRATES] = {
        {-0.79, -1.9, 0.06}, {0.79, -0.1, 0.06}, {0.79, -1.9, 0.06}, {-0.79, -0.1, 0.06}};
    for (int i = 0; i < crates && i < CRAFT_CRATES; i++)
        model_crate(mesh, vec3_add(places[i], XYZ(0, 0, BED_M)), i);
}

static void cab(Mesh *mesh, const Livery *livery) {
    const Vec3 base = {0, 2.05, 0};
    const Section shell[] = {{0.2, 1.15, 0.95, 0.4},
                             {0.75, 1.42, 1.08, 0.5, 0.08},
                             {1, 1.42, 1.08, 0.5, 0.08},
                             {1.78, 1.12, 0.84, 0.4, -0.14},
                             {1.95, 0.85, 0.62, 0.3, -0.2}};
    mesh->piece = PIECE_HULL + 6;
    solid_loft(mesh, livery_body(livery, WHITE_PANELS), base, shell, COUNT_OF(shell));
    for (LoftFace face = FACE_RIGHT; face <= FACE_BACK_RIGHT; face++) {
        solid_patch(mesh, livery_trim(livery, ORANGE_PAINT), base, shell + 1, face, (Patch){0, 1, 0.1, 0.9});
        if (face <= FACE_LEFT && face != FACE_FRONT)
            solid_patch(mesh, GLASS, base, shell + 2, face, (Patch){0.1, 0.9, 0.16, 0.84});
    }
    solid_patch(mesh, GLASS, base, shell + 2, FACE_FRONT, (Patch){0.04, 0.48, 0.12, 0.88});
    solid_patch(mesh, GLASS, base, shell + 2, FACE_FRONT, (Patch){0.52, 0.96, 0.12, 0.88});
    solid_patch(mesh, GLASS, base, shell + 2, FACE_BACK, (Patch){0.08, 0.42, 0.4, 0.82});
    solid_patch(mesh, DARK_PANELS, base, shell + 2, FACE_BACK, (Patch){0.55, 0.93, 0.08, 0.85});
    solid_drum(mesh, GREY_PANELS, XYZ(0.1, 1.9, 1.9), XYZ(0.1, 1.9, 2.06), 0.42);

    solid_rod(mesh, ALLOY, XYZ(-0.8, 1.4, 1.7), XYZ(-1.15, 1.2, 2.5), 0.04);
    solid_dish(mesh, WHITE_PAINT, XYZ(-1.15, 1.2, 2.5), XYZ(-0.35, -0.45, 1), 0.5);
    solid_rod(mesh, ALLOY, XYZ(0.85, 1.4, 1.7), XYZ(0.95, 1.25, 3.3), 0.016);
}

void model_hauler(Mesh *mesh, int crates, const Livery *livery) {
    frame(mesh, livery);
    tail(mesh);
    tanks(mesh);
    bed(mesh, crates, livery);
    cab(mesh, livery);
}
