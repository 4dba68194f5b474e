#include "sim/jobs/job.h"

const char *const JOB_KIND_NAMES[JOB_KINDS] = {"freight", "fragile", "urgent",  "cave supply", "field drop",
                                               "survey",  "rescue",  "salvage", "construction"};
const char *const STAGE_NAMES[SORTIE_STAGES] = {"none", "outbound", "near", "working", "return"};

Vec3 job_gate_axis(const Job *job, int gate) {
    const Vec3 before = gate ? job->gates[gate - 1] : job->marker,
               after = job->gates[gate + 1 < job->gate_count ? gate + 1 : gate];
    return vec3_unit(vec3_reject(vec3_sub(after, before), vec3_unit(job->gates[gate])));
}
