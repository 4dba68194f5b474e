/* Under the pad: the depot's front desk, the market, upgrades, the hold and the logbook. */
#include <stdio.h>

#include "app/window/screens/pages.h"
#include "base/number.h"

#define TRADE_STEP_KG 100.0

static const Base *base_here(const Game *game) {
    const Sites *sites = game->stage.sites;
    return &sites->bases[sites->pads[game->career->last_pad].base];
}

static void draw_welcome(const Game *game, const Menu *menu) {
    const Base *base = base_here(game);
    Rect pane = menu_pane(menu);
    pane.height = card_height_for(menu->canvas, pane, base->about);
    Card card = card_begin(menu->canvas, pane, base->role, base->name);
    card_paragraph(&card, base->about);
}

bool depot_page(Play *play, Menu *menu) {
    const Game *game = play_game(play);
    const Career *career = game->career;
    const Target target = game_target(game);
    char text[SENTENCE_SIZE];
    menu_begin(menu, game->stage.sites->pads[career->last_pad].name, page_standing(career, text));
    if (menu->canvas) career->debrief.line_count ? page_draw_debrief(play, menu) : draw_welcome(game, menu);
    snprintf(text, sizeof text, "%d on offer", career->offer_count);
    page_link(play, menu, "Jobs", text, SCREEN_JOBS);
    menu_note(menu, "Choose your next load on the map.");
    page_link(play, menu, "Market", NULL, SCREEN_MARKET);
    menu_note(menu, "Buy what this base makes, and sell it where it is needed.");
    page_link(play, menu, "Upgrades", NULL, SCREEN_UPGRADES);
    page_link(play, menu, "Cargo hold", figure_mass(career_cargo_kg(career)).text, SCREEN_HOLD);
    page_link(play, menu, "Logbook", NULL, SCREEN_LOGBOOK);
    page_link(play, menu, "Map", NULL, SCREEN_MAP);
    if (vec3_dot(game_heavens(game).sun, game->flight.position) < 0 &&
        menu_button(menu, "Sleep until sunrise", NULL))
        play_run(play, "sleep");
    page_link(play, menu, "Menu", NULL, SCREEN_PAUSE);
    const bool launch =
        menu_button(menu, "Launch", target.name && target.distance_m > target.radius_m ? target.name : NULL);
    menu_note(menu, "The tank is full. Back on top, the turning keys turn the pad.");
    if (menu_end(menu, "Launch") || launch) play_run(play, "launch");
    return false;
}

static double owned_kg(const Career *career, int good) {
    double kg = 0;
    for (int i = 0; i < career->hold_count; i++)
        if (career->hold[i].kind == LOT_OWNED && career->hold[i].good == good) kg += career->hold[i].kg;
    return kg;
}

static void draw_prices(const Game *game, const Menu *menu, int good) {
    static const char *const TRADES[] = {
        [TRADE_USES] = "", [TRADE_MAKES] = "makes it", [TRADE_NEEDS] = "needs it"};
    const Sites *sites = game->stage.sites;
    const Good *about = &game->career->economy.goods[good];
    Card card = card_begin(menu->canvas, menu_pane(menu),
                           about->fragile ? "Credits per kg  ·  fragile" : "Credits per kg", about->name);
    const Column columns[] = {{0}, {0.38, ALIGN_RIGHT}, {0.43}, {0.69, ALIGN_RIGHT}, {0.83, ALIGN_RIGHT}};
    card_columns(&card, columns, (const char *const[]){"Base", "Distance", "", "Buy at", "Sell at"}, 5,
                 STYLE_LABEL);
    double best = 0;
    for (int i = 0; i < sites->base_count; i++) best = fmax(best, market_quote(game, i, good).sell_per_kg);
    card.pitch = fmin((rect_bottom(card.area) - card.y) / sites->base_count, 26);
    for (int i = 0; i < sites->base_count; i++) {
        const Base *base = &sites->bases[i];
        const Quote quote = market_quote(game, i, good);
        const bool here = base == base_here(game);
        const Figure distance = figure_distance(geo_distance_m(
            game->flight.position, sites->pads[base->pad].direction, game->world.body.radius_m));
        char buy[32] = "", sell[32];
        if (quote.available_kg > 0) snprintf(buy, sizeof buy, "%.2f", quote.buy_per_kg);
        snprintf(sell, sizeof sell, "%.2f", quote.sell_per_kg);
        const Ink ink = here ? AMBER : quote.trade == TRADE_NEEDS ? GREEN : ink_fade(PAPER, 0.8);
        theme_bar(card.canvas,
                  (Rect){card.area.x + 0.86 * card.area.width, card.y + card.pitch / 2 - 3,
                         0.14 * card.area.width, 6},
                  quote.sell_per_kg / best, ink);
        card_columns(
            &card, columns,
            (const char *const[]){base->name, here ? "here" : distance.text, TRADES[quote.trade], buy, sell},
            5, text_inked(STYLE_SMALL, ink));
    }
}

