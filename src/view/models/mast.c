#include "view/models/mast.h"

#include "flight/craft.h"
#include "math/scalar.h"
#include "view/models/materials.h"
#include "view/models/solids.h"

static const double FOOTING_M = -0.3, LATTICE_SHARE = 0.88;

int mast_struts(Vec3 size_m, double tolerance_m, Strut struts[MAST_STRUTS_MAX]) {
    const double height_m = LATTICE_SHARE * size_m.z, chord_m = 0.03 * size_m.x + 0.02;
    const bool braced = tolerance_m < 1.2 * chord_m;
    const double leg_m = braced ? chord_m : 1.7 * chord_m;
    const int bays = braced ? clamp_int((int)(height_m / size_m.x), 3, MAST_BAYS_MAX) : 3;
    const Vec3 foot = {size_m.x / 2, size_m.y / 2, FOOTING_M}, top = {size_m.x / 7, size_m.y / 7, height_m};
    int count = 0;
    for (int bay = 0; bay < bays; bay++) {
        const Vec3 low = vec3_lerp(foot, top, (double)bay / bays),
                   high = vec3_lerp(foot, top, (bay + 1.0) / bays);
        for (int corner = 0; corner < 4; corner++) {
            const int next = (corner + 1) % 4;
            struts[count++] = (Strut){craft_corner(low, corner), craft_corner(high, corner), leg_m,
                                      bay % 2 ? ORANGE_PAINT : WHITE_PAINT};
            if (braced)
                struts[count++] = (Strut){craft_corner(low, bay % 2 ? corner : next),
                                          craft_corner(high, bay % 2 ? next : corner), 0.55 * chord_m, ALLOY};
        }
    }
    struts[count++] = (Strut){{0, 0, height_m}, {0, 0, size_m.z}, leg_m, WHITE_PAINT};
    return count;
}

Strut mast_dish(Vec3 size_m) {
    const double radius_m = 0.5 * size_m.x, y = 0.28 * size_m.y, z = 0.8 * LATTICE_SHARE * size_m.z;
    return (Strut){{0, y, z - 0.8 * radius_m}, {0, y, z + 0.8 * radius_m}, radius_m, WHITE_PAINT};
}

void model_mast(Mesh *mesh, Vec3 size_m) {
    const Strut dish = mast_dish(size_m);
    solid_dish(mesh, dish.material, vec3_lerp(dish.from, dish.to, 0.5), XYZ(0.2, 1, 0.6), dish.radius_m);
    solid_box(mesh, GREY_PANELS, XYZ(0, 0, LATTICE_SHARE * size_m.z),
              XYZ(0.55 * size_m.x, 0.55 * size_m.y, 0.2));
    solid_capsule(mesh, RED_LAMP, XYZ(0, 0, size_m.z), XYZ(0, 0, size_m.z), 0.22);
    solid_box(mesh, GOLD_FOIL, XYZ(0, 0, 0.2 * size_m.x),
              XYZ(0.5 * size_m.x, 0.5 * size_m.y, 0.5 * size_m.x));

    /* Struts far thinner than a pixel still show, faintly, by their outlines. */
    Strut struts[MAST_STRUTS_MAX];
    const int count = mast_struts(size_m, mesh->tolerance_m, struts);
    mesh->keep_all = true;
    for (const Strut *strut = struts; strut < struts + count; strut++)
        solid_rod(mesh, strut->material, strut->from, strut->to, strut->radius_m);
    mesh->keep_all = false;
}
