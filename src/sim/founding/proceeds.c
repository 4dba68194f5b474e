#include "sim/founding/proceeds.h"

#include <string.h>

#include "sim/career/ledger.h"
#include "sim/founding/claim.h"

bool proceeds_is_module(const Career *career, const Lot *job) {
    return career->estate.stage == ESTATE_ORDERED && job->job.kind == JOB_CONSTRUCTION &&
           !strcmp(job->job.title, career->estate.module);
}

bool proceeds_is_building(const Career *career) {
    const Lot *job = career_sortie(career);
    return career->estate.stage == ESTATE_DELIVERED || (job && proceeds_is_module(career, job));
}

void proceeds_note_job(Vehicle *vehicle, const Lot *job) {
    Estate *estate = &vehicle->career->estate;
    if (proceeds_is_module(vehicle->career, job) &&
        !strcmp(vehicle->world->sites->pads[job->destination].name, estate->base))
        estate->stage = ESTATE_DELIVERED;
}

void proceeds_pay_income(Vehicle *vehicle) {
    const Sites *sites = vehicle->world->sites;
    for (const Base *base = sites->bases; base < sites->bases + sites->base_count; base++)
        if (base->income > 0 && claim_is_own(vehicle->career, base))
            ledger_add_line(vehicle->career, base->income, 0, "Income from %s", base->name);
}
