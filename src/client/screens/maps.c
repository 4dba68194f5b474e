/* The map, for choosing a target or where to start a free flight. */

#include "base/text.h"
#include "client/screens/map_pane.h"
#include "client/screens/offers.h"
#include "client/screens/pages.h"
#include "flight/guidance/trip.h"
#include "os/memory.h"
#include "sim/fleet/fuel.h"
#include "sim/story/story.h"
#include "view/caves/space.h"

static const double CAVE_SPAN_M = 2500; /* of the map as it opens underground */

static void draw_pad(Play *play, const Menu *menu, const Pad *pad, double distance_m) {
    const Vehicle *vehicle = play_vehicle(play);
    Chart chart = map_pane_chart(play, menu);
    chart_route(&chart, vehicle->flight.position, pad->position, 2.2, AMBER);
    map_pane_mark(&chart, pad->position);
    map_pane_finish(play, &chart);
    const double cargo_kg = vehicle->flight.cargo_kg;
    const double fuel_kg = vehicle->career
                               ? fuel_hop_kg(vehicle->career, &vehicle->physics, distance_m, cargo_kg)
                               : autopilot_trip(&vehicle->physics, distance_m, cargo_kg).fuel_kg;
    const Base *base = pad->base == NONE ? NULL : &vehicle->world->sites->bases[pad->base];
    const Phrase kind =
        base && pad->kind != PAD_PAVED
            ? phrase("%s, %.0f m across%s", sites_kind_name(pad->kind), 2 * pad->radius_m,
                     sites_pad_fits(pad, &vehicle->physics.craft) ? "" : ": too small for this craft")
            : phrase("%s", base ? base->role : "");
    Card card = map_pane_facts(menu, kind.text, pad->name, *pad->about || !base ? pad->about : base->about);
    const double bearing_deg = degrees(geo_bearing_rad(vehicle->flight.position, pad->position));
    const bool sunlit = vec3_dot(vehicle_ephemeris(vehicle).sun, pad->direction) > 0;
    const Phrase fuel = isfinite(fuel_kg) ? figure_mass(fuel_kg) : phrase("Too far");
    card_figures(&card, (const Fact[]){{"Distance", figure_distance(distance_m).text},
                                       {"Bearing", FORMAT("%03.0f°", bearing_deg)},
                                       {"Fuel from rest", fuel.text},
                                       {"Light", pad->kind == PAD_CAVE ? "Lamps"
                                                 : sunlit              ? "Daylight"
                                                                       : "Night"},
                                       {0}});
}

/* For a row that stands for no one place. */
static void show_whole_globe(Play *play, const Menu *menu, Vec3 centre) {
    if (!menu->focused) return;
    globe_frame(&play->screens.globe, &play->features, centre, INFINITY);
    if (!menu->canvas) return;
    Chart chart = map_pane_chart(play, menu);
    map_pane_finish(play, &chart);
}

