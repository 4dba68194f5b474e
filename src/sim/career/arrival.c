#include "sim/career/arrival.h"

#include <stdio.h>

#include "os/memory.h"
#include "sim/career/crates.h"
#include "sim/career/delivery.h"
#include "sim/career/jobs.h"
#include "sim/career/ledger.h"
#include "sim/career/lift.h"
#include "sim/career/radio.h"

#define BOARD_LASTS_S (3 * 3600.0)
#define HAIL_M 900.0
#define HAND_FLOWN_M 100.0 /* a landing is the autopilot's unless it let go at least this far away */
#define STRANDED_AFTER_S 8.0
#define DRY_KG 1.0
enum { WATCH_TICKS = FLIGHT_TICKS_PER_S / 2 };

static void settle_at(Game *game, int pad, bool new_board) {
    Career *career = game->career;
    const int base = game->landscape.sites->pads[pad].base;
    career->pad = career->last_pad = pad;
    career->hailed = NONE;
    career->autopilot_left = (Vec3){0};
    game->flight.fuel_kg = game->physics.craft.fuel_kg;
    game->target = career_next_stop(game);
    if (new_board) jobs_post(game);
    if (!career->visited[base]) radio_quote(game, pad, game->landscape.sites->bases[base].welcome);
    career->visited[base] = true;
}

bool arrival_open_career(Game *game, Error *error) {
    Career *career = game->career = NEW(Career, 1);
    snprintf(career->name, sizeof career->name, "%s", game->setup.career);
    const int pad = game_pad(game);
    if (pad == NONE || game->landscape.sites->pads[pad].base == NONE)
        return error_set(error, "%s: a career must start on a base's pad", game->setup.scenario_file);
    if (!economy_load(&career->economy, game->landscape.sites, error)) return false;
    game->radio = radio_load(error);
    if (!game->radio) return false;
    career->credits = career->economy.terms.starting_credits;
    career->random.state = (uint64_t)game->setup.seed;
    settle_at(game, pad, true);
    return true;
}

static void depart(Game *game) {
    Career *career = game->career;
    if (career->pad == NONE) return;
    if (game->target != NONE && game->target != career->pad) radio_say(game, career->pad, RADIO_DEPARTURE);
    career->pad = NONE;
    career->departed_s = game_time_s(game);
    for (int i = 0; i < career->hold_count; i++) career->hold[i].flown = true;
}

static void remark_on_landing(Game *game, int pad) {
    const LogEntry *entry = &game->career->debrief.entry;
    const Grade grade = landing_grade(entry->score);
    radio_say(game, pad,
              entry->by_autopilot   ? RADIO_AUTOPILOT
              : grade >= GRADE_SOFT ? RADIO_SOFT
              : grade > GRADE_HARD  ? RADIO_FAIR
                                    : RADIO_HARD);
}

static void land(Game *game) {
    Career *career = game->career;
    const Flight *flight = &game->flight;
    const int pad = game_pad(game);
    if (career->pad != NONE) return;
    delivery_jolt(game);
    if (pad == NONE || game->landscape.sites->pads[pad].base == NONE) {
        if (crates_within_reach(game))
            messages_post(&game->messages, MESSAGE_NOTICE, "Dropped cargo is within reach: collect it.");
        else if (game->target != NONE)
            radio_say(game, game->target, RADIO_OFF_PAD);
        return;
    }
    const bool travelled = pad != career->last_pad;
    if (travelled)
        career->autopilot_landed = flight->touchdown.by_autopilot ||
                                   vec3_distance(career->autopilot_left, flight->position) < HAND_FLOWN_M;
    ledger_open_debrief(game, ENDING_LANDED, pad);
    if (travelled) remark_on_landing(game, pad);
    delivery_settle(game, pad);
    ledger_close_debrief(game);
    settle_at(game, pad, travelled);
    if (travelled || !career->hold_count) lift_lower(career);
}

