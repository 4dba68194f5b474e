#include "sim/career/depot.h"

#include <string.h>
#include <strings.h>

#include "base/spelling.h"
#include "sim/career/delivery.h"
#include "sim/career/jobs.h"
#include "sim/career/ledger.h"
#include "sim/career/market.h"
#include "sim/jobs/make.h"
#include "sim/jobs/sortie.h"
#include "sim/radio.h"
#include "sim/sites/daylight.h"

static int base_here(const Vehicle *vehicle) {
    return vehicle->world->sites->pads[vehicle->career->pad].base;
}

bool depot_check(const Vehicle *vehicle, Error *error) {
    return vehicle->career->pad != NONE || error_set(error, "land on a pad first");
}

bool depot_accept(Vehicle *vehicle, int offer, Error *error) {
    Career *career = vehicle->career;
    if (offer >= career->offer_count)
        return error_set(error, "there is no job %d: the board has %d", offer + 1, career->offer_count);
    Lot job = career->offers[offer];
    const bool sortie = job_is_sortie(job.job.kind);
    if (sortie ? !sortie_begin(vehicle, &job, error) : !ledger_check_room(career, job.kg, error))
        return false;
    memmove(&career->offers[offer], &career->offers[offer + 1],
            (size_t)(--career->offer_count - offer) * sizeof job);
    const char *destination = vehicle->world->sites->pads[job.destination].name;
    const double distance_km = job_distance_m(vehicle, &job) / 1000;
    if (sortie) {
        messages_post(&vehicle->messages, MESSAGE_NOTICE, "Accepted: %s, near %s, %.1f km in all.",
                      job_title(career, &job), destination, distance_km);
        return true;
    }
    job.due_s = vehicle_time_s(vehicle) + job.allowed_s;
    ledger_stow(vehicle, job);
    vehicle->target = vehicle_next_stop(vehicle);
    messages_post(&vehicle->messages, MESSAGE_NOTICE, "Loaded: %s, %.0f kg, for %s, %.1f km away.",
                  career_lot_name(career, &job), job.kg, destination, distance_km);
    if (job.allowed_s > 0 && !job.job.lesson && !*job.job.title)
        radio_say(vehicle, career->pad, RADIO_EMERGENCY);
    sortie_say(vehicle, &job, STAGE_OUTBOUND);
    return true;
}

static bool came_back(const Career *career, const Lot *lot) {
    return lot->kind == LOT_FREIGHT && lot->flown && lot->origin == career->pad;
}

/* Freight that has been flown back to where it came from is handed in first. */
bool depot_load(Vehicle *vehicle, double kg, Error *error) {
    Career *career = vehicle->career;
    double returned_kg = 0;
    for (int i = 0; i < career->hold_count; i++)
        returned_kg += came_back(career, &career->hold[i]) * career->hold[i].kg;
    if (!ledger_check_room(career, kg - returned_kg, error)) return false;
    for (int i = career->hold_count - 1; i >= 0; i--)
        if (came_back(career, &career->hold[i])) ledger_take_out(vehicle, i);
    ledger_stow(vehicle, (Lot){LOT_FREIGHT, NONE, kg, career->pad, NONE, .condition = 1});
    messages_post(
        &vehicle->messages, MESSAGE_NOTICE,
        "Loaded: general freight, %g kg, for any other pad. It counts toward your rank within %g km.", kg,
        career_rank(career)->reach_m / 1000);
    return true;
}

bool depot_unload(Vehicle *vehicle, int index, Error *error) {
    Career *career = vehicle->career;
    const int before = career->hold_count;
    for (int i = before - 1; i >= 0; i--) {
        if ((index != NONE && i != index) || career->hold[i].kind == LOT_OWNED ||
            career->hold[i].origin != career->pad)
            continue;
        const Lot lot = ledger_take_out(vehicle, i);
        if (lot.kind == LOT_CONTRACT && !lot.flown && career->offer_count < OFFER_MAX)
            career->offers[career->offer_count++] = lot;
    }
    if (career->hold_count == before)
        return error_set(error, "only jobs and freight that came from this pad can be handed back");
    vehicle->target = vehicle_next_stop(vehicle);
    return true;
}

int depot_find_name(const char *name, const char *kind, NameTable table, Error *error) {
    Spelling spelling = {.word = name};
    int found = NONE, matches = 0;
    for (int i = 0; i < table.count; i++) {
        const char *candidate = names_at(table, i);
        if (!strcasecmp(name, candidate)) return i;
        spelling_offer(&spelling, candidate);
        if (strncasecmp(name, candidate, strlen(name)) != 0) continue;
        found = i;
        matches++;
    }
    if (matches == 1) return found;
    error_set(error, "no %s is called '%s'; the nearest name is '%s'", kind, name,
              spelling.nearest ? spelling.nearest : "");
    return NONE;
}

static int find_good(const Vehicle *vehicle, const char *name, Error *error) {
    const Economy *economy = vehicle->career->economy;
    return depot_find_name(name, "good", NAME_TABLE(economy->goods, economy->good_count), error);
}

static double affordable_kg(const Vehicle *vehicle, int good, double most_kg) {
    const double credits = vehicle->career->credits;
    double kg = floor(fmin(most_kg, credits / market_quote(vehicle, base_here(vehicle), good).buy_per_kg));
    while (kg > 0 && market_cost(vehicle, base_here(vehicle), good, kg) > credits) kg--;
    return kg;
}

