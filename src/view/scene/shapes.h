/* The debug overlay of what the physics sees: the hull's box, each foot with the ground under it, and the
 * obstacles nearby. No GL. */
#pragma once

#include "view/scene/moment.h"
#include "view/scene/quads.h"

void shapes_draw(const Moment *moment, Quads *lines);
