/* A cabin as it is drawn. The eye never moves in it, so all that depends on the eye is worked out once: faces
 * that look away or lie behind a board are left out, the rest are sorted from near to far, and edges get a
 * fringe that smooths them. So is the light that does not come straight from the Sun. No GL. */
#pragma once

#include "view/cabin/lighting.h"

/* The layout is the shader's. */
typedef struct {
    vec3s position, normal;
    vec3s fringe; /* on a fringe's outer side, the way out of the face; else zero */
    vec2s texture;
    BakedLight light;
    Material material;
} CabinVertex;

/* In the order in which they are drawn. */
typedef enum {
    BATCH_GLASS,
    BATCH_BOARDS,
    BATCH_WALLS,
    BATCH_WALL_FRINGES,
    BATCH_BOARD_FRINGES,
    BATCH_COUNT
} CabinBatch;

/* What choosing a triangle needs, packed so that looking at all of them is quick. */
typedef struct {
    vec4s ball;   /* its centre and radius */
    vec4s normal; /* a corner's, and how far the others' stray from it */
} TriangleBounds;

typedef struct {
    CabinVertex *vertices; /* three to a triangle */
    TriangleBounds *bounds;
    int count, capacity; /* of triangles */
    int starts[BATCH_COUNT + 1];
} CabinSurfaces;

CabinSurfaces surfaces_build(const Cabin *cabin);
void surfaces_free(CabinSurfaces *surfaces);
