/* A screen's list of rows, worked by keyboard, mouse or controller. A screen is a function that names its
 * rows in order between menu_begin() and menu_end(). It is run once for each event, with no canvas, and then
 * once to draw; a row's function says whether this pass's event used it. */
#pragma once

#include "view/ui/line_edit.h"
#include "view/ui/theme.h"

/* What lasts between passes. A zeroed one starts at the top. */
typedef struct {
    int focus;    /* among the rows that can be chosen */
    int scroll;   /* lines hidden above */
    bool pointed; /* the mouse put the focus there */
    bool typing;  /* the screen has a field, so letters do not steer */
} MenuState;

typedef enum {
    MENU_IDLE,
    MENU_UP,
    MENU_DOWN,
    MENU_LESS,
    MENU_MORE,
    MENU_ACCEPT,
    MENU_BACK,
    MENU_CLEAR,
    MENU_INVERT
} MenuMove;

typedef struct {
    MenuState *state;
    Canvas *canvas;          /* NULL unless drawing */
    const InputEvent *event; /* NULL unless handling one */
    Rect bounds;             /* the window */
    Point pointer;
    DeviceKind device; /* was used last, so its buttons are the ones named */

    MenuMove move;
    Rect list;
    int rows, lines, focus_line;
    bool focused; /* the latest row has the focus */
    bool typing;
    bool used; /* the event worked a row */
} Menu;

typedef struct {
    const char *heading;
    double x, width; /* from the list's left */
} MenuColumn;

/* Draws the backdrop and the title, and places the list under them. */
void menu_begin(Menu *menu, const char *title, const char *subtitle);
/* The same with a wider list, and no pane. */
void menu_begin_wide(Menu *menu, const char *title, const char *subtitle);
/* The same across the window, with columns, whose list ends with a zeroed one. */
void menu_begin_table(Menu *menu, const char *title, const char *subtitle, const MenuColumn *columns);
/* The same with no title, for a screen that draws its own above `top`. */
void menu_begin_at(Menu *menu, double top);
/* Moves the focus. Returns true if the player asked to go back. `back` names that, or is NULL. */
bool menu_end(Menu *menu, const char *back);

/* What an event would do on a screen with no field. */
MenuMove menu_move_of(const InputEvent *event);

/* The space beside the list. */
Rect menu_pane(const Menu *menu);
/* Its lowest part, for a card that leaves the view above it clear. */
Rect menu_pane_foot(const Menu *menu, double height);

void menu_heading(Menu *menu, const char *label);
/* `value`, at the right, may be NULL, and may hold [key caps]. */
bool menu_button(Menu *menu, const char *label, const char *value);
/* A row that only fills the pane. */
void menu_topic(Menu *menu, const char *label, const char *value);
/* A dimmed row, which cannot be used now. */
void menu_entry(Menu *menu, const char *label, const char *value);
/* Returns -1 or +1 when the player steps it. */
int menu_stepper(Menu *menu, const char *label, const char *value);

/* These return true when they change the value. */
bool menu_toggle(Menu *menu, const char *label, bool *on);
bool menu_choice(Menu *menu, const char *label, int *choice, const char *const *names, int count);

typedef struct {
    double min, max, step;
    int decimals;
    const char *unit;
} MenuRange;
bool menu_number(Menu *menu, const char *label, double *number, MenuRange range);

/* Takes what is typed wherever the focus is. Returns true on Enter. */
bool menu_field(Menu *menu, const char *label, LineEdit *line);
/* One of several, which takes it only with the focus. A controller can spell in it too. */
bool menu_input(Menu *menu, const char *label, LineEdit *line, bool masked);

/* This pass draws, and the latest row is in sight. */
bool menu_shows_row(const Menu *menu);
/* If so, this fills one of its columns. The text may hold [key caps]. */
void menu_cell(const Menu *menu, const MenuColumn *column, const char *text);
/* A second, smaller line under the latest row. */
void menu_detail(Menu *menu, const char *text);
/* Explains the latest row while it has the focus. */
void menu_note(Menu *menu, const char *text);
