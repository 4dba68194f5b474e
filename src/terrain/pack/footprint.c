#include "terrain/pack/footprint.h"

#include "math/scalar.h"

static FaceBox box_union(FaceBox a, FaceBox b) {
    return (FaceBox){fmin(a.u0, b.u0), fmin(a.v0, b.v0), fmax(a.u1, b.u1), fmax(a.v1, b.v1)};
}

/* Adds the part of a box that lies on its own face. */
static void add_box(CubeFootprint *footprint, int face, FaceBox box) {
    if (!face_boxes_meet(box, (FaceBox){-1, -1, 1, 1})) return;
    box = (FaceBox){clamp(box.u0, -1, 1), clamp(box.v0, -1, 1), clamp(box.u1, -1, 1), clamp(box.v1, -1, 1)};
    footprint->boxes[face] = footprint_has(footprint, face) ? box_union(footprint->boxes[face], box) : box;
    footprint->faces |= 1u << face;
}

/* Adds the box on the neighbouring face around a strip that lies beyond the edge in the direction (u, v). */
static void add_beyond_edge(CubeFootprint *footprint, int face, FaceBox strip, double u, double v) {
    const int neighbour = cube_point(cube_direction((CubePoint){face, 2 * u, 2 * v})).face;
    FaceBox box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        const CubePoint corner = {face, i & 1 ? strip.u1 : strip.u0, i & 2 ? strip.v1 : strip.v0};
        const CubePoint there = cube_point_on(neighbour, cube_direction(corner));
        box = box_union(box, (FaceBox){there.u, there.v, there.u, there.v});
    }
    add_box(footprint, neighbour, box);
}

void footprint_add(CubeFootprint *footprint, GridRect rect) {
    const int face = rect.face;
    const double u0 = cube_coordinate(rect.level, (double)rect.x),
                 v0 = cube_coordinate(rect.level, (double)rect.y);
    const double u1 = cube_coordinate(rect.level, (double)(rect.x + rect.width - 1));
    const double v1 = cube_coordinate(rect.level, (double)(rect.y + rect.height - 1));
    add_box(footprint, face, (FaceBox){u0, v0, u1, v1});
    if (u0 <= -1) add_beyond_edge(footprint, face, (FaceBox){u0, v0, fmin(u1, -1), v1}, -1, 0);
    if (u1 >= 1) add_beyond_edge(footprint, face, (FaceBox){fmax(u0, 1), v0, u1, v1}, 1, 0);
    if (v0 <= -1) add_beyond_edge(footprint, face, (FaceBox){u0, v0, u1, fmin(v1, -1)}, 0, -1);
    if (v1 >= 1) add_beyond_edge(footprint, face, (FaceBox){u0, fmax(v0, 1), u1, v1}, 0, 1);
}

CubeFootprint footprint_of(GridRect rect) {
    CubeFootprint footprint = {0};
    footprint_add(&footprint, rect);
    return footprint;
}

GridRect face_box_rect(FaceBox box, int face, int level) {
    const double x = floor(cube_sample(level, box.u0)), y = floor(cube_sample(level, box.v0));
    return (GridRect){face,
                      level,
                      (int64_t)x,
                      (int64_t)y,
                      (int)(ceil(cube_sample(level, box.u1)) - x) + 1,
                      (int)(ceil(cube_sample(level, box.v1)) - y) + 1};
}
