/* Under the pad: the depot's menu, upgrades and the hold. */

#include "client/screens/pages.h"

const Base *depot_base(const Vehicle *vehicle) {
    const Sites *sites = vehicle->world->sites;
    return &sites->bases[sites->pads[vehicle->career->last_pad].base];
}

bool depot_page(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    const Career *career = vehicle->career;
    const Target target = vehicle_target(vehicle);
    const Base *base = depot_base(vehicle);
    menu_begin(menu, vehicle->world->sites->pads[career->last_pad].name, page_standing(career).text);
    if (menu->canvas && career->debrief.line_count) page_draw_debrief(play, menu);
    if (menu->canvas && !career->debrief.line_count)
        card_begin_text(menu, base->role, base->name, base->about, 0);
    page_link(play, menu, "Jobs", FORMAT("%d on offer", career->offer_count), SCREEN_JOBS);
    menu_note(menu, "Choose your next load on the map.");
    page_link(play, menu, "Market", NULL, SCREEN_MARKET);
    menu_note(menu, "Buy what this base makes, and sell it where it is needed.");
    page_link(play, menu, "Upgrades", NULL, SCREEN_UPGRADES);
    page_link(play, menu, "Cargo hold", figure_mass(career_cargo_kg(career)).text, SCREEN_HOLD);
    page_link(play, menu, "Logbook", NULL, SCREEN_LOGBOOK);
    page_link(play, menu, "Map", NULL, SCREEN_MAP);
    if (vec3_dot(vehicle_ephemeris(vehicle).sun, vehicle->flight.position) < 0 &&
        menu_button(menu, "Sleep until sunrise", NULL))
        play_run(play, command_of(ACTION_SLEEP));
    page_link(play, menu, "Menu", NULL, SCREEN_PAUSE);
    const bool launch =
        menu_button(menu, "Launch", target.name && target.distance_m > target.radius_m ? target.name : NULL);
    menu_note(menu, "The tank is full. Back on top, the turning keys turn the pad.");
    if (menu_end(menu, "Menu")) screens_push(&play->screens, SCREEN_PAUSE);
    if (launch) play_run(play, command_of(ACTION_LAUNCH));
    return false;
}

static void draw_upgrade(const Career *career, const Menu *menu, const Upgrade *upgrade, bool fitted) {
    const double credits = career->credits, price = upgrade->price;
    const Phrase kicker = phrase(fitted ? "Fitted" : "From %s", career->economy->ranks[upgrade->rank].title);
    Card card = card_begin_text(menu, kicker.text, upgrade->name, upgrade->about, fitted ? 0 : 56);
    const Phrase saved =
        phrase("%s of %s credits", figure_count(fmin(credits, price)).text, figure_count(price).text);
    if (!fitted) card_meter(&card, "Saved", saved.text, credits / price, credits < price ? AMBER : GREEN);
}

bool upgrades_page(Play *play, Menu *menu) {
    const Career *career = play_vehicle(play)->career;
    const Economy *economy = career->economy;
    menu_begin(menu, "Upgrades", page_standing(career).text);
    for (int i = 0; i < economy->upgrade_count; i++) {
        const Upgrade *upgrade = &economy->upgrades[i];
        const Phrase price = phrase("%s cr", figure_count(upgrade->price).text);
        if (career_has_upgrade(career, career->fleet.flown, i))
            menu_entry(menu, upgrade->name, "Fitted");
        else if (upgrade->rank > economy_rank(economy, career->hauled_kg) || upgrade->price > career->credits)
            menu_entry(menu, upgrade->name, price.text);
        else if (page_confirmed(play, menu, upgrade->name, price.text))
            play_run(play, command_named(ACTION_UPGRADE, upgrade->name));
        if (menu->focused && menu->canvas)
            draw_upgrade(career, menu, upgrade, career_has_upgrade(career, career->fleet.flown, i));
    }
    return menu_end(menu, "Back");
}

static Phrase describe_lot(const Vehicle *vehicle, const Lot *lot) {
    const char *where = lot->kind == LOT_CONTRACT ? vehicle->world->sites->pads[lot->destination].name
                        : lot->kind == LOT_OWNED  ? "you to sell"
                                                  : "any other pad";
    const Phrase due = figure_duration(lot->due_s - vehicle_time_s(vehicle));
    return phrase("For %s.%s%s", where, lot->allowed_s > 0 ? FORMAT(" Due in %s.", due.text) : "",
                  lot->condition < 1 ? FORMAT(" %.0f%% whole.", 100 * lot->condition) : "");
}

bool hold_page(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    const Career *career = vehicle->career;
    menu_begin(menu, "Cargo hold",
               FORMAT("%s aboard  ·  room for %s", figure_mass(career_cargo_kg(career)).text,
                      figure_mass(career_room_kg(career)).text));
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
