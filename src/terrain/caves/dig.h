/* Private to the module: pits in the height function. A pit is a depth that is taken from levelled ground. It
 * is put back into a patch's parent and taken afresh from the patch, so that its walls stay sharp and the
 * ground round it is just what it would have been. */
#pragma once

#include "terrain/caves/pits.h"
#include "terrain/height/types.h"

typedef struct {
    Pit pit;
    Vec3 along, across; /* from a direction to metres from the centre, scaled so that the outline is round */
    double sphere_m, reach_rad;
    int first_level, last_level; /* finer levels only interpolate it */
} Dig;

typedef struct {
    Dig items[PITS_MAX];
    int count;
} Digs;

Dig dig_plan(const Pit *pit, double radius_m);
/* Lists those that a patch of this level and place is dug by, and returns how many. */
int dig_find(const Digs *digs, GridRect rect, const Dig *found[PITS_MAX]);
void dig_out(const Dig *dig, const HeightPatch *patch); /* it also shades the layers of the wall */
void dig_fill_in(const Dig *dig, const HeightPatch *patch);
