#include "view/hud/notices.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "view/ui/theme.h"

#define READ_LETTERS_PER_S 14.0
#define COLUMN_UNITS 7.6     /* for each letter of a listing */
#define LISTING_LETTERS 72.0 /* at the least */
#define PADDING 10.0

static void drop(Notices *notices, int index) {
    notices->count--;
    memmove(notices->items + index, notices->items + index + 1,
            (size_t)(notices->count - index) * sizeof *notices->items);
}

void notices_withdraw(Notices *notices, const char *text) {
    for (int i = notices->count - 1; i >= 0; i--)
        if (!strcmp(notices->items[i].message.text, text)) drop(notices, i);
}

static void add(Notices *notices, const Message *message) {
    if (message->kind != MESSAGE_REPLY) notices_withdraw(notices, message->text);
    for (int i = notices->count - 1; message->kind == MESSAGE_CALL && i >= 0; i--)
        if (notices->items[i].message.kind == MESSAGE_CALL) drop(notices, i);
    if (notices->count == NOTICES_KEPT) drop(notices, 0);
    const double stay_s = message->kind == MESSAGE_REPLY
                              ? 15
                              : 2 + (message->kind == MESSAGE_ERROR ? 3 : 0) +
                                    (double)strlen(message->text) / READ_LETTERS_PER_S;
    notices->items[notices->count].message = *message;
    notices->items[notices->count].flash = false;
    notices->items[notices->count++].until_s = notices->now_s + stay_s;
}

void notices_post(Notices *notices, MessageKind kind, const char *format, ...) {
    Message message = {kind};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    add(notices, &message);
}

void notices_flash(Notices *notices, const char *first, const char *second) {
    for (int i = notices->count - 1; i >= 0; i--)
        if (notices->items[i].flash) drop(notices, i);
    notices_post(notices, MESSAGE_NOTICE, "%s %s", first, second);
    notices->items[notices->count - 1].flash = true;
}

bool notices_update(Notices *notices, const Messages *messages, bool with_radio, double now_s) {
    bool changed = notices->next != messages->count;
    notices->now_s = now_s;
    for (; notices->next < messages->count; notices->next++) {
        const Message *message = messages_get(messages, notices->next);
        if (message && (with_radio || message->kind != MESSAGE_RADIO)) add(notices, message);
    }
    for (int i = notices->count - 1; i >= 0; i--) {
        if (notices->items[i].until_s > now_s) continue;
        drop(notices, i);
        changed = true;
    }
    return changed;
}

ListingLayout notices_listing_layout(const Notices *notices, double x, Rect bounds) {
    double letters = LISTING_LETTERS;
    for (int i = 0; i < notices->count; i++)
        if (notices->items[i].message.kind == MESSAGE_REPLY)
            letters = fmax(letters, (double)strlen(notices->items[i].message.text));
    const double column = fmin(COLUMN_UNITS, (bounds.width - 4 * PADDING) / letters);
    const double width = letters * column + 2 * PADDING;
    return (ListingLayout){fmin(x, rect_right(bounds) - PADDING - width), width, column};
}

/* A listing's columns are set apart by runs of spaces, and start where they would in a fixed-width font. */
static double draw_listing(Canvas *canvas, ListingLayout layout, double y, const char *line) {
    TextStyle style = text_inked(STYLE_SMALL, PAPER);
    style.height *= layout.column / COLUMN_UNITS;
    canvas_fill(canvas, (Rect){layout.x, y, layout.width, 18}, ink_fade(NIGHT, 0.96));
    for (const char *column = line + strspn(line, " "); *column; column += strspn(column, " ")) {
        const char *gap = strstr(column, "  ");
        const int length = (int)(gap ? (size_t)(gap - column) : strlen(column));
        text_draw(canvas, style, layout.x + PADDING + (double)(column - line) * layout.column, y + 9,
                  FORMAT("%.*s", length, column));
        column += length;
    }
    return 18;
}

static double draw_notice(Canvas *canvas, Point at, double width, const Message *message) {
    const Ink mark = message->kind == MESSAGE_ERROR ? RED : message->kind == MESSAGE_WARNING ? AMBER : MUTED;
    const TextStyle style = text_within(text_inked(STYLE_SMALL, PAPER), width - 2 * PADDING);
    char text[SENDER_SIZE + MESSAGE_SIZE + 2];
    snprintf(text, sizeof text, "%s%s%s", message->sender, *message->sender ? ": " : "", message->text);
    if (*text >= 'a' && *text <= 'z') *text = (char)(*text - 'a' + 'A');
    const Rect plate = {at.x, at.y, fmin(text_width(canvas, style, text) + 2 * PADDING + 2, width),
                        text_wrapped_height(canvas, style, text) + 8};
    canvas_fill(canvas, plate, ink_fade(NIGHT, 0.8));
    canvas_fill(canvas, (Rect){plate.x, plate.y, 2, plate.height}, mark);
    text_wrap(canvas, style, plate.x + PADDING + 1, plate.y + 4 + text_line_height(style) / 2, text);
    return plate.height + 4;
}

void notices_draw(const Notices *notices, Canvas *canvas, Rect area) {
    const ListingLayout listing = notices_listing_layout(notices, area.x, canvas_bounds(canvas));
    Point at = {area.x, area.y};
    for (int i = 0; i < notices->count && at.y < rect_bottom(area); i++) {
        const Message *message = &notices->items[i].message;
        at.y += message->kind == MESSAGE_REPLY ? draw_listing(canvas, listing, at.y, message->text)
                                               : draw_notice(canvas, at, area.width, message);
    }
}
