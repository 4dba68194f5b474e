/* A cabin's mesh as it is drawn. The eye never moves in it, so all that depends on the eye is worked out
 * once: faces that look away are left out, the rest are sorted from near to far, and edges get a fringe that
 * smooths them. So is the light that does not come straight from the Sun. No GL. */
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

/* Triangles, with no indices. */
typedef struct {
    CabinVertex *vertices; /* the caller frees them */
    int count, capacity;
} CabinSurfaces;

/* Each adds to what is there. */
void surfaces_add_faces(CabinSurfaces *surfaces, const Mesh *mesh, CabinLighting *lighting);
void surfaces_add_fringes(CabinSurfaces *surfaces, const Mesh *mesh, CabinLighting *lighting);
