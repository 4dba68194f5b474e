#include "view/cabin/cabin.h"

#include <assert.h>
#include <stdlib.h>

#include "view/ui/canvas.h"

static const double TOLERANCE_M = 0.0012, DEFAULT_FOV_DEG = 80;

Cabin *cabin_create(const CabinDesign *design) {
    Cabin *cabin = NEW(Cabin, 1);
    cabin->design = design;
    cabin->layout.metal = design->metal;
    cabin->mesh = cabin->faces = cabin->glass = mesh_begin(TOLERANCE_M, MESH_WHOLE);
    design->build(cabin);
    return cabin;
}

void cabin_destroy(Cabin *cabin) {
    if (!cabin) return;
    mesh_free(&cabin->mesh);
    mesh_free(&cabin->faces);
    mesh_free(&cabin->glass);
    free(cabin);
}

Vec3 cabin_upright(const Cabin *cabin, double lean_deg) {
    const double angle_rad = radians(cabin->design->rest_deg + lean_deg);
    return XYZ(0, sin(angle_rad), cos(angle_rad));
}

Vec3 cabin_sight(const Cabin *cabin, double x, double y, double depth_m) {
    const double slope = CABIN_VIEW_SPREAD * tan(radians(DEFAULT_FOV_DEG / 2)) / (CANVAS_WIDTH / 2.0);
    Vec3 ray =
        vec3_add_scaled(cabin_upright(cabin, 90), cabin_upright(cabin, 0), slope * (CANVAS_HEIGHT / 2.0 - y));
    ray.x = slope * (x - CANVAS_WIDTH / 2.0);
    return vec3_scale(ray, depth_m);
}

void cabin_lamp(Cabin *cabin, Vec3 position, Vec3 light) {
    assert(cabin->lamp_count < CABIN_LAMPS);
    cabin->lamps[cabin->lamp_count++] = (CabinLamp){position, light};
}

Vec3 cabin_board_point(const CabinBoard *board, Point point) {
    return vec3_add_scaled(vec3_add_scaled(board->corner, board->across, point.x - board->plate.x),
                           board->down, point.y - board->plate.y);
}
