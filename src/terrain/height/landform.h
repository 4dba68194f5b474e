/* Craters, ejecta, rocks and dunes as objects on the sphere, and how one is placed on a grid.
 *
 * A landform first appears at the level where it is a few cells wide. For some levels after that it is taken
 * out of the parent and stamped afresh, which sharpens it; from then on it is only interpolated. */
#pragma once

#include "terrain/height/patch_kernel.h"

typedef struct {
    StampKind kind;
    int first_level, last_level;
    Vec3 centre;       /* unit vector */
    Vec3 across;       /* any vector not along the centre: turns the shape */
    double radius_rad; /* to the rim, on its long axis */
    double squash;     /* long axis over short axis */
    double size_m;     /* depth or height */
    float sharpness, lobes[2];
    float brightening; /* what it adds to the logarithm of the albedo */
    uint32_t seed;
    const struct CraterShape *shape; /* of a STAMP_PROFILE */
} Landform;

typedef struct {
    Landform *items;
    int count, capacity;
} LandformList;

/* A cap of the sphere. */
typedef struct {
    Vec3 centre;
    double chord; /* straight-line distance to its edge, on the unit sphere */
} Cap;

Cap landform_cap_around(GridRect rect);
void landform_append(LandformList *list, const Landform *landform);
/* False if it does not touch the rectangle. */
bool landform_place(const Landform *landform, GridRect rect, Stamp *stamp);
