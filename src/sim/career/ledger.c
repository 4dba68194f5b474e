#include "sim/career/ledger.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "math/scalar.h"
#include "sim/career/fleet.h"

#define ROUNDING_KG 1e-6

bool ledger_check_room(const Career *career, double kg, Error *error) {
    if (kg > career_room_kg(career) + ROUNDING_KG) {
        const bool licence = career_capacity_kg(career) == career_rank(career)->capacity_kg;
        return error_set(
            error, "%g kg will not fit: %s%s may carry %g kg, and has room for %g", kg, licence ? "" : "the ",
            licence ? career_rank(career)->title : career->economy->craft[career->fleet.flown].name,
            career_capacity_kg(career), career_room_kg(career));
    }
    return career->hold_count < HOLD_MAX || error_set(error, "the hold takes at most %d loads", HOLD_MAX);
}

void ledger_fit_craft(Vehicle *vehicle) {
    const int flown = vehicle->career->fleet.flown;
    vehicle->stock = vehicle->career->economy->craft[flown].craft;
    vehicle->physics = fleet_physics(vehicle, flown);
    vehicle->flight.cargo_kg = career_cargo_kg(vehicle->career);
}

void ledger_stow(Vehicle *vehicle, Lot lot) {
    vehicle->career->hold[vehicle->career->hold_count++] = lot;
    ledger_fit_craft(vehicle);
    vehicle_cue(vehicle, CUE_CARGO);
}

Lot ledger_take_out(Vehicle *vehicle, int index) {
    Career *career = vehicle->career;
    const Lot lot = career->hold[index];
    memmove(&career->hold[index], &career->hold[index + 1],
            (size_t)(--career->hold_count - index) * sizeof lot);
    ledger_fit_craft(vehicle);
    vehicle_cue(vehicle, CUE_CARGO);
    return lot;
}

/* The first rank above `held` whose tonnage is there, and whose check ride is not passed; otherwise 0. */
static int find_awaited_rank(const Career *career, int held) {
    const int earned = economy_rank(career->economy, career->hauled_kg + career->waived_kg);
    for (int rank = held + 1; rank <= earned; rank++) {
        const int ride = catalogue_check_ride(career->catalogue, rank);
        if (ride != NONE && !career->work.fixed_done[ride]) return rank;
    }
    return 0;
}

static void sign_as_guild(Message *message) {
    snprintf(message->sender, sizeof message->sender, "Haulers' Guild");
}

bool ledger_credit_haul(Vehicle *vehicle, double kg) {
    Career *career = vehicle->career;
    const int held = career_promotions(career), awaited = career->awaited_rank;
    career->hauled_kg += kg;
    career->awaited_rank = find_awaited_rank(career, held);
    const bool promoted = career_promotions(career) > held,
               called = career->awaited_rank && career->awaited_rank != awaited;
    if (promoted) {
        sign_as_guild(messages_post(&vehicle->messages, MESSAGE_RADIO, "You are now %s. %s",
                                    career_rank(career)->title, career_rank(career)->citation));
        vehicle_cue(vehicle, CUE_PROMOTED);
    }
    if (called)
        sign_as_guild(messages_post(&vehicle->messages, MESSAGE_RADIO,
                                    "You have the tonnage for %s. Now show us that you can fly: your check "
                                    "ride is on the board of any sunlit pad.",
                                    career_next_rank(career)->title));
    if (promoted || called) career->work.fixed_posted = false;
    return promoted;
}

void ledger_open_debrief(Vehicle *vehicle, Ending ending, int pad) {
    Career *career = vehicle->career;
    const Flight *flight = &vehicle->flight;
    const Pad *pads = vehicle->world->sites->pads;
    const double radius_m = vehicle->physics.body.radius_m;
    career->debrief = (Debrief){
        .entry = {.ending = ending,
                  .from = career->last_pad,
                  .to = pad,
                  .date_s = vehicle_date_s(vehicle),
                  .duration_s = career->pad == NONE ? vehicle_time_s(vehicle) - career->departed_s : 0,
                  .distance_m =
                      geo_distance_m(pads[career->last_pad].direction, flight->position, radius_m)}};
    LogEntry *entry = &career->debrief.entry;
    if (ending != ENDING_RESCUED) entry->descent_m_s = flight->touchdown.criteria.values[CRITERION_DESCENT];
    if (ending != ENDING_LANDED) return;
    entry->score = landing_score(&flight->touchdown, &vehicle->physics.rules);
    entry->offset_m = geo_distance_m(flight->position, pads[pad].direction, radius_m);
    entry->by_autopilot = career->autopilot_landed;
}

void ledger_add_line(Career *career, double credits, double hauled_kg, const char *format, ...) {
    Debrief *debrief = &career->debrief;
    debrief->line_count = min_int(debrief->line_count + 1, DEBRIEF_LINES);
    DebriefLine *line = &debrief->lines[debrief->line_count - 1]; /* when full, the last holds the rest */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text, sizeof line->text, format, arguments);
    va_end(arguments);
    line->credits += round(credits);
    line->hauled_kg += hauled_kg;
    debrief->entry.credits += round(credits);
    debrief->entry.hauled_kg += hauled_kg;
}

static void enter_among_best(Career *career, const LogEntry *entry) {
    int place = career->best_count;
    while (place > 0 && career->best[place - 1].score < entry->score) place--;
    if (place == BEST_LANDINGS) return;
    career->best_count = min_int(career->best_count + 1, BEST_LANDINGS);
    memmove(&career->best[place + 1], &career->best[place],
            (size_t)(career->best_count - 1 - place) * sizeof *entry);
    career->best[place] = *entry;
}

void ledger_close_debrief(Vehicle *vehicle) {
    Career *career = vehicle->career;
    const LogEntry *entry = &career->debrief.entry;
    career->credits = fmax(career->credits + entry->credits, 0);
    career->debrief.promoted = ledger_credit_haul(vehicle, entry->hauled_kg);
    vehicle_cue(vehicle, CUE_DEBRIEF);
    if (entry->ending == ENDING_LANDED && entry->from == entry->to && !career->debrief.delivered) return;
    if (career->log_count == LOGBOOK_MAX)
        memmove(career->logbook, career->logbook + 1, (size_t)--career->log_count * sizeof *entry);
    career->logbook[career->log_count++] = *entry;
    career->flight_count++;
    if (entry->ending == ENDING_LANDED && !entry->by_autopilot) enter_among_best(career, entry);
}
