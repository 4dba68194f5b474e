/* Overlays of what the physics sees. No GL. */
#pragma once

#include "view/scene/quads.h"
#include "view/scene/state.h"

/* The hull's box, each foot with the ground under it, the obstacles nearby, and a cave's walls. */
void wireframes_draw(SceneState *state, Quads *lines);
/* The ground due east and west of the craft. Seen from the side, it tells which hills are in the way. */
void wireframes_draw_profile(SceneState *state, Quads *lines);
