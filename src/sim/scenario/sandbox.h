/* A generated world's settings in a scenario file. scenario.h has the rest of sandbox.c. */
#pragma once

#include "sim/scenario/scenario.h"

bool sandbox_read(WorldRecipe *recipe, const IniSection *section, Error *error);
