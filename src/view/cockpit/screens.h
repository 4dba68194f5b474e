/* The panel's picture tubes. Each draws its light over a dark screen. */
#pragma once

#include "view/cockpit/cockpit.h"

void map_screen_update(Cockpit *cockpit, const Canvas *canvas, Rect screen, const Readings *readings,
                       Ground *ground, double budget_s);
void map_screen_draw(const Cockpit *cockpit, Canvas *canvas, Rect screen, const Readings *readings,
                     const Features *features);
void radar_screen_draw(Canvas *canvas, Rect screen, const Readings *readings, Ground *ground);
void camera_screen_draw(Cockpit *cockpit, Canvas *canvas, Rect screen, const Readings *readings,
                        const Outside *outside);

/* The lettering that they share. */
#define STYLE_SCREEN(colour) ((TextStyle){FACE_BODY, 8, colour})
