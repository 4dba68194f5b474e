#include "sim/shared/stocks.h"

#include <string.h>

#include "math/exact.h"
#include "math/scalar.h"

#define GLUT_MAX 2.0
#define GLUT_NOTICED 0.006
#define STEPS_PER_GLUT 1e4
#define LATEST_S 1e11

void stocks_read(Stocks *stocks, const Vehicle *vehicle) {
    stocks->clock_s = vehicle->career->market_s;
    memcpy(stocks->glut, vehicle->career->glut, sizeof stocks->glut);
}

void stocks_age(Stocks *stocks, const Economy *economy, double clock_s) {
    const double left = exact_exp(fmin(0, stocks->clock_s - clock_s) / economy->terms.market_recovery_s);
    for (int base = 0; base < BASE_MAX; base++)
        for (int good = 0; good < GOOD_MAX; good++) stocks->glut[base][good] *= left;
    stocks->clock_s = clock_s;
}

bool stocks_add_trade(Stocks *stocks, Stocks *before, const Vehicle *vehicle) {
    const Career *career = vehicle->career;
    bool traded = false;
    if (before->clock_s != career->market_s) stocks_age(before, career->economy, career->market_s);
    for (int base = 0; base < BASE_MAX; base++)
        for (int good = 0; good < GOOD_MAX; good++) {
            const double added = career->glut[base][good] - before->glut[base][good];
            if (fabs(added) * STEPS_PER_GLUT < 0.5) continue;
            stocks->glut[base][good] = clamp(stocks->glut[base][good] + added, -GLUT_MAX, GLUT_MAX);
            traded = true;
        }
    stocks_read(before, vehicle);
    return traded;
}

bool stocks_differ(const Stocks *stocks, const Vehicle *vehicle) {
    Stocks own;
    stocks_read(&own, vehicle);
    stocks_age(&own, vehicle->career->economy, vehicle_clock_s(vehicle));
    for (int base = 0; base < vehicle->world->sites->base_count; base++)
        for (int good = 0; good < GOOD_MAX; good++)
            if (fabs(own.glut[base][good] - stocks->glut[base][good]) > GLUT_NOTICED) return true;
    return false;
}

void stocks_describe(Archive archive, Stocks *stocks, const World *world) {
    archive_number(archive, "clock_s", &stocks->clock_s, 0, LATEST_S);
    const Archive gluts = archive_object(archive, "glut");
    for (int base = 0; base < world->sites->base_count; base++) {
        const Archive goods = archive_object(gluts, world->sites->bases[base].name);
        for (int good = 0; good < world->economy->good_count; good++) {
            const char *name = world->economy->goods[good].name;
            double steps = round(stocks->glut[base][good] * STEPS_PER_GLUT);
            if (!archive_has(goods, name, steps != 0)) continue;
            archive_number(goods, name, &steps, -GLUT_MAX * STEPS_PER_GLUT, GLUT_MAX * STEPS_PER_GLUT);
            if (archive_is_loading(archive)) stocks->glut[base][good] = steps / STEPS_PER_GLUT;
        }
    }
}
