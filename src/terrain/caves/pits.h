/* Where a world's pits are, and how large: the surveyed ones of data/pits/BODY.ini, and any that a scenario
 * invents. Nothing here depends on the ground. */
#pragma once

#include <stdint.h>

#include "planet/body.h"
#include "planet/geo.h"

enum { PITS_MAX = 32, INVENTED_PITS_MAX = 24 };

#define CAVE_SHORTEST_M 300.0
#define CAVE_USUAL_M 1500.0
#define CAVE_LONGEST_M 4000.0
#define PIT_CLEARING_M 13.0 /* the middle of a pit's floor is level this far out */

typedef struct {
    char name[48];
    Vec3 direction;
    double funnel_m, shaft_m; /* mean radii */
    double squash;            /* long axis over short */
    double depth_m;
    double length_m;    /* of the main tube; no tube goes farther than this from the pit */
    double bearing_rad; /* on which that tube leaves, and of the long axis */
    uint64_t seed;
    bool invented;
} Pit;

/* The caves to invent. All zero is none. */
typedef struct {
    int count;
    double mean_length_m; /* they are shorter on a world that has no room for them */
    int seed;
    Vec3 around; /* the first is 700 m north of this direction, and the rest lie round that */
} CaveRecipe;

typedef struct {
    Pit items[PITS_MAX];
    int count;
} Pits;

/* The surveyed ones come first, if `surveyed` asks for them. A body need not have the file. */
bool pits_list(Pits *pits, const Body *body, bool surveyed, const CaveRecipe *recipe, Error *error);
uint64_t pits_fingerprint(const Pit *pit, uint64_t hash);
