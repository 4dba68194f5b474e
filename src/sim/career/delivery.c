#include "sim/career/delivery.h"

#include <stdio.h>
#include <string.h>

#include "math/scalar.h"
#include "sim/career/ledger.h"
#include "sim/career/market.h"
#include "sim/founding/proceeds.h"
#include "sim/jobs/make.h"
#include "sim/jobs/pay.h"
#include "sim/jobs/sortie.h"
#include "sim/radio.h"
#include "sim/story/story.h"

void delivery_jolt(Vehicle *vehicle) {
    Career *career = vehicle->career;
    const double gentle_m_s = career->economy->terms.gentle_m_s;
    const double excess = (vehicle->flight.touchdown.criteria.values[CRITERION_DESCENT] - gentle_m_s) /
                          fmax(vehicle->physics.rules.limits[CRITERION_DESCENT] - gentle_m_s, 0.1);
    const double damage = clamp(excess * career_fittings(career).damage, 0, 1);
    for (Lot *lot = career->hold; lot < career->hold + career->hold_count; lot++)
        if (career_lot_is_fragile(career, lot)) lot->condition *= 1 - damage;
}

double delivery_hauled_kg(Vehicle *vehicle, const Lot *lot, double kg, int pad) {
    Career *career = vehicle->career;
    const double distance_m = world_distance_m(vehicle->world, lot->origin, pad);
    if (pad == lot->origin || (lot->kind != LOT_CONTRACT && distance_m > career_rank(career)->reach_m))
        return 0;
    const double counted_kg = clamp(career_rank(career)->counted_kg - career->work.counted_kg, 0, kg);
    career->work.counted_kg += counted_kg;
    return counted_kg * economy_distance_factor(career->economy, distance_m);
}

static const char *remark_on_tonnage(const Career *career, const Lot *lot, double distance_m, double kg) {
    static const char *const bonuses[] = {"", " (counts double)", " (counts triple)"};
    if (kg > 0) return bonuses[economy_distance_factor(career->economy, distance_m) - 1];
    return lot->kind != LOT_CONTRACT && distance_m > career_rank(career)->reach_m
               ? " (beyond your reach: no tonnage)"
               : " (one load a flight counts)";
}

static void deduct(Career *career, Earnings *earnings, double share_kept, const char *reason) {
    const double cut = round(earnings->pay * (1 - share_kept));
    if (cut > 0) ledger_add_line(career, -cut, 0, "%s", reason);
    earnings->pay -= cut;
}

static Earnings deliver(Vehicle *vehicle, const Lot *lot, int pad) {
    Career *career = vehicle->career;
    const Terms *terms = &career->economy->terms;
    const bool sortie = job_is_sortie(lot->job.kind);
    const double distance_m =
        sortie ? job_distance_m(vehicle, lot) : world_distance_m(vehicle->world, lot->origin, pad);
    const double pay = lot->kind == LOT_FREIGHT
                           ? job_standard_pay(terms, lot->kg, distance_m) * terms->freight_share
                           : lot->pay;
    Earnings earnings = {round(pay * career_pay_factor(career, lot)),
                         sortie ? job_hauled_kg(vehicle, lot)
                                : delivery_hauled_kg(vehicle, lot, fmax(lot->kg, lot->job.counts_kg), pad)};
    char what[2 * NAME_SIZE];
    if (sortie || *lot->job.title)
        snprintf(what, sizeof what, "%s", job_title(career, lot));
    else
        snprintf(what, sizeof what, "%s, %.0f kg", career_lot_name(career, lot), lot->kg);
    ledger_add_line(career, earnings.pay, earnings.hauled_kg, "%s%s", what,
                    remark_on_tonnage(career, lot, distance_m, earnings.hauled_kg));
    if (lot->allowed_s > 0) {
        const bool late = vehicle_time_s(vehicle) > lot->due_s;
        if (late)
            deduct(career, &earnings, terms->late_share,
                   lot->job.kind == JOB_RESCUE ? "Too late: they needed your own air"
                                               : "Too late for the emergency");
        if (!sortie && (late || !*lot->job.title))
            radio_say(vehicle, pad, late ? RADIO_TOO_LATE : RADIO_IN_TIME);
    }
    deduct(career, &earnings, lot->condition, "Breakages");
    if (sortie) pay_sortie(vehicle, &earnings);
    pay_mishap(career, lot, &earnings);
    pay_record(vehicle, lot, pad);
    proceeds_note_job(vehicle, lot);
    story_settle(vehicle, lot, pad);
    const Route route = {lot->origin, sortie ? lot->destination : pad};
    const double lost = 1 - career_repeat_share(career, career_runs_of(career, route));
    const Earnings cut = {round(earnings.pay * lost), round(earnings.hauled_kg * lost)};
    if (lost > 0) ledger_add_line(career, -cut.pay, -cut.hauled_kg, "You have flown this route lately");
    earnings = (Earnings){earnings.pay - cut.pay, earnings.hauled_kg - cut.hauled_kg};
    if (lot->good != NONE)
        market_move_stock(vehicle, vehicle->world->sites->pads[pad].base, lot->good, lot->kg);
    return earnings;
}

