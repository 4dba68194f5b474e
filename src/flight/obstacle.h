/* The geometry of structures. */
#pragma once

#include "math/quat.h"

typedef enum { OBSTACLE_BOX, OBSTACLE_SPHERE } ObstacleShape;

/* A structure. The craft collides with it, and cannot land on it. */
typedef struct {
    ObstacleShape shape;
    Vec3 centre;    /* body-fixed */
    Quat attitude;  /* of a box */
    Vec3 half_size; /* along a box's own axes; a sphere's radius is x */
} Obstacle;

double obstacle_radius_m(const Obstacle *obstacle); /* all of it lies within this of its centre */
/* From a point to the obstacle's surface; negative inside. `normal` is the way out. */
double obstacle_distance_m(const Obstacle *obstacle, Vec3 point, Vec3 *normal);
