/* What pilots do together and against each other: the large contracts, and the boards. */
#include "client/screens/pages.h"

static void draw_contract(const Menu *menu, const ContractNews *news) {
    const double meters_height = 176;
    Card card = card_begin_text(menu, FORMAT("To %s", news->base), news->name, news->about, meters_height);
    card_meter(&card, "Delivered by all",
               FORMAT("%s of %s", figure_mass(news->delivered_kg).text, figure_mass(news->kg).text),
               news->delivered_kg / fmax(news->kg, 1), GREEN);
    card_meter(
        &card, "Yours",
        FORMAT("%s, of at most %s", figure_mass(news->own_kg).text, figure_mass(news->own_limit_kg).text),
        news->own_kg / fmax(news->kg, 1), AMBER);
    card.y += 12;
    card_figures(
        &card,
        (const Fact[]){{"Pays in all", FORMAT("%s cr", figure_count(news->pay).text)},
                       {"Your share so far",
                        FORMAT("%s cr", figure_count(news->pay * news->own_kg / fmax(news->kg, 1)).text)},
                       {0}});
}

bool contracts_page(Play *play, Menu *menu) {
    const Community *community = visit_community(session_visit(play->session));
    menu_begin(menu, "Large contracts", "Each pays when it is filled, shared by mass.");
    for (const ContractNews *news = community->contracts;
         news < community->contracts + community->contract_count; news++) {
        if (menu_button(menu, news->name,
                        FORMAT("%.0f%%", floor(100 * news->delivered_kg / fmax(news->kg, 1)))))
            page_target(play, news->base);
        if (menu->focused && menu->canvas) draw_contract(menu, news);
        menu_note(menu, FORMAT("Whatever you deliver to %s counts, and is paid as usual too. Choose it to "
                               "make that the target.",
                               news->base));
    }
    if (!menu->rows) menu_entry(menu, "None is open", NULL);
    return menu_end(menu, "Back");
}

static const char *last_pad_name(const Play *play) {
    return play_vehicle(play)->world->sites->pads[play_vehicle(play)->career->last_pad].name;
}

void boards_enter(Play *play) {
    Error error;
    play->online.boards_asked = visit_community(session_visit(play->session))->boards_received;
    if (!session_ask_boards(play->session, play->online.runs_listed ? last_pad_name(play) : "", &error))
        play_report(play, &error);
}

static Phrase board_value(const BoardRow *row) {
    const long tenths = lround(10 * row->value);
    return row->timed ? phrase("%s.%ld", figure_duration(floor((double)tenths / 10)).text, tenths % 10)
                      : phrase("%.1f", row->value);
}

static void board_row(Play *play, Menu *menu, const BoardRow *row) {
    if (row->place == 1)
        menu_heading(menu, row->timed ? FORMAT("%s to %s", row->from, row->to) : "Best landings");
    if (menu_button(menu, FORMAT("%d   %s", row->place, row->pilot), board_value(row).text))
        play_run(play, command_number(ACTION_WATCH, row->number));
    menu_note(menu, "Choose it to watch the replay. Your own craft waits.");
    if (!menu->focused || !menu->canvas) return;
    Card card = card_begin_text(
        menu, row->timed ? "Timed run" : "Landing", row->pilot,
        row->timed ? FORMAT("From %s to %s.", row->from, row->to) : FORMAT("At %s.", row->to), 64);
    card_figures(&card, (const Fact[]){{"Place", FORMAT("%d", row->place)},
                                       {row->timed ? "Time" : "Score of 100", board_value(row).text},
                                       {"Craft", row->craft},
                                       {0}});
}

bool boards_page(Play *play, Menu *menu) {
    const Visit *visit = session_visit(play->session);
    const Community *community = visit_community(visit);
    const char *const listed[] = {"The latest", last_pad_name(play)};
    menu_begin(menu, "Boards", "Only flying by hand counts.");
    if (menu_choice(menu, "Runs", &play->online.runs_listed, listed, COUNT_OF(listed))) boards_enter(play);
    menu_note(menu, "The latest routes, or those from and to your last pad.");
    if (community->boards_received == play->online.boards_asked) {
        menu_entry(menu,
                   visit_status(visit).link == LINK_UP ? "Asking the server…" : "The server is out of reach",
                   NULL);
    } else if (!community->row_count) {
        menu_entry(menu, "Nobody is on them yet", NULL);
        menu_note(menu, "Fly to another pad, and land it yourself.");
    } else {
        for (int i = 0; i < community->row_count; i++) board_row(play, menu, &community->rows[i]);
    }
    return menu_end(menu, "Back");
}
