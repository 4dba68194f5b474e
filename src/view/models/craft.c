/* What all craft share, and the two plainer hulls. Legs and nozzles stand where the craft's file puts them.
 * Each hull is drawn at the size of the shipped craft, and scaled to the file's. */
#include "view/models/materials.h"
#include "view/models/model.h"
#include "view/models/solids.h"

enum { WEAR_STAGES = 3 };

static Material paint_of(Colour colour) {
    return (Material){(uint8_t)lrintf(255 * colour.r), (uint8_t)lrintf(255 * colour.g),
                      (uint8_t)lrintf(255 * colour.b), .metal = 45, .seams = 110};
}

Material livery_body(const Livery *livery, Material bare) {
    return livery->painted ? paint_of(livery->body) : bare;
}
Material livery_trim(const Livery *livery, Material bare) {
    return livery->painted ? paint_of(livery->trim) : bare;
}

static Material grimy(Material material, int wear) {
    const double kept = 1 - 0.22 * wear;
    material.r = (uint8_t)(kept * material.r);
    material.g = (uint8_t)(kept * kept * material.g);
    material.b = (uint8_t)(kept * kept * kept * material.b);
    return material;
}

/* A worn leg is bound with tape, and then splinted. `r` is the radius of its main strut. */
static void mend_leg(Mesh *mesh, Vec3 knee, Vec3 ankle, double r, int wear) {
    for (int turn = 0; wear >= 2 && turn < 4; turn++)
        solid_drum(mesh, turn % 2 ? WHITE_PAINT : RED_PAINT, vec3_lerp(knee, ankle, 0.2 + 0.13 * turn),
                   vec3_lerp(knee, ankle, 0.33 + 0.13 * turn), 1.5 * r);
    if (wear < WEAR_STAGES) return;
    const Vec3 over = {0, 0, 2.6 * r};
    solid_rod(mesh, RUST_PAINT, vec3_add(vec3_lerp(knee, ankle, -0.6), over), vec3_add(ankle, over), 0.8 * r);
}

static void leg(Mesh *mesh, const Craft *craft, int corner, int wear) {
    const Vec3 hip = craft_corner(craft->hip, corner), sole = craft_corner(craft->foot, corner);
    const double r = 0.03 * vec3_distance(hip, sole); /* of the main strut */
    const Vec3 ankle = vec3_add(sole, XYZ(0, 0, 2 * r)), knee = vec3_lerp(hip, ankle, 0.58);
    const bool apollo = craft->model == MODEL_LM;
    solid_rod(mesh, grimy(apollo ? BLACK_FOIL : WHITE_PAINT, wear), hip, vec3_lerp(hip, knee, 0.35),
              1.25 * r);
    solid_rod(mesh, wear >= 2 ? BLACK_FOIL : grimy(GOLD_FOIL, wear), vec3_lerp(hip, knee, 0.35), knee,
              1.2 * r);
    solid_rod(mesh, grimy(apollo ? AMBER_FOIL : ALLOY, wear), knee, ankle, 0.75 * r);
    mend_leg(mesh, knee, ankle, r, wear);
    solid_drum(mesh, NIOBIUM, vec3_lerp(hip, knee, 0.95), vec3_lerp(hip, knee, 1.05), 1.5 * r);
    LATHE(mesh, grimy(GOLD_FOIL, wear), sole, UP, {0, 0}, {3.4 * r, 0.2 * r}, {5 * r, 1.7 * r},
          {1.3 * r, 1.4 * r}, {0, 2.6 * r});

    const double belly_m = craft->hull_low.z + r;
    const Vec3 anchors[] = {{hip.x, 0.45 * hip.y, belly_m}, {0.3 * hip.x, hip.y, belly_m}};
    for (int i = 0; i < COUNT_OF(anchors); i++) {
        solid_rod(mesh, apollo ? GOLD_FOIL : ALLOY, anchors[i], knee, 0.55 * r);
        solid_rod(mesh, BLACK_PAINT, anchors[i], hip, 0.4 * r);
    }
    if (apollo && corner == 0) { /* the ladder */
        const Vec3 out = vec3_scale(vec3_unit(XYZ(hip.x, hip.y, 0)), 2.6 * r),
                   across = {1.1 * out.y, -1.1 * out.x, 0};
        const Vec3 top = vec3_add(hip, out), bottom = vec3_add(vec3_lerp(hip, ankle, 0.72), out);
        solid_rod(mesh, ALLOY, vec3_add(top, across), vec3_add(bottom, across), 0.25 * r);
        solid_rod(mesh, ALLOY, vec3_sub(top, across), vec3_sub(bottom, across), 0.25 * r);
        for (int rung = 0; rung < 9; rung++) {
            const Vec3 middle = vec3_lerp(top, bottom, rung / 8.0);
            solid_rod(mesh, ALLOY, vec3_add(middle, across), vec3_sub(middle, across), 0.2 * r);
        }
    }
}

