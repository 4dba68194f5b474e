/* Private to the module: fits a cave's plan under the ground that is there. */
#pragma once

#include "terrain/caves/caves.h"

/* On the natural ground: finds the rim, and whether the pit is there already. If it is not, the ground is to
 * be levelled at the rim's height before the next call. */
Cave fit_pit(const Pit *pit, Ground *ground, double sphere_m);
/* Gives the tubes their heights, and deepens a pit that would leave them too thin a roof. */
void fit_tubes(Cave *cave, Ground *ground, double sphere_m);
void fit_release(Cave *cave);
