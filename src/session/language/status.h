/* The answer to `status`. docs/commands.md lists the fields. */
#pragma once

#include <cJSON.h>

#include "sim/game.h"

cJSON *status_json(const Game *game);
/* Posts it as a line for a person. */
void status_post(Game *game);
