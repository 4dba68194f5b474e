#include "view/ui/line_edit.h"

#include <stdio.h>
#include <string.h>

#include "view/ui/theme.h"

void line_edit_set(LineEdit *line, const char *text) {
    snprintf(line->text, sizeof line->text, "%s", text);
    line->cursor = (int)strlen(line->text);
}

static void insert(LineEdit *line, uint32_t letter) {
    const int size = letter < 0x80 ? 1 : letter < 0x800 ? 2 : letter < 0x10000 ? 3 : 4;
    if ((int)strlen(line->text) + size >= LINE_EDIT_SIZE) return;
    char *at = line->text + line->cursor;
    memmove(at + size, at, strlen(at) + 1);
    for (int i = size - 1; i > 0; i--, letter >>= 6) at[i] = (char)(0x80 | (letter & 0x3f));
    at[0] = (char)(size == 1 ? letter : 0xff00u >> size | letter);
    line->cursor += size;
}

/* Where the cursor would be one letter back (-1) or on (+1). */
static int beside(const LineEdit *line, int step) {
    int at = line->cursor;
    if (step < 0 ? at == 0 : !line->text[at]) return at;
    do at += step;
    while (at > 0 && (line->text[at] & 0xc0) == 0x80);
    return at;
}

static void erase(LineEdit *line, int from, int to) {
    memmove(line->text + from, line->text + to, strlen(line->text + to) + 1);
    line->cursor = from;
}

bool line_edit_handle(LineEdit *line, const InputEvent *event) {
    if (!event_is_press(event) && !event_is_repeat(event)) return false;
    if (event->letter) {
        insert(line, event->letter);
        return true;
    }
    switch (event->key) {
    case KEY_BACKSPACE: erase(line, event->control ? 0 : beside(line, -1), line->cursor); return true;
    case KEY_DELETE: erase(line, line->cursor, beside(line, 1)); return true;
    case KEY_LEFT: line->cursor = beside(line, -1); return true;
    case KEY_RIGHT: line->cursor = beside(line, 1); return true;
    case KEY_HOME: line->cursor = 0; return true;
    case KEY_END: line->cursor = (int)strlen(line->text); return true;
    default: return false;
    }
}

void line_edit_dial(LineEdit *line, int step) {
    static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_ -:.0123456789";
    const int count = (int)strlen(LETTERS), length = (int)strlen(line->text);
    const char *last = length ? strchr(LETTERS, line->text[length - 1]) : NULL;
    if (last) line->text[length - 1] = LETTERS[(last - LETTERS + count + step) % count];
}

void line_edit_draw(const LineEdit *line, Canvas *canvas, TextStyle style, Rect area) {
    LineEdit head = *line;
    head.text[head.cursor] = 0;
    const double cursor = text_width(canvas, style, head.text), y = rect_centre(area).y;
    const double x = area.x - fmax(cursor + 3 - area.width, 0);
    canvas_clip(canvas, area);
    text_draw(canvas, style, x, y, line->text);
    canvas_fill(canvas, (Rect){x + cursor, y - 0.7 * style.height, 2, 1.4 * style.height}, AMBER);
    canvas_unclip(canvas);
}
