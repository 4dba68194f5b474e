/* The hauler's cab: a working vehicle's, glazed from the roof to between the pilot's feet. */
#include "view/cabin/boards.h"
#include "view/cabin/designs.h"
#include "view/cabin/furniture.h"
#include "view/cabin/shell.h"
#include "view/models/materials.h"

#define CREAM ((Material){206, 201, 186, .metal = 30})
#define SLATE ((Material){78, 86, 94, .metal = 70})
#define CANVAS_CLOTH ((Material){168, 160, 142})

static const Shell CAB = {
    {{{0.36, 0.5, 0.56}, {0.72, 0.2, 0.56}, {0.78, -0.36, 0.56}, {0.6, -0.8, 0.56}},
     {{0.66, 0.98, 0.2}, {1.12, 0.46, 0.19}, {1.14, -0.36, 0.19}, {0.84, -0.95, 0.19}},
     {{0.38, 0.86, -0.99}, {1.08, 0.42, -0.66}, {1.12, -0.36, -0.66}, {0.84, -0.95, -0.66}},
     {{0.34, 0.44, -1.16}, {0.46, -0.2, -1.16}, {0.6, -0.5, -1.16}, {0.6, -0.8, -1.16}}},
    {{WINDOW, PADDED, WINDOW, PADDED, PADDED},
     {WINDOW, WINDOW, WINDOW, WINDOW, WINDOW},
     {WINDOW, NO_FACET, PADDED, PADDED, PADDED}},
    {PADDED, WINDOW, PADDED},
    {WINDOW, WALL, WALL}};

static void build(Cabin *cabin) {
    const ShellStyle style = {CREAM, CANVAS_CLOTH, SLATE, ORANGE_PAINT, ALLOY, 0.044, 0.09};
    const BoardStyle pod = {SLATE, RUBBER, 0.08}, box = {SLATE, .depth_m = 0.03};
    shell_build(cabin, &style, &CAB);
    /* The facet beside each knee is too twisted for one pane. */
    const Vec3 *sill = CAB.points[2], *floor = CAB.points[3];
    FACETS(cabin, &style, WINDOW, sill[0], sill[1], floor[0]);
    FACETS(cabin, &style, WINDOW, sill[1], floor[1], floor[0]);
    board_hang_lower_pair(cabin, &pod);
    board_hang_upper_pair(cabin, &box);
    board_hang_side_pair(cabin, &box, XYZ(0.74, 0.16, -0.64), XYZ(0.76, -0.3, -0.64), XYZ(1, 0, 0.9));
    furniture_seat(cabin, SLATE, -1.16);
    for (int side = -1; side <= 1; side += 2) {
        const Vec3 top = {0.66 * side, 0.98, 0.2}, foot = {0.38 * side, 0.86, -0.99};
        furniture_handle(cabin, YELLOW_PAINT, vec3_lerp(top, foot, 0.3), vec3_lerp(top, foot, 0.52));
        TUBE(cabin, SLATE, 0.022, {0.3 * side, 0.54, -0.5}, {0.36 * side, 0.66, -0.72},
             {0.385 * side, 0.84, -1});
        TUBE(cabin, SLATE, 0.014, {0.42 * side, 0.62, 0.08}, {0.46 * side, 0.66, 0.45});
        furniture_light(cabin, XYZ(0.42 * side, 0.3, 0.53), XYZ(0.56 * side, 0.18, 0.53), XYZ(0.3, 0.2, 0.1));
    }
}

const CabinDesign HAULER_CABIN = {build, 20, 35, 490, INK(0x303a42)};
