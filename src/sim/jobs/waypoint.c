#include "sim/jobs/waypoint.h"

#include "flight/sling.h"

static Target place(const char *name, Vec3 position, double radius_m, TargetKind kind) {
    return (Target){name, position, radius_m, .kind = kind};
}

static Target slung_target(const Sling *sling, const Job *job) {
    const bool salvage = job->kind == JOB_SALVAGE;
    if (sling->state != SLING_HOOKED)
        return place(salvage ? "Wreck" : "Module", sling->position, SLING_HOOK_REACH_M, TARGET_SLUNG);
    return salvage ? (Target){0} : place("Foundation", job->marker, job->radius_m, TARGET_SLUNG);
}

Target waypoint_of(const Career *career, const Sling *sling) {
    static const char *const GATES[GATE_MAX] = {"Gate 1", "Gate 2", "Gate 3", "Gate 4", "Gate 5",
                                                "Gate 6", "Gate 7", "Gate 8", "Gate 9", "Gate 10"};
    if (!career || !career_sortie(career) || career->work.progress.stage == STAGE_RETURN) return (Target){0};
    const SortieProgress *progress = &career->work.progress;
    const Job *job = &career->work.sortie.job;
    switch (job->kind) {
    case JOB_FIELD_DROP: return place("Drop marker", job->marker, job->radius_m, TARGET_LANDING);
    case JOB_SURVEY: return place(GATES[progress->gate], job->gates[progress->gate], 0, TARGET_PASSED);
    case JOB_RESCUE:
        return progress->stage == STAGE_WORKING
                   ? place("Beacon", job->spot, career_job_terms(career, JOB_RESCUE)->land_within_m,
                           TARGET_LANDING)
                   : place("Search area", job->marker, job->radius_m, TARGET_PASSED);
    default: return slung_target(sling, job);
    }
}
