/* What is painted on and around the landing pads, and their lights. Paint scales the colour of the ground
 * under it, so it takes on the terrain's own grain, shadows and lamplight. No GL. */
#pragma once

#include "view/scene/quads.h"
#include "view/scene/state.h"

/* `darkness` runs from 0 in daylight to 1 at night. */
void pads_draw(const SceneState *state, double darkness, Layers *layers);
