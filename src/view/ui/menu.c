#include "view/ui/menu.h"

#include <string.h>

#include "math/scalar.h"
#include "os/memory.h"

#define MARGIN 56.0
#define LIST_WIDTH 420.0
#define LIST_TOP 140.0
#define FOOT_HEIGHT 124.0 /* for the note and the keys */
#define LINE_HEIGHT 32.0
#define PADDING 14.0
#define STEPPER_WIDTH 150.0

static const MenuMove MOVES[KEY_JOYSTICKS] = {
    [KEY_UP] = MENU_UP,
    [KEY_W] = MENU_UP,
    [KEY_PAD_DPAD_UP] = MENU_UP,
    [KEY_PAD_LEFT_Y_MINUS] = MENU_UP,
    [KEY_DOWN] = MENU_DOWN,
    [KEY_S] = MENU_DOWN,
    [KEY_PAD_DPAD_DOWN] = MENU_DOWN,
    [KEY_PAD_LEFT_Y_PLUS] = MENU_DOWN,
    [KEY_LEFT] = MENU_LESS,
    [KEY_A] = MENU_LESS,
    [KEY_PAD_DPAD_LEFT] = MENU_LESS,
    [KEY_PAD_LEFT_X_MINUS] = MENU_LESS,
    [KEY_RIGHT] = MENU_MORE,
    [KEY_D] = MENU_MORE,
    [KEY_PAD_DPAD_RIGHT] = MENU_MORE,
    [KEY_PAD_LEFT_X_PLUS] = MENU_MORE,
    [KEY_ENTER] = MENU_ACCEPT,
    [KEY_KP_ENTER] = MENU_ACCEPT,
    [KEY_SPACE] = MENU_ACCEPT,
    [KEY_PAD_A] = MENU_ACCEPT,
    [KEY_ESCAPE] = MENU_BACK,
    [KEY_MOUSE_RIGHT] = MENU_BACK,
    [KEY_PAD_B] = MENU_BACK,
    [KEY_PAD_START] = MENU_BACK,
    [KEY_DELETE] = MENU_CLEAR,
    [KEY_PAD_X] = MENU_CLEAR,
    [KEY_PAD_Y] = MENU_INVERT,
};

/* The first hat, and the first four buttons. */
static MenuMove joystick_move(JoystickControl control) {
    static const MenuMove BUTTONS[] = {MENU_ACCEPT, MENU_BACK, MENU_CLEAR, MENU_INVERT};
    static const MenuMove HAT[JOYSTICK_PARTS] = {[JOYSTICK_HAT_UP] = MENU_UP,
                                                 [JOYSTICK_HAT_DOWN] = MENU_DOWN,
                                                 [JOYSTICK_HAT_LEFT] = MENU_LESS,
                                                 [JOYSTICK_HAT_RIGHT] = MENU_MORE};
    if (control.part == JOYSTICK_BUTTON && control.index < COUNT_OF(BUTTONS)) return BUTTONS[control.index];
    return control.index ? MENU_IDLE : HAT[control.part];
}

MenuMove menu_move_of(const InputEvent *event) {
    if (event->kind == INPUT_WHEEL)
        return event->level > 0 ? MENU_UP : event->level < 0 ? MENU_DOWN : MENU_IDLE;
    const bool press = event_is_press(event);
    if (!press && !event_is_repeat(event)) return MENU_IDLE;
    const MenuMove move =
        event->key < KEY_JOYSTICKS ? MOVES[event->key] : joystick_move(joystick_control(event->key));
    return press || move < MENU_ACCEPT ? move : MENU_IDLE;
}

