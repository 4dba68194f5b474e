/* What hangs from the Crane. Each load fills its box, of which `half` is half, and is lifted by that box's
 * top corners. */
#include "view/models/materials.h"
#include "view/models/model.h"
#include "view/models/solids.h"

static const Material SCORCHED_FOIL = {128, 82, 38, .metal = 150, .crinkle = 255},
                      SCORCHED_PANELS = {150, 142, 130, .metal = 30, .crinkle = 150, .seams = 220};

static double least_of(Vec3 v) { return fmin(v.x, fmin(v.y, v.z)); }

static double beam_m(Vec3 half) { return 0.1 * least_of(half); }

/* Four posts with a lug on each, from the top of the box down to `foot_m`. */
static void lifting_posts(Mesh *mesh, Vec3 half, double foot_m) {
    const double side_m = beam_m(half);
    for (int corner = 0; corner < 4; corner++) {
        const Vec3 top = craft_corner(vec3_sub(half, XYZ(side_m, side_m, side_m / 2)), corner);
        solid_box(mesh, DARK_PANELS, XYZ(top.x, top.y, (top.z + foot_m) / 2),
                  XYZ(side_m, side_m, top.z - foot_m));
        solid_box(mesh, YELLOW_PAINT, top, XYZ(2 * side_m, 2 * side_m, side_m));
    }
}

/* A frame round the top of the box, which holds the posts apart. */
static void spreader(Mesh *mesh, Vec3 half) {
    const double side_m = beam_m(half);
    const Vec3 corner = vec3_sub(half, XYZ(side_m, side_m, side_m / 2));
    for (int i = 0; i < 4; i++)
        solid_rod(mesh, YELLOW_PAINT, craft_corner(corner, i), craft_corner(corner, (i + 1) % 4),
                  0.45 * side_m);
}

static void container(Mesh *mesh, Vec3 half) {
    const double side_m = beam_m(half);
    const Section sides[] = {{side_m - half.z, half.x - side_m, half.y - side_m},
                             {half.z - side_m, half.x - side_m, half.y - side_m}};
    solid_loft(mesh, ORANGE_PAINT, ORIGIN, sides, COUNT_OF(sides));
    for (LoftFace face = FACE_RIGHT; face <= FACE_BACK; face += 2)
        solid_patch(mesh, WHITE_PAINT, ORIGIN, sides, face, (Patch){0.1, 0.9, 0.62, 0.8});
    solid_box(mesh, DARK_PANELS, XYZ(0, 0, side_m / 2 - half.z), XYZ(2 * half.x, 2 * half.y, side_m));
    lifting_posts(mesh, half, -half.z);
}

/* A small lander, burnt and stove in, with its cabin askew and its legs broken. */
static void wreck(Mesh *mesh, Vec3 half) {
    const double x = half.x, y = half.y, z = half.z, r = least_of(half);
    const Section stage[] = {{-z, 0.5 * x, 0.6 * y, 0.2 * r},
                             {-0.7 * z, 0.72 * x, 0.74 * y, 0.35 * r},
                             {-0.1 * z, 0.66 * x, 0.7 * y, 0.3 * r, 0.06 * y}};
    solid_loft(mesh, SCORCHED_FOIL, ORIGIN, stage, COUNT_OF(stage));
    solid_patch(mesh, BLACK_FOIL, ORIGIN, stage + 1, FACE_BACK, (Patch){0.1, 0.7, 0, 1});
    solid_patch(mesh, BLACK_FOIL, ORIGIN, stage + 1, FACE_RIGHT, (Patch){0.4, 1, 0.2, 1});
    solid_capsule(mesh, SILVER_FOIL, XYZ(-0.35 * x, -0.45 * y, 0), XYZ(-0.3 * x, -0.3 * y, 0), 0.36 * r);
    solid_nozzle(mesh, NIOBIUM, XYZ(0.3 * x, -0.3 * y, -0.1 * z), XYZ(0.55 * x, -0.75 * y, 0.25 * z),
                 0.3 * r);

    const Vec3 knees[] = {{0.96, 0.9, -0.5}, {-0.95, 0.95, 0.1}, {-0.92, -0.96, -0.6}, {0.86, -0.84, -0.35}};
    const Vec3 ankles[] = {{0.7, 0.97, -0.95}, {-0.8, 0.7, 0.6}, {-0.97, -0.6, -0.95}};
    for (int leg = 0; leg < COUNT_OF(knees); leg++) {
        const Vec3 knee = {knees[leg].x * x, knees[leg].y * y, knees[leg].z * z};
        solid_rod(mesh, WHITE_PAINT, craft_corner(XYZ(0.5 * x, 0.5 * y, -0.3 * z), leg), knee, 0.06 * r);
        if (leg < COUNT_OF(ankles))
            solid_rod(mesh, ALLOY, knee, XYZ(ankles[leg].x * x, ankles[leg].y * y, ankles[leg].z * z),
                      0.045 * r);
    }
    spreader(mesh, half);
    for (int chain = 0; chain < 4; chain++)
        solid_rod(mesh, ALLOY, craft_corner(vec3_scale(half, 0.93), chain),
                  craft_corner(XYZ(0.55 * x, 0.6 * y, -0.2 * z), chain), 0.03 * r);

    const Section cabin[] = {{-0.2 * z, 0.46 * x, 0.36 * y, 0.2 * r},
                             {0.1 * z, 0.48 * x, 0.38 * y, 0.2 * r},
                             {0.6 * z, 0.32 * x, 0.24 * y, 0.14 * r}};
    mesh_place(mesh, XYZ(0.08 * x, 0.3 * y, 0), XYZ(-12, 14, 20));
    solid_loft(mesh, SCORCHED_PANELS, ORIGIN, cabin, COUNT_OF(cabin));
    for (LoftFace face = FACE_RIGHT; face <= FACE_BACK; face += 2) {
        solid_patch(mesh, RUST_PAINT, ORIGIN, cabin, face, (Patch){0, 1, 0.55, 0.95});
        solid_patch(mesh, BLACK_PAINT, ORIGIN, cabin + 1, face, (Patch){0.15, 0.85, 0.2, 0.8});
    }
}

