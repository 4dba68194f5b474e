#include "sim/story/posting.h"

#include <string.h>

#include "sim/jobs/make.h"
#include "sim/story/story.h"

static bool is_posted(const Career *career, const FixedJob *job) {
    for (int i = 0; i < career->offer_count; i++)
        if (story_source(career, &career->offers[i]) == job) return true;
    return false;
}

static bool belongs_here(const Vehicle *vehicle, const FixedJob *job) {
    const int pad = vehicle->career->pad;
    return job->role == FIXED_CHECK_RIDE ? sites_pad_has_lift(&vehicle->world->sites->pads[pad])
                                         : job->order.from == pad && !job->founding;
}

/* On a full board, the last ordinary job gives way. */
static bool make_room(Career *career) {
    for (int i = career->offer_count - 1; i >= 0 && career->offer_count == OFFER_MAX; i--)
        if (!*career->offers[i].job.title)
            memmove(&career->offers[i], &career->offers[i + 1],
                    (size_t)(--career->offer_count - i) * sizeof(Lot));
    return career->offer_count < OFFER_MAX;
}

/* The shipper has fetched a load that was dropped, so there are never two of it. */
static void recall_dropped(Career *career, const FixedJob *job) {
    int kept = 0;
    for (int i = 0; i < career->crate_count; i++)
        if (story_source(career, &career->crates[i].lot) != job) career->crates[kept++] = career->crates[i];
    career->crate_count = kept;
}

static void post(Vehicle *vehicle, const FixedJob *job) {
    Career *career = vehicle->career;
    JobOrder order = job->order;
    if (job->role == FIXED_CHECK_RIDE) order.from = order.to = career->pad;
    if (job->role == FIXED_CONTRACT && career->work.done[order.kind]) order.lesson = false;
    Lot lot;
    Error error;
    if (!job_make(vehicle, &order, &lot, &error)) {
        messages_post(&vehicle->messages, MESSAGE_WARNING, "The job '%s' is not on offer: %s.", order.title,
                      error.message);
    } else if (make_room(career)) {
        recall_dropped(career, job);
        career->offers[career->offer_count++] = lot;
    }
}

void posting_add_fixed(Vehicle *vehicle) {
    Career *career = vehicle->career;
    const JobCatalogue *catalogue = career->catalogue;
    career->work.fixed_posted = true;
    for (const FixedJob *job = catalogue->fixed; job < catalogue->fixed + catalogue->fixed_count; job++)
        if (belongs_here(vehicle, job) && story_is_open(career, job) && !story_is_aboard(career, job) &&
            !is_posted(career, job))
            post(vehicle, job);
}
