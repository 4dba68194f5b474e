/* The cabin of each craft. */
#pragma once

#include "flight/craft.h"
#include "view/cabin/cabin.h"

const CabinDesign *cabin_design(CraftModel model);

extern const CabinDesign HAULER_CABIN, LM_CABIN, CAPSULE_CABIN, CLASSIC_CABIN, SKIFF_CABIN, CRANE_CABIN,
    FREIGHTER_CABIN;
