/* Triangle meshes, built from a few kinds of solid. No GL. Lengths are metres; x is right, y forward and z
 * up.
 *
 * A mesh also lists its edges. Drawing the outline again as soft lines smooths it at a fraction of what
 * multisampling costs on software GL (Sander and others, Discontinuity Edge Overdraw, 2001). */
#pragma once

#include <stdint.h>

#include "view/models/floats.h"

#define XYZ(x, y, z) ((Vec3){x, y, z})

/* Each field is 0..255. The layout is the shader's. */
typedef struct {
    uint8_t r, g, b; /* as displayed */
    uint8_t glow;    /* shines by itself */
    uint8_t metal;   /* mirrors the ground and the Sun */
    uint8_t crinkle; /* of foil */
    uint8_t seams;   /* between panels */
    uint8_t round;   /* set by the mesh: the surface has no creases, so it can be slimmed along its normals */
} Material;

typedef struct {
    vec3s position, normal;
    vec2s texture;
    vec3s along; /* on an edge, its direction; zero on a surface */
    float girth; /* half the solid's least width */
    Material material;
} MeshVertex;

typedef struct {
    vec4s face, neighbour; /* the planes of the triangles on each side: normal, then offset */
    uint32_t first_vertex; /* the other end is the next vertex */
    float length_m;
    bool crease; /* it shows even when both triangles face the eye */
} MeshEdge;

enum { MESH_WHOLE = -1 };

typedef struct {
    double tolerance_m; /* curves stray this far, and much smaller solids are left out */
    int only_piece;     /* MESH_WHOLE, or the one piece to keep */

    /* These apply to the solids that are added next. */
    int piece;
    bool keep_all; /* however small they are */
    Quat turn;
    Vec3 shift;
    double scale;

    /* The solid that is open. */
    Material material;
    double girth_m;
    int first_index;

    MeshVertex *vertices;
    uint32_t *indices; /* triangles, anticlockwise from outside */
    MeshEdge *edges;
    int vertex_count, index_count, edge_count;
    int vertex_capacity, index_capacity, edge_capacity;
    Vec3 low, high; /* the box around it */
} Mesh;

Mesh mesh_begin(double tolerance_m, int only_piece);
void mesh_free(Mesh *mesh);

/* Bits 0, 1 and 2 of `corner` pick the high side in x, y and z. */
static inline Vec3 box_corner(Vec3 low, Vec3 high, int corner) {
    return (Vec3){corner & 1 ? high.x : low.x, corner & 2 ? high.y : low.y, corner & 4 ? high.z : low.z};
}

/* What follows is turned by this rotation vector, in degrees, and then shifted. */
void mesh_place(Mesh *mesh, Vec3 shift, Vec3 rotation_deg);

/* For the solids. A solid is the vertices and triangles added between these two calls; mesh_open() says
 * whether it is wanted at all. */
bool mesh_open(Mesh *mesh, Material material, double girth_m, double length_m);
uint32_t mesh_vertex(Mesh *mesh, Vec3 position, Vec3 normal, double u_m, double v_m);
void mesh_triangle(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c);
void mesh_close(Mesh *mesh);

/* Writes all the indices, with the triangles that are nearer to `eye` mostly first, so that less is shaded
 * only to be hidden. */
void mesh_order(const Mesh *mesh, Vec3 eye, uint32_t *indices);

/* Writes the two vertex indices of each edge that shows from `eye`, and returns the number written. Edges
 * that come very near the eye along `forward` are left out, as are creases shorter than `least_m` and any
 * edge under a third of that. */
int mesh_outline(const Mesh *mesh, Vec3 eye, Vec3 forward, double least_m, uint32_t *indices);
