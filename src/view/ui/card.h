/* A plate beside a menu, filled from the top down. */
#pragma once

#include "view/ui/menu.h"

typedef struct {
    Canvas *canvas;
    Rect area;    /* inside its margins */
    double y;     /* the top of what comes next */
    double pitch; /* of a table's rows */
} Card;

/* The kicker is a small line over the title. */
Card card_begin(Canvas *canvas, Rect plate, const char *kicker, const char *title);
/* The same on one line, with the kicker at the right and a note beneath. */
Card card_begin_small(Canvas *canvas, Rect plate, const char *kicker, const char *title, const char *note);
/* The height of a card of this width that holds one paragraph. */
double card_height_for(const Canvas *canvas, Rect plate, const char *paragraph);
/* In the menu's pane, with one paragraph and `spare` height under it. */
Card card_begin_text(const Menu *menu, const char *kicker, const char *title, const char *text, double spare);
/* If `wanted`, narrows the card to its left half. Returns the right half. */
Card card_split(Card *card, bool wanted);

void card_heading(Card *card, const char *text);
void card_paragraph(Card *card, const char *text);
void card_rule(Card *card);
/* A label and a value over a bar. */
void card_meter(Card *card, const char *label, const char *value, double share, Ink ink);
typedef struct {
    const char *label, *value;
} Fact;

/* Large values side by side, each under its label. The list ends with a zeroed one. */
void card_figures(Card *card, const Fact *facts);

typedef struct {
    double at; /* as a share of the width */
    Align align;
} Column;

void card_columns(Card *card, const Column *columns, const char *const *cells, int count, TextStyle style);

typedef struct {
    const char *label;
    Phrase (*figure)(double value);
    Ink ink;
    const double *times_s, *values;
    int count;
} Series;

/* Plots it against time, from zero to its peak. */
void card_plot(const Card *card, Rect area, const Series *series);
