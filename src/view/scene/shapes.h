/* Overlays of what the physics sees. No GL. */
#pragma once

#include "view/scene/moment.h"
#include "view/scene/quads.h"

/* The hull's box, each foot with the ground under it, and the obstacles nearby. */
void shapes_draw(const Moment *moment, Quads *lines);
/* The ground due east and west of the craft. Seen from the side, it tells which hills are in the way. */
void shapes_draw_profile(const Moment *moment, Quads *lines);
