#include "view/models/model.h"

#include "view/hall/models.h"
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

static bool colour_equals(Colour a, Colour b) { return a.r == b.r && a.g == b.g && a.b == b.b; }

static bool livery_equals(const Livery *a, const Livery *b) {
    return a->parts == b->parts && a->painted == b->painted && colour_equals(a->body, b->body) &&
           colour_equals(a->trim, b->trim) && a->wear == b->wear;
}

bool shape_equals(const Shape *a, const Shape *b) {
    return a->kind == b->kind && a->variant == b->variant && a->craft == b->craft &&
           a->landmark == b->landmark && a->text == b->text && livery_equals(&a->livery, &b->livery) &&
           vec3_distance(a->size_m, b->size_m) == 0;
}

Mesh model_build(const Shape *shape, double tolerance_m) {
    Mesh mesh = mesh_begin(tolerance_m, shape->kind == SHAPE_WRECKAGE ? shape->variant : MESH_WHOLE);
    const Vec3 size = shape->size_m;
    switch (shape->kind) {
    case SHAPE_CRAFT: model_craft(&mesh, shape->craft, shape->variant, &shape->livery); break;
    case SHAPE_WRECKAGE: model_craft(&mesh, shape->craft, 0, &shape->livery); break;
    case SHAPE_PARACHUTE: parachute(&mesh, size.x); break;
    case SHAPE_SLUNG: model_slung(&mesh, (SlungKind)shape->variant, size); break;
    case SHAPE_HOOK: model_hook(&mesh); break;
    case SHAPE_LANDMARK: model_landmark(&mesh, shape->landmark); break;
    case SHAPE_CRATE: model_crate(&mesh, ORIGIN, shape->variant); break;
    case SHAPE_STRUCTURE: model_structure(&mesh, (StructureKind)shape->variant, size); break;
    case SHAPE_HALL: hall_model(&mesh, shape->text); break;
    case SHAPE_DECK: hall_deck_model(&mesh); break;
    case SHAPE_HATCH: hall_hatch_model(&mesh); break;
    case SHAPE_COVER: hall_cover_model(&mesh); break;
    }
    return mesh;
}
