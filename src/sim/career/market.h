/* Trading at a base's market. career.h has the quotes. */
#pragma once

#include "sim/game.h"

/* What buying `kg` costs or, if it is negative, minus what selling it fetches. The price moves as it goes. */
double market_cost(const Game *game, int base, int good, double kg);
/* Adds to a base's stock, or takes from it. */
void market_move_stock(Game *game, int base, int good, double kg);
