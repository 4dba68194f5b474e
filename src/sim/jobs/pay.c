#include "sim/jobs/pay.h"

#include <stdio.h>

#include "flight/failure.h"
#include "math/scalar.h"
#include "sim/jobs/make.h"

static void add_bonus(Career *career, Earnings *earnings, double share, const char *reason) {
    const double bonus = round(earnings->pay * share);
    ledger_add_line(career, bonus, 0, "%s", reason);
    earnings->pay += bonus;
}

static void cut_both(Career *career, Earnings *earnings, double share, const char *reason) {
    const Earnings cut = {round(earnings->pay * share), round(earnings->hauled_kg * share)};
    ledger_add_line(career, -cut.pay, -cut.hauled_kg, "%s", reason);
    *earnings = (Earnings){earnings->pay - cut.pay, earnings->hauled_kg - cut.hauled_kg};
}

void pay_sortie(Vehicle *vehicle, Earnings *earnings) {
    Career *career = vehicle->career;
    const Lot *lot = &career->work.sortie;
    const SortieProgress *progress = &career->work.progress;
    career->debrief.entry.distance_m = job_distance_m(vehicle, lot); /* a round trip has a length too */
    double merit = progress->merit;
    char line[sizeof career->debrief.lines[0].text];
    if (progress->gates_missed) {
        snprintf(line, sizeof line, "Gates missed: %d of %d", progress->gates_missed, lot->job.gate_count);
        cut_both(career, earnings, (double)progress->gates_missed / lot->job.gate_count, line);
    }
    if (lot->job.kind == JOB_FIELD_DROP) {
        snprintf(line, sizeof line, "A %s landing in the field, %.0f m from the marker",
                 landing_grade_name(landing_grade(100 * merit)), progress->offset_m);
    } else if (lot->job.kind == JOB_SURVEY) {
        snprintf(line, sizeof line, "A line %.0f%% true to the gates' centres", 100 * merit);
    } else if (lot->job.kind == JOB_RESCUE && lot->allowed_s > 0) {
        merit = clamp((lot->due_s - vehicle_time_s(vehicle)) / lot->allowed_s, 0, 1);
        snprintf(line, sizeof line, "Home with %.0f%% of their air left", 100 * merit);
    } else {
        snprintf(line, sizeof line, "Set down %.1f m from the mark", progress->offset_m);
    }
    if (merit > 0) add_bonus(career, earnings, career_job_terms(career, lot->job.kind)->bonus * merit, line);
    /* After an autopilot landing on the pad, its share is taken from everything, and only once. */
    if (progress->by_autopilot && !career->debrief.entry.by_autopilot)
        cut_both(career, earnings, 1 - career->economy->terms.autopilot_share,
                 "The autopilot's share, in the field");
}

void pay_mishap(Career *career, const Lot *job, Earnings *earnings) {
    if (!job->job.failure_came) return;
    char line[sizeof career->debrief.lines[0].text];
    snprintf(line, sizeof line, "Flown through a failure: %s", failure_name(job->job.failure));
    add_bonus(career, earnings, career->catalogue->board.failure_pay, line);
}

void pay_forfeits(Career *career) {
    Work *work = &career->work;
    if (!*work->failed) return;
    ledger_add_line(career, -clamp(career->credits + career->debrief.entry.credits, 0, work->forfeit), 0,
                    "%s", work->failed);
    *work->failed = '\0';
    work->forfeit = 0;
}

void pay_record(Vehicle *vehicle, const Lot *lot, int pad) {
    Work *work = &vehicle->career->work;
    work->done[lot->job.kind]++;
    const int base = vehicle->world->sites->pads[job_is_sortie(lot->job.kind) ? lot->destination : pad].base;
    work->deliveries[base]++;
    work->delivered_kg[base] += lot->kg;
}
