/* The Freighter's hull: containers racked on both sides of two tall tanks, with the bridge high over the bow
 * and the reactor's radiators spread at the stern. */
#include "view/models/materials.h"
#include "view/models/model.h"
#include "view/models/solids.h"

static const double DECK_M = -1.2, RACK_M = 2.34, TIER_M = 1.62;
static const Material HOT_RADIATOR = {128, 38, 22, .glow = 40, .metal = 60, .seams = 255};

static void deck(Mesh *mesh, Material paint) {
    const Section barge[] = {{-2.2, 2, 3, 0.5}, {-1.8, 3.2, 4.4, 0.6}, {DECK_M, 3.2, 4.4, 0.6}};
    solid_loft(mesh, DARK_PANELS, ORIGIN, barge, 2);
    solid_loft(mesh, paint, ORIGIN, barge + 1, 2);
    LOFT(mesh, DECK_PLATES, ORIGIN, {DECK_M, 3.05, 4.25, 0.55}, {DECK_M + 0.05, 3.05, 4.25, 0.55});
    for (int side = 0; side < 2; side++) {
        const Patch lamp = {0.06 + 0.78 * side, 0.16 + 0.78 * side, 0.3, 0.7};
        solid_patch(mesh, RED_LAMP, ORIGIN, barge + 1, FACE_BACK, lamp);
        solid_patch(mesh, WHITE_LAMP, ORIGIN, barge + 1, FACE_FRONT, lamp);
    }
}

static void tank(Mesh *mesh, Material paint, double y_m) {
    const Vec3 base = {0, y_m, 0};
    LATHE(mesh, SILVER_FOIL, base, UP, {1.45, DECK_M}, {1.45, 2.5}, {1.25, 3.05}, {0.75, 3.45}, {0, 3.6});
    solid_rod(mesh, paint, XYZ(0, y_m, 1.7), XYZ(0, y_m, 2.4), 1.47 + mesh->tolerance_m / 2);
}

static void rack(Mesh *mesh, Material paint, int side) {
    const double x = 3.14 * side, top_m = DECK_M + 2 * TIER_M + 0.12;
    solid_rod(mesh, paint, XYZ(x, -3.7, top_m), XYZ(x, 3.7, top_m), 0.09);
    for (int post = -1; post <= 1; post++) {
        const double y = 3.7 * post;
        solid_rod(mesh, paint, XYZ(x, y, DECK_M), XYZ(x, y, top_m), 0.1);
        solid_rod(mesh, paint, XYZ(x, y, top_m), XYZ(1.5 * side, y, top_m), 0.08);
        solid_rod(mesh, paint, XYZ(1.5 * side, y, DECK_M), XYZ(1.5 * side, y, top_m), 0.08);
    }
}

/* Bit 0 of `place` picks the side, bit 1 the end and bit 2 the tier. */
static void container(Mesh *mesh, int place) {
    const Material paints[] = {BLUE_PAINT, RUST_PAINT, GREEN_PAINT, WHITE_PANELS, TEAL_PAINT};
    const Section box[] = {{0.06, 0.72, 1.72}, {TIER_M, 0.72, 1.72}};
    const Vec3 base = {place & 1 ? RACK_M : -RACK_M, place & 2 ? 1.85 : -1.85,
                       DECK_M + (place & 4 ? TIER_M : 0)};
    solid_loft(mesh, paints[place % COUNT_OF(paints)], base, box, COUNT_OF(box));
    solid_patch(mesh, WHITE_PAINT, base, box, place & 1 ? FACE_RIGHT : FACE_LEFT,
                (Patch){0.08, 0.5, 0.62, 0.84});
    solid_patch(mesh, GREY_PANELS, base, box, place & 2 ? FACE_FRONT : FACE_BACK,
                (Patch){0.46, 0.54, 0.05, 0.95});
}

static void radiators(Mesh *mesh) {
    solid_drum(mesh, NIOBIUM, XYZ(0, -3.7, DECK_M), XYZ(0, -3.7, 1.9), 0.5);
    for (int side = -1; side <= 1; side += 2) {
        mesh_place(mesh, XYZ(0, -3.9, 1.5), XYZ(0, 38 * side, 0));
        LOFT(mesh, HOT_RADIATOR, ORIGIN, {0.3, 0.3, 0.05}, {1.2, 0.62, 0.05}, {3.3, 0.62, 0.05});
        solid_rod(mesh, ALLOY, ORIGIN, XYZ(0, 0, 3.35), 0.1);
    }
    mesh_place(mesh, ORIGIN, ORIGIN);
}

static void bridge(Mesh *mesh, const Livery *livery) {
    const Vec3 base = {0, 3.55, 0};
    const Section tower[] = {{DECK_M, 0.85, 0.6, 0.25, -0.1}, {1.8, 0.7, 0.5, 0.25, -0.2}};
    const Section house[] = {{1.6, 0.9, 0.6, 0.3, -0.1},
                             {2.3, 2, 0.82, 0.45},
                             {3.15, 2.2, 0.95, 0.5, 0.08},
                             {3.5, 1.8, 0.72, 0.4}};
    solid_loft(mesh, GREY_PANELS, base, tower, COUNT_OF(tower));
    solid_patch(mesh, BLACK_PAINT, base, tower, FACE_FRONT, (Patch){0.15, 0.85, 0.04, 0.6});
    solid_loft(mesh, livery_body(livery, WHITE_PANELS), base, house, COUNT_OF(house));
    for (int pane = 0; pane < 5; pane++)
        solid_patch(mesh, GLASS, base, house + 1, FACE_FRONT,
                    (Patch){0.2 * pane + 0.015, 0.2 * pane + 0.185, 0.15, 0.9});
    solid_patch(mesh, GLASS, base, house, FACE_FRONT, (Patch){0.33, 0.67, 0.15, 0.9});
    for (LoftFace face = FACE_RIGHT; face <= FACE_BACK_RIGHT; face++)
        if (face != FACE_FRONT)
            solid_patch(mesh, face > FACE_LEFT ? LIT_WINDOW : GLASS, base, house + 1, face,
                        (Patch){0.1, 0.9, 0.3, 0.85});
    solid_rod(mesh, ALLOY, XYZ(-1.3, 3.4, 3.4), XYZ(-1.3, 3.4, 4), 0.06);
    solid_dish(mesh, WHITE_PAINT, XYZ(-1.3, 3.4, 4), XYZ(-0.3, -0.4, 1), 0.6);
}

void model_freighter(Mesh *mesh, int crates, const Livery *livery) {
    const Material paint = livery_body(livery, ORANGE_PAINT);
    deck(mesh, paint);
    for (int place = 0; place < 2 * crates; place++) container(mesh, place);
    for (int side = -1; side <= 1; side += 2) {
        mesh->piece++;
        tank(mesh, paint, 1.52 * side - 0.15);
        mesh->piece++;
        rack(mesh, livery_trim(livery, YELLOW_PAINT), side);
    }
    mesh->piece++;
    radiators(mesh);
    mesh->piece++;
    bridge(mesh, livery);
}
