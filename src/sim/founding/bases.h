/* The bases that pilots have founded: a plain list, which is part of a world's setup. A world never changes,
 * so a new base or module means a new world; see move.h. Their pads come after all others. */
#pragma once

#include "base/archive.h"
#include "sim/founding/modules.h"

typedef struct {
    char name[NAME_SIZE];
    char founder[NAME_SIZE]; /* a career's name */
    LatLon place;
    double heading_deg;                  /* of its lane */
    char modules[MODULE_MAX][NAME_SIZE]; /* those that stand; a name that the data lacks does nothing */
    int module_count;
} FoundedBase;

typedef struct {
    FoundedBase items[FOUNDED_MAX];
    int count;
} FoundedBases;

/* Under the key "founded", which is left out while the list is empty. */
void founded_describe(Archive archive, FoundedBases *founded);
/* Adds each as a base of one pad, with what its modules give it. Call it before the ground is levelled. */
void founded_add_sites(const FoundedBases *founded, const Modules *modules, double sphere_m, Sites *sites);
/* A point of a pad's own frame (x to the right of the lane, y along it), as a direction. */
Vec3 founded_beside(const Pad *pad, double sphere_m, const double point_m[2]);
