/* The other pilots on the map, and what the host can do about one. */
#include <stdio.h>
#include <string.h>

#include "client/online/presence.h"
#include "client/screens/map_pane.h"
#include "client/screens/pages.h"

static const Pad *nearest_pad(const Play *play, const PilotMark *pilot) {
    const Sites *sites = play_vehicle(play)->world->sites;
    return &sites->pads[sites_nearest_pad(sites, pilot->position)];
}

static double ground_distance_m(const Play *play, Vec3 from, Vec3 to) {
    return geo_distance_m(from, to, play_vehicle(play)->physics.body.radius_m);
}

static Phrase whereabouts(const Play *play, const PilotMark *pilot) {
    const Pad *pad = nearest_pad(play, pilot);
    const double apart_m = ground_distance_m(play, pilot->position, pad->position);
    const char *state = pilot->in_depot                  ? "In the depot"
                        : pilot->status == FLIGHT_FLYING ? "Flying"
                        : pilot->status == FLIGHT_LANDED ? "Landed"
                                                         : "Crashed";
    return apart_m < pad->radius_m
               ? phrase("%s %s %s.", state, pilot->status == FLIGHT_FLYING ? "over" : "at", pad->name)
               : phrase("%s, %s from %s.", state, figure_distance(apart_m).text, pad->name);
}

static void show_pilot(Play *play, const Menu *menu, const PilotMark *pilot) {
    const Vec3 own = play_vehicle(play)->flight.position;
    globe_frame_route(&play->screens.globe, pilot->name, own, pilot->position);
    if (!menu->canvas) return;
    Chart chart = map_pane_chart(play, menu);
    map_pane_mark(&chart, pilot->position);
    map_pane_finish(play, &chart);
    Card card = map_pane_facts(menu, pilot->craft, pilot->name, whereabouts(play, pilot).text);
    card_figures(&card, (const Fact[]){
                            {"Distance", figure_distance(ground_distance_m(play, own, pilot->position)).text},
                            {"Bearing", FORMAT("%03.0f°", degrees(geo_bearing_rad(own, pilot->position)))},
                            {0}});
}

bool pilots_page(Play *play, Menu *menu) {
    const PilotMarks *pilots = &play->snapshot->pilots;
    const bool host = presence_is_at_home(play);
    const Pad *target = NULL;
    map_pane_begin(play, menu, "Pilots",
                   host ? "Choose one to fly to, remove or ban."
                        : "Choose one to make their nearest pad the target.");
    for (const PilotMark *pilot = pilots->marks; pilot < pilots->marks + pilots->count; pilot++) {
        const double distance_m =
            ground_distance_m(play, play_vehicle(play)->flight.position, pilot->position);
        const bool chosen = menu_button(menu, pilot->name, figure_distance(distance_m).text);
        if (menu->focused) show_pilot(play, menu, pilot);
        if (chosen && !host) target = nearest_pad(play, pilot);
        if (!chosen || !host) continue;
        snprintf(play->online.chosen_pilot, sizeof play->online.chosen_pilot, "%s", pilot->name);
        screens_push(&play->screens, SCREEN_PILOT);
    }
    if (!menu->rows) menu_entry(menu, "Nobody else is here", NULL);
    if (target) page_target(play, target->name);
    return menu_end(menu, "Back");
}

/* It goes by name, so that a ban never falls on someone who has taken the row since. */
bool pilot_page(Play *play, Menu *menu) {
    const PilotMarks *pilots = &play->snapshot->pilots;
    const char *name = play->online.chosen_pilot;
    const PilotMark *pilot = NULL;
    for (int i = 0; i < pilots->count; i++)
        if (!strcmp(pilots->marks[i].name, name)) pilot = &pilots->marks[i];
    map_pane_begin(play, menu, name, pilot ? "A pilot on your server." : "This pilot has left.");
    if (pilot) show_pilot(play, menu, pilot);
    if (!pilot)
        menu_entry(menu, "Make the target", NULL);
    else if (menu_button(menu, "Make the target", nearest_pad(play, pilot)->name))
        page_target(play, nearest_pad(play, pilot)->name);
    bool done =
        page_confirmed(play, menu, "Remove", NULL) && play_run(play, command_named(ACTION_REMOVE, name));
    menu_note(menu, "They may join again.");
    done |= page_confirmed(play, menu, "Ban", NULL) && play_run(play, command_named(ACTION_BAN, name));
    menu_note(menu, FORMAT("They stay off until you type /unban %s. Change the password too.", name));
    return menu_end(menu, "Back") || done;
}
