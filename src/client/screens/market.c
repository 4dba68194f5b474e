/* The market: this base's goods, and their prices everywhere. */

#include "client/screens/pages.h"

#define TRADE_STEP_KG 100.0

static double owned_kg(const Career *career, int good) {
    double kg = 0;
    for (int i = 0; i < career->hold_count; i++)
        if (career->hold[i].kind == LOT_OWNED && career->hold[i].good == good) kg += career->hold[i].kg;
    return kg;
}

static void draw_prices(const Vehicle *vehicle, const Menu *menu, int good) {
    static const char *const TRADES[] = {
        [TRADE_USES] = "", [TRADE_MAKES] = "makes it", [TRADE_NEEDS] = "needs it"};
    const Sites *sites = vehicle->world->sites;
    const Good *about = &vehicle->career->economy->goods[good];
    Card card = card_begin(menu->canvas, menu_pane(menu),
                           about->fragile ? "Credits per kg  ·  fragile" : "Credits per kg", about->name);
    const Column columns[] = {{0}, {0.38, ALIGN_RIGHT}, {0.43}, {0.69, ALIGN_RIGHT}, {0.83, ALIGN_RIGHT}};
    card_columns(&card, columns, (const char *const[]){"Base", "Distance", "", "Buy at", "Sell at"}, 5,
                 STYLE_LABEL);
    double best = 0;
    for (int i = 0; i < sites->base_count; i++) best = fmax(best, market_quote(vehicle, i, good).sell_per_kg);
    card.pitch = fmin((rect_bottom(card.area) - card.y) / sites->base_count, 26);
    PadDistance pads[PAD_MAX];
    page_sort_pads(vehicle, pads);
    for (int i = 0; i < sites->pad_count; i++) {
        const int index = sites->pads[pads[i].pad].base;
        if (index == NONE || sites->bases[index].pad != pads[i].pad) continue;
        const Base *base = &sites->bases[index];
        const Quote quote = market_quote(vehicle, index, good);
        const bool here = base == depot_base(vehicle);
        const Phrase distance = figure_distance(pads[i].distance_m);
        const Phrase buy = quote.available_kg > 0 ? phrase("%.2f", quote.buy_per_kg) : (Phrase){""};
        const Ink ink = here ? AMBER : quote.trade == TRADE_NEEDS ? GREEN : ink_fade(PAPER, 0.8);
        theme_bar(card.canvas,
                  (Rect){card.area.x + 0.86 * card.area.width, card.y + card.pitch / 2 - 3,
                         0.14 * card.area.width, 6},
                  quote.sell_per_kg / best, ink);
        const Phrase sell = phrase("%.2f", quote.sell_per_kg);
        const char *const cells[] = {base->name, here ? "here" : distance.text, TRADES[quote.trade], buy.text,
                                     sell.text};
        card_columns(&card, columns, cells, 5, text_inked(STYLE_SMALL, ink));
    }
}

static void good_row(Play *play, Menu *menu, int good, const Quote *quote) {
    const Career *career = play_vehicle(play)->career;
    const char *name = career->economy->goods[good].name;
    const double owned = owned_kg(career, good);
    const int step = menu_stepper(menu, name, figure_mass(owned).text);
    const double most =
        fmin(fmin(career_room_kg(career), quote->available_kg), career->credits / (1.2 * quote->buy_per_kg));
    Command trade = command_named(step > 0 ? ACTION_BUY : ACTION_SELL, name);
    trade.number = (step > 0 ? most : owned) > TRADE_STEP_KG ? TRADE_STEP_KG : INFINITY;
    if (step) play_run(play, trade);
    menu_note(menu, quote->available_kg > 0 ? "Right buys 100 kg, and left sells it." : "Left sells 100 kg.");
    if (menu->focused && menu->canvas) draw_prices(play_vehicle(play), menu, good);
}

bool market_page(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    const Career *career = vehicle->career;
    menu_begin(menu, "Market",
               FORMAT("%s credits  ·  room for %s", figure_count(career->credits).text,
                      figure_mass(career_room_kg(career)).text));
    for (int pass = 0; pass < 2; pass++) {
        menu_heading(menu, pass ? "Bought here" : "Made here");
        for (int good = 0; good < career->economy->good_count; good++) {
            const Quote quote =
                market_quote(vehicle, (int)(depot_base(vehicle) - vehicle->world->sites->bases), good);
            if ((quote.trade == TRADE_MAKES) != pass) good_row(play, menu, good, &quote);
        }
    }
    return menu_end(menu, "Back");
}
