/* The freighters that fly the timetable: four containers standing round one tall tank, with a bridge on top.
 */
#include "view/models/materials.h"
#include "view/models/model.h"
#include "view/models/solids.h"

const Craft FREIGHTER = {.hull_low = {-2.9, -2.9, -2.6},
                         .hull_high = {2.9, 2.9, 4.9},
                         .hip = {2.7, 2.7, -1.9},
                         .foot = {3.7, 3.7, -4.1},
                         .engine = {0, 0, -3.6},
                         .engine_radius_m = 1.05};

static void leg(Mesh *mesh, int corner) {
    const Vec3 sole = craft_corner(FREIGHTER.foot, corner);
    solid_rod(mesh, YELLOW_PAINT, craft_corner(FREIGHTER.hip, corner), sole, 0.19);
    solid_rod(mesh, NIOBIUM, craft_corner(XYZ(1.5, 1.5, -2.5), corner), sole, 0.1);
    LATHE(mesh, DARK_PANELS, sole, UP, {0.7, 0}, {0, 0.4});
}

static void container(Mesh *mesh, int place, int livery) {
    const Material paints[] = {BLUE_PAINT, RUST_PAINT, GREEN_PAINT, WHITE_PANELS, TEAL_PAINT};
    const Section box[] = {{-1.6, 1.3, 0.75}, {2.3, 1.3, 0.75}};
    const Vec3 base = {0, 2.2, 0};
    mesh_place(mesh, ORIGIN, XYZ(0, 0, 90 * place));
    solid_loft(mesh, paints[(livery + place * (1 + livery % 2)) % COUNT_OF(paints)], base, box,
               COUNT_OF(box));
    solid_patch(mesh, WHITE_PAINT, base, box, FACE_FRONT, (Patch){0.12, 0.88, 0.72, 0.84});
}

void model_freighter(Mesh *mesh, int livery) {
    for (int corner = 0; corner < CRAFT_LEGS; corner++) leg(mesh, corner);
    solid_nozzle(mesh, NIOBIUM, XYZ(0, 0, -2), FREIGHTER.engine, FREIGHTER.engine_radius_m);
    LOFT(mesh, DARK_PANELS, ORIGIN, {-2.6, 1.9, 1.9, 0.4}, {-2, 3, 3, 0.4});
    LOFT(mesh, YELLOW_PAINT, ORIGIN, {-2, 3.05, 3.05, 0.4}, {-1.6, 3.05, 3.05, 0.4});
    LATHE(mesh, SILVER_FOIL, ORIGIN, UP, {1.75, -1.6}, {1.75, 2.6}, {1.45, 3.2}, {0.8, 3.6});

    const Section bridge[] = {
        {3.4, 0.9, 0.9, 0.4}, {3.8, 1.4, 1.4, 0.6}, {4.5, 1.5, 1.5, 0.65}, {4.9, 0.9, 0.9, 0.4}};
    solid_loft(mesh, WHITE_PANELS, ORIGIN, bridge, COUNT_OF(bridge));
    for (LoftFace face = FACE_RIGHT; face <= FACE_BACK_RIGHT; face++)
        solid_patch(mesh, face % 2 ? GLASS : LIT_WINDOW, ORIGIN, bridge + 1, face,
                    (Patch){0.08, 0.92, 0.25, 0.9});
    for (int place = 0; place < 4; place++) container(mesh, place, livery);
}