static void engines(Mesh *mesh, const Craft *craft) {
    const double r = craft->engine_radius_m;
    mesh->piece = PIECE_ENGINE;
    for (int i = 0; i < craft_nozzle_count(craft); i++) {
        const Vec3 mouth = craft_nozzle(craft, i).position;
        if (craft_nozzle_is_main(i))
            solid_nozzle(mesh, NIOBIUM, vec3_add(mouth, XYZ(0, 0, 2.1 * r)), mouth, r);
    }
    for (int corner = 0; corner < CRAFT_LEGS; corner++) {
        const Vec3 cluster = craft_corner(craft->thruster, corner);
        const double size_m = 0.09 * hypot(cluster.x, cluster.y);
        mesh->piece = PIECE_HULL;
        solid_box(mesh, SILVER_FOIL, cluster, XYZ(size_m, size_m, 1.2 * size_m));
        for (int brace = -1; brace <= 1; brace += 2)
            solid_rod(mesh, ALLOY, cluster,
                      XYZ(0.6 * cluster.x, 0.8 * cluster.y, cluster.z + (1.3 * brace - 1.3) * size_m),
                      0.12 * size_m);
    }
    for (int i = 1; !craft_nozzle_is_main(i); i++) {
        const Nozzle nozzle = craft_nozzle(craft, i);
        solid_nozzle(mesh, NIOBIUM, vec3_add_scaled(nozzle.position, nozzle.exhaust, -3 * nozzle.radius_m),
                     nozzle.position, nozzle.radius_m);
    }
}

static void capsule(Mesh *mesh) {
    LOFT(mesh, GOLD_FOIL, ORIGIN, {-0.2, 0.56, 0.56, 0.3}, {-0.14, 0.66, 0.66, 0.36},
         {0.1, 0.66, 0.66, 0.36});
    mesh->piece++;
    LATHE(mesh, WHITE_PANELS, ORIGIN, UP, {0, 0.1}, {0.7, 0.1}, {0.7, 0.14});
    LATHE(mesh, WHITE_CLOTH, ORIGIN, UP, {0.7, 0.14}, {0.48, 0.4}, {0.22, 0.6});
    LATHE(mesh, ORANGE_PAINT, ORIGIN, UP, {0.64, 0.218}, {0.57, 0.3});
    mesh->piece++;
    solid_drum(mesh, GREY_PANELS, XYZ(0, 0, 0.56), XYZ(0, 0, 0.7), 0.22);
    solid_rod(mesh, ALLOY, XYZ(-0.3, -0.3, 0.4), XYZ(-0.34, -0.34, 0.85), 0.01);
    solid_dish(mesh, WHITE_PAINT, XYZ(-0.34, -0.34, 0.85), XYZ(-0.3, -0.4, 1), 0.15);
    solid_drum(mesh, GLASS, XYZ(0, 0.38, 0.37), XYZ(0, 0.52, 0.44), 0.07);
    for (int side = -1; side <= 1; side += 2) {
        mesh->piece++;
        solid_capsule(mesh, SILVER_FOIL, XYZ(0.6 * side, -0.08, -0.04), XYZ(0.6 * side, 0.08, -0.04), 0.14);
    }
}

