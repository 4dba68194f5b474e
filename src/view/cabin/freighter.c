/* The Freighter's bridge: a riveted wheelhouse with a row of square panes, and a desk on each side of the
 * well that the pilot lands by. */
#include "view/cabin/boards.h"
#include "view/cabin/designs.h"
#include "view/cabin/furniture.h"
#include "view/cabin/shell.h"

#define SEA_GREEN ((Material){122, 152, 140, .metal = 30})
#define DEEP_GREEN ((Material){44, 70, 66, .metal = 60})
#define BRASS ((Material){204, 160, 80, .metal = 200})
#define LEATHER ((Material){112, 62, 40, .metal = 20})

static const double FLOOR_M = -1.2;

static const Shell WHEELHOUSE = {
    {{{0.44, 0.9, 0.62}, {1.2, 0.8, 0.62}, {1.7, 0.2, 0.62}, {1.5, -1, 0.62}},
     {{0.5, 1.2, 0.2}, {1.36, 1.06, 0.2}, {1.9, 0.3, 0.2}, {1.7, -1.1, 0.2}},
     {{0.4, 0.9, -1}, {1.25, 0.85, -0.75}, {1.8, 0.24, -0.6}, {1.7, -1.1, -0.6}},
     {{0.36, 0.46, -1.2}, {0.42, -0.2, -1.2}, {1.2, -0.5, -1.2}, {1.4, -1, -1.2}}},
    {{WALL, WALL, WALL, WALL, WALL},
     {WINDOW, WINDOW, WINDOW, WINDOW, PADDED},
     {WINDOW, WALL, WALL, WALL, WALL}},
    {WALL, WALL, WALL},
    {WINDOW, WALL, WALL}};

static const BoardPlan REACTOR_BOARD =
    BOARD_PLAN(300, 56, {FITTING_SWITCHES, {8, 12, 150, 32}, "Rods,Scram,Pumps,"},
               {FITTING_PLACARD, {168, 7, 124, 42}, "SHE ANSWERS SLOWLY\nASK EARLY"});

static void build_side(Cabin *cabin, double side) {
    LOFT(&cabin->mesh, DEEP_GREEN, XYZ(0.74 * side, 0.5, 0), {FLOOR_M, 0.3, 0.14, 0.03},
         {-0.66, 0.42, 0.2, 0.04}, {-0.6, 0.42, 0.2, 0.04});
    furniture_handle(cabin, BRASS, XYZ(0.485 * side, 1.13, -0.04), XYZ(0.455 * side, 1.04, -0.38));
    TUBE(cabin, BRASS, 0.012, {0.5 * side, 1.1, 0.24}, {1.3 * side, 0.98, 0.24}, {1.8 * side, 0.28, 0.24},
         {1.62 * side, -1, 0.24});
    TUBE(cabin, DEEP_GREEN, 0.016, {0.42 * side, 0.6, 0.1}, {0.46 * side, 0.66, 0.6});
    furniture_light(cabin, XYZ(0.2 * side, 0.7, 0.58), XYZ(0.4 * side, 0.7, 0.58), XYZ(0.34, 0.28, 0.17));
    furniture_light(cabin, XYZ(1 * side, 0.2, 0.58), XYZ(1.2 * side, 0.2, 0.58), XYZ(0.34, 0.28, 0.17));
}

static void build(Cabin *cabin) {
    const ShellStyle style = {SEA_GREEN, LEATHER, DEEP_GREEN,     BRASS,          BRASS,
                              0.06,      0.06,    .mitred = true, .riveted = true};
    const BoardStyle desk = {DEEP_GREEN, LEATHER, 0.1}, box = {DEEP_GREEN, .depth_m = 0.03};
    shell_build(cabin, &style, &WHEELHOUSE);
    board_hang_lower_pair(cabin, &desk);
    board_hang_upper_pair(cabin, &box);
    board_hang_side_pair(cabin, &box, XYZ(0.8, 0.16, -0.66), XYZ(0.82, -0.3, -0.66), XYZ(1, 0, 0.9));
    board_hang(cabin, &box, &REACTOR_BOARD, cabin_sight(cabin, 950, 478, 0.66),
               cabin_sight(cabin, 1250, 478, 0.64), cabin_upright(cabin, 0));
    furniture_seat(cabin, LEATHER, FLOOR_M);
    build_side(cabin, -1);
    build_side(cabin, 1);
}

const CabinDesign FREIGHTER_CABIN = {build, 20, 35, 490, INK(0x24403c)};
