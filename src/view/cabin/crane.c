/* The Crane's cab: a glass bubble with one long pane underfoot. The pilot perches over it, and the boards
 * hang halfway between the horizon and the hook, where they can be read while watching either. */
#include "view/cabin/boards.h"
#include "view/cabin/designs.h"
#include "view/cabin/furniture.h"
#include "view/cabin/shell.h"
#include "view/models/materials.h"

#define WORKS_YELLOW ((Material){214, 166, 36, .metal = 40})
#define CHARCOAL ((Material){52, 54, 58, .metal = 60})

static const double FLOOR_M = -1.1;

static const Shell BUBBLE = {
    {{{0.4, 0.5, 0.52}, {0.74, 0.2, 0.52}, {0.78, -0.4, 0.52}, {0.6, -0.85, 0.52}},
     {{0.86, 1.02, 0.12}, {1.2, 0.36, 0.12}, {1.2, -0.5, 0.12}, {0.84, -0.95, 0.12}},
     {{0.62, 0.62, -1.04}, {0.86, 0.16, -1.04}, {0.86, -0.5, -1.04}, {0.7, -0.95, -1.04}},
     {{0.58, 0.6, -1.1}, {0.78, -0.72, -1.1}, {0.72, -0.8, -1.1}, {0.6, -0.9, -1.1}}},
    {{WINDOW, WINDOW, WINDOW, PADDED, PADDED},
     {WINDOW, WINDOW, WINDOW, PADDED, PADDED},
     {WALL, WALL, WALL, WALL, WALL}},
    {PADDED, PADDED, PADDED},
    {WINDOW, WALL, WALL}};

static const BoardPlan WINCH_BOARD =
    BOARD_PLAN(168, 112, {FITTING_SWITCHES, {8, 8, 152, 32}, "Winch,Brake,Flood,"},
               {FITTING_PLACARD, {12, 54, 144, 46}, "SAFE LOAD 4 T\nSTAND CLEAR\nOF THE HOOK"});

static void build_side(Cabin *cabin, double side) {
    furniture_stick(cabin, CHARCOAL, XYZ(0.5 * side, -0.08, -0.62), FLOOR_M);
    TUBE(cabin, CHARCOAL, 0.018, {0.6 * side, 0.44, -0.56}, {0.82 * side, 0.5, -0.6},
         {1 * side, 0.25, -0.56});
    TUBE(cabin, CHARCOAL, 0.014, {0.42 * side, 0.6, 0}, {0.46 * side, 0.66, 0.38});
    TUBE(cabin, ALLOY, 0.012, {0.68 * side, 0.2, -1.08}, {0.42 * side, 0.2, -1.02},
         {0.42 * side, 0.02, -1.02}, {0.7 * side, 0.02, -1.08});
    furniture_light(cabin, XYZ(0.44 * side, 0.3, 0.49), XYZ(0.58 * side, 0.18, 0.49), XYZ(0.28, 0.24, 0.16));
    furniture_light(cabin, XYZ(0.83 * side, -0.1, -0.98), XYZ(0.83 * side, -0.3, -0.98), XYZ(0.26, 0.2, 0.1));
}

static void build(Cabin *cabin) {
    const ShellStyle style = {WORKS_YELLOW, CHARCOAL, WORKS_YELLOW, CHARCOAL, ALLOY, 0.032, 0.14};
    const BoardStyle pod = {CHARCOAL, .depth_m = 0.04};
    shell_build(cabin, &style, &BUBBLE);
    board_hang_lower_pair(cabin, &pod);
    board_hang_upper_pair(cabin, &pod);
    board_hang(cabin, &pod, &WINCH_BOARD, XYZ(0.86, 0.14, -0.5), XYZ(0.86, -0.12, -0.5), XYZ(1, 0, 1.2));
    LOFT(&cabin->mesh, CHARCOAL, XYZ(0, -0.5, 0), {FLOOR_M, 0.1, 0.04, 0.02, -0.26},
         {-0.8, 0.24, 0.1, 0.05, -0.08}, {-0.34, 0.22, 0.06, 0.04}, {-0.28, 0.16, 0.03, 0.02});
    build_side(cabin, -1);
    build_side(cabin, 1);
}

const CabinDesign CRANE_CABIN = {build, 24, 30, 490, INK(0x2a2c30), .load_deg = 51};
