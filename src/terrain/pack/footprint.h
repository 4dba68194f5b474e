/* A part of the globe, as a box on each face of the cube that it touches. */
#pragma once

#include <stdbool.h>

#include "planet/cube.h"

typedef struct {
    double u0, v0, u1, v1;
} FaceBox;

/* Zero is empty. */
typedef struct {
    unsigned faces; /* a bit for each box that is in use */
    FaceBox boxes[CUBE_FACES];
} CubeFootprint;

static inline bool footprint_has(const CubeFootprint *footprint, int face) {
    return footprint->faces >> face & 1;
}

static inline bool face_boxes_meet(FaceBox a, FaceBox b) {
    return a.u0 <= b.u1 && b.u0 <= a.u1 && a.v0 <= b.v1 && b.v0 <= a.v1;
}

static inline bool footprints_meet(const CubeFootprint *a, const CubeFootprint *b) {
    for (unsigned faces = a->faces & b->faces; faces; faces &= faces - 1)
        if (face_boxes_meet(a->boxes[__builtin_ctz(faces)], b->boxes[__builtin_ctz(faces)])) return true;
    return false;
}

/* Grows it to hold a rectangle's area, with what lies beyond the edges of that rectangle's face. */
void footprint_add(CubeFootprint *footprint, GridRect rect);
CubeFootprint footprint_of(GridRect rect);
/* The samples of a level that enclose a box. */
GridRect face_box_rect(FaceBox box, int face, int level);