/* The outline of the arcade machines: an eight-sided cabin on a box. */
static void classic(Mesh *mesh) {
    const Section stage[] = {{-2, 1.7, 1.05, 0.2}, {-1.8, 1.9, 1.2, 0.25}, {-0.3, 1.9, 1.2, 0.25}};
    solid_loft(mesh, GOLD_FOIL, ORIGIN, stage, COUNT_OF(stage));
    solid_patch(mesh, BLACK_FOIL, ORIGIN, stage + 1, FACE_BACK, (Patch){0.36, 0.64, 0.1, 0.9});
    mesh->piece++;
    LOFT(mesh, DARK_PANELS, ORIGIN, {-0.3, 1.2, 0.9, 0.2}, {0.15, 0.9, 0.8, 0.2});
    solid_box(mesh, ORANGE_PAINT, XYZ(0, 0, -0.24), XYZ(3.84, 2.44, 0.16));
    for (int side = -1; side <= 1; side += 2) {
        mesh->piece++;
        solid_capsule(mesh, SILVER_FOIL, XYZ(1.45 * side, -0.5, 0.24), XYZ(1.45 * side, 0.5, 0.24), 0.4);
    }
    mesh->piece++;
    mesh_place(mesh, XYZ(0, 0, 1.9), XYZ(90, 0, 0));
    LOFT(mesh, WHITE_PANELS, ORIGIN, {-1.2, 1.3, 1.35, 0.78}, {-0.7, 1.72, 1.8, 1.02}, {0.7, 1.72, 1.8, 1.02},
         {1.2, 1.3, 1.35, 0.78});
    solid_drum(mesh, ORANGE_PAINT, XYZ(0, 0.15, -1.25), XYZ(0, 0.15, 1.25), 0.85);
    solid_drum(mesh, GLASS, XYZ(0, 0.15, -1.28), XYZ(0, 0.15, 1.28), 0.68);
}

void model_craft(Mesh *mesh, const Craft *craft, int crates, const Livery *livery) {
    for (int corner = 0; corner < CRAFT_LEGS; corner++) {
        mesh->piece = PIECE_FIRST_LEG + corner;
        leg(mesh, craft, corner, (int)lround(WEAR_STAGES * livery->wear));
    }
    engines(mesh, craft);

    const Vec3 shipped_hulls[] = {
        [MODEL_HAULER] = {4.4, 6, 3.2},     [MODEL_LM] = {4.2, 4.2, 4.8},  [MODEL_CAPSULE] = {1.4, 1.4, 0.9},
        [MODEL_CLASSIC] = {3.8, 2.4, 5.75}, [MODEL_SKIFF] = {2, 2.8, 1.8}, [MODEL_CRANE] = {7.2, 5.6, 2.6},
        [MODEL_FREIGHTER] = {6.4, 8.8, 5.8}};
    mesh->scale = vec3_distance(craft->hull_low, craft->hull_high) / vec3_length(shipped_hulls[craft->model]);
    mesh->piece = PIECE_HULL;
    switch (craft->model) {
    case MODEL_HAULER: model_hauler(mesh, crates, livery); break;
    case MODEL_SKIFF: model_skiff(mesh, crates, livery); break;
    case MODEL_CRANE: model_crane(mesh, crates, livery); break;
    case MODEL_FREIGHTER: model_freighter(mesh, crates, livery); break;
    case MODEL_LM: model_lm(mesh); break;
    case MODEL_CAPSULE: capsule(mesh); break;
    case MODEL_CLASSIC: classic(mesh); break;
    }
    mesh->piece = PIECE_HULL;
    model_fittings(mesh, craft, livery->parts);
}
