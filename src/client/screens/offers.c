#include "client/screens/offers.h"

#include <stdio.h>
#include <string.h>

#include "client/screens/pages.h"
#include "os/memory.h"
#include "os/paths.h"

#define WHOLE_MOON "whole-moon"
#define COARSEST_WHOLE_M 2000.0 /* the ground counts as real with a survey this fine */
#define COARSEST_LOCAL_M 65.0
#define HINT_AFTER_S 3.0

static const struct {
    const char *name, *spacing;
} WHOLE_PRODUCTS[] = {{"moon16", "1.9 km"}, {"moon64", "474 m"}};

static char *asked_path(const char *subject) {
    SCOPED char *relative = memory_format("asked/%s", subject);
    return paths_user_data(relative);
}

/* True the first time only. Where that cannot be remembered, never. */
static bool ask_once(const char *subject) {
    SCOPED char *path = asked_path(subject);
    Error error;
    return !files_exist(path) && files_make_parents(path, &error) && files_replace(path, "", 0, &error);
}

static bool can_offer(Play *play) {
    TerrainList *list = &play->screens.terrain;
    if (!list->in_use || !downloads_are_possible(&list->downloads)) return false;
    if (!list->packs) terrain_enter(play);
    return list->products.count;
}

static bool on_real_moon(const Play *play) {
    const Scenario *scenario = &play_vehicle(play)->world->scenario;
    return scenario_is_lunar(scenario) && scenario->ground == GROUND_MEASURED && !*scenario->pack &&
           !session_replay(play->session);
}

static bool bounds_hold(GeoBounds outer, GeoBounds inner) {
    const double apart_deg = fabs(remainder((outer.west + outer.east - inner.west - inner.east) / 2, 360));
    return outer.south <= inner.south && outer.north >= inner.north &&
           (outer.east - outer.west >= 360 ||
            2 * apart_deg + inner.east - inner.west <= outer.east - outer.west);
}

static bool is_surveyed(const TerrainList *list, GeoBounds bounds, double coarsest_m) {
    for (const InstalledPack *pack = list->packs; pack < list->packs + list->pack_count; pack++)
        if (pack->visitable && pack->sheet.layer == LAYER_HEIGHTS && pack->sheet.resolution_m <= coarsest_m &&
            bounds_hold(pack->sheet.bounds, bounds))
            return true;
    return false;
}

/* False if at least the inner half of it is installed, or it is on its way. */
static bool plan_place(Play *play, const char *name, LatLon centre, double size_m, GroundDownload *download) {
    const TerrainList *list = &play->screens.terrain;
    if (!can_offer(play)) return false;
    const GeoCircle circle = survey_circle(centre, size_m);
    *download = (GroundDownload){.circle = circle, ceil(products_around_mb(&list->products, circle))};
    SCOPED char *pack = survey_pack_name(name, centre);
    snprintf(download->pack, sizeof download->pack, "%s", pack);
    snprintf(download->title, sizeof download->title, "the real ground of %s", name);
    const GeoBounds inner =
        survey_bounds(&(GlobalSurvey){.latitudes_deg = {-90, 90}}, (GeoCircle){centre, circle.arc_rad / 2});
    return !terrain_is_installed(list, pack) && !downloads_have(&list->downloads, pack) &&
           !is_surveyed(list, inner, COARSEST_LOCAL_M);
}

/* A title such as "Apollo 17: final approach" starts with its site. */
static bool plan_site(Play *play, const Features *features, const char *title, GroundDownload *download) {
    SCOPED char *name = memory_format("%.*s", (int)strcspn(title, ":"), title);
    const Feature *site = features_find(features, name);
    return site && plan_place(play, site->name, site->place, 0, download);
}

static bool plan_present_site(Play *play, GroundDownload *download) {
    const World *world = play_vehicle(play)->world;
    return world->scenario.category == CATEGORY_APOLLO && on_real_moon(play) && !world->setup.elsewhere &&
           plan_site(play, &play->features, world->scenario.title, download);
}

/* With no `place`, of the whole Moon. */
static void open_offer(Play *play, const GroundDownload *place, const char *scenario) {
    GroundOffer *offer = &play->screens.terrain.offer;
    offer->place = place ? *place : (GroundDownload){0};
    snprintf(offer->scenario, sizeof offer->scenario, "%s", scenario);
    screens_push(&play->screens, SCREEN_OFFER);
}

