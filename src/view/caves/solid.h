/* One cave's rock as the view meshes it: the tubes, with the height field round each opening. No GL. It does
 * not change once it is made, and any thread may ask.
 *
 * "Local" points are metres east, north and up from the middle of the pit's rim, on straight axes. */
#pragma once

#include "terrain/caves/caves.h"
#include "terrain/height/terrain.h"

typedef struct {
    Vec3 origin;
    LocalFrame axes;
} RockFrame;

RockFrame rock_frame(const Cave *cave);
static inline Vec3 rock_local(const RockFrame *frame, Vec3 position) {
    return geo_to_local(&frame->axes, vec3_sub(position, frame->origin));
}
static inline Vec3 rock_position(const RockFrame *frame, Vec3 local) {
    return vec3_add(frame->origin, geo_from_local(&frame->axes, local));
}

/* The ground round an opening. */
typedef struct {
    Vec3 top;       /* local */
    double hole_m;  /* the radius of the shaft */
    double reach_m; /* the ground is meshed this far out */
    double half_m;  /* and known this far */
    int side;
    float *heights;  /* local z, on a square grid */
    float *flatness; /* the cosine of the slope, over a few metres */
} RockOpening;

typedef struct {
    const Cave *cave;
    RockFrame frame;
    RockOpening openings[CAVE_OPENINGS_MAX];
    int opening_count;
    Vec3 floors[CAVE_NODES_MAX]; /* of the nodes; local */
} RockSolid;

RockSolid *rock_solid_create(const Terrain *terrain, const Cave *cave); /* reads much ground, and is slow */
void rock_solid_destroy(RockSolid *solid);

/* Positive in the open and negative in rock; near the surface, about the distance to it. */
double rock_clearance_m(const RockSolid *solid, Vec3 local);

typedef struct {
    Vec3 normal;    /* out of the rock, over about a metre */
    bool is_ground; /* the height field, and not a tube's wall */
} RockFace;

RockFace rock_face(const RockSolid *solid, Vec3 local);
/* False where the surface is only the edge of the ground that is known. */
bool rock_is_real(const RockSolid *solid, Vec3 local);
/* Moves a point along a unit vector out of the rock, or back along it, onto the surface. It stays where it is
 * if there is none within `most_m`. */
Vec3 rock_settle(const RockSolid *solid, Vec3 local, Vec3 outward, double most_m);
/* The surface between a point in the open and one in rock. */
Vec3 rock_crossing(const RockSolid *solid, Vec3 open, Vec3 buried);