static void begin(Menu *menu, double top, double width) {
    const InputEvent *event = menu->event;
    menu->move = !event || (menu->state->typing && event->letter) ? MENU_IDLE : menu_move_of(event);
    const double lines = floor((menu->bounds.height - FOOT_HEIGHT - top) / LINE_HEIGHT);
    menu->list = (Rect){MARGIN, top, width, lines * LINE_HEIGHT};
    if (!menu->canvas) return;
    const double solid = rect_right(menu->list) + 16;
    const Ink shade = ink_fade(NIGHT, 0.88);
    canvas_fill(menu->canvas, (Rect){0, 0, solid, menu->bounds.height}, shade);
    enum { STRIPS = 6, STRIP_WIDTH = 20 };
    for (int i = 0; i < STRIPS; i++)
        canvas_fade_across(menu->canvas, (Rect){solid + i * STRIP_WIDTH, 0, STRIP_WIDTH, menu->bounds.height},
                           ink_fade(shade, smoothstep(STRIPS, 0, i)),
                           ink_fade(shade, smoothstep(STRIPS, 0, i + 1)));
}

static void draw_title(const Menu *menu, const char *title, const char *subtitle) {
    if (!menu->canvas) return;
    const double width = menu->list.width;
    TextStyle style = text_within(STYLE_TITLE, width);
    style.height *= clamp(0.88 * width / text_width(menu->canvas, style, title), 0.55, 1);
    style.tracking = style.height / 8;
    text_draw(menu->canvas, style, MARGIN, 68, title);
    text_draw(menu->canvas, text_within(STYLE_SMALL, width), MARGIN, 102, subtitle);
    canvas_fill(menu->canvas, (Rect){MARGIN, 124, width, 1}, ink_fade(PAPER, 0.2));
    canvas_fill(menu->canvas, (Rect){MARGIN, 123, 48, 3}, AMBER);
}

void menu_begin(Menu *menu, const char *title, const char *subtitle) {
    begin(menu, LIST_TOP, LIST_WIDTH);
    draw_title(menu, title, subtitle);
}

void menu_begin_wide(Menu *menu, const char *title, const char *subtitle) {
    begin(menu, LIST_TOP, 1.5 * LIST_WIDTH);
    draw_title(menu, title, subtitle);
}

void menu_begin_table(Menu *menu, const char *title, const char *subtitle, const MenuColumn *columns) {
    begin(menu, LIST_TOP, CANVAS_WIDTH - 2 * MARGIN);
    draw_title(menu, title, subtitle);
    for (const MenuColumn *column = columns; menu->canvas && column->heading; column++)
        text_draw(menu->canvas, STYLE_LABEL, MARGIN + column->x, 108, column->heading);
}

void menu_begin_at(Menu *menu, double top) { begin(menu, top, LIST_WIDTH); }

Rect menu_pane(const Menu *menu) {
    const double left = MARGIN + LIST_WIDTH + 64;
    const double width = fmin(menu->bounds.width - left - MARGIN, 900), height = CANVAS_HEIGHT - 2 * MARGIN;
    return (Rect){(left + menu->bounds.width - MARGIN - width) / 2, MARGIN, width, height};
}

Rect menu_pane_foot(const Menu *menu, double height) {
    const Rect pane = menu_pane(menu);
    return (Rect){pane.x, rect_bottom(pane) + 24 - height, pane.width, height};
}

static int visible_lines(const Menu *menu) { return (int)lround(menu->list.height / LINE_HEIGHT); }

static void draw_foot(const Menu *menu, const char *back) {
    static const char *const CHOOSE[DEVICE_KINDS] = {"[↑][↓] Move     [Enter] Choose", "[A] Choose",
                                                     "[Hat] Move     [Button 1] Choose"};
    static const char *const BACK[DEVICE_KINDS] = {"Esc", "B", "Button 2"};
    const char *choose = CHOOSE[menu->device];
    theme_keys(menu->canvas, STYLE_SMALL, MARGIN, menu->bounds.height - 36,
               back ? FORMAT("%s     [%s] %s", choose, BACK[menu->device], back) : choose);
    if (menu->lines <= visible_lines(menu)) return;
    const double per_line = menu->list.height / menu->lines, x = rect_right(menu->list) + 8;
    canvas_fill(menu->canvas, (Rect){x, menu->list.y, 2, menu->list.height}, ink_fade(PAPER, 0.15));
    canvas_fill(menu->canvas,
                (Rect){x, menu->list.y + menu->state->scroll * per_line, 2, visible_lines(menu) * per_line},
                AMBER);
}