static void good_row(Play *play, Menu *menu, int good, const Quote *quote) {
    const Career *career = play_game(play)->career;
    const char *name = career->economy.goods[good].name;
    const double owned = owned_kg(career, good);
    const int step = menu_stepper(menu, name, figure_mass(owned).text);
    const double most =
        fmin(fmin(career_room_kg(career), quote->available_kg), career->credits / (1.2 * quote->buy_per_kg));
    if (step && (step > 0 ? most : owned) > TRADE_STEP_KG)
        play_run(play, "%s %g %s", step > 0 ? "buy" : "sell", TRADE_STEP_KG, name);
    else if (step)
        play_run(play, "%s %s", step > 0 ? "buy" : "sell", name);
    menu_note(menu, quote->available_kg > 0 ? "Right buys 100 kg, and left sells it." : "Left sells 100 kg.");
    if (menu->focused && menu->canvas) draw_prices(play_game(play), menu, good);
}

bool market_page(Play *play, Menu *menu) {
    const Game *game = play_game(play);
    const Career *career = game->career;
    char text[SENTENCE_SIZE];
    snprintf(text, sizeof text, "%s credits  ·  room for %s", figure_count(career->credits).text,
             figure_mass(career_room_kg(career)).text);
    menu_begin(menu, "Market", text);
    for (int pass = 0; pass < 2; pass++) {
        menu_heading(menu, pass ? "Bought here" : "Made here");
        for (int good = 0; good < career->economy.good_count; good++) {
            const Quote quote = market_quote(game, (int)(base_here(game) - game->stage.sites->bases), good);
            if ((quote.trade == TRADE_MAKES) != pass) good_row(play, menu, good, &quote);
        }
    }
    return menu_end(menu, "Back");
}

static void draw_upgrade(const Career *career, const Menu *menu, const Upgrade *upgrade, bool fitted) {
    Rect pane = menu_pane(menu);
    pane.height = card_height_for(menu->canvas, pane, upgrade->about) + (fitted ? 0 : 56);
    char text[SENTENCE_SIZE];
    snprintf(text, sizeof text, fitted ? "Fitted" : "From %s", career->economy.ranks[upgrade->rank].name);
    Card card = card_begin(menu->canvas, pane, text, upgrade->name);
    card_paragraph(&card, upgrade->about);
    snprintf(text, sizeof text, "%s of %s credits", figure_count(fmin(career->credits, upgrade->price)).text,
             figure_count(upgrade->price).text);
    if (!fitted)
        card_meter(&card, "Saved", text, career->credits / upgrade->price,
                   career->credits < upgrade->price ? AMBER : GREEN);
}

bool upgrades_page(Play *play, Menu *menu) {
    const Career *career = play_game(play)->career;
    const Economy *economy = &career->economy;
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
            play_run(play, "upgrade %s", upgrade->name);
        if (menu->focused && menu->canvas) draw_upgrade(career, menu, upgrade, career->upgrades[i]);
    }
    return menu_end(menu, "Back");
}

static void describe_lot(const Game *game, const Lot *lot, char text[SENTENCE_SIZE]) {
    const char *where = lot->kind == LOT_CONTRACT ? game->stage.sites->pads[lot->destination].name
                        : lot->kind == LOT_OWNED  ? "you to sell"
                                                  : "any other pad";
    int length = snprintf(text, SENTENCE_SIZE, "For %s.", where);
    if (lot->allowed_s > 0)
        length += snprintf(text + length, (size_t)(SENTENCE_SIZE - length), " Due in %s.",
                           figure_duration(lot->due_s - game_time_s(game)).text);
    if (lot->condition < 1)
        snprintf(text + length, (size_t)(SENTENCE_SIZE - length), " %.0f%% whole.", 100 * lot->condition);
}

