/* The nixie tubes and the warning lamps. */
#pragma once

#include "view/cockpit/layout.h"
#include "view/flight_data.h"
#include "view/ui/canvas.h"

/* What a row of tubes shows: a digit, a sign or a space in each, with the decimal point after one of them. */
typedef struct {
    char tubes[NIXIE_TUBES + 1];
    int point; /* -1 for none */
    const char *unit;
} NixieText;

/* With a tenth below 1000. A value that does not fit shows as the largest that does. */
NixieText nixie_text(double value, bool sign, bool tenths);
NixieText nixie_reading(PanelPart nixie, const FlightData *data);

void nixie_draw_unlit(Canvas *canvas, Rect window);
void nixie_draw(Canvas *canvas, Rect window, NixieText text);

typedef enum { LIGHT_OFF, LIGHT_GOOD, LIGHT_CAUTION, LIGHT_DANGER } LampState;

/* One that flashes is off for part of the time. */
LampState lamp_state(PanelPart lamp, const FlightData *data);
void lamp_draw(Canvas *canvas, Rect rect, PanelPart lamp, LampState light);
