/* The Mars lander's capsule: quilted all round, with one great porthole ahead and another in the floor. */
#include "view/cabin/boards.h"
#include "view/cabin/designs.h"
#include "view/cabin/furniture.h"
#include "view/cabin/shell.h"
#include "view/models/materials.h"

#define QUILT ((Material){222, 216, 202})
#define TITANIUM ((Material){132, 130, 128, .metal = 150})

static const Shell CAPSULE = {
    {{{0.24, 0.3, 0.5}, {0.4, 0.1, 0.5}, {0.4, -0.3, 0.5}, {0.24, -0.5, 0.5}},
     {{0.47, 0.8, 0.17}, {0.9, 0.36, 0.17}, {0.9, -0.36, 0.17}, {0.47, -0.76, 0.17}},
     {{0.47, 0.42, -0.68}, {0.88, 0.2, -0.6}, {0.9, -0.4, -0.6}, {0.47, -0.76, -0.68}},
     {{0.3, 0.33, -0.92}, {0.3, -0.22, -0.92}, {0.3, -0.4, -0.92}, {0.3, -0.55, -0.92}}},
    {{PADDED, PADDED, WINDOW, PADDED, WINDOW},
     {WINDOW, PADDED, WINDOW, PADDED, PADDED},
     {PADDED, PADDED, PADDED, PADDED, PADDED}},
    {PADDED, WINDOW, PADDED},
    {WINDOW, WALL, WALL}};

static const BoardPlan LEFT_BOARD = BOARD_PLAN(
    304, 384, {LAMP_DESCENT, {12, 10, 68, 28}}, {LAMP_ALTITUDE, {83, 10, 68, 28}},
    {LAMP_FUEL, {154, 10, 68, 28}}, {LAMP_TOUCHDOWN, {225, 10, 68, 28}}, {DIAL_ENGINE, {14, 50, 100, 164}},
    {DIAL_ATTITUDE, {126, 50, 164, 164}}, {NIXIE_ALTITUDE, {138, 241, 154, 49}},
    {NIXIE_CLIMB, {138, 311, 154, 49}}, {DIAL_DRIFT, {14, 245, 114, 114}});

static const BoardPlan RIGHT_BOARD = BOARD_PLAN(
    304, 384, {TUBE_CAMERA, {16, 16, 196, 196}}, {FITTING_SWITCHES, {222, 18, 76, 32}, "Pyro,Chute,"},
    {FITTING_SWITCHES, {222, 64, 76, 32}, "Heat,Fans,"}, {FITTING_LOUVRES, {230, 116, 60, 100}},
    {NIXIE_SPEED, {12, 241, 154, 49}}, {NIXIE_FUEL, {12, 311, 154, 49}}, {DIAL_COURSE, {176, 245, 114, 114}});

static void build(Cabin *cabin) {
    const ShellStyle style = {QUILT, QUILT, TITANIUM, ORANGE_PAINT, RUBBER, 0.05, 0.42};
    const BoardStyle box = {ORANGE_PAINT, .depth_m = 0.035}, plain = {TITANIUM, .depth_m = 0.03};
    const Vec3 outer = cabin_sight(cabin, 1262, 490, 0.44), inner = cabin_sight(cabin, 962, 490, 0.455);
    shell_build(cabin, &style, &CAPSULE);
    board_hang(cabin, &box, &LEFT_BOARD, mirrored(outer), mirrored(inner), cabin_upright(cabin, 3));
    board_hang(cabin, &box, &RIGHT_BOARD, inner, outer, cabin_upright(cabin, 3));
    board_hang_upper_pair(cabin, &plain);
    furniture_seat(cabin, BLUE_PAINT, -0.92);
    for (int side = -1; side <= 1; side += 2) {
        furniture_handle(cabin, BLUE_PAINT, XYZ(0.53 * side, 0.7, 0.02), XYZ(0.53 * side, 0.62, -0.2));
        furniture_light(cabin, XYZ(0.3 * side, 0.32, 0.44), XYZ(0.42 * side, 0.18, 0.44), XYZ(0.2, 0.2, 0.2));
    }
}

const CabinDesign CAPSULE_CABIN = {build, 23, 25, 284, INK(0x34363a)};
