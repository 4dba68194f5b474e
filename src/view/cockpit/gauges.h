/* The nixie tubes and the warning lamps. */
#pragma once

#include "view/cockpit/layout.h"
#include "view/ui/canvas.h"

/* What a row of tubes shows: a digit, a sign or a space in each, with the decimal point after one of them. */
typedef struct {
    char tubes[NIXIE_TUBES + 1];
    int point; /* -1 for none */
} NixieText;

/* With a tenth below 1000. A value that does not fit shows as the largest that does. */
NixieText nixie_text(double value, bool sign, bool tenths);

void nixie_draw_unlit(Canvas *canvas, Rect window);
void nixie_draw(Canvas *canvas, Rect window, NixieText text, const char *unit);

typedef enum { LIGHT_OFF, LIGHT_GOOD, LIGHT_CAUTION, LIGHT_DANGER } LampState;

void lamp_draw(Canvas *canvas, Rect rect, PanelLamp lamp, LampState light);
