/* The way to a target that is in a cave, or out of the cave that the craft is in. */
#pragma once

#include "flight/state.h"
#include "sim/sites/sites.h"
#include "sim/target.h"

/* Moves a target to the next place to fly straight to: over the pit, or some way along a tube. Its distance
 * is then that of the whole way. Any other target is left as it is. */
Target way_lead(const Physics *physics, Vec3 from, Target target);
/* About how long the autopilot hovers between a pad and the open sky; 0 for one that is in no cave. */
double way_passage_s(const Physics *physics, const Pad *pad);
