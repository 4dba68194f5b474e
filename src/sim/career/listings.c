#include "sim/career/listings.h"

#include "sim/career/jobs.h"
#include "sim/career/market.h"
#include "sim/jobs/make.h"
#include "sim/jobs/objective.h"
#include "sim/story/check_ride.h"
#include "sim/story/story.h"

#include <stdio.h>

#define REPLY(vehicle, ...) messages_post(&(vehicle)->messages, MESSAGE_REPLY, __VA_ARGS__)

static const char *pad_name(const Vehicle *vehicle, int pad) {
    return pad == NONE ? "anywhere" : vehicle->world->sites->pads[pad].name;
}

static void point_to_story(Vehicle *vehicle) {
    char pointer[SENTENCE_SIZE];
    story_point(vehicle, pointer, sizeof pointer);
    if (*pointer) REPLY(vehicle, "%s", pointer);
}

static void explain_job(Vehicle *vehicle, const Lot *job) {
    const FixedJob *source = story_source(vehicle->career, job);
    if (source && source->role == FIXED_CHECK_RIDE) {
        char rules[SENTENCE_SIZE];
        check_ride_explain(source, rules, sizeof rules);
        REPLY(vehicle, "    %s", rules);
        return;
    }
    if (source && source->role == FIXED_CONTRACT) REPLY(vehicle, "    A contract. %s", source->note);
    if (job_is_sortie(job->job.kind))
        REPLY(vehicle, "    %s", career_job_terms(vehicle->career, job->job.kind)->about);
}

void listings_jobs(Vehicle *vehicle) {
    const Career *career = vehicle->career;
    if (!career->offer_count)
        REPLY(vehicle, "No jobs here for now. General freight is always wanted: load KG.");
    for (int i = 0; i < career->offer_count; i++) {
        const Lot *job = &career->offers[i];
        const JobFacts facts = jobs_facts(vehicle, job);
        char limit[48] = "";
        const bool sortie = job_is_sortie(job->job.kind);
        if (job->allowed_s > 0)
            snprintf(limit, sizeof limit, ", %s: %.0f s",
                     job->job.kind == JOB_RESCUE ? "air"
                     : sortie                    ? "limit"
                                                 : "emergency",
                     job->allowed_s);
        REPLY(vehicle, "%2d  %-13s %4.0f kg  %6.1f km  %5.0f credits  %s %s%s%s%s", i + 1,
              sortie || *job->job.title ? job_title(career, job) : career_lot_name(career, job), job->kg,
              facts.distance_m / 1000, facts.pay, sortie ? "near" : "to", pad_name(vehicle, job->destination),
              career_lot_is_fragile(career, job) ? ", fragile" : "", limit, facts.sunlit ? "" : ", dark");
        explain_job(vehicle, job);
        const Pad *pad = &vehicle->world->sites->pads[job->destination];
        if (pad->kind != PAD_PAVED)
            REPLY(vehicle, "    A %s, %.0f m across.", sites_kind_name(pad->kind), 2 * pad->radius_m);
    }
    point_to_story(vehicle);
}

void listings_cargo(Vehicle *vehicle) {
    const Career *career = vehicle->career;
    char next[SENTENCE_SIZE];
    objective_describe(vehicle, next, sizeof next);
    if (*next) REPLY(vehicle, "%s: %s.", job_title(career, career_sortie(career)), next);
    if (!career_has_load(career)) REPLY(vehicle, "The hold is empty.");
    for (int i = 0; i < career->hold_count; i++) {
        const Lot *lot = &career->hold[i];
        REPLY(vehicle, "%d  %-15s %4.0f kg  %3.0f%% whole  from %s to %s", i + 1,
              career_lot_name(career, lot), lot->kg, 100 * lot->condition, pad_name(vehicle, lot->origin),
              pad_name(vehicle, lot->destination));
    }
    for (const Crate *crate = career->crates; crate < career->crates + career->crate_count; crate++) {
        const LatLon place = geo_lat_lon(crate->position);
        REPLY(vehicle, "-  %-15s %4.0f kg  %s at %.5f,%.5f", career_lot_name(career, &crate->lot),
              crate->lot.kg, crate->falling ? "falling" : "lying", place.lat_deg, place.lon_deg);
    }
}

bool listings_market(Vehicle *vehicle, const char *pad, Error *error) {
    static const char *const trades[] = {
        [TRADE_USES] = "", [TRADE_MAKES] = "made here", [TRADE_NEEDS] = "needed here"};
    const int index = *pad ? sites_find_pad(vehicle->world->sites, pad, error) : vehicle->career->last_pad;
    if (index == NONE) return false;
    const int base = vehicle->world->sites->pads[index].base;
    REPLY(vehicle, "%-14s %6s %6s %9s", vehicle->world->sites->bases[base].name, "buy", "sell", "for sale");
    for (int good = 0; good < vehicle->career->economy->good_count; good++) {
        const Quote quote = market_quote(vehicle, base, good);
        REPLY(vehicle, "%-14s %6.2f %6.2f %6.0f kg  %s", vehicle->career->economy->goods[good].name,
              quote.buy_per_kg, quote.sell_per_kg, quote.available_kg, trades[quote.trade]);
    }
    REPLY(vehicle, "%-14s %6.3f", "Fuel", market_fuel_per_kg(vehicle, base));
    return true;
}

void listings_logbook(Vehicle *vehicle) {
    const Career *career = vehicle->career;
    REPLY(vehicle, "%s, %s: %.2f t hauled in %d flights.", career->name, career_rank(career)->title,
          career->hauled_kg / 1000, career->flight_count);
    for (const LogEntry *entry = career->best; entry < career->best + career->best_count; entry++)
        REPLY(vehicle, "%3.0f  %4.2f m/s  %4.1f m off  at %s", entry->score, entry->descent_m_s,
              entry->offset_m, pad_name(vehicle, entry->to));
    const JobCatalogue *catalogue = career->catalogue;
    for (const FixedJob *job = catalogue->fixed; job < catalogue->fixed + catalogue->fixed_count; job++)
        if (job->role == FIXED_CONTRACT && story_is_done(career, job))
            REPLY(vehicle, "%s. %s %s: %s", job->order.title, job->note,
                  vehicle->world->sites->bases[vehicle->world->sites->pads[job->order.to].base].controller,
                  job->paid);
    point_to_story(vehicle);
}
