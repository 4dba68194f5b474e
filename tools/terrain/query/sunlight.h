/* The share of the Sun's disc that many neighbouring points see, with cast shadows. For one point,
 * sim/sites/daylight.h is quicker and rougher. */
#pragma once

#include "terrain/height/ground.h"

/* Directions are unit vectors, about `spacing_m` apart; one that is NAN gets NAN. Shares are 0..1. */
void sunlight_shares(Ground *ground, Vec3 sun, const Vec3 *directions, int count, double spacing_m,
                     float *shares);
