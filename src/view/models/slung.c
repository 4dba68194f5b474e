/* What hangs from the Crane. */
#include "view/models/materials.h"
#include "view/models/model.h"
#include "view/models/solids.h"

/* A container in a frame, with a lifting eye at each corner. */
static void container(Mesh *mesh, Vec3 size_m) {
    const Vec3 half = vec3_scale(size_m, 0.5);
    const double beam_m = 0.07 * fmin(size_m.x, size_m.z);
    const Section box[] = {{beam_m - half.z, half.x - beam_m / 2, half.y - beam_m / 2},
                           {half.z - beam_m / 2, half.x - beam_m / 2, half.y - beam_m / 2}};
    solid_loft(mesh, ORANGE_PAINT, ORIGIN, box, COUNT_OF(box));
    for (LoftFace face = FACE_RIGHT; face <= FACE_BACK; face += 2)
        solid_patch(mesh, WHITE_PAINT, ORIGIN, box, face, (Patch){0.1, 0.9, 0.62, 0.8});
    solid_box(mesh, DARK_PANELS, XYZ(0, 0, beam_m / 2 - half.z), XYZ(size_m.x, size_m.y, beam_m));
    for (int corner = 0; corner < 4; corner++) {
        const Vec3 post = craft_corner(XYZ(half.x - beam_m / 2, half.y - beam_m / 2, 0), corner);
        solid_box(mesh, DARK_PANELS, post, XYZ(beam_m, beam_m, size_m.z));
        solid_box(mesh, YELLOW_PAINT, vec3_add(post, XYZ(0, 0, half.z)),
                  XYZ(1.5 * beam_m, 1.5 * beam_m, beam_m));
    }
}

void model_slung(Mesh *mesh, SlungKind kind, Vec3 size_m) {
    (void)kind;
    container(mesh, size_m);
}

void model_hook(Mesh *mesh) {
    LOFT(mesh, YELLOW_PAINT, ORIGIN, {0.45, 0.14, 0.12}, {0.65, 0.32, 0.16}, {1, 0.32, 0.16},
         {1.2, 0.1, 0.1});
    solid_drum(mesh, BLACK_PAINT, XYZ(0, -0.19, 0.82), XYZ(0, 0.19, 0.82), 0.15);
    const Vec3 bend[] = {{0, 0, 0.45},      {0, 0, 0.3},      {-0.18, 0, 0.12},
                         {-0.14, 0, -0.08}, {0.06, 0, -0.12}, {0.2, 0, 0.1}};
    for (int i = 1; i < COUNT_OF(bend); i++) solid_capsule(mesh, ALLOY, bend[i - 1], bend[i], 0.06);
}
