#include "client/online/signs.h"

#include "client/online/presence.h"
#include "view/hud/hud.h"

/* In flight the chat stands on the right, between the orbit and the landing criteria. */
static const double CHAT_WIDTH = 330, CHAT_TOP = 210, CRITERIA_HEIGHT = 134;
static const double SCREEN_CHAT_HEIGHT = 84; /* three lines, of which two fit under a screen's pane */

static double draw_sign(Canvas *canvas, Point at, Ink ink, const char *text) {
    const TextStyle style = text_inked(STYLE_SMALL, PAPER);
    const Rect plate = {at.x, at.y, theme_keys_width(canvas, style, text) + 36, 28};
    theme_plate(canvas, plate, 0.86);
    canvas_disc(canvas, (Point){plate.x + 13, rect_centre(plate).y}, (BoxStyle){3.5}, ink);
    theme_keys(canvas, style, plate.x + 25, rect_centre(plate).y, text);
    return rect_bottom(plate) + 6;
}

double signs_draw_link(const Play *play, Canvas *canvas, Point at) {
    static const char *const ACCEPT[DEVICE_KINDS] = {"[Enter]", "[A]", "[Button 1]"};
    const Visit *visit = session_visit(play->session);
    const KeyNames keys = play_key_names(play);
    const bool flying = !play->screens.depth && play->camera.mode != CAMERA_PHOTO;
    if (presence_is_watching(play) && flying)
        return draw_sign(canvas, at, PINK, FORMAT("%s Back to the server", ACCEPT[play->device]));
    if (!visit) return at.y;
    switch (visit_status(visit).link) {
    case LINK_LOST:
        return draw_sign(canvas, at, RED,
                         flying
                             ? KEY_LEGEND(&keys, "Off the server: nothing counts.  @ to rejoin", ACTION_MENU)
                             : "Off the server: nothing counts until you rejoin");
    case LINK_DOWN: return draw_sign(canvas, at, AMBER, "No link: trying again");
    default: return play->online.lagging ? draw_sign(canvas, at, MUTED, "The server is catching up") : at.y;
    }
}

void signs_draw_chat(const Play *play, Canvas *canvas, double free_y) {
    const Visit *visit = session_visit(play->session);
    const ChatBox *chat = &play->online.chat;
    if (!visit || screens_has(&play->screens, SCREEN_CHAT)) return;
    const Rect view = play_view_area(play), pane = menu_pane(&(Menu){.bounds = play->bounds});
    Rect bar = rect_around((Point){rect_centre(view).x, rect_bottom(view) - 28}, 700, 32);
    Rect lines = {rect_right(view) - HUD_MARGIN - CHAT_WIDTH, CHAT_TOP, CHAT_WIDTH,
                  fmin(view.height - CRITERIA_HEIGHT, free_y - HUD_MARGIN) - CHAT_TOP};
    if (play->screens.depth) {
        const double height = chat->open ? 3 * SCREEN_CHAT_HEIGHT : SCREEN_CHAT_HEIGHT;
        bar = (Rect){pane.x, view.height - 36, pane.width, 32};
        lines = (Rect){pane.x, (chat->open ? bar.y : view.height) - 2 - height, pane.width, height};
    }
    chat_draw_lines(canvas, visit_community(visit), chat->open ? 0 : chat->first_fresh, lines);
    if (chat->open) chat_draw_entry(chat, canvas, bar);
}
