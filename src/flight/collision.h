/* Private to the module: where a craft touches the ground and structures. */
#pragma once

#include "flight/flight.h"

enum { COLLISION_MAX_CONTACTS = 24, COLLISION_HULL = -1 };

typedef struct {
    Vec3 arm;    /* from the centre of mass to the point, body-fixed */
    Vec3 normal; /* out of what it touches */
    double depth_m;
    int leg; /* or COLLISION_HULL */
    bool structure;
} Contact;

typedef struct {
    Contact items[COLLISION_MAX_CONTACTS];
    int count;
} Contacts;

/* False only if its clearance is above `margin_m`. It is much cheaper than finding that clearance. */
bool collision_near_ground(Physics *physics, const Flight *flight, double margin_m);
/* The height of its lowest point above the ground; negative below it. */
double collision_clearance_m(const Physics *physics, Vec3 position, Quat attitude);
/* The same for its feet, as if it were upright over flat ground.  */
double collision_rough_clearance_m(const Physics *physics, Vec3 position);

/* Follows the straight move from `from` to where the flight is now, and stops it at the first contact.
 * Returns the share of the move that was made. */
double collision_sweep(Physics *physics, Flight *flight, Vec3 from, Contacts *contacts);

const Contact *collision_deepest(const Contacts *contacts); /* of one or more */

double obstacle_radius_m(const Obstacle *obstacle); /* all of it lies within this of its centre */
/* From a point to the obstacle's surface; negative inside. `normal` is the way out. */
double obstacle_distance_m(const Obstacle *obstacle, Vec3 point, Vec3 *normal);
