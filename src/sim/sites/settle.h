/* Stands every pad and structure on the ground. It faces each ledge downhill, raises each roof onto its
 * tower, sets down each boulder, and lowers each cave's pad into its hall. */
#pragma once

#include "sim/sites/sites.h"

void sites_settle(Sites *sites, const Terrain *terrain);
