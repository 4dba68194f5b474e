/* Under the pad: the depot's front desk, upgrades and the hold. */
#include <stdio.h>

#include "client/screens/pages.h"

const Base *depot_base(const Vehicle *vehicle) {
    const Sites *sites = vehicle->world->sites;
    return &sites->bases[sites->pads[vehicle->career->last_pad].base];
}

static void draw_welcome(const Vehicle *vehicle, const Menu *menu) {
    const Base *base = depot_base(vehicle);
    Rect pane = menu_pane(menu);
    pane.height = card_height_for(menu->canvas, pane, base->about);
    Card card = card_begin(menu->canvas, pane, base->role, base->name);
    card_paragraph(&card, base->about);
}

bool depot_page(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    const Career *career = vehicle->career;
    const Target target = vehicle_target(vehicle);
    char text[SENTENCE_SIZE];
    menu_begin(menu, vehicle->world->sites->pads[career->last_pad].name, page_standing(career, text));
    if (menu->canvas && career->debrief.line_count) page_draw_debrief(play, menu);
    if (menu->canvas && !career->debrief.line_count) draw_welcome(vehicle, menu);
    snprintf(text, sizeof text, "%d on offer", career->offer_count);
    page_link(play, menu, "Jobs", text, SCREEN_JOBS);
    menu_note(menu, "Choose your next load on the map.");
    page_link(play, menu, "Market", NULL, SCREEN_MARKET);
    menu_note(menu, "Buy what this base makes, and sell it where it is needed.");
    page_link(play, menu, "Upgrades", NULL, SCREEN_UPGRADES);
    page_link(play, menu, "Cargo hold", figure_mass(career_cargo_kg(career)).text, SCREEN_HOLD);
    page_link(play, menu, "Logbook", NULL, SCREEN_LOGBOOK);
    page_link(play, menu, "Map", NULL, SCREEN_MAP);
    if (vec3_dot(vehicle_heavens(vehicle).sun, vehicle->flight.position) < 0 &&
        menu_button(menu, "Sleep until sunrise", NULL))
        play_run(play, command_of(ACTION_SLEEP));
    page_link(play, menu, "Menu", NULL, SCREEN_PAUSE);
    const bool launch =
        menu_button(menu, "Launch", target.name && target.distance_m > target.radius_m ? target.name : NULL);
    menu_note(menu, "The tank is full. Back on top, the turning keys turn the pad.");
    if (menu_end(menu, "Launch") || launch) play_run(play, command_of(ACTION_LAUNCH));
    return false;
}

static void draw_upgrade(const Career *career, const Menu *menu, const Upgrade *upgrade, bool fitted) {
    Rect pane = menu_pane(menu);
    pane.height = card_height_for(menu->canvas, pane, upgrade->about) + (fitted ? 0 : 56);
    char text[SENTENCE_SIZE];
    snprintf(text, sizeof text, fitted ? "Fitted" : "From %s", career->economy->ranks[upgrade->rank].name);
    Card card = card_begin(menu->canvas, pane, text, upgrade->name);
    card_paragraph(&card, upgrade->about);
    snprintf(text, sizeof text, "%s of %s credits", figure_count(fmin(career->credits, upgrade->price)).text,
             figure_count(upgrade->price).text);
    if (!fitted)
        card_meter(&card, "Saved", text, career->credits / upgrade->price,
                   career->credits < upgrade->price ? AMBER : GREEN);
}

bool upgrades_page(Play *play, Menu *menu) {
    const Career *career = play_vehicle(play)->career;
    const Economy *economy = career->economy;
    char text[SENTENCE_SIZE];
    menu_begin(menu, "Upgrades", page_standing(career, text));
    for (int i = 0; i < economy->upgrade_count; i++) {
        const Upgrade *upgrade = &economy->upgrades[i];
        snprintf(text, sizeof text, "%s cr", figure_count(upgrade->price).text);
        if (career->upgrades[i])
            menu_entry(menu, upgrade->name, "Fitted");
        else if (upgrade->rank > economy_rank(economy, career->hauled_kg) || upgrade->price > career->credits)
            menu_entry(menu, upgrade->name, text);
        else if (page_confirmed(play, menu, upgrade->name, text))
            play_run(play, command_named(ACTION_UPGRADE, upgrade->name));
        if (menu->focused && menu->canvas) draw_upgrade(career, menu, upgrade, career->upgrades[i]);
    }
    return menu_end(menu, "Back");
}

static void describe_lot(const Vehicle *vehicle, const Lot *lot, char text[SENTENCE_SIZE]) {
    const char *where = lot->kind == LOT_CONTRACT ? vehicle->world->sites->pads[lot->destination].name
                        : lot->kind == LOT_OWNED  ? "you to sell"
                                                  : "any other pad";
    int length = snprintf(text, SENTENCE_SIZE, "For %s.", where);
    if (lot->allowed_s > 0)
        length += snprintf(text + length, (size_t)(SENTENCE_SIZE - length), " Due in %s.",
                           figure_duration(lot->due_s - vehicle_time_s(vehicle)).text);
    if (lot->condition < 1)
        snprintf(text + length, (size_t)(SENTENCE_SIZE - length), " %.0f%% whole.", 100 * lot->condition);
}

bool hold_page(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    const Career *career = vehicle->career;
    char text[SENTENCE_SIZE];
    snprintf(text, sizeof text, "%s aboard  ·  room for %s", figure_mass(career_cargo_kg(career)).text,
             figure_mass(career_room_kg(career)).text);
    menu_begin(menu, "Cargo hold", text);
    for (int i = 0; i < career->hold_count; i++) {
        const Lot lot = career->hold[i];
        const bool returnable = lot.origin == career->pad && lot.kind != LOT_OWNED;
        snprintf(text, sizeof text, "%s, %s", career_lot_name(career, &lot), figure_mass(lot.kg).text);
        if (page_confirmed(play, menu, text, returnable ? "Hand back" : "Jettison"))
            play_run(play, command_number(returnable ? ACTION_UNLOAD : ACTION_JETTISON, i + 1));
        describe_lot(vehicle, &lot, text);
        menu_note(menu, text);
    }
    if (career->pad != NONE && career_room_kg(career) >= 1) {
        if (menu_button(menu, "Fill up with general freight",
                        figure_mass(floor(career_room_kg(career))).text))
            play_run(play, command_number(ACTION_LOAD, floor(career_room_kg(career))));
        menu_note(menu, "It pays less than a job, but any other pad takes it.");
    }
    if (career->crate_count && menu_button(menu, "Pick up dropped cargo", NULL))
        play_run(play, command_of(ACTION_COLLECT));
    if (!menu->rows) menu_entry(menu, "The hold is empty", NULL);
    return menu_end(menu, "Back");
}
