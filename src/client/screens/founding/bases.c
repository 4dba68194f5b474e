/* Founding a base, and ordering its modules. */

#include "client/screens/pages.h"
#include "sim/founding/building.h"
#include "sim/founding/claim.h"

#define FIGURES_HEIGHT 84.0

void founding_rows(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    const Career *career = vehicle->career;
    const int base = claim_latest(vehicle);
    if (claim_is_entitled(career) && career->pad == NONE && vehicle->flight.status == FLIGHT_LANDED) {
        page_link(play, menu, "Found a base here", NULL, SCREEN_FOUND);
        menu_note(menu, "A pad of your own, wherever you have landed.");
    } else if (base != NONE && career->pad != NONE) {
        page_link(play, menu, "Build your base", vehicle->world->sites->bases[base].name, SCREEN_MODULES);
        menu_note(menu, "Order a module here, and fly it in under the Crane.");
    }
}

/* The finest installed survey that lies under the craft and is not of the whole Moon; or NULL. */
static const char *survey_here(const Play *play) {
    const TerrainList *list = &play->screens.terrain;
    const LatLon here = geo_lat_lon(play_vehicle(play)->flight.position);
    const InstalledPack *best = NULL;
    for (const InstalledPack *pack = list->packs; pack < list->packs + list->pack_count; pack++) {
        const GeoBounds bounds = pack->sheet.bounds;
        if (list->in_use && pack->visitable && !bounds_are_whole(bounds) && here.lat_deg >= bounds.south &&
            here.lat_deg <= bounds.north &&
            fmod(here.lon_deg - bounds.west + 720, 360) <= bounds.east - bounds.west &&
            (!best || pack->sheet.resolution_m < best->sheet.resolution_m))
            best = pack;
    }
    return best ? best->name : NULL;
}

void found_enter(Play *play) {
    char name[NAME_SIZE];
    terrain_enter(play);
    claim_suggest_name(play_vehicle(play), &play->features, survey_here(play), name);
    line_edit_set(&play->screens.field, name);
}

static void draw_terms(const Vehicle *vehicle, const Menu *menu, const char *name, const char *verdict) {
    const FoundingTerms *terms = &vehicle->world->modules->terms;
    const LatLon here = geo_lat_lon(vehicle->flight.position);
    const Phrase text =
        phrase("%s The crew levels the ground, and lays a pad where you stand, with its lane the way "
               "you face. The rest you fly in yourself.",
               verdict);
    Card card = card_begin_text(menu, figure_place(here.lat_deg, here.lon_deg).text,
                                *name ? name : "Your base", text.text, FIGURES_HEIGHT);
    const Sites *sites = vehicle->world->sites;
    const Pad *nearest = &sites->pads[sites_nearest_pad(sites, vehicle->flight.position)];
    card_figures(
        &card,
        (const Fact[]){
            {"Price", FORMAT("%s cr", figure_count(terms->price).text)},
            {"Nearest pad", figure_distance(vec3_distance(nearest->position, vehicle->flight.position)).text},
            {0}});
}

bool found_page(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    LineEdit *field = &play->screens.field;
    menu_begin(menu, "Found a base", page_standing(vehicle->career).text);
    bool chosen = menu_field(menu, "Name", field);
    menu_note(menu, "Keep this name or type another. It cannot be changed later.");
    Phrase typed = phrase("%s", field->text);
    const char *name = text_trim(typed.text);
    Error error;
    const bool allowed =
        claim_check(vehicle, &error) && claim_check_name(vehicle->world->sites, name, &error);
    if (allowed)
        chosen |= menu_button(menu, "Found it here",
                              FORMAT("%s cr", figure_count(vehicle->world->modules->terms.price).text));
    else
        menu_entry(menu, "Found it here", "Not possible");
    if (menu->canvas)
        draw_terms(vehicle, menu, name, allowed ? "This ground will do." : page_sentence(&error).text);
    const bool back = menu_end(menu, "Back");
    if (chosen && allowed) { /* last, because the world is another afterwards */
        const Command command = command_named(ACTION_FOUND, name);
        line_edit_set(field, "");
        screens_close_all(&play->screens);
        session_set_paused(play->session, false);
        play_run(play, command);
    }
    return back;
}

static void draw_module(const Menu *menu, const Base *base, const Module *module) {
    Card card = card_begin_text(menu, base->name, module->name, module->about, FIGURES_HEIGHT);
    card_figures(&card, (const Fact[]){{"Price", FORMAT("%s cr", figure_count(module->price).text)},
                                       {"Load", figure_mass(module->kg).text},
                                       {module->income > 0 ? "Income, each run" : NULL,
                                        FORMAT("%s cr", figure_count(module->income).text)},
                                       {0}});
}

/* Returns whether it was ordered. A trade that was passed over has no row. */
static bool module_row(Play *play, Menu *menu, int base, int index) {
    const Vehicle *vehicle = play_vehicle(play);
    const Base *site = &vehicle->world->sites->bases[base];
    const Module *module = &vehicle->world->modules->items[index];
    const int occupant = building_occupant(vehicle->world, base, index);
    if (occupant != NONE && occupant != index) return false;
    const Phrase value =
        occupant == index ? phrase("Built") : phrase("%s cr", figure_count(module->price).text);
    Error error;
    const bool allowed = building_check(vehicle, base, index, &error);
    const bool chosen = allowed && page_confirmed(play, menu, module->name, value.text);
    if (!allowed) menu_entry(menu, module->name, value.text);
    menu_note(menu, !allowed         ? page_sentence(&error).text
                    : *module->trade ? "A base has one trade. Choose twice to order this one."
                                     : "Choose it twice to order it. A Crane is lent if you have none.");
    if (menu->focused && menu->canvas) draw_module(menu, site, module);
    return chosen &&
           play_run(play, command_named(ACTION_BUILD, FORMAT("%s at %s", module->name, site->name)));
}

bool modules_page(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    const Sites *sites = vehicle->world->sites;
    bool ordered = false;
    menu_begin(menu, "Build your base", page_standing(vehicle->career).text);
    for (int base = sites->base_count - 1; base >= 0; base--) {
        if (!claim_is_own(vehicle->career, &sites->bases[base])) continue;
        menu_heading(menu, sites->bases[base].name);
        for (int i = 0; i < vehicle->world->modules->count; i++) ordered |= module_row(play, menu, base, i);
    }
    return menu_end(menu, "Back") || ordered;
}
