#include "sim/story/story.h"

#include <stdio.h>

#include "sim/career/ledger.h"
#include "sim/founding/claim.h"
#include "sim/radio.h"

#define LEAST_CONDITION 0.5

const FixedJob *story_source(const Career *career, const Lot *job) {
    const int index = catalogue_find(career->catalogue, job->job.title);
    return index == NONE ? NULL : &career->catalogue->fixed[index];
}

bool story_is_done(const Career *career, const FixedJob *job) {
    return career->work.fixed_done[job - career->catalogue->fixed];
}

bool story_is_aboard(const Career *career, const FixedJob *job) {
    for (int i = 0; i < career->hold_count; i++)
        if (story_source(career, &career->hold[i]) == job) return true;
    return career_sortie(career) && story_source(career, career_sortie(career)) == job;
}

static bool is_in_turn(const Career *career, const FixedJob *job) {
    return !story_is_done(career, job) && (job->after == NONE || career->work.fixed_done[job->after]);
}

bool story_is_open(const Career *career, const FixedJob *job) {
    if (job->role == FIXED_CHECK_RIDE) return job == career_check_ride(career);
    return is_in_turn(career, job) && job->rank <= career_promotions(career);
}

const FixedJob *story_next(const Career *career) {
    const JobCatalogue *catalogue = career->catalogue;
    const FixedJob *waiting = NULL;
    for (const FixedJob *job = catalogue->fixed; job < catalogue->fixed + catalogue->fixed_count; job++) {
        if (job->role != FIXED_CONTRACT || !is_in_turn(career, job)) continue;
        if (story_is_open(career, job)) return job;
        if (!waiting) waiting = job;
    }
    return waiting;
}

int story_next_pad(const Career *career) {
    const FixedJob *next = story_next(career);
    return next && !next->founding && story_is_open(career, next) && !story_is_aboard(career, next)
               ? next->order.from
               : NONE;
}

void story_point(const Vehicle *vehicle, char *text, size_t size) {
    const Career *career = vehicle->career;
    const FixedJob *next = story_next(career);
    *text = '\0';
    if (!next) return;
    const Pad *pads = vehicle->world->sites->pads;
    const JobOrder *order = &next->order;
    if (story_is_aboard(career, next))
        snprintf(text, size, "'%s' is under way, and ends at %s.", order->title, pads[order->to].name);
    else if (next->founding && story_is_open(career, next))
        snprintf(text, size, "To finish '%s', land on open ground and found a base.", order->title);
    else if (!story_is_open(career, next))
        snprintf(text, size, "The next contract is at %s, once you are %s.", pads[order->from].name,
                 career->economy->ranks[next->rank].title);
    else if (order->from == career->pad)
        snprintf(text, size, "The next contract, '%s', is on the board here.", order->title);
    else
        snprintf(text, size, "The next contract, '%s', is at %s.", order->title, pads[order->from].name);
}

bool story_will_teach(const Career *career, JobKind kind) {
    const JobCatalogue *catalogue = career->catalogue;
    for (const FixedJob *job = catalogue->fixed; job < catalogue->fixed + catalogue->fixed_count; job++)
        if (job->role == FIXED_CONTRACT && job->order.lesson && job->order.kind == kind &&
            !story_is_done(career, job) && job->rank >= career_promotions(career))
            return true;
    return false;
}

void story_note_arrival(Vehicle *vehicle, int pad) {
    Career *career = vehicle->career;
    const Sites *sites = vehicle->world->sites;
    const FixedJob *next = story_next(career);
    if (!next || !next->founding || !story_is_open(career, next) ||
        !claim_is_own(career, &sites->bases[sites->pads[pad].base]))
        return;
    career->work.fixed_done[next - career->catalogue->fixed] = true;
    if (*next->paid) radio_quote(vehicle, next->order.to, next->paid);
}

void story_settle(Vehicle *vehicle, const Lot *job, int pad) {
    Career *career = vehicle->career;
    const FixedJob *source = story_source(career, job);
    if (!source) return;
    const bool late = job->allowed_s > 0 && vehicle_time_s(vehicle) > job->due_s;
    if (source->role == FIXED_CONTRACT && (late || job->condition < LEAST_CONDITION)) {
        ledger_add_line(career, 0, 0, "%s: try the contract again from %s", late ? "Late" : "Broken",
                        vehicle->world->sites->pads[job->origin].name);
        return;
    }
    career->work.fixed_done[source - career->catalogue->fixed] = true;
    if (!*source->paid) return;
    snprintf(career->debrief.finished, sizeof career->debrief.finished, "%s", source->order.title);
    radio_quote(vehicle, job_is_sortie(job->job.kind) ? job->destination : pad, source->paid);
}
