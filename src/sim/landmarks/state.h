/* What a vehicle and its career keep about landmarks. */
#pragma once

#include "sim/landmarks/landmarks.h"

/* See growth.h. */
typedef struct {
    int built[BASE_MAX]; /* how many of its deliveries each base has built with */
} Growth;

/* See surroundings.h. All of it follows from the rest of the vehicle. */
typedef struct {
    Obstacle *obstacles; /* the world's, and then the landmark's */
    int fixed_count;     /* of the world's */

    const Landmark *landmark; /* the nearest to any place within `sure_m` of `seen_from` */
    Vec3 seen_from;
    double sure_m;
    int built;
    double time_s;
} Surroundings;
