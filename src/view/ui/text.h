/* UTF-8 text on the canvas. A line is placed by the middle of its capitals. */
#pragma once

#include "view/ui/canvas.h"
#include "view/ui/figure.h"

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct {
    Face face;
    double height; /* of a capital */
    Ink ink;
    Align align;
    double tracking; /* extra space between letters */
    double blur;     /* for a glow, or a shadow that lifts text off the ground */
    double width;    /* if not 0, a longer line ends in an ellipsis */
    double leading;  /* from one wrapped line to the next; 0 suits the height */
    bool capitals;
} TextStyle;

/* Returns the width drawn. */
double text_draw(Canvas *canvas, TextStyle style, double x, double y, const char *text);
double text_width(const Canvas *canvas, TextStyle style, const char *text);

/* How far to the left of its x a line of this width starts. */
static inline double text_overhang(Align align, double width) { return width * (int)align / 2; }

double text_line_height(TextStyle style);
/* Breaks the text at newlines, and at spaces to fit the style's width. Returns the y of the line after. */
double text_wrap(Canvas *canvas, TextStyle style, double x, double y, const char *text);
double text_wrapped_height(const Canvas *canvas, TextStyle style, const char *text);

static inline TextStyle text_inked(TextStyle style, Ink ink) {
    style.ink = ink;
    return style;
}
static inline TextStyle text_aligned(TextStyle style, Align align) {
    style.align = align;
    return style;
}
static inline TextStyle text_within(TextStyle style, double width) {
    style.width = width;
    return style;
}
static inline TextStyle text_blurred(TextStyle style, double blur, Ink ink) {
    style.blur = blur;
    return text_inked(style, ink);
}
