#include "sim/jobs/mishap.h"

#include "flight/failure.h"

#define COMES_WITHIN_M 6000.0 /* of the pad */
#define CLEAR_OF_PAD_M 400.0  /* at either end */

FailureKind mishap_draw(Career *career) {
    const BoardTerms *board = &career->catalogue->board;
    if (career_promotions(career) < board->failure_rank ||
        random_unit(&career->random) >= board->failure_chance)
        return FAILURE_NONE;
    return (FailureKind)(FAILURE_ENGINE + random_next(&career->random) % (FAILURE_KINDS - FAILURE_ENGINE));
}

static void watch(Vehicle *vehicle, Lot *lot) {
    Flight *flight = &vehicle->flight;
    Job *job = &lot->job;
    if (job->failure == FAILURE_NONE || job->failure_came || vehicle->target != lot->destination) return;
    const Pad *pads = vehicle->world->sites->pads;
    const double distance_m = vec3_distance(flight->position, pads[lot->destination].position);
    if (distance_m > COMES_WITHIN_M || distance_m < CLEAR_OF_PAD_M ||
        vec3_distance(flight->position, pads[vehicle->career->last_pad].position) < CLEAR_OF_PAD_M ||
        !failure_is_fair(&vehicle->physics, flight, job->failure))
        return;
    job->failure_came =
        failure_begin(&vehicle->physics, flight, job->failure, FAILURE_WARNING_S, &(Error){0});
}

void mishap_watch(Vehicle *vehicle) {
    Career *career = vehicle->career;
    for (int i = 0; i < career->hold_count; i++) watch(vehicle, &career->hold[i]);
    const SortieStage stage = career->work.progress.stage;
    if (stage == STAGE_RETURN || (stage == STAGE_WORKING && career->work.sortie.job.kind == JOB_SALVAGE))
        watch(vehicle, &career->work.sortie);
}