bool map_page(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    const Sites *sites = vehicle->world->sites;
    Globe *globe = &play->screens.globe;
    const int contract = vehicle->career ? story_next_pad(vehicle->career) : NONE;
    map_pane_begin(play, menu, "Map",
                   contract == NONE
                       ? "Choose a pad to make it the target."
                       : FORMAT("Choose a target. Next contract: %s.", sites->pads[contract].name));
    PadDistance pads[PAD_MAX];
    page_sort_pads(vehicle, pads);
    const int here = vehicle_pad(vehicle);
    bool chosen = false, picked = false;
    for (int i = 0; i < sites->pad_count; i++) {
        if (pads[i].pad == here) continue;
        const Pad *pad = &sites->pads[pads[i].pad];
        const char *mark = pads[i].pad == vehicle->target ? "Target  ·  "
                           : pads[i].pad == contract      ? "Contract  ·  "
                                                          : "";
        if (!picked && map_pane_clicked(play, menu, pad->position)) {
            picked = true;
            menu->state->focus = menu->rows;
            globe->subject = pad;
        }
        if (menu_button(menu, pad->name, FORMAT("%s%s", mark, figure_distance(pads[i].distance_m).text)))
            chosen = play_run(play, command_named(ACTION_TARGET, pad->name));
        if (!menu->focused || picked) continue;
        if (!globe->subject)
            globe_frame(globe, pad, vehicle->flight.position,
                        space_is_confined(play->ground, vehicle->flight.position) ? CAVE_SPAN_M : INFINITY);
        globe_frame_route(globe, pad, vehicle->flight.position, pad->position);
        if (menu->canvas) draw_pad(play, menu, pad, pads[i].distance_m);
        offers_on_map(play, menu, pad->name, pad->direction, 0);
    }
    if (menu_button(menu, "Another place", "Search")) screens_push(&play->screens, SCREEN_PLACES);
    show_whole_globe(play, menu, vehicle->flight.position);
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

static void draw_place(Play *play, const Menu *menu, const char *name, const char *kind, Vec3 direction,
                       double size_m) {
    Chart chart = map_pane_chart(play, menu);
    map_pane_mark(&chart, vec3_scale(direction, play->screens.globe.radius_m));
    map_pane_finish(play, &chart);
    const LatLon place = geo_lat_lon(direction);
    Card card = map_pane_facts(menu, kind, name, figure_place(place.lat_deg, place.lon_deg).text);
    const double distance_m =
        geo_distance_m(play_vehicle(play)->flight.position, direction, play->screens.globe.radius_m);
    card_figures(&card, (const Fact[]){{"Across", figure_distance(size_m).text},
                                       {"From here", figure_distance(distance_m).text},
                                       {0}});
}

/* From the map, the place becomes the target. Otherwise a free flight starts there. */
static void choose_place(Play *play, const char *name) {
    if (!screens_has(&play->screens, SCREEN_MAP)) {
        play_request(play, OPEN_PLACE, name);
        return;
    }
    const World *world = play_vehicle(play)->world;
    Place place;
    Error error;
    if (!places_find(name, &world->scenario.body, world->sites, &(TerrainOptions){0}, &place, &error)) {
        play_report(play, &error);
        return;
    }
    const Phrase where = phrase("%.5f,%.5f", place.place.lat_deg, place.place.lon_deg);
    if (play_run(play, command_named(ACTION_TARGET, place.pad == NONE ? where.text : place.name)))
        screens_close(&play->screens, SCREEN_MAP);
}

static void place_row(Play *play, Menu *menu, const void *subject, const char *name, const char *kind,
                      Vec3 direction, double size_m) {
    if (menu_button(menu, name, kind)) choose_place(play, name);
    if (!menu->focused) return;
    globe_frame(&play->screens.globe, subject, direction, fmax(6 * size_m, 500e3));
    if (menu->canvas) draw_place(play, menu, name, kind, direction, size_m);
    offers_on_map(play, menu, name, direction, size_m);
}

static void feature_row(Play *play, Menu *menu, const Feature *feature) {
    if (feature)
        place_row(play, menu, feature, feature->name, features_kind_name(feature->kind), feature->direction,
                  feature->diameter_m);
}

bool places_page(Play *play, Menu *menu) {
    enum { MOST_FOUND = 60 };
    const Sites *sites = play_vehicle(play)->world->sites;
    const Features *features = &play->features;
    const char *sought = play->screens.field.text;
    map_pane_begin(play, menu, screens_has(&play->screens, SCREEN_MAP) ? "Target" : "Free flight",
                   "Search 9,000 places, or give LAT,LON or a survey.");
    const bool entered = menu_field(menu, "Search", &play->screens.field);
    if (menu->event && menu->event->letter) menu->state->focus = 0;
    show_whole_globe(play, menu, (Vec3){1, 0, 0});
    const char *first = NULL;
    for (int i = 0; !*sought && i < COUNT_OF(SIGHTS); i++)
        feature_row(play, menu, features_find(features, SIGHTS[i]));
    for (int i = 0; i < sites->pad_count; i++) {
        const Pad *pad = &sites->pads[i];
        if (!text_contains(pad->name, sought)) continue;
        place_row(play, menu, pad, pad->name, sites_kind_name(pad->kind), pad->direction, 2 * pad->radius_m);
        if (!first) first = pad->name;
    }
    for (int i = 0; *sought && i < features->count && menu->rows < MOST_FOUND; i++) {
        const Feature *feature = &features->items[i];
        if (!text_contains(feature->key, sought) && !text_contains(feature->name, sought)) continue;
        feature_row(play, menu, feature);
        if (!first) first = feature->name;
    }
    if (entered && *sought) choose_place(play, first && !features_find(features, sought) ? first : sought);
    return menu_end(menu, "Back");
}