bool menu_end(Menu *menu, const char *back) {
    MenuState *state = menu->state;
    const int visible = visible_lines(menu), rows = max_int(menu->rows, 1);
    /* A line of margin shows what comes next; under the pointer, the list keeps still. */
    if (!menu->event || menu->event->kind != INPUT_POINTER) {
        const int margin = state->pointed ? 0 : 1;
        state->scroll =
            clamp_int(state->scroll, menu->focus_line + 1 + margin - visible, menu->focus_line - margin);
    }
    state->scroll = clamp_int(state->scroll, 0, max_int(menu->lines - visible, 0));
    const int step = (menu->move == MENU_DOWN) - (menu->move == MENU_UP);
    const bool wraps = step && menu->event && menu->event->kind == INPUT_KEY;
    state->focus = wraps ? (state->focus + step + rows) % rows : clamp_int(state->focus + step, 0, rows - 1);
    state->pointed &= !step;
    state->typing = menu->typing;
    if (menu->canvas) draw_foot(menu, back);
    return back && menu->move == MENU_BACK;
}

static bool is_in_sight(const Menu *menu, int line) {
    return line >= menu->state->scroll && line < menu->state->scroll + visible_lines(menu);
}

bool menu_shows_row(const Menu *menu) { return menu->canvas && is_in_sight(menu, menu->lines - 1); }

/* Takes the next line. Returns false if it is scrolled out of sight. */
static bool next_line(Menu *menu, Rect *rect) {
    const double y = menu->list.y + (menu->lines - menu->state->scroll) * LINE_HEIGHT;
    *rect = (Rect){menu->list.x, y, menu->list.width, LINE_HEIGHT};
    return is_in_sight(menu, menu->lines++);
}

void menu_heading(Menu *menu, const char *label) {
    Rect rect;
    menu->focused = false;
    if (!next_line(menu, &rect) || !menu->canvas) return;
    const double y = rect_centre(rect).y + 4;
    const TextStyle style = text_inked(STYLE_LABEL, ink_fade(AMBER, 0.85));
    const double end = PADDING + text_draw(menu->canvas, style, rect.x + PADDING, y, label) + 10;
    canvas_fill(menu->canvas, (Rect){rect.x + end, y, rect.width - end, 1}, ink_fade(PAPER, 0.1));
}

typedef struct {
    Rect rect;
    bool drawn;
    bool clicked;
    MenuMove move; /* idle unless it has the focus */
} Row;

static Row next_row(Menu *menu) {
    Row row = {0};
    const bool visible = next_line(menu, &row.rect);
    const InputEvent *event = menu->event;
    const bool under = visible && event && rect_contains(row.rect, menu->pointer);
    row.clicked = under && event_is_press(event) && event->key == KEY_MOUSE_LEFT;
    if (row.clicked || (under && event->kind == INPUT_POINTER)) {
        menu->state->focus = menu->rows;
        menu->state->pointed = true;
    }
    menu->focused = menu->state->focus == menu->rows++;
    if (menu->focused) {
        menu->focus_line = menu->lines - 1;
        row.move = menu->move;
    }
    menu->used |= row.clicked || row.move == MENU_ACCEPT;
    row.drawn = visible && menu->canvas;
    return row;
}

static void draw_highlight(const Menu *menu, Rect rect) {
    canvas_fade_across(menu->canvas, rect, ink_fade(AMBER, 0.26), ink_fade(AMBER, 0.07));
    canvas_fill(menu->canvas, (Rect){rect.x, rect.y, 3, rect.height}, AMBER);
}

/* `reserved` is the width that the row's value takes. */
static void draw_label(const Menu *menu, const Row *row, const char *label, Ink ink, double reserved) {
    const Rect rect = {row->rect.x, row->rect.y + 1, row->rect.width, row->rect.height - 2};
    if (menu->focused) draw_highlight(menu, rect);
    text_draw(menu->canvas, text_within(text_inked(STYLE_BODY, ink), rect.width - 3 * PADDING - reserved),
              rect.x + PADDING, rect_centre(rect).y, label);
}

