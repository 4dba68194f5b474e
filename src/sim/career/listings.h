/* The career's tables as text, posted as MESSAGE_REPLY lines. */
#pragma once

#include "sim/game.h"

void listings_jobs(Game *game);
void listings_cargo(Game *game);
/* With no name, the market of the pad where the craft was last parked. */
bool listings_market(Game *game, const char *pad, Error *error);
void listings_upgrades(Game *game);
void listings_logbook(Game *game);
