/* A career in saves and hashes. Pads, goods and upgrades go by name, so a save outlives changes to the data.
 */
#pragma once

#include "base/archive.h"
#include "sim/vehicle.h"

void career_describe(Archive archive, Career *career, const Sites *sites);
void career_describe_offer(Archive archive, Lot *offer, const World *world);
