/* The light in a cabin that does not depend on where the Sun is, found by marching rays through a grid of its
 * solid cells. No GL. */
#pragma once

#include "view/cabin/cabin.h"

/* At a point of a surface. Shares are of all the light that could fall on it. */
typedef struct {
    vec4s
        outside;  /* the share that comes through the windows in w, and its mean direction times that share */
    vec4s inside; /* the lamps' light, and in w the share that nothing close by shuts out */
} BakedLight;

typedef struct CabinLighting CabinLighting;

/* The cabin must outlast it. Release it with free(). */
CabinLighting *lighting_create(const Cabin *cabin);
BakedLight lighting_bake(CabinLighting *lighting, vec3s position, vec3s normal);
