/* The light that a craft gives off. No GL. */
#pragma once

#include "view/scene/quads.h"
#include "view/scene/state.h"

/* A flame at each nozzle that is firing, as long and as bright as its power. */
void flames_draw(const Craft *craft, const Pose *pose, Quads *sprites);
/* A strobe in flight, and green lamps after a landing. */
void flames_lamps(const Craft *craft, const Pose *pose, bool landed, double wall_s, Quads *sprites);
