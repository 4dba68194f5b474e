#include "sim/career/arrival.h"

#include <stdio.h>

#include "flight/failure.h"
#include "flight/sling.h"
#include "os/memory.h"
#include "sim/career/crates.h"
#include "sim/career/delivery.h"
#include "sim/career/fleet.h"
#include "sim/career/jobs.h"
#include "sim/career/ledger.h"
#include "sim/career/lift.h"
#include "sim/fleet/fuel.h"
#include "sim/fleet/wear.h"
#include "sim/jobs/mishap.h"
#include "sim/jobs/pay.h"
#include "sim/jobs/sortie.h"
#include "sim/landmarks/growth.h"
#include "sim/radio.h"
#include "sim/story/check_ride.h"
#include "sim/story/posting.h"
#include "sim/story/signing.h"
#include "sim/story/story.h"

#define BOARD_LASTS_S (3 * 3600.0)
#define HAIL_M 900.0
#define STRANDED_AFTER_S 8.0
#define HOP_S 60.0 /* a hop back onto the pad within this time of leaving it is no flight */
#define DRY_KG 1.0
enum { WATCH_TICKS = FLIGHT_TICKS_PER_S / 2 };

static void settle_at(Vehicle *vehicle, int pad, bool new_board) {
    Career *career = vehicle->career;
    const int base = vehicle->world->sites->pads[pad].base;
    career->pad = career->last_pad = pad;
    career->hailed = NONE;
    career->autopilot_left = (Vec3){0};
    failure_repair(&vehicle->flight);
    if (!career_sortie(career)) sling_remove(&vehicle->flight);
    vehicle->target = vehicle_next_stop(vehicle);
    if (new_board && career->fleet.fuel.order == FUEL_AMOUNT) career->fleet.fuel.order = FUEL_AUTO;
    fuel_fill(vehicle);
    if (new_board)
        jobs_post(vehicle);
    else
        posting_add_fixed(vehicle);
    if (!career->visited[base]) radio_quote(vehicle, pad, vehicle->world->sites->bases[base].welcome);
    career->visited[base] = true;
    story_note_arrival(vehicle, pad);
}

void arrival_settle(Vehicle *vehicle, int pad) {
    if (vehicle->career->pad == NONE) fuel_top_up(vehicle);
    settle_at(vehicle, pad, true);
}

bool arrival_open_career(Vehicle *vehicle, const char *name, Error *error) {
    Career *career = vehicle->career = NEW(Career, 1);
    career->economy = vehicle->world->economy;
    career->catalogue = vehicle->world->catalogue;
    snprintf(career->name, sizeof career->name, "%s", name);
    const int pad = vehicle_pad(vehicle);
    if (pad == NONE || vehicle->world->sites->pads[pad].base == NONE)
        return error_set(error, "%s: a career must start on a base's pad", vehicle->world->setup.source.file);

    career->credits = career->economy->terms.starting_credits;
    career->random.state = (uint64_t)vehicle->world->setup.seed;
    fleet_begin(career);
    ledger_fit_craft(vehicle);
    settle_at(vehicle, pad, true);
    fuel_depart(vehicle); /* a save that has no price for its fuel keeps this one */
    return true;
}

static void depart(Vehicle *vehicle) {
    Career *career = vehicle->career;
    if (career->pad == NONE) return;
    if (vehicle->target != NONE && vehicle->target != career->pad)
        radio_say(vehicle, career->pad, RADIO_DEPARTURE);
    fuel_depart(vehicle);
    career->pad = NONE;
    career->departed_s = vehicle_time_s(vehicle);
    for (int i = 0; i < career->hold_count; i++) career->hold[i].flown = true;
    if (career_sortie(career)) career->work.sortie.flown = true;
}

static void remark_on_landing(Vehicle *vehicle, int pad) {
    const LogEntry *entry = &vehicle->career->debrief.entry;
    const Grade grade = landing_grade(entry->score);
    radio_say(vehicle, pad,
              entry->by_autopilot   ? RADIO_AUTOPILOT
              : grade >= GRADE_SOFT ? RADIO_SOFT
              : grade > GRADE_HARD  ? RADIO_FAIR
                                    : RADIO_HARD);
}

