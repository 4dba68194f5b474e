#include "view/caves/map.h"

#include "sim/world.h"

static const double LEAST_CAVE = 6, LEAST_HALF_WIDTH = 0.6; /* in the canvas's units */

typedef struct {
    const Chart *chart;
    const Cave *cave;
    double units_per_m;
} CavePlan;

static Point point_of(const CavePlan *plan, Vec3 position) {
    Point at;
    projection_point(&plan->chart->projection, position, &at);
    return at;
}

/* A node's cross-section lies square to the way that its own tube arrives, so lengths join with no gap. */
static void section_of(const CavePlan *plan, const CaveNode *node, Vec3 way, Point ends[2]) {
    const double half_m = fmax(node->half_width_m, LEAST_HALF_WIDTH / plan->units_per_m);
    const Vec3 side = vec3_scale(vec3_unit(vec3_cross(way, node->floor)), half_m);
    ends[0] = point_of(plan, vec3_add(node->floor, side));
    ends[1] = point_of(plan, vec3_sub(node->floor, side));
}

static void draw_length(const CavePlan *plan, int index, bool walls, Ink ink) {
    const CaveNode *nodes = plan->cave->nodes, *node = &nodes[index], *parent = &nodes[node->parent];
    const Vec3 way = vec3_sub(node->floor, parent->floor);
    const bool follows = node->parent == index - 1 && parent->parent >= 0;
    Point from[2], to[2];
    section_of(plan, parent, follows ? vec3_sub(parent->floor, nodes[parent->parent].floor) : way, from);
    section_of(plan, node, way, to);
    Canvas *canvas = plan->chart->canvas;
    if (!walls) {
        canvas_quad(canvas, (const Point[]){from[0], to[0], to[1], from[1]},
                    (const Ink[]){ink, ink, ink, ink});
        return;
    }
    /* What is left open leads on, to somewhere unexplored. */
    const bool blind = index + 1 == plan->cave->node_count || node[1].parent != index;
    for (int side = 0; side < 2; side++) canvas_line(canvas, from[side], to[side], 2.2, ink);
    if (blind) canvas_line(canvas, to[0], to[1], 2.2, ink);
}

void cave_map_draw(const Chart *chart, const Vehicle *vehicle, Ink floor, Ink wall) {
    const Caves *caves = terrain_caves(vehicle->world->terrain);
    for (int i = 0; i < caves->count; i++) {
        const Cave *cave = &caves->items[i];
        const CavePlan plan = {chart, cave, projection_units_per_m(&chart->projection, cave->centre)};
        const double reach = cave->radius_m * plan.units_per_m;
        if (reach < LEAST_CAVE || vec3_dot(cave->centre, chart->projection.camera.forward) > 0 ||
            !rect_contains(rect_inset(chart->projection.area, -reach), point_of(&plan, cave->centre)))
            continue;
        for (int pass = 0; pass < 2; pass++)
            for (int node = 1; node < cave->node_count; node++)
                if (explored_has(&vehicle->explored, i, node))
                    draw_length(&plan, node, pass == 0, pass ? floor : wall);
        for (const CaveOpening *opening = cave->openings; opening < cave->openings + cave->opening_count;
             opening++)
            if (opening->node == 0 || explored_has(&vehicle->explored, i, opening->node))
                canvas_disc(chart->canvas, point_of(&plan, opening->top),
                            (BoxStyle){ceil(fmax(opening->hole_m * plan.units_per_m, 1.5)), 1.2}, wall);
    }
}
