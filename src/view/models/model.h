/* The shapes of everything in the scene, made on demand. No GL. */
#pragma once

#include "flight/state.h"
#include "sim/career/fleet.h"
#include "sim/landmarks/landmarks.h"
#include "sim/sites/sites.h"
#include "view/models/mesh.h"

enum { CRAFT_PIECES = 12, CRAFT_CRATES = 4 };

typedef enum {
    SHAPE_CRAFT,     /* about its centre of mass; `variant` is the number of crates aboard */
    SHAPE_WRECKAGE,  /* where it was in the craft; `variant` is the piece, which may be empty */
    SHAPE_PARACHUTE, /* rising along z from where it is tied; size_m.x is the canopy's radius */
    SHAPE_SLUNG,     /* about its centre; `variant` is the SlungKind, and size_m its box */
    SHAPE_HOOK,      /* rising along z from its bend */
    SHAPE_LANDMARK,  /* a part of one, in its own frame */
    SHAPE_CRATE,     /* standing on z = 0, as the rest do; `variant` picks the paint */
    SHAPE_STRUCTURE, /* `variant` is the StructureKind, and size_m its box */
    SHAPE_HALL,      /* the depot, named `text`; hall/models.h has this and the next three */
    SHAPE_DECK,
    SHAPE_HATCH,
    SHAPE_COVER,
} ShapeKind;

typedef struct {
    ShapeKind kind;
    int variant;
    Vec3 size_m;
    const Craft *craft;
    Livery livery;
    const char *text; /* it must last as long as the game */
    const LandmarkPart *landmark;
} Shape;

bool shape_equals(const Shape *a, const Shape *b);
Mesh model_build(const Shape *shape, double tolerance_m);

/* The parts of model_build(). */
void model_craft(Mesh *mesh, const Craft *craft, int crates, const Livery *livery);
void model_hauler(Mesh *mesh, int crates, const Livery *livery);
void model_skiff(Mesh *mesh, int crates, const Livery *livery);
void model_crane(Mesh *mesh, int crates, const Livery *livery);
void model_freighter(Mesh *mesh, int crates, const Livery *livery);
void model_fittings(Mesh *mesh, const Craft *craft, unsigned parts);
void model_lm(Mesh *mesh);
void model_crate(Mesh *mesh, Vec3 floor, int paint);
void model_slung(Mesh *mesh, SlungKind kind, Vec3 size_m);
void model_hook(Mesh *mesh);
void model_landmark(Mesh *mesh, const LandmarkPart *part);
void model_structure(Mesh *mesh, StructureKind kind, Vec3 size_m);
void model_tower(Mesh *mesh, Vec3 size);
void model_wall(Mesh *mesh, Vec3 size);
void model_boulder(Mesh *mesh, Vec3 size);
void model_marker(Mesh *mesh, Vec3 size);

/* For the parts that take the owner's two colours, and are otherwise made of `bare`. */
Material livery_body(const Livery *livery, Material bare);
Material livery_trim(const Livery *livery, Material bare);

/* Pieces that every craft has. Those of its hull follow. */
enum { PIECE_FIRST_LEG, PIECE_ENGINE = CRAFT_LEGS, PIECE_HULL };
