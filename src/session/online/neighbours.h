/* The other pilots as a snapshot shows them. Craft pass through each other, and every lift brings its craft
 * to the same spot, so they are drawn where they can be seen: on the pad while they are in the depot, and
 * moved aside where they would overlap. */
#pragma once

#include "net/client/community.h"
#include "sim/snapshot.h"

const CraftForSale *neighbours_craft(const World *world, const OtherPilot *pilot);
/* After snapshot_take(). */
void neighbours_show(const Community *community, Snapshot *snapshot);
