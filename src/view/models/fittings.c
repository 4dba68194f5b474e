/* What each upgrade adds to a craft. All of them show from behind, where the chase camera is. Each part is
 * drawn at the hauler's size about its own origin, and a hull's table says where it goes. */
#include "view/models/materials.h"
#include "view/models/model.h"
#include "view/models/solids.h"

static const Material COPPER = {226, 132, 84, .metal = 240}, BRIGHT_STEEL = {226, 228, 236, .metal = 245};

/* Of the right one, where there is a pair. */
typedef struct {
    double size; /* of the parts, against the hauler's; 0 if the hull takes none */
    Vec3 at[FITTING_COUNT];
    Vec3 cradle_m;             /* half its width, half its length, and its height */
    double band_x_m, band_y_m; /* half the width and length of what the green band goes round */
} FittingPlaces;

static const FittingPlaces HULLS[] = {[MODEL_HAULER] = {1,
                                                        {[FITTING_CRADLE] = {0, -1.05, 0.62},
                                                         [FITTING_INJECTORS] = {0, -3.02, -1.08},
                                                         [FITTING_LIVERY] = {0, -0.95, 0.3},
                                                         [FITTING_PUMPS] = {1.05, -2.9, -0.4},
                                                         [FITTING_CREST] = {0.1, 1.4, 2.4},
                                                         [FITTING_TANKS] = {2.72, 0, -0.2},
                                                         [FITTING_FLAG] = {1.68, -2.7, 0.6}},
                                                        {1.62, 1.8, 1.33},
                                                        1.82,
                                                        2.1},
                                      [MODEL_SKIFF] = {0.42,
                                                       {[FITTING_CRADLE] = {0, -0.72, 0.15},
                                                        [FITTING_INJECTORS] = {0, -1.2, -0.5},
                                                        [FITTING_LIVERY] = {0, 0, -0.35},
                                                        [FITTING_PUMPS] = {0.62, -1.05, -0.22},
                                                        [FITTING_CREST] = {0, 0.35, 1.28},
                                                        [FITTING_TANKS] = {1.28, -0.15, 0},
                                                        [FITTING_FLAG] = {0.46, -1.3, 0.15}},
                                                       {0.5, 0.56, 0.66},
                                                       0.9,
                                                       1.2},
                                      [MODEL_CRANE] = {1,
                                                       {[FITTING_CRADLE] = {0, -1.75, 0.92},
                                                        [FITTING_INJECTORS] = {0, -1.9, -0.2},
                                                        [FITTING_LIVERY] = {0, -1.75, 0.62},
                                                        [FITTING_PUMPS] = {1.45, -1.7, 0.2},
                                                        [FITTING_CREST] = {0, 0, 3.3},
                                                        [FITTING_TANKS] = {4.05, 0, 0.1},
                                                        [FITTING_FLAG] = {2.7, -2.4, 0.4}},
                                                       {1.62, 0.9, 1.3},
                                                       1.72,
                                                       0.98},
                                      [MODEL_FREIGHTER] = {1.3,
                                                           {[FITTING_CRADLE] = {0, 0, -1.2},
                                                            [FITTING_INJECTORS] = {0, -4.45, -1.95},
                                                            [FITTING_LIVERY] = {0, 0, -2.05},
                                                            [FITTING_PUMPS] = {1.05, -3.75, -0.7},
                                                            [FITTING_CREST] = {0, -1.67, 4.1},
                                                            [FITTING_TANKS] = {3.95, 0, -0.9},
                                                            [FITTING_FLAG] = {3.14, -3.7, 1.4}},
                                                           {3.28, 1.85, 3.7},
                                                           3.26,
                                                           4.46}};

/* A roll cage over the cargo, on springs. */
static void cradle(Mesh *mesh, const FittingPlaces *hull) {
    const Vec3 cage = vec3_scale(hull->cradle_m, 1 / hull->size);
    for (int end = -1; end <= 1; end += 2) {
        const double y = cage.y * end;
        solid_rod(mesh, YELLOW_PAINT, XYZ(-cage.x, y, cage.z), XYZ(cage.x, y, cage.z), 0.06);
        for (int side = -1; side <= 1; side += 2) {
            solid_rod(mesh, BLACK_PAINT, XYZ(cage.x * side, y, 0), XYZ(cage.x * side, y, 0.53), 0.13);
            solid_rod(mesh, YELLOW_PAINT, XYZ(cage.x * side, y, 0.53), XYZ(cage.x * side, y, cage.z), 0.06);
        }
    }
}

