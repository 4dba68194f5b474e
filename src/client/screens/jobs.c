/* The jobs on offer, on the map. */
#include <stdio.h>

#include "client/screens/map_pane.h"

static Vec3 destination_of(const Game *game, const Lot *job) {
    return game->landscape.sites->pads[job->destination].position;
}

/* `chosen` may be NULL. */
static void draw_routes(Play *play, const Menu *menu, const Lot *chosen) {
    const Game *game = play_game(play);
    const Career *career = game->career;
    const Vec3 here = game->flight.position;
    Chart chart = map_pane_chart(play, menu);
    for (int i = 0; i < career->offer_count; i++)
        chart_route(&chart, here, destination_of(game, &career->offers[i]), 1, ink_fade(WHITE, 0.6));
    for (int i = 0; i < career->hold_count; i++)
        if (career->hold[i].kind == LOT_CONTRACT)
            chart_route(&chart, here, destination_of(game, &career->hold[i]), 2, GREEN);
    if (chosen) {
        chart_route(&chart, here, destination_of(game, chosen), 2.2, AMBER);
        map_pane_mark(&chart, destination_of(game, chosen));
    }
    map_pane_finish(play, &chart);
}

static void draw_job(const Game *game, const Menu *menu, const Lot *job) {
    const JobFacts facts = career_job_facts(game, job);
    char kicker[64] = "", title[SENTENCE_SIZE];
    snprintf(title, sizeof title, "%s of %s", figure_mass(job->kg).text, career_lot_name(game->career, job));
    if (job->kg > career_room_kg(game->career))
        snprintf(kicker, sizeof kicker, "No room");
    else if (job->allowed_s > 0)
        snprintf(kicker, sizeof kicker, "Emergency: due in %s", figure_duration(job->allowed_s).text);
    else if (facts.repeated)
        snprintf(kicker, sizeof kicker, "A repeated route pays less");
    Card card = map_pane_facts(menu, kicker, title, facts.note);
    card_figures(&card, (const Fact[]){{"Distance", figure_distance(facts.distance_m).text},
                                       {"Pay", figure_count(facts.pay).text},
                                       {"Counts as", figure_mass(facts.hauled_kg).text},
                                       {"Fuel", figure_mass(facts.fuel_kg).text},
                                       {"Arrival", facts.sunlit ? "Daylight" : "Night"},
                                       {0}});
}

static void draw_load(const Career *career, const Menu *menu, const Target *target) {
    Card card = map_pane_facts(menu, "", career->hold_count ? "Ready to launch" : "Nothing is loaded",
                               "The lift turns you toward the first stop.");
    card_figures(&card, (const Fact[]){{"Aboard", figure_mass(career_cargo_kg(career)).text},
                                       {"First stop", target->name ? target->name : "None"},
                                       {0}});
}

/* Returns true if it is taken. */
static bool job_row(Play *play, Menu *menu, const Lot *job) {
    const Game *game = play_game(play);
    const Career *career = game->career;
    const Pad *pad = &game->landscape.sites->pads[job->destination];
    const JobFacts facts = career_job_facts(game, job);
    const bool fits = job->kg <= career_room_kg(career);
    char text[SENTENCE_SIZE];
    snprintf(text, sizeof text, "%s cr", figure_count(facts.pay).text);
    if (map_pane_clicked(play, menu, pad->position)) menu->state->focus = menu->rows;
    if (!fits) menu_entry(menu, pad->name, text);
    const bool taken = fits && menu_button(menu, pad->name, text);
    snprintf(text, sizeof text, "%s  ·  %s of %s%s%s%s", figure_distance(facts.distance_m).text,
             figure_mass(job->kg).text, career_lot_name(career, job), job->allowed_s > 0 ? "  ·  urgent" : "",
             career_lot_is_fragile(career, job) ? "  ·  fragile" : "",
             facts.first_visit ? "  ·  first visit" : "");
    menu_detail(menu, text);
    return taken;
}

bool jobs_page(Play *play, Menu *menu) {
    const Game *game = play_game(play);
    const Career *career = game->career;
    const Target target = game_target(game);
    char text[SENTENCE_SIZE];
    snprintf(text, sizeof text, "Room for %s. Loads can share a flight.",
             figure_mass(career_room_kg(career)).text);
    map_pane_begin(play, menu, "Jobs", text);
    const Lot *chosen = NULL;
    int taken = NONE;
    for (int i = 0; i < career->offer_count; i++) {
        if (job_row(play, menu, &career->offers[i])) taken = i;
        if (menu->focused) chosen = &career->offers[i];
    }
    const Vec3 here = game->flight.position, there = chosen        ? destination_of(game, chosen)
                                                     : target.name ? target.position
                                                                   : here;
    globe_frame_route(&play->screens.globe, chosen ? (const void *)chosen : career, here, there);
    if (menu->canvas) draw_routes(play, menu, chosen);
    if (menu->canvas && chosen) draw_job(game, menu, chosen);
    if (menu->canvas && !chosen) draw_load(career, menu, &target);
    const bool launch = menu_button(menu, "Launch", career->hold_count ? target.name : "The hold is empty");
    const bool back = menu_end(menu, "Back");
    if (taken != NONE && play_run(play, "accept %d", taken + 1)) menu->state->focus = career->offer_count;
    if (launch) play_run(play, "launch");
    return back;
}
