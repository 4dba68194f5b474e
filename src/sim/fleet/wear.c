#include "sim/fleet/wear.h"

#include "math/scalar.h"
#include "sim/career/fleet.h"
#include "sim/career/ledger.h"

static double wear_of(const Career *career) { return career->fleet.craft[career->fleet.flown].wear; }

/* It is kept in whole percents, as it is shown. */
static void set_wear(Vehicle *vehicle, double percent) {
    Fleet *fleet = &vehicle->career->fleet;
    fleet->craft[fleet->flown].wear = clamp(percent, 0, 100) / 100;
}

void wear_take_effect(Vehicle *vehicle) {
    vehicle->career->fleet.wear_in_effect = wear_of(vehicle->career);
    ledger_fit_craft(vehicle);
}

void wear_take_landing(Vehicle *vehicle) {
    const Terms *terms = &vehicle->career->economy->terms;
    const double descent_m_s = vehicle->flight.touchdown.criteria.values[CRITERION_DESCENT];
    const double excess = clamp((descent_m_s - terms->wear_from_m_s) /
                                    fmax(fleet_descent_limit_m_s(vehicle, 0) - terms->wear_from_m_s, 0.1),
                                0, 1);
    const double percent = round(100 * terms->wear_at_limit * excess * excess);
    if (percent == 0) return;
    set_wear(vehicle, round(100 * wear_of(vehicle->career)) + percent);
    messages_post(&vehicle->messages, MESSAGE_WARNING, "That strained the legs: they are %.0f%% worn.",
                  100 * wear_of(vehicle->career));
}

void wear_report(Vehicle *vehicle) {
    Career *career = vehicle->career;
    if (wear_of(career) > 0)
        ledger_add_line(career, 0, 0, "The legs are %.0f%% worn, and take %.1f m/s. A repair costs %.0f cr",
                        100 * wear_of(career), fleet_descent_limit_m_s(vehicle, wear_of(career)),
                        wear_repair_price(career, career->fleet.flown));
}

void wear_renew(Vehicle *vehicle) {
    set_wear(vehicle, 0);
    wear_take_effect(vehicle);
}

static double price_of(const Career *career, int craft, double percent) {
    return round(percent * career->economy->terms.repair_price * career->economy->craft[craft].parts_share /
                 100);
}

double wear_repair_price(const Career *career, int craft) {
    return price_of(career, craft, round(100 * career->fleet.craft[craft].wear));
}

bool wear_repair(Vehicle *vehicle, Error *error) {
    Career *career = vehicle->career;
    const int craft = career->fleet.flown, worn = (int)lround(100 * wear_of(career));
    if (!worn) return error_set(error, "the legs are as good as new");
    int repaired = worn;
    while (repaired && price_of(career, craft, repaired) > career->credits) repaired--;
    if (!repaired)
        return error_set(error, "the repair costs %.0f credits, and you have %.0f",
                         wear_repair_price(career, craft), career->credits);
    const double price = price_of(career, craft, repaired);
    career->credits -= price;
    set_wear(vehicle, worn - repaired);
    wear_take_effect(vehicle);
    vehicle_cue(vehicle, CUE_CARGO);
    messages_post(&vehicle->messages, MESSAGE_NOTICE,
                  "Repaired for %.0f credits: the legs are %d%% worn, and take %.1f m/s.", price,
                  worn - repaired, vehicle->physics.rules.limits[CRITERION_DESCENT]);
    return true;
}
