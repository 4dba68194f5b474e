/* The screens that choose on the map: jobs, a target, and where to start a free flight. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/window/screens/pages.h"
#include "base/memory.h"
#include "flight/autopilot.h"

#define FACTS_HEIGHT 128.0
#define CLICK_REACH 14.0

static Rect map_area(const Menu *menu) {
    const Rect pane = menu_pane(menu);
    return (Rect){pane.x, pane.y, pane.width, pane.height - FACTS_HEIGHT - 10};
}

static Card begin_facts(const Menu *menu, const char *kicker, const char *title) {
    const Rect pane = menu_pane(menu);
    return card_begin_small(menu->canvas,
                            (Rect){pane.x, rect_bottom(pane) - FACTS_HEIGHT, pane.width, FACTS_HEIGHT},
                            kicker, title);
}

static void begin_page(Play *play, Menu *menu, const char *title, const char *subtitle) {
    menu_begin(menu, title, subtitle);
    play->screens.globe.radius_m = play_game(play)->world.body.radius_m;
    globe_handle(&play->screens.globe, menu, map_area(menu));
}

static Chart begin_map(Play *play, const Menu *menu) {
    const Game *game = play_game(play);
    const Colour colour = game->world.body.ground_colour;
    return globe_begin(&play->screens.globe, menu, map_area(menu), play->ground,
                       (Ink){colour.r, colour.g, colour.b, 1});
}

static void mark_choice(Chart *chart, Vec3 position) {
    Point at;
    if (!projection_sees(&chart->projection, position, &at)) return;
    canvas_disc(chart->canvas, at, (BoxStyle){11, 4}, ink_fade(BLACK, 0.5));
    canvas_disc(chart->canvas, at, (BoxStyle){10, 2}, AMBER);
}

static void finish_map(const Play *play, Chart *chart) {
    const Game *game = play_game(play);
    Point at;
    const bool seen = projection_sees(&chart->projection, game->flight.position, &at);
    chart_pads(chart, game->stage.sites, CYAN);
    chart->style.height = 9;
    chart->plate = 0.38;
    chart_features(chart, &play->features, 16, ink_fade(PAPER, 0.9));
    const double heading = geo_angles(game->flight.position, game->flight.attitude).heading_rad;
    if (seen) chart_arrowhead(chart->canvas, at, heading, 10, BLACK);
    if (seen) chart_arrowhead(chart->canvas, at, heading, 7, WHITE);
    globe_end(chart);
}

static bool clicked_on(const Play *play, const Menu *menu, Vec3 position) {
    const Projection map = globe_projection(&play->screens.globe, map_area(menu));
    Point at;
    return menu->event && event_is_press(menu->event) && menu->event->key == KEY_MOUSE_LEFT &&
           play->screens.globe.subject && projection_sees(&map, position, &at) &&
           hypot(at.x - menu->pointer.x, at.y - menu->pointer.y) < CLICK_REACH;
}

static const char *const LIGHT[] = {"Night", "Daylight"};

static void draw_job(Play *play, const Menu *menu, const Lot *job) {
    const Game *game = play_game(play);
    const Career *career = game->career;
    const Pad *pads = game->stage.sites->pads;
    Chart chart = begin_map(play, menu);
    for (int i = 0; i < career->offer_count; i++)
        chart_route(&chart, game->flight.position, pads[career->offers[i].destination].position, 1,
                    ink_fade(WHITE, 0.6));
    for (int i = 0; i < career->hold_count; i++)
        if (career->hold[i].kind == LOT_CONTRACT)
            chart_route(&chart, game->flight.position, pads[career->hold[i].destination].position, 2, GREEN);
    if (job) chart_route(&chart, game->flight.position, pads[job->destination].position, 2.2, AMBER);
    if (job) mark_choice(&chart, pads[job->destination].position);
    finish_map(play, &chart);
    if (!job) {
        const Target target = game_target(game);
        Card card = begin_facts(menu, "", career->hold_count ? "Ready to launch" : "Nothing is loaded");
        card_figures(&card, (const char *const[]){"Aboard", "First stop"},
                     (const char *const[]){figure_mass(career_cargo_kg(career)).text,
                                           target.name ? target.name : "None"},
                     2);
        return;
    }
    const JobFacts facts = career_job_facts(game, job);
    char kicker[SENTENCE_SIZE], title[SENTENCE_SIZE];
    snprintf(title, sizeof title, "%s of %s", figure_mass(job->kg).text, career_lot_name(career, job));
    snprintf(kicker, sizeof kicker, "%s%s%s%s%s", job->allowed_s > 0 ? "Emergency: due in " : "",
             job->allowed_s > 0 ? figure_duration(job->allowed_s).text : "",
             career_lot_is_fragile(career, job) ? "   Fragile" : "", facts.repeated ? "   Repeat route" : "",
             job->kg > career_room_kg(career) ? "   No room" : "");
    Card card = begin_facts(menu, kicker, title);
    card_figures(&card, (const char *const[]){"Distance", "Pay", "Counts as", "Fuel", "Arrival"},
                 (const char *const[]){figure_distance(facts.distance_m).text, figure_count(facts.pay).text,
                                       figure_mass(facts.hauled_kg).text, figure_mass(facts.fuel_kg).text,
                                       LIGHT[facts.sunlit]},
                 5);
}

bool jobs_page(Play *play, Menu *menu) {
    const Game *game = play_game(play);
    const Career *career = game->career;
    char text[SENTENCE_SIZE];
    snprintf(text, sizeof text, "Room for %s. Loads can share a flight.",
             figure_mass(career_room_kg(career)).text);
    begin_page(play, menu, "Jobs", text);
    const Lot *shown = NULL;
    int accepted = NONE;
    for (int i = 0; i < career->offer_count; i++) {
        const Lot *job = &career->offers[i];
        const Pad *pad = &game->stage.sites->pads[job->destination];
        const JobFacts facts = career_job_facts(game, job);
        snprintf(text, sizeof text, "%s%s  ·  %s cr", job->allowed_s > 0 ? "Urgent  ·  " : "",
                 figure_distance(facts.distance_m).text, figure_count(facts.pay).text);
        if (clicked_on(play, menu, pad->position)) menu->state->focus = menu->rows;
        if (job->kg > career_room_kg(career))
            menu_entry(menu, pad->name, text);
        else if (menu_button(menu, pad->name, text))
            accepted = i;
        if (menu->focused) shown = job;
    }
    const Target target = game_target(game);
    if (shown)
        globe_frame_route(&play->screens.globe, &game->stage.sites->pads[shown->destination],
                          game->flight.position, game->stage.sites->pads[shown->destination].position);
    else
        globe_frame_route(&play->screens.globe, career, game->flight.position,
                          target.name ? target.position : game->flight.position);
    if (menu->canvas) draw_job(play, menu, shown);
    menu_heading(menu, career->hold_count ? "Loaded and fuelled" : "The hold is empty");
    const bool launch = menu_button(menu, "Launch", career->hold_count ? target.name : NULL);
    const bool back = menu_end(menu, "Back");
    if (accepted != NONE && play_run(play, "accept %d", accepted + 1))
        menu->state->focus = career->offer_count;
    if (launch) play_run(play, "launch");
    return back;
}

typedef struct {
    int pad;
    double distance_m;
} PadDistance;

static int nearer(const void *a, const void *b) {
    const double x = ((const PadDistance *)a)->distance_m, y = ((const PadDistance *)b)->distance_m;
    return (x > y) - (x < y);
}

static void draw_pad(Play *play, const Menu *menu, const Pad *pad, double distance_m) {
    const Game *game = play_game(play);
    Chart chart = begin_map(play, menu);
    chart_route(&chart, game->flight.position, pad->position, 2.2, AMBER);
    mark_choice(&chart, pad->position);
    finish_map(play, &chart);
    const Trip trip = autopilot_trip(&game->world, distance_m, game->flight.cargo_kg);
    Card card =
        begin_facts(menu, pad->base == NONE ? "" : game->stage.sites->bases[pad->base].role, pad->name);
    char bearing[16];
    snprintf(bearing, sizeof bearing, "%03.0f°",
             degrees(geo_bearing_rad(game->flight.position, pad->position)));
    card_figures(&card, (const char *const[]){"Distance", "Bearing", "Fuel from rest", "Light"},
                 (const char *const[]){figure_distance(distance_m).text, bearing,
                                       isfinite(trip.fuel_kg) ? figure_mass(trip.fuel_kg).text : "Too far",
                                       LIGHT[vec3_dot(game_heavens(game).sun, pad->direction) > 0]},
                 4);
}

bool map_page(Play *play, Menu *menu) {
    const Game *game = play_game(play);
    const Sites *sites = game->stage.sites;
    Globe *globe = &play->screens.globe;
    begin_page(play, menu, "Map", "Choose a pad to make it the target.");
    PadDistance pads[PAD_MAX];
    for (int i = 0; i < sites->pad_count; i++)
        pads[i] = (PadDistance){
            i, geo_distance_m(game->flight.position, sites->pads[i].direction, game->world.body.radius_m)};
    qsort(pads, (size_t)sites->pad_count, sizeof *pads, nearer);
    bool chosen = false, picked = false;
    for (int i = 0; i < sites->pad_count; i++) {
        const Pad *pad = &sites->pads[pads[i].pad];
        char text[64];
        snprintf(text, sizeof text, "%s%s", pads[i].pad == game->target ? "Target  ·  " : "",
                 figure_distance(pads[i].distance_m).text);
        if (!picked && clicked_on(play, menu, pad->position)) {
            picked = true;
            menu->state->focus = i;
            globe->subject = pad;
        }
        if (menu_button(menu, pad->name, text)) chosen = play_run(play, "target %s", pad->name);
        if (!menu->focused || picked) continue;
        if (!globe->subject) globe_frame(globe, pad, game->flight.position, INFINITY);
        globe_frame_route(globe, pad, game->flight.position, pad->position);
        if (menu->canvas) draw_pad(play, menu, pad, pads[i].distance_m);
    }
    return menu_end(menu, "Back") || chosen;
}

static const char *const SIGHTS[] = {"Copernicus",
                                     "Tycho",
                                     "Plato",
                                     "Aristarchus",
                                     "Clavius",
                                     "Theophilus",
                                     "Montes Apenninus",
                                     "Rima Hadley",
                                     "Sinus Iridum",
                                     "Mare Tranquillitatis",
                                     "Mare Orientale",
                                     "Tsiolkovskiy",
                                     "Shackleton"};

static void place_row(Play *play, Menu *menu, const void *subject, const char *name, const char *kind,
                      Vec3 direction, double size_m) {
    if (menu_button(menu, name, kind)) play_ask_to_open(play, OPEN_PLACE, name);
    if (!menu->focused) return;
    globe_frame(&play->screens.globe, subject, direction, fmax(6 * size_m, 500e3));
    if (!menu->canvas) return;
    Chart chart = begin_map(play, menu);
    mark_choice(&chart, vec3_scale(direction, play->screens.globe.radius_m));
    finish_map(play, &chart);
    const LatLon place = geo_lat_lon(direction);
    Card card = begin_facts(menu, kind, name);
    card_figures(
        &card, (const char *const[]){"Place", "Across"},
        (const char *const[]){figure_place(place.lat_deg, place.lon_deg).text, figure_distance(size_m).text},
        2);
}

static void feature_row(Play *play, Menu *menu, const Feature *feature) {
    if (feature)
        place_row(play, menu, feature, feature->name, features_kind_name(feature->kind), feature->direction,
                  feature->diameter_m);
}

bool places_page(Play *play, Menu *menu) {
    enum { MOST_FOUND = 60 };
    const Sites *sites = play_game(play)->stage.sites;
    const Features *features = &play->features;
    const char *sought = play->screens.field.text;
    begin_page(play, menu, "Free flight", "Type to search 9,000 named places, or give LAT,LON.");
    const bool entered = menu_field(menu, "Search", &play->screens.field);
    if (menu->event && menu->event->letter) menu->state->focus = 0;
    if (menu->focused) globe_frame(&play->screens.globe, features, (Vec3){1, 0, 0}, INFINITY);
    if (menu->focused && menu->canvas) {
        Chart chart = begin_map(play, menu);
        finish_map(play, &chart);
    }
    const char *first = NULL;
    for (int i = 0; !*sought && i < COUNT_OF(SIGHTS); i++)
        feature_row(play, menu, features_find(features, SIGHTS[i]));
    for (int i = 0; i < sites->pad_count; i++) {
        const Pad *pad = &sites->pads[i];
        if (!strcasestr(pad->name, sought)) continue;
        place_row(play, menu, pad, pad->name, "pad", pad->direction, 2 * pad->radius_m);
        if (!first) first = pad->name;
    }
    for (int i = 0; *sought && i < features->count && menu->rows < MOST_FOUND; i++) {
        const Feature *feature = &features->items[i];
        if (!strcasestr(feature->key, sought) && !strcasestr(feature->name, sought)) continue;
        feature_row(play, menu, feature);
        if (!first) first = feature->name;
    }
    if (entered && *sought)
        play_ask_to_open(play, OPEN_PLACE, first && !features_find(features, sought) ? first : sought);
    return menu_end(menu, "Back");
}