static void penalise(Game *game, const char *bill, double fee, double share) {
    Career *career = game->career;
    while (career->hold_count) {
        const Lot lot = ledger_take_out(game, 0);
        ledger_add_line(career, 0, 0, "%s, %.0f kg: forfeited", career_lot_name(career, &lot), lot.kg);
    }
    ledger_add_line(career, -fmin(career->credits, fee + share * career->credits), 0, "%s", bill);
}

static void crash(Game *game) {
    Career *career = game->career;
    const Terms *terms = &career->economy.terms;
    ledger_open_debrief(game, ENDING_CRASHED, NONE);
    penalise(game, "Your share of a new craft", terms->crash_fee, terms->crash_share);
    const Rank *rank = career_rank(career);
    ledger_add_line(career, 0, rank->hauled_kg - career->hauled_kg, "Back to the start of %s", rank->name);
    ledger_close_debrief(game);
    career->hauled_kg = rank->hauled_kg; /* exactly: rounding must not cost the rank itself */
    career->pad = NONE;
    radio_say(game, career->last_pad, RADIO_CRASH);
}

void arrival_react(Game *game, unsigned events) {
    if (events & EVENT_LIFTOFF) depart(game);
    if (events & EVENT_CRASHED)
        crash(game);
    else if (events & EVENT_LANDED)
        land(game);
}

void arrival_recover(Game *game) {
    Career *career = game->career;
    const Terms *terms = &career->economy.terms;
    if (game->flight.status != FLIGHT_CRASHED) {
        ledger_open_debrief(game, ENDING_RESCUED, NONE);
        penalise(game, "The rescue crew", terms->rescue_fee, terms->rescue_share);
        const double earned_kg = career->hauled_kg - career_rank(career)->hauled_kg;
        ledger_add_line(career, 0, -floor(earned_kg * terms->rescue_share), "A mark in the Guild's book");
        ledger_close_debrief(game);
        radio_say(game, career->last_pad, RADIO_RESCUE);
    }
    const Pad *pad = &game->landscape.sites->pads[career->last_pad];
    flight_park(&game->physics, &game->flight, pad->direction, pad->heading_rad);
    game->flight.pilot.modes = game->scenario.modes;
    game->paused = false;
    settle_at(game, career->last_pad, true);
    career->lift = LIFT_DOWN;
    career->lift_depth_m = LIFT_DEPTH_M;
    game_cue(game, CUE_RESET);
}

static void watch_for_stranding(Game *game) {
    Career *career = game->career;
    const Flight *flight = &game->flight;
    const bool stranded = career->pad == NONE && flight->status == FLIGHT_LANDED && flight->fuel_kg < DRY_KG;
    if (stranded && !career->stranded_ticks) radio_say(game, career->last_pad, RADIO_STRANDED);
    career->stranded_ticks = stranded ? career->stranded_ticks + WATCH_TICKS : 0;
    if (career->stranded_ticks > STRANDED_AFTER_S * FLIGHT_TICKS_PER_S) arrival_recover(game);
}

static void watch_approach(Game *game) {
    Career *career = game->career;
    if (game->target == NONE || game->target == career->hailed || game->target == career->last_pad ||
        vec3_distance(game->flight.position, game->landscape.sites->pads[game->target].position) > HAIL_M)
        return;
    career->hailed = game->target;
    radio_say(game, game->target, RADIO_INBOUND);
}

void arrival_tick(Game *game) {
    Career *career = game->career;
    if (game->flight.autopilot.task != AUTOPILOT_OFF) career->autopilot_left = game->flight.position;
    lift_tick(game);
    crates_tick(game);
    if (game->flight.tick % WATCH_TICKS) return;
    watch_for_stranding(game);
    watch_approach(game);
    if (career->pad != NONE && game_time_s(game) > career->offers_s + BOARD_LASTS_S) jobs_post(game);
}