/* A copper manifold, and the pipes down to the engine. */
static void injectors(Mesh *mesh) {
    solid_drum(mesh, COPPER, XYZ(-1.2, 0, 0), XYZ(1.2, 0, 0), 0.13);
    for (int side = -1; side <= 1; side += 2)
        solid_rod(mesh, COPPER, XYZ(0.75 * side, 0, 0), XYZ(0.45 * side, 2.2, -0.5), 0.08);
}

/* The fuel company's green. */
static void band(Mesh *mesh, const FittingPlaces *hull) {
    const double x = hull->band_x_m / hull->size, y = hull->band_y_m / hull->size, cut_m = 0.12 * x;
    LOFT(mesh, GREEN_PAINT, ORIGIN, {0, x, y, cut_m}, {0.28, x, y, cut_m});
}

static void pump(Mesh *mesh) {
    solid_drum(mesh, RED_PAINT, ORIGIN, XYZ(0, -0.45, 0), 0.33);
    solid_drum(mesh, BRIGHT_STEEL, XYZ(0, -0.45, 0), XYZ(0, -0.55, 0), 0.15);
}

/* The Guild's shield, gold on blue. */
static void crest(Mesh *mesh) {
    mesh_place(mesh, mesh->shift, XYZ(90, 0, 0));
    LOFT(mesh, BLUE_PAINT, ORIGIN, {-0.04, 0.48, 0.48, 0.26}, {0.04, 0.48, 0.48, 0.26});
    LOFT(mesh, YELLOW_PAINT, ORIGIN, {-0.08, 0.32, 0.32, 0.31}, {0.08, 0.32, 0.32, 0.31});
}

static void saddle_tank(Mesh *mesh) {
    solid_capsule(mesh, WHITE_CLOTH, XYZ(0, -1.2, 0), XYZ(0, 1.2, 0), 0.6);
    solid_rod(mesh, ORANGE_PAINT, XYZ(0, -0.9, 0), XYZ(0, -0.55, 0),
              0.62 + mesh->tolerance_m / (2 * mesh->scale));
}

/* With no air, it hangs from a rod. */
static void flag(Mesh *mesh) {
    const Material stripes[] = {YELLOW_PAINT, TEAL_PAINT, YELLOW_PAINT};
    solid_rod(mesh, ALLOY, ORIGIN, XYZ(0, 0, 2.7), 0.035);
    mesh_place(mesh, mesh->shift, XYZ(0, 0, -30));
    for (int i = 0; i < COUNT_OF(stripes); i++)
        solid_box(mesh, stripes[i], XYZ(0.68, 0, 2.5 - 0.28 * i), XYZ(1.3, 0.03, 0.28));
}

/* These follow the craft's file, as the engines do. */
static void long_nozzles(Mesh *mesh, const Craft *craft) {
    const double r = craft->engine_radius_m;
    const Vec3 down = {0, 0, -1};
    mesh->scale = 1;
    mesh_place(mesh, ORIGIN, ORIGIN);
    for (int i = 0; i < craft_nozzle_count(craft); i++) {
        if (!craft_nozzle_is_main(i)) continue;
        const Vec3 mouth = craft_nozzle(craft, i).position;
        LATHE(mesh, BRIGHT_STEEL, mouth, down, {0.89 * r, -0.7 * r}, {1.14 * r, 0}, {1.31 * r, 0.6 * r});
        LATHE(mesh, BLACK_PAINT, mouth, down, {1.31 * r, 0.6 * r}, {r, 0});
    }
}

static void build_part(Mesh *mesh, const FittingPlaces *hull, Fitting part) {
    switch (part) {
    case FITTING_CRADLE: cradle(mesh, hull); break;
    case FITTING_INJECTORS: injectors(mesh); break;
    case FITTING_LIVERY: band(mesh, hull); break;
    case FITTING_PUMPS: pump(mesh); break;
    case FITTING_CREST: crest(mesh); break;
    case FITTING_TANKS: saddle_tank(mesh); break;
    case FITTING_FLAG: flag(mesh); break;
    case FITTING_NONE:
    case FITTING_NOZZLE:
    case FITTING_COUNT: break;
    }
}

void model_fittings(Mesh *mesh, const Craft *craft, unsigned parts) {
    const FittingPlaces *hull = &HULLS[craft->model];
    if (hull->size == 0) return;
    mesh->scale *= hull->size;
    for (Fitting part = FITTING_NONE + 1; part < FITTING_COUNT; part++) {
        const int copies = !(parts & 1u << part) ? 0 : part == FITTING_PUMPS || part == FITTING_TANKS ? 2 : 1;
        for (int copy = 0; copy < copies; copy++) {
            mesh_place(mesh, vec3_scale(craft_corner(hull->at[part], copy), 1 / hull->size), ORIGIN);
            build_part(mesh, hull, part);
        }
    }
    if (parts & 1u << FITTING_NOZZLE) long_nozzles(mesh, craft);
}