static void remember_route(Career *career, Route route) {
    if (career->route_count == ROUTE_MEMORY)
        memmove(career->routes, career->routes + 1, (size_t)--career->route_count * sizeof route);
    career->routes[career->route_count++] = route;
}

static Earnings deliver_all(Vehicle *vehicle, int pad) {
    Career *career = vehicle->career;
    Earnings total = {0};
    bool origins[PAD_MAX] = {false};
    if (career->work.progress.stage == STAGE_RETURN) /* the sortie is this flight's load */
        career->work.counted_kg = career_rank(career)->counted_kg;
    for (int i = 0; i < career->hold_count;) {
        const Lot *aboard = &career->hold[i];
        if (aboard->kind == LOT_OWNED && aboard->origin != pad && pad != career->last_pad)
            origins[aboard->origin] = true;
        if (aboard->kind == LOT_FREIGHT ? aboard->origin == pad : aboard->destination != pad) {
            i++;
            continue;
        }
        const Lot lot = ledger_take_out(vehicle, i);
        const Earnings earnings = deliver(vehicle, &lot, pad);
        total.pay += earnings.pay;
        total.hauled_kg += earnings.hauled_kg;
        origins[lot.origin] = true;
    }
    if (career->work.progress.stage == STAGE_RETURN) {
        const Earnings earnings = deliver(vehicle, career_sortie(career), pad);
        total = (Earnings){total.pay + earnings.pay, total.hauled_kg + earnings.hauled_kg};
        const Lot sortie = sortie_close(vehicle);
        if (sortie.destination != pad || !origins[sortie.origin])
            remember_route(career, (Route){sortie.origin, sortie.destination});
    }
    for (int origin = 0; origin < PAD_MAX; origin++)
        if (origins[origin]) remember_route(career, (Route){origin, pad});
    return total;
}

/* The bonus grows as the square, so that the last few points are worth the most. */
static double landing_bonus(const Terms *terms, double pay, double score) {
    return round(pay * terms->landing_bonus * score * score / 1e4);
}

/* Enters the bonus that the landing would have earned by hand, then what each kind of help took from it.
 * Returns what is left. */
static double pay_for_landing(Vehicle *vehicle, double pay) {
    Career *career = vehicle->career;
    const Terms *terms = &career->economy->terms;
    const Touchdown *touchdown = &vehicle->flight.touchdown;
    const LogEntry *entry = &career->debrief.entry;
    Earnings bonus = {landing_bonus(terms, pay, landing_merit(touchdown, &vehicle->physics.rules))};
    ledger_add_line(career, bonus.pay, 0, "A %s landing, %.1f m from the centre",
                    landing_grade_name(landing_grade(entry->score)), entry->offset_m);
    if (bonus.pay > 0 && (landing_is_aided(touchdown) || touchdown->hop)) {
        char aids[64], reason[96];
        landing_name_aids(touchdown, aids, sizeof aids);
        snprintf(reason, sizeof reason, "Aids in the last %.0f m: %s", AID_COUNTS_M, aids);
        deduct(career, &bonus, terms->aided_share * landing_bonus(terms, pay, entry->score) / bonus.pay,
               *aids ? reason : "It took a hop to reach the pad");
    }
    if (vehicle->flight.handed_over == AUTOPILOT_CRUISE)
        deduct(career, &bonus, terms->cruise_share, "Aid on the way in: cruise");
    return bonus.pay;
}

void delivery_settle(Vehicle *vehicle, int pad) {
    Career *career = vehicle->career;
    const Terms *terms = &career->economy->terms;
    const LogEntry *entry = &career->debrief.entry;
    const int loads = career->hold_count + (career->work.progress.stage == STAGE_RETURN);
    Earnings total = deliver_all(vehicle, pad);
    career->debrief.delivered = career->hold_count < loads;
    if (career->debrief.delivered) {
        const double bonus = pay_for_landing(vehicle, total.pay);
        if (!career->visited[vehicle->world->sites->pads[pad].base]) {
            ledger_add_line(career, terms->first_visit_bonus, 0, "Your first call at this base");
            total.pay += terms->first_visit_bonus;
        }
        const double cut = 1 - terms->autopilot_share;
        if (entry->by_autopilot)
            ledger_add_line(career, -(total.pay + bonus) * cut, -total.hauled_kg * cut,
                            "The autopilot's share");
    }
    if (career->debrief.delivered) proceeds_pay_income(vehicle);
    pay_forfeits(career);
}
