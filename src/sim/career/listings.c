#include "sim/career/listings.h"

#include <stdio.h>

#define REPLY(game, ...) messages_post(&(game)->messages, MESSAGE_REPLY, __VA_ARGS__)

static const char *pad_name(const Game *game, int pad) {
    return pad == NONE ? "anywhere" : game->landscape.sites->pads[pad].name;
}

void listings_jobs(Game *game) {
    const Career *career = game->career;
    if (!career->offer_count) REPLY(game, "No jobs here for now. General freight is always wanted: load KG.");
    for (int i = 0; i < career->offer_count; i++) {
        const Lot *job = &career->offers[i];
        const JobFacts facts = career_job_facts(game, job);
        char limit[48] = "";
        if (job->allowed_s > 0) snprintf(limit, sizeof limit, ", emergency: %.0f s", job->allowed_s);
        REPLY(game, "%d  %-13s %4.0f kg  %6.1f km  %5.0f credits  to %s%s%s%s", i + 1,
              career_lot_name(career, job), job->kg, facts.distance_m / 1000, facts.pay,
              pad_name(game, job->destination), career_lot_is_fragile(career, job) ? ", fragile" : "", limit,
              facts.sunlit ? "" : ", dark");
    }
}

void listings_cargo(Game *game) {
    const Career *career = game->career;
    if (!career->hold_count) REPLY(game, "The hold is empty.");
    for (int i = 0; i < career->hold_count; i++) {
        const Lot *lot = &career->hold[i];
        REPLY(game, "%d  %-15s %4.0f kg  %3.0f%% whole  from %s to %s", i + 1, career_lot_name(career, lot),
              lot->kg, 100 * lot->condition, pad_name(game, lot->origin), pad_name(game, lot->destination));
    }
    for (const Crate *crate = career->crates; crate < career->crates + career->crate_count; crate++) {
        const LatLon place = geo_lat_lon(crate->position);
        REPLY(game, "-  %-15s %4.0f kg  %s at %.5f,%.5f", career_lot_name(career, &crate->lot), crate->lot.kg,
              crate->falling ? "falling" : "lying", place.lat_deg, place.lon_deg);
    }
}

bool listings_market(Game *game, const char *pad, Error *error) {
    static const char *const trades[] = {
        [TRADE_USES] = "", [TRADE_MAKES] = "made here", [TRADE_NEEDS] = "needed here"};
    const int index = *pad ? sites_find_pad(game->landscape.sites, pad, error) : game->career->last_pad;
    if (index == NONE) return false;
    const int base = game->landscape.sites->pads[index].base;
    REPLY(game, "%-14s %6s %6s %9s", game->landscape.sites->bases[base].name, "buy", "sell", "for sale");
    for (int good = 0; good < game->career->economy.good_count; good++) {
        const Quote quote = market_quote(game, base, good);
        REPLY(game, "%-14s %6.2f %6.2f %6.0f kg  %s", game->career->economy.goods[good].name,
              quote.buy_per_kg, quote.sell_per_kg, quote.available_kg, trades[quote.trade]);
    }
    REPLY(game, "%-14s %6.3f", "Fuel", market_fuel_per_kg(game, base));
    return true;
}

void listings_upgrades(Game *game) {
    const Economy *economy = &game->career->economy;
    for (int i = 0; i < economy->upgrade_count; i++) {
        const Upgrade *upgrade = &economy->upgrades[i];
        REPLY(game, "%-18s %6.0f  %-12s  %s", upgrade->name, upgrade->price,
              game->career->upgrades[i] ? "fitted" : economy->ranks[upgrade->rank].name, upgrade->about);
    }
}

void listings_logbook(Game *game) {
    const Career *career = game->career;
    REPLY(game, "%s, %s: %.2f t hauled in %d flights.", career->name, career_rank(career)->name,
          career->hauled_kg / 1000, career->flight_count);
    for (const LogEntry *entry = career->best; entry < career->best + career->best_count; entry++)
        REPLY(game, "%3.0f  %4.2f m/s  %4.1f m off  at %s", entry->score, entry->descent_m_s, entry->offset_m,
              pad_name(game, entry->to));
}