static Ink label_ink(const Menu *menu) { return menu->focused ? WHITE : ink_fade(PAPER, 0.86); }
static TextStyle value_style(const Menu *menu, Align align) {
    return (TextStyle){FACE_BODY, 11, menu->focused ? AMBER : MUTED, align};
}

static void draw_plain(const Menu *menu, const Row *row, const char *label, const char *value, Ink ink) {
    const TextStyle style = value_style(menu, ALIGN_RIGHT);
    draw_label(menu, row, label, ink, value ? theme_keys_width(menu->canvas, style, value) : 0);
    if (value)
        theme_keys(menu->canvas, style, rect_right(row->rect) - PADDING, rect_centre(row->rect).y, value);
}

bool menu_button(Menu *menu, const char *label, const char *value) {
    const Row row = next_row(menu);
    if (row.drawn) draw_plain(menu, &row, label, value, label_ink(menu));
    return row.clicked || row.move == MENU_ACCEPT;
}

void menu_topic(Menu *menu, const char *label, const char *value) { menu_button(menu, label, value); }

void menu_entry(Menu *menu, const char *label, const char *value) {
    const Row row = next_row(menu);
    if (row.drawn) draw_plain(menu, &row, label, value, MUTED);
}

static void draw_chevron(const Menu *menu, double x, double y, double direction) {
    const Point points[3] = {{x - 2 * direction, y - 5}, {x + 3 * direction, y}, {x - 2 * direction, y + 5}};
    canvas_path(menu->canvas, points, 3, 1.6, menu->focused ? AMBER : ink_fade(MUTED, 0.45));
}

int menu_stepper(Menu *menu, const char *label, const char *value) {
    const Row row = next_row(menu);
    const double right = rect_right(row.rect) - PADDING, middle = right - STEPPER_WIDTH / 2;
    if (row.drawn) {
        const double y = rect_centre(row.rect).y;
        draw_label(menu, &row, label, label_ink(menu), STEPPER_WIDTH);
        text_draw(menu->canvas, text_within(value_style(menu, ALIGN_CENTRE), STEPPER_WIDTH - 20), middle, y,
                  value);
        draw_chevron(menu, right - STEPPER_WIDTH + 3, y, -1);
        draw_chevron(menu, right - 3, y, 1);
    }
    if (row.clicked)
        return menu->pointer.x < middle && menu->pointer.x > right - STEPPER_WIDTH - PADDING ? -1 : 1;
    return (row.move == MENU_MORE || row.move == MENU_ACCEPT) - (row.move == MENU_LESS);
}

bool menu_toggle(Menu *menu, const char *label, bool *on) {
    const Row row = next_row(menu);
    if (row.drawn) {
        const Rect track = {rect_right(row.rect) - PADDING - 34, rect_centre(row.rect).y - 8, 34, 16};
        draw_label(menu, &row, label, label_ink(menu), track.width);
        canvas_box(menu->canvas, track, (BoxStyle){8}, *on ? AMBER : ink_fade(PAPER, 0.18));
        canvas_disc(menu->canvas, (Point){track.x + (*on ? 26 : 8), rect_centre(track).y}, (BoxStyle){5.5},
                    *on ? NIGHT : MUTED);
    }
    const bool flipped =
        row.clicked || row.move == MENU_ACCEPT || row.move == MENU_LESS || row.move == MENU_MORE;
    *on ^= flipped;
    return flipped;
}

bool menu_choice(Menu *menu, const char *label, int *choice, const char *const *names, int count) {
    const int step = menu_stepper(menu, label, names[*choice]);
    *choice = (*choice + step + count) % count;
    return step;
}

bool menu_number(Menu *menu, const char *label, double *number, MenuRange range) {
    const int step = menu_stepper(menu, label, FORMAT("%.*f%s", range.decimals, *number, range.unit));
    if (step) *number = clamp((round(*number / range.step) + step) * range.step, range.min, range.max);
    return step;
}

