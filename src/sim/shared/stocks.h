/* The markets of a shared Moon: what all the pilots' trades and deliveries have added to each stock. */
#pragma once

#include "base/archive.h"
#include "sim/vehicle.h"

typedef struct {
    double clock_s; /* as of when, on the server's clock */
    double glut[BASE_MAX][GOOD_MAX];
} Stocks;

/* As the vehicle's career has them, unaged. */
void stocks_read(Stocks *stocks, const Vehicle *vehicle);
/* Lets them recover until then. */
void stocks_age(Stocks *stocks, const Economy *economy, double clock_s);
/* Adds what the vehicle has done to its own since they were `before`, which is brought up to date. Returns
 * whether it has done anything. */
bool stocks_add_trade(Stocks *stocks, Stocks *before, const Vehicle *vehicle);
/* Whether the vehicle's are so far from these that its prices would be out by half a percent. */
bool stocks_differ(const Stocks *stocks, const Vehicle *vehicle);
/* To a ten-thousandth, which keeps updates small. Load them into zeroed ones. */
void stocks_describe(Archive archive, Stocks *stocks, const World *world);
