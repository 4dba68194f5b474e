/* The shapes of everything in the scene, made on demand. No GL. */
#pragma once

#include "flight/state.h"
#include "sim/career/economy.h"
#include "sim/sites/sites.h"
#include "view/models/mesh.h"

enum { CRAFT_PIECES = 12, CRAFT_CRATES = 4 };

typedef enum {
    SHAPE_CRAFT,     /* about its centre of mass; `variant` is the number of crates aboard */
    SHAPE_FREIGHTER, /* about its centre of mass; `variant` picks its containers */
    SHAPE_WRECKAGE,  /* where it was in the craft; `variant` is the piece, which may be empty */
    SHAPE_PARACHUTE, /* rising along z from where it is tied; size_m.x is the canopy's radius */
    SHAPE_SLUNG,     /* about its centre; `variant` is the SlungKind, and size_m its box */
    SHAPE_HOOK,      /* rising along z from its bend */
    SHAPE_CRATE,     /* standing on z = 0, as the rest do; `variant` picks the paint */
    SHAPE_STRUCTURE, /* `variant` is the StructureKind, and size_m its box */
    SHAPE_DECK,      /* the lift's floor; size_m.x is its radius */
    SHAPE_SHAFT,     /* the lift's well, size_m.x in radius and size_m.z deep */
    SHAPE_COVER,     /* level ground around that well */
} ShapeKind;

typedef struct {
    ShapeKind kind;
    int variant;
    Vec3 size_m;
    const Craft *craft;
    unsigned parts; /* that upgrades have added to a craft: bits (1 << Fitting) */
} Shape;

/* Where a freighter's hull, legs and engine are. It has no other figures. */
extern const Craft FREIGHTER;

Mesh model_build(const Shape *shape, double tolerance_m);

/* The parts of model_build(). */
void model_craft(Mesh *mesh, const Craft *craft, int crates, unsigned parts);
void model_hauler(Mesh *mesh, int crates);
void model_fittings(Mesh *mesh, unsigned parts);
void model_skiff(Mesh *mesh, int crates);
void model_freighter(Mesh *mesh, int livery);
void model_lm(Mesh *mesh);
void model_crate(Mesh *mesh, Vec3 floor, int paint);
void model_slung(Mesh *mesh, SlungKind kind, Vec3 size_m);
void model_hook(Mesh *mesh);
void model_structure(Mesh *mesh, StructureKind kind, Vec3 size_m);

/* Pieces that every craft has. Those of its hull follow. */
enum { PIECE_FIRST_LEG, PIECE_ENGINE = CRAFT_LEGS, PIECE_HULL };
