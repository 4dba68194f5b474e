#include "view/cabin/boards.h"

#include <assert.h>

#include "view/cabin/furniture.h"
#include "view/cabin/shell.h"
#include "view/ui/canvas.h"

static const double GAP = 6;
static const Vec3 GLOW = {0.1, 0.05, 0.015}; /* of a board's instruments, on what is near them */

const BoardPlan FLIGHT_BOARD =
    BOARD_PLAN(466, 192, {DIAL_ATTITUDE, {14, 12, 156, 156}}, {LAMP_DESCENT, {182, 10, 66, 28}},
               {LAMP_ALTITUDE, {251, 10, 66, 28}}, {LAMP_FUEL, {320, 10, 66, 28}},
               {LAMP_TOUCHDOWN, {389, 10, 66, 28}}, {NIXIE_ALTITUDE, {301, 49, 154, 49}},
               {NIXIE_CLIMB, {301, 120, 154, 49}}, {DIAL_ENGINE, {184, 50, 105, 118}});

const BoardPlan APPROACH_BOARD =
    BOARD_PLAN(466, 192, {TUBE_CAMERA, {15, 14, 150, 154}}, {DIAL_COURSE, {178, 54, 114, 114}},
               {NIXIE_SPEED, {302, 49, 154, 49}}, {NIXIE_FUEL, {302, 120, 154, 49}},
               {FITTING_SWITCHES, {176, 10, 280, 32}, "Arm,Gimbal,Radar,Lights,Fans,Beacon,"});

const BoardPlan CHART_BOARD =
    BOARD_PLAN(322, 148, {TUBE_MAP, {14, 11, 164, 114}}, {TUBE_RADAR, {192, 11, 116, 114}});

const BoardPlan RADIO_BOARD = BOARD_PLAN(304, 148, {TUBE_MONITOR, {14, 10, 276, 116}});

const BoardPlan BREAKER_BOARD =
    BOARD_PLAN(300, 124, {FITTING_BREAKERS, {10, 10, 280, 32}, "Bus A,Bus B,Inv 1,Inv 2,Radar,Comp,Gyro,"},
               {FITTING_BREAKERS, {10, 46, 280, 32}, "Quad 1,Quad 2,Quad 3,Quad 4,Valve,Pump,Heat,"},
               {FITTING_BREAKERS, {10, 82, 280, 32}, "Fans,Suit,Lamps,Flood,VHF,S band,Tape,"});

const BoardPlan SWITCH_BOARD =
    BOARD_PLAN(300, 124, {FITTING_SWITCHES, {10, 10, 280, 32}, "Oxygen,Water,Glycol,Scrub,Vent,Repress,"},
               {FITTING_LOUVRES, {16, 58, 110, 54}},
               {FITTING_PLACARD, {140, 56, 144, 46}, "CHECK YOUR HELMET\nBEFORE YOU OPEN\nTHE HATCH"});

/* Plates follow one another in rows, so that all fit on the canvas. */
static Rect next_plate(Cabin *cabin, const BoardPlan *plan) {
    Rect *sheet = &cabin->layout.panel, plate = {GAP, GAP, plan->width, plan->height};
    if (cabin->board_count) {
        const Rect last = cabin->boards[cabin->board_count - 1].plate;
        const bool fits = rect_right(last) + plan->width + 2 * GAP <= CANVAS_WIDTH;
        plate.x = fits ? rect_right(last) + GAP : GAP;
        plate.y = fits ? last.y : sheet->height;
    }
    sheet->width = fmax(sheet->width, rect_right(plate) + GAP);
    sheet->height = fmax(sheet->height, rect_bottom(plate) + GAP);
    return plate;
}

/* `nearer` is a share of its distance, so that it looks no different. */
static void add_face(Mesh *faces, const CabinBoard *board, Rect plate, double nearer) {
    const Vec3 normal = vec3_unit(vec3_cross(board->down, board->across));
    const uint32_t first = (uint32_t)faces->vertex_count;
    if (!mesh_open(faces, (Material){255, 255, 255}, 1, 1)) return;
    for (int i = 0; i < 4; i++) {
        const Point at = {i >= 2 ? rect_right(plate) : plate.x,
                          i == 1 || i == 2 ? rect_bottom(plate) : plate.y};
        const uint32_t vertex =
            mesh_vertex(faces, vec3_scale(cabin_board_point(board, at), 1 - nearer), normal, 0, 0);
        faces->vertices[vertex].texture = (vec2s){{(float)at.x, (float)at.y}};
    }
    mesh_triangle(faces, first, first + 1, first + 2);
    mesh_triangle(faces, first, first + 2, first + 3);
    mesh_close(faces);
}

