/* A place that the instruments point at. */
#pragma once

#include "math/vec3.h"

typedef enum {
    TARGET_LANDING,
    TARGET_PASSED, /* a gate or a search area: no place to stop at */
    TARGET_SLUNG,  /* where a load is hooked or set down */
} TargetKind;

typedef struct {
    const char *name; /* NULL if there is no target */
    Vec3 position;    /* on the ground, unless it is a gate */
    double radius_m;
    double distance_m, bearing_rad; /* over the ground, from the craft */
    TargetKind kind;
} Target;
