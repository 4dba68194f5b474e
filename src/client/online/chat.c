#include "client/online/chat.h"

#include <string.h>

#include "view/ui/theme.h"

#define STAY_S 12.0
#define LETTERS_PER_S 14.0 /* that a longer line stays on for */
#define PADDING 10.0
enum { FRESH_MAX = 5 }; /* lines that cover the view unasked */

void chat_close(ChatBox *chat) {
    chat->open = false;
    line_edit_set(&chat->line, "");
}

ChatResult chat_handle(ChatBox *chat, const InputEvent *event) {
    if (!chat->open || event->kind != INPUT_KEY || event->level == 0) return CHAT_PASSED;
    if (event->key >= KEY_MOUSE_LEFT) {
        if (event->key == KEY_PAD_START) chat_close(chat);
        return CHAT_PASSED;
    }
    const bool ends = event->key == KEY_ENTER || event->key == KEY_KP_ENTER;
    if (ends && chat->line.text[strspn(chat->line.text, " ")])
        return event_is_press(event) ? CHAT_SUBMITTED : CHAT_TOOK;
    if (ends || event->key == KEY_ESCAPE)
        chat_close(chat);
    else if (*chat->line.text || event_is_press(event)) /* the key that opened it may still be down */
        line_edit_handle(&chat->line, event);
    return CHAT_TOOK;
}

static bool is_stale(const ChatBox *chat, const Community *community, int64_t number, double now_s) {
    const ChatLine *line = community_chat(community, number);
    return !line || number < chat->count - FRESH_MAX ||
           now_s > chat->heard_s[number % CHAT_KEPT] + STAY_S + (double)strlen(line->text) / LETTERS_PER_S;
}

bool chat_follow(ChatBox *chat, const Community *community, double now_s) {
    const int64_t count = chat->count, first_fresh = chat->first_fresh;
    for (; chat->count < community->chat_count; chat->count++) chat->heard_s[chat->count % CHAT_KEPT] = now_s;
    while (chat->first_fresh < chat->count && is_stale(chat, community, chat->first_fresh, now_s))
        chat->first_fresh++;
    return count != chat->count || first_fresh != chat->first_fresh;
}

void chat_draw_lines(Canvas *canvas, const Community *community, int64_t first, Rect area) {
    double bottom = rect_bottom(area);
    for (int64_t number = community->chat_count - 1; number >= first; number--) {
        const ChatLine *line = community_chat(community, number);
        if (!line) return;
        const bool spoken = *line->pilot;
        const TextStyle name = text_within(text_inked(STYLE_SMALL, PINK), area.width / 3);
        const double indent = spoken ? fmin(text_width(canvas, name, line->pilot), name.width) + PADDING : 0;
        const TextStyle style =
            text_within(text_inked(STYLE_SMALL, spoken ? PAPER : MUTED), area.width - indent - 2 * PADDING);
        const double height =
            fmax(text_wrapped_height(canvas, style, line->text), text_line_height(style)) + 6;
        const Rect plate = {area.x, bottom - height, area.width, height};
        if (plate.y < area.y && number < community->chat_count - 1) return;
        const double y = plate.y + 3 + text_line_height(style) / 2;
        canvas_fill(canvas, plate, ink_fade(NIGHT, 0.86));
        canvas_fill(canvas, (Rect){plate.x, plate.y, 2, plate.height}, spoken ? PINK : MUTED);
        if (spoken) text_draw(canvas, text_within(name, name.width + 2), plate.x + PADDING, y, line->pilot);
        text_wrap(canvas, style, plate.x + PADDING + indent, y, line->text);
        bottom = plate.y - 2;
    }
}

void chat_draw_entry(const ChatBox *chat, Canvas *canvas, Rect bar) {
    const double y = rect_centre(bar).y;
    theme_plate(canvas, bar, 0.96);
    const double left = 24 + text_draw(canvas, text_inked(STYLE_BODY, PINK), bar.x + 14, y, "Say");
    line_edit_draw(&chat->line, canvas, STYLE_BODY,
                   (Rect){bar.x + left, bar.y, bar.width - left - 12, bar.height});
    if (!*chat->line.text)
        theme_keys(canvas, text_aligned(STYLE_SMALL, ALIGN_RIGHT), rect_right(bar) - 12, y - 1,
                   "[Enter] Send to all    [Esc] Close");
}
