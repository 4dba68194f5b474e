#include "sim/jobs/state.h"

#include <limits.h>

#include "flight/failure.h"

#define MOST 1e12

static void describe_failure(Archive archive, Job *job) {
    ARCHIVE_ENUM(archive, "failure", &job->failure, FAILURE_NAMES);
    archive_bool(archive, "failure_came", &job->failure_came);
}

static void describe_place(Archive archive, const char *name, Vec3 *place) {
    archive_vec3(archive, name, place, MOST);
    if (vec3_length(*place) < 1) archive_refuse(archive, name);
}

void job_describe(Archive lot, Job *job) {
    const Archive archive = archive_object(lot, "job");
    ARCHIVE_ENUM(archive, "kind", &job->kind, JOB_KIND_NAMES);
    archive_text(archive, "title", job->title, sizeof job->title);
    archive_bool(archive, "lesson", &job->lesson);
    describe_failure(archive, job);
    archive_number(archive, "counts_kg", &job->counts_kg, 0, MOST);
    if (!job_is_sortie(job->kind)) return;
    describe_place(archive, "marker", &job->marker);
    describe_place(archive, "spot", &job->spot);
    archive_number(archive, "radius_m", &job->radius_m, 0, 1e5);
    if (job->radius_m < 0.1) archive_refuse(archive, "radius_m");
    if (job->kind != JOB_SURVEY) return;
    archive_bool(archive, "valley", &job->valley);
    Archive gates = archive_list(archive, "gates", &job->gate_count, GATE_MAX);
    for (int i = 0; i < job->gate_count; i++) describe_place(archive_item(&gates), "centre", &job->gates[i]);
    if (!job->gate_count) archive_refuse(archive, "gates");
}

static void describe_progress(Archive archive, SortieProgress *progress, const Job *job) {
    if (!job_is_sortie(job->kind)) archive_refuse(archive, "sortie");
    const bool at_gates = job->gate_count && progress->stage != STAGE_RETURN;
    archive_int(archive, "gate", &progress->gate, 0, job->gate_count - at_gates);
    archive_int(archive, "gates_missed", &progress->gates_missed, 0, job->gate_count);
    archive_number(archive, "past_gate_m", &progress->past_gate_m, -MOST, MOST);
    archive_bool(archive, "hooked", &progress->hooked);
    archive_number(archive, "merit", &progress->merit, 0, 1);
    archive_number(archive, "offset_m", &progress->offset_m, 0, MOST);
    archive_bool(archive, "by_autopilot", &progress->by_autopilot);
}

void work_describe(Archive archive, Career *career, NameTable bases) {
    Work *work = &career->work;
    if (career_sortie(career)) describe_progress(archive, &work->progress, &work->sortie.job);
    archive_text(archive, "failed", work->failed, sizeof work->failed);
    archive_number(archive, "forfeit", &work->forfeit, 0, MOST);
    archive_number(archive, "counted_kg", &work->counted_kg, 0, MOST);
    if (archive_is_loading(archive)) work->fixed_posted = false; /* for older saves */
    archive_bool(archive, "fixed_posted", &work->fixed_posted);
    const Archive done = archive_object(archive, "done"), fixed = archive_object(archive, "fixed"),
                  deliveries = archive_object(archive, "deliveries"),
                  delivered = archive_object(archive, "delivered_kg");
    for (JobKind kind = 0; kind < JOB_KINDS; kind++)
        archive_int(done, JOB_KIND_NAMES[kind], &work->done[kind], 0, INT_MAX / 2);
    for (int i = 0; i < career->catalogue->fixed_count; i++)
        archive_bool(fixed, career->catalogue->fixed[i].order.title, &work->fixed_done[i]);
    for (int base = 0; base < bases.count; base++) {
        archive_int(deliveries, names_at(bases, base), &work->deliveries[base], 0, INT_MAX / 2);
        archive_number(delivered, names_at(bases, base), &work->delivered_kg[base], 0, MOST);
    }
}
