#include "sim/story/signing.h"

#include "sim/career/depot.h"
#include "sim/career/fleet.h"
#include "sim/career/undo.h"
#include "sim/fleet/hangar.h"
#include "sim/founding/proceeds.h"
#include "sim/jobs/make.h"
#include "sim/story/check_ride.h"
#include "sim/story/story.h"

int signing_craft(const Career *career, const Lot *job) {
    const FixedJob *source = story_source(career, job);
    return source && source->lends != career->fleet.flown ? source->lends : NONE;
}

bool signing_check(const Vehicle *vehicle, const Lot *job, Error *error) {
    const Career *career = vehicle->career;
    if (!story_source(career, job)) return true;
    const int lent = signing_craft(career, job);
    if (lent != NONE)
        return !career_has_load(career) || error_set(error, "it is flown in the %s: empty your hold first",
                                                     career->economy->craft[lent].name);
    if (!isfinite(job_plan(vehicle, job).fuel_kg))
        return error_set(error, "the %s cannot fly it on one tank", vehicle->stock.name);
    return sites_check_fit(&vehicle->world->sites->pads[job->destination], &vehicle->physics.craft, error);
}

bool signing_accept(Vehicle *vehicle, int offer, Error *error) {
    Career *career = vehicle->career;
    if (offer >= career->offer_count) return depot_accept(vehicle, offer, error);
    if (!signing_check(vehicle, &career->offers[offer], error)) return false;
    const int lent = signing_craft(career, &career->offers[offer]);
    SCOPED Undo *undo = undo_take(vehicle);
    if (lent != NONE) fleet_lend(career, lent);
    if ((lent != NONE && !hangar_change(vehicle, lent, error)) || !depot_accept(vehicle, offer, error)) {
        undo_apply(undo, vehicle);
        return false;
    }
    check_ride_begin(vehicle);
    return true;
}

static bool is_due_back(const Career *career, int craft) {
    if (career->fleet.craft[craft].tenure != TENURE_LENT || proceeds_is_building(career)) return false;
    const JobCatalogue *catalogue = career->catalogue;
    for (const FixedJob *job = catalogue->fixed; job < catalogue->fixed + catalogue->fixed_count; job++)
        if (job->lends == craft && story_is_aboard(career, job)) return false;
    return true;
}

bool signing_is_overdue(const Career *career) { return is_due_back(career, career->fleet.flown); }

void signing_end_loans(Vehicle *vehicle) {
    const Economy *economy = vehicle->career->economy;
    for (int craft = 0; craft < economy->craft_count; craft++)
        if (is_due_back(vehicle->career, craft) && hangar_take_back(vehicle, craft, &(Error){0}))
            messages_post(&vehicle->messages, MESSAGE_NOTICE, "The %s has gone back to its owner.",
                          economy->craft[craft].name);
}
