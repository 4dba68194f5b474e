/* The hangar: the craft side by side, their upgrades and their paints. The upper part of the pane is left
 * clear for the craft in focus. */

#include "sim/fleet/hangar.h"
#include "client/screens/pages.h"
#include "math/scalar.h"
#include "sim/fleet/wear.h"

#define ROW_PITCH 21.0
#define CARD_MARGIN 18.0
#define LABEL_SHARE 0.2 /* of the table's width */
#define WARE_HEIGHT 200.0
enum { CRAFT_ABREAST = 4 };

typedef enum { ROW_HOLD, ROW_PAY, ROW_RANGE, ROW_TANK, ROW_LIFT, ROW_TURN, ROW_LEGS, CRAFT_ROWS } CraftRow;

static Phrase credits(double amount) { return phrase("%s cr", figure_count(amount).text); }

static void show(Play *play, int craft, Livery livery) {
    play->screens.showcase = (Showcase){true, craft, livery};
}

static Phrase craft_figure(const Vehicle *vehicle, int craft, CraftRow row) {
    const Career *career = vehicle->career;
    const CraftForSale *sale = &career->economy->craft[craft];
    const CraftFacts facts = fleet_facts(vehicle, craft);
    const double wear = career->fleet.craft[craft].wear;
    switch (row) {
    case ROW_HOLD:
        return phrase("%s%s", figure_mass(facts.hold_kg).text, sale->craft.cable_m > 0 ? ", sling" : "");
    case ROW_PAY: return phrase("%.0f%%", 100 * sale->pay_share);
    case ROW_RANGE:
        return facts.range_m >= PI * vehicle->physics.body.radius_m ? phrase("Anywhere")
                                                                    : figure_distance(facts.range_m);
    case ROW_TANK: return figure_mass(facts.tank_kg);
    case ROW_LIFT: return phrase("%.1f g", facts.lift_ratio);
    case ROW_TURN: return phrase("%.0f°/s", degrees(sale->craft.turn_rad_s));
    default: return wear > 0 ? phrase("%.0f%% worn", 100 * wear) : phrase("New");
    }
}

static void draw_comparison(const Vehicle *vehicle, const Menu *menu, int chosen) {
    static const char *const LABELS[CRAFT_ROWS] = {"Hold",         "Rate of pay", "Range, loaded", "Tank",
                                                   "Lift, loaded", "Turn",        "Legs"};
    const Economy *economy = vehicle->career->economy;
    const Rect plate = menu_pane_foot(menu, (CRAFT_ROWS + 1.3) * ROW_PITCH + 2 * CARD_MARGIN);
    const Rect area = rect_inset(plate, CARD_MARGIN);
    const double top = area.y + 1.8 * ROW_PITCH, width = area.width * (1 - LABEL_SHARE) / CRAFT_ABREAST;
    theme_plate(menu->canvas, plate, 0.9);
    for (CraftRow row = 0; row < CRAFT_ROWS; row++)
        text_draw(menu->canvas, STYLE_LABEL, area.x, top + (int)row * ROW_PITCH, LABELS[row]);
    const int first = max_int(chosen + 1 - CRAFT_ABREAST, 0);
    for (int craft = first; craft < min_int(first + CRAFT_ABREAST, economy->craft_count); craft++) {
        const Rect column = {area.x + LABEL_SHARE * area.width + (craft - first) * width, area.y - 6, width,
                             area.height + 12};
        const double x = rect_centre(column).x;
        const Ink ink = craft == chosen ? WHITE : fleet_has(vehicle->career, craft) ? PAPER : MUTED;
        if (craft == chosen) canvas_fill(menu->canvas, column, ink_fade(AMBER, 0.12));
        text_draw(menu->canvas,
                  (TextStyle){FACE_HEADING, 11, craft == chosen ? AMBER : ink, ALIGN_CENTRE, 1.2,
                              .width = width, .capitals = true},
                  x, area.y + ROW_PITCH / 2, economy->craft[craft].name);
        for (CraftRow row = 0; row < CRAFT_ROWS; row++)
            text_draw(menu->canvas, (TextStyle){FACE_BODY, 10, ink, ALIGN_CENTRE}, x,
                      top + (int)row * ROW_PITCH, craft_figure(vehicle, craft, row).text);
    }
}

/* The row of something that is not owned. Its value is the price, or the rank that it waits for. */
static void sale_row(Play *play, Menu *menu, WareKind kind, int index, ActionId buy) {
    const Career *career = play_vehicle(play)->career;
    const Ware ware = hangar_ware(career, kind, index);
    const bool early = ware.rank > career_promotions(career);
    const Phrase value = phrase("%s%s%s", early ? career->economy->ranks[ware.rank].title : "",
                                early ? "  ·  " : "", credits(ware.price).text);
    if (!hangar_check_buy(career, kind, index, &(Error){0}))
        menu_entry(menu, ware.name, value.text);
    else if (page_confirmed(play, menu, ware.name, value.text))
        play_run(play, command_named(buy, ware.name));
}

static void craft_row(Play *play, Menu *menu, int craft) {
    const Vehicle *vehicle = play_vehicle(play);
    const Career *career = vehicle->career;
    const Ware ware = hangar_ware(career, WARE_CRAFT, craft);
    Phrase note = phrase("%s", ware.about);
    Error error;
    if (craft == career->fleet.flown && ware.owned) {
        menu_topic(menu, ware.name, "On the lift");
    } else if (craft == career->fleet.flown || !fleet_has(career, craft)) {
        sale_row(play, menu, WARE_CRAFT, craft, ACTION_BUY_CRAFT);
    } else if (!hangar_check_change(vehicle, craft, &error)) {
        menu_entry(menu, ware.name, ware.owned ? "Yours" : "Lent");
        note = page_sentence(&error);
    } else if (menu_button(menu, ware.name, ware.owned ? "Fly it" : "Lent: fly it")) {
        play_run(play, command_named(ACTION_CRAFT, ware.name));
    }
    menu_note(menu, note.text);
}

