/* The answer to `status`. docs/commands.md lists the fields. */
#pragma once

#include <cJSON.h>

#include "sim/vehicle.h"

cJSON *status_json(const Vehicle *vehicle);
/* Posts it as a line for a person. */
void status_post(Vehicle *vehicle);