static const char *offer_key(const Menu *menu) { return menu->device == DEVICE_GAMEPAD ? "[Y]" : "[F4]"; }

static bool offer_taken(Menu *menu, Rect button) {
    const InputEvent *event = menu->event;
    const bool taken = event && event_is_press(event) &&
                       (event->key == KEY_F4 || event->key == KEY_PAD_Y ||
                        (event->key == KEY_MOUSE_LEFT && rect_contains(button, menu->pointer)));
    menu->used |= taken;
    return taken;
}

static double product_mb(const Play *play, int index) {
    const Product *product = products_find(&play->screens.terrain.products, WHOLE_PRODUCTS[index].name);
    return product ? product->size_mb : 0;
}

void offers_on_title(Play *play, Menu *menu) {
    TerrainList *list = &play->screens.terrain;
    if (list->whole_moon == OFFER_UNDECIDED) {
        SCOPED char *asked = asked_path(WHOLE_MOON);
        const bool due = !files_exist(asked) && can_offer(play) &&
                         !is_surveyed(list, GEO_WHOLE, COARSEST_WHOLE_M) && ask_once(WHOLE_MOON);
        list->whole_moon = due ? OFFER_SHOWN : OFFER_OVER;
    }
    if (list->whole_moon != OFFER_SHOWN) return;
    const Rect pane = menu_pane(menu);
    const Rect plate = {rect_right(pane) - 400, menu->bounds.height - pane.y - 190, 400, 190};
    if (offer_taken(menu, plate)) open_offer(play, NULL, "");
    if (!menu->canvas) return;
    Card card = card_begin(menu->canvas, plate, "Optional download", "The whole real Moon");
    card_paragraph(&card, FORMAT("NASA's measured heights, finer than those built in: %.0f MB, or %.0f MB.",
                                 product_mb(play, 0), product_mb(play, 1)));
    theme_keys(menu->canvas, text_inked(STYLE_SMALL, PAPER), card.area.x, rect_bottom(card.area) - 4,
               FORMAT("%s See the choices", offer_key(menu)));
}

void offers_on_map(Play *play, Menu *menu, const char *name, Vec3 direction, double size_m) {
    GroundDownload download;
    if (!on_real_moon(play) || !plan_place(play, name, geo_lat_lon(direction), size_m, &download)) return;
    const Rect pane = menu_pane(menu), button = {pane.x + 10, pane.y + 10, 270, 32};
    if (offer_taken(menu, button)) {
        play->screens.globe.dragging = false;
        open_offer(play, &download, "");
    }
    if (!menu->canvas) return;
    theme_plate(menu->canvas, button, 0.85);
    theme_keys(menu->canvas, text_aligned(text_inked(STYLE_SMALL, PAPER), ALIGN_CENTRE),
               rect_centre(button).x, rect_centre(button).y,
               FORMAT("%s Get the real ground, %.0f MB", offer_key(menu), download.size_mb));
}

void offers_open_scenario(Play *play, const ScenarioEntry *entry) {
    Body moon;
    Features features = {0};
    GroundDownload download;
    Error error;
    if (entry->category == CATEGORY_APOLLO && body_load(&moon, SURVEYED_BODY, &error) &&
        features_load(&features, &moon, &error) && plan_site(play, &features, entry->title, &download) &&
        ask_once(download.pack))
        open_offer(play, &download, entry->name);
    else
        play_request(play, OPEN_SCENARIO, entry->name);
    features_free(&features);
}

static void draw_offer(const Menu *menu, const GroundOffer *offer) {
    const bool local = offer->place.circle.arc_rad > 0;
    const Phrase what =
        local ? phrase("Heights measured every 59 m for %.0f km around, and every 237 m out to the skyline.",
                       offer->place.circle.arc_rad * SURVEYED_RADIUS_M / 1000)
              : phrase("The built-in heights lie 5 km apart, and the ground between them is invented. These "
                       "are measured, over the whole Moon.");
    Card card =
        card_begin_text(menu, "From NASA's Lunar Reconnaissance Orbiter", "Measured ground", what.text, 64);
    card_paragraph(&card,
                   "It downloads while you fly. The ground never changes under a flight: the next that "
                   "you open has the new one. Nothing else in a solo game uses the network.");
}

