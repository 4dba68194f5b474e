/* The parts of the panel that never change: metal, screws, engraving, dark tubes and dials' faces. They are
 * slow to draw, and so are drawn once for each size of window. */
#pragma once

#include "view/cockpit/layout.h"
#include "view/ui/canvas.h"

/* Metal and fittings are left with no alpha, which marks them as giving no light. */
void panel_art_draw(Canvas *canvas, const PanelLayout *layout);
/* Scan lines, dark edges and a gleam, on a clear ground, to lay over what the tubes show. */
void panel_art_draw_glass(Canvas *canvas, const PanelLayout *layout);
