/* Private to the module: where a craft touches the ground and structures. */
#pragma once

#include "flight/state.h"

enum { COLLISION_MAX_CONTACTS = 24 };

typedef struct {
    Vec3 arm;    /* from the centre of mass to the point, body-fixed */
    Vec3 normal; /* out of what it touches */
    double depth_m;
    int point; /* of the craft: below CRAFT_LEGS it is that foot, and otherwise on the hull */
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
/* The same, or that of a load that hangs lower. */
double collision_lowest_clearance_m(const Physics *physics, const Flight *flight);

/* Follows the straight move from `from` to where the flight is now, and stops it at the first contact.
 * Returns the share of the move that was made. */
double collision_sweep(Physics *physics, Flight *flight, Vec3 from, Contacts *contacts);

const Contact *collision_deepest(const Contacts *contacts); /* of one or more */