bool hold_page(Play *play, Menu *menu) {
    const Game *game = play_game(play);
    const Career *career = game->career;
    char text[SENTENCE_SIZE];
    snprintf(text, sizeof text, "%s aboard  ·  room for %s", figure_mass(career_cargo_kg(career)).text,
             figure_mass(career_room_kg(career)).text);
    menu_begin(menu, "Cargo hold", text);
    for (int i = 0; i < career->hold_count; i++) {
        const Lot lot = career->hold[i];
        const bool returnable = lot.origin == career->pad && lot.kind != LOT_OWNED;
        snprintf(text, sizeof text, "%s, %s", career_lot_name(career, &lot), figure_mass(lot.kg).text);
        if (page_confirmed(play, menu, text, returnable ? "Hand back" : "Jettison"))
            play_run(play, "%s %d", returnable ? "unload" : "jettison", i + 1);
        describe_lot(game, &lot, text);
        menu_note(menu, text);
    }
    if (career->pad != NONE && career_room_kg(career) >= 1) {
        if (menu_button(menu, "Fill up with general freight",
                        figure_mass(floor(career_room_kg(career))).text))
            play_run(play, "load %.0f", floor(career_room_kg(career)));
        menu_note(menu, "It pays less than a job, but any other pad takes it.");
    }
    if (career->crate_count && menu_button(menu, "Pick up dropped cargo", NULL)) play_run(play, "collect");
    if (!menu->rows) menu_entry(menu, "The hold is empty", NULL);
    return menu_end(menu, "Back");
}

static void draw_log_line(Card *card, const Sites *sites, const LogEntry *entry) {
    static const Column COLUMNS[] = {
        {0}, {0.13}, {0.62, ALIGN_RIGHT}, {0.74, ALIGN_RIGHT}, {0.86, ALIGN_RIGHT}, {1, ALIGN_RIGHT}};
    if (!entry) {
        card_columns(card, COLUMNS,
                     (const char *const[]){"Date", "To", "Descent", "Off centre", "Score", "Credits"}, 6,
                     STYLE_LABEL);
        return;
    }
    const bool landed = entry->ending == ENDING_LANDED;
    char date[DATE_TEXT_SIZE];
    sun_format_date(entry->date_s, date);
    date[10] = 0;
    const char *to = entry->ending == ENDING_CRASHED ? "Crashed"
                     : !landed                       ? "Rescued"
                     : entry->to == NONE             ? ""
                                                     : sites->pads[entry->to].name;
    const Figure descent = figure_speed(entry->descent_m_s), offset = figure_distance(entry->offset_m),
                 score = figure_count(entry->score), credits = figure_count(entry->credits);
    card_columns(card, COLUMNS,
                 (const char *const[]){date + 2, to, landed ? descent.text : "", landed ? offset.text : "",
                                       !landed               ? ""
                                       : entry->by_autopilot ? "auto"
                                                             : score.text,
                                       credits.text},
                 6, text_inked(STYLE_SMALL, landed ? PAPER : RED));
}

/* `step` is 1 to go down `entries`, or -1 to go back through them. */
static void draw_log(const Game *game, const Menu *menu, const char *title, const LogEntry *entries,
                     int count, int step) {
    Card card = card_begin(menu->canvas, menu_pane(menu), game->career->name, title);
    if (!count) card_paragraph(&card, "Nothing yet.");
    if (count) draw_log_line(&card, game->stage.sites, NULL);
    for (int i = 0; i < count; i++)
        draw_log_line(&card, game->stage.sites, &entries[step > 0 ? i : count - 1 - i]);
}

bool logbook_page(Play *play, Menu *menu) {
    enum { PAGE = 18 };
    const Game *game = play_game(play);
    const Career *career = game->career;
    char text[SENTENCE_SIZE];
    menu_begin(menu, "Logbook", page_standing(career, text));
    menu_topic(menu, "Best landings", NULL);
    if (menu->focused && menu->canvas)
        draw_log(game, menu, "Best landings", career->best, career->best_count, 1);
    for (int end = career->log_count; end > 0; end -= PAGE) {
        const int start = max_int(end - PAGE, 0), forgotten = career->flight_count - career->log_count;
        snprintf(text, sizeof text, "Flights %d to %d", forgotten + start + 1, forgotten + end);
        menu_topic(menu, text, NULL);
        if (menu->focused && menu->canvas)
            draw_log(game, menu, text, career->logbook + start, end - start, -1);
    }
    return menu_end(menu, "Back");
}
