/* The Skiff's seat: open to the sky, in a cage of tubes, with its instruments clamped to the front hoop. */
#include "view/cabin/boards.h"
#include "view/cabin/designs.h"
#include "view/cabin/furniture.h"
#include "view/cabin/shell.h"
#include "view/models/materials.h"

#define CAGE ((Material){212, 156, 30, .metal = 110})
#define CASING ((Material){60, 62, 66, .metal = 60})

static void build_side(Cabin *cabin, double side) {
    const Vec3 knee = {0.36 * side, 1, -0.72}, brow = {0.56 * side, 0.8, 0.14},
               elbow = {0.8 * side, 0.42, -0.42};
    TUBE(cabin, CAGE, 0.023, {0.3 * side, -0.5, -1.1}, {0.3 * side, 0.62, -1.1}, knee, brow,
         {0.5 * side, 0.3, 0.42}, {0.5 * side, -0.5, 0.42}, {0.6 * side, -0.62, -1.1});
    TUBE(cabin, CAGE, 0.019, vec3_lerp(knee, brow, 0.26), {0.84 * side, 0.72, -0.4}, elbow,
         {0.8 * side, -0.2, -0.5}, {0.56 * side, -0.58, -0.5});
    TUBE(cabin, CAGE, 0.016, elbow, {0.3 * side, 0.3, -1.1});
    TUBE(cabin, RUBBER, 0.031, vec3_lerp(knee, brow, 0.5), vec3_lerp(knee, brow, 0.74));
    for (int clamp = 0; clamp < 3; clamp++) {
        const double share = (const double[]){0.24, 0.48, 0.74}[clamp];
        solid_drum(&cabin->mesh, ALLOY, vec3_lerp(knee, brow, share), vec3_lerp(knee, brow, share + 0.025),
                   0.034);
    }
    TUBE(cabin, CASING, 0.014, {0.45 * side, 0.54, -0.48}, {0.6 * side, 0.6, -0.5},
         {0.82 * side, 0.56, -0.41});
    /* A cable runs from behind the board, and up the hoop to the lamp. */
    const Vec3 inside = {-0.03 * side, -0.012, 0};
    TUBE(cabin, RED_PAINT, 0.0045, {0.3 * side, 0.54, -0.46}, {0.3 * side, 0.75, -0.52},
         vec3_add(vec3_lerp(knee, brow, 0.25), inside), vec3_add(brow, vec3_scale(inside, 1.3)),
         {0.47 * side, 0.27, 0.39});
    furniture_light(cabin, XYZ(0.48 * side, 0.1, 0.38), XYZ(0.48 * side, 0.24, 0.38), XYZ(0.22, 0.22, 0.2));
}

static void build(Cabin *cabin) {
    const BoardStyle pod = {CASING, .depth_m = 0.05};
    board_hang_lower_pair(cabin, &pod);
    board_hang(cabin, &pod, &CHART_BOARD, XYZ(-0.72, -0.04, -0.42), XYZ(-0.68, 0.3, -0.4), XYZ(-1, 0, 1.4));
    board_hang(cabin, &pod, &RADIO_BOARD, XYZ(0.68, 0.3, -0.4), XYZ(0.72, -0.02, -0.42), XYZ(1, 0, 1.4));
    furniture_seat(cabin, RED_PAINT, -1.1);
    build_side(cabin, -1);
    build_side(cabin, 1);
    TUBE(cabin, CAGE, 0.019, {-0.555, 0.8, 0.12}, {-0.3, 0.87, 0.16}, {0.3, 0.87, 0.16}, {0.555, 0.8, 0.12});
    TUBE(cabin, CAGE, 0.019, {-0.5, -0.45, 0.42}, {0.5, 0.25, 0.42});
    TUBE(cabin, CAGE, 0.019, {0.5, -0.45, 0.42}, {-0.5, 0.25, 0.42});
    TUBE(cabin, CAGE, 0.019, {-0.3, -0.3, -1.1}, {0.3, -0.3, -1.1});
    TUBE(cabin, ALLOY, 0.014, {-0.3, 0.62, -1.09}, {0.3, 0.62, -1.09});
    LOFT(&cabin->mesh, GOLD_FOIL, XYZ(0, -1, 0), {-1.15, 0.6, 0.36, 0.12}, {-0.35, 0.6, 0.36, 0.12},
         {-0.2, 0.45, 0.25, 0.1});
}

const CabinDesign SKIFF_CABIN = {build, 22, 40, 494, INK(0x2c3237)};