static void repair_row(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    const Career *career = vehicle->career;
    const double wear = career->fleet.craft[career->fleet.flown].wear;
    if (wear == 0)
        menu_entry(menu, "Repair the legs", "As new");
    else if (menu_button(menu, "Repair the legs",
                         credits(wear_repair_price(career, career->fleet.flown)).text))
        play_run(play, command_of(ACTION_REPAIR));
    menu_note(menu,
              FORMAT("They take a landing at %.1f m/s, and new ones at %.1f. Any above %.1f wears them.",
                     fleet_descent_limit_m_s(vehicle, wear), fleet_descent_limit_m_s(vehicle, 0),
                     career->economy->terms.wear_from_m_s));
}

void hangar_enter(Play *play) {
    play->screens.stack[play->screens.depth - 1].menu.focus = play_vehicle(play)->career->fleet.flown;
}

bool hangar_page(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    const Career *career = vehicle->career;
    const Economy *economy = career->economy;
    int chosen = career->fleet.flown;
    menu_begin(menu, "Hangar", page_standing(career).text);
    for (int craft = 0; craft < economy->craft_count; craft++) {
        craft_row(play, menu, craft);
        if (menu->focused) chosen = craft;
    }
    show(play, chosen, fleet_livery(career, chosen));
    if (menu->canvas) draw_comparison(vehicle, menu, chosen);
    menu_heading(menu, FORMAT("The %s", vehicle->stock.name));
    page_link(play, menu, "Upgrades", NULL, SCREEN_UPGRADES);
    page_link(play, menu, "Paint", economy->paints[career->fleet.craft[career->fleet.flown].paint].name,
              SCREEN_PAINTS);
    repair_row(play, menu);
    page_link(play, menu, "Cargo hold",
              FORMAT("%s of %s", figure_mass(career_cargo_kg(career)).text,
                     figure_mass(career_capacity_kg(career)).text),
              SCREEN_HOLD);
    menu_note(menu, FORMAT("Your licence is for %s. Cargo moves across when you change craft.",
                           figure_mass(career_rank(career)->capacity_kg).text));
    return menu_end(menu, "Back");
}

static void draw_ware(const Career *career, const Menu *menu, Ware ware, const char *kind) {
    const Phrase kicker = ware.owned
                              ? phrase("%s", kind)
                              : phrase("%s  ·  from %s", kind, career->economy->ranks[ware.rank].title);
    Card card = card_begin(menu->canvas, menu_pane_foot(menu, WARE_HEIGHT - (ware.owned ? 56 : 0)),
                           kicker.text, ware.name);
    card_paragraph(&card, ware.about);
    if (ware.owned) return;
    const Phrase saved = phrase("%s of %s credits", figure_count(fmin(career->credits, ware.price)).text,
                                figure_count(ware.price).text);
    card_meter(&card, "Saved", saved.text, career->credits / fmax(ware.price, 1),
               career->credits < ware.price ? AMBER : GREEN);
}

static void upgrade_row(Play *play, Menu *menu, int index) {
    const Career *career = play_vehicle(play)->career;
    const Upgrade *upgrade = &career->economy->upgrades[index];
    const Ware ware = hangar_ware(career, WARE_UPGRADE, index);
    if (ware.owned)
        menu_entry(menu, ware.name, upgrade->papers ? "Signed" : "Fitted");
    else
        sale_row(play, menu, WARE_UPGRADE, index, ACTION_UPGRADE);
    if (!menu->focused) return;
    Livery livery = fleet_own_livery(play_vehicle(play));
    livery.parts |= 1u << upgrade->part;
    show(play, career->fleet.flown, livery);
    play->screens.showcase.astern = true;
    if (menu->canvas) draw_ware(career, menu, ware, upgrade->papers ? "For every craft" : "For this craft");
}

bool upgrades_page(Play *play, Menu *menu) {
    const Vehicle *vehicle = play_vehicle(play);
    const Economy *economy = vehicle->career->economy;
    menu_begin(menu, "Upgrades", page_standing(vehicle->career).text);
    for (int papers = 0; papers < 2; papers++) {
        menu_heading(menu, papers ? "Your papers" : FORMAT("Parts for the %s", vehicle->stock.name));
        for (int i = 0; i < economy->upgrade_count; i++)
            if (economy->upgrades[i].papers == papers) upgrade_row(play, menu, i);
    }
    return menu_end(menu, "Back");
}

bool paints_page(Play *play, Menu *menu) {
    const Career *career = play_vehicle(play)->career;
    const int craft = career->fleet.flown;
    menu_begin(menu, "Paint", page_standing(career).text);
    for (int i = 0; i < career->economy->paint_count; i++) {
        const Ware ware = hangar_ware(career, WARE_PAINT, i);
        if (i == career->fleet.craft[craft].paint)
            menu_topic(menu, ware.name, "On the craft");
        else if (!ware.owned)
            sale_row(play, menu, WARE_PAINT, i, ACTION_PAINT);
        else if (menu_button(menu, ware.name, "Use it"))
            play_run(play, command_named(ACTION_PAINT, ware.name));
        if (menu->focused) show(play, craft, fleet_livery_in(career, craft, i));
        if (menu->focused && menu->canvas) draw_ware(career, menu, ware, "Bought once, for any craft");
    }
    return menu_end(menu, "Back");
}