bool offer_page(Play *play, Menu *menu) {
    TerrainList *list = &play->screens.terrain;
    const GroundOffer *offer = &list->offer;
    const bool local = offer->place.circle.arc_rad > 0;
    menu_begin(menu, "Real ground",
               FORMAT("Download %s?", local ? offer->place.title : "the whole real Moon"));
    if (menu->canvas) draw_offer(menu, offer);
    bool answered = menu_button(menu, *offer->scenario ? "No, fly without it" : "No, thank you", NULL);
    menu_note(menu, local ? "The map and the pause menu can get it later."
                          : "Terrain, in the main menu, has it too.");
    if (local && menu_button(menu, *offer->scenario ? "Download it, and fly meanwhile" : "Download it",
                             FORMAT("%.0f MB", offer->place.size_mb))) {
        downloads_add(&list->downloads, &offer->place);
        answered = true;
    }
    for (int i = 0; !local && i < COUNT_OF(WHOLE_PRODUCTS); i++) {
        const Product *product = products_find(&list->products, WHOLE_PRODUCTS[i].name);
        const char *spacing = WHOLE_PRODUCTS[i].spacing;
        if (!product || !menu_button(menu, FORMAT("Download heights every %s", spacing),
                                     FORMAT("%.0f MB", product->size_mb)))
            continue;
        terrain_download(list, product, FORMAT("the whole Moon at %s", spacing));
        answered = true;
    }
    if (answered && !local) list->whole_moon = OFFER_OVER;
    if (answered && *offer->scenario) play_request(play, OPEN_SCENARIO, offer->scenario);
    return menu_end(menu, "Back") || answered;
}

/* A career takes new ground only while it stands on a pad. Any other flight starts again. */
static void new_ground_row(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    const WorldSetup *setup = &vehicle->world->setup;
    if (session_visit(play->session)) {
        menu_entry(menu, "Use the new ground", "The server chooses it");
    } else if (vehicle->career) {
        if (vehicle->career->pad == NONE)
            menu_entry(menu, "Use the new ground", "Land on a pad first");
        else if (menu_button(menu, "Use the new ground", NULL))
            play_request(play, OPEN_CAREER_AFRESH, vehicle->career->name);
    } else if (menu_button(menu, "Start again on the new ground", NULL)) {
        play_request(play, setup->elsewhere ? OPEN_PLACE : OPEN_SCENARIO,
                     setup->elsewhere ? setup->at.name : setup->source.file);
    }
}

void offers_row(Play *play, Menu *menu) {
    const TerrainList *list = &play->screens.terrain;
    GroundDownload download;
    if (list->ground_is_old && on_real_moon(play))
        new_ground_row(play, menu);
    else if (list->downloads.count)
        page_link(play, menu, "Downloading real ground", FORMAT("%.0f%%", 100 * list->downloads.report.share),
                  SCREEN_TERRAIN);
    else if (plan_present_site(play, &download) &&
             menu_button(menu, "Get this site's real ground", FORMAT("%.0f MB", download.size_mb)))
        open_offer(play, &download, "");
}

/* For a scenario that was opened from the command line, or from the one before it. */
static void hint_at_site(Play *play) {
    TerrainList *list = &play->screens.terrain;
    GroundDownload download;
    if (list->site_considered || play->clock_s < HINT_AFTER_S) return;
    list->site_considered = true;
    if (plan_present_site(play, &download) && ask_once(download.pack))
        notices_post(&play->notices, MESSAGE_NOTICE, "The pause menu can download %s: %.0f MB.",
                     download.title, download.size_mb);
}

void offers_follow(Play *play) {
    TerrainList *list = &play->screens.terrain;
    if (play->request.kind != OPEN_NOTHING) return; /* the new game would clear the notices */
    hint_at_site(play);
    GroundDownload installed;
    const DownloadNews news = downloads_follow(&list->downloads, &play->notices, &installed);
    play->changed |= news != DOWNLOADS_SAME;
    if (news != DOWNLOADS_INSTALLED) return;
    terrain_enter(play);
    list->ground_is_old = list->in_use;
    const char *when = !list->in_use         ? "This game uses only the packs that --terrain names."
                       : !on_real_moon(play) ? "The next flight that you open uses it."
                       : play_vehicle(play)->career
                           ? "Your career takes it at the next start, or from the pause menu on a pad."
                           : "This flight keeps its ground; the pause menu starts it again on the new.";
    notices_post(&play->notices, MESSAGE_NOTICE, "Installed %s. %s", installed.title, when);
}