bool depot_buy(Vehicle *vehicle, const char *good, double kg, Error *error) {
    Career *career = vehicle->career;
    const int index = find_good(vehicle, good, error), base = base_here(vehicle);
    if (index == NONE) return false;
    const char *name = career->economy->goods[index].name;
    const double available_kg = market_quote(vehicle, base, index).available_kg;
    if (isinf(kg)) kg = fmax(1, affordable_kg(vehicle, index, fmin(available_kg, career_room_kg(career))));
    if (kg > available_kg)
        return error_set(error, "%s has %g kg of %s to sell", vehicle->world->sites->bases[base].name,
                         available_kg, name);
    const double cost = market_cost(vehicle, base, index, kg);
    if (cost > career->credits)
        return error_set(error, "that costs %.0f credits, and you have %.0f", cost, career->credits);
    if (!ledger_check_room(career, kg, error)) return false;
    career->credits -= cost;
    market_move_stock(vehicle, base, index, -kg);
    Lot lot = {LOT_OWNED, index, kg, career->pad, NONE, cost, .condition = 1};
    const Lot *last = &career->hold[career->hold_count ? career->hold_count - 1 : 0];
    if (career->hold_count && last->kind == LOT_OWNED && last->good == index && !last->flown) {
        const Lot earlier = ledger_take_out(vehicle, career->hold_count - 1);
        lot.kg += earlier.kg;
        lot.pay += earlier.pay;
    }
    ledger_stow(vehicle, lot);
    messages_post(&vehicle->messages, MESSAGE_NOTICE, "Bought %g kg of %s for %.0f credits.", kg, name, cost);
    return true;
}

typedef struct {
    double credits, profit, hauled_kg;
} Sale;

/* Goods that the autopilot brought in give it its share of the profit and the tonnage. */
static void sell_from(Vehicle *vehicle, int index, double kg, Sale *sale) {
    Career *career = vehicle->career;
    Lot *lot = &career->hold[index];
    const double share = lot->flown && career->autopilot_landed ? career->economy->terms.autopilot_share : 1;
    const double cost = lot->pay * kg / lot->kg;
    const double takings = -market_cost(vehicle, base_here(vehicle), lot->good, -kg) * lot->condition;
    const double profit = takings > cost ? (takings - cost) * share : takings - cost;
    sale->credits += floor(cost + profit + 1e-6);
    sale->profit += profit;
    /* The run that brought them here is remembered already. */
    const int earlier_runs = career_runs_of(career, (Route){lot->origin, career->pad}) - 1;
    sale->hauled_kg +=
        delivery_hauled_kg(vehicle, lot, kg, career->pad) * share * career_repeat_share(career, earlier_runs);
    market_move_stock(vehicle, base_here(vehicle), lot->good, kg);
    lot->pay -= cost;
    lot->kg -= kg;
    if (lot->kg <= 0) ledger_take_out(vehicle, index);
}

bool depot_sell(Vehicle *vehicle, const char *good, double kg, Error *error) {
    Career *career = vehicle->career;
    const int index = find_good(vehicle, good, error);
    if (index == NONE) return false;
    const char *name = career->economy->goods[index].name;
    double owned_kg = 0;
    for (const Lot *lot = career->hold; lot < career->hold + career->hold_count; lot++)
        if (lot->kind == LOT_OWNED && lot->good == index) owned_kg += lot->kg;
    if (isinf(kg) && owned_kg > 0) kg = owned_kg;
    if (kg > owned_kg) return error_set(error, "you own %g kg of %s", owned_kg, name);

    Sale sale = {0};
    double left_kg = kg;
    for (int i = career->hold_count - 1; i >= 0 && left_kg > 0; i--) {
        if (career->hold[i].kind != LOT_OWNED || career->hold[i].good != index) continue;
        const double part_kg = fmin(left_kg, career->hold[i].kg);
        sell_from(vehicle, i, part_kg, &sale);
        left_kg -= part_kg;
    }
    career->credits += sale.credits;
    ledger_fit_craft(vehicle);
    vehicle_cue(vehicle, CUE_CARGO);
    messages_post(&vehicle->messages, MESSAGE_NOTICE, "Sold %g kg of %s for %.0f credits, a %s of %.0f.", kg,
                  name, sale.credits, sale.profit < 0 ? "loss" : "profit", fabs(sale.profit));
    ledger_credit_haul(vehicle, sale.hauled_kg);
    return true;
}

bool depot_sleep(Vehicle *vehicle, Error *error) {
    const Pad *pad = &vehicle->world->sites->pads[vehicle->career->pad];
    const double now_s = vehicle_date_s(vehicle),
                 night_s = daylight_next_sunlit_s(vehicle->ground, pad->position, now_s) - now_s;
    if (night_s == 0) return error_set(error, "the Sun is up already");
    if (isinf(night_s)) return error_set(error, "the Sun will not shine on %s within a year", pad->name);
    vehicle->skipped_s += night_s;
    jobs_post(vehicle);
    vehicle_cue(vehicle, CUE_CARGO);
    messages_post(&vehicle->messages, MESSAGE_NOTICE, "%.0f %s pass, and the Sun is up.",
                  night_s < 2 * 86400 ? night_s / 3600 : night_s / 86400,
                  night_s < 2 * 86400 ? "hours" : "days");
    return true;
}