static void land(Vehicle *vehicle) {
    Career *career = vehicle->career;
    const Flight *flight = &vehicle->flight;
    const int pad = vehicle_pad(vehicle);
    if (career->pad != NONE) return;
    delivery_jolt(vehicle);
    wear_take_landing(vehicle);
    const bool afield = vehicle_waypoint(vehicle).name;
    sortie_follow(vehicle);
    if (pad == NONE || vehicle->world->sites->pads[pad].base == NONE) {
        if (crates_within_reach(vehicle))
            messages_post(&vehicle->messages, MESSAGE_NOTICE, "Dropped cargo is within reach: collect it.");
        else if (afield)
            sortie_remark_on_landing(vehicle);
        else if (vehicle->target != NONE)
            radio_say(vehicle, vehicle->target,
                      sites_apron_under(vehicle->world->sites, flight->position) ? RADIO_APRON
                                                                                 : RADIO_OFF_PAD);
        return;
    }
    const bool travelled = pad != career->last_pad || career->work.progress.stage == STAGE_RETURN;
    if (!travelled && flight->touchdown.hop && !*career->work.failed &&
        vehicle_time_s(vehicle) < career->departed_s + HOP_S) {
        fuel_top_up(vehicle);
        settle_at(vehicle, pad, false);
        return;
    }
    if (travelled) {
        career->autopilot_landed =
            flight->touchdown.by_autopilot || career_autopilot_came_near(career, flight->position);
        career->work.counted_kg = 0;
    }
    const bool overdue = signing_is_overdue(career); /* a loan that has just ended waits for the lift */
    check_ride_judge(vehicle);
    ledger_open_debrief(vehicle, ENDING_LANDED, pad);
    if (travelled) remark_on_landing(vehicle, pad);
    delivery_settle(vehicle, pad);
    fuel_bill(vehicle);
    wear_report(vehicle);
    ledger_close_debrief(vehicle);
    settle_at(vehicle, pad, travelled);
    if (overdue) signing_end_loans(vehicle);
    if (travelled || !career_has_load(career)) lift_lower(career);
}

static void penalise(Vehicle *vehicle, const char *bill, double fee, double share) {
    Career *career = vehicle->career;
    pay_forfeits(career);
    while (career_has_load(career)) {
        const Lot lot = career->hold_count ? ledger_take_out(vehicle, 0) : sortie_close(vehicle);
        ledger_add_line(career, 0, 0, "%s, %.0f kg: forfeited", career_lot_name(career, &lot), lot.kg);
    }
    const double credits = career->credits + career->debrief.entry.credits;
    const double paid = fmin(credits, fee);
    ledger_add_line(career, -(paid + share * fmin(credits - paid, career->economy->terms.credits_at_risk)), 0,
                    "%s", bill);
}

/* The tonnage that trouble cannot take. A rank is never lost, and a check ride, once due, stays due. */
static double safe_kg(const Career *career) {
    const Rank *rank = career_rank(career);
    return fmax(career_kg_for(career, career->awaited_rank ? rank + 1 : rank),
                career->hauled_kg - career->economy->terms.loads_at_risk * rank->counted_kg);
}

static void crash(Vehicle *vehicle) {
    Career *career = vehicle->career;
    const Terms *terms = &career->economy->terms;
    ledger_open_debrief(vehicle, ENDING_CRASHED, NONE);
    penalise(vehicle, "Your share of a new craft", terms->crash_fee, terms->crash_share);
    const double kept_kg = safe_kg(career);
    const int awaited_rank = career->awaited_rank;
    ledger_add_line(career, 0, kept_kg - career->hauled_kg, "Struck from the Guild's book");
    ledger_close_debrief(vehicle);
    career->hauled_kg = kept_kg; /* exactly: rounding must not cost the rank itself */
    career->awaited_rank = awaited_rank;
    career->pad = NONE;
    radio_say(vehicle, career->last_pad, RADIO_CRASH);
}

void arrival_react(Vehicle *vehicle, unsigned events) {
    if (events & EVENT_LIFTOFF) wear_take_effect(vehicle);
    if (events & EVENT_LIFTOFF) depart(vehicle);
    if (events & EVENT_CRASHED)
        crash(vehicle);
    else if (events & EVENT_LANDED)
        land(vehicle);
}

