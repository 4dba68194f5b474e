/* A picture of a pack: its region in shaded relief, lit from the top left. */
#pragma once

#include "terrain/pack/pack.h"

bool preview_write(const PackInfo *info, const char *path, Error *error);
