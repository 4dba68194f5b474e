/* The shapes that a craft collides with. */
#pragma once

#include "flight/physics.h"
#include "sim/sites/sites.h"

/* One for each structure. Release them with free(). */
Obstacle *obstacles_create(const Sites *sites);
