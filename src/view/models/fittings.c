/* What each upgrade adds to the hauler. All of them show from behind, where the chase camera is. */
#include "view/models/materials.h"
#include "view/models/model.h"
#include "view/models/solids.h"

static const Material COPPER = {226, 132, 84, .metal = 240}, BRIGHT_STEEL = {226, 228, 236, .metal = 245};

/* A roll cage over the bed, on springs. */
static void cradle(Mesh *mesh) {
    for (int hoop = 0; hoop < 2; hoop++) {
        const double y = -2.85 + 3.6 * hoop;
        solid_rod(mesh, YELLOW_PAINT, XYZ(-1.62, y, 1.95), XYZ(1.62, y, 1.95), 0.06);
        for (int side = -1; side <= 1; side += 2) {
            solid_rod(mesh, BLACK_PAINT, XYZ(1.62 * side, y, 0.62), XYZ(1.62 * side, y, 1.15), 0.13);
            solid_rod(mesh, YELLOW_PAINT, XYZ(1.62 * side, y, 1.15), XYZ(1.62 * side, y, 1.95), 0.06);
        }
    }
}

/* A copper manifold, and the pipes down to the engine. */
static void injectors(Mesh *mesh) {
    solid_drum(mesh, COPPER, XYZ(-1.2, -3.02, -1.08), XYZ(1.2, -3.02, -1.08), 0.13);
    for (int side = -1; side <= 1; side += 2)
        solid_rod(mesh, COPPER, XYZ(0.75 * side, -3.02, -1.08), XYZ(0.45 * side, -0.4, -1.7), 0.08);
}

/* The fuel company's green. */
static void livery(Mesh *mesh) {
    LOFT(mesh, GREEN_PAINT, XYZ(0, -0.95, 0), {0.3, 1.82, 2.1, 0.15}, {0.6, 1.82, 2.1, 0.15});
}

static void pumps(Mesh *mesh) {
    for (int side = -1; side <= 1; side += 2) {
        solid_drum(mesh, RED_PAINT, XYZ(1.05 * side, -2.9, -0.4), XYZ(1.05 * side, -3.35, -0.4), 0.33);
        solid_drum(mesh, BRIGHT_STEEL, XYZ(1.05 * side, -3.35, -0.4), XYZ(1.05 * side, -3.45, -0.4), 0.15);
    }
}

/* The Guild's shield, gold on blue, stands on the cab. */
static void crest(Mesh *mesh) {
    mesh_place(mesh, XYZ(0.1, 1.4, 2.4), XYZ(90, 0, 0));
    LOFT(mesh, BLUE_PAINT, ORIGIN, {-0.04, 0.48, 0.48, 0.26}, {0.04, 0.48, 0.48, 0.26});
    LOFT(mesh, YELLOW_PAINT, ORIGIN, {-0.08, 0.32, 0.32, 0.31}, {0.08, 0.32, 0.32, 0.31});
    mesh_place(mesh, ORIGIN, ORIGIN);
}

static void saddle_tanks(Mesh *mesh) {
    for (int side = -1; side <= 1; side += 2) {
        const double x = 2.72 * side;
        solid_capsule(mesh, WHITE_CLOTH, XYZ(x, -1.2, -0.2), XYZ(x, 1.2, -0.2), 0.6);
        solid_rod(mesh, ORANGE_PAINT, XYZ(x, -0.9, -0.2), XYZ(x, -0.55, -0.2), 0.62 + mesh->tolerance_m / 2);
    }
}

static void long_nozzle(Mesh *mesh) {
    LATHE(mesh, BRIGHT_STEEL, ORIGIN, XYZ(0, 0, -1), {0.62, 1.5}, {0.8, 2}, {0.92, 2.45});
    LATHE(mesh, BLACK_PAINT, ORIGIN, XYZ(0, 0, -1), {0.92, 2.45}, {0.7, 2});
}

/* With no air, it hangs from a rod. */
static void flag(Mesh *mesh) {
    const Material stripes[] = {YELLOW_PAINT, TEAL_PAINT, YELLOW_PAINT};
    solid_rod(mesh, ALLOY, XYZ(1.68, -2.7, 0.6), XYZ(1.68, -2.7, 3.3), 0.035);
    mesh_place(mesh, XYZ(1.68, -2.7, 3.1), XYZ(0, 0, -30));
    for (int i = 0; i < COUNT_OF(stripes); i++)
        solid_box(mesh, stripes[i], XYZ(0.68, 0, -0.28 * i), XYZ(1.3, 0.03, 0.28));
    mesh_place(mesh, ORIGIN, ORIGIN);
}

void model_fittings(Mesh *mesh, unsigned parts) {
    void (*const builders[FITTING_COUNT])(Mesh *) = {
        [FITTING_CRADLE] = cradle,      [FITTING_INJECTORS] = injectors,
        [FITTING_LIVERY] = livery,      [FITTING_PUMPS] = pumps,
        [FITTING_CREST] = crest,        [FITTING_TANKS] = saddle_tanks,
        [FITTING_NOZZLE] = long_nozzle, [FITTING_FLAG] = flag};
    for (Fitting part = FITTING_NONE + 1; part < FITTING_COUNT; part++)
        if (parts & 1u << part) builders[part](mesh);
}
