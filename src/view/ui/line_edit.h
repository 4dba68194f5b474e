/* One line of UTF-8 text being typed. A zeroed one is empty. */
#pragma once

#include "input/event.h"
#include "view/ui/text.h"

enum { LINE_EDIT_SIZE = 200 };

typedef struct {
    char text[LINE_EDIT_SIZE];
    int cursor; /* in bytes */
} LineEdit;

void line_edit_set(LineEdit *line, const char *text);
/* Types the event's letter, or acts on Backspace, Delete, Left, Right, Home or End. False for anything else.
 */
bool line_edit_handle(LineEdit *line, const InputEvent *event);
/* For a controller: steps the last letter through those of names, addresses and passwords. */
void line_edit_dial(LineEdit *line, int step);

/* Draws the text and its cursor, scrolled to keep that in `area`. */
void line_edit_draw(const LineEdit *line, Canvas *canvas, TextStyle style, Rect area);
