#include "view/ui/card.h"

#define MARGIN 26.0
#define HEAD_HEIGHT 62.0
#define GAP 12.0

static Card draw_plate(Canvas *canvas, Rect plate) {
    theme_plate(canvas, plate, 0.94);
    const Rect area = rect_inset(plate, MARGIN);
    return (Card){canvas, area, area.y, 26};
}

Card card_begin(Canvas *canvas, Rect plate, const char *kicker, const char *title) {
    Card card = draw_plate(canvas, plate);
    text_draw(canvas, text_inked(STYLE_LABEL, AMBER), card.area.x, card.y + 5, kicker);
    text_draw(canvas, text_within(STYLE_HEADING, card.area.width), card.area.x, card.y + 32, title);
    card.y += HEAD_HEIGHT;
    return card;
}

Card card_begin_small(Canvas *canvas, Rect plate, const char *kicker, const char *title, const char *note) {
    Card card = draw_plate(canvas, plate);
    const TextStyle style = {FACE_LABEL, 8, AMBER, ALIGN_RIGHT, 1, .capitals = true};
    const double used = text_draw(canvas, style, rect_right(card.area), card.y + 5, kicker);
    text_draw(canvas, (TextStyle){FACE_BODY, 14, WHITE, .width = card.area.width - used - GAP}, card.area.x,
              card.y + 5, title);
    text_draw(canvas, text_within(STYLE_SMALL, card.area.width), card.area.x, card.y + 30, note);
    card.y += 52;
    return card;
}

double card_height_for(const Canvas *canvas, Rect plate, const char *paragraph) {
    const TextStyle style = text_within(STYLE_BODY, plate.width - 2 * MARGIN);
    return 2 * MARGIN + HEAD_HEIGHT + text_wrapped_height(canvas, style, paragraph);
}

Card card_begin_text(const Menu *menu, const char *kicker, const char *title, const char *text,
                     double spare) {
    Rect pane = menu_pane(menu);
    pane.height = card_height_for(menu->canvas, pane, text) + spare;
    Card card = card_begin(menu->canvas, pane, kicker, title);
    card_paragraph(&card, text);
    return card;
}

Card card_split(Card *card, bool wanted) {
    Card right = *card;
    right.area.width = card->area.width / 2 - MARGIN / 2;
    right.area.x = rect_right(card->area) - right.area.width;
    if (wanted) card->area.width = right.area.width;
    return right;
}

void card_heading(Card *card, const char *text) {
    text_draw(card->canvas, text_inked(STYLE_LABEL, AMBER), card->area.x, card->y + 18, text);
    card->y += 32;
}

void card_paragraph(Card *card, const char *text) {
    const TextStyle style = text_within(text_inked(STYLE_BODY, ink_fade(PAPER, 0.9)), card->area.width);
    text_wrap(card->canvas, style, card->area.x, card->y + text_line_height(style) / 2, text);
    card->y += text_wrapped_height(card->canvas, style, text) + GAP;
}

void card_rule(Card *card) {
    canvas_fill(card->canvas, (Rect){card->area.x, card->y + 4, card->area.width, 1}, ink_fade(PAPER, 0.25));
    card->y += 10;
}

void card_meter(Card *card, const char *label, const char *value, double share, Ink ink) {
    const Rect area = card->area;
    text_draw(card->canvas, STYLE_LABEL, area.x, card->y + 14, label);
    text_draw(card->canvas, (TextStyle){FACE_BODY, 11, ink, ALIGN_RIGHT, .width = area.width},
              rect_right(area), card->y + 14, value);
    theme_bar(card->canvas, (Rect){area.x, card->y + 28, area.width, 6}, share, ink);
    card->y += 50;
}

void card_figures(Card *card, const Fact *facts) {
    int count = 0;
    while (facts[count].label) count++;
    for (int i = 0; i < count; i++) {
        const double x = card->area.x + card->area.width * i / count;
        text_draw(card->canvas, STYLE_LABEL, x, card->y + 8, facts[i].label);
        text_draw(card->canvas, (TextStyle){FACE_BODY, 15, AMBER}, x, card->y + 33, facts[i].value);
    }
    card->y += 52;
}

void card_columns(Card *card, const Column *columns, const char *const *cells, int count, TextStyle style) {
    for (int i = 0; i < count; i++)
        text_draw(card->canvas, text_aligned(style, columns[i].align),
                  card->area.x + columns[i].at * card->area.width, card->y + card->pitch / 2, cells[i]);
    card->y += card->pitch;
}

void card_plot(const Card *card, Rect area, const Series *series) {
    Canvas *canvas = card->canvas;
    const Rect plot = {area.x, area.y + 22, area.width, area.height - 38};
    const double length_s = fmax(series->times_s[series->count - 1], 1e-6);
    double peak = 1e-6;
    for (int i = 0; i < series->count; i++) peak = fmax(peak, series->values[i]);
    text_draw(canvas, STYLE_LABEL, area.x, area.y + 8, series->label);
    text_draw(canvas, (TextStyle){FACE_BODY, 10, series->ink, ALIGN_RIGHT}, rect_right(area), area.y + 8,
              series->figure(peak).text);
    text_draw(canvas, (TextStyle){FACE_BODY, 8, MUTED, ALIGN_RIGHT}, rect_right(area), rect_bottom(area) - 4,
              figure_duration(length_s).text);
    for (int i = 0; i <= 4; i++)
        canvas_fill(canvas, (Rect){plot.x, plot.y + plot.height * i / 4, plot.width, 1},
                    ink_fade(PAPER, i == 4 ? 0.35 : 0.08));
    Point last = {0};
    for (int i = 0; i < series->count; i++) {
        const double share = fmax(series->values[i], 0) / peak, floor_y = rect_bottom(plot);
        const Point at = {plot.x + plot.width * series->times_s[i] / length_s, floor_y - plot.height * share};
        if (i && i + 1 < series->count && at.x - last.x < 2) continue;
        const Ink wash = ink_fade(series->ink, 0.14);
        if (i)
            canvas_quad(canvas, (const Point[]){last, at, {at.x, floor_y}, {last.x, floor_y}},
                        (const Ink[]){wash, wash, wash, wash});
        if (i) canvas_line(canvas, last, at, 1.5, series->ink);
        last = at;
    }
}
