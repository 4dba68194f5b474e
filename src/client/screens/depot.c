/* Under the pad: the depot's menu and the hold. */

#include "client/screens/pages.h"
#include "sim/fleet/fuel.h"
#include "sim/jobs/make.h"
#include "sim/jobs/objective.h"

const Base *depot_base(const Vehicle *vehicle) {
    const Sites *sites = vehicle->world->sites;
    return &sites->bases[sites->pads[vehicle->career->last_pad].base];
}

/* The debrief hides the hall, so it stays only while the focus is on the first row. */
static void draw_pane(const Play *play, const Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    if (vehicle->career->debrief.line_count && menu->state->focus == 0) {
        page_draw_debrief(play, menu);
        return;
    }
    const Base *base = depot_base(vehicle);
    const Pad *pad = &vehicle->world->sites->pads[vehicle->career->last_pad];
    const char *about = *pad->about ? pad->about : base->about;
    const Rect plate = menu_pane_foot(menu, card_height_for(menu->canvas, menu_pane(menu), about));
    Card card = *pad->about ? card_begin(menu->canvas, plate, base->name, pad->name)
                            : card_begin(menu->canvas, plate, base->role, base->name);
    card_paragraph(&card, about);
}

bool depot_page(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    const Career *career = vehicle->career;
    const Target target = vehicle_target(vehicle);
    menu_begin(menu, vehicle->world->sites->pads[career->last_pad].name, page_standing(career).text);
    if (menu->canvas) draw_pane(play, menu);
    page_link(play, menu, "Jobs", FORMAT("%d on offer", career->offer_count), SCREEN_JOBS);
    menu_note(menu, "Choose your next load on the map.");
    page_link(play, menu, "Market", NULL, SCREEN_MARKET);
    menu_note(menu, "Buy what this base makes, and sell it where it is needed.");
    const double wear = career->fleet.craft[career->fleet.flown].wear;
    page_link(play, menu, "Hangar",
              FORMAT(wear > 0 ? "%s, %.0f%% worn" : "%s", vehicle->stock.name, 100 * wear), SCREEN_HANGAR);
    menu_note(menu, "Buy, change, upgrade, paint and repair your craft.");
    page_link(play, menu, "Cargo hold", figure_mass(career_cargo_kg(career)).text, SCREEN_HOLD);
    const FuelFacts fuel = fuel_facts(vehicle);
    page_link(play, menu, "Fuel",
              FORMAT("%s  ·  %s cr", figure_mass(fuel.kg).text, figure_count(fuel.cost).text), SCREEN_FUEL);
    menu_note(menu, "Unless you say otherwise, you leave with enough for the trip and a reserve.");
    founding_rows(play, menu);
    page_link(play, menu, "Logbook", NULL, SCREEN_LOGBOOK);
    page_link(play, menu, "Map", NULL, SCREEN_MAP);
    shared_rows(play, menu);
    if (vec3_dot(vehicle_ephemeris(vehicle).sun, vehicle->flight.position) < 0 &&
        menu_button(menu, "Sleep until sunrise", NULL))
        play_run(play, command_of(ACTION_SLEEP));
    page_link(play, menu, "Menu", NULL, SCREEN_PAUSE);
    const bool launch =
        menu_button(menu, "Launch", target.name && target.distance_m > target.radius_m ? target.name : NULL);
    const bool lifted = sites_pad_has_lift(&vehicle->world->sites->pads[career->last_pad]);
    menu_note(menu, FORMAT(lifted ? "%s Back on top, the turning keys turn the pad." : "%s",
                           fuel_reaches_target(vehicle)
                               ? FORMAT("The fuel is good for %s.", figure_distance(fuel.range_m).text)
                               : "The fuel will not get you there!"));
    if (menu_end(menu, "Menu")) screens_push(&play->screens, SCREEN_PAUSE);
    if (launch) play_run(play, command_of(ACTION_LAUNCH));
    return false;
}

static Phrase describe_lot(const Vehicle *vehicle, const Lot *lot) {
    const char *where = lot->kind == LOT_CONTRACT ? vehicle->world->sites->pads[lot->destination].name
                        : lot->kind == LOT_OWNED  ? "you to sell"
                                                  : "any other pad";
    const Phrase due = figure_duration(lot->due_s - vehicle_time_s(vehicle));
    return phrase("For %s.%s%s", where, lot->allowed_s > 0 ? FORMAT(" Due in %s.", due.text) : "",
                  lot->condition < 1 ? FORMAT(" %.0f%% whole.", 100 * lot->condition) : "");
}

static void sortie_row(Play *play, Menu *menu, const Lot *sortie) {
    const Vehicle *vehicle = play_vehicle(play);
    char next[SENTENCE_SIZE];
    objective_describe(vehicle, next, sizeof next);
    if (page_confirmed(play, menu, job_title(vehicle->career, sortie),
                       sortie->flown ? "Abandon" : "Hand back"))
        play_run(play, command_of(ACTION_ABANDON));
    menu_note(menu, FORMAT("%s.", next));
}

bool hold_page(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    const Career *career = vehicle->career;
    menu_begin(menu, "Cargo hold",
               FORMAT("%s aboard  ·  room for %s", figure_mass(career_cargo_kg(career)).text,
                      figure_mass(career_room_kg(career)).text));
    if (career_sortie(career)) sortie_row(play, menu, career_sortie(career));
    for (int i = 0; i < career->hold_count; i++) {
        const Lot lot = career->hold[i];
        const bool returnable = lot.origin == career->pad && lot.kind != LOT_OWNED;
        const Phrase label = phrase("%s, %s", career_lot_name(career, &lot), figure_mass(lot.kg).text);
        if (page_confirmed(play, menu, label.text, returnable ? "Hand back" : "Jettison"))
            play_run(play, command_number(returnable ? ACTION_UNLOAD : ACTION_JETTISON, i + 1));
        menu_note(menu, describe_lot(vehicle, &lot).text);
    }
    const double room_kg = floor(career_room_kg(career));
    if (career->pad != NONE && room_kg >= 1) {
        if (menu_button(menu, "Fill up with general freight", figure_mass(room_kg).text))
            play_run(play, command_number(ACTION_LOAD, room_kg));
        menu_note(menu, "It pays less than a job, but any other pad takes it.");
    }
    if (career->crate_count && menu_button(menu, "Pick up dropped cargo", NULL))
        play_run(play, command_of(ACTION_COLLECT));
    if (!menu->rows) menu_entry(menu, "The hold is empty", NULL);
    return menu_end(menu, "Back");
}