/* About the board's middle, with x to its right, y up it and z out of it. */
static void add_housing(Cabin *cabin, const BoardStyle *style, const BoardPlan *plan, double unit_m) {
    Mesh *mesh = &cabin->mesh;
    const double rim = 4 * unit_m, x = plan->width / 2 * unit_m + rim, y = plan->height / 2 * unit_m + rim;
    LOFT(mesh, style->housing, ORIGIN, {-style->depth_m, x - rim, y - rim, 4 * rim},
         {-2 * rim, x + rim, y + rim, 2.4 * rim}, {-0.001, x, y, 1.2 * rim});
    if (!style->hood.r && !style->hood.g && !style->hood.b) return;
    const double top = y + 1.2 * rim, side = x + 1.2 * rim;
    TUBE(cabin, style->hood, 2.1 * rim, {-side, -y, -0.006}, {-side, top, 0.004}, {side, top, 0.004},
         {side, -y, -0.006});
}

void board_hang(Cabin *cabin, const BoardStyle *style, const BoardPlan *plan, Vec3 left, Vec3 right,
                Vec3 up) {
    assert(cabin->board_count < CABIN_BOARDS);
    const Vec3 x = vec3_unit(vec3_sub(right, left)), y = vec3_unit(vec3_reject(up, x)),
               out = vec3_cross(x, y);
    const Vec3 middle = vec3_lerp(left, right, 0.5);
    const double unit_m = vec3_distance(left, right) / plan->width;
    const Rect plate = next_plate(cabin, plan);
    CabinBoard *board = &cabin->boards[cabin->board_count++];
    *board = (CabinBoard){plate, vec3_add_scaled(left, y, unit_m * plan->height / 2), vec3_scale(x, unit_m),
                          vec3_scale(y, -unit_m)};
    panel_mount(&cabin->layout, (Mount){FITTING_PLATE, plate});
    for (const Mount *mount = plan->mounts; mount < plan->mounts + plan->count; mount++) {
        const Rect rect = rect_moved(mount->rect, plate.x, plate.y);
        panel_mount(&cabin->layout, (Mount){mount->part, rect, mount->text});
        const double corner =
            mount->part == LAMP_CONTACT ? rect.width / 6 : 2; /* leaves out the metal round it */
        if (mount->part < INSTRUMENT_COUNT) add_face(&cabin->glass, board, rect_inset(rect, corner), 0.001);
    }
    add_face(&cabin->faces, board, rect_inset(plate, -1), 0);
    if (plan->mounts->part < INSTRUMENT_COUNT) cabin_lamp(cabin, vec3_add_scaled(middle, out, 0.12), GLOW);

    cabin->mesh.shift = middle;
    cabin->mesh.turn = quat_from_axes(x, y, out);
    add_housing(cabin, style, plan, unit_m);
    mesh_place(&cabin->mesh, ORIGIN, ORIGIN);
}

void board_hang_lower_pair(Cabin *cabin, const BoardStyle *style) {
    const Vec3 outer = cabin_sight(cabin, 1254, 612, 0.6), up = cabin_upright(cabin, 7);
    const Vec3 inner = cabin_sight(cabin, 796, 612, 0.635);
    board_hang(cabin, style, &FLIGHT_BOARD, mirrored(outer), mirrored(inner), up);
    board_hang(cabin, style, &APPROACH_BOARD, inner, outer, up);
}

void board_hang_upper_pair(Cabin *cabin, const BoardStyle *style) {
    const Vec3 up = cabin_upright(cabin, -4);
    board_hang(cabin, style, &CHART_BOARD, cabin_sight(cabin, 16, 82, 0.5),
               cabin_sight(cabin, 338, 82, 0.515), up);
    board_hang(cabin, style, &RADIO_BOARD, cabin_sight(cabin, 960, 82, 0.515),
               cabin_sight(cabin, 1264, 82, 0.5), up);
}

void board_hang_side_pair(Cabin *cabin, const BoardStyle *style, Vec3 front, Vec3 back, Vec3 up) {
    board_hang(cabin, style, &BREAKER_BOARD, mirrored(back), mirrored(front), mirrored(up));
    board_hang(cabin, style, &SWITCH_BOARD, front, back, up);
}
