/* Trading at a base's market.  */
#pragma once

#include "sim/vehicle.h"

typedef struct {
    Trade trade;
    double stock;                   /* 1 is ordinary; 0 to 2 */
    double buy_per_kg, sell_per_kg; /* for a small amount: a large one moves the price */
    double available_kg;            /* a base sells only what it makes */
} Quote;

/* Every base's prices are known everywhere. An outpost trades at its base's. */
Quote market_quote(const Vehicle *vehicle, int base, int good);
double market_fuel_per_kg(const Vehicle *vehicle, int base);

/* What buying `kg` costs or, if it is negative, minus what selling it fetches. The price moves as it goes. */
double market_cost(const Vehicle *vehicle, int base, int good, double kg);
/* Adds to a base's stock, or takes from it. */
void market_move_stock(Vehicle *vehicle, int base, int good, double kg);
