/* What happens to a career without being asked: departures, arrivals and their pay, crashes and rescues. */
#pragma once

#include "sim/game.h"

/* Begins the setup's career on the pad where the scenario starts. */
bool arrival_open_career(Game *game, Error *error);
/* Takes FlightEvent bits. */
void arrival_react(Game *game, unsigned events);
void arrival_tick(Game *game);
/* Back to the last pad: a wreck is replaced, and a whole craft is rescued at a price. */
void arrival_recover(Game *game);
