/* The geometry of structures. */
#pragma once

#include "math/quat.h"

typedef enum { OBSTACLE_BOX, OBSTACLE_SPHERE, OBSTACLE_CONE } ObstacleShape;

/* A structure. The craft collides with it, and cannot land on it. */
typedef struct {
    ObstacleShape shape;
    Vec3 centre;    /* body-fixed */
    Quat attitude;  /* of a box, or a cone, whose axis is z */
    Vec3 half_size; /* along a box's own axes; a sphere's radius is x, and a cone's is x at -z and y at +z */
    double wall_m;  /* of a hollow cone, along its radius; 0 is solid */
} Obstacle;

/* The flat, square top of a tower. To a flight it is ground, so it is landed on and measured from as any is.
 * The obstacle that makes the tower's sides ends DECK_DEPTH_M lower, which leaves the legs their travel. */
typedef struct {
    Vec3 up, right, forward; /* unit vectors at its centre */
    double half_width_m;
    double top_m; /* from the body's centre */
} Deck;

#define DECK_DEPTH_M 0.6
#define DECK_TALLEST_M 150.0 /* above the ground */

/* The first deck that lies in a direction, or within `margin_m` of it; NULL if there is none. */
const Deck *obstacle_deck_at(const Deck *decks, int count, Vec3 direction, double margin_m);

double obstacle_radius_m(const Obstacle *obstacle); /* all of it lies within this of its centre */
/* How far it reaches from its centre along a unit vector. */
double obstacle_reach_m(const Obstacle *obstacle, Vec3 way);
/* From a point to the obstacle's surface; negative inside. `normal` is the way out. */
double obstacle_distance_m(const Obstacle *obstacle, Vec3 point, Vec3 *normal);
