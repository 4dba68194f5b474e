/* A sortie's next place in the field. A beacon is not one until it has been sighted. */
#pragma once

#include "sim/career/career.h"
#include "sim/target.h"

/* With no range or bearing. It has no name if the next place is a pad, or with no sortie or no career. */
Target waypoint_of(const Career *career, const Sling *sling);
