/* A stock rests at a level that depends on the base's trade, swings slowly about it, and recovers from
 * whatever the pilot adds or takes. The price falls in a straight line as the stock rises. */
#include "sim/career/market.h"

#include "math/exact.h"
#include "math/scalar.h"

#define STOCK_MAX 2.0
#define STOCK_KEPT 1.0 /* a base sells only what it has above this */
#define SWING 0.15
#define SWING_PERIOD_S 20000.0
#define PRICE_WHEN_EMPTY 1.8
#define PRICE_PER_STOCK 0.8

static double recovery(const Vehicle *vehicle) {
    return exact_exp(fmin(0, vehicle->career->market_s - vehicle_clock_s(vehicle)) /
                     vehicle->career->economy->terms.market_recovery_s);
}

static double stock_of(const Vehicle *vehicle, int base, int good) {
    static const double resting[] = {[TRADE_USES] = 1, [TRADE_MAKES] = 1.55, [TRADE_NEEDS] = 0.45};
    const Career *career = vehicle->career;
    Random random = {(uint64_t)(base * GOOD_MAX + good)};
    const double period_s = SWING_PERIOD_S * random_between(&random, 0.6, 1.6);
    const double swing =
        SWING * exact_sin(2 * PI * (fmod(vehicle_clock_s(vehicle) / period_s, 1) + random_unit(&random)));
    const double stock = resting[economy_trade(career->economy, base, good)] + swing +
                         career->glut[base][good] * recovery(vehicle);
    return clamp(stock, 0, STOCK_MAX);
}

static double price_per_kg(const Economy *economy, int good, double stock) {
    return economy->goods[good].price_per_kg *
           (PRICE_WHEN_EMPTY - PRICE_PER_STOCK * clamp(stock, 0, STOCK_MAX));
}

static double spread_at(const Vehicle *vehicle, int base) {
    return vehicle->career->economy->terms.market_spread *
           (1 - vehicle->world->sites->bases[base].spread_cut);
}

Quote market_quote(const Vehicle *vehicle, int base, int good) {
    const Economy *economy = vehicle->career->economy;
    const double stock = stock_of(vehicle, base, good), price = price_per_kg(economy, good, stock);
    const Trade trade = economy_trade(economy, base, good);
    return (Quote){
        trade, stock, price * (1 + spread_at(vehicle, base)), price * (1 - spread_at(vehicle, base)),
        trade == TRADE_MAKES ? floor(fmax(0, stock - STOCK_KEPT) * economy->terms.market_depth_kg) : 0};
}

double market_cost(const Vehicle *vehicle, int base, int good, double kg) {
    const Economy *economy = vehicle->career->economy;
    const double midway = stock_of(vehicle, base, good) - kg / 2 / economy->terms.market_depth_kg;
    return ceil(kg * price_per_kg(economy, good, midway) * (1 + copysign(spread_at(vehicle, base), kg)));
}

void market_move_stock(Vehicle *vehicle, int base, int good, double kg) {
    Career *career = vehicle->career;
    const double left = recovery(vehicle);
    for (int b = 0; b < vehicle->world->sites->base_count; b++)
        for (int g = 0; g < GOOD_MAX; g++) career->glut[b][g] *= left;
    career->market_s = vehicle_clock_s(vehicle);
    double *glut = &career->glut[base][good];
    *glut = clamp(*glut + kg / career->economy->terms.market_depth_kg, -STOCK_MAX, STOCK_MAX);
}

double market_fuel_per_kg(const Vehicle *vehicle, int base) {
    const Economy *economy = vehicle->career->economy;
    double per_kg = economy->terms.fuel_per_kg * career_fittings(vehicle->career).fuel_price;
    for (int good = 0; good < economy->good_count; good++)
        if (economy->goods[good].propellant)
            per_kg *= price_per_kg(economy, good, stock_of(vehicle, base, good)) /
                      economy->goods[good].price_per_kg;
    return per_kg * (1 + vehicle->world->sites->bases[base].fuel_markup);
}
