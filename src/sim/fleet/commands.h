/* Carries out the commands of the hangar and the fuel pump, and answers those that only ask. */
#pragma once

#include "sim/command.h"
#include "sim/vehicle.h"

static inline bool fleet_takes(ActionId action) {
    return action >= ACTION_HANGAR && action <= ACTION_FUEL_AUTO;
}
/* The vehicle has a career. */
bool fleet_perform(Vehicle *vehicle, const Command *command, Error *error);
