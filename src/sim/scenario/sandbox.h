/* A generated world's settings in a scenario file. */
#pragma once

#include "base/ini.h"
#include "terrain/build/worldgen.h"
#include "terrain/caves/pits.h"

bool sandbox_read(WorldRecipe *recipe, const IniSection *section, Error *error);
/* The scenario file that flies a generated world under forgiving rules, as a new string. */
char *sandbox_scenario_text(const WorldRecipe *recipe, const CaveRecipe *caves);
