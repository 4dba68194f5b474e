/* The menu of a shared Moon, its chat, and the rows that lead there. */
#include "client/online/presence.h"
#include "client/screens/online/cards.h"
#include "client/screens/pages.h"

static void rejoin_row(Play *play, Menu *menu, const char *label) {
    if (menu_button(menu, label, play->online.last.pilot)) presence_rejoin(play);
}

void shared_rows(Play *play, Menu *menu) {
    const Visit *visit = session_visit(play->session);
    if (presence_is_watching(play)) rejoin_row(play, menu, "Back to the server");
    if (!visit) return;
    const UplinkStatus status = visit_status(visit);
    if (status.link == LINK_LOST) {
        rejoin_row(play, menu, "Rejoin the server");
        menu_note(menu, FORMAT("You are off it: %s.", status.fault));
        return;
    }
    page_link(play, menu, "Shared Moon",
              status.link == LINK_DOWN ? "No link" : cards_company(play->snapshot->pilots.count).text,
              SCREEN_SHARED);
    menu_note(menu, "The other pilots, chat, large contracts and the boards.");
}

static void draw_server(const Play *play, const Menu *menu, const Visit *visit) {
    const UplinkStatus status = visit_status(visit);
    const Login *login = &visit_ticket_of(visit)->login;
    SCOPED char *link =
        status.link == LINK_UP
            ? memory_format("It keeps your career, and saves it at each delivery and trade.")
        : status.link == LINK_LOST
            ? memory_format("You are off it: %s.", status.fault)
            : memory_format(
                  "It is out of reach: %s. Fly on, and it will catch up; taking a job and trading must wait. "
                  "What is unsent when you leave is lost.",
                  status.fault);
    SCOPED char *text = memory_format("%s\n\nIts key is %s.", link, login->key.text);
    if (presence_is_at_home(play))
        cards_draw_invitation(play, menu);
    else
        card_begin_text(menu, "The server", login->address.text, text, 0);
}

bool shared_page(Play *play, Menu *menu) {
    const Visit *visit = session_visit(play->session);
    const KeyNames keys = play_key_names(play);
    menu_begin(menu, "Shared Moon", FORMAT("You are %s.", visit_ticket_of(visit)->login.pilot));
    if (menu->canvas) draw_server(play, menu, visit);
    page_link(play, menu, "Pilots", cards_company(play->snapshot->pilots.count).text, SCREEN_PILOTS);
    menu_note(menu, "Where they are, and how to get there.");
    page_link(play, menu, "Chat", menu->canvas ? KEY_LEGEND(&keys, "@", ACTION_SAY) : NULL, SCREEN_CHAT);
    menu_note(menu, "What has been said, and some ready answers.");
    page_link(play, menu, "Large contracts", NULL, SCREEN_CONTRACTS);
    menu_note(menu, "Too much for one pilot. The pay is shared.");
    page_link(play, menu, "Boards", NULL, SCREEN_BOARDS);
    menu_note(menu, "The best landings and the quickest runs, with their replays.");
    if (presence_is_lost(play)) rejoin_row(play, menu, "Rejoin the server");
    if (page_confirmed(play, menu, "Leave the server", NULL)) play_request(play, OPEN_TITLE, "");
    menu_note(menu,
              presence_is_at_home(play) ? "It runs on for the others." : "Your craft waits where it is.");
    if (presence_is_at_home(play) && play->online.own.owned &&
        page_confirmed(play, menu, "Stop hosting", NULL))
        presence_stop_hosting(play);
    return menu_end(menu, "Back");
}

bool chat_page(Play *play, Menu *menu) {
    static const char *const ANSWERS[] = {"Hello!",
                                          "Yes.",
                                          "No.",
                                          "On my way.",
                                          "Wait for me.",
                                          "Race you there!",
                                          "Nice landing!",
                                          "Ready to sleep?",
                                          "Back in a minute.",
                                          "Goodbye."};
    LineEdit *line = &play->screens.field;
    menu_begin(menu, "Chat", "Every pilot on the server hears it.");
    if (menu->canvas) {
        const Rect pane = menu_pane(menu);
        theme_plate(menu->canvas, pane, 0.94);
        chat_draw_lines(menu->canvas, visit_community(session_visit(play->session)), 0, rect_inset(pane, 16));
    }
    if (menu->event && menu->event->letter) menu->state->focus = 0;
    if (menu_field(menu, "Say", line) && *line->text && presence_say(play, line->text))
        line_edit_set(line, "");
    menu_heading(menu, "Or choose");
    for (int i = 0; i < COUNT_OF(ANSWERS); i++)
        if (menu_button(menu, ANSWERS[i], NULL)) presence_say(play, ANSWERS[i]);
    return menu_end(menu, "Back");
}
