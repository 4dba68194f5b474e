/* A world's caves: each is a pit, and the lava tubes that run from it. terrain_caves() gives them. They do
 * not change, any thread may ask, and the answers are the same bits on every machine.
 *
 * The pit is part of the height field. The tubes, with the shafts of their skylights, are a signed distance.
 * Open space is all that is above the height field OR inside a tube; the rest is rock. So a tube's wall is
 * real only below the height field, and the height field only outside the tubes.
 *
 * Points are body-fixed positions, in metres from the body's centre. */
#pragma once

#include "terrain/caves/layout.h"
#include "terrain/height/ground.h"

enum { CAVE_OPENINGS_MAX = 6 };

/* A point of the centre lines, which form a tree. Nodes are CAVE_STEP_M apart, and node 0 is in the pit. */
typedef struct {
    Vec3 floor, centre; /* the floor's middle, leaving out rubble; and half way from there to the roof */
    double half_width_m, height_m;
    double reach_m; /* the rock round this node, to half way to the next ones, is within this of the centre */
    double along_m; /* from the pit */
    int parent;     /* an earlier node; -1 for node 0 */
    int hall;       /* at the middle of a hall, its number from 1; otherwise 0 */
} CaveNode;

/* A sphere within which tubes cut the height field. They do so nowhere else. */
typedef struct {
    Vec3 centre;
    double radius_m;
    Vec3 top;      /* the middle of the hole, level with the ground round it */
    double hole_m; /* the hole's radius */
    int node;      /* beneath it */
} CaveOpening;

typedef struct {
    Pit pit;    /* with the depth that it has on this ground */
    bool dug;   /* false if a survey shows the pit already */
    Vec3 floor; /* the middle of the pit's */
    CaveNode *nodes;
    int node_count;
    CaveOpening openings[CAVE_OPENINGS_MAX]; /* the first holds the whole pit, and the rest are skylights */
    int opening_count;
    Vec3 centre; /* of a sphere that holds all of it */
    double radius_m;
    struct TubeField *field; /* private */
} Cave;

typedef struct Caves {
    Cave items[PITS_MAX];
    int count;
    double sphere_m; /* the body's radius */
} Caves;

/* The cave whose sphere comes within `margin_m` of a point, or NULL. `caves` may be NULL. */
const Cave *caves_near(const Caves *caves, Vec3 point, double margin_m);
/* The cave that may lie straight under or over a direction of any length, or NULL. */
const Cave *caves_under(const Caves *caves, Vec3 direction);

/* To the tubes alone: negative inside one. See CAVE_FAR_M and CAVE_LIPSCHITZ. */
double cave_tube_distance_m(const Cave *cave, Vec3 point);
/* The unit vector out of the rock, into the tube; zero where the distance is held at CAVE_FAR_M. */
Vec3 cave_tube_normal(const Cave *cave, Vec3 point);
/* Whether a point is within CAVE_FAR_M of a tube, or in the pit's sphere. Elsewhere only the height field
 * matters. */
bool cave_is_close(const Cave *cave, Vec3 point);

/* Whether a point is in a tube or just within its rock, and away from the openings. The height field is then
 * well above it and need not be read: INFINITY will do for it below. */
bool cave_is_roofed(const Cave *cave, Vec3 point);

/* The next three take the distance of the height field from the body's centre, at the point. */

/* The distance from the body's centre of the floor below. For a point that is a few metres into a tube's
 * rock, it is that tube's floor; for one that is buried deeper, it is the height field. */
double cave_floor_m(const Cave *cave, Vec3 point, double ground_m);
/* How far it is straight up to rock: INFINITY under open sky, and 0 in rock. */
double cave_ceiling_m(const Cave *cave, Vec3 point, double ground_m);
/* In a tube or just within its rock, with rock or a skylight's shaft above. */
bool cave_holds(const Cave *cave, Vec3 point, double ground_m);

/* Tubes and height field together, anywhere in the world: positive in the open, and negative in rock. It is
 * about the distance to the surface, but against the height field it is measured straight up. */
double caves_clearance_m(const Caves *caves, Ground *ground, Vec3 point);
/* The share of the straight way that is flown before the clearance falls below `margin_m`; 1 if it never
 * does. It reads the ground at every half metre that is outside the tubes. */
double caves_free_share(const Caves *caves, Ground *ground, Vec3 from, Vec3 to, double margin_m);