/* Returns the place for its text. */
static Rect draw_field_box(const Menu *menu, const Row *row, const char *label) {
    const Rect box = {row->rect.x + 130, row->rect.y + 4, row->rect.width - 134, row->rect.height - 8};
    draw_label(menu, row, label, label_ink(menu), box.width - 2 * PADDING);
    theme_plate(menu->canvas, box, 1);
    return (Rect){box.x + 8, box.y, box.width - 16, box.height};
}

bool menu_field(Menu *menu, const char *label, LineEdit *line) {
    const Row row = next_row(menu);
    menu->typing = true;
    const bool sideways = menu->move == MENU_LESS || menu->move == MENU_MORE;
    if (menu->event && (menu->focused || !sideways)) line_edit_handle(line, menu->event);
    if (row.drawn) line_edit_draw(line, menu->canvas, STYLE_BODY, draw_field_box(menu, &row, label));
    return row.move == MENU_ACCEPT;
}

/* Right repeats the last letter, left takes it away, and two buttons change it. */
static void spell(LineEdit *line, MenuMove move) {
    const int length = (int)strlen(line->text);
    const uint8_t last = length ? (uint8_t)line->text[length - 1] : 0;
    if (move == MENU_MORE || move == MENU_LESS) {
        const uint32_t letter = move == MENU_LESS ? 0 : last && last < 0x80 ? last : 'a';
        line->cursor = length;
        line_edit_handle(line, &(InputEvent){INPUT_KEY, KEY_BACKSPACE, letter, .level = 1});
    }
    line_edit_dial(line, (move == MENU_INVERT) - (move == MENU_CLEAR));
}

bool menu_input(Menu *menu, const char *label, LineEdit *line, bool masked) {
    const Row row = next_row(menu);
    const bool spelling = menu->focused && menu->device != DEVICE_KEYBOARD;
    menu->typing |= menu->focused;
    if (menu->focused && menu->event && !line_edit_handle(line, menu->event) && spelling)
        spell(line, row.move);
    if (!row.drawn) return row.move == MENU_ACCEPT;
    const Rect area = draw_field_box(menu, &row, label);
    LineEdit shown = *line;
    if (masked && *shown.text) memset(shown.text, '*', strlen(shown.text) - spelling);
    if (menu->focused)
        line_edit_draw(&shown, menu->canvas, STYLE_BODY, area);
    else
        text_draw(menu->canvas, text_within(STYLE_BODY, area.width), area.x, rect_centre(area).y, shown.text);
    if (spelling)
        theme_keys(menu->canvas, STYLE_SMALL, MARGIN, menu->bounds.height - 62,
                   menu->device == DEVICE_GAMEPAD ? "[→] Add a letter    [X][Y] Change it    [←] Erase"
                                                  : "[→] Add a letter    [3][4] Change it    [←] Erase");
    return false;
}

void menu_cell(const Menu *menu, const MenuColumn *column, const char *text) {
    const double y = menu->list.y + (menu->lines - menu->state->scroll - 0.5) * LINE_HEIGHT;
    theme_keys(menu->canvas, value_style(menu, ALIGN_LEFT), MARGIN + column->x, y, text);
}

void menu_detail(Menu *menu, const char *text) {
    Rect rect;
    if (!next_line(menu, &rect) || !menu->canvas) return;
    if (menu->focused) draw_highlight(menu, (Rect){rect.x, rect.y - 1, rect.width, 24});
    text_draw(menu->canvas, text_within(STYLE_SMALL, rect.width - 2 * PADDING), rect.x + PADDING, rect.y + 9,
              text);
}

void menu_note(Menu *menu, const char *text) {
    if (!menu->focused || !menu->canvas) return;
    text_wrap(menu->canvas, text_within(STYLE_SMALL, menu->list.width - PADDING), MARGIN + PADDING,
              menu->bounds.height - FOOT_HEIGHT + 14, text);
}
