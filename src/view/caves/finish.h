/* What the rock is like at a point of its surface, and the daylight there. No GL; any thread. Points are
 * local; see solid.h. */
#pragma once

#include "view/caves/glow.h"

/* A point on the rock, with what is slow to find and changes slowly. */
typedef struct {
    Vec3 at;
    RockFace face;
    double floor_z, height_m; /* of the tube there */
    double reaching;          /* see glow_reaching() */
} RockPoint;

RockPoint finish_corner(const RockSolid *solid, const Glow *glow, Vec3 at);
/* For a point about half way from `a` to `b`. Their order makes no difference. */
RockPoint finish_between(const RockSolid *solid, const RockPoint *a, const RockPoint *b, Vec3 at);

/* 1 in a pit or a skylight, where the rock is layered, and 0 well inside a tube. */
double finish_shaft_share(const RockSolid *solid, Vec3 at);

/* All of it is interpolated, and the layout is the shader's. */
typedef union {
    struct {
        float position[3], stratum_m; /* the height by which layers and flow lines go */
        float normal[3], sun_margin_rad;
        float toward[3], bounce;     /* see Bounce */
        float rough, flowed, glazed; /* 0..1: how strongly each shows */
        float albedo, rust;          /* 1 is the plain's, and rust is 0..1 */
        /* These are set for drawing: a RockPlane, the texture's width, and the level, with a fraction. */
        float plane, texture_m, detail;
    };
    float all[20];
} RockVertex;

RockVertex finish_vertex(const RockSolid *solid, const Glow *glow, const RockPoint *point);
