/* The colours and type of the cockpit and the menus. */
#pragma once

#include "view/ui/text.h"

static const Ink CLEAR = {0, 0, 0, 0};
static const Ink BLACK = INK(0x000000);
static const Ink WHITE = INK(0xffffff);
static const Ink NIGHT = INK(0x080b10); /* behind text */
static const Ink PAPER = INK(0xece7da); /* text */
static const Ink MUTED = INK(0x9aa1a8); /* lesser text */
static const Ink AMBER = INK(0xffb347); /* what is chosen, and cautions */
static const Ink RED = INK(0xff5245);   /* what fails */
static const Ink GREEN = INK(0x74f0a0); /* what passes, and phosphor */
static const Ink CYAN = INK(0x7ad7ff);  /* the target */
static const Ink PINK = INK(0xffa8e0);  /* other pilots */

#define STYLE_TITLE ((TextStyle){FACE_HEADING, 24, PAPER, .tracking = 3, .capitals = true})
#define STYLE_HEADING ((TextStyle){FACE_HEADING, 15, PAPER, .tracking = 1.5, .capitals = true})
#define STYLE_LABEL ((TextStyle){FACE_LABEL, 9, MUTED, .tracking = 1.2, .capitals = true})
#define STYLE_CAPTION ((TextStyle){FACE_LABEL, 8, MUTED, .tracking = 1})
#define STYLE_SCREEN(colour) ((TextStyle){FACE_BODY, 8, colour}) /* on the panel's tubes */
#define STYLE_BODY ((TextStyle){FACE_BODY, 12, PAPER})
#define STYLE_SMALL ((TextStyle){FACE_BODY, 10, MUTED})

/* A dark plate that text can be read on, over any ground. */
void theme_plate(Canvas *canvas, Rect rect, double opacity);
/* Text with a dark halo, for use straight over the view. */
void theme_haloed(Canvas *canvas, TextStyle style, double x, double y, const char *text);
/* A bar filled to `share`. */
void theme_bar(Canvas *canvas, Rect rect, double share, Ink ink);

/* One line in which each [word] is drawn as a key cap. Returns its width; measuring draws nothing. */
double theme_keys(Canvas *canvas, TextStyle style, double x, double y, const char *text);
double theme_keys_width(const Canvas *canvas, TextStyle style, const char *text);
