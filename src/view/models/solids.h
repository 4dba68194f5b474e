/* The solids that models are made of. Each is added at the mesh's current placement. */
#pragma once

#include "os/memory.h"
#include "view/models/mesh.h"

static const Vec3 ORIGIN = {0, 0, 0}, UP = {0, 0, 1};

/* A point of an outline that is spun about an axis. Going along the axis gives an outward face; coming back,
 * an inward one. Gentle corners are rounded. */
typedef struct {
    double radius_m, along_m;
} Ring;

/* A rectangle across z with its corners cut off. */
typedef struct {
    double z_m, half_x_m, half_y_m, cut_m;
    double y_m; /* of its centre */
} Section;

void solid_lathe(Mesh *mesh, Material material, Vec3 base, Vec3 axis, const Ring *rings, int count);
/* Flat faces between sections of rising z, closed at both ends. */
void solid_loft(Mesh *mesh, Material material, Vec3 base, const Section *sections, int count);
/* One side of a flat, convex polygon, anticlockwise as seen. */
void solid_face(Mesh *mesh, Material material, const Vec3 *corners, int count);

/* The faces of a loft, anticlockwise from above. */
typedef enum {
    FACE_RIGHT,
    FACE_FRONT_RIGHT,
    FACE_FRONT,
    FACE_FRONT_LEFT,
    FACE_LEFT,
    FACE_BACK_LEFT,
    FACE_BACK,
    FACE_BACK_RIGHT
} LoftFace;

/* Shares of a face's width and height, as seen from outside. */
typedef struct {
    double left, right, bottom, top;
} Patch;

/* A window or a panel, just proud of the face between `section` and the next. */
void solid_patch(Mesh *mesh, Material material, Vec3 base, const Section *section, LoftFace face,
                 Patch patch);

#define LIST_OF(Type, ...) (const Type[]){__VA_ARGS__}, COUNT_OF(((const Type[]){__VA_ARGS__}))
#define LATHE(mesh, material, base, axis, ...)                                                               \
    solid_lathe(mesh, material, base, axis, LIST_OF(Ring, __VA_ARGS__))
#define LOFT(mesh, material, base, ...) solid_loft(mesh, material, base, LIST_OF(Section, __VA_ARGS__))
#define FACE(mesh, material, ...) solid_face(mesh, material, LIST_OF(Vec3, __VA_ARGS__))

void solid_box(Mesh *mesh, Material material, Vec3 centre, Vec3 size);
void solid_rod(Mesh *mesh, Material material, Vec3 from, Vec3 to, double radius_m);  /* open at the ends */
void solid_drum(Mesh *mesh, Material material, Vec3 from, Vec3 to, double radius_m); /* closed */
/* A cylinder with half a sphere beyond each end; a sphere when the ends are one. */
void solid_capsule(Mesh *mesh, Material material, Vec3 from, Vec3 to, double radius_m);
/* The top of a sphere, down to where it is as wide as it gets. */
void solid_dome(Mesh *mesh, Material material, Vec3 centre, double radius_m, double height_m);
typedef struct {
    double half_m[2]; /* from its axis to each face, at either end */
    double chord_m;   /* the radius of the four rods along it */
    int bays;         /* each face has a brace in each */
} Girder;

/* A girder of square section. */
void solid_girder(Mesh *mesh, Material material, Vec3 from, Vec3 to, Girder girder);
/* One of even width, and the usual proportions. */
void solid_truss(Mesh *mesh, Material material, Vec3 from, Vec3 to, double half_m, int bays);
/* A rocket's bell, sooty inside. */
void solid_nozzle(Mesh *mesh, Material material, Vec3 throat, Vec3 mouth, double radius_m);
/* An aerial's bowl and feed, opening along `facing`. */
void solid_dish(Mesh *mesh, Material material, Vec3 centre, Vec3 facing, double radius_m);