void arrival_recover(Vehicle *vehicle) {
    Career *career = vehicle->career;
    const Terms *terms = &career->economy->terms;
    if (vehicle->flight.status != FLIGHT_CRASHED) {
        if (career->pad == NONE)
            telemetry_follow(&vehicle->telemetry, &vehicle->physics, &vehicle->flight, true);
        ledger_open_debrief(vehicle, ENDING_RESCUED, NONE);
        penalise(vehicle, "The rescue crew", terms->rescue_fee, terms->rescue_share);
        const double earned_kg = career->hauled_kg - safe_kg(career);
        ledger_add_line(career, 0, -floor(earned_kg * terms->rescue_share), "A mark in the Guild's book");
        ledger_close_debrief(vehicle);
        radio_say(vehicle, career->last_pad, RADIO_RESCUE);
    } else {
        wear_renew(vehicle);
    }
    const Sites *sites = vehicle->world->sites;
    if (!sites_pad_has_lift(&sites->pads[career->last_pad])) /* the crew needs a hangar */
        career->last_pad = sites->bases[sites->pads[career->last_pad].base].pad;
    const Pad *pad = &sites->pads[career->last_pad];
    flight_park(&vehicle->physics, &vehicle->flight, pad->direction, pad->heading_rad);
    vehicle->flight.pilot.modes = vehicle->world->scenario.modes;
    vehicle->paused = false;
    settle_at(vehicle, career->last_pad, true);
    career->lift = LIFT_DOWN;
    career->lift_depth_m = sites_pad_has_lift(pad) ? LIFT_DEPTH_M : 0;
    vehicle_cue(vehicle, CUE_RESET);
}

static void watch_for_stranding(Vehicle *vehicle) {
    Career *career = vehicle->career;
    const Flight *flight = &vehicle->flight;
    const bool stranded = career->pad == NONE && flight->status == FLIGHT_LANDED && flight->fuel_kg < DRY_KG;
    if (stranded && !career->stranded_ticks) radio_say(vehicle, career->last_pad, RADIO_STRANDED);
    career->stranded_ticks = stranded ? career->stranded_ticks + WATCH_TICKS : 0;
    if (career->stranded_ticks > STRANDED_AFTER_S * FLIGHT_TICKS_PER_S) arrival_recover(vehicle);
}

static void watch_approach(Vehicle *vehicle) {
    static const Occasion INBOUND[PAD_KINDS] = {
        [PAD_PAVED] = RADIO_INBOUND,     [PAD_FIELD] = RADIO_INBOUND_FIELD, [PAD_LEDGE] = RADIO_INBOUND_LEDGE,
        [PAD_ROOF] = RADIO_INBOUND_ROOF, [PAD_PIT] = RADIO_INBOUND_PIT,     [PAD_CAVE] = RADIO_INBOUND_CAVE};
    Career *career = vehicle->career;
    if (vehicle->target == NONE || vehicle->target == career->hailed || vehicle->target == career->last_pad ||
        vec3_distance(vehicle->flight.position, vehicle->world->sites->pads[vehicle->target].position) >
            HAIL_M)
        return;
    career->hailed = vehicle->target;
    radio_say(vehicle, vehicle->target, INBOUND[vehicle->world->sites->pads[vehicle->target].kind]);
}

void arrival_tick(Vehicle *vehicle) {
    Career *career = vehicle->career;
    if (vehicle->flight.autopilot.task != AUTOPILOT_OFF) career->autopilot_left = vehicle->flight.position;
    lift_tick(vehicle);
    crates_tick(vehicle);
    sortie_follow(vehicle);
    check_ride_watch(vehicle);
    if (vehicle->flight.tick % WATCH_TICKS) return;
    watch_for_stranding(vehicle);
    watch_approach(vehicle);
    mishap_watch(vehicle);
    growth_watch(vehicle);
    if (career->pad == NONE) return;
    if (vehicle_time_s(vehicle) > career->offers_s + BOARD_LASTS_S) jobs_post(vehicle);
    if (!career->work.fixed_posted) posting_add_fixed(vehicle);
    if (career->lift == LIFT_DOWN) signing_end_loans(vehicle);
}
