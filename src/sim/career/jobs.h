/* The board of jobs at a pad. */
#pragma once

#include "sim/game.h"

/* Posts new jobs at the pad where the craft is parked. Each can be flown on one tank with a full hold. */
void jobs_post(Game *game);
/* What carrying so much so far pays, before any share or bonus. */
double jobs_standard_pay(const Terms *terms, double kg, double distance_m);