/* A pressure hull on a pallet, with a docking collar at each end. */
static void module(Mesh *mesh, Vec3 half) {
    const double x = half.x, y = 0.9 * half.y, z = half.z, r = least_of(half);
    const double across_m = 0.96 * x, up_m = 0.92 * z, cut_m = 0.5 * fmin(across_m, up_m);
    solid_box(mesh, DARK_PANELS, XYZ(0, 0, -0.95 * z), XYZ(2 * x, 2 * half.y, 0.1 * z));
    lifting_posts(mesh, half, -z);
    spreader(mesh, half);

    mesh_place(mesh, XYZ(0, 0, 0.02 * z), XYZ(90, 0, 0)); /* the loft's z now runs aft */
    const Section hull[] = {{-y, 0.7 * across_m, 0.7 * up_m, 0.7 * cut_m},
                            {-0.8 * y, across_m, up_m, cut_m},
                            {0.8 * y, across_m, up_m, cut_m},
                            {y, 0.7 * across_m, 0.7 * up_m, 0.7 * cut_m}};
    solid_loft(mesh, WHITE_PANELS, ORIGIN, hull, COUNT_OF(hull));
    solid_patch(mesh, SOLAR_CELLS, ORIGIN, hull + 1, FACE_FRONT, (Patch){0.08, 0.92, 0.2, 0.8});
    for (int window = 0; window < 6; window++)
        solid_patch(mesh, GLASS, ORIGIN, hull + 1, window < 3 ? FACE_RIGHT : FACE_LEFT,
                    (Patch){0.3, 0.7, 0.23 + 0.2 * (window % 3), 0.37 + 0.2 * (window % 3)});
    for (int end = -1; end <= 1; end += 2) {
        LOFT(mesh, ORANGE_PAINT, XYZ(0, 0, 0.62 * y * end), {-0.07 * y, x, 1.04 * up_m, cut_m},
             {0.07 * y, x, 1.04 * up_m, cut_m});
        solid_drum(mesh, GREY_PANELS, XYZ(0, 0, y * end), XYZ(0, 0, 0.99 * half.y * end), 0.46 * r);
        solid_drum(mesh, BLUE_PAINT, XYZ(0, 0, y * end), XYZ(0, 0, half.y * end), 0.34 * r);
    }
}

void model_slung(Mesh *mesh, SlungKind kind, Vec3 size_m) {
    void (*const builders[SLUNG_KINDS])(Mesh *, Vec3) = {
        [SLUNG_BOX] = container, [SLUNG_WRECK] = wreck, [SLUNG_MODULE] = module};
    builders[kind](mesh, vec3_scale(size_m, 0.5));
}

void model_hook(Mesh *mesh) {
    LOFT(mesh, YELLOW_PAINT, ORIGIN, {0.45, 0.14, 0.12}, {0.65, 0.32, 0.16}, {1, 0.32, 0.16},
         {1.2, 0.1, 0.1});
    solid_drum(mesh, BLACK_PAINT, XYZ(0, -0.19, 0.82), XYZ(0, 0.19, 0.82), 0.15);
    const Vec3 bend[] = {{0, 0, 0.45},      {0, 0, 0.3},      {-0.18, 0, 0.12},
                         {-0.14, 0, -0.08}, {0.06, 0, -0.12}, {0.2, 0, 0.1}};
    for (int i = 1; i < COUNT_OF(bend); i++) solid_capsule(mesh, ALLOY, bend[i - 1], bend[i], 0.06);
}
