#include "view/cabin/designs.h"

const CabinDesign *cabin_design(CraftModel model) {
    switch (model) {
    case MODEL_LM: return &LM_CABIN;
    case MODEL_CAPSULE: return &CAPSULE_CABIN;
    case MODEL_CLASSIC: return &CLASSIC_CABIN;
    case MODEL_SKIFF: return &SKIFF_CABIN;
    case MODEL_CRANE: return &CRANE_CABIN;
    case MODEL_FREIGHTER: return &FREIGHTER_CABIN;
    case MODEL_HAULER: break;
    }
    return &HAULER_CABIN;
}
