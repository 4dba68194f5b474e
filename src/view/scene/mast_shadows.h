/* The shadows of masts, painted on the level ground of their bases. A shadow map would break their thin lines
 * into dashes, where paint is filtered over each pixel. No GL. */
#pragma once

#include "sim/sites/sites.h"
#include "view/scene/quads.h"

/* `sunlit` is the share of the Sun that the ground has, 0..1. */
void mast_shadows_draw(const Sites *sites, const Pad *pad, Vec3 sun, double sunlit, Quads *marks);
