/* Judges a scenario's flight against its goal. */
#pragma once

#include "sim/vehicle.h"

/* Call it at each landing and crash. */
void result_judge(Vehicle *vehicle);
