/* The arcade lander's cabin: a black cabinet, with eight-sided windows drawn in lines of light. */
#include "view/cabin/boards.h"
#include "view/cabin/designs.h"
#include "view/cabin/furniture.h"
#include "view/cabin/shell.h"
#include "view/models/materials.h"

#define CABINET ((Material){52, 54, 66, .metal = 60})
#define VECTOR ((Material){170, 225, 255, .glow = 255})

static const Shell CABIN = {
    {{{0.4, 0.5, 0.62}, {0.7, 0.25, 0.62}, {0.7, -0.4, 0.62}, {0.4, -0.7, 0.62}},
     {{0.8, 1.02, 0.2}, {1.2, 0.4, 0.2}, {1.2, -0.45, 0.2}, {0.7, -0.95, 0.2}},
     {{0.8, 0.76, -0.88}, {1.2, 0.18, -0.8}, {1.2, -0.45, -0.8}, {0.7, -0.95, -0.8}},
     {{0.4, 0.45, -1.15}, {0.4, -0.22, -1.15}, {0.4, -0.45, -1.15}, {0.4, -0.7, -1.15}}},
    {{WALL, WALL, WALL, WALL, WINDOW},
     {WINDOW, WINDOW, WINDOW, PADDED, WINDOW},
     {WINDOW, WALL, WALL, WALL, WALL}},
    {WALL, WINDOW, WALL},
    {WINDOW, WALL, WALL}};

static const BoardPlan COIN_BOARD =
    BOARD_PLAN(220, 90, {FITTING_PLACARD, {14, 12, 192, 26}, "FUEL IS FREE. LEGS ARE NOT."},
               {FITTING_SWITCHES, {10, 48, 200, 32}, "Coin,Start,Abort,"});

static void build(Cabin *cabin) {
    const ShellStyle style = {CABINET, CABINET, RUBBER, VECTOR, CABINET, 0.05, 0.27, .mitred = true};
    const BoardStyle pod = {CABINET, ORANGE_PAINT, 0.08}, box = {CABINET, .depth_m = 0.03};
    shell_build(cabin, &style, &CABIN);
    board_hang_lower_pair(cabin, &pod);
    board_hang_upper_pair(cabin, &box);
    board_hang(cabin, &box, &COIN_BOARD, XYZ(0.72, 0.1, -0.62), XYZ(0.72, -0.24, -0.62), XYZ(1, 0, 0.9));
    furniture_seat(cabin, ORANGE_PAINT, -1.15);
    for (int side = -1; side <= 1; side += 2) {
        TUBE(cabin, CABINET, 0.04, {0.42 * side, 0.56, -0.52}, {0.55 * side, 0.5, -1.05});
        TUBE(cabin, CABINET, 0.014, {0.42 * side, 0.62, 0.08}, {0.46 * side, 0.66, 0.48});
        cabin_lamp(cabin, XYZ(0.6 * side, 0.7, -0.2), XYZ(0.12, 0.25, 0.4));
    }
}

const CabinDesign CLASSIC_CABIN = {build, 20, 35, 490, INK(0x1d1e26)};
